//! Marks on cells, with no claim that play could have put them there.

use super::bits::Bits;
use super::{Player, Size};

/// A word whose every byte is 1. A byte times this is that byte eight times.
pub(crate) const ONES: u64 = u64::from_le_bytes([1; 8]);

/// A byte a cell, row by row: 0 for empty, else the player's number.
///
/// Bytes past the board's last cell are 0, so equal boards have equal grids.
///
/// A *group* is eight cells as one word, the first in its low byte. Cells are mostly read in
/// groups, and so written in groups too: to read a word just after a write to part of it stalls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid([u8; Size::MAX_CELLS]);

impl Grid {
    pub const EMPTY: Self = Self([0; Size::MAX_CELLS]);

    /// The grid with these bytes: only 0 and the numbers of players, and 0 past the last cell.
    pub fn from_numbers(numbers: [u8; Size::MAX_CELLS]) -> Self {
        Self(numbers)
    }

    pub fn get(&self, index: usize) -> Option<Player> {
        Player::new(self.0[index].into())
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, mark: Option<Player>) {
        let (at, shift) = (index / 8, index % 8 * 8);
        let others = u64::from_le_bytes(self.0.as_chunks().0[at]) & !(0xff << shift);
        self.set_group(at, others | mark.map_or(0, |player| player.number() as u64) << shift);
    }

    /// The byte of each cell of a board of this size.
    pub fn numbers(&self, size: Size) -> &[u8] {
        &self.0[..size.area()]
    }

    /// The groups that hold the cells of a board of this size.
    #[inline(always)]
    pub fn groups(&self, size: Size) -> impl Iterator<Item = u64> {
        self.0.as_chunks().0[..size.area().div_ceil(8)].iter().copied().map(u64::from_le_bytes)
    }

    /// Overwrites cells `8 * at` and on; the caller stores only 0 and the numbers of players.
    #[inline(always)]
    pub fn set_group(&mut self, at: usize, group: u64) {
        self.0.as_chunks_mut().0[at] = group.to_le_bytes();
    }

    /// Overwrites each cell with the byte that `number` gives for its index.
    #[inline(always)]
    pub fn fill(&mut self, size: Size, number: impl Fn(usize) -> u8) {
        for at in 0..size.area().div_ceil(8) {
            let indices = 8 * at..size.area().min(8 * at + 8);
            self.set_group(
                at,
                indices.rfold(0, |group, index| group << 8 | u64::from(number(index))),
            );
        }
    }

    /// The cells that hold a player's marks.
    #[inline(always)]
    pub fn marks<const W: usize>(&self, size: Size, player: Player) -> Bits<W> {
        self.counted_marks(size, player).0
    }

    /// [`Grid::marks`] and their number, found eight cells at a time.
    #[inline(always)]
    pub fn counted_marks<const W: usize>(&self, size: Size, player: Player) -> (Bits<W>, u16) {
        // Multiplying by this moves bit 0 of byte n to bit 56 + n.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let (mut marks, mut count) = (Bits::EMPTY, 0);
        for (at, group) in self.groups(size).enumerate() {
            // Each byte of the difference is below 8, so 8 less it has bit 3 only if it is 0.
            let difference = group ^ (ONES * player.number() as u64);
            let equal = (8 * ONES - difference) >> 3 & ONES;
            marks.0[at / 8 % W] |= equal.wrapping_mul(GATHER) >> 56 << (at % 8 * 8);
            count += (equal.wrapping_mul(ONES) >> 56) as u16;
        }
        (marks, count)
    }
}
