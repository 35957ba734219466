//! What is known about a position.

use crate::rules::Bits;

/// An estimate of the work left, where 0 is none and [`NEVER`] means that it cannot be done.
pub(super) type Cost = u32;
pub(super) const NEVER: Cost = Cost::MAX;

/// Proof and disproof numbers, from the view of the side to move.
#[derive(Clone, Copy)]
pub(super) struct Value<const W: usize> {
    /// The cost of showing that the mover succeeds.
    pub succeed: Cost,
    /// The cost of showing that the mover fails.
    pub fail: Cost,
    /// Once one of them is 0, the [zone](super::zone) of the proof.
    pub zone: Bits<W>,
}

impl<const W: usize> Value<W> {
    /// An undecided position. The costs are kept from the two values that mean a proof.
    pub fn open(succeed: u64, fail: u64) -> Self {
        let cost = |cost: u64| cost.clamp(1, u64::from(NEVER) - 1) as Cost;
        Self { succeed: cost(succeed), fail: cost(fail), zone: Bits::EMPTY }
    }

    pub fn success(zone: Bits<W>) -> Self {
        Self { succeed: 0, fail: NEVER, zone }
    }

    pub fn failure(zone: Bits<W>) -> Self {
        Self { succeed: NEVER, fail: 0, zone }
    }

    pub fn is_proved(&self) -> bool {
        self.succeed == 0 || self.fail == 0
    }
}
