//! The solver for gravity, on bitboards of one word.

mod bitboard;
mod search;
mod table;
mod word;

use super::contract::{Proved, Solver, Within};
use super::schedule::race;
use super::table::{Keyed, Table};
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::rules::{Board, Cell, GravityRules, Outcome, Player};
use bitboard::Score;
use search::{POSITIONS_A_NODE, Search, Shared};
use table::{Bounds, KEY_BITS, Memory, PackedTable};
use word::Word;

/// A question gets this many positions before other threads are started.
const ALONE: u64 = 20_000;

/// `None` if the board, with a spare row, has more than 128 cells.
pub(super) fn solver(
    rules: GravityRules,
    threads: usize,
    memory: usize,
) -> Option<Box<dyn Solver>> {
    let bits = (rules.size().rows() + 1) * rules.size().cols();
    Some(match rules.k() {
        _ if bits > u128::BITS as usize => return None,
        4 if bits <= KEY_BITS as usize => {
            Box::new(GravitySolver::<u64, PackedTable, 4>::new(rules, threads, memory))
        }
        _ => Box::new(GravitySolver::<u128, WideTable, 0>::new(rules, threads, memory)),
    })
}

struct GravitySolver<W, T, const K: usize> {
    rules: GravityRules,
    shared: Shared<W, T, K>,
    threads: usize,
    positions: u64,
}

impl<W: Word + Default, T: Memory<W>, const K: usize> Solver for GravitySolver<W, T, K> {
    fn result(&mut self, board: &Board, meter: &mut Meter) -> Option<Proved> {
        let mover = board.next_player()?;
        for (target, outcome) in [(1, Outcome::Won(mover)), (0, Outcome::Draw)] {
            if let Some(cell) = self.reach(board, target, meter)? {
                return Some((outcome, Some(self.rules.size().index(cell))));
            }
        }
        Some((Outcome::Won(mover.rival()), None))
    }

    fn mate(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        meter: &mut Meter,
    ) -> Option<Within> {
        let score = (1 + board.empty_count() - plies) as Score;
        Some(if board.next_player() == Some(attacker) {
            self.reach(board, score, meter)?.map_or(Within::No, |cell| Within::Yes(Some(cell)))
        } else {
            self.reach(board, 1 - score, meter)?.map_or(Within::Yes(None), |_| Within::No)
        })
    }
}

impl<W: Word + Default, T: Memory<W>, const K: usize> GravitySolver<W, T, K> {
    fn new(rules: GravityRules, threads: usize, memory: usize) -> Self {
        let shared = Shared::new(rules.size().rows(), rules.size().cols(), rules.k(), memory);
        Self { rules, shared, threads, positions: 0 }
    }

    /// A move that gives the mover at least this score, if there is one; `None` if the meter is spent first.
    fn reach(&mut self, board: &Board, target: Score, meter: &mut Meter) -> Option<Option<Cell>> {
        assert_eq!(*self.rules, board.rules());
        let (size, height) = (self.rules.size(), self.shared.frame.height);
        let bit = |cell: Cell| W::ONE << (cell.col * height + size.rows() - 1 - cell.row);
        let marks = |player: Player| {
            size.cells()
                .filter(|&cell| board.mark(cell) == Some(player))
                .fold(W::NONE, |all, cell| all | bit(cell))
        };
        let position = self
            .shared
            .frame
            .position(marks(board.last_mover().rival()), marks(board.last_mover()));
        // The search stops for the table to grow and for threads to join, and the table carries it on.
        let alone_until = self.positions + if self.threads > 1 { ALONE } else { 0 };
        while !meter.is_spent() {
            while self.positions >= self.shared.table.room() {
                self.shared.table.grow();
            }
            let (threads, until) = if self.positions < alone_until {
                (1, alone_until)
            } else {
                (self.threads, u64::MAX)
            };
            let positions = until.min(self.shared.table.room()) - self.positions;
            let search = |meter: &mut Meter| {
                Search::new(&self.shared, threads > 1, meter).root(&position, target)
            };
            let start = meter.nodes();
            let found = meter.lend(Budget::nodes(positions.div_ceil(POSITIONS_A_NODE)), |meter| {
                race(threads, meter, search, search)
            });
            self.positions += (meter.nodes() - start) * POSITIONS_A_NODE;
            if let Some(found) = found {
                return Some(size.cells().find(|&cell| bit(cell) == found));
            }
        }
        None
    }
}

/// For keys too long to pack into a word.
type WideTable = Table<WideEntry>;

#[derive(Clone, Copy)]
struct WideEntry([u64; 2], Bounds);

fn halves(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

impl Keyed for WideEntry {
    type Key = [u64; 2];

    fn key(&self) -> &[u64; 2] {
        &self.0
    }

    fn hash(key: &[u64; 2]) -> u64 {
        let [low, high] = halves(
            u128::from(key[0] ^ key[1].wrapping_mul(0xd6e8_feb8_6659_fd93)) * 0x9e37_79b9_7f4a_7c15,
        );
        low ^ high
    }

    fn is_proved(&self) -> bool {
        self.1.least == self.1.most
    }
}

impl Memory<u128> for WideTable {
    fn new(bytes: usize) -> Self {
        Table::new(bytes)
    }

    fn get(&self, key: u128) -> Bounds {
        Table::get(self, &halves(key)).map_or(Bounds::NONE, |entry| entry.1)
    }

    fn put(&self, key: u128, bounds: Bounds, work: u64) {
        Table::put(self, WideEntry(halves(key), bounds), work);
    }
}

#[cfg(test)]
mod tests {
    use super::super::depth_first::DepthFirst;
    use super::*;
    use crate::engine::Budget;
    use crate::engine::Meter;
    use crate::engine::{Computer, Level};
    use crate::rng::Rng;
    use crate::rules::{Family, Rules, Size, Variant};

    #[test]
    fn results_and_distances_agree_with_the_plain_search_on_many_sizes_and_k() {
        let (mut rng, mut results) = (Rng::new(Some(1)), [0; 3]);
        while results.iter().sum::<usize>() < 2000 {
            let size = Size::new(3 + rng.below(6), 3 + rng.below(8)).unwrap();
            let Ok(rules) = Rules::new(size).with_k([3, 4, 4, 4, 5, 5, 6][rng.below(7)]) else {
                continue;
            };
            let (mut board, empty) =
                (Board::new(rules.with_variant(Variant::GRAVITY).unwrap()), 8 + rng.below(9));
            let mut computer =
                Computer::with_rng(Level::Medium, rng.fork(results.iter().sum::<usize>() as u64));
            while board.empty_count() > empty
                && let Some(cell) =
                    computer.choose_at([Level::Easy, Level::Medium][rng.below(4).min(1)], &board)
            {
                board = board.play_next(cell).unwrap();
            }
            let Some(mover) = board.next_player() else { continue };
            let Family::Gravity(rules) = board.rules().family() else { panic!() };
            let mut solvers: [Box<dyn Solver>; 2] = [
                solver(rules, 1, 1 << 20).unwrap(),
                Box::new(DepthFirst::<2>::new(&board, 1 << 20)),
            ];
            let [quick, plain] = solvers
                .each_mut()
                .map(|solver| solver.solve(&board, &mut Meter::new(Budget::UNLIMITED)).unwrap());
            let kept = solvers[1]
                .solve(
                    &board.play_next(quick.best.unwrap()).unwrap(),
                    &mut Meter::new(Budget::UNLIMITED),
                )
                .unwrap();
            assert_eq!([quick.outcome, kept.outcome], [plain.outcome; 2], "{board}");
            let Outcome::Won(winner) = plain.outcome else {
                results[2] += 1;
                continue;
            };
            results[usize::from(winner == mover)] += 1;
            for plies in 0..=empty {
                let [quick, plain] = solvers.each_mut().map(|solver| {
                    solver.wins_within(&board, winner, plies, &mut Meter::new(Budget::UNLIMITED))
                        == Some(Within::No)
                });
                assert_eq!(quick, plain, "{board} within {plies}");
            }
        }
        assert!(results.iter().all(|&count| count > 100), "{results:?}");
    }
}
