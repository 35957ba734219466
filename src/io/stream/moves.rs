//! The moves of a printed game line, read without judging each one.
//!
//! With the full parser in its place, `winner` takes over 15 times as long on games of five moves
//! on 3x3, and over 5 times as long on games of thirty moves on 15x15.

use super::judge::Judge;
use crate::rules::{Cell, Grid, Player, Standing, check_move};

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
    let mut mover = rules.first();

    // Every move but the last is put on the grid.
    let last_move = loop {
        let (row, rest) = number(input)?;
        let (col, rest) = number(rest.strip_prefix(b",")?)?;
        let cell = Cell::new(row, col);
        check_move(rules, grid, mover, cell).ok()?;
        moves.push(cell);
        input = rest;
        let has_next_move = matches!(input, [b' ', b'0'..=b'9', ..]);
        if !has_next_move {
            break cell;
        }
        input = &input[1..];
        grid.set(size.index(cell), Some(mover));
        let is_last_player = mover.number() == rules.player_count();
        mover = if is_last_player { Player::ONE } else { Player::from_index(mover.index() + 1) };
    };

    let before_last = judge.standing(grid)?;
    if before_last.outcome.is_some() {
        return None;
    }
    grid.set(size.index(last_move), Some(mover));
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
