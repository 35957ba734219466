//! The game written as plainly as possible, to check the quick code against.

use std::collections::BTreeSet;

use proptest::prelude::*;
use ttt::{Board, Cell, Game, Outcome, Player, Rules, Size, Variant};

pub const VARIANTS: [Variant; 8] = [
    Variant::PLAIN,
    Variant::GRAVITY,
    Variant::MISERE,
    Variant::WRAP,
    Variant::EXACT,
    Variant::RENJU,
    Variant::GRAVITY_MISERE,
    Variant::MISERE_WRAP,
];
const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub fn has(rules: Rules, name: &str) -> bool {
    rules.variant().to_string().split(',').any(|own| own == name)
}

/// Every k cells in a row on the board, as row-by-row indices.
pub fn windows(rules: Rules) -> Vec<Vec<usize>> {
    Referee::new(rules).windows.into_iter().map(|(window, _)| window).collect()
}

/// The rule book, on lists of cells that have 0 for empty and else a player's number.
pub struct Referee {
    rules: Rules,
    /// Each with the cells beyond its ends.
    windows: Vec<(Vec<usize>, Vec<usize>)>,
    gravity: bool,
    misere: bool,
    wrap: bool,
    exact: bool,
    renju: bool,
}

impl Referee {
    pub fn new(rules: Rules) -> Self {
        let [gravity, misere, wrap, exact, renju] =
            ["gravity", "misere", "wrap", "exact", "renju"].map(|name| has(rules, name));
        let mut referee = Self { rules, windows: Vec::new(), gravity, misere, wrap, exact, renju };
        let k = rules.k() as isize;
        for start in 0..rules.size().cells().count() {
            for step in STEPS {
                let at = |n| referee.walk(start, step, n);
                let window: Vec<usize> = (0..k).filter_map(at).collect();
                let ends = [-1, k].into_iter().filter_map(at).collect();
                if window.iter().collect::<BTreeSet<_>>().len() == rules.k() {
                    referee.windows.push((window, ends));
                }
            }
        }
        referee
    }

    fn walk(&self, from: usize, (down, right): (isize, isize), n: isize) -> Option<usize> {
        let (rows, cols) = (self.rules.size().rows() as isize, self.rules.size().cols() as isize);
        let (row, col) = (from as isize / cols + n * down, from as isize % cols + n * right);
        let is_inside = (0..rows).contains(&row) && (0..cols).contains(&col);
        (is_inside || self.wrap)
            .then(|| (row.rem_euclid(rows) * cols + col.rem_euclid(cols)) as usize)
    }

    pub fn mover(&self, cells: &[usize]) -> usize {
        let moves = cells.iter().filter(|&&mark| mark != 0).count();
        1 + (self.rules.first().number() - 1 + moves) % self.rules.player_count()
    }

    /// The cells that lie in a line that counts.
    pub fn cells_in_lines(&self, cells: &[usize]) -> BTreeSet<usize> {
        let counts = |(window, ends): &&(Vec<usize>, Vec<usize>)| {
            let owner = cells[window[0]];
            let is_exact = self.exact || (self.renju && owner == self.rules.first().number());
            owner != 0
                && window.iter().all(|&at| cells[at] == owner)
                && !(is_exact && ends.iter().any(|&at| cells[at] == owner))
        };
        self.windows.iter().filter(counts).flat_map(|(window, _)| window).copied().collect()
    }

    pub fn outcome(&self, cells: &[usize]) -> Option<Outcome> {
        match self.cells_in_lines(cells).first() {
            Some(&at) => {
                Player::new(if self.misere { 3 - cells[at] } else { cells[at] }).map(Outcome::Won)
            }
            None => self.moves(cells).is_empty().then_some(Outcome::Draw),
        }
    }

    /// The legal moves, if nobody has a line.
    pub fn moves(&self, cells: &[usize]) -> Vec<usize> {
        let is_restricted = self.renju && self.mover(cells) == self.rules.first().number();
        let floats =
            |at: usize| self.gravity && cells.get(at + self.rules.size().cols()) == Some(&0);
        (0..cells.len())
            .filter(|&at| {
                cells[at] == 0 && !floats(at) && !(is_restricted && self.is_foul(cells, at))
            })
            .collect()
    }

    fn marked(&self, cells: &[usize], at: usize) -> Vec<usize> {
        let mut cells = cells.to_vec();
        cells[at] = self.rules.first().number();
        cells
    }

    /// The unbroken marks through `at`.
    fn run(&self, cells: &[usize], at: usize, step: (isize, isize)) -> BTreeSet<usize> {
        let way = |sign: isize| {
            (0..)
                .map_while(move |n| self.walk(at, step, sign * n))
                .take_while(|&other| cells[other] == cells[at])
        };
        way(1).chain(way(-1)).collect()
    }

    /// Each empty cell that makes the run through `at` just this long, with the run's other cells.
    fn extensions(
        &self,
        cells: &[usize],
        at: usize,
        step: (isize, isize),
        length: usize,
    ) -> Vec<(usize, BTreeSet<usize>)> {
        let near =
            (-4..=4).filter_map(|n| self.walk(at, step, n)).filter(|&other| cells[other] == 0);
        near.filter_map(|other| {
            let mut run = self.run(&self.marked(cells, other), at, step);
            (run.len() == length && run.remove(&other)).then_some((other, run))
        })
        .collect()
    }

    fn makes_five(&self, cells: &[usize], at: usize) -> bool {
        STEPS.iter().any(|&step| self.run(&self.marked(cells, at), at, step).len() == 5)
    }

    fn is_foul(&self, before: &[usize], at: usize) -> bool {
        let cells = &self.marked(before, at);
        let fours = |cells: &[usize], step| -> Vec<BTreeSet<usize>> {
            self.extensions(cells, at, step, 5).into_iter().map(|(_, four)| four).collect()
        };
        let is_three = |&&step: &&(isize, isize)| {
            self.extensions(cells, at, step, 4).into_iter().any(|(next, _)| {
                let is_straight = matches!(&fours(&self.marked(cells, next), step)[..], [one, other] if one == other);
                is_straight && !self.makes_five(cells, next) && !self.is_foul(cells, next)
            })
        };
        !self.makes_five(before, at)
            && (STEPS.iter().any(|&step| self.run(cells, at, step).len() > 5)
                || STEPS.iter().flat_map(|&step| fours(cells, step)).collect::<BTreeSet<_>>().len()
                    > 1
                || STEPS.iter().filter(is_three).count() > 1)
    }
}

pub fn numbers(board: &Board) -> Vec<usize> {
    board.rules().size().cells().map(|cell| board.mark(cell).map_or(0, Player::number)).collect()
}

pub fn spell(cells: &[usize]) -> String {
    let word = |&number: &usize| {
        if number == 0 { "_".into() } else { number.to_string() }
    };
    cells.iter().map(word).collect::<Vec<_>>().join(" ")
}

pub fn after(board: &Board, cell: Cell) -> Board {
    board.play(board.next_player().unwrap(), cell).unwrap()
}

/// The game whose positions these are.
pub fn game_of(boards: &[Board]) -> Game {
    let mut game = Game::new(boards[0].clone());
    for [before, after] in boards.array_windows() {
        game.play(before.legal_moves().find(|&cell| after.mark(cell).is_some()).unwrap()).unwrap();
    }
    game
}

/// Any rules with sides up to `longest`, in any variant.
pub fn any_rules(longest: usize) -> impl Strategy<Value = Rules> {
    (any_plain_rules(longest), 0..10_usize).prop_map(|(rules, variant)| {
        let variant = *VARIANTS.get(variant).unwrap_or(&Variant::PLAIN);
        let for_two = || {
            rules
                .with_first(Player::new(1 + rules.first().number() % 2)?)
                .ok()?
                .with_players(2)
                .ok()
        };
        let fitting = [Some(rules), for_two(), for_two().and_then(|rules| rules.with_k(5).ok())];
        fitting
            .into_iter()
            .flatten()
            .find_map(|rules| rules.with_variant(variant).ok())
            .unwrap_or(rules)
    })
}

fn any_plain_rules(longest: usize) -> impl Strategy<Value = Rules> {
    (3..=longest, 3..=longest, 0..60_usize, 2..=6_usize, 0..6_usize).prop_map(
        |(rows, cols, k, players, first)| {
            // Short lines are the ones that random play completes, so half of the games get one.
            let choices = if k % 2 == 0 { 3 } else { 18 };
            let k = 3 + k / 2 % choices.min(rows.max(cols) - 2);
            let rules = Rules::new(Size::new(rows, cols).unwrap()).with_k(k).unwrap();
            rules
                .with_players(players)
                .unwrap()
                .with_first(Player::new(1 + first % players).unwrap())
                .unwrap()
        },
    )
}

/// The boards of a random game, from the empty one to its end.
pub fn any_game(longest: usize) -> impl Strategy<Value = Vec<Board>> {
    any_rules(longest).prop_flat_map(|rules| {
        Just(rules.size().cells().collect::<Vec<_>>()).prop_shuffle().prop_map(move |mut order| {
            let mut game = vec![Board::new(rules)];

            while let last = game.last().unwrap()
                && let Some(at) = order.iter().position(|&cell| last.play_next(cell).is_ok())
            {
                game.push(after(last, order.remove(at)));
            }
            game
        })
    })
}
