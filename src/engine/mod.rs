//! Searching the game: a solver that proves, and a computer player.

mod analysis;
pub(crate) mod boards;
mod budget;
pub(crate) mod commentary;
pub(crate) mod meter;
mod player;
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod solver;

pub(crate) use analysis::explain;
pub use analysis::{Analysis, MoveAnalysis, analyse};
pub use budget::Budget;
pub(crate) use meter::Meter;
pub use player::{Computer, Level};
pub use solver::{Solution, SolveError, solve};
