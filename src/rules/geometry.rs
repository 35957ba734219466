//! What a line is: k neighbouring cells in one of four directions.

use super::{Bits, Cell, Goal, GomokuRules, MAX_WORDS, Player, Rules, Shape, Size};

/// The step from one cell of a line to the next.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    pub down: isize,
    pub right: isize,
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
    pub fn walk(self, size: Size, from: Cell, steps: isize) -> Option<Cell> {
        let row = from.row.wrapping_add_signed(steps * self.down);
        let col = from.col.wrapping_add_signed(steps * self.right);
        let cell = Cell::new(row, col);
        size.contains(cell).then_some(cell)
    }

    /// The cell this many steps on, by way of the opposite edge if the board is a torus.
    pub fn follow(self, rules: Rules, from: Cell, steps: isize) -> Option<Cell> {
        let size = rules.size();
        let wrapped = |at: usize, step: isize, side: usize| {
            (at as isize + steps * step).rem_euclid(side as isize) as usize
        };
        match rules.variant().shape {
            Shape::Flat => self.walk(size, from, steps),
            Shape::Torus => Some(Cell::new(
                wrapped(from.row, self.down, size.rows()),
                wrapped(from.col, self.right, size.cols()),
            )),
        }
    }

    /// Whether k different cells follow one another from `cell`.
    fn has_room(self, rules: Rules, cell: Cell) -> bool {
        let size = rules.size();
        let k = rules.k();
        match rules.variant().shape {
            Shape::Flat => self.walk(size, cell, k as isize - 1).is_some(),
            // A diagonal comes back to its start only after it has crossed every row and column.
            Shape::Torus => {
                (self.down != 0 && k <= size.rows()) || (self.right != 0 && k <= size.cols())
            }
        }
    }

    /// The cells that have room. They make a rectangle that starts in the top row, and building it by
    /// rows is several times quicker than asking each cell.
    fn starts(self, rules: Rules) -> Bits<MAX_WORDS> {
        let size = rules.size();
        let top_row: Bits<MAX_WORDS> =
            (0..size.cols()).filter(|&col| self.has_room(rules, Cell::new(0, col))).collect();
        let Some(col) = top_row.first() else { return Bits::EMPTY };
        let rows =
            (0..size.rows()).filter(|&row| self.has_room(rules, Cell::new(row, col))).count();
        repeated_down(size, top_row, rows)
    }

    /// What one step adds to a cell's index.
    fn stride(self, size: Size) -> usize {
        (self.down * size.cols() as isize + self.right) as usize
    }
}

/// Some cells of the top row, and those below them, in this many rows in all.
fn repeated_down(size: Size, top_row: Bits<MAX_WORDS>, rows: usize) -> Bits<MAX_WORDS> {
    (0..rows).map(|row| top_row << (row * size.cols())).sum()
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
    pub fn all(rules: GomokuRules) -> impl Iterator<Item = Self> {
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
    rules: Rules,
    /// In the order of [`Direction::ALL`].
    directions: [Parallels; 4],
    /// The top row, the left column and the right column.
    edges: [Bits<MAX_WORDS>; 3],
}

/// The lines of one direction.
#[derive(Clone, Copy)]
struct Parallels {
    /// What one step along them adds to a cell's index.
    stride: usize,
    /// The cells at which a line starts.
    starts: Bits<MAX_WORDS>,
}

impl Lines {
    pub fn new(rules: Rules) -> Self {
        let size = rules.size();
        let directions = Direction::ALL.map(|direction| Parallels {
            stride: direction.stride(size),
            starts: direction.starts(rules),
        });
        let left_column = repeated_down(size, Bits::single(0), size.rows());
        let edges = [(0..size.cols()).collect(), left_column, left_column << (size.cols() - 1)];
        Self { rules, directions, edges }
    }

    /// For each direction, the first cells of the lines that lie within `cells`.
    #[inline(always)]
    fn starts<const W: usize>(&self, cells: Bits<W>) -> [Bits<W>; 4] {
        // After n rounds a cell remains if it and the n cells after it are all among `cells`.
        let mut runs = [cells; 4];
        match self.rules.variant().shape {
            Shape::Flat => {
                for _ in 1..self.rules.k() {
                    for (run, parallels) in runs.iter_mut().zip(&self.directions) {
                        *run = (*run >> parallels.stride) & cells;
                    }
                }
            }
            Shape::Torus => runs = self.runs_on_torus(cells),
        }
        std::array::from_fn(|at| runs[at] & self.directions[at].starts.truncated())
    }

    /// The rounds of [`Lines::starts`] on a torus: what a shift pushes over one edge comes back at the other.
    #[inline(never)]
    fn runs_on_torus<const W: usize>(&self, cells: Bits<W>) -> [Bits<W>; 4] {
        let cols = self.rules.size().cols();
        let to_bottom_row = self.rules.size().area() - cols;
        let [top, left, right] = self.edges.map(Bits::truncated::<W>);
        let upwards = |set: Bits<W>| (set >> cols) | ((set & top) << to_bottom_row);
        let leftwards = |set: Bits<W>| ((set - left) >> 1) | ((set & left) << (cols - 1));
        let rightwards = |set: Bits<W>| ((set - right) << 1) | ((set & right) >> (cols - 1));
        let [mut across, mut down, mut falling, mut rising] = [cells; 4];
        for _ in 1..self.rules.k() {
            across = leftwards(across) & cells;
            down = upwards(down) & cells;
            falling = upwards(leftwards(falling)) & cells;
            rising = upwards(rightwards(rising)) & cells;
        }
        [across, down, falling, rising]
    }

    /// The starts of the lines that count for `player`, who has `marks`.
    #[inline(never)]
    fn starts_for<const W: usize>(&self, player: Player, marks: Bits<W>) -> [Bits<W>; 4] {
        let mut starts = self.starts(marks);
        if self.rules.needs_exactly_k(player) {
            for (starts, &Parallels { stride, .. }) in starts.iter_mut().zip(&self.directions) {
                // Two lines that start on neighbouring cells are parts of a longer run.
                let longer = *starts & (*starts >> stride);
                *starts -= longer | (longer << stride);
            }
        }
        starts
    }

    /// Whether `player`, who has `marks`, has made a line.
    #[inline(always)]
    pub fn any_made<const W: usize>(&self, player: Player, marks: Bits<W>) -> bool {
        let variant = self.rules.variant();
        // With the other rules' code inlined here, `winner` on 4x4 is a fifth slower.
        let [across, down, falling, rising] = match (variant.shape, variant.goal) {
            (Shape::Flat, Goal::AtLeast | Goal::Misere) => self.starts(marks),
            (Shape::Flat, Goal::Exactly | Goal::Renju) | (Shape::Torus, _) => {
                self.starts_for(player, marks)
            }
        };
        !(across | down | falling | rising).is_empty()
    }

    /// The lines that `player`, who has `marks`, has made.
    pub fn made<const W: usize>(
        &self,
        player: Player,
        marks: Bits<W>,
    ) -> impl Iterator<Item = Bits<W>> {
        self.listed(self.starts_for(player, marks)).map(|line| line.cells().collect())
    }

    /// Whether `cells` hold a run of k or more.
    pub fn any_within<const W: usize>(&self, cells: Bits<W>) -> bool {
        self.starts(cells).iter().any(|starts| !starts.is_empty())
    }

    /// Every line. On a torus, one that closes into a ring is listed once for each of its cells.
    pub fn all(&self) -> impl Iterator<Item = Line> {
        self.listed(self.directions.map(|parallels| parallels.starts))
    }

    /// Every line, in order along each row, column or diagonal, so that lines which overlap are neighbours.
    pub fn in_order<const W: usize>(&self) -> Vec<Bits<W>> {
        let rules = self.rules;
        let size = rules.size();
        let mut lines = Vec::new();
        for (direction, parallels) in Direction::ALL.into_iter().zip(self.directions) {
            let mut unlisted = parallels.starts;
            // On a flat board, the first start that is left is the first of its track.
            while let Some(first) = unlisted.first() {
                let mut next = Some(size.cell(first));
                while let Some(start) = next
                    && unlisted.contains(size.index(start))
                {
                    unlisted.toggle(size.index(start));
                    lines.push(Line { rules, start, direction }.cells().collect());
                    next = direction.follow(rules, start, 1);
                }
            }
        }
        lines
    }

    /// The lines that start on these cells, which are given for each direction.
    fn listed<const W: usize>(&self, starts: [Bits<W>; 4]) -> impl Iterator<Item = Line> {
        let rules = self.rules;
        starts.into_iter().zip(Direction::ALL).flat_map(move |(starts, direction)| {
            let cells = starts.into_iter().map(move |start| rules.size().cell(start));
            cells.map(move |start| Line { rules, start, direction })
        })
    }
}

/// k cells in a row.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    rules: Rules,
    start: Cell,
    direction: Direction,
}

impl Line {
    /// The lines of one direction that hold `cell`, from the one that starts there backwards.
    pub fn through(rules: Rules, cell: Cell, direction: Direction) -> impl Iterator<Item = Self> {
        let starts =
            (0..rules.k() as isize).filter_map(move |back| direction.follow(rules, cell, -back));
        let starts = starts.filter(move |&start| direction.has_room(rules, start));
        starts.map(move |start| Self { rules, start, direction })
    }

    /// The index of the cell this many steps from its start, if that is on the board.
    fn index(self, steps: isize) -> Option<usize> {
        let cell = self.direction.follow(self.rules, self.start, steps)?;
        Some(self.rules.size().index(cell))
    }

    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.rules.k() as isize).filter_map(move |steps| self.index(steps))
    }

    /// The cells just beyond its ends, where a mark would make the run longer than k.
    pub fn flanks(self) -> impl Iterator<Item = usize> {
        [-1, self.rules.k() as isize].into_iter().filter_map(move |steps| self.index(steps))
    }
}

/// Whether `player`'s mark on `cell` makes a line with the cells that pass `is_own`.
#[inline]
pub(super) fn completes_line(
    rules: Rules,
    player: Player,
    cell: Cell,
    is_own: impl Fn(usize) -> bool,
) -> bool {
    let size = rules.size();
    let k = rules.k();
    Direction::ALL.into_iter().any(|direction| match rules.variant().shape {
        Shape::Flat => {
            let run = |way: isize| {
                let cells = (1..).map_while(|steps| direction.walk(size, cell, way * steps));
                cells.take_while(|&cell| is_own(size.index(cell))).count()
            };
            let length = run(-1) + 1 + run(1);
            length == k || (length > k && !rules.needs_exactly_k(player))
        }
        Shape::Torus => is_made_on_torus(Line { rules, start: cell, direction }, &is_own),
    })
}

/// Whether a mark on the start of `line` makes a run of k in its direction, counting both ways.
#[inline(never)]
fn is_made_on_torus(line: Line, is_own: &dyn Fn(usize) -> bool) -> bool {
    let Line { rules, start, direction } = line;
    let run = |way: isize| {
        let cells = (1..rules.k() as isize).filter_map(|steps| line.index(way * steps));
        cells.take_while(|&cell| is_own(cell)).count()
    };
    direction.has_room(rules, start) && run(-1) + 1 + run(1) >= rules.k()
}
