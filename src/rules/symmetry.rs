//! Rotations and reflections.

use std::ops::Range;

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
    /// As many cells as a word holds at three bits each.
    const BAND_CELLS: usize = 21;

    /// Eight for a square and four otherwise, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..Self::count(size)).map(move |n| Self::nth(size, n))
    }

    fn count(size: Size) -> usize {
        if size.is_square() { 8 } else { 4 }
    }

    /// Bit 0 of `n` mirrors the columns, bit 1 the rows, and bit 2 swaps rows with columns.
    #[inline(always)]
    fn nth(size: Size, n: usize) -> Self {
        let (rows, cols) = (size.rows() as i16, size.cols() as i16);
        let (flip_cols, flip_rows) = ((n & 1) as i16, (n >> 1 & 1) as i16);
        let start = flip_cols * (cols - 1) + flip_rows * (rows - 1) * cols;
        let (row_step, col_step) = (cols - 2 * cols * flip_rows, 1 - 2 * flip_cols);
        let (down, across) = if n < 4 { (row_step, col_step) } else { (col_step, row_step) };
        Self { size, start, down, across }
    }

    /// The index that a cell of the image comes from.
    #[inline(always)]
    pub fn source(self, row: usize, col: usize) -> usize {
        (self.start + row as i16 * self.down + col as i16 * self.across) as usize
    }

    /// Replaces a grid by the image that sorts first, where marks come by number and
    /// before empty cells.
    #[inline(always)]
    pub(super) fn make_least(size: Size, grid: &mut Grid) {
        let band = Self::BAND_CELLS / size.cols();
        // The images are compared a band of rows at a time, and those that fall behind drop out.
        let mut tied = [true; 8];
        let mut least = [0; Size::MAX_SIDE];
        let bands = size.rows().div_ceil(band);
        let rows = |n: usize| n * band..size.rows().min((n + 1) * band);
        for (n, least) in least.iter_mut().enumerate().take(bands) {
            let mut ranks = [u64::MAX; 8];
            // Written out, so that each call is compiled with its own steps.
            macro_rules! rank {
                ($($image:literal)*) => {$(
                    if tied[$image] && $image < Self::count(size) {
                        ranks[$image] = Self::nth(size, $image).rank(grid, rows(n));
                    }
                )*};
            }
            rank!(0 1 2 3 4 5 6 7);
            *least = ranks.into_iter().fold(u64::MAX, u64::min);
            tied = ranks.map(|rank| rank == *least);
        }
        let numbers = grid.numbers_mut(size);
        for (n, mut rank) in least.into_iter().enumerate().take(bands) {
            for number in
                numbers[rows(n).start * size.cols()..rows(n).end * size.cols()].iter_mut().rev()
            {
                *number = (rank as u8).wrapping_add(1) & 7;
                rank >>= 3;
            }
        }
    }

    /// Some rows of the image as a number, three bits a cell; 0 wraps to 7 and sorts last.
    #[inline(always)]
    fn rank(self, grid: &Grid, rows: Range<usize>) -> u64 {
        let (numbers, mut rank) = (grid.numbers(self.size), 0);
        for row in rows {
            for col in 0..self.size.cols() {
                rank = 8 * rank + u64::from(numbers[self.source(row, col)].wrapping_sub(1) & 7);
            }
        }
        rank
    }
}
