//! One turn of the hunt for a win by threats.

use super::contract::{Proved, Within};
use super::schedule::FIRST_TURN;
use super::threat_moves::MovesLeft;
use super::threat_space::ThreatSearch;
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::engine::search::weights::Weights;
use crate::engine::search::{AlphaBeta, Purpose, Search};
use crate::rules::{Board, GomokuRules, Outcome, Player};

// These were set by hand, with an eye on the nodes that known games take.

/// With more empty cells than this a board is open, and a draw is seldom within reach.
pub(super) const OPEN_BOARD: usize = 64;
/// On an open board: the nodes of threat-space search for each one of the complete search.
const THREAT_SHARE: u64 = 16;
/// From the turn of this many nodes on, alpha-beta search proposes a first move, with a table
/// of this size and at most this many nodes.
const FIRST_GUESS: u64 = 4000;
const GUESS_BYTES: usize = 2 << 20;
const MOST_GUESS_NODES: u64 = 250_000;

/// Its searches are built when they are first needed.
pub(super) struct ThreatProver<const W: usize> {
    rules: GomokuRules,
    memory: usize,
    search: Option<Box<ThreatSearch<W>>>,
    guesser: Option<Box<AlphaBeta<W>>>,
}

impl<const W: usize> ThreatProver<W> {
    pub fn new(rules: GomokuRules, memory: usize) -> Self {
        Self { rules, memory, search: None, guesser: None }
    }

    /// Looks for a win, in a round in which the complete search gets `turn` nodes. `open` says
    /// whether the mover and the other player have threats left to try, and `may_win` whether the
    /// mover could still win in some other way.
    pub fn take_turn(
        &mut self,
        board: &Board,
        open: &mut [bool; 2],
        may_win: bool,
        turn: u64,
        meter: &mut Meter,
    ) -> Option<Proved> {
        let (size, mover) = (board.rules().size(), board.next_player()?);
        let is_open = board.empty_count() > OPEN_BOARD;
        for (attacker, has_threats) in
            [mover, mover.rival()].into_iter().zip(open).filter(|(_, has_threats)| **has_threats)
        {
            let share = match (is_open, attacker == mover) {
                (true, true) => turn.saturating_mul(THREAT_SHARE),
                (true, false) => turn.saturating_mul(THREAT_SHARE / 4),
                (false, _) if turn == FIRST_TURN => continue,
                (false, _) => turn.isqrt() * THREAT_SHARE,
            };
            match meter
                .lend(Budget::nodes(share), |meter| self.search(board, attacker, None, meter))
            {
                Some(Within::Yes(cell)) => {
                    return Some((Outcome::Won(attacker), cell.map(|cell| size.index(cell))));
                }
                Some(Within::No) => *has_threats = false,
                None => {}
            }
        }
        // A quiet first move is hard to find by threats, and alpha-beta search often finds it.
        (is_open && turn >= FIRST_GUESS && may_win).then_some(())?;
        let cell = self.try_best_guess(board, turn.saturating_mul(THREAT_SHARE / 2), meter)?;
        Some((Outcome::Won(mover), Some(cell)))
    }

    /// The move that alpha-beta search likes best, if `nodes` of threat-space search prove that it wins.
    fn try_best_guess(&mut self, board: &Board, nodes: u64, meter: &mut Meter) -> Option<usize> {
        let (size, mover) = (board.rules().size(), board.next_player()?);
        let bytes = GUESS_BYTES.min(self.memory / 4);
        let guesser = self.guesser.get_or_insert_with(|| {
            Box::new(AlphaBeta::new(self.rules, Weights::built_in(), bytes))
        });
        let moves = board.legal_moves().map(|cell| size.index(cell)).collect();
        let guess = meter.lend(Budget::nodes((nodes / 2).min(MOST_GUESS_NODES)), |meter| {
            guesser.analyse(board, moves, meter, Purpose::Move).line[0]
        });
        let after =
            board.play_next(size.cell(guess)).ok().filter(|after| after.outcome().is_none())?;
        let found =
            meter.lend(Budget::nodes(nodes), |meter| self.search(&after, mover, None, meter))?;
        (found != Within::No).then_some(guess)
    }

    pub fn search(
        &mut self,
        board: &Board,
        attacker: Player,
        moves: MovesLeft,
        meter: &mut Meter,
    ) -> Option<Within> {
        if meter.is_spent() {
            return None;
        }
        let search =
            self.search.get_or_insert_with(|| Box::new(ThreatSearch::new(self.rules, self.memory)));
        let numbers = search.prove(board, attacker, moves, meter)?;
        let cell = numbers.cell.map(|cell| board.rules().size().cell(cell.into()));
        Some(if numbers.proof == 0 { Within::Yes(cell) } else { Within::No })
    }
}
