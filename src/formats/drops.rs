//! Games under gravity as a digit for each move's column, such as `4453`.

use super::capacity::Capacity;
use super::error::Problem;
use super::plan::{Format, Plan};
use super::record::Record;
use crate::notation::{Settings, quoted};
use crate::rules::{Cell, Size, Variant};

pub(super) const DROPS: Capacity = Capacity {
    format: Format::Drops,
    rules: Some(&[Variant::GRAVITY]),
    assumes: Some((Size::CONNECT_FOUR, Variant::GRAVITY)),
    holds_first: false,
    holds_setup: false,
    most_cols: 9,
    write: |game| game.moves().iter().map(|cell| (cell.col + 1).to_string()).collect(),
};

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// The moves, and then any label.
pub(super) fn game(line: &str, plan: &Plan) -> Result<Record, Problem> {
    let parts =
        Vec::from_iter(line.trim().splitn(2, SEPARATORS).map(|part| part.trim().trim_matches('"')));
    // A label may be a score of one or two digits. More digits may be moves: either the first word
    // is an id, or the moves have separators.
    let label = parts.get(1).unwrap_or(&"");
    let is_number =
        |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let numbers = Vec::from_iter(label.split(SEPARATORS).filter(is_number));
    if numbers.len() > 1 || numbers.concat().len() > 2 {
        let expected = "expected the moves as one word and then a label";
        return Err(format!("{expected}, but {} may be moves too", quoted(label)).into());
    }
    let mut heights = [0; 10];
    let land = |digit: &str, size: Size| {
        let col = digit.parse::<usize>().ok()?.checked_sub(plan.base?.into())?;
        heights[col] += 1;
        Some(Cell::new(size.rows().checked_sub(heights[col])?, col))
    };
    let settings = DROPS.settings(plan, &Settings::default());
    let characters = parts[0].split_inclusive(|_: char| true);
    let game = Record::game(settings, characters, land)?;
    Ok(game.keeping(plan.keep, (1..).zip(parts)))
}
