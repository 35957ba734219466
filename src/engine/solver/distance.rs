//! Mate search: how long a won game lasts, if the winner hurries and the loser delays.

use super::contract::{FIRST_TURN, OnProgress, Solution, Solver, Within};
use crate::engine::boards::LineBoard;
use crate::engine::budget::Limit;
use crate::rules::{Board, Cell, Outcome, Player};

/// A solver with its limit. Every answer is `None` once that is reached.
pub(crate) struct MateSearch<'a> {
    pub solver: &'a mut dyn Solver,
    pub limit: Limit,
    pub on_progress: OnProgress<'a>,
}

impl MateSearch<'_> {
    /// This search, with at most this many more nodes.
    pub fn for_nodes(&mut self, nodes: u64) -> MateSearch<'_> {
        let limit = self.limit.at_most(self.solver.nodes().saturating_add(nodes));
        MateSearch { solver: self.solver, limit, on_progress: self.on_progress }
    }

    pub fn has_to_stop(&mut self) -> bool {
        self.limit.is_reached(self.solver.nodes()) || !(self.on_progress)(self.solver.nodes())
    }

    fn within(&mut self, board: &Board, winner: Player, plies: usize) -> Option<Within> {
        self.solver.wins_within(board, winner, plies, self.limit, self.on_progress)
    }

    /// The win that either player can force within `plies`, or the result of a finished board;
    /// `Some(None)` if there is neither.
    pub fn decided_within(&mut self, board: &Board, plies: usize) -> Option<Option<Solution>> {
        let Some(mover) = board.next_player() else {
            return Some(board.outcome().map(|outcome| Solution { outcome, best: None }));
        };
        // No game lasts longer than its empty cells.
        if plies >= board.rules().size().area() - board.move_count() {
            let solution = self.solver.solve(board, self.limit, self.on_progress)?;
            return Some(Some(solution).filter(|solution| solution.outcome != Outcome::Draw));
        }
        // A proof without a limit on the moves is often far cheaper, and rules one or both out.
        let (mut candidates, mut slice, mut is_solved) =
            (vec![mover, mover.rival()], 16 * FIRST_TURN, false);
        while let Some(&attacker) = candidates.first() {
            let turn = if is_solved {
                self.limit
            } else {
                self.limit.at_most(self.solver.nodes().saturating_add(slice))
            };
            match self.solver.wins_within(board, attacker, plies, turn, self.on_progress) {
                Some(Within::Yes(best)) => {
                    return Some(Some(Solution {
                        outcome: Outcome::Won(attacker),
                        best: best.or_else(|| board.legal_moves().next()),
                    }));
                }
                Some(Within::No) => drop(candidates.remove(0)),
                None if self.has_to_stop() => return None,
                None => {
                    let turn = self.limit.at_most(self.solver.nodes().saturating_add(slice / 4));
                    if let Some(solution) = self.solver.solve(board, turn, self.on_progress) {
                        candidates.retain(|&player| solution.outcome == Outcome::Won(player));
                        is_solved = true;
                    }
                    candidates.reverse();
                    slice = slice.saturating_mul(2);
                }
            }
        }
        Some(None)
    }

    /// The plies that `winner`, who can force a win, needs; and the move if it is their turn.
    pub fn quickest(&mut self, board: &Board, winner: Player) -> Option<(usize, Option<Cell>)> {
        // The game ends with the move that makes a line.
        let maker = board.rules().winner_by_line_of(winner);
        let first = board.next_player().map_or(0, |mover| if mover == maker { 1 } else { 2 });
        for plies in (first..=board.rules().size().area()).step_by(2) {
            if let Within::Yes(cell) = self.within(board, winner, plies)? {
                return Some((plies, cell));
            }
        }
        None
    }

    /// A principal variation: the moves of a game that lasts just as long as `winner` needs.
    pub fn principal_variation(&mut self, board: &Board, winner: Player) -> Option<Vec<Cell>> {
        let (mut board, mut moves, mut lines) = (board.clone(), Vec::new(), LineBoard::new(board));
        for left in (1..=self.quickest(&board, winner)?.0).rev() {
            let cell = match self.within(&board, winner, left)? {
                Within::Yes(Some(cell)) => cell,
                _ => {
                    // Of the defences that last as long, the one that a person would play.
                    lines.set(&board);
                    let cells = lines
                        .natural_order(None)
                        .into_iter()
                        .map(|cell| board.rules().size().cell(cell));
                    let mut replies =
                        cells.filter_map(|cell| Some((cell, board.play_next(cell).ok()?)));
                    loop {
                        let (cell, after) = replies.next()?;
                        if left < 3 || self.within(&after, winner, left - 3)? == Within::No {
                            break cell;
                        }
                    }
                }
            };
            board = board.play_next(cell).ok()?;
            moves.push(cell);
        }
        Some(moves)
    }

    /// Those of `moves` that hold out longest against `winner`, as far as the limit lets it see.
    pub fn longest_defences(
        &mut self,
        board: &Board,
        winner: Player,
        mut moves: Vec<Cell>,
    ) -> Vec<Cell> {
        let first = usize::from(board.rules().winner_by_line_of(winner) == winner);
        for plies in (first..board.rules().size().area()).step_by(2) {
            let mut holding = Vec::new();
            for &cell in &moves {
                match board
                    .play_next(cell)
                    .ok()
                    .and_then(|after| self.within(&after, winner, plies))
                {
                    Some(Within::Yes(_)) => {}
                    Some(Within::No) => holding.push(cell),
                    None => return if holding.is_empty() { moves } else { holding },
                }
            }
            if holding.is_empty() {
                break;
            }
            moves = holding;
        }
        moves
    }
}
