//! The library's rules against the plain ones.

use std::collections::HashMap;

use proptest::prelude::*;
use ttt::{Board, Outcome, Player, Rules, Size};

use crate::common::seeded;
use crate::plain::{Referee, any_game, game_of, numbers, spell};

/// Every position that play reaches, with its outcome, found without the library's `Board`.
pub fn reachable(rules: Rules) -> HashMap<Vec<usize>, Option<Outcome>> {
    let (referee, mut seen) = (Referee::new(rules), HashMap::new());
    let mut pending = vec![(vec![0; rules.size().cells().count()], rules.first().number())];
    while let Some((cells, mover)) = pending.pop() {
        let outcome = referee.outcome(&cells);
        if seen.insert(cells.clone(), outcome).is_none() && outcome.is_none() {
            for at in referee.moves(&cells) {
                let mut next = cells.clone();
                next[at] = mover;
                pending.push((next, mover % rules.player_count() + 1));
            }
        }
    }
    seen
}

/// Tries every filling of the board, and returns how many are valid.
pub fn check_every_filling(rules: Rules) -> usize {
    let reachable = reachable(rules);
    let (area, base) = (rules.size().cells().count() as u32, rules.player_count() + 1);
    let settings = &Board::new(rules).to_string()[2 * area as usize - 1..];
    for code in 0..base.pow(area) {
        let cells: Vec<usize> = (0..area).map(|at| code / base.pow(at) % base).collect();
        let line = spell(&cells) + settings;
        let outcome = line.parse::<Board>().ok().map(|board| board.outcome());
        assert_eq!(outcome, reachable.get(&cells).copied(), "{line}");
    }
    reachable.len()
}

#[test]
fn validity_and_winner_are_exact_on_all_3x3_fillings() {
    assert_eq!(check_every_filling(Rules::default()), 5_478);
    assert_eq!(check_every_filling(Rules::default().with_first(Player::TWO).unwrap()), 5_478);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn validity_is_exact_on_4x3_and_with_three_players() {
    assert_eq!(check_every_filling(Rules::new(Size::new(4, 3).unwrap())), 111_973);
    check_every_filling(Rules::default().with_players(3).unwrap().with_first(Player::TWO).unwrap());
}

#[test]
fn cells_off_the_board_have_no_mark() {
    let board: Board = ".../X../...".parse().unwrap();
    assert_eq!(board.mark(ttt::Cell::new(0, 3)), None);
    assert_eq!(board.mark(ttt::Cell::new(usize::MAX, usize::MAX)), None);
}

#[test]
fn lines_that_no_one_move_completes_are_refused() {
    let is_valid = |line: &str| line.parse::<Board>().is_ok();
    assert!(is_valid("XXXXX./OO.OO./...... k=3"));
    assert!(!is_valid("XXXXXX/OO.OO./O..... k=3"));
    assert!(!is_valid("XXX.O/XX..O/X..../.O..O/O.... k=3"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_board_of_a_game_is_valid_and_survives_printing(game in any_game(20)) {
        for board in game {
            prop_assert_eq!(board.to_string().parse::<Board>(), Ok(board));
        }
    }

    #[test]
    fn a_game_keeps_its_positions_and_takes_moves_back(boards in any_game(20), skipped in 0..5_usize) {
        let boards = &boards[skipped..];
        let mut game = game_of(boards);
        prop_assert!(game.play(ttt::Cell::new(0, 0)).is_err());
        prop_assert_eq!(game.positions().collect::<Vec<_>>(), boards);
        for board in boards.iter().rev() {
            prop_assert_eq!(game.board(), board);
            prop_assert_eq!(game.undo().is_some(), board != &boards[0]);
        }
    }

    #[test]
    fn lines_outcomes_and_moves_agree_with_the_plain_referee(game in any_game(20)) {
        let rules = game[0].rules();
        let referee = Referee::new(rules);
        for board in game {
            let expected: Vec<usize> = referee.cells_in_lines(&numbers(&board)).into_iter().collect();
            let index = |cell: &ttt::Cell| cell.row * rules.size().cols() + cell.col;
            prop_assert_eq!(board.outcome(), referee.outcome(&numbers(&board)));
            if board.outcome().is_none() {
                prop_assert_eq!(board.legal_moves().map(|cell| index(&cell)).collect::<Vec<_>>(), referee.moves(&numbers(&board)));
            }
            prop_assert_eq!(board.winning_cells().iter().map(index).collect::<Vec<_>>(), expected);
        }
    }
}
