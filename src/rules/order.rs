//! Whether some order of legal moves puts the marks of a board where they lie.

use std::collections::HashMap;

use super::legality::check_move;
use super::{Bits, Board, Cell, Game, Goal, Grid, Lines, MAX_WORDS, Placement, Player, Rules};

/// Under gravity the search always runs to its end, up to this many rows and columns.
const EXACT_SIDE: usize = 8;
/// Elsewhere it gives up after this many positions.
const MOST_POSITIONS: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Exists,
    Impossible,
    /// The search gave up.
    Unknown,
}

/// Marks that can come off only from the top: a column under gravity, and otherwise one mark.
struct Stack {
    /// Those that are left, from the bottom.
    marks: Vec<Cell>,
    /// A position's number has a digit for each stack, its height. This is the digit's word and weight.
    word: usize,
    weight: u64,
}

/// A depth-first search that takes the moves back, last first.
struct Retraction {
    rules: Rules,
    lines: Lines,
    grid: Grid,
    by_player: [Bits<MAX_WORDS>; Player::MAX],
    stacks: Vec<Stack>,
    number: [u64; MAX_WORDS],
    /// The numbers of the positions that were tried, 64 to an entry. All of 8x8 take 64 MiB.
    tried: HashMap<[u64; MAX_WORDS], u64>,
    tries_left: u64,
}

impl Game {
    /// The part of validity that takes a search, and so is left to `check`.
    #[inline]
    pub(crate) fn order(&self) -> Order {
        let variant = self.board().rules().variant();
        if variant.placement == Placement::Anywhere && variant.goal != Goal::Exactly {
            // Here the test that every board has passed is exact.
            return Order::Exists;
        }
        let start = self.start();
        Retraction::new(&start).empty(start.move_count())
    }
}

impl Retraction {
    fn new(board: &Board) -> Self {
        let (rules, size) = (board.rules(), board.rules().size());
        let is_marked = |cell: &Cell| board.mark(*cell).is_some();
        let column = |col: usize| (0..size.rows()).rev().map(move |row| Cell::new(row, col));
        let piles: Vec<Vec<Cell>> = match rules.variant().has_gravity() {
            true => (0..size.cols()).map(|col| column(col).filter(is_marked).collect()).collect(),
            false => size.cells().filter(is_marked).map(|cell| vec![cell]).collect(),
        };

        let (mut stacks, mut number, mut word, mut weight) = (Vec::new(), [0; MAX_WORDS], 0, 1_u64);
        for marks in piles {
            let height = marks.len() as u64;
            if weight.checked_mul(height + 1).is_none() {
                (word, weight) = (word + 1, 1);
            }
            stacks.push(Stack { marks, word, weight });
            number[word] += height * weight;
            weight *= height + 1;
        }
        let is_small = rules.variant().has_gravity() && size.longer_side() <= EXACT_SIDE;
        let marks_of = |index: usize| board.holding(Some(Player::from_index(index)));
        Self {
            rules,
            lines: Lines::new(rules),
            grid: board.grid().clone(),
            by_player: std::array::from_fn(marks_of),
            stacks,
            number,
            tried: HashMap::new(),
            tries_left: if is_small { u64::MAX } else { MOST_POSITIONS },
        }
    }

    /// Whether the `moves` marks that are left can all be taken back.
    fn empty(&mut self, moves: usize) -> Order {
        if moves == 0 {
            return Order::Exists;
        } else if self.tries_left == 0 {
            return Order::Unknown;
        }
        self.tries_left -= 1;
        let (size, mover) = (self.rules.size(), self.rules.turn_after(moves - 1));
        for at in 0..self.stacks.len() {
            let Stack { marks, word, weight } = &mut self.stacks[at];
            let is_movers = |cell: &mut Cell| self.grid.get(size.index(*cell)) == Some(mover);
            let Some(cell) = marks.pop_if(is_movers) else { continue };
            let (word, weight, index) = (*word, *weight, size.index(cell));
            self.number[word] -= weight;
            self.grid.set(index, None);
            self.by_player[mover.index()].toggle(index);

            // The move was legal, and the game had not ended before it. Only the mover's lines can
            // have changed: where a line must be exact, taking a mark off may leave one.
            if check_move(self.rules, &self.grid, mover, cell).is_ok()
                && self.is_new()
                && !self.lines.any_made(mover, self.by_player[mover.index()])
                && let order @ (Order::Exists | Order::Unknown) = self.empty(moves - 1)
            {
                return order;
            }

            self.by_player[mover.index()].toggle(index);
            self.grid.set(index, Some(mover));
            self.number[word] += weight;
            self.stacks[at].marks.push(cell);
        }
        Order::Impossible
    }

    /// Notes this position as tried, and says whether it was not before.
    fn is_new(&mut self) -> bool {
        let (mut entry, bit) = (self.number, 1 << (self.number[0] % 64));
        entry[0] /= 64;
        let tried = self.tried.entry(entry).or_default();
        std::mem::replace(tried, *tried | bit) & bit == 0
    }
}
