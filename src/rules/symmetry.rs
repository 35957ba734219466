//! Rotations and reflections.

use std::ops::Range;

use super::{Grid, Size};

/// A rotation or reflection that keeps a board's size, as a walk over the board's indices:
/// the image's cell (r, c) comes from index `start + r * down + c * across`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    size: Size,
    start: isize,
    down: isize,
    across: isize,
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
        let (rows, cols) = (size.rows() as isize, size.cols() as isize);
        let (flip_cols, flip_rows) = ((n & 1) as isize, (n >> 1 & 1) as isize);
        let start = flip_cols * (cols - 1) + flip_rows * (rows - 1) * cols;
        let (row_step, col_step) = (cols - 2 * cols * flip_rows, 1 - 2 * flip_cols);
        let (down, across) = if n < 4 { (row_step, col_step) } else { (col_step, row_step) };
        Self { size, start, down, across }
    }

    /// The index that a cell of the image comes from.
    #[inline(always)]
    pub fn source(self, row: usize, col: usize) -> usize {
        (self.start + row as isize * self.down + col as isize * self.across) as usize
    }

    /// Replaces a grid by the image that sorts first, where marks come by number and
    /// before empty cells.
    #[inline(always)]
    pub(super) fn make_least(size: Size, grid: &mut Grid) {
        let band = Self::BAND_CELLS / size.cols();
        let mut tied = [true; 8];
        // The images are compared a band of rows at a time, and those that fall behind drop out.
        for n in 0..size.rows().div_ceil(band) {
            let rows = n * band..size.rows().min((n + 1) * band);
            let mut ranks = [u64::MAX; 8];
            // Written out, so that each call is compiled with its own steps.
            macro_rules! rank {
                ($($image:literal)*) => {$(
                    if tied[$image] && $image < Self::count(size) {
                        ranks[$image] = Self::nth(size, $image).rank(grid, rows.clone());
                    }
                )*};
            }
            rank!(0 1 2 3 4 5 6 7);
            let least = ranks.into_iter().fold(u64::MAX, u64::min);
            if size.rows() <= band {
                // One rank holds the whole image.
                let last = size.area() - 1;
                return grid.fill(size, |at| ((least >> (3 * (last - at))) + 1) as u8 & 7);
            }
            tied = ranks.map(|rank| rank == least);
            if tied.iter().filter(|&&tied| tied).count() == 1 {
                break;
            }
        }
        Self::nth(size, tied.iter().take_while(|&&tied| !tied).count()).apply(grid);
    }

    fn apply(self, grid: &mut Grid) {
        let (numbers, mut image) = (grid.numbers(self.size), [0; Size::MAX_CELLS]);
        for (row, cells) in image.chunks_mut(self.size.cols()).take(self.size.rows()).enumerate() {
            for (col, number) in cells.iter_mut().enumerate() {
                *number = numbers[self.source(row, col)];
            }
        }
        *grid = Grid::from_numbers(image);
    }

    /// Some rows of the image as a number, three bits a cell; 0 wraps to 7 and sorts last.
    #[inline(always)]
    fn rank(self, grid: &Grid, rows: Range<usize>) -> u64 {
        let (numbers, mut rank) = (grid.numbers(self.size), 0);
        for row in rows {
            // Each row is a number first, so that images which share a row can share the work.
            let digits = (0..self.size.cols()).map(|col| numbers[self.source(row, col)]);
            let digits = digits.map(|number| u64::from(number.wrapping_sub(1) & 7));
            rank = rank << (3 * self.size.cols()) | digits.fold(0, |row, digit| 8 * row + digit);
        }
        rank
    }
}
