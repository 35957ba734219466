//! What a mark on each empty cell would make, kept up to date move by move.

mod board;
mod pattern;

pub(crate) use board::{LONGEST_REMEMBERED, PatternBoard, reach};
#[cfg(feature = "train")]
pub(crate) use pattern::Pattern;
pub(crate) use pattern::{PatternCode, Threat};
