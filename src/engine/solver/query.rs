//! What `solve` is asked: a result, its distance, and the same for each move.

use super::contract::{Solution, Solver};
use super::schedule::Rounds;
use crate::engine::Meter;
use crate::engine::boards::natural_moves;
use crate::rules::{Board, Cell, Outcome};

/// The nodes that each move gets, round by round.
const ROUNDS: Rounds = Rounds { first: 200, growth: 4 };

#[derive(Clone, Copy, Default)]
pub(crate) struct Query {
    /// Ask only who can force a win within this many plies.
    pub depth: Option<usize>,
    /// Whether a win needs its distance too.
    pub plies: bool,
}

/// What was proved about a board.
#[derive(Clone)]
pub(crate) struct Finding {
    /// `None` if it is open at the depth that was asked.
    pub solution: Option<Solution>,
    /// For a win whose distance was asked for.
    pub pv: Option<Vec<Cell>>,
}

pub(crate) type MoveFindings = Vec<(Cell, Option<Finding>)>;

impl Query {
    pub fn answer(
        self,
        solver: &mut dyn Solver,
        board: &Board,
        meter: &mut Meter,
    ) -> Option<Finding> {
        let solution = match self.depth {
            Some(depth) => solver.decided_within(board, depth, meter)?,
            None => Some(solver.solve(board, meter)?),
        };
        let pv = match solution.and_then(|solution| solution.outcome.winner()) {
            Some(winner) if self.plies => Some(solver.principal_variation(board, winner, meter)?),
            _ => None,
        };
        Some(Finding { solution, pv })
    }

    /// The board's answer and its moves'. Every move gets a little work before any gets more, so that
    /// a hard one hides no easy one. Each move's answer counts the move itself among its plies.
    ///
    /// With `wants_own` the board gets a search too, since it may be far easier than its worst move.
    pub fn answer_moves(
        self,
        solver: &mut dyn Solver,
        board: &Board,
        wants_own: bool,
        meter: &mut Meter,
    ) -> (Option<Finding>, MoveFindings) {
        let unasked = (self.depth == Some(0)).then_some(Finding { solution: None, pv: None });
        let mut moves: MoveFindings =
            board.legal_moves().map(|cell| (cell, unasked.clone())).collect();
        let one_on = Self { depth: self.depth.map(|depth| depth.saturating_sub(1)), ..self };
        let mut own = None;
        ROUNDS.run(meter, |meter, turn| {
            for ((cell, answer), (_, after)) in moves.iter_mut().zip(board.successors()) {
                if answer.is_none() {
                    *answer = meter.lend_nodes(turn, |meter| one_on.answer(solver, &after, meter));
                    let pv = answer.as_mut().and_then(|answer| answer.pv.as_mut());
                    pv.into_iter().for_each(|pv| pv.insert(0, *cell));
                }
            }
            own = best_of(board, &moves).or(own.take());
            if let Some(own) = own.as_mut().filter(|_| self.depth.is_some() && !moves.is_empty()) {
                // A move may end the game in a draw, but the question is who can force a win.
                own.solution.take_if(|solution| solution.outcome == Outcome::Draw);
            }
            if own.is_none() && (wants_own || moves.is_empty()) {
                let nodes = turn.saturating_mul(moves.len() as u64 + 1);
                own = meter.lend_nodes(nodes, |meter| self.answer(solver, board, meter));
            }
            moves.iter().all(|(_, answer)| answer.is_some()).then_some(())
        });
        (own, moves)
    }
}

/// A board's answer, from those of its moves. An unknown move leaves it unknown, unless another
/// wins and the distance does not matter.
fn best_of(board: &Board, moves: &[(Cell, Option<Finding>)]) -> Option<Finding> {
    let rank = |answer: &Finding| {
        let plies = answer.pv.as_ref().map_or(0, Vec::len) as isize;
        match answer.solution.map(|solution| solution.outcome) {
            Some(Outcome::Won(winner)) if Some(winner) == board.next_player() => (0, plies),
            Some(Outcome::Won(_)) => (2, -plies),
            _ => (1, 0),
        }
    };
    // Among equals, a win at once comes first, and then what a person would play.
    let answer = |cell| Some((cell, moves.iter().find(|known| known.0 == cell)?.1.as_ref()?));
    let answers = natural_moves(board).into_iter().filter_map(answer);
    let (cell, best) = answers.min_by_key(|(_, answer)| rank(answer))?;
    let is_sure =
        matches!(rank(best), (0, ..=1)) || moves.iter().all(|(_, answer)| answer.is_some());
    is_sure.then(|| Finding {
        solution: best.solution.map(|solution| Solution { best: Some(cell), ..solution }),
        pv: best.pv.clone(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::solver::solver;
    use crate::rules::Player;

    fn answers(line: &str, plies: bool) -> (Option<Finding>, MoveFindings) {
        let board: Board = line.parse().unwrap();
        let solver = &mut *solver(board.rules(), 1, 64 << 20);
        let meter = &mut Meter::of_nodes(300 * ROUNDS.first);
        let (own, moves) = Query { depth: None, plies }.answer_moves(solver, &board, true, meter);
        assert!(moves.iter().any(|(_, answer)| answer.is_none()));
        (own, moves)
    }

    #[test]
    fn a_board_keeps_its_own_answer_when_some_of_its_moves_are_unknown() {
        let own = answers("7,7 0,0 7,8 0,14 7,9 14,0 size=15", true).0.unwrap();
        assert_eq!(own.solution.unwrap().outcome, Outcome::Won(Player::ONE));
        assert_eq!(own.pv.unwrap().len(), 3);
    }

    #[test]
    fn easy_moves_are_answered_however_hard_the_others_are() {
        let moves = answers("7,6 0,0 7,7 0,14 7,8 14,0 size=15", false).1;
        for col in [5, 9] {
            let answer =
                moves.iter().find(|(cell, _)| *cell == Cell::new(7, col)).unwrap().1.as_ref();
            assert_eq!(answer.unwrap().solution.unwrap().outcome, Outcome::Won(Player::ONE));
        }
    }
}
