//! The solver under exact and Renju rules: threat-space search for wins, in turns with the plain search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::contract::{FIRST_TURN, OnProgress, Solution, Solver, Within};
use super::depth_first::DepthFirst;
use super::threat_prover::{ThreatProver, Turn};
use crate::engine::boards::LineBoard;
use crate::engine::budget::Limit;
use crate::rules::{Board, GomokuRules, Outcome, Player};

pub(super) struct TournamentSolver<const W: usize> {
    threats: ThreatProver<W>,
    complete: DepthFirst<W>,
    /// Those of both searches.
    nodes: AtomicU64,
}

impl<const W: usize> TournamentSolver<W> {
    pub fn new(rules: GomokuRules, memory: usize) -> Self {
        let complete = DepthFirst::new(&Board::new(*rules), memory / 2);
        Self { threats: ThreatProver::new(rules, memory / 2), complete, nodes: AtomicU64::new(0) }
    }

    /// Asks the plain search, which counts only its own nodes.
    fn completely<T>(
        &mut self,
        limit: Limit,
        on_progress: OnProgress,
        ask: impl FnOnce(&mut DepthFirst<W>, Limit, OnProgress) -> T,
    ) -> T {
        let others = self.nodes() - self.complete.nodes();
        let answer =
            ask(&mut self.complete, limit.less(others), &mut |nodes| on_progress(others + nodes));
        self.nodes.store(others + self.complete.nodes(), Relaxed);
        answer
    }
}

impl<const W: usize> Solver for TournamentSolver<W> {
    fn solve(&mut self, board: &Board, limit: Limit, on_progress: OnProgress) -> Option<Solution> {
        let (mut open, mut slice) = ([true; 2], FIRST_TURN);
        loop {
            let turn = Turn { slice, limit, nodes: &self.nodes, guesses: true };
            if let Some((winner, cell)) =
                self.threats.take_turn(board, &mut open, turn, on_progress)
            {
                let cell = cell.unwrap_or_else(|| LineBoard::new(board).natural_order(None)[0]);
                return Some(Solution {
                    outcome: Outcome::Won(winner),
                    best: Some(board.rules().size().cell(cell)),
                });
            }
            let turn = limit.at_most(self.nodes().saturating_add(slice));
            let solution = self.completely(turn, on_progress, |search, limit, on_progress| {
                search.solve(board, limit, on_progress)
            });
            if solution.is_some() || limit.is_reached(self.nodes()) || !on_progress(self.nodes()) {
                return solution;
            }
            slice = slice.saturating_mul(2);
        }
    }

    fn wins_within(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        limit: Limit,
        on_progress: OnProgress,
    ) -> Option<Within> {
        self.completely(limit, on_progress, |search, limit, on_progress| {
            search.wins_within(board, attacker, plies, limit, on_progress)
        })
    }

    fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Computer, Level};
    use crate::rng::Rng;
    use crate::rules::{Rules, Size, Variant};

    fn by_threats(
        prover: &mut ThreatProver<2>,
        board: &Board,
        attacker: Player,
        nodes: u64,
    ) -> Option<Within> {
        prover.search(
            board,
            attacker,
            None,
            Limit::default().at_most(nodes),
            &AtomicU64::new(0),
            &mut |_| true,
        )
    }

    /// Plays a claimed win out with the rules alone, against every reply for `turns` turns and then one.
    fn replay(
        prover: &mut ThreatProver<2>,
        board: &Board,
        attacker: Player,
        turns: usize,
        rng: &mut Rng,
    ) {
        let Some(Within::Yes(Some(cell))) = by_threats(prover, board, attacker, 1_000_000) else {
            panic!("the win is gone: {board}")
        };
        let after = board.play_next(cell).unwrap();
        assert!(after.outcome().is_none_or(|outcome| outcome == Outcome::Won(attacker)), "{after}");
        let replies: Vec<Board> = after.successors().map(|(_, next)| next).collect();
        let natural = LineBoard::new(&after)
            .natural_order(Some(rng))
            .first()
            .and_then(|&cell| after.play_next(after.rules().size().cell(cell)).ok());
        for reply in replies.iter().filter(|&reply| turns > 0 || Some(reply) == natural.as_ref()) {
            assert_eq!(reply.outcome(), None, "{reply}");
            replay(prover, reply, attacker, turns.saturating_sub(1), rng);
        }
    }

    #[test]
    fn a_claimed_win_holds_against_every_defence() {
        let (mut rng, mut wins) = (Rng::new(Some(1)), 0);
        for variant in [Variant::EXACT, Variant::RENJU].repeat(25) {
            let rules = Rules::new(Size::new(9, 9).unwrap()).with_variant(variant).unwrap();
            let (mut board, mut prover) =
                (Board::new(rules), ThreatProver::new(rules.gomoku().unwrap(), 16 << 20));
            let mut computer = Computer::with_rng(Level::Easy, rng.fork(wins));
            while let Some(mover) = board.next_player() {
                if matches!(by_threats(&mut prover, &board, mover, 300), Some(Within::Yes(_))) {
                    replay(&mut prover, &board, mover, 1, &mut rng);
                    wins += 1;
                    break;
                }
                board = board.play_next(computer.choose(&board).unwrap()).unwrap();
            }
        }
        assert!(wins > 40);
    }

    #[test]
    fn the_second_player_wins_by_forcing_a_forbidden_point() {
        let wins = |rules: &str| {
            let board: Board = format!("4,2 1,1 4,3 2,2 5,4 3,3 6,4 8,8 0,0 size=9 rules={rules}")
                .parse()
                .unwrap();
            by_threats(
                &mut ThreatProver::new(board.rules().gomoku().unwrap(), 1 << 20),
                &board,
                Player::TWO,
                20,
            )
        };
        assert!(
            wins("renju") == Some(Within::Yes(Some(crate::rules::Cell::new(5, 5))))
                && !matches!(wins("exact"), Some(Within::Yes(_)))
        );
    }
}
