//! An exact search under any rules: depth first, with a table and few prunings.
//!
//! A spare mark can hurt under these rules, so nothing here assumes that a pass is no better than
//! a move, or that a cell on no live line does not matter.

use super::contract::{Proved, Solver, Within};
use super::schedule::Rounds;
use super::table::{Keyed, Table};
use crate::engine::boards::LineBoard;
use crate::engine::boards::zobrist::zobrist_key;
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::rules::{Bits, Board, Outcome, Player};

/// The whole position, so that two are never confused.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key<const W: usize> {
    hash: u64,
    marks: [Bits<W>; 2],
    attacker: Player,
}

impl<const W: usize> Key<W> {
    fn with(mut self, cell: usize, player: Player) -> Self {
        self.hash ^= zobrist_key(cell, player.index());
        self.marks[player.index()].insert(cell);
        self
    }
}

/// The attacker's quickest win takes at least `least` plies, and at most `most`.
#[derive(Clone, Copy)]
struct Bounds {
    least: u16,
    most: u16,
}

impl<const W: usize> Keyed for (Key<W>, Bounds) {
    type Key = Key<W>;

    fn key(&self) -> &Key<W> {
        &self.0
    }

    fn hash(key: &Key<W>) -> u64 {
        key.hash ^ key.attacker.index() as u64
    }

    fn is_proved(&self) -> bool {
        self.1.least == self.1.most
    }
}

pub(super) struct DepthFirst<const W: usize> {
    lines: LineBoard,
    table: Table<(Key<W>, Bounds)>,
    nodes: u64,
}

/// Whether the attacker wins, and a move with which the mover gets their way.
type Decision = (bool, Option<usize>);

impl<const W: usize> Solver for DepthFirst<W> {
    fn result(&mut self, board: &Board, meter: &mut Meter) -> Option<Proved> {
        let (mover, to_end) = (board.next_player()?, board.empty_count());
        // By attacker: the plies within which there is known to be no win.
        let (mut denied, mut holding_move) = ([(mover, 0), (mover.rival(), 0)], None);
        // A search to the end can lose itself beside a short win, so deepening takes turns with it.
        Rounds::DOUBLING.run(meter, |meter, turn| {
            for (is_deepening, at) in [(true, 0), (true, 1), (false, 0), (false, 1)] {
                let (attacker, known) = &mut denied[at];
                let budget = Budget::nodes(if is_deepening { turn / 4 } else { turn });
                let win = meter.lend(budget, |meter| {
                    while *known < to_end {
                        let plies = if is_deepening { *known + 1 } else { to_end };
                        match self.ask(board, *attacker, plies, meter)? {
                            (true, cell) => return Some((Outcome::Won(*attacker), cell)),
                            (false, cell) if *attacker != mover => holding_move = cell,
                            (false, _) => {}
                        }
                        *known = plies;
                    }
                    None
                });
                if win.is_some() {
                    return win;
                }
            }
            let is_draw = denied.iter().all(|&(_, known)| known == to_end);
            is_draw.then_some((Outcome::Draw, holding_move))
        })
    }

    fn mate(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        meter: &mut Meter,
    ) -> Option<Within> {
        let (wins, cell) = self.ask(board, attacker, plies, meter)?;
        let cell = cell.map(|cell| board.rules().size().cell(cell));
        Some(if wins { Within::Yes(cell) } else { Within::No })
    }
}

impl<const W: usize> DepthFirst<W> {
    pub fn new(board: &Board, memory: usize) -> Self {
        Self { lines: LineBoard::new(board), table: Table::new(memory), nodes: 0 }
    }

    fn ask(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        meter: &mut Meter,
    ) -> Option<Decision> {
        self.lines.set(board);
        let blank = Key { hash: 0, marks: [Bits::EMPTY; 2], attacker };
        let marks = (0..board.rules().size().area())
            .filter_map(|cell| Some((cell, board.grid().get(cell)?)));
        let key = marks.fold(blank, |key, (cell, player)| key.with(cell, player));
        if meter.is_spent() { None } else { self.expand(key, plies, meter) }
    }

    /// Whether the attacker wins an unfinished game within `plies`; `None` once told to stop.
    fn wins(&mut self, key: Key<W>, plies: usize, meter: &mut Meter) -> Option<bool> {
        // A position costs more on a larger board, and so counts as more nodes.
        self.nodes += W as u64;
        meter.count(W as u64);
        if self.nodes.is_multiple_of(64 * W as u64) && meter.is_spent() {
            return None;
        }
        if self.is_out_of_reach(key.attacker, plies) {
            return Some(false);
        }
        let mut bounds =
            self.table.get(&key).map_or(Bounds { least: 0, most: u16::MAX }, |known| known.1);
        if (bounds.least..bounds.most).contains(&(plies as u16)) {
            let start = self.nodes;
            if self.expand(key, plies, meter)?.0 {
                bounds.most = plies as u16;
            } else {
                bounds.least = plies as u16 + 1;
            }
            self.table.put((key, bounds), self.nodes - start);
        }
        Some(usize::from(bounds.most) <= plies)
    }

    /// A win takes a line, and its maker has only so many marks to come.
    fn is_out_of_reach(&self, attacker: Player, plies: usize) -> bool {
        let maker = self.lines.rules().winner_by_line_of(attacker);
        let marks = (plies + usize::from(maker == self.lines.mover())) / 2;
        self.lines.least_need(maker).is_none_or(|need| need > marks)
    }

    fn expand(&mut self, key: Key<W>, plies: usize, meter: &mut Meter) -> Option<Decision> {
        let (mover, is_misere) = (self.lines.mover(), self.lines.rules().variant().is_misere());
        let attacks = mover == key.attacker;
        if plies == 0 {
            return Some((false, None));
        }
        if let Some(win) = self.lines.wins().first() {
            return Some((attacks, Some(win)));
        }
        // Any other move loses as soon as a move can, so it serves neither side better than these.
        // None of these completes a line.
        let safe = self.lines.safe_moves();
        if safe.is_empty() {
            let plies_to_lose = if is_misere { 1 } else { 2 };
            return Some((
                !attacks && plies >= plies_to_lose && !self.lines.legal().is_empty(),
                None,
            ));
        }
        for cell in self.lines.ordered(safe) {
            self.lines.play(cell);
            let wins = self.wins(key.with(cell, mover), plies - 1, meter);
            self.lines.undo(cell);
            if wins? == attacks {
                return Some((attacks, Some(cell)));
            }
        }
        Some((!attacks, None))
    }
}
