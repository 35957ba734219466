//! Which moves alpha-beta search tries, and in what order.

use super::Depth;
use super::alpha_beta::AlphaBeta;
use super::weights::offset;
use crate::engine::boards::{PatternBoard, Threat};
use crate::rules::Bits;

/// The most that a history can reach, either way.
const HISTORY_LIMIT: i32 = 4096;

// These were tuned with the numbers in `alpha_beta.rs`.

/// History heuristic: its units for one of the policy, and its bonus for each eighth of a ply.
const HISTORY_DIVISOR: i32 = 35;
const HISTORY_BONUS: i32 = 11;
/// What the countermove adds to its policy.
const COUNTERMOVE_BONUS: i32 = 58;

/// The moves worth trying: against a fork, those that spoil it or force a reply; else those on a
/// line that has a mark already.
pub(crate) fn candidates<const W: usize>(patterns: &PatternBoard<W>) -> Bits<W> {
    if patterns.others(Threat::Fork).is_empty() {
        (patterns.own(Threat::Two) | patterns.others(Threat::Two)) & patterns.legal()
    } else {
        patterns.fork_defences().0 | patterns.own(Threat::Four)
    }
}

/// Moves that are picked one at a time, the best first. Most nodes need only the first few.
#[derive(Default)]
pub(super) struct MoveList(Vec<i32>);

impl MoveList {
    const CELL_BITS: u32 = 9;

    /// The best move left, and its priority.
    pub fn pick(&mut self) -> Option<(usize, i32)> {
        let best = self.0.iter().copied().max()?;
        let at = self.0.iter().position(|&entry| entry == best)?;
        self.0.swap_remove(at);
        Some((best as usize % (1 << Self::CELL_BITS), best >> Self::CELL_BITS))
    }
}

impl<const W: usize> AlphaBeta<W> {
    /// Lists `cells` by the policy, with what the history and countermove heuristics add.
    pub(super) fn list_moves(&self, cells: Bits<W>, moves: &mut MoveList) {
        let (mover, weights) = (self.patterns.mover(), self.weights);
        let recent =
            [0, 1].map(|back| self.patterns.recent_move(back).map(|cell| self.places[cell]));
        let countermove: Option<usize> =
            self.patterns.recent_move(0).and_then(|last| self.countermoves[last][mover]);
        moves.0.clear();
        moves.0.extend(cells.into_iter().map(|cell| {
            let (codes, place) = (self.patterns.codes(cell), self.places[cell]);
            let nearness = |back: usize| {
                recent[back]
                    .map_or(0, |other| i32::from(weights.nearness[back][offset(place, other)]))
            };
            let priority = weights.policy(codes[mover], codes[mover ^ 1])
                + nearness(0)
                + nearness(1)
                + i32::from(countermove == Some(cell)) * COUNTERMOVE_BONUS
                + self.history[cell][mover] / HISTORY_DIVISOR;
            priority << MoveList::CELL_BITS | cell as i32
        }));
    }

    pub(super) fn set_countermove(&mut self, cell: usize) {
        if let Some(last) = self.patterns.recent_move(0) {
            self.countermoves[last][self.patterns.mover()] = Some(cell);
        }
    }

    /// Raises the history of the move that caused a cut-off, and lowers that of the others tried.
    /// Each moves less the nearer it is to its limit.
    pub(super) fn update_history(&mut self, good: usize, tried: Bits<W>, depth: Depth) {
        let bonus: i32 = (depth.max(0) * HISTORY_BONUS).min(HISTORY_LIMIT / 4);
        for cell in tried {
            let history = &mut self.history[cell][self.patterns.mover()];
            *history +=
                if cell == good { bonus } else { -bonus } - *history * bonus / HISTORY_LIMIT;
        }
    }
}
