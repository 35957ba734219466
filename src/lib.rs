//! Tic-tac-toe and k in a row: the rules and the board line of the `ttt` command.
//!
//! A [`Board`] is an immutable value that legal play can reach. It parses from a
//! board line and prints as one, and [`Board::play`] returns the next board.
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

// Each layer imports only those above it.
mod rules;

mod notation;

mod render;

mod engine;

mod dialogue;

mod cli;

pub use notation::ParseError;
pub use rules::{Board, Cell, IllegalMove, Outcome, Player, Rules, RulesError, Size};

/// The body of the `ttt` binary. Not part of the library's stable surface.
#[doc(hidden)]
pub use cli::run as run_command_line;
