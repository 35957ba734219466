//! The evaluation: a network whose first layer is updated move by move.

use super::{FORCED, Score};
use crate::engine::patterns::PatternBoard;
use crate::engine::weights::{Embedding, Network, UNIT_SCALE, UNITS};

/// By seat: the sum of the embeddings of its pattern codes.
#[derive(Clone, Copy)]
pub(super) struct Accumulator([Embedding; 2]);

impl Accumulator {
    pub fn of<const W: usize>(patterns: &PatternBoard<W>, networks: [&Network; 2]) -> Self {
        Self([0, 1].map(|seat| {
            [0, 1].map(|half| {
                let embeddings = patterns
                    .empty()
                    .into_iter()
                    .map(|cell| networks[seat ^ half].embedding(patterns.codes(cell)[seat], half));
                embeddings.fold([0_i16; UNITS], |sum, embedding| {
                    std::array::from_fn(|at| sum[at].wrapping_add(embedding(at)))
                })
            })
        }))
    }

    /// The accumulator after the board's last move, given that this was the one before.
    pub fn after<const W: usize>(
        &self,
        patterns: &PatternBoard<W>,
        networks: [&Network; 2],
    ) -> Self {
        let mut sums = *self;
        for (seat, halves) in sums.0.iter_mut().enumerate() {
            let mut sum: Embedding = *halves;
            for &(cell, old) in patterns.last_changes() {
                let codes = [old[seat], patterns.codes(cell.into())[seat]];
                for (half, units) in sum.iter_mut().enumerate() {
                    let [old, new] = codes.map(|code| networks[seat ^ half].embedding(code, half));
                    for (at, unit) in units.iter_mut().enumerate() {
                        *unit = unit.wrapping_add(new(at)).wrapping_sub(old(at));
                    }
                }
            }
            *halves = sum;
        }
        sums
    }

    /// How good the position looks for `mover`, whose network this is.
    pub fn evaluate(&self, mover: usize, network: &Network) -> Score {
        let unit = |at: usize| {
            let sum = self.0[mover][0][at]
                .wrapping_add(self.0[mover ^ 1][1][at])
                .wrapping_add(network.bias[at]);
            i32::from(sum.max(if at == 0 { i16::MIN } else { 0 })) * i32::from(network.output[at])
        };
        ((0..UNITS).map(unit).sum::<i32>() / UNIT_SCALE).clamp(-FORCED / 4, FORCED / 4)
    }
}
