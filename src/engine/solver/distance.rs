//! Mate search: how long a won game lasts, if the winner hurries and the loser delays.

use super::contract::{Solution, Solver, Within};
use super::schedule::{FIRST_TURN, Rounds};
use crate::engine::boards::LineBoard;
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::rules::{Board, Cell, Outcome, Player};

// Every answer is `None` if the meter is spent first.
impl dyn Solver + '_ {
    /// The win that either player can force within `plies`, or the result of a finished board;
    /// `Some(None)` if there is neither.
    pub fn decided_within(
        &mut self,
        board: &Board,
        plies: usize,
        meter: &mut Meter,
    ) -> Option<Option<Solution>> {
        let Some(mover) = board.next_player() else {
            return Some(board.outcome().map(|outcome| Solution { outcome, best: None }));
        };
        // No game lasts longer than its empty cells.
        if plies >= board.empty_count() {
            let solution = self.solve(board, meter)?;
            return Some(Some(solution).filter(|solution| solution.outcome != Outcome::Draw));
        }
        let (mut candidates, mut is_solved) = (vec![mover, mover.rival()], false);
        Rounds { first: 16 * FIRST_TURN, growth: 2 }.run(meter, |meter, turn| {
            while let Some(&attacker) = candidates.first() {
                let budget = if is_solved { Budget::UNLIMITED } else { Budget::nodes(turn) };
                match meter.lend(budget, |meter| self.wins_within(board, attacker, plies, meter)) {
                    Some(Within::Yes(best)) => {
                        let best = best.or_else(|| board.legal_moves().next());
                        return Some(Some(Solution { outcome: Outcome::Won(attacker), best }));
                    }
                    Some(Within::No) => drop(candidates.remove(0)),
                    None => {
                        // A proof of any length is often far cheaper, and rules one or both out.
                        let budget = Budget::nodes(turn / 4);
                        if let Some(solution) = meter.lend(budget, |meter| self.solve(board, meter))
                        {
                            candidates.retain(|&player| solution.outcome == Outcome::Won(player));
                            is_solved = true;
                        }
                        candidates.reverse();
                        return None;
                    }
                }
            }
            Some(None)
        })
    }

    /// The plies that `winner`, who can force a win, needs; and the move if it is their turn.
    pub fn quickest(
        &mut self,
        board: &Board,
        winner: Player,
        meter: &mut Meter,
    ) -> Option<(usize, Option<Cell>)> {
        // The game ends with the move that makes a line.
        let maker = board.rules().winner_by_line_of(winner);
        let first = board.next_player().map_or(0, |mover| if mover == maker { 1 } else { 2 });
        for plies in (first..=board.rules().size().area()).step_by(2) {
            if let Within::Yes(cell) = self.wins_within(board, winner, plies, meter)? {
                return Some((plies, cell));
            }
        }
        None
    }

    /// A principal variation: the moves of a game that lasts just as long as `winner` needs.
    pub fn principal_variation(
        &mut self,
        board: &Board,
        winner: Player,
        meter: &mut Meter,
    ) -> Option<Vec<Cell>> {
        let (mut board, mut moves, mut lines) = (board.clone(), Vec::new(), LineBoard::new(board));
        for left in (1..=self.quickest(&board, winner, meter)?.0).rev() {
            let cell = match self.wins_within(&board, winner, left, meter)? {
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
                        if left < 3
                            || self.wins_within(&after, winner, left - 3, meter)? == Within::No
                        {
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

    /// `first`, and a game from there that `winner`, who is proved to win, does win. Each of the
    /// winner's moves is proved. They hurry and the loser delays, as far as a little work shows how.
    /// If a proof is not found again in that work, the line is `first` alone.
    pub fn proved_line(&mut self, board: &Board, first: Cell, winner: Player) -> Vec<Cell> {
        let little = || Meter::new(Budget::nodes(10_000));
        let (mut board, mut line) = (board.play_next(first).expect("it is legal"), vec![first]);
        while let Some(mover) = board.next_player() {
            let next = if mover == winner {
                let quickest =
                    self.quickest(&board, winner, &mut little()).and_then(|found| found.1);
                quickest
                    .or_else(|| self.solve(&board, &mut Meter::new(Budget::nodes(100_000)))?.best)
            } else {
                let moves = LineBoard::new(&board).natural_order(None).into_iter();
                let moves = moves.map(|cell| board.rules().size().cell(cell)).collect();
                self.longest_defences(&board, winner, moves, &mut little()).first().copied()
            };
            let Some(next) = next else { return vec![first] };
            board = board.play_next(next).expect("the solver's move is legal");
            line.push(next);
        }
        line
    }

    /// Those of `moves` that hold out longest against `winner`, as far as the meter lets it see.
    pub fn longest_defences(
        &mut self,
        board: &Board,
        winner: Player,
        mut moves: Vec<Cell>,
        meter: &mut Meter,
    ) -> Vec<Cell> {
        let first = usize::from(board.rules().winner_by_line_of(winner) == winner);
        for plies in (first..board.rules().size().area()).step_by(2) {
            let mut holding = Vec::new();
            for &cell in &moves {
                match board
                    .play_next(cell)
                    .ok()
                    .and_then(|after| self.wins_within(&after, winner, plies, meter))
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
