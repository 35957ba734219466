//! The solver under exact and Renju rules: threat-space search for wins, in turns with the plain search.

use super::contract::{Proved, Solver, Within};
use super::depth_first::DepthFirst;
use super::estimate::FIRST_COSTS;
use super::prover::Prover;
use super::schedule::Rounds;
use super::threat_prover::ThreatProver;
use super::threat_space::OPEN_BOARD;
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::rules::{Board, GomokuRules, Lines, Player, Rules, Variant};

pub(super) struct TournamentSolver<const W: usize> {
    threats: ThreatProver<W>,
    complete: DepthFirst<W>,
    /// For draws under `exact`. Under Renju a block may be a foul, so there is none.
    blocker: Option<Box<Prover<W>>>,
}

impl<const W: usize> TournamentSolver<W> {
    pub fn new(rules: GomokuRules, memory: usize) -> Self {
        let plain = rules.with_variant(Variant::PLAIN).ok().and_then(Rules::positional);
        let plain = plain.filter(|_| rules.variant() == Variant::EXACT);
        Self {
            threats: ThreatProver::new(rules, memory / 2),
            complete: DepthFirst::new(&Board::new(*rules), memory / 4),
            blocker: plain.map(|plain| Box::new(Prover::new(plain, 1, memory / 4, FIRST_COSTS))),
        }
    }
}

impl<const W: usize> Solver for TournamentSolver<W> {
    fn result(&mut self, board: &Board, meter: &mut Meter) -> Option<Proved> {
        let mut open = [true; 2];
        let (size, lines) = (board.rules().size(), Lines::new(board.rules()));
        let has_overline = |player| lines.any_within(board.grid().holding::<W>(size, Some(player)));
        let may_block =
            board.empty_count() <= OPEN_BOARD && !board.rules().players().any(has_overline);
        let mut blocker = self.blocker.as_mut().filter(|_| may_block);
        Rounds::DOUBLING.run(meter, |meter, turn| {
            let block = |meter: &mut Meter| blocker.as_mut()?.draw_by_blocking(board, meter);
            match meter.lend(Budget::nodes(turn), block) {
                Some(draw @ Some(_)) => return draw,
                Some(None) => blocker = None,
                None => {}
            }
            let win = self.threats.take_turn(board, &mut open, turn, meter);
            win.or_else(|| {
                meter.lend(Budget::nodes(turn), |meter| self.complete.result(board, meter))
            })
        })
    }

    fn mate(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        meter: &mut Meter,
    ) -> Option<Within> {
        self.complete.mate(board, attacker, plies, meter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Budget;
    use crate::engine::Meter;
    use crate::engine::boards::LineBoard;
    use crate::engine::{Computer, Level};
    use crate::rng::Rng;
    use crate::rules::Outcome;
    use crate::rules::Size;

    fn by_threats(
        prover: &mut ThreatProver<2>,
        board: &Board,
        attacker: Player,
        nodes: u64,
    ) -> Option<Within> {
        prover.search(board, attacker, None, &mut Meter::new(Budget::nodes(nodes)))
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
