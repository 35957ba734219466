//! A position as the searches see it.
//!
//! The [`line_board`] knows every rule. The tuned searches see a position as each player's
//! [`live`] lines and the [`threats`] among them, or as the [`pattern`]s at each empty cell.

mod line_board;
mod live;
pub(crate) mod pattern;
pub(crate) mod pattern_board;
mod threats;

pub(crate) use line_board::{Cells, LineBoard, Worth, first_filled, natural_moves, shuffled};
pub(crate) use live::{CERTAIN, LiveLine, LiveLines, Weight};
pub(crate) use pattern::{PatternCode, Threat};
pub(crate) use pattern_board::{PatternBoard, zobrist_key};
pub(crate) use threats::Threats;
