//! What a line is: k neighbouring cells in one of four directions.

use super::{Bits, Cell, MAX_WORDS, PlainRules, Rules, Size};

/// The step from one cell of a line to the next.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    down: isize,
    right: isize,
}

impl Direction {
    /// Across, down, and the two diagonals.
    pub const ALL: [Self; 4] = [
        Self { down: 0, right: 1 },
        Self { down: 1, right: 0 },
        Self { down: 1, right: 1 },
        Self { down: 1, right: -1 },
    ];

    /// The cell this many steps on, if it is on the board.
    fn walk(self, size: Size, from: Cell, steps: isize) -> Option<Cell> {
        let row = from.row.wrapping_add_signed(steps * self.down);
        let col = from.col.wrapping_add_signed(steps * self.right);
        Some(Cell::new(row, col)).filter(|&cell| size.contains(cell))
    }

    /// What one step adds to a cell's index.
    fn stride(self, size: Size) -> usize {
        (self.down * size.cols() as isize + self.right) as usize
    }
}

/// A whole row, column or diagonal that is long enough to hold a line.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    /// Its place in [`Direction::ALL`].
    pub direction: usize,
    start: usize,
    stride: usize,
    pub len: usize,
}

impl Track {
    pub fn all(rules: PlainRules) -> impl Iterator<Item = Self> {
        let size = rules.size();
        let tracks = Direction::ALL.into_iter().enumerate().flat_map(move |(number, direction)| {
            let starts = size.cells().filter(move |&cell| direction.walk(size, cell, -1).is_none());
            starts.map(move |cell| Self {
                direction: number,
                start: size.index(cell),
                stride: direction.stride(size),
                len: (0..).map_while(|steps| direction.walk(size, cell, steps)).count(),
            })
        });
        tracks.filter(move |track| track.len >= rules.k())
    }

    /// The index of the cell this far along.
    pub fn cell(self, along: usize) -> usize {
        self.start + along * self.stride
    }
}

/// All the lines of a game. A run of k + 1 cells holds two of them.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    k: usize,
    /// For each direction: its stride, and the cells at which a line starts.
    directions: [(usize, Bits<MAX_WORDS>); 4],
}

impl Lines {
    pub fn new(rules: Rules) -> Self {
        let (size, k) = (rules.size(), rules.k());
        let directions = Direction::ALL.map(|direction| {
            let has_room = |&cell: &Cell| direction.walk(size, cell, k as isize - 1).is_some();
            let starts = size.cells().filter(has_room).map(|cell| size.index(cell));
            (direction.stride(size), starts.collect())
        });
        Self { k, directions }
    }

    /// For each direction, the first cells of the lines that lie within `cells`.
    fn starts<const W: usize>(&self, cells: Bits<W>) -> [Bits<W>; 4] {
        // After n rounds a cell remains if it and the n cells after it are all among `cells`.
        let mut runs = [cells; 4];
        for _ in 1..self.k {
            for (run, &(stride, _)) in runs.iter_mut().zip(&self.directions) {
                *run = *run >> stride & cells;
            }
        }
        std::array::from_fn(|at| runs[at] & self.directions[at].1.truncated())
    }

    /// Whether some line lies within `cells`.
    pub fn any_within<const W: usize>(&self, cells: Bits<W>) -> bool {
        let [across, down, falling, rising] = self.starts(cells);
        !(across | down | falling | rising).is_empty()
    }

    /// The lines that lie within `cells`.
    pub fn within<const W: usize>(&self, cells: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        self.starts(cells).into_iter().zip(&self.directions).flat_map(|(starts, &(stride, _))| {
            let k = self.k;
            starts.into_iter().map(move |start| (0..k).map(|n| start + n * stride).collect())
        })
    }
}

/// Whether `cell` lies on a line whose other cells all pass `is_own`.
pub(super) fn completes_line(rules: Rules, cell: Cell, is_own: impl Fn(usize) -> bool) -> bool {
    let size = rules.size();
    Direction::ALL.into_iter().any(|direction| {
        let run = |way: isize| {
            let cells = (1..).map_while(|steps| direction.walk(size, cell, way * steps));
            cells.take_while(|&cell| is_own(size.index(cell))).count()
        };
        run(-1) + 1 + run(1) >= rules.k()
    })
}
