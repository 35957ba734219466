//! `check`, `moves`, `expand`, `canon`, and the counts that they reproduce.

use predicates::str::{contains, ends_with};
use proptest::prelude::*;

use crate::common::{EMPTY, answer, bash, seeded, ttt};
use crate::plain::{any_game, has, numbers, spell};

#[test]
fn check_goes_on_past_bad_lines() {
    let long = "x".repeat(300_000);
    let input = [b"X........\n\nXX.......\n\xff\n", long.as_bytes(), b"\n.........\n"].concat();
    let report = ttt("check", &*input).code(1).stderr("");
    let report = crate::common::stdout(&report);
    let starts: Vec<&str> = report.lines().map(|line| line.get(..15).unwrap_or(line)).collect();
    assert_eq!(starts, ["ok", "invalid: line 3", "invalid: line 4", "invalid: line 5", "ok"]);
    ttt("check --filter", input)
        .success()
        .stdout(format!("1 _ _ _ _ _ _ _ _\n{EMPTY}"))
        .stderr(contains("dropped 3"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn moves_and_expand_go_row_by_row_and_skip_finished_games() {
    let boards = "XOX/.OX/OX.\nXXX/OO./...\nXOX/XOO/OX.\n";
    assert_eq!(answer("moves", boards), "2 1 0\n2 2 2\n\n\n1 2 2\n");
    assert_eq!(
        answer("expand", boards),
        "1 2 1 2 2 1 2 1 _\n1 2 1 _ 2 1 2 1 2\n1 2 1 1 2 2 2 1 1\n"
    );
    bash("ttt new --size 12 | ttt moves | tail -1").success().stdout("1 11 11\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn count_script_reproduces_the_known_counts() {
    let totals = |flags: &str| bash(&format!("scripts/count.sh {flags} | tr -s ' '")).success();
    totals("").stdout(ends_with("\ntotal 5478 765\n"));
    totals("--size 4x3").stdout(ends_with("\ntotal 111973 28275\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_tree_holds_255168_games() {
    let script = r#"boards=$(ttt new)
        for ply in 1 2 3 4 5 6 7 8 9; do boards=$(ttt expand <<<"$boards"); ttt winner <<<"$boards"; done |
            awk 'NF { games[$1]++ } END { print games[1], games[2], games["draw"] }'"#;
    bash(script).success().stdout("131184 77904 46080\n");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn canon_is_the_least_image(game in prop_oneof![any_game(4), any_game(20)]) {
        let (rows, cols) = (game[0].rules().size().rows(), game[0].rules().size().cols());
        let least = |board: &ttt::Board| {
            let (cells, line) = (numbers(board), board.to_string());
            let image = |turn: usize| {
                let source = |at: usize| {
                    let (row, col) = if turn & 4 == 0 { (at / cols, at % cols) } else { (at % cols, at / cols) };
                    let row = if turn & 2 == 0 { row } else { rows - 1 - row };
                    cells[row * cols + if turn & 1 == 0 { col } else { cols - 1 - col }]
                };
                spell(&(0..rows * cols).map(source).collect::<Vec<_>>()) + &line[2 * rows * cols - 1..] + "\n"
            };
            (0..if has(board.rules(), "gravity") { 2 } else if rows == cols { 8 } else { 4 }).map(image).min().unwrap()
        };
        for board in &game {
            prop_assert_eq!(format!("{}\n", board.canonical()), least(board));
        }
        let lines: String = game.iter().map(|board| format!("{board}\n")).collect();
        prop_assert_eq!(answer("canon", lines), game.iter().map(least).collect::<String>());
    }
}
