//! Rotations and reflections.

use super::{Grid, Size};

/// A rotation or reflection that keeps a board's size, as a walk over the board's indices:
/// the image's cell (r, c) comes from index `start + r * down + c * across`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    size: Size,
    start: i16,
    down: i16,
    across: i16,
}

impl Symmetry {
    /// Eight for a square and four otherwise, the identity first.
    #[inline]
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let (row, last) = (size.cols() as i16, size.area() as i16 - 1);
        // From each corner: the step along its column, and along its row.
        let corners =
            [(0, row, 1), (row - 1, row, -1), (last + 1 - row, -row, 1), (last, -row, -1)];
        (0..if size.is_square() { 8 } else { 4 }).map(move |n| {
            let (start, column, row) = corners[n % 4];
            let (down, across) = if n < 4 { (column, row) } else { (row, column) };
            Self { size, start, down, across }
        })
    }

    #[inline]
    fn row_sources(self, row: usize) -> impl Iterator<Item = usize> {
        let start = self.start + row as i16 * self.down;
        (0..self.size.cols() as i16).map(move |col| (start + col * self.across) as usize)
    }

    /// The symmetry whose image sorts first, where marks come by number and before empty cells.
    #[inline]
    pub(super) fn least(size: Size, grid: &Grid) -> Self {
        let numbers = grid.numbers(size);
        // A row as a number with three bits a cell; 0 wraps round to 7 and so sorts last.
        let rank = |symmetry: Self, row| {
            symmetry
                .row_sources(row)
                .fold(0, |rank, at| rank << 3 | u64::from(numbers[at].wrapping_sub(1) & 7))
        };
        let (mut tied, mut count) = ([Self { size, start: 0, down: 0, across: 0 }; 8], 0);
        for symmetry in Self::all(size) {
            tied[count] = symmetry;
            count += 1;
        }
        // Each row keeps only the candidates that are least so far.
        for row in 0..size.rows() {
            let (mut least, mut kept) = (u64::MAX, 0);
            for at in 0..count {
                let rank = rank(tied[at], row);
                kept *= usize::from(rank >= least);
                least = least.min(rank);
                tied[kept] = tied[at];
                kept += usize::from(rank == least);
            }
            count = kept;
            if count == 1 {
                break;
            }
        }
        tied[0]
    }

    #[inline]
    pub(super) fn apply(self, grid: &Grid, image: &mut Grid) {
        let numbers = grid.numbers(self.size);
        for (row, cells) in image.numbers_mut(self.size).chunks_mut(self.size.cols()).enumerate() {
            cells.iter_mut().zip(self.row_sources(row)).for_each(|(cell, at)| *cell = numbers[at]);
        }
    }
}
