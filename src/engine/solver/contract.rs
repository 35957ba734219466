//! What every solver is asked, and what it answers.

use crate::engine::budget::Limit;
use crate::rules::{Board, Cell, Outcome, Player};

/// Called now and then with the count of nodes. Returning false abandons the search.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(u64) -> bool;

/// The proved result of perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// How the game ends.
    pub outcome: Outcome,
    /// A move that keeps the result; `None` if the game is over.
    pub best: Option<Cell>,
}

/// The answer of [`Solver::wins_within`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Within {
    /// With the first move, if it is the attacker's turn.
    Yes(Option<Cell>),
    No,
}

/// Solves positions of one game, sharing what it learns among them.
pub(crate) trait Solver: Send {
    /// The result of perfect play on a two-player board; `None` if the limit is reached first.
    fn solve(&mut self, board: &Board, limit: Limit, on_progress: OnProgress) -> Option<Solution>;

    /// Whether `attacker` can force a win within this many plies, whatever the other does.
    fn wins_within(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        limit: Limit,
        on_progress: OnProgress,
    ) -> Option<Within>;

    /// The positions looked at so far. One that is slow to analyse counts as several.
    fn nodes(&self) -> u64;
}

/// The nodes of a question's first turn. It has one thread, so easy boards start no others.
pub(super) const FIRST_TURN: u64 = 1000;
