//! One turn of the hunt for a win by threats.

use super::contract::{Proved, Within};
use super::schedule::FIRST_TURN;
use super::threat_moves::MovesLeft;
use super::threat_space::{OPEN_BOARD, ThreatSearch};
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::rules::{Board, GomokuRules, Outcome, Player};

// These were set by hand, with an eye on the nodes that known games take.

/// On an open board: the nodes of threat-space search for each one of the complete search.
const THREAT_SHARE: u64 = 16;

/// Its search is built when it is first needed.
pub(super) struct ThreatProver<const W: usize> {
    rules: GomokuRules,
    memory: usize,
    search: Option<Box<ThreatSearch<W>>>,
}

impl<const W: usize> ThreatProver<W> {
    pub fn new(rules: GomokuRules, memory: usize) -> Self {
        Self { rules, memory, search: None }
    }

    /// Looks for a win, in a round in which the complete search gets `turn` nodes. `open` says
    /// whether the mover and the other player have threats left to try.
    pub fn take_turn(
        &mut self,
        board: &Board,
        open: &mut [bool; 2],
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
        None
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
