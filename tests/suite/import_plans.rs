//! `ttt import`: its plan, what it leaves out, and its advice.

use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use ttt::{Board, Game, Rules};

use crate::common::{Home, ROOT, answer, bash, seeded, shell, stderr, stdout, ttt};

const D: &str = "1 2 _ _ 1 _ _ _ 2\n";

/// The flags of `--explain` give the same boards, explain themselves, and leave nothing to guess.
pub fn assert_explained(flags: &str, input: &[u8]) {
    let [plan, guessed] =
        ["--explain", "--keep"].map(|more| ttt(&format!("import {more} {flags}"), input));
    if plan.get_output().status.success() {
        let stated = |more: &str| {
            let args = format!("import {more} {}", stdout(&plan));
            // Where there is a real shell, it judges the quoting.
            if cfg!(unix) {
                shell(&format!("ttt {args}")).write_stdin(input).assert()
            } else {
                Home::new().ttt(&args, input)
            }
        };
        stated("--explain").stdout(stdout(&plan));
        stated("--keep").stdout(stdout(&guessed)).stderr(contains("--columns").not());
    } else {
        guessed.code(2).stderr(stderr(&plan));
    }
}

#[test]
fn the_flags_of_every_input_give_the_same_output() {
    for entry in std::fs::read_dir(format!("{ROOT}/tests/inputs")).unwrap() {
        assert_explained("", &std::fs::read(entry.unwrap().path()).unwrap());
    }
    assert_explained("--key it's --marks $,*,? --first auto", br#"{"it's":"*????????"}"#);
    assert_eq!(
        answer("import --explain", "id;a;b;c;d;e;f;g;h;i\n7;x;o;b;b;x;b;b;b;o"),
        "--from table --delimiter semicolon --header 1 --start 2 --fields 10 --columns 2-10 --empty-rows skip --order rows --marks line+b\n"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn files_that_are_easy_to_misread() {
    for (call, winners) in [
        ("position-digit-1.txt --marks from-1", "\n"),
        ("position-digits-many.txt", "\n\n"),
        ("position-digits-column.csv --columns 1", "\n\n"),
        ("list-in-field.csv --columns 1", "\n\n\n"),
        ("escaped-rows-in-field.csv --columns 4", "\n\n"),
        ("numbered-header-trailing-comma.csv --from moves --base 1 --columns 1-9", "draw\n1\n"),
        ("nested-moves.sgf", "\n"),
        ("tight-frame.txt", "\n"),
        ("caption-with-dash.md", "\n\n"),
        ("tagged-game.pgn --from pos", "1\n"),
    ] {
        bash(&format!("ttt import tests/inputs/{call} | ttt winner"))
            .append_context("call", call)
            .success()
            .stdout(winners);
    }
    for (file, cause) in [
        ("bytes-rows-dropped.csv", "line 1: found no board"),
        ("total-row.tsv", "line 3: column 1 holds 'Total'"),
    ] {
        ttt(&format!("import tests/inputs/{file}"), "")
            .code(2)
            .stderr(contains(cause).and(contains("--").not()));
    }
    ttt("import tests/inputs/row-per-move.csv", "").code(2).stdout("");
    ttt("import tests/inputs/sgf-opening-props.sgf", "").success().stderr(contains("QPR, QSLW"));
    ttt("import", "XO.\n.X.\n..O\n\nfoo,bar,baz\n\nXO.\n.X.\n..O")
        .stdout(D.repeat(2))
        .stderr(contains("line 5"));
    assert_eq!(answer("import", "# c\n".repeat(1 << 20) + "XO..X...O"), D);
}

#[test]
fn a_slip_in_the_first_column_does_not_move_the_board_onto_the_label() {
    let table = "n/a,1,1,1,-1,-1,1,-1,-1,1\n1,1,1,1,-1,-1,-1,1,-1,1\n1,1,1,1,-1,-1,-1,0,0,1\n";
    ttt("import", table).code(2).stdout("").stderr(contains("give --columns"));
}

#[test]
fn following_the_advice_works() {
    let file = |name: &str| std::fs::read_to_string(format!("{ROOT}/tests/inputs/{name}")).unwrap();
    for (input, line, boards) in [
        (file("other-key.json"), 1, 1),
        (file("digits-field.csv"), 2, 2),
        ("x,o,★,b,b,b,b,b,b".into(), 1, 1),
    ] {
        let message = stderr(
            &ttt("import", &*input).code(2).stdout("").stderr(contains(format!("line {line}: "))),
        );
        let advice = &message[message.find(" --").expect(&message)..];
        assert_eq!(answer(&format!("import {advice}"), input).lines().count(), boards, "{message}");
    }
}

/// A file of these games in each format that is guessed, with `«` and `»` round each mark and move.
fn spellings(games: &[Game]) -> Vec<String> {
    let cells = |game: &Game, marks: [&str; 3]| -> Vec<String> {
        crate::plain::numbers(game.board())
            .iter()
            .map(|&number| format!("«{}»", marks[number]))
            .collect()
    };
    let rows = |game: &Game, marks, between: &str| {
        cells(game, marks).chunks(3).map(|row| row.join(between)).collect::<Vec<_>>()
    };
    let moves = |game: &Game, spell: &dyn Fn(usize, usize, usize) -> String| -> String {
        game.moves().iter().enumerate().map(|(ply, cell)| spell(ply, cell.row, cell.col)).collect()
    };
    let (letter, xo, xob) =
        (|at: usize| char::from(b'a' + at as u8), [".", "X", "O"], ["b", "x", "o"]);
    let each = |spell: &dyn Fn(&Game) -> String| {
        games.iter().map(|game| spell(game) + "\n").collect::<String>()
    };
    vec![
        each(&|game| rows(game, xo, "").join("/")),
        each(&|game| moves(game, &|_, row, col| format!("«{row},{col}» "))),
        each(&|game| cells(game, xob).join(",") + ",open"),
        format!(
            "id,a,b,c,d,e,f,g,h,i,note,next\n{}",
            each(&|game| format!("g,{},none,«x»", cells(game, xob).join(",")))
        ),
        each(&|game| cells(game, ["0", "1", "-1"]).join(" ")),
        each(&|game| format!("g\t{}\t«X»", rows(game, xo, "").join("/"))),
        each(&|game| format!("[{}]", cells(game, ["null", "1", "2"]).join(","))),
        each(&|game| format!("['{}']", cells(game, xo).join("', '"))),
        each(&|game| rows(game, xo, " ").join("\n") + "\n"),
        each(&|game| rows(game, xo, " | ").join("\n--+---+--\n") + "\n"),
        each(&|game| {
            format!(
                "(;SZ[3]XY[«bb»]{})",
                moves(game, &|ply, row, col| format!(
                    "«;{}[{}{}]»",
                    ["B", "W"][ply % 2],
                    letter(col),
                    letter(row)
                ))
            )
        }),
        each(&|game| {
            format!(
                "Piskvorky 3x3, 0:0, 0\n{}-1",
                moves(game, &|_, row, col| format!("«{},{},0\n»", col + 1, row + 1))
            )
        }),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    #[ignore = "long; .ci/run runs it"]
    fn no_mark_move_or_row_is_left_out_in_silence(
        picks in prop::collection::vec(prop::collection::vec(0..9_usize, 2..6), 1..4),
        pick in 0..1000_usize,
        removes in any::<bool>(),
    ) {
        let play = |picks: &Vec<usize>| {
            let mut game = Game::new(Board::new(Rules::default()));
            for pick in picks {
                let cell = game.board().legal_moves().nth(pick % (9 - game.moves().len())).unwrap();
                game.play(cell).unwrap();
            }
            game
        };
        for file in spellings(&picks.iter().map(play).collect::<Vec<_>>()) {
            let mut parts: Vec<&str> = file.split(['«', '»']).collect();
            let before = ttt("import", parts.concat()).success();
            let at = 1 + 2 * (pick % (parts.len() / 2));
            // The last letter or digit of a place is moved on; a mark becomes another of its kind.
            let changed = match parts[at] {
                "X" => "O".into(), "O" | "." => "X".into(), "x" => "o".into(), "o" | "b" => "x".into(),
                "1" => "-1".into(), "-1" | "0" | "2" | "null" => "1".into(),
                place => place.replacen(['0', '1', '2', '3'], "4", 1).replacen(['a', 'b', 'c'], "d", 1),
            };
            parts[at] = if removes { "" } else { &changed };
            let after = ttt("import", parts.concat());
            let is_same_cell = removes && stdout(&after) == stdout(&before) && ["«.»", "«b»"].iter().any(|blank| file.split_inclusive('»').nth(at / 2).unwrap().ends_with(blank));
            // Only a label, or a private property, may be covered by a message that was there before.
            let is_left_out = ["none,", "\t", "XY["].iter().any(|lead| parts[at - 1].ends_with(lead));
            let is_noticed = stdout(&after) != stdout(&before) || stderr(&after) != stderr(&before) || (is_left_out && stderr(&before).contains("left out"));
            prop_assert!(is_noticed || is_same_cell, "{}\n{}", file, parts.concat());
        }
    }
}
