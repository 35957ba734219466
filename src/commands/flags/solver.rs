//! The flags that say what the solver may use.

use std::num::NonZeroUsize;

use crate::engine::Budget;
use crate::engine::solver::{Solver, check_players, solver};
use crate::io::{Failure, Place};
use crate::notation::parse_seconds;
use crate::rules::Board;

#[derive(clap::Args)]
pub(crate) struct SolverFlags {
    /// The most threads to share the search [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory for remembering positions
    #[arg(long, value_name = "MiB", default_value = "1024")]
    memory: NonZeroUsize,
}

impl SolverFlags {
    /// The threads, and the bytes of memory.
    pub fn resources(&self) -> (usize, usize) {
        // Threads that have to share a core only get in each other's way.
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or(cores, NonZeroUsize::get).min(cores);
        (threads, self.memory.get().saturating_mul(1 << 20))
    }

    /// What makes a solver for each board, or refuses the board.
    pub fn maker(&self) -> impl Fn(&Board, Place) -> Result<Box<dyn Solver>, Failure> {
        let (threads, memory) = self.resources();
        move |board, place| {
            check_players(board).map_err(|cause| {
                place.failure(format_args!("{cause}; `ttt ai` plays such games"))
            })?;
            Ok(solver(board, threads, memory))
        }
    }
}

/// Reads seconds, where 0 is no limit.
pub(crate) fn parse_budget(text: &str) -> Result<Budget, &'static str> {
    let time = parse_seconds(text)?;
    Ok(if text.parse() == Ok(0.0) { Budget::UNLIMITED } else { Budget::time(time) })
}
