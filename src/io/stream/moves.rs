//! The moves of a printed game line, read without judging each one.

use super::judge::Judge;
use crate::rules::{Cell, Grid, PositionalRules, Standing};

/// Plays the moves at the start of `input` on an empty grid, and lists them in `moves`.
/// If all are legal, it returns the text after them and how the game stands.
///
/// A line, once made, stays. So if the game was not over before its last move it never was, and
/// two judgements do for a game of any length.
pub(super) fn read<'a>(
    mut input: &'a [u8],
    rules: PositionalRules,
    judge: &mut Judge,
    grid: &mut Grid,
    moves: &mut Vec<Cell>,
) -> Option<(&'a [u8], Standing)> {
    let size = rules.size();
    let (numbers, mut mover) = (grid.numbers_mut(), rules.first().number());
    let (mut cell, mut index);
    numbers[..size.area()].fill(0);
    loop {
        let (row, rest) = number(input)?;
        let (col, rest) = number(rest.strip_prefix(b",")?)?;
        cell = Some(Cell::new(row, col)).filter(|&cell| size.contains(cell))?;
        index = Some(size.index(cell)).filter(|&index| numbers[index] == 0)?;
        moves.push(cell);
        input = rest;
        let [b' ', b'0'..=b'9', ..] = input else { break };
        input = &input[1..];
        numbers[index] = mover as u8;
        mover = if mover == rules.player_count() { 1 } else { mover + 1 };
    }
    judge.standing(grid).filter(|before| before.outcome.is_none())?;
    grid.numbers_mut()[index] = mover as u8;
    Some((input, judge.standing(grid)?))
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
