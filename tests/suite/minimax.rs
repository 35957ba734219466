//! Plain minimax, and random positions that it can finish: the yardstick for the engine.

use std::collections::HashMap;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use ttt::{Board, Budget, Cell, Outcome, Player, Rules, Size, Variant};

use crate::plain::{Referee, after, numbers, spell, windows};

/// For the player to move: 0 is a draw, and a win or loss is further from 0 the sooner it comes.
pub type Score = i32;

/// Tries every move to the end of the game, on any board with at most 64 empty cells. It prunes nothing.
pub struct Minimax {
    /// The cells that were empty at the start. Bit n of a set stands for the nth of them.
    empty: Vec<usize>,
    start: Vec<usize>,
    referee: Referee,
    /// Under plain rules, which the longest comparisons use, a line is quicker to see by bits. For
    /// each player: what each line that they could still complete was lacking at the start.
    gaps: Option<[Vec<u64>; 2]>,
    known: HashMap<[u64; 2], Score>,
}

impl Minimax {
    /// For `start` and the boards that play leads to from it.
    pub fn new(start: &Board) -> Self {
        let (cells, rules) = (numbers(start), start.rules());
        let empty: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] == 0).collect();
        let gaps = |number: usize| {
            let live = windows(rules)
                .into_iter()
                .filter(|line| line.iter().all(|&at| cells[at] != 3 - number));
            live.map(|line| {
                (0..empty.len()).filter(|&n| line.contains(&empty[n])).map(|n| 1_u64 << n).sum()
            })
            .collect()
        };
        let gaps = (rules.variant() == Variant::PLAIN).then(|| [1, 2].map(gaps));
        Self { empty, start: cells, referee: Referee::new(rules), gaps, known: HashMap::new() }
    }

    pub fn score(&mut self, board: &Board) -> Score {
        let cells = numbers(board);
        let marks = [1, 2].map(|number| {
            (0..self.empty.len())
                .filter(|&n| cells[self.empty[n]] == number)
                .map(|n| 1_u64 << n)
                .sum()
        });
        self.search(marks, mover(board).number() - 1)
    }

    /// Whether the game is won, and if so by the mover; and the legal moves among `empty`.
    fn judge(&self, marks: [u64; 2], mover: usize, empty: u64) -> (Option<bool>, u64) {
        if let Some(gaps) = &self.gaps {
            return (
                gaps[1 - mover].iter().any(|gap| gap & !marks[1 - mover] == 0).then_some(false),
                empty,
            );
        }
        let mut cells = self.start.clone();
        for (n, &at) in self.empty.iter().enumerate() {
            cells[at] = (marks[0] >> n & 1) as usize + 2 * (marks[1] >> n & 1) as usize;
        }
        match self.referee.outcome(&cells) {
            Some(Outcome::Won(winner)) => (Some(winner.number() == mover + 1), 0),
            _ => (
                None,
                self.referee
                    .moves(&cells)
                    .iter()
                    .map(|at| 1 << self.empty.binary_search(at).unwrap())
                    .sum(),
            ),
        }
    }

    fn search(&mut self, marks: [u64; 2], mover: usize) -> Score {
        if let Some(&score) = self.known.get(&marks) {
            return score;
        }
        let empty = ((1_u128 << self.empty.len()) - 1) as u64 & !marks[0] & !marks[1];
        let score = match self.judge(marks, mover, empty) {
            (Some(has_won), _) => (1 + empty.count_ones() as Score) * if has_won { 1 } else { -1 },
            (None, legal) => {
                let moves = (0..self.empty.len()).map(|n| 1 << n).filter(|cell| legal & cell != 0);
                let after = moves.map(|cell| {
                    [0, 1].map(|player| marks[player] | if player == mover { cell } else { 0 })
                });
                after.map(|marks| -self.search(marks, 1 - mover)).max().unwrap_or(0)
            }
        };
        self.known.insert(marks, score);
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

/// Unfinished positions of random games in this variant, with `empty` empty cells. The players
/// keep from making lines, and mostly from threatening to.
pub fn endings(seed: u64, variant: Variant, empty: usize) -> impl Iterator<Item = Board> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    let least = if [Variant::RENJU, Variant::EXACT].contains(&variant) { 5 } else { 3 };
    std::iter::repeat_with(move || {
        let size = Size::new(least + below(4), least + below(5)).unwrap();
        let k = if variant == Variant::RENJU { 5 } else { 3 + below(3) };
        let rules = Rules::new(size).with_k(k).ok()?.with_variant(variant).ok()?;
        let mut board = Board::new(rules.with_first(Player::new(1 + below(2))?).ok()?);
        let is_quiet =
            |board: &Board| board.legal_moves().all(|cell| !is_won_by_mover(board, cell));
        while size.cells().count() > board.move_count() + empty {
            let mut moves: Vec<Cell> = board.legal_moves().collect();
            moves.sort_by_cached_key(|_| below(1000));
            let mut open = moves
                .iter()
                .map(|&cell| after(&board, cell))
                .filter(|next| next.outcome().is_none());
            board = open.clone().find(is_quiet).or_else(|| open.next())?;
        }
        Some(board)
    })
    .flatten()
}

/// `count` positions with `empty` empty cells that each take the solver `least_nodes` or more,
/// on boards of up to `longest` a side.
pub fn searched_positions(
    seed: u64,
    longest: usize,
    empty: usize,
    least_nodes: u64,
    count: usize,
) -> Vec<Board> {
    let mut random = Pcg32::seed_from_u64(seed);
    let positions =
        std::iter::repeat_with(|| walled_position(&mut random, longest, empty)).flatten();
    // The solver counts a position of a large board as several: the square of its 64-bit words.
    let weight = |board: &Board| {
        board.rules().size().cells().count().div_ceil(64).next_power_of_two().pow(2)
    };
    positions
        .filter(|board| {
            ttt::solve(board, Budget::nodes(least_nodes * weight(board) as u64)).is_err()
        })
        .take(count)
        .collect()
}

/// A board that is full but for `empty` cells that lie together. The rest starts as stripes in
/// which nobody has three in a row; marks near the hole are then swapped at random.
fn walled_position(random: &mut Pcg32, longest: usize, empty: usize) -> Option<Board> {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let (rows, cols, k) = (4 + below(longest - 3), 4 + below(longest - 3), 4 + below(4) / 3);
    let mut cells: Vec<usize> =
        (0..rows * cols).map(|at| 1 + (at / cols + at % cols / 2) % 2).collect();
    let (centre, spread) = (below(rows * cols), 2 + below(8));
    let mut near: Vec<usize> = (0..rows * cols).collect();
    near.sort_by_cached_key(|at| {
        2 * (at / cols).abs_diff(centre / cols).max((at % cols).abs_diff(centre % cols))
            + below(spread)
    });
    near.get(..empty)?.iter().for_each(|&at| cells[at] = 0);
    let rim = &near[empty..near.len().min(3 * empty)];
    for _ in 0..rim.len() / 3 {
        cells.swap(rim[below(rim.len())], rim[below(rim.len())]);
    }
    format!("{} size={rows}x{cols} k={k} first={}", spell(&cells), 1 + below(2)).parse().ok()
}

pub fn lines_of(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

pub fn is_won_by_mover(board: &Board, cell: Cell) -> bool {
    after(board, cell).outcome() == board.next_player().map(Outcome::Won)
}
