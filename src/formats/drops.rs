//! Games under gravity as a digit for each move's column, such as `4453`.

use super::capacity::Capacity;
use super::error::Problem;
use super::plan::{Format, Plan};
use super::record::Record;
use crate::notation::{Quoted, Settings};
use crate::rules::{Cell, Size, Variant};

pub(super) const DROPS: Capacity = Capacity {
    format: Format::Drops,
    rules: &[Variant::GRAVITY],
    assumes: Some((Size::CONNECT_FOUR, Variant::GRAVITY)),
    holds_first: false,
    holds_setup: false,
    most_cols: 9,
    write: |game| game.moves().iter().map(|cell| (cell.col + 1).to_string()).collect(),
};

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// The moves, and then any label.
pub(super) fn game<'a>(line: &'a str, plan: &Plan) -> Result<Record<'a>, Problem> {
    let parts =
        Vec::from_iter(line.trim().splitn(2, SEPARATORS).map(|part| part.trim().trim_matches('"')));
    // A score has a digit or two. More than that may be the moves, after an id or with separators.
    let label = parts.get(1).unwrap_or(&"");
    let numbers =
        label.split(SEPARATORS).filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let numbers = Vec::from_iter(numbers.filter(|word| !word.is_empty()));
    if numbers.len() > 1 || numbers.concat().len() > 2 {
        let label = Quoted::new(label);
        return Err(format!(
            "expected the moves as one word and then a label, but {label} may be moves too"
        )
        .into());
    }
    let mut heights = [0; 10];
    let land = |digit: &str, size: Size| {
        let col = digit.parse::<usize>().ok()?.checked_sub(plan.base?)?;
        heights[col] += 1;
        Some(Cell::new(size.rows().checked_sub(heights[col])?, col))
    };
    let settings = DROPS.settings(plan, &Settings::default());
    Ok(Record::game(settings, parts[0].matches(|_| true), land)?
        .keeping(plan.keep, (1..).zip(parts)))
}
