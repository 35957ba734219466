//! The rows, columns and diagonals on which lines lie.

use crate::rules::{Cell, Rules};

/// A whole row, column or diagonal that is long enough to hold a line.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub direction: usize,
    start: usize,
    step: usize,
    pub len: usize,
}

impl Track {
    pub const DIRECTIONS: usize = 4;

    pub fn all(rules: Rules) -> impl Iterator<Item = Self> {
        let size = rules.size();
        let steps: [(isize, isize); Self::DIRECTIONS] = [(0, 1), (1, 0), (1, 1), (1, -1)];
        steps.into_iter().enumerate().flat_map(move |(direction, (down, right))| {
            let moved = move |cell: Cell, by: isize| {
                let cell = Cell::new(
                    cell.row.wrapping_add_signed(by * down),
                    cell.col.wrapping_add_signed(by * right),
                );
                size.contains(cell).then_some(cell)
            };
            let step = (down * size.cols() as isize + right) as usize;
            size.cells()
                .filter(move |&cell| moved(cell, -1).is_none())
                .map(move |cell| {
                    let len = (0..).map_while(|by| moved(cell, by)).count();
                    Self { direction, start: size.index(cell), step, len }
                })
                .filter(move |track| track.len >= rules.k())
        })
    }

    /// The index of the cell this far along.
    pub fn cell(self, along: usize) -> usize {
        self.start + along * self.step
    }
}
