//! `ttt solve`, against plain minimax and the known values.

use std::collections::HashMap;

use predicates::str::contains;
use serde_json::Value;
use ttt::{Board, Cell, Rules, Size};

use crate::common::{answer, bash, stdout, ttt};
use crate::minimax::{
    Minimax, all_positions, is_won_by_mover, lines_of, random_positions, searched_positions,
};
use crate::plain::after;

/// Checks each result and best move, and counts the results.
pub fn compare(boards: &[Board], fresh_each_time: bool) -> HashMap<String, usize> {
    let reports = answer("solve --json --time 0", lines_of(boards));
    assert_eq!(reports.lines().count(), boards.len());
    let mut minimax = Minimax::new(&boards[0]);
    let mut results = HashMap::new();
    for (board, report) in boards.iter().zip(reports.lines()) {
        if fresh_each_time {
            minimax = Minimax::new(board);
        }
        let (report, expected): (Value, _) =
            (serde_json::from_str(report).unwrap(), minimax.result(board));
        assert_eq!(report["result"], expected, "{board}");
        let best: Option<(usize, usize)> = serde_json::from_value(report["best"].clone()).unwrap();
        assert_eq!(best.is_none(), board.outcome().is_some(), "{board}");
        if let Some(best) = best.map(|(row, col)| Cell::new(row, col)) {
            assert_eq!(minimax.result(&after(board, best)), expected, "{board}");
            let can_win_at_once = board.legal_moves().any(|cell| is_won_by_mover(board, cell));
            assert_eq!(is_won_by_mover(board, best), can_win_at_once, "{board}");
        }
        *results.entry(expected).or_default() += 1;
    }
    results
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn every_position_of_3x3_and_4x3() {
    for (rows, count) in [(3, 5_478), (4, 111_973)] {
        let results = compare(&all_positions(Rules::new(Size::new(rows, 3).unwrap())), false);
        assert_eq!(results.values().sum::<usize>(), count);
    }
}

#[test]
fn random_positions_of_every_result() {
    let results = compare(&random_positions(1, 10).take(800).collect::<Vec<_>>(), true);
    assert!(["1", "2", "draw"].iter().all(|&result| results[result] >= 40), "{results:?}");
}

/// Each becomes a win if the cells of a fork are left out of the relevance zone of the failed defence.
/// The results are from `compare`, which takes minutes over them.
#[test]
fn a_zone_holds_the_fork_that_narrowed_the_moves() {
    let boards = [
        ".O../.X../.X.O/..../....",
        "XO.../...XO/XO.../..X../.O.X. k=4",
        "X.X./O.X./..../O..O/..../.X..",
    ];
    assert_eq!(answer("solve --time 0", boards.join("\n")), "draw\n".repeat(3));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn positions_that_need_search_on_bit_sets_of_every_width() {
    let boards =
        [searched_positions(1, 8, 12, 12, 15), searched_positions(1, 20, 12, 12, 60)].concat();
    let areas = || boards.iter().map(|board| board.rules().size().cells().count());
    for width in [0..=64, 65..=128, 129..=256, 257..=400] {
        assert!(areas().filter(|area| width.contains(area)).count() >= 4, "{width:?}");
    }
    let results = compare(&boards, true);
    assert!(["1", "2", "draw"].iter().all(|&result| results[result] >= 8), "{results:?}");
}

#[test]
#[ignore = "takes minutes; run it with --release after a change to the solver"]
fn exhaustive_a_hundred_thousand_random_positions() {
    for seed in 2..102 {
        let most_empty = if seed % 20 == 0 { 12 } else { 10 };
        println!(
            "{:?}",
            compare(&random_positions(seed, most_empty).take(1000).collect::<Vec<_>>(), true)
        );
    }
}

/// Beyond minimax's reach, a position's result must still be the best of its moves' results.
#[test]
#[ignore = "long; .ci/run runs it"]
fn deep_positions_agree_with_their_moves() {
    let boards: Vec<Board> = random_positions(3, 24).take(150).collect();
    let results = answer("solve --time 0", lines_of(&boards));
    let moves = answer("solve --time 0 --moves", lines_of(&boards));
    for ((board, result), moves) in boards.iter().zip(results.lines()).zip(moves.split("\n\n")) {
        let mover = board.next_player().unwrap().to_string();
        let words = moves.lines().map(|line| line.rsplit(' ').next().unwrap());
        assert_eq!(
            words.max_by_key(|&word| (word == mover, word == "draw")),
            Some(result),
            "{board}"
        );
    }
}

#[test]
fn known_values_from_the_empty_board() {
    for (game, result) in [
        ("4 -k 3", "1"),
        ("4", "draw"),
        ("5x4", "draw"),
        ("5 -k 4", "draw"),
        ("5", "draw"),
        ("6x4", "draw"),
        ("7x4", "draw"),
        ("6x5 -k 4", "1"),
        ("5x6 -k 4 --first 2", "2"),
        ("6", "draw"),
        ("7x6", "draw"),
        ("7", "draw"),
        ("8x7", "draw"),
        ("10 -k 4", "1"),
        ("20 -k 3", "1"),
        ("12 -k 11", "draw"),
        ("20 -k 20", "draw"),
    ] {
        let board = answer(&format!("new --size {game}"), "");
        assert_eq!(answer("solve --time 0", board), format!("{result}\n"), "{game}");
    }
}

/// Threads that share a core would only get in each other's way.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn no_more_threads_are_started_than_there_are_cores() {
    use crate::common::Home;

    let script = "ttt solve --time 2 --threads 256 < <(ttt new --size 8) >/dev/null &
        while grep -s '^Threads' /proc/$!/status; do sleep 0.02; done >threads
        cut -f 2 threads | sort -n | tail -n 1";
    let most: usize = stdout(&Home::new().bash(script, "")).trim().parse().unwrap();
    let cores = std::thread::available_parallelism().unwrap().get();
    assert!((cores.min(2)..=cores).contains(&most), "{most} threads on {cores} cores");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn middle_games_on_large_boards() {
    for size in [10, 15, 20] {
        let three = "ttt play 1 5 4 | ttt play 2 0 0 | ttt play 1 5 5 | ttt play 2 0 9 | ttt play 1 4 4 | ttt play 2 9 0";
        bash(&format!("ttt new --size {size} | {three} | ttt solve --time 0"))
            .success()
            .stdout("1\n");
    }
}

#[test]
fn moves_are_laid_out_as_in_moves() {
    let boards = "XOX/.OX/OX.\nXXX/OO./...\nXOX/XOO/OX.\n";
    assert_eq!(answer("solve --moves", boards), "2 1 0 1\n2 2 2 draw\n\n\n1 2 2 draw\n");
}

#[test]
fn running_out_of_time_is_unknown_and_the_stream_goes_on() {
    let hard = answer("new --size 11 -k 6", "");
    ttt("solve --time 0.05", format!("{hard}XXX/OO./...\n")).code(1).stdout("unknown\n1\n");
    ttt("solve --time 0.05 --json", &*hard)
        .code(1)
        .stdout(contains(r#""result":"unknown","best":null,"nodes":"#));
    assert_eq!(
        stdout(&ttt("solve --time 0.05 --moves", hard).code(1)).matches(" unknown\n").count(),
        121
    );
}

#[test]
fn the_least_time_is_not_no_limit() {
    ttt("solve --time 1e-10", answer("new --size 11 -k 6", "")).code(1).stdout("unknown\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "long; .ci/run runs it"]
fn it_makes_do_with_the_memory_that_it_can_get() {
    for flags in ["--threads 1", "--threads 64"] {
        bash(&format!("ulimit -v 60000; ttt new --size 20 | ttt solve --time 4 {flags}"))
            .code(1)
            .stdout("unknown\n");
    }
}

#[test]
fn bad_requests_are_refused() {
    ttt("solve", "......... players=3").code(2).stderr(contains("two players"));
    for flags in ["--time=-1", "--time nan", "--time inf", "--threads 0", "--memory 0", "--depth x"]
    {
        ttt(&format!("solve {flags}"), ".........").code(2).stdout("");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn a_long_search_shows_progress_on_a_terminal() {
    use crate::common::{in_terminal, screen_until_exit};

    let screen =
        screen_until_exit(in_terminal("ttt new --size 11 -k 6 | ttt solve --time 2 --threads 1"));
    assert!(
        screen.contains("positions searched") && screen.ends_with("   \runknown\r\n"),
        "{screen:?}"
    );
}
