//! A gravity position as bits, column by column, each from the bottom and with a spare bit on top.
//!
//! ```text
//! 3  7 11   spare, so that no line runs on into the next column
//! 2  6 10
//! 1  5  9
//! 0  4  8
//! ```

use super::word::Word;

/// The longest line, and the most columns.
pub(super) const MAX_SIDE: usize = 20;

/// For the mover: 0 is a draw, and a win or a loss is worth the cells that are empty before its last move.
pub(super) type Score = i32;

/// The masks of one board. `K` is the length of a line where the compiler is to know it, and else 0.
pub(super) struct Frame<W, const K: usize> {
    k: usize,
    cols: usize,
    /// The bits of a column.
    pub height: usize,
    bottom: W,
    cells: W,
    /// The cells with an even number above them. If a column is filled in pairs, they come second.
    pub seconds: W,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Position<W> {
    /// The mover's marks, and both players'.
    pub own: W,
    pub all: W,
    /// The empty cells on which the mover, and the other player, would complete a line.
    pub own_threats: W,
    pub other_threats: W,
    pub empty: Score,
}

impl<W: Word, const K: usize> Frame<W, K> {
    pub fn new(rows: usize, cols: usize, k: usize) -> Self {
        let height = rows + 1;
        let bottom = (0..cols).fold(W::NONE, |all, col| all | W::ONE << (col * height));
        let seconds = (0..rows).rev().step_by(2).fold(W::NONE, |all, row| all | bottom << row);
        Self { k, cols, height, bottom, cells: (bottom << rows) - bottom, seconds }
    }

    fn k(&self) -> usize {
        if K == 0 { self.k } else { K }
    }

    /// The steps along a line: up, across, and the two diagonals.
    fn steps(&self) -> [usize; 4] {
        [1, self.height, self.height - 1, self.height + 1]
    }

    pub fn position(&self, own: W, other: W) -> Position<W> {
        let empty = self.cells & !(own | other);
        let [own_threats, other_threats] =
            [own, other].map(|marks| self.completions(marks) & empty);
        Position { own, all: own | other, own_threats, other_threats, empty: empty.count() }
    }

    /// The position after a move that completes no line.
    #[inline(always)]
    pub fn play(&self, before: &Position<W>, cell: W) -> Position<W> {
        let all = before.all | cell;
        Position {
            own: before.own ^ before.all,
            all,
            own_threats: before.other_threats & !cell,
            other_threats: self.completions(before.own | cell) & self.cells & !all,
            empty: before.empty - 1,
        }
    }

    /// Where one more mark would complete a line. Only the empty cells among them mean anything.
    #[inline(always)]
    fn completions(&self, marks: W) -> W {
        let (k, [_, sideways @ ..]) = (self.k(), self.steps());
        let mut found = (1..k).fold(!W::NONE, |run, _| (run & marks) << 1);
        for step in sideways {
            // By n: the cells that have n marks next to them on the one side.
            let mut before = [!W::NONE; MAX_SIDE];
            for n in 1..k {
                before[n] = (before[n - 1] & marks) << step;
            }
            let mut after = !W::NONE;
            for n in (0..k).rev() {
                found = found | (before[n] & after);
                after = (after & marks) >> step;
            }
        }
        found
    }

    /// The first cells of the lines in one direction that lie within `cells`.
    #[inline(always)]
    fn starts(&self, cells: W, step: usize) -> W {
        if K == 4 {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        (1..self.k()).fold(cells, |run, _| cells & run >> step)
    }

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub fn playable(&self, position: &Position<W>) -> W {
        (position.all + self.bottom) & self.cells
    }

    /// Each column's cells from the bottom up to the lowest of `limits` in it, or all of them.
    #[inline(always)]
    pub fn up_to(&self, limits: W) -> W {
        let stopped = limits | (self.cells + self.bottom);
        (stopped ^ (stopped - self.bottom)) & self.cells
    }

    /// The moves after which the other player cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, position: &Position<W>) -> W {
        let (playable, threats) = (self.playable(position), position.other_threats);
        let blocks = playable & threats;
        if blocks.any() && blocks.rest().any() {
            return W::NONE;
        }
        let moves = if blocks.any() { blocks } else { playable };
        moves & !(threats >> 1)
    }

    /// The most that the mover can get if the other player only follows up: Allis's claimeven.
    ///
    /// Pair each column's empty cells from the top down. The follower answers the lower cell of a
    /// pair with the upper one. That leaves the lowest cell of some columns over; if their number
    /// is even, the follower answers one of those with another. So the mover gets at most the lower
    /// cells and those left over, and the follower gets every upper one.
    ///
    /// If their number is odd, the follower needs a threat on a lower cell that is not playable. Its
    /// column is paired from that threat down, and ends there, as the follower wins on reaching it.
    #[inline(always)]
    pub fn follow_up(&self, position: &Position<W>) -> Option<Score> {
        let (empty, playable) = (self.cells & !position.all, self.playable(position));
        let mut upper = self.seconds;
        if position.empty % 2 == 1 {
            let threats = position.other_threats & !self.seconds & !playable;
            if !threats.any() {
                return None;
            }
            upper = upper ^ (self.up_to(threats ^ threats.rest()) & self.column_of(threats));
        }
        let gains = upper & empty & !playable;
        // No column is filled past a cell on which the follower wins.
        let within = self.up_to(gains & position.other_threats);
        let movers = position.own | (empty & !gains & within);
        let followers = (position.own ^ position.all) | (gains & within);
        // Nor is a line completed straight above one of the follower's, in the same columns.
        let (mut lines, mut lost) = (W::NONE, W::NONE);
        for step in self.steps() {
            let theirs = self.starts(followers, step);
            lines = lines | (self.starts(movers, step) & self.up_to(theirs));
            lost = lost | theirs;
        }
        (!lines.any()).then_some(-Score::from(lost.any()))
    }

    /// The column of the lowest bit.
    fn column_of(&self, cells: W) -> W {
        ((W::ONE << self.height) - W::ONE) << (cells.place() / self.height * self.height)
    }

    /// A number that only this position has, or with `mirrors` it and its mirror image.
    #[inline(always)]
    pub fn key(&self, position: &Position<W>, mirrors: bool) -> W {
        // The sum has a bit on top of each column's marks, which gives its height.
        let key = position.own + position.all + self.bottom;
        if mirrors { key.min(self.mirrored(key)) } else { key }
    }

    fn mirrored(&self, bits: W) -> W {
        let column = (W::ONE << self.height) - W::ONE;
        (0..self.cols).fold(W::NONE, |image, col| {
            image << self.height | (bits >> (col * self.height) & column)
        })
    }

    /// By bit: how many lines pass through its cell.
    pub fn lines_by_cell(&self) -> Vec<i32> {
        let mut counts = vec![0; self.cols * self.height];
        for step in self.steps() {
            let mut starts = self.starts(self.cells, step);
            while starts.any() {
                (0..self.k()).for_each(|along| counts[starts.place() + along * step] += 1);
                starts = starts.rest();
            }
        }
        counts
    }
}
