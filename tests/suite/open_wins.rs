//! Wins on open boards: best-first search, version 2 of proofs, and gomoku's book.

use predicates::str::contains;
use serde_json::Value;
use ttt::{Board, Budget, Computer, Level, Outcome};

use crate::common::{Home, answer, stdout, ttt};

/// X has two in a row that nothing is near, and wins with the help of a quiet move.
const QUIET_WIN: &str = "7,7 0,0 7,8 14,14 size=15";

/// Positions from quick games, of which many are won for one side.
fn middle_games(flags: &str, count: usize) -> String {
    let start = answer(&format!("new {flags} --count {count}"), "");
    let games = answer("ai --level medium --to-end --record --seed 1", start);
    stdout(&ttt("undo -n 6", games))
}

/// Returns how many of the positions were found to be won.
fn every_win_is_verified(flags: &str, count: usize) -> usize {
    let mut won = String::new();
    let mut winners = String::new();
    for line in middle_games(flags, count).lines() {
        let solution = ttt::solve(&line.parse().unwrap(), Budget::nodes(300_000));
        if let Ok(Outcome::Won(winner)) = solution.map(|solution| solution.outcome) {
            won += &format!("{line}\n");
            winners += &format!("{winner}\n");
        }
    }
    assert_eq!(answer("verify", answer("solve --no-book --proof --time 0", won)), winners);
    winners.lines().count()
}

#[test]
fn wins_on_boards_of_every_width_are_verified() {
    for flags in ["--size 10 -k 4", "--size 15 --first 2", "--size 20"] {
        assert!(every_win_is_verified(flags, 4) > 0, "{flags}");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn so_are_many_more_and_a_reply_to_the_centre() {
    assert!(every_win_is_verified("--size 15", 40) > 10);
    let proof = answer("solve --no-book --proof --time 0", "7,7 0,0 size=15");
    assert_eq!(answer("verify", proof), "1\n");
}

#[test]
fn a_proof_of_version_2_fails_without_any_one_of_its_answers_or_for_another_board() {
    let proof = answer("solve --proof --threads 1 --time 0", "4,3 0,0 4,4 8,7 3,4 0,6 size=9");
    assert!(proof.starts_with("proof 2 1 ") && answer("verify", &*proof) == "1\n");
    let lines: Vec<&str> = proof.lines().collect();
    let mut forged = Vec::new();
    for (at, line) in lines.iter().enumerate().skip(1).take(40) {
        let (rest, last) = line.rsplit_once(' ').unwrap();
        let wrong_ground = format!("{rest} {},line", last.split(',').next().unwrap());
        for changed in [rest, &wrong_ground] {
            if changed != *line {
                forged.push([&lines[..at], &[changed], &lines[at + 1..]].concat().join("\n"));
            }
        }
    }
    let steps = lines[1..].join("\n");
    forged.push(format!("proof 2 1 4,3 0,0 4,4 8,7 3,4 4,5 size=9\n{steps}"));
    forged.push(format!("proof 2 2 4,3 0,0 4,4 8,7 3,4 0,6 size=9\n{steps}"));
    forged.push(format!("proof 2 draw 4,3 0,0 4,4 8,7 3,4 0,6 size=9\n{steps}"));
    ttt("verify", forged.join("\n")).code(1).stdout("unknown\n".repeat(forged.len()));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_proof_takes_only_advice_from_a_book_that_lies() {
    let home = Home::new();
    home.write("book", format!(r#"{{"board":"{QUIET_WIN}","result":"1","best":[14,0]}}"#));
    home.ttt("solve --json --book book", QUIET_WIN).stdout(contains("[14,0]"));
    home.bash("ttt solve --proof --time 0 --book book | ttt verify", QUIET_WIN)
        .success()
        .stdout("1\n");
}

#[test]
fn the_empty_board_and_every_reply_to_the_centre_are_in_the_book() {
    let empty = answer("new --rules gomoku", "");
    let replies = answer("expand", "7,7 size=15");
    assert_eq!(answer("solve --time 1e-9", empty + "7,7 size=15\n" + &replies), "1\n".repeat(226));
    assert_eq!(answer("solve --time 1e-9", "7,7 6,8 size=15 first=2"), "2\n");
    let size = std::fs::metadata(format!("{}/src/engine/book/gomoku.book", crate::common::ROOT));
    assert!(size.unwrap().len() <= 300_000);
}

#[test]
fn hard_opens_with_the_books_moves_in_every_orientation() {
    for reply in ["6,7", "7,8", "8,6", "8,8", "3,12"] {
        let board: Board = format!("7,7 {reply} size=15").parse().unwrap();
        let cell = Computer::new(Level::Hard).with_seed(1).choose(&board).unwrap();
        let after = board.play_next(cell).unwrap().to_string();
        let solved: Value =
            serde_json::from_str(&answer("solve --json --time 1e-9", after)).unwrap();
        assert_eq!(solved["result"], "1", "{reply}");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_books_moves_against_a_reply_are_verified() {
    let proofs = answer("solve --proof --time 0", "7,7 13,7 size=15");
    assert_eq!(answer("verify", proofs), "1\n");
}
