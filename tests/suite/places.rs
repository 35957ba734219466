//! Moves and places as people write them, and the commands that edit a game line.

use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use ttt::{Game, Style};

use crate::common::{EMPTY, Home, answer, bash, seeded, snapshot, stdout, ttt};
use crate::minimax::lines_of;
use crate::plain::{any_game, game_of};

#[test]
fn play_takes_each_spelling_of_a_move() {
    for place in ["0 1", "0,1", "b3", "B3"] {
        assert_eq!(answer(&format!("play --record X {place}"), EMPTY), "0,1\n");
    }
    for off in ["d1", "a4", "a0"] {
        ttt(&format!("play next {off}"), EMPTY)
            .code(1)
            .stdout(EMPTY)
            .stderr(contains("off the board"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_move_may_be_one_word_with_spaces() {
    for word in ["0 1", " 0 , 1 ", "b3 ", "0\t1\r", "(0, 1)"] {
        bash(&format!("ttt new | ttt play --record next -- '{word}'")).success().stdout("0,1\n");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn one_number_is_a_cell_only_with_the_flag() {
    assert_eq!(answer("play --record --numbers next 6", EMPTY), "1,2\n");
    ttt("play next 6", EMPTY).code(2).stderr(contains("--numbers"));
    for off in ["0", "10", "-1"] {
        ttt(&format!("play --numbers next {off}"), EMPTY).code(1).stderr(contains("are 1 to 9"));
    }
    let script = "printf '%s\\n' 1 4 2 5 3 | scripts/play.sh --numbers --strict | tail -n 1";
    bash(script).success().stdout("Winner: X\n");
    let bot = "ttt match --numbers 'ttt ai --hint --numbers | cut -c 3-' random --games 2";
    bash(bot).success();
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn strict_play_fails_on_quit() {
    let quit = bash("printf '0 0\\nquit\\n' | scripts/play.sh --strict");
    quit.code(1).stdout(contains("Stopped at: 0,0\n"));
}

#[test]
fn the_game_speaks_as_its_board_is_labelled() {
    let two = "--computer none --symbols X,O --first 1 --no-save";
    let lost = Home::new().game(two, "5\n8\n1\n9\n7\n4\n3\n");
    lost.stdout(contains("O plays 8.").and(contains("at move 2. Playing 8 lets X")));
    Home::new().game(&format!("{two} --size 15"), "h8\n").stdout(contains("X plays 7 7."));
}

#[test]
fn a_game_can_be_chosen_by_name_and_left_as_a_line() {
    for (name, line) in [
        ("Four in a row", "5,0 size=6x7 k=4 rules=gravity"),
        ("gomoku", "14,0 size=15x15"),
        ("renju", "14,0 size=15x15 rules=renju"),
        ("tic-tac-toe", "2,0"),
    ] {
        let played = Home::new().game("--first 1", format!("2\n{name}\n\n\na1\nquit\n"));
        played.success().stdout(contains(format!("Stopped at: {line}\n")));
    }
}

#[test]
fn a_log_without_its_last_newline_keeps_both_games() {
    let home = Home::new();
    home.write("log", "1,1");
    home.game("--board XX./OO./... --computer none --log log", "3\n").success();
    home.ttt("check log", "").success().stdout("ok\nok\n");
}

#[test]
fn letters_name_the_same_cells_everywhere() {
    assert_eq!(answer("moves --letters", "XOX/.OX/OX."), "2 a2\n2 c1\n");
    assert_eq!(answer("ai --hint --letters", "XX./OO./..."), "1 c3\n");
    assert!(
        answer("review --letters", "0,0 0,1")
            .contains("O b3     X wins   blunder: loses; b2 holds")
    );
    let svg = answer("show --letters --style svg", "0,0 size=3x4");
    snapshot(
        "show_letters",
        &(answer("show --letters --style compact", "0,0 9,3 size=10x4") + &svg),
    );
    let game = Home::new().game("--letters --computer none --symbols X,O --first 1", "a3\na3\n");
    game.stdout(
        contains("X plays a3.").and(contains("Cell a3 is taken")).and(contains("    a   b   c")),
    );
}

#[test]
fn first_takes_a_symbol_and_follows_it_through_a_shuffle() {
    assert_eq!(answer("new --first o", ""), answer("new --first 2", ""));
    let boards = answer("new --symbols a,b,c --first b --shuffle-symbols --count 9 --seed 1", "");
    assert_eq!(answer("next --symbol", boards), "b\n".repeat(9));
    ttt("new --first z", "").code(2).stderr(contains("no player has the symbol z"));
}

#[test]
fn undo_takes_moves_back_or_keeps_the_game() {
    assert_eq!(answer("undo", "0,0 1,1"), "0,0\n");
    assert_eq!(answer("undo -n 2", "0,0 1,1"), EMPTY);
    ttt("undo -n 3", "0,0 1,1\n0,0 1,1 2,2 0,1")
        .code(1)
        .stdout("0,0 1,1\n0,0\n")
        .stderr(contains("line 1"));
}

#[test]
fn expand_and_canon_keep_the_moves() {
    assert_eq!(
        answer("expand --record", "XOX/.OX/OX."),
        "1 2 1 _ 2 1 2 1 _ 1,0\n1 2 1 _ 2 1 2 1 _ 2,2\n"
    );
    assert_eq!(answer("canon --record", "2,2 1,1 0,0\n0,2 1,1 2,0"), "0,0 1,1 2,2\n".repeat(2));
}

#[test]
fn status_can_go_on_past_an_illegal_move() {
    let answers = stdout(&ttt("status --keep-going", "0,0 0,0\n0,0").code(1).stderr(""));
    assert!(answers.starts_with(
        "{\"error\":\"move 2 is illegal: cell 0 0 is taken by player 1\"}\n{\"board\""
    ));
}

#[test]
fn symbols_that_would_fuse_are_kept_apart() {
    let board = "1 2 _ _ _ _ _ _ _ symbols=🇫,🇷\n";
    assert_eq!(answer("check --filter", answer("show --style line", board)), board);
    assert_eq!(answer("show --style line", "0,0 size=3x4 k=4"), "X.../..../.... k=4\n");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn play_takes_every_move_that_is_printed(boards in any_game(4), notation in 0..3_usize, at in 0..4_usize) {
        let (board, flag) = (&boards[at.min(boards.len() - 2)], ["", "--letters", "--numbers"][notation]);
        let play = if flag == "--numbers" { "play --numbers" } else { "play" };
        let children = answer("expand", board.to_string());
        let moves = answer(&format!("moves {flag}"), board.to_string());
        for (printed, child) in moves.lines().zip(children.lines()) {
            prop_assert_eq!(answer(&format!("{play} {printed}"), board.to_string()), format!("{child}\n"));
        }
        // These print their moves in the same way, some with more words after them.
        for command in ["ai --hint --level easy", "analyse --time 0.01", "solve --moves --depth 1"] {
            for line in stdout(&ttt(&format!("{command} {flag}"), board.to_string())).lines() {
                prop_assert!(moves.lines().any(|known| format!("{line} ").starts_with(&format!("{known} "))), "{line}");
            }
        }
    }

    #[test]
    fn the_line_style_reads_back_and_canon_turns_a_whole_game(boards in any_game(9), skipped in 0..3_usize) {
        let drawn = answer("show --style line", lines_of(&boards));
        prop_assert_eq!(&drawn, &boards.iter().map(|board| board.draw(Style::Line)).collect::<String>());
        prop_assert_eq!(answer("check --filter", drawn), lines_of(&boards));
        let game = game_of(&boards[skipped..]);
        let turned: Game = answer("canon --record", game.to_string()).parse().unwrap();
        prop_assert_eq!((turned.board(), turned.moves().len()), (&game.board().canonical(), game.moves().len()));
    }
}
