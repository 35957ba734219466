//! A position as the searches see it.
//!
//! The [`line_board`] knows every rule. The tuned searches see a position as each player's
//! [`live`] lines and the [`threats`] among them, or as the [`pattern`]s at each empty cell.

pub(crate) mod line_board;
pub(crate) mod live;
pub(crate) mod pattern;
pub(crate) mod pattern_board;
pub(crate) mod threats;
pub(crate) mod zobrist;

pub(crate) use line_board::{Cells, LineBoard};
pub(crate) use pattern::{PatternCode, Threat};
pub(crate) use pattern_board::PatternBoard;
