//! Marks on cells, with no claim that play could have put them there.

use super::bits::Bits;
use super::{Player, Size};

/// A byte a cell, row by row: 0 for empty, else the player's number.
///
/// Bytes past the board's last cell are 0, so equal boards have equal grids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid([u8; Size::MAX_CELLS]);

impl Grid {
    pub const EMPTY: Self = Self([0; Size::MAX_CELLS]);

    pub fn get(&self, index: usize) -> Option<Player> {
        Player::new(self.0[index].into())
    }

    pub fn set(&mut self, index: usize, mark: Option<Player>) {
        self.0[index] = mark.map_or(0, |player| player.number() as u8);
    }

    /// The byte of each cell of a board of this size.
    pub fn numbers(&self, size: Size) -> &[u8] {
        &self.0[..size.area()]
    }

    /// As [`Grid::numbers`]; the caller stores only 0 and the numbers of players.
    pub fn numbers_mut(&mut self, size: Size) -> &mut [u8] {
        &mut self.0[..size.area()]
    }

    /// The cells that hold a player's marks.
    #[inline(always)]
    pub fn marks<const W: usize>(&self, size: Size, player: Player) -> Bits<W> {
        self.counted_marks(size, player).0
    }

    /// [`Grid::marks`] and their number, found eight cells at a time.
    #[inline(always)]
    pub fn counted_marks<const W: usize>(&self, size: Size, player: Player) -> (Bits<W>, u16) {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        // Multiplying by this moves bit 0 of byte n to bit 56 + n.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let (mut marks, mut count) = (Bits::EMPTY, 0);
        let (groups, _) = self.0.as_chunks::<8>();
        for (group, bytes) in groups[..size.area().div_ceil(8)].iter().enumerate() {
            // Each byte of the difference is below 8, so 8 less it has bit 3 only if it is 0.
            let difference = u64::from_le_bytes(*bytes) ^ (ONES * player.number() as u64);
            let equal = (8 * ONES - difference) >> 3 & ONES;
            marks.0[group / 8 % W] |= equal.wrapping_mul(GATHER) >> 56 << (group % 8 * 8);
            count += (equal.wrapping_mul(ONES) >> 56) as u16;
        }
        (marks, count)
    }
}
