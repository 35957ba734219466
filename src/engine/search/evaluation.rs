//! The evaluation: a network whose first layer is updated move by move.

use super::weights::{Embedding, UNIT_SCALE, UNITS, Weights};
use super::{FORCED, Score};
use crate::engine::boards::PatternBoard;

/// By seat: the sum of the embeddings of its pattern codes.
#[derive(Clone, Copy)]
pub(crate) struct Accumulator([Embedding; 2]);

impl Accumulator {
    pub fn of<const W: usize>(patterns: &PatternBoard<W>, weights: &Weights) -> Self {
        let mut sums = Self([[0; _]; 2]);
        for cell in patterns.empty() {
            for (sum, code) in sums.0.iter_mut().zip(patterns.codes(cell)) {
                let embedding = weights.embedding(code);
                *sum = std::array::from_fn(|at| sum[at].wrapping_add(embedding(at)));
            }
        }
        sums
    }

    /// The accumulator after the board's last move, given that this was the one before.
    pub fn after<const W: usize>(&self, patterns: &PatternBoard<W>, weights: &Weights) -> Self {
        Self([0, 1].map(|seat| {
            let mut sum = self.0[seat];
            for &(cell, old) in patterns.last_changes() {
                let [old, new] = [old[seat], patterns.codes(cell.into())[seat]]
                    .map(|code| weights.embedding(code));
                for (at, unit) in sum.iter_mut().enumerate() {
                    *unit = unit.wrapping_add(new(at)).wrapping_sub(old(at));
                }
            }
            sum
        }))
    }

    /// How good the position looks for `mover`.
    pub fn evaluate(&self, mover: usize, weights: &Weights) -> Score {
        let unit = |at: usize| {
            let sum = self.0[mover][at]
                .wrapping_add(self.0[mover ^ 1][UNITS + at])
                .wrapping_add(weights.bias[at]);
            i32::from(if at == 0 { sum } else { sum.max(0) }) * i32::from(weights.output[at])
        };
        ((0..UNITS).map(unit).sum::<i32>() / UNIT_SCALE).clamp(-FORCED / 4, FORCED / 4)
    }
}
