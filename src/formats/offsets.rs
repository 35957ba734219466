//! Gomocup's openings: `x,y` from the centre, with a comma and a space between moves.

use super::error::Problem;
use super::plan::Plan;
use super::record::Record;
use crate::notation::Settings;
use crate::rules::{Cell, Size};

pub(super) fn game(line: &str, plan: &Plan) -> Result<Record, Problem> {
    let numbers = Vec::from_iter(line.split([',', ' ', '\t']).filter(|word| !word.is_empty()));
    let pairs = Vec::from_iter(numbers.chunks(2).map(|pair| pair.join(",")));
    let from_centre =
        |number: &str, side: usize| (side / 2).checked_add_signed(number.parse().ok()?);
    let cell = |pair: &str, size: Size| {
        let (x, y) = pair.split_once(',')?;
        Some(Cell::new(from_centre(y, size.rows())?, from_centre(x, size.cols())?))
    };
    let game =
        Record::game(plan.over(&Settings::default()), pairs.iter().map(String::as_str), cell)?;
    Ok(game.keeping(plan.keep, [(1, line.trim())]))
}
