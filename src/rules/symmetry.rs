//! Rotations and reflections.

use super::{Cell, Grid, Placement, Rules, Size};

/// A rotation or reflection that keeps the game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    size: Size,
    mirrors_cols: bool,
    mirrors_rows: bool,
    transposes: bool,
}

impl Symmetry {
    /// Eight for a square and four otherwise, or under gravity two. The identity is first.
    pub fn all(rules: Rules) -> impl Iterator<Item = Self> {
        let size = rules.size();
        let count = match rules.variant().placement {
            Placement::Gravity => 2,
            Placement::Anywhere | Placement::Renju if size.is_square() => 8,
            Placement::Anywhere | Placement::Renju => 4,
        };
        (0..count).map(move |n| Self {
            size,
            mirrors_cols: n & 1 != 0,
            mirrors_rows: n & 2 != 0,
            transposes: n & 4 != 0,
        })
    }

    /// For each cell of the image, row by row, the index that it comes from.
    pub fn sources(self) -> impl Iterator<Item = usize> {
        self.size.cells().map(move |Cell { row, col }| {
            let (row, col) = if self.transposes { (col, row) } else { (row, col) };
            let row = if self.mirrors_rows { self.size.rows() - 1 - row } else { row };
            let col = if self.mirrors_cols { self.size.cols() - 1 - col } else { col };
            self.size.index(Cell::new(row, col))
        })
    }

    /// The image of a grid that sorts first, where marks come by number and before empty cells.
    pub(super) fn least_image(rules: Rules, grid: &Grid) -> Grid {
        let order = |symmetry: &Self| {
            symmetry.sources().map(|source| (grid.get(source).is_none(), grid.get(source)))
        };
        let least = Self::all(rules).min_by(|one, other| order(one).cmp(order(other)));
        let mut image = Grid::EMPTY;
        for (index, source) in least.into_iter().flat_map(Self::sources).enumerate() {
            image.set(index, grid.get(source));
        }
        image
    }
}
