//! Whether some order of legal moves puts the marks of a board where they lie.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::legality::legal_among;
use super::{Bits, Board, Game, Grid, Lines, Player, Rules, with_words};

/// Under gravity the search always runs to its end, up to this many rows and columns.
const EXACT_SIDE: usize = 8;
/// In other games the search gives up after this many positions.
const MOST_POSITIONS: u64 = 1_000_000;

/// Whether there is such an order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Exists,
    Impossible,
    /// The search gave up.
    Unknown,
}

/// A depth-first search that takes the moves back, last first.
struct Retraction<const W: usize> {
    rules: Rules,
    /// Most boards under gravity are searched in less time than it takes to make these.
    lines: OnceCell<Lines>,
    grid: Grid,
    /// The marks that are left: all of them, and each player's.
    marks: Bits<W>,
    by_player: [Bits<W>; Player::MAX],
    empty: Bits<W>,
    /// The positions from which no order leads back, 64 to an entry. All of 8x8 take 64 MiB.
    dead_ends: HashMap<[u64; W], u64>,
    tries_left: u64,
}

/// Where [`Retraction::dead_ends`] holds a position.
struct Slot<const W: usize> {
    key: [u64; W],
    bit: u64,
}

impl Game {
    /// The part of validity that takes a search, and so is left to `check`.
    #[inline]
    pub(crate) fn order(&self) -> Order {
        let rules = self.board().rules();
        if !rules.variant().needs_order_search() {
            return Order::Exists;
        }
        let start = self.start();
        let has_line = start.winner().is_some();
        with_words!(rules.size(), W => Retraction::<W>::new(&start).take_back(start.move_count(), has_line))
    }
}

fn is_searched_to_end(rules: Rules) -> bool {
    rules.variant().has_gravity() && rules.size().longer_side() <= EXACT_SIDE
}

impl<const W: usize> Retraction<W> {
    fn new(board: &Board) -> Self {
        let rules = board.rules();
        let mut by_player = [Bits::EMPTY; Player::MAX];
        for player in rules.players() {
            by_player[player.index()] = board.holding(Some(player));
        }
        Self {
            rules,
            lines: OnceCell::new(),
            grid: board.grid().clone(),
            marks: by_player.into_iter().sum(),
            by_player,
            empty: board.holding(None),
            dead_ends: HashMap::new(),
            tries_left: if is_searched_to_end(rules) { u64::MAX } else { MOST_POSITIONS },
        }
    }

    /// Whether the `moves` marks that are left can all be taken back. `has_line` says that the last
    /// of them made a line.
    fn take_back(&mut self, moves: usize, has_line: bool) -> Order {
        if moves == 0 {
            return Order::Exists;
        }
        if self.is_dead_end() {
            return Order::Impossible;
        }
        if self.tries_left == 0 {
            return Order::Unknown;
        }
        self.tries_left -= 1;
        let mover = self.rules.turn_after(moves - 1);
        // Where a line must be exact, taking a mark off may leave a line that was not there.
        let may_leave_line = has_line || !self.rules.variant().lines_stay();
        // The highest marks come first. That keeps the columns level, and so leaves the most choice.
        for index in self.by_player[mover.index()] & self.uncovered() {
            self.toggle(index, mover);
            // The move must have been legal, and the game still open before it.
            let was_legal = self.is_legal(index, mover);
            if was_legal && !(may_leave_line && self.has_line(mover)) {
                let order = self.take_back(moves - 1, false);
                if order != Order::Impossible {
                    return order;
                }
            }
            self.toggle(index, mover);
        }
        let Slot { key, bit } = self.slot();
        *self.dead_ends.entry(key).or_default() |= bit;
        Order::Impossible
    }

    /// The marks on which no other mark rests.
    fn uncovered(&self) -> Bits<W> {
        if !self.rules.variant().has_gravity() {
            return self.marks;
        }
        let below_marks = self.marks << self.rules.size().cols();
        self.marks - below_marks
    }

    /// Takes a player's mark off, or puts it back.
    fn toggle(&mut self, index: usize, player: Player) {
        self.marks.toggle(index);
        self.by_player[player.index()].toggle(index);
        self.empty.toggle(index);
        self.grid.set(index, self.marks.contains(index).then_some(player));
    }

    fn is_legal(&self, index: usize, player: Player) -> bool {
        !legal_among(self.rules, &self.grid, player, self.empty, Bits::single(index)).is_empty()
    }

    fn has_line(&self, player: Player) -> bool {
        let lines = self.lines.get_or_init(|| Lines::new(self.rules));
        lines.any_made(player, self.by_player[player.index()])
    }

    fn is_dead_end(&self) -> bool {
        if self.dead_ends.is_empty() {
            return false;
        }
        let Slot { key, bit } = self.slot();
        self.dead_ends.get(&key).is_some_and(|bits| bits & bit != 0)
    }

    fn slot(&self) -> Slot<W> {
        let Bits(mut key) = self.marks;
        if is_searched_to_end(self.rules) {
            key[0] = self.heights();
        }
        let bit = 1 << (key[0] % 64);
        key[0] /= 64;
        Slot { key, bit }
    }

    /// The position as a number, with a digit for the height of each column. Such numbers lie close
    /// together, so that a search without a bound fills its entries.
    fn heights(&self) -> u64 {
        let size = self.rules.size();
        let base = size.rows() as u64 + 1;
        let mut number = 0;
        for index in self.uncovered() {
            let top = size.cell(index);
            number += (size.rows() - top.row) as u64 * base.pow(top.col as u32);
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Cell, Size, Variant};

    #[test]
    fn past_its_bound_the_search_claims_nothing() {
        let rules = Rules::new(Size::GOMOKU).with_variant(Variant::RENJU).unwrap();
        let mut board = Board::new(rules);
        for col in 0..6 {
            board = board.play_next(Cell::new(7, col)).unwrap();
        }
        let within = |tries_left| {
            Retraction { tries_left, ..Retraction::<4>::new(&board) }.take_back(6, false)
        };
        assert!(within(5) == Order::Unknown);
        assert!(within(6) == Order::Exists);
    }
}
