//! `ttt ai`, and the scripts that bring it in.

use std::collections::HashSet;

use predicates::str::{contains, ends_with};
use proptest::prelude::*;
use ttt::{Board, Budget, Cell, Outcome, Rules, Size};

use crate::common::{EMPTY, answer, bash, seeded, stdout, ttt};
use crate::minimax::{Minimax, all_positions, lines_of, random_positions};
use crate::plain::any_rules;

/// The distinct moves that a level makes on a board, in 40 tries.
fn choices(level: &str, board: &str) -> Vec<String> {
    choices_in(40, level, board)
}

fn choices_in(tries: usize, level: &str, board: &str) -> Vec<String> {
    let hints =
        answer(&format!("ai --hint --seed 1 --level {level}"), format!("{board}\n").repeat(tries));
    let mut moves: Vec<String> = hints.lines().map(|hint| hint[2..].into()).collect();
    moves.sort();
    moves.dedup();
    moves
}

/// The games that `seat` wins, of `games` between these levels.
pub fn wins(game: &str, levels: &str, seat: usize, games: usize) -> usize {
    let script = format!(
        "ttt new {game} --count {games} | ttt ai --to-end --level {levels} --seed 1 | ttt winner"
    );
    stdout(&bash(&script).success()).lines().filter(|winner| *winner == seat.to_string()).count()
}

/// Scores count the moves to the end, so equal scores mean the quickest win and the longest defence.
pub fn assert_perfect(boards: &[Board]) {
    let replies = answer("ai --seed 1", lines_of(boards));
    assert_eq!(replies.lines().count(), boards.len());
    for (board, reply) in boards.iter().zip(replies.lines()) {
        let mut minimax = Minimax::new(board);
        assert_eq!(
            -minimax.score(&reply.parse().unwrap()),
            minimax.score(board),
            "{board} to {reply}"
        );
    }
}

#[test]
fn hard_is_perfect_on_every_open_3x3_position() {
    let mut open = all_positions(Rules::default());
    open.retain(|board| board.outcome().is_none());
    assert_eq!(open.len(), 4_520);
    assert_perfect(&open);
}

#[test]
fn hard_is_perfect_on_endings_of_other_shapes() {
    assert_perfect(&random_positions(7, 10).take(300).collect::<Vec<_>>());
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn equal_moves_vary_and_a_seed_repeats_them() {
    assert_eq!(choices("hard", ".../.X./...").join(", "), "0 0, 0 2, 2 0, 2 2");
    assert_eq!(choices("random", "XO./.X./...").len(), 6);
    let game = |seed| {
        stdout(&bash(&format!("ttt new --size 9 | ttt ai --level medium --to-end --seed {seed}")))
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn every_level_but_random_takes_a_win_now() {
    for level in ["easy", "medium", "hard"] {
        assert_eq!(choices(level, ".../.X./XOO"), ["0 2"]);
        assert_eq!(choices(level, "11../22../33../.... k=3 players=3"), ["0 2"]);
    }
}

#[test]
fn easy_usually_blocks_and_medium_always_does() {
    let hints = answer("ai --hint --level easy --seed 1", "XX./O../...\n".repeat(200));
    assert!((140..195).contains(&hints.matches("2 0 2").count()));
    assert_eq!(choices("medium", "XX./O../..."), ["0 2"]);
}

#[test]
fn medium_falls_to_a_prepared_fork_and_hard_does_not() {
    assert_eq!(choices("medium", "X../.O./..X"), ["0 2", "2 0"]);
    assert_eq!(choices("hard", "X../.O./..X"), ["0 1", "1 0", "1 2", "2 1"]);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn with_three_players_the_threats_that_others_cannot_stop_are_met() {
    for (level, tries) in [("medium", 40), ("hard", 6)] {
        let next_player_wins = "1...1/...../22.../...../3...3 k=3 players=3";
        assert_eq!(choices_in(tries, level, next_player_wins), ["2 2"]);
        let later_player_has_two = "1...2/...../.33../...../2...1 k=3 players=3";
        assert!(
            choices_in(tries, level, later_player_has_two)
                .iter()
                .all(|cell| cell == "2 0" || cell == "2 3")
        );
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn hard_beats_medium_from_the_second_seat() {
    assert_eq!(wins("--size 15", "medium,hard", 2, 1), 1);
}

#[test]
fn hard_finds_a_long_forced_win() {
    let mut board = Board::new(Rules::new(Size::new(15, 15).unwrap()));
    let rows = [5, 6, 5, 5, 4, 3, 3, 6, 4, 6, 6, 4, 3, 8, 7, 1, 1, 2, 4, 4, 3, 2, 4, 2, 2, 1, 0, 7];
    let cols = [4, 5, 6, 5, 5, 6, 4, 7, 4, 4, 6, 6, 7, 2, 3, 4, 2, 3, 3, 1, 2, 5, 7, 6, 4, 6, 6, 5];
    for (row, col) in rows.into_iter().zip(cols) {
        board = board.play_next(Cell::new(row, col)).unwrap();
    }
    let keeps_the_win = |level: &str| {
        let after = answer(&format!("ai --seed 1 --level {level}"), board.to_string());
        ttt::solve(&after.parse().unwrap(), Budget::nodes(20_000))
            .is_ok_and(|solution| solution.outcome == Outcome::Won(board.next_player().unwrap()))
    };
    assert_eq!(["random", "hard"].map(keeps_the_win), [false, true]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn each_gentle_level_beats_the_one_below_from_the_second_seat() {
    assert!(wins("--size 10", "random,easy", 2, 40) >= 30);
    assert!(wins("--size 10", "easy,medium", 2, 40) >= 30);
}

#[test]
fn a_finished_board_is_kept() {
    let over = "1 1 1 2 2 _ _ _ _\n";
    ttt("ai", over).code(1).stdout(over).stderr(contains("line 1: the game is over"));
    ttt("ai --hint", over).code(1).stdout("\n");
    assert_eq!(answer("ai --to-end", over), over);
}

#[test]
fn a_list_of_levels_must_fit_the_players() {
    ttt("ai --level easy,hard", "......... players=3")
        .code(2)
        .stderr(contains("2 levels, but this game has 3"));
    ttt("ai --level brutal", EMPTY).code(2).stderr(contains("random, easy, medium, hard"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn play_script_brings_in_the_computer() {
    bash("scripts/play.sh --computer 1,2 </dev/null").success().stdout(ends_with("\nDraw\n"));
    let every_cell = "printf '%s\\n' {0..2},{0..2}";
    bash(&format!("{every_cell} | scripts/play.sh --computer=2"))
        .stdout(ends_with("\nWinner: O\n"));
    let game = |seed| {
        stdout(&bash(&format!(
            "scripts/play.sh --computer 1,2 --level random --first random --seed {seed}"
        )))
    };
    assert_eq!(game(4), game(4));
    assert!((1..5).map(game).collect::<HashSet<_>>().len() > 1);
    bash("scripts/play.sh --computer 3").code(2).stdout("").stderr(contains("no player 3"));
    bash("scripts/play.sh --computer 2 --level brutal").code(2).stdout("");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn tournament_script_prints_a_row_for_each_pair() {
    let table = stdout(
        &bash("scripts/tournament.sh --games 10 --levels random,easy,medium --size 7").success(),
    );
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(
        rows.iter().map(|row| row[..2].join(" ")).collect::<Vec<_>>(),
        ["easy random", "medium random", "medium easy"]
    );
    assert!(
        rows.iter().all(|row| row[2..5]
            .iter()
            .map(|count| count.parse::<u32>().unwrap())
            .sum::<u32>()
            == 10)
    );
    assert_eq!(rows[1][5], "100%");
    let sum = "scripts/tournament.sh --games 10 --levels random,random | awk 'NR == 2 { print $3 + $4 + $5 }'";
    bash(sum).success().stdout("10\n");
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_level_finishes_any_game(rules in any_rules(20), first in 0..4_usize) {
        let levels = ["hard", "medium", "easy", "random"].into_iter().cycle().skip(first).take(rules.player_count());
        let flags = format!("ai --to-end --time 0.002 --level {}", levels.collect::<Vec<_>>().join(","));
        let last: Board = answer(&flags, Board::new(rules).to_string()).parse().unwrap();
        prop_assert!(last.outcome().is_some() && last.rules() == rules);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn one_seed_does_not_make_the_same_choice_at_every_move() {
    let moves = " | ttt ai --level random --seed 1 --record".repeat(6);
    let rows = format!("ttt new --size 20{moves} | grep -o '[0-9]*,' | sort -u | wc -l");
    bash(&format!("[ $({rows}) -gt 2 ]")).success();
}
