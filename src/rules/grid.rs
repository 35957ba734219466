//! Marks on cells, with no claim that play could have put them there.

use wide::u8x16;

use super::bits::Bits;
use super::{Player, Size};

/// The bytes of [`GROUP`] cells as one vector, on which a processor works all at once.
pub(crate) type Group = u8x16;
pub(crate) const GROUP: usize = 16;
/// Each cell's place in its group.
pub(crate) const LANES: Group =
    Group::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

/// A byte a cell, row by row: 0 for empty, else the player's number.
///
/// Bytes past the board's last cell are 0, so equal boards have equal grids.
///
/// Cells are mostly read in groups, and so written in groups too: to read a vector just after
/// a write to part of it stalls.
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
        let (at, lane) = (index / GROUP, LANES.simd_eq(Group::splat((index % GROUP) as u8)));
        let number = Group::splat(mark.map_or(0, |player| player.number() as u8));
        self.set_group(at, lane.select(number, Group::from_array(self.0.as_chunks().0[at])));
    }

    /// The byte of each cell of a board of this size.
    pub fn numbers(&self, size: Size) -> &[u8] {
        &self.0[..size.area()]
    }

    /// The groups that hold the cells of a board of this size.
    #[inline(always)]
    pub fn groups(&self, size: Size) -> impl Iterator<Item = Group> {
        self.0.as_chunks().0[..size.area().div_ceil(GROUP)].iter().copied().map(Group::from_array)
    }

    /// Overwrites cells `GROUP * at` and on; the caller stores only 0 and the numbers of players.
    #[inline(always)]
    pub fn set_group(&mut self, at: usize, group: Group) {
        self.0.as_chunks_mut().0[at] = group.to_array();
    }

    /// Overwrites each cell with the byte that `number` gives for its index.
    #[inline(always)]
    pub fn fill(&mut self, size: Size, number: impl Fn(usize) -> u8) {
        for at in 0..size.area().div_ceil(GROUP) {
            let indices = GROUP * at..size.area().min(GROUP * (at + 1));
            let bytes = indices.rfold(0, |bytes, index| bytes << 8 | u128::from(number(index)));
            self.set_group(at, Group::from_array(bytes.to_le_bytes()));
        }
    }

    /// The cells that hold a player's marks.
    #[inline(always)]
    pub fn marks<const W: usize>(&self, size: Size, player: Player) -> Bits<W> {
        self.counted_marks(size, player).0
    }

    /// [`Grid::marks`] and their number.
    #[inline(always)]
    pub fn counted_marks<const W: usize>(&self, size: Size, player: Player) -> (Bits<W>, u16) {
        const PER_WORD: usize = 64 / GROUP;
        let (mut marks, mut counts) = (Bits::EMPTY, Group::splat(0));
        for (at, group) in self.groups(size).enumerate() {
            let equal = group.simd_eq(Group::splat(player.number() as u8));
            marks.0[at / PER_WORD % W] |= u64::from(equal.to_bitmask()) << (at % PER_WORD * GROUP);
            // A lane that is equal holds -1.
            counts -= equal;
        }
        (marks, counts.to_array().into_iter().map(u16::from).sum())
    }
}
