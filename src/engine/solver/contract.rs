//! What every solver is asked, and what it answers.

use crate::engine::boards::LineBoard;
use crate::engine::meter::Meter;
use crate::rules::{Board, Cell, Outcome, Player};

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

/// A result, with a move that keeps it. There is none where every move does.
pub(super) type Proved = (Outcome, Option<usize>);

/// Solves positions of one two-player game, sharing what it learns among them.
/// Every method returns `None` if the meter is spent first.
pub(crate) trait Solver: Send {
    /// [`Solver::solve`], for an unfinished board.
    fn result(&mut self, board: &Board, meter: &mut Meter) -> Option<Proved>;

    /// [`Solver::wins_within`], for an unfinished board with at least `plies` empty cells.
    fn mate(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        meter: &mut Meter,
    ) -> Option<Within>;

    /// The result of perfect play.
    fn solve(&mut self, board: &Board, meter: &mut Meter) -> Option<Solution> {
        if let Some(outcome) = board.outcome() {
            return Some(Solution { outcome, best: None });
        }
        let (outcome, cell) = self.result(board, meter)?;
        let cell = cell.unwrap_or_else(|| LineBoard::new(board).natural_order(None)[0]);
        Some(Solution { outcome, best: Some(board.rules().size().cell(cell)) })
    }

    /// Whether `attacker` can force a win within this many plies, whatever the other does.
    fn wins_within(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        meter: &mut Meter,
    ) -> Option<Within> {
        match board.outcome() {
            None => self.mate(board, attacker, plies.min(board.empty_count()), meter),
            Some(outcome) if outcome == Outcome::Won(attacker) => Some(Within::Yes(None)),
            Some(_) => Some(Within::No),
        }
    }
}
