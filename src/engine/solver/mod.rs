//! Proving the result of perfect play.

mod advice;
mod analysis;
pub(crate) mod contract;
mod depth_first;
mod dfpn;
pub(crate) mod distance;
pub(crate) mod estimate;
mod follow_up;
mod gravity;
mod numbers;
mod pairing;
mod position;
#[cfg(feature = "cli")]
pub(crate) mod proof;
mod prover;
pub(crate) mod query;
mod schedule;
mod table;
mod threat_moves;
mod threat_prover;
mod threat_space;
mod tournament;
mod zone;

use super::budget::Budget;
use super::meter::Meter;
use crate::rules::{Board, Family, PositionalRules, with_words};
pub use contract::Solution;
pub(crate) use contract::{Solver, Within};
use depth_first::DepthFirst;
use estimate::FIRST_COSTS;
pub(crate) use estimate::FirstCosts;
use prover::Prover;
use tournament::TournamentSolver;

/// Why [`solve`] has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The game has this many players, and only one of two has a result of perfect play.
    #[error(
        "the solver takes two players, not {0}: with more, the result depends on whom a losing player favours"
    )]
    Players(usize),
    /// The budget ran out first.
    #[error("the budget ran out before there was a proof")]
    OutOfBudget,
}

/// Proves the result of perfect play, on one thread and in at most 1 GiB.
///
/// ```
/// use ttt::{Board, Budget, Outcome, Player};
///
/// let board: Board = "XO./.../...".parse()?;
/// let solution = ttt::solve(&board, Budget::nodes(10_000))?;
/// assert_eq!(solution.outcome, Outcome::Won(Player::ONE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(board: &Board, budget: Budget) -> Result<Solution, SolveError> {
    check_players(board)?;
    solver(board, 1, 1 << 30).solve(board, &mut Meter::new(budget)).ok_or(SolveError::OutOfBudget)
}

/// Whether a [`Solver`] can take this board.
pub(crate) fn check_players(board: &Board) -> Result<(), SolveError> {
    match board.rules().player_count() {
        2 => Ok(()),
        players => Err(SolveError::Players(players)),
    }
}

/// A solver for boards of the same rules as `board`.
pub(crate) fn solver(board: &Board, threads: usize, memory: usize) -> Box<dyn Solver> {
    let size = board.rules().size();
    let plain_search =
        || with_words!(size, W => Box::new(DepthFirst::<W>::new(board, memory)) as Box<dyn Solver>);
    match board.rules().family() {
        Family::Plain(rules) => solver_with(rules.into(), threads, memory, FIRST_COSTS),
        Family::Torus(rules) => solver_with(rules, threads, memory, FIRST_COSTS),
        Family::Gravity(rules) => {
            gravity::solver(rules, threads, memory).unwrap_or_else(plain_search)
        }
        Family::Tournament(rules) => {
            with_words!(size, W => Box::new(TournamentSolver::<W>::new(rules, memory)))
        }
        Family::Other => plain_search(),
    }
}

pub(crate) fn solver_with(
    rules: PositionalRules,
    threads: usize,
    memory: usize,
    costs: FirstCosts,
) -> Box<dyn Solver> {
    with_words!(rules.size(), W => Box::new(Prover::<W>::new(rules, threads, memory, costs)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Meter;
    use crate::rules::Outcome;
    use crate::rules::Player;

    /// The command line starts no more threads than there are cores, so this goes round it.
    #[test]
    #[ignore = "long; .ci/run runs it"]
    fn threads_and_memory_do_not_change_the_result() {
        for (line, outcome) in [
            ("size=7x4", Outcome::Draw),
            ("size=6x5 k=4", Outcome::Won(Player::ONE)),
            ("size=8x6", Outcome::Draw),
            ("size=6x6 k=4 rules=gravity", Outcome::Won(Player::TWO)),
        ] {
            let size: Vec<usize> =
                line[5..8].split('x').map(|side| side.parse().unwrap()).collect();
            let board: Board = format!("{} {line}", ".".repeat(size[0] * size[1])).parse().unwrap();
            for (threads, memory) in [(1, 1 << 20), (4, 1 << 20), (4, 1 << 30), (64, 1 << 20)] {
                let solution = solver(&board, threads, memory)
                    .solve(&board, &mut Meter::new(Budget::UNLIMITED));
                assert_eq!(solution.unwrap().outcome, outcome, "{line} on {threads} threads");
            }
        }
    }
}
