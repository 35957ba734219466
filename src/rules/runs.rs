//! Finding k marks in a row.

use super::Rules;
use super::bits::Bits;

/// Finds lines, which are runs of exactly k cells; a run of k + 1 holds two.
pub(crate) struct LineFinder<const W: usize> {
    k: usize,
    /// For each direction: the index step, and the cells from which it would wrap round an edge.
    directions: [(usize, Bits<W>); 4],
}

impl<const W: usize> LineFinder<W> {
    #[inline(always)]
    pub fn new(rules: Rules) -> Self {
        let (rows, cols) = (rules.size().rows(), rules.size().cols());
        let column = |col: usize| (0..rows).map(|row| row * cols + col).collect();
        let (left, right) = (column(0), column(cols - 1));
        let directions = [(1, right), (cols, Bits::EMPTY), (cols + 1, right), (cols - 1, left)];
        Self { k: rules.k(), directions }
    }

    /// For each direction, the cells at which a line of `marks` starts.
    ///
    /// After n rounds a cell remains if it and the n cells after it are all marked.
    #[inline(always)]
    fn starts(&self, marks: Bits<W>) -> [Bits<W>; 4] {
        let mut starts = [marks; 4];
        for _ in 1..self.k {
            for (starts, &(step, edge)) in starts.iter_mut().zip(&self.directions) {
                *starts = starts.lowered(step) & (marks - edge);
            }
        }
        starts
    }

    #[inline(always)]
    pub fn has_line(&self, marks: Bits<W>) -> bool {
        let [across, down, falling, rising] = self.starts(marks);
        !(across | down | falling | rising).is_empty()
    }

    /// Calls `visit` with the cells of each line within `marks`, a direction at a time.
    #[inline(always)]
    pub fn for_each_line(&self, marks: Bits<W>, mut visit: impl FnMut(Bits<W>)) {
        for (starts, &(step, _)) in self.starts(marks).into_iter().zip(&self.directions) {
            for start in starts {
                visit((0..self.k).map(|n| start + n * step).collect());
            }
        }
    }
}
