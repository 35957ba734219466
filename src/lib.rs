//! Tic-tac-toe and k in a row: the rules, the solver and the computer player of the `ttt` command.
//!
//! A [`Board`] is an immutable value that legal play can reach. It parses from a
//! board line and prints as one, and [`Board::play`] returns the next board. A [`Game`] keeps
//! the moves too. [`solve`] proves a result, [`analyse`] ranks the moves, a [`Computer`] chooses
//! one, and [`Board::draw`] makes a picture.
//! With `default-features = false` the command line is left out.
//!
//! ```
//! use ttt::{Board, Cell, Outcome, Player, Rules};
//!
//! let mut board = Board::new(Rules::default());
//! for (row, col) in [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)] {
//!     let player = board.next_player().ok_or("the game is over")?;
//!     board = board.play(player, Cell::new(row, col))?;
//! }
//! assert_eq!(board.outcome(), Some(Outcome::Won(Player::ONE)));
//! assert_eq!(board.to_string(), "1 1 1 2 2 _ _ _ _");
//! assert_eq!(board, "XXX/OO./...".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The library's layers also hold what only the command line calls. The default build has both, and
// reports whatever neither uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each layer imports only those above it.
mod rng;

mod rules;

mod notation;

mod render;

#[cfg(feature = "cli")]
mod verify;

mod engine;

#[cfg(feature = "cli")]
mod formats;

#[cfg(feature = "filters")]
mod io;

#[cfg(feature = "filters")]
mod game;

#[cfg(feature = "cli")]
mod arena;

#[cfg(feature = "filters")]
mod commands;

#[cfg(any(feature = "page", feature = "web"))]
mod web;

#[cfg(feature = "train")]
mod train;

pub use engine::{
    Analysis, Budget, Computer, Level, MoveAnalysis, Solution, SolveError, analyse, solve,
};
pub use notation::ParseError;
pub use render::Style;
pub use rules::{
    Board, Cell, Foul, Game, IllegalMove, Outcome, Player, Rules, RulesError, Size, Variant,
};

/// The body of the `ttt` binary. Not part of the library's stable surface.
#[cfg(feature = "filters")]
#[doc(hidden)]
pub use commands::run as run_command_line;

/// The body of the `ttt-train` binary. Not part of the library's stable surface.
#[cfg(feature = "train")]
#[doc(hidden)]
pub use train::run as run_trainer;

/// The body of the `ttt-web` binary. Not part of the library's stable surface.
#[cfg(feature = "web")]
#[doc(hidden)]
pub use web::server::run as run_web_server;

/// The bodies of the page's two filters. Not part of the library's stable surface.
#[cfg(feature = "page")]
#[doc(hidden)]
pub use web::{rules::run as run_page_rules, search::run as run_page_engine};
