//! The game line, `replay` and `record`.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use proptest::prelude::*;
use ttt::{Board, Game};

use crate::common::{answer, bash, seeded, snapshot, stderr, ttt};
use crate::plain::{any_game, game_of};

const WON: &str = "0,0 1,0 0,1 1,1 0,2\n";

#[test]
fn every_filter_reads_a_game_as_its_last_position() {
    for command in ["winner", "status", "show", "canon", "check", "solve", "ai --to-end"] {
        assert_eq!(answer(command, WON), answer(command, "XXX/OO./..."), "{command}");
    }
    assert_eq!(answer("winner", r#"{"record":"0,0 1,0 0,1 1,1 0,2"}"#), "1\n");
    assert_eq!(answer("next", r#"{"record":[1],"board":"X........"}"#), "2\n");
}

#[test]
fn a_game_has_one_spelling() {
    for (given, printed) in [
        ("......... 0,0\t 01,1 size=3", "0,0 1,1"),
        ("7,7 7,8 k=5 size=15", "7,7 7,8 size=15x15"),
        ("X../.O./... 0,1 0,2", "1 _ _ _ 2 _ _ _ _ 0,1 0,2"),
        ("..../..../..../.... 3,3", "3,3 size=4x4"),
        ("0,0 symbols=a,b,c first=2", "0,0 players=3 first=2 symbols=a,b,c"),
    ] {
        assert_eq!(answer("check --filter", given), format!("{printed}\n"));
    }
}

#[test]
fn a_bad_move_is_named_by_its_number_wherever_the_line_is_in_a_stream() {
    for (line, cause) in [
        ("0,0 0,0", "move 2 is illegal: cell 0 0 is taken by player 1"),
        ("0,0 0,3", "move 2 is illegal: off the board"),
        ("0,0 -1,0", "move 2 is illegal: off the board"),
        ("0,0 100,0", "move 2 is illegal: off the board"),
        ("0,0 1,0 0,1 1,1 0,2 2,2", "move 6 is illegal: the game is over"),
        ("0,0 1,0 0,1 1,1 0,2 2,2 2,0", "move 6 is illegal: the game is over"),
        ("0,0 1 1", "move 2 is '1'"),
        ("0,0 1,1,1", "move 2 is '1,1,1'"),
    ] {
        ttt("winner", line).code(2).stderr(contains(format!("line 1: {cause}")));
        ttt("check", format!("{WON}{line}\n")).code(1).stdout(contains(format!("line 2: {cause}")));
    }
}

#[test]
fn lines_that_look_like_the_one_before_are_still_read_for_what_they_are() {
    let lines = [
        "XO./.X./..O",
        "xo./.x./o.-",
        "XO./.X./..Z",
        "XO..X.../.O",
        "XO./.X./..O k=3",
        "XO./.X./..O k=4",
        "XXX/XX./..O",
        "ab./.../... symbols=a,b",
        "ba./.../... symbols=b,a",
        "XO./.../... symbols=b,a",
        "0,0 size=4x4",
        "3,3 size=4x4",
        "3,3",
        "0,0 first=2",
        "0,0",
        "0,0 ",
        "X........",
        "#........",
        "X... ....",
    ];
    let status = |input: String| crate::common::stdout(&ttt("check --filter", input));
    let alone = lines.map(|line| status(line.into()));
    for (at, first) in lines.iter().enumerate() {
        let stream = lines.map(|second| format!("{first}\n{second}\n")).concat();
        assert_eq!(
            status(stream),
            alone.clone().map(|second| alone[at].clone() + &second).concat()
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn play_and_ai_add_to_the_record() {
    assert_eq!(answer("play --record next 2 2", "0,0 1,1"), "0,0 1,1 2,2\n");
    assert_eq!(answer("ai --record", "XX./OO./..."), "1 1 _ 2 2 _ _ _ _ 0,2\n");
    ttt("play --record next 0 0", "0,0 1,1").code(1).stdout("0,0 1,1\n");
    bash("ttt new | ttt ai --to-end --record | ttt replay | grep -c .").stdout("10\n");
}

#[test]
fn record_parts_games_and_says_why_a_board_does_not_follow() {
    let boards = ".........\n# note\nX........\n\nX........\nXO.......\n2,2\nX........";
    assert_eq!(answer("record", boards), "0,0\n1 _ _ _ _ _ _ _ _ 0,1\n2,2\n1 _ _ _ _ _ _ _ _\n");
    for (pair, cause) in [
        ("X........\nX........", "no move was made"),
        (".........\nXO.......", "2 marks were added"),
        ("X........\nOX.......", "the mark on cell 0 0 was changed"),
        (".........\nX........ symbols=X,Y", "the settings differ"),
        ("XXXOO....\n.........", "the game is over"),
    ] {
        ttt("record", pair).code(2).stdout("").stderr(contains("line 2").and(contains(cause)));
    }
}

#[test]
fn other_formats_put_the_column_first_and_refuse_what_they_would_lose() {
    let game = "0,8 4,1 size=5x9";
    assert_eq!(answer("record --to sgf", game), "(;FF[4]GM[4]SZ[9:5];B[ia];W[be])\n");
    assert_eq!(
        answer("record --to psq", game),
        "Piskvorky 9x5, 0:0, 0\r\n9,1,0\r\n2,5,0\r\n-1\r\n"
    );
    ttt("record --to pos", game).success().stdout("i5b1\n").stderr(contains("--size 5x9"));
    assert_eq!(answer("record --to sgf", "X........ 1,1"), "(;FF[4]GM[4]SZ[3]AB[aa]PL[W];W[bb])\n");
    for (format, game) in [
        ("sgf", "0,0 players=3"),
        ("sgf", "0,0 size=9 k=4"),
        ("sgf", "0,0 symbols=a,b"),
        ("psq", "X........ 1,1"),
        ("pos", "0,0 first=2"),
        ("pos", "........."),
    ] {
        ttt(&format!("record --to {format}"), game)
            .code(2)
            .stdout("")
            .stderr(contains("cannot hold"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn first_slips_get_the_remedy() {
    let mut report = String::new();
    for call in [
        "ttt play 1 1",
        "ttt play 0,2",
        "ttt play X bb2",
        "ttt play 1 0 0 2 1 1",
        "ttt play 0,0 1,1",
        "ttt show \"$board\"",
        "ttt play \"$board\" 2 0 0",
        "ttt play \"$board\" next 0 0",
        "ttt move 1 1",
        "ttt new 4",
    ] {
        report += &format!(
            "$ {call}\n{}\n",
            stderr(&bash(&format!("board=$(ttt new); {call} <<<\"$board\"")).code(2).stdout(""))
        );
    }
    snapshot("slips", &report);
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn replay_and_record_are_inverses(boards in any_game(20), skipped in 0..3_usize) {
        let game = game_of(&boards[skipped..]);
        let (line, positions) = (format!("{game}\n"), crate::minimax::lines_of(&boards[skipped..]));
        prop_assert_eq!(line.parse::<Game>(), Ok(game));
        let replayed = answer("replay", line.repeat(2));
        prop_assert_eq!(&replayed, &format!("{positions}\n{positions}"));
        prop_assert_eq!(answer("record", replayed), line.repeat(2));
    }

    #[test]
    #[cfg_attr(windows, ignore = "needs bash")]
    fn the_last_position_is_what_a_chain_of_play_gives(boards in any_game(5)) {
        let game = game_of(&boards);
        let chain: String = game.moves().iter().map(|cell| format!(" | ttt play next {cell}")).collect();
        let last: Board = game.to_string().parse().unwrap();
        bash(&format!("echo '{}'{chain}", boards[0])).success().stdout(format!("{last}\n"));
    }
}
