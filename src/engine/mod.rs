//! Searching the game: a solver that proves, and a computer player.
//!
//! The [`line_board`] knows every rule. The tuned searches see a position as each player's
//! [`live`] lines and the [`threats`] among them, or as the [`patterns`] at each empty cell.

mod analysis;
mod budget;
mod heuristics;
mod levels;
mod line_board;
mod live;
pub(crate) mod parameters;
pub(crate) mod patterns;
mod playouts;
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod solver;
mod threats;
pub(crate) mod weights;
mod zobrist;

pub use analysis::{Analysis, MoveAnalysis, analyse};
pub use budget::Budget;
pub(crate) use budget::Limit;
pub use levels::{Computer, Level};
pub use solver::{Solution, SolveError, solve};
