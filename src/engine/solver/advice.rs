//! The player's advice to threat-space search: which move to attack with, and how hopeful that is.
//!
//! Advice adds one move for the attacker, and makes the others dearer. It never removes a defence,
//! so it steers the search and cannot change what a proof shows.

use super::numbers::{INFINITY, ProofNumber, undecided};
use super::threat_moves::ThreatMove;
use crate::engine::boards::PatternBoard;
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::engine::search::AlphaBeta;
use crate::engine::search::weights::Weights;
use crate::rules::GomokuRules;

// These were chosen by the forced wins that they prove in a second.

/// Advice is first sought after this many nodes below a position, and again as they grow by this factor.
const FIRST_WORK: u32 = 8000;
const GROWTH: u32 = 4;
/// The player gets this many times those nodes.
const EFFORT: u64 = 4;
/// How many times the proof number of any move but the player's is doubled.
const PREFERENCE: u32 = 8;
/// Every proof number doubles for each step by which the player's score falls short, up to a limit.
const WINNING_SCORE: i32 = 900;
const SCORE_STEP: i32 = 200;
const MOST_DOUBT: i32 = 4;

const TABLE_BYTES: usize = 16 << 20;

/// For one position with the attacker to move.
#[derive(Clone, Copy)]
pub(super) struct Advice {
    cell: Option<u16>,
    /// How many times every proof number here is doubled, because the player sees no win.
    doubt: u8,
    /// The nodes spent below the position, and how many make new advice due.
    work: u32,
    due: u32,
}

impl Advice {
    pub const NONE: Self = Self { cell: None, doubt: 0, work: 0, due: FIRST_WORK };

    pub fn count(&mut self, nodes: u64) {
        self.work = self.work.saturating_add(nodes.try_into().unwrap_or(u32::MAX));
    }

    pub fn is_due(&self) -> bool {
        self.work > self.due
    }

    pub fn add_to(&self, moves: &mut Vec<ThreatMove>) {
        let is_new = |cell: &usize| moves.iter().all(|candidate| candidate.cell != *cell);
        let new = self.cell.map(usize::from).filter(is_new);
        moves.extend(new.map(|cell| ThreatMove { cell, proof: 1, disproof: 1 }));
    }

    fn doublings(&self, cell: usize) -> u32 {
        let is_other = self.cell.is_some_and(|advised| usize::from(advised) != cell);
        u32::from(self.doubt) + if is_other { PREFERENCE } else { 0 }
    }

    /// What a move with this proof number is taken to cost.
    pub fn price(&self, cell: usize, proof: ProofNumber) -> ProofNumber {
        if proof == INFINITY {
            INFINITY
        } else {
            undecided(u64::from(proof) << self.doublings(cell))
        }
    }

    /// The least proof number at which a move costs this `price`.
    pub fn proof_at(&self, cell: usize, price: ProofNumber) -> ProofNumber {
        if price == INFINITY { INFINITY } else { price.div_ceil(1 << self.doublings(cell)) }
    }
}

/// Its search is built when it is first needed.
pub(super) struct Adviser<const W: usize> {
    rules: GomokuRules,
    bytes: usize,
    search: Option<Box<AlphaBeta<W>>>,
}

impl<const W: usize> Adviser<W> {
    pub fn new(rules: GomokuRules, memory: usize) -> Self {
        Self { rules, bytes: TABLE_BYTES.min(memory / 4), search: None }
    }

    /// Searches for a share of the work that has gone into the position.
    pub fn renew(
        &mut self,
        advice: &mut Advice,
        patterns: &mut PatternBoard<W>,
        meter: &mut Meter,
    ) {
        let new = || Box::new(AlphaBeta::new(self.rules, Weights::built_in(), self.bytes));
        let search = self.search.get_or_insert_with(new);
        let budget = Budget::nodes(u64::from(advice.work) * EFFORT);
        let (cell, score) = meter.lend(budget, |meter| search.advise(patterns, meter));
        let doubt = ((WINNING_SCORE - score) / SCORE_STEP).clamp(0, MOST_DOUBT) as u8;
        let due = advice.work.saturating_mul(GROWTH);
        *advice = Advice { cell: Some(cell as u16), doubt, due, work: advice.work };
    }
}
