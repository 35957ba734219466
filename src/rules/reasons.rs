//! What a move does: wins, blocks and forks. These are facts about the board, and take no search.

use super::geometry::{Direction, completes_line};
use super::legality::{check_move, points};
use super::renju::lines_at_fault;
use super::{Board, Cell, Foul, Grid, Player, Rules};

/// A player's winning cell is a legal move that would win for them at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Win,
    /// It takes a winning cell of this opponent's.
    Block(Player),
    /// It leaves the mover these winning cells, two or more.
    Fork(Vec<Cell>),
    /// It leaves the mover this one winning cell, which is new.
    Threat(Cell),
    /// It takes away every fork that this opponent had ready, on these cells.
    Defence(Player, Vec<Cell>),
}

impl Board {
    /// The marks that make the first player's move on `cell` this foul.
    #[cfg_attr(not(feature = "page"), allow(dead_code))]
    pub(crate) fn lines_at_fault(&self, cell: Cell, foul: Foul) -> Vec<Cell> {
        lines_at_fault(self.rules().size(), cell, &points(self.grid(), self.rules().first()), foul)
    }

    /// The names of a legal move's reasons, as JSON gives them.
    pub(crate) fn reason_names(&self, cell: Cell) -> Vec<&'static str> {
        let name = |reason: &Reason| match reason {
            Reason::Win => "win",
            Reason::Block(_) => "block",
            Reason::Fork(_) => "fork",
            Reason::Threat(_) => "threat",
            Reason::Defence(..) => "defence",
        };
        self.reasons(cell).iter().map(name).collect()
    }

    /// The reasons for a legal move, in the order of [`Reason`].
    pub(crate) fn reasons(&self, cell: Cell) -> Vec<Reason> {
        let (rules, mover) = (self.rules(), self.mover());
        let before = Marks { rules, grid: self.grid().clone() };
        let opponents = || rules.players().filter(|&player| player != mover);

        let is_win = before.wins(mover, cell);
        let mut reasons: Vec<Reason> = is_win.then_some(Reason::Win).into_iter().collect();
        reasons.extend(opponents().find(|&player| before.wins(player, cell)).map(Reason::Block));
        if is_win {
            // The game is over, so nobody has a move left.
            return reasons;
        }
        let after = before.with(mover, cell);
        match after.winning_cells(mover, rules.size().cells())[..] {
            [] => {}
            [only] => reasons.extend((!before.wins(mover, only)).then_some(Reason::Threat(only))),
            ref several => reasons.push(Reason::Fork(several.into())),
        }
        let defence = |player: Player| {
            let ready = before.forks(player);
            let is_defence = !ready.is_empty() && after.forks(player).is_empty();
            is_defence.then_some(Reason::Defence(player, ready))
        };
        reasons.extend(opponents().find_map(defence));
        reasons
    }
}

/// A position in which any player may move, since a threat is what one could do out of turn.
struct Marks {
    rules: Rules,
    grid: Grid,
}

impl Marks {
    fn with(&self, player: Player, cell: Cell) -> Self {
        let mut grid = self.grid.clone();
        grid.set(self.rules.size().index(cell), Some(player));
        Self { rules: self.rules, grid }
    }

    fn is_legal(&self, player: Player, cell: Cell) -> bool {
        check_move(self.rules, &self.grid, player, cell).is_ok()
    }

    /// Under misère no move wins at once, so no move has a reason.
    fn wins(&self, player: Player, cell: Cell) -> bool {
        let is_own = |index: usize| self.grid.get(index) == Some(player);
        !self.rules.variant().is_misere()
            && completes_line(self.rules, player, cell, is_own)
            && self.is_legal(player, cell)
    }

    /// Row by row.
    fn winning_cells(&self, player: Player, among: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = among.filter(|&cell| self.wins(player, cell)).collect();
        cells.sort_by_key(|&cell| self.rules.size().index(cell));
        cells.dedup();
        cells
    }

    fn forks(&self, player: Player) -> Vec<Cell> {
        let (rules, reach) = (self.rules, self.rules.k() as isize);
        let known = self.winning_cells(player, rules.size().cells());
        let is_fork = |&cell: &Cell| {
            // A mark can make a new winning cell only on a line through it.
            let along = |direction: Direction| {
                (1 - reach..reach).filter_map(move |steps| direction.follow(rules, cell, steps))
            };
            let near = Direction::ALL.into_iter().flat_map(along).chain(known.iter().copied());
            self.with(player, cell).winning_cells(player, near).len() >= 2
        };
        let plays_on = |cell: &Cell| self.is_legal(player, *cell) && !known.contains(cell);
        rules.size().cells().filter(plays_on).filter(is_fork).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rng::Rng;
    use crate::rules::{Lines, MAX_WORDS, Size, Variant};

    /// The definitions, with every cell tried and every line of the board looked at.
    fn defined(board: &Board, cell: Cell) -> Vec<&'static str> {
        let (rules, size, lines) = (board.rules(), board.rules().size(), Lines::new(board.rules()));
        let (mover, before) = (board.next_player().unwrap(), board.grid());
        let with =
            |grid: &Grid, player, cell| Marks { rules, grid: grid.clone() }.with(player, cell).grid;
        let legal = |grid: &Grid, player| -> Vec<Cell> {
            size.cells().filter(|&cell| check_move(rules, grid, player, cell).is_ok()).collect()
        };
        let has_line = |grid: &Grid, player| {
            lines.any_made(player, grid.holding::<MAX_WORDS>(size, Some(player)))
        };
        let winning = |grid: &Grid, player| -> Vec<Cell> {
            let is_open = !rules.players().any(|player| has_line(grid, player));
            let can_win = is_open && rules.winner_by_line_of(player) == player;
            let wins = |&cell: &Cell| can_win && has_line(&with(grid, player, cell), player);
            legal(grid, player).into_iter().filter(wins).collect()
        };
        let (after, rival) = (with(before, mover, cell), mover.rival());
        let can_fork = |grid: &Grid| {
            legal(grid, rival)
                .into_iter()
                .any(|at| winning(&with(grid, rival, at), rival).len() > 1)
        };
        let (had, left) = (winning(before, mover), winning(&after, mover));
        let definitions = [
            ("win", had.contains(&cell)),
            ("block", winning(before, rival).contains(&cell)),
            ("fork", left.len() > 1),
            ("threat", left.len() == 1 && !had.contains(&left[0])),
            ("defence", !had.contains(&cell) && can_fork(before) && !can_fork(&after)),
        ];
        definitions.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
    }

    fn check(board: &Board, cell: Cell) {
        assert_eq!(board.reason_names(cell), defined(board, cell), "{cell} on {board}");
    }

    fn empty(rows: usize, cols: usize, k: usize, name: &str) -> Board {
        let rules = Rules::new(Size::new(rows, cols).unwrap()).with_k(k).unwrap();
        Board::new(rules.with_variant(name.parse::<Variant>().unwrap()).unwrap())
    }

    #[test]
    fn reasons_are_as_defined_on_every_position_of_small_boards() {
        let small =
            ["plain", "misere", "wrap", "gravity,misere", "misere,wrap"].map(|name| (3, name));
        for (cols, name) in small.into_iter().chain([(4, "gravity"), (3, "exact")]) {
            let mut level = HashSet::from([empty(3, cols, 3, name)]);
            while !level.is_empty() {
                for board in &level {
                    board.legal_moves().for_each(|cell| check(board, cell));
                }
                level = level.iter().flat_map(Board::successors).map(|(_, next)| next).collect();
            }
        }
    }

    /// Overlines and fouls need more room than can be searched whole.
    #[test]
    fn and_in_random_games_on_larger_ones() {
        let rng = &mut Rng::new(Some(1));
        for start in [empty(4, 6, 3, "exact"), empty(7, 7, 5, "renju"), empty(5, 6, 4, "wrap")] {
            for _ in 0..20 {
                let mut board = start.clone();
                while let moves @ [_, ..] = &Vec::from_iter(board.legal_moves())[..] {
                    let cell = moves[rng.below(moves.len())];
                    check(&board, cell);
                    board = board.play_next(cell).unwrap();
                }
            }
        }
    }
}
