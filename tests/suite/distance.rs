//! `solve --plies`, `--depth` and `--moves`, and long wins on large boards.

use serde_json::{Value, json};
use ttt::{Board, Cell, Game, Outcome, Rules};

use crate::common::answer;
use crate::minimax::{Minimax, all_positions, lines_of, random_positions, searched_positions};
use crate::plain::after;

/// The result and, unless it is a draw, the plies to the end.
fn expected(minimax: &mut Minimax, board: &Board) -> (String, Option<usize>) {
    let (score, empty) =
        (minimax.score(board), board.rules().size().cells().count() - board.move_count());
    (minimax.result(board), (score != 0).then(|| empty + 1 - score.unsigned_abs() as usize))
}

/// Checks distances, principal variations and every depth. Returns the longest distance.
pub fn compare(boards: &[Board]) -> usize {
    let reports = answer("solve --plies --json --time 0", lines_of(boards));
    let by_depth: Vec<String> = (0..=13)
        .map(|depth| answer(&format!("solve --time 0 --depth {depth}"), lines_of(boards)))
        .collect();
    let mut by_depth: Vec<_> = by_depth.iter().map(|words| words.lines()).collect();
    assert_eq!(reports.lines().count(), boards.len());
    let distances = boards.iter().zip(reports.lines()).map(|(board, report)| {
        let (report, mut minimax): (Value, _) =
            (serde_json::from_str(report).unwrap(), Minimax::new(board));
        let (result, plies) = expected(&mut minimax, board);
        assert_eq!(json!([report["result"], report["plies"]]), json!([result, plies]), "{board}");
        let (pv, mut game): (Option<Vec<(usize, usize)>>, _) =
            (serde_json::from_value(report["pv"].clone()).unwrap(), Game::new(board.clone()));
        assert_eq!(pv.as_ref().map(Vec::len), plies, "{board}");
        for (row, col) in pv.into_iter().flatten() {
            game.play(Cell::new(row, col)).unwrap();
            assert_eq!(
                expected(&mut minimax, game.board()),
                (result.clone(), plies.map(|plies| plies - game.moves().len())),
                "{game}"
            );
        }
        for (depth, words) in by_depth.iter_mut().enumerate() {
            let is_decided = board.outcome().is_some() || plies.is_some_and(|plies| plies <= depth);
            assert_eq!(
                words.next(),
                Some(if is_decided { &result } else { "open" }),
                "{board} at {depth}"
            );
        }
        plies.unwrap_or(0)
    });
    distances.max().unwrap()
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn distances_and_depths_agree_with_minimax() {
    assert_eq!(compare(&all_positions(Rules::default())), 5);
    assert!(compare(&random_positions(5, 10).take(150).collect::<Vec<_>>()) >= 5);
    assert!(compare(&searched_positions(2, 20, 12, 12, 40)) >= 7);
}

#[test]
#[ignore = "takes minutes; run it with --release after a change to the solver"]
fn exhaustive_many_searched_positions() {
    for (seed, empty, nodes, count) in [(3, 12, 12, 2000), (4, 14, 100, 150), (5, 15, 300, 20)] {
        println!(
            "{count} with {empty} empty: up to {} plies",
            compare(&searched_positions(seed, 20, empty, nodes, count))
        );
    }
}

#[test]
fn a_move_counts_among_its_own_plies() {
    let board = "XX./OO./X.O";
    assert_eq!(answer("solve --moves --plies", board), "1 0 2 1 1\n1 1 2 draw\n1 2 1 2 2\n");
    assert_eq!(answer("solve --moves --depth 1", board), "1 0 2 1\n1 1 2 open\n1 2 1 open\n");
    let report: Value =
        serde_json::from_str(&answer("solve --moves --json --plies", board)).unwrap();
    assert_eq!(json!([report["result"], report["best"], report["plies"]]), json!(["1", [0, 2], 1]));
    assert_eq!(
        report["moves"][2],
        json!({"move": [2, 1], "result": "2", "plies": 2, "pv": [[2, 1], [1, 2]]})
    );
    assert!(answer("solve --moves --json", "XXX/OO./...").contains(r#""moves":[]"#));
}

/// Checks a claimed win against every defence, for as many of the defender's turns as `turns`.
fn replay_win(board: &Board, turns: usize) -> usize {
    let winner = board.next_player().unwrap();
    let solution = ttt::solve(board, ttt::Budget::UNLIMITED).unwrap();
    assert_eq!(solution.outcome, Outcome::Won(winner), "{board}");
    let played = after(board, solution.best.unwrap());
    let replies = played.legal_moves().filter(|_| turns > 0).map(|cell| after(&played, cell));
    1 + replies.map(|reply| replay_win(&reply, turns - 1)).sum::<usize>()
}

#[test]
fn a_win_on_15x15_stands_against_every_reply() {
    assert_eq!(replay_win(&"7,7 0,0 7,8 0,14 8,7 14,0 size=15".parse().unwrap(), 1), 219);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_long_win_is_found_in_a_middle_game() {
    assert_eq!(answer("solve --time 0 tests/inputs/win-one-move-on.txt", ""), "1\n");
}

#[test]
fn the_board_has_one_answer_with_or_without_its_moves() {
    let key = |flags: &str, board: &str, key: &str| {
        serde_json::from_str::<Value>(&answer(&format!("solve --json --time 0 {flags}"), board))
            .unwrap()[key]
            .clone()
    };
    for flags in ["", "--moves"] {
        assert_eq!(key(flags, ".O./.O./XX.", "best"), json!([2, 2]));
        assert_eq!(key(&format!("{flags} --depth 1"), "XOX/XOO/OX.", "result"), "open");
    }
    let block = &key("--plies", "7,7 0,0 7,8 0,2 7,9 0,4 size=15x15", "pv")[1];
    assert_eq!(block[0], 7, "the loser plays at an end of the open four");
    let [limited, whole] = ["--depth 400", ""]
        .map(|flags| key(&format!("{flags} --threads 1"), &answer("new --size 7x4", ""), "nodes"));
    assert_eq!(limited, whole);
}
