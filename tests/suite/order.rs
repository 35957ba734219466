//! `check` says `ok` of just the boards that some order of legal moves reaches.

use std::collections::{BTreeSet, HashSet};

use predicates::str::{contains, starts_with};
use proptest::prelude::*;
use ttt::{Board, Cell, Rules, Size, Variant};

use crate::common::{ROOT, answer, seeded, stdout, ttt};
use crate::plain::spell;
use crate::rules::reachable;

#[test]
fn under_exact_it_keeps_what_play_reaches() {
    let rules = Rules::new(Size::new(3, 4).unwrap()).with_k(3).unwrap();
    let line = |cells: &Vec<usize>| spell(cells) + " size=3x4 rules=exact";
    let filling = |number: usize| (0..12).map(|at| number / 3_usize.pow(at) % 3).collect();
    let fits_turns = |cells: &Vec<usize>| {
        let count = |mark| cells.iter().filter(|&&cell| cell == mark).count();
        (count(2)..=count(2) + 1).contains(&count(1))
    };
    let all = (0..3_usize.pow(12)).map(filling).filter(fits_turns);
    let kept = ttt("check --filter", all.map(|cells| line(&cells) + "\n").collect::<String>());
    let reached = reachable(rules.with_variant(Variant::EXACT).unwrap());
    let expected: BTreeSet<String> = reached.keys().map(line).collect();
    assert!(stdout(&kept).lines().map(String::from).collect::<BTreeSet<_>>() == expected);
}

#[test]
fn a_board_whose_every_last_move_is_a_foul_is_invalid() {
    let block = std::fs::read(format!("{ROOT}/tests/inputs/renju-block.txt")).unwrap();
    ttt("check", block).code(1).stdout(contains("no order of legal moves"));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn past_its_bound_it_says_so_and_the_filter_keeps_the_line() {
    // The block can never be taken apart, and the marks round it come off in countless orders.
    let mut rows = vec![".".repeat(20); 20];
    rows[8..11].fill("........XXX.........".into());
    for row in [0, 3, 15, 18] {
        rows[row] = "X..O..X..O..X..O..O.".into();
    }
    rows[13] = "O.....O.....O.....O.".into();
    let board = rows.join("/") + " k=5 rules=renju";
    ttt("check", &*board).code(1).stdout(starts_with("unknown: line 1: could not tell"));
    assert_eq!(answer("check --filter", board).lines().count(), 1);
}

/// Plays the marks of `goal` in every order.
fn can_be_built(goal: &Board) -> bool {
    let size = goal.rules().size();
    let mut boards = HashSet::from([Board::new(goal.rules())]);
    for _ in 0..goal.move_count() {
        let children = |board: &Board| -> Vec<Board> {
            let cells = size.cells().filter(|&cell| goal.mark(cell) == board.next_player());
            cells.filter_map(|cell: Cell| board.play_next(cell).ok()).collect()
        };
        boards = boards.iter().flat_map(children).collect();
    }
    !boards.is_empty()
}

proptest! {
    #![proptest_config(seeded(12))]

    /// X fills most of a small square, where fouls are many, and O stands near it.
    #[test]
    fn under_renju_it_agrees_with_playing_every_order(
        moved in proptest::option::of((0..9_usize, 0..49_usize)),
        others in Just(Vec::from_iter(0..81)).prop_shuffle(),
    ) {
        let mut cells = vec![0; 81];
        let mut own: Vec<usize> = (0..9).map(|at| (3 + at / 3) * 9 + 3 + at % 3).collect();
        if let Some((from, to)) = moved {
            own[from] = (1 + to / 7) * 9 + 1 + to % 7;
        }
        own.iter().for_each(|&at| cells[at] = 1);
        let count = cells.iter().filter(|&&mark| mark == 1).count();
        let far = others.into_iter().filter(|&at| cells[at] == 0 && (at % 9 == 0 || at % 9 == 8 || at % 7 == 0));
        far.take(count - 1).collect::<Vec<_>>().into_iter().for_each(|at| cells[at] = 2);
        let line = spell(&cells) + " k=5 rules=renju";
        if let Ok(board) = line.parse::<Board>() {
            prop_assert_eq!(stdout(&ttt("check", line)) == "ok\n", can_be_built(&board));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Columns of any heights, with the marks that the turns allow dealt at random. The two sizes
    /// remember their dead ends in different ways.
    #[test]
    fn under_gravity_it_agrees_with_playing_every_order(
        (rows, cols) in prop_oneof![Just((6, 7)), Just((8, 9))],
        heights in proptest::collection::vec(0..4_usize, 9),
        places in Just(Vec::from_iter(0..72)).prop_shuffle(),
    ) {
        let mut cells = vec![0; rows * cols];
        let is_filled = |at: &usize| *at < rows * cols && rows - at / cols <= heights[at % cols];
        for (turn, at) in places.into_iter().filter(is_filled).enumerate() {
            cells[at] = 1 + turn % 2;
        }
        let line = format!("{} size={rows}x{cols} k=4 rules=gravity", spell(&cells));
        if let Ok(board) = line.parse::<Board>() {
            prop_assert_eq!(stdout(&ttt("check", line)) == "ok\n", can_be_built(&board));
        }
    }
}
