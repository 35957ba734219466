//! The moves of a printed game line, read without judging each one.
//!
//! With the full parser in its place, `winner` takes over 15 times as long on games of five moves
//! on 3x3, and over 5 times as long on games of thirty moves on 15x15.

use super::judge::Judge;
use crate::rules::{Cell, Grid, Placement, Player, Standing, check_move};

/// Plays the moves at the start of `input` on an empty grid, and lists them in `moves`.
/// If all are legal, it returns the text after them and how the game stands.
///
/// Only the last two positions are judged. Where a line stays once it is made, a game that was not
/// over before its last move was not over earlier either. Under other rules this reads nothing.
pub(super) fn read<'a>(
    mut input: &'a [u8],
    judge: &mut Judge,
    grid: &mut Grid,
    moves: &mut Vec<Cell>,
) -> Option<(&'a [u8], Standing)> {
    let rules = judge.rules();
    if !rules.variant().lines_stay() {
        return None;
    }
    let size = rules.size();
    grid.numbers_mut()[..size.area()].fill(0);
    let takes_any_empty_cell = rules.variant().placement == Placement::Anywhere;
    let mut mover = rules.first().number();

    // Every move but the last is put on the grid.
    let last_index = loop {
        let (row, rest) = number(input)?;
        let (col, rest) = number(rest.strip_prefix(b",")?)?;
        let cell = Cell::new(row, col);
        if !size.contains(cell) {
            return None;
        }
        let index = size.index(cell);
        if grid.all_numbers()[index] != 0 {
            return None;
        }
        // To ask this of every move would make plain games a sixth slower.
        if !takes_any_empty_cell {
            check_move(rules, grid, Player::new(mover)?, cell).ok()?;
        }
        moves.push(cell);
        input = rest;
        let has_next_move = matches!(input, [b' ', b'0'..=b'9', ..]);
        if !has_next_move {
            break index;
        }
        input = &input[1..];
        grid.numbers_mut()[index] = mover as u8;
        mover = if mover == rules.player_count() { 1 } else { mover + 1 };
    };

    let before_last = judge.standing(grid)?;
    if before_last.outcome.is_some() {
        return None;
    }
    grid.numbers_mut()[last_index] = mover as u8;
    let standing = judge.standing(grid)?;
    Some((input, standing))
}

/// A number of one or two digits, and the text after it.
fn number(text: &[u8]) -> Option<(usize, &[u8])> {
    let value = |digit: &u8| usize::from(digit - b'0');
    match text {
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', rest @ ..] => {
            Some((10 * value(tens) + value(units), rest))
        }
        [units @ b'0'..=b'9', rest @ ..] => Some((value(units), rest)),
        _ => None,
    }
}
