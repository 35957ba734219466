//! Plain minimax, and random positions that it can finish: the yardstick for the engine.

use std::collections::HashMap;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use ttt::{Board, Cell, Outcome, Player, Rules, Size};

use crate::plain::{after, numbers, windows};

/// For the player to move: 0 is a draw, and a win or loss is further from 0 the sooner it comes.
pub type Score = i32;

/// Tries every move to the end of the game, for boards of up to 64 cells. It prunes nothing.
pub struct Minimax {
    lines: Vec<u64>,
    all: u64,
    known: HashMap<(u64, u64), Score>,
}

impl Minimax {
    pub fn new(rules: Rules) -> Self {
        let lines = windows(rules)
            .iter()
            .map(|window| window.iter().map(|&at| 1_u64 << at).sum())
            .collect();
        Self { lines, all: u64::MAX >> (64 - rules.size().cells().count()), known: HashMap::new() }
    }

    pub fn score(&mut self, board: &Board) -> Score {
        let cells = numbers(board);
        let marks =
            |number| (0..cells.len()).filter(|&at| cells[at] == number).map(|at| 1_u64 << at).sum();
        let mover = mover(board).number();
        self.search(marks(mover), marks(3 - mover))
    }

    fn search(&mut self, mover: u64, waiter: u64) -> Score {
        if let Some(&score) = self.known.get(&(mover, waiter)) {
            return score;
        }
        let empty = self.all & !mover & !waiter;
        let score = if self.lines.iter().any(|line| line & !waiter == 0) {
            -1 - empty.count_ones() as Score
        } else {
            let moves = (0..64).map(|at| 1 << at).filter(|cell| empty & cell != 0);
            moves.map(|cell| -self.search(waiter, mover | cell)).max().unwrap_or(0)
        };
        self.known.insert((mover, waiter), score);
        score
    }

    /// The result in `ttt solve`'s words.
    pub fn result(&mut self, board: &Board) -> String {
        let mover = mover(board).number();
        match self.score(board) {
            0 => "draw".into(),
            1.. => mover.to_string(),
            _ => (3 - mover).to_string(),
        }
    }
}

/// Whose turn it is, or would be if the game were not over.
fn mover(board: &Board) -> Player {
    Player::new(1 + (board.rules().first().number() - 1 + board.move_count()) % 2).unwrap()
}

/// Every position of a game, each once.
pub fn all_positions(rules: Rules) -> Vec<Board> {
    let mut all = vec![Board::new(rules)];
    let mut seen = std::collections::HashSet::new();
    let mut next = 0;
    while let Some(board) = all.get(next).cloned() {
        all.extend(
            board
                .legal_moves()
                .map(|cell| after(&board, cell))
                .filter(|board| seen.insert(numbers(board))),
        );
        next += 1;
    }
    all
}

/// Unfinished positions on shapes up to 8x8, with k from 3 to 6 and at most `most_empty` empty cells.
///
/// Most have no win in one for either side, and empty cells that lie together, so that the
/// result takes a search.
pub fn random_positions(seed: u64, most_empty: usize) -> impl Iterator<Item = Board> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    std::iter::repeat_with(move || {
        let size = Size::new(3 + below(6), 3 + below(6)).unwrap();
        let rules = Rules::new(size)
            .with_k(3 + below(4))
            .ok()?
            .with_first(Player::new(1 + below(2))?)
            .ok()?;
        let centre = Cell::new(below(size.rows()), below(size.cols()));
        let (spread, quiet) = (1 + below(12), below(8) > 0);
        let mut order: Vec<Cell> = size.cells().collect();
        order.sort_by_cached_key(|cell| {
            2 * (cell.row.abs_diff(centre.row).max(cell.col.abs_diff(centre.col))) + below(spread)
        });
        let lines = windows(rules);
        let mut board = Board::new(rules);
        let empty = most_empty - below(4);
        while order.len() > empty {
            let is_fit = |next: &Board| {
                let cells = numbers(next);
                let threatens = |line: &Vec<usize>| {
                    let count = |number| line.iter().filter(|&&at| cells[at] == number).count();
                    count(0) == 1 && count(1).max(count(2)) + 1 == line.len()
                };
                next.outcome().is_none() && !(quiet && lines.iter().any(threatens))
            };
            let at = (0..order.len()).rev().find(|&at| is_fit(&after(&board, order[at])))?;
            board = after(&board, order.remove(at));
        }
        Some(board)
    })
    .flatten()
}

pub fn lines_of(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

pub fn is_won_by_mover(board: &Board, cell: Cell) -> bool {
    matches!(after(board, cell).outcome(), Some(Outcome::Won(_)))
}
