//! The game itself: no input or output, no text formats.

mod bits;
mod board;
mod chance;
mod grid;
mod player;
mod ruleset;
mod runs;
mod size;
mod symbols;
mod symmetry;
mod validity;

pub(crate) use bits::{Bits, MAX_WORDS, with_words};
pub use board::{Board, IllegalMove, Outcome};
pub(crate) use chance::Chance;
pub(crate) use grid::{GROUP, Grid, Group, LANES};
pub use player::Player;
pub use ruleset::{Rules, RulesError};
pub use size::{Cell, Size};
pub(crate) use symbols::{Symbol, SymbolError, Symbols, find_name};
pub(crate) use symmetry::Symmetry;
pub(crate) use validity::Unreachable;
