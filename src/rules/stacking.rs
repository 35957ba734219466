//! Whether some order of turns drops the marks of a gravity board where they lie.

use std::collections::HashMap;

use super::validity::on_every_line;
use super::{Bits, Board, Cell, Game, Lines, MAX_WORDS, Unreachable};

/// Up to this many rows and columns the search always runs to its end.
const EXACT_SIDE: usize = 8;
/// On a larger board it gives up after this many stackings, and the board passes.
const MOST_STACKINGS: u64 = 1_000_000;

/// A depth-first search that takes the marks off again, each from the top of its column.
struct Unstacking<'a> {
    board: &'a Board,
    /// By column: the marks that are left, and what each adds to the number of a stacking.
    columns: Vec<(usize, u128)>,
    /// The numbers of the stackings that were tried, 64 to an entry. All of 8x8 take under 40 MiB.
    tried: HashMap<u128, u64>,
    tries_left: u64,
}

impl Game {
    /// The part of validity that takes a search, and so is left to `check`.
    #[inline]
    pub(crate) fn check_order(&self) -> Result<(), Unreachable> {
        if self.board().rules().variant().has_gravity() {
            self.start().check_order()
        } else {
            Ok(())
        }
    }
}

impl Board {
    fn check_order(&self) -> Result<(), Unreachable> {
        let (rules, size) = (self.rules(), self.rules().size());

        let (mut columns, mut weight) = (Vec::new(), 1);
        for col in 0..size.cols() {
            let height = (0..size.rows()).filter_map(|row| self.mark(Cell::new(row, col))).count();
            columns.push((height, weight));
            weight *= height as u128 + 1;
        }
        let is_small = size.rows().max(size.cols()) <= EXACT_SIDE;
        let tries_left = if is_small { u64::MAX } else { MOST_STACKINGS };
        let mut search = Unstacking { board: self, columns, tried: HashMap::new(), tries_left };

        // Once the last move is taken off there is no line, and so none earlier either.
        let mover = self.last_mover();
        let last = on_every_line(&Lines::new(rules), mover, self.grid().holding(size, Some(mover)));
        search
            .empties(self.move_count(), weight - 1, last)
            .then_some(())
            .ok_or(Unreachable::NoOrder)
    }
}

impl Unstacking<'_> {
    /// Whether all of the `marks` of this stacking can be taken off, the first from among `first`.
    fn empties(&mut self, marks: usize, stacking: u128, first: Bits<MAX_WORDS>) -> bool {
        if marks == 0 || self.tries_left == 0 {
            return true;
        }
        let (tried, bit) = (self.tried.entry(stacking / 64).or_default(), 1 << (stacking % 64));
        if std::mem::replace(tried, *tried | bit) & bit != 0 {
            return false;
        }
        self.tries_left -= 1;
        let (rules, size) = (self.board.rules(), self.board.rules().size());
        (0..size.cols()).any(|col| {
            let (height, weight) = self.columns[col];
            let top = Cell::new(size.rows() - height, col);
            if self.board.mark(top) != Some(rules.turn_after(marks - 1))
                || !first.contains(size.index(top))
            {
                return false;
            }
            self.columns[col].0 -= 1;
            let empties = self.empties(marks - 1, stacking - weight, Bits::FULL);
            self.columns[col].0 += 1;
            empties
        })
    }
}
