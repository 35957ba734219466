//! `ttt review`

use predicates::str::contains;
use serde_json::{Value, json};
use ttt::{Board, Cell, Game, Rules};

use crate::common::{answer, bash, snapshot, stdout, ttt};
use crate::minimax::Minimax;
use crate::plain::after;

fn all_games(game: &mut Game, games: &mut Vec<Game>) {
    if game.board().outcome().is_some() {
        games.push(game.clone());
    }
    for cell in game.board().legal_moves().collect::<Vec<_>>() {
        game.play(cell).unwrap();
        all_games(game, games);
        game.undo();
    }
}

/// Compares every `step`th game of 3x3 with plain minimax.
fn compare(step: usize) {
    let (empty, mut games) = (Board::new(Rules::default()), Vec::new());
    all_games(&mut Game::new(empty.clone()), &mut games);
    assert_eq!(games.len(), 255_168);
    let games: Vec<&Game> = games.iter().step_by(step).collect();
    let reports = answer(
        "review --json --time 0",
        games.iter().map(|game| format!("{game}\n")).collect::<String>(),
    );
    let (mut reports, mut minimax) = (reports.lines(), Minimax::new(&empty));
    for game in games {
        for (board, &cell) in game.positions().zip(game.moves()) {
            let report: Value = serde_json::from_str(reports.next().unwrap()).unwrap();
            let (before, then) = (minimax.result(&board), minimax.result(&after(&board, cell)));
            let verdict = if before == then { "ok" } else { "blunder" };
            assert_eq!(
                json!([report["before"], report["after"], report["verdict"]]),
                json!([before, then, verdict]),
                "{game}"
            );
            let better: Option<(usize, usize)> =
                serde_json::from_value(report["better"].clone()).unwrap();
            let kept = better.map(|(row, col)| minimax.result(&after(&board, Cell::new(row, col))));
            assert_eq!(kept, (before != then).then_some(before), "{game}");
        }
    }
    assert_eq!(reports.next(), None);
}

#[test]
fn a_sample_of_3x3_games_agrees_with_minimax() {
    compare(101);
}

#[test]
#[ignore = "takes a minute; run it with --release"]
fn exhaustive_all_3x3_games_agree_with_minimax() {
    compare(1);
}

#[test]
fn an_object_has_its_keys_in_order() {
    assert_eq!(
        answer("review --json", "0,0 0,1").lines().nth(1).unwrap(),
        r#"{"game":1,"ply":2,"player":2,"move":[0,1],"before":"draw","after":"1","verdict":"blunder","better":[1,1],"board":"1 2 _ _ _ _ _ _ _","score_before":0.5,"score_after":0,"suggested":[1,1],"reasons":[],"reply":{"move":[1,1],"reasons":["threat"]}}"#
    );
}

#[test]
fn the_table_says_which_move_lost() {
    snapshot(
        "review",
        &answer("review", "0,0 0,1 1,1 2,2 2,0 1,0 0,2\n0,0 0,1 0,2 1,1\n1,1\nXO....... 1,1\n"),
    );
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn where_proofs_run_out_a_move_loses_and_earlier_ones_are_unknown() {
    let game = "5,2 0,0 5,3 0,10 5,4 10,0 5,5 10,10 5,6 0,5 5,7 size=11 k=6";
    let reports = answer("review --json --time 0.3", game);
    let verdicts: Vec<Value> = reports
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["verdict"].clone())
        .collect();
    assert_eq!(verdicts.iter().filter(|verdict| *verdict == "loses").count(), 1, "{reports}");
    assert_eq!([&verdicts[0], &verdicts[10]], ["unknown", "ok"]);
}

#[test]
fn it_needs_two_players_and_moves() {
    ttt("review", "0,0 players=3").code(2).stderr(contains("two players"));
    ttt("review", "X........").code(2).stdout("").stderr(contains("--record"));
}

#[test]
fn it_fails_unless_some_game_was_reviewed() {
    for command in ["review", "review --json"] {
        for input in ["", "\n", "XXXOO....\n.........\n"] {
            ttt(command, input).code(2).stdout("").stderr(contains("no game to review"));
        }
        ttt(command, "X........\n1,1\n").success().stderr(contains("--record"));
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn every_move_gets_a_row_and_a_missed_block_is_named() {
    let table = answer(
        "review --time 0.2",
        "10,7 9,8 8,8 9,7 10,10 9,9 9,6 11,8 8,6 9,10 5,9 9,11 size=15x15",
    );
    let rows: Vec<&str> =
        table.lines().filter(|row| row.starts_with("  ") && !row.starts_with("      ")).collect();
    assert!(rows.len() == 12 && rows[0].contains('~') && rows[10].contains("9 11"), "{table}");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_forfeit_is_told_and_each_bot_is_summed_up() {
    let games = stdout(&bash("ttt match 'echo 1 1' hard --games 2 --json").code(1));
    let table = answer("review", &*games);
    assert!(
        table.starts_with("Game 1. Player 1 (X) forfeited: cell 1 1 is taken")
            && !table.contains("Neither"),
        "{table}"
    );
    assert!(
        table.lines().any(|row| row
            .split_whitespace()
            .eq(["echo", "1", "1", "1", "0", "-", "0", "2", "0.0"])),
        "{table}"
    );
    assert!(answer("review --json", games).contains(r#""bots":["echo 1 1","hard"]"#));
}
