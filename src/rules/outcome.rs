//! How a game ends.

use super::Player;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player has made a line; under misère, the other has.
    Won(Player),
    /// Nobody has a line, and no move is left.
    Draw,
}
