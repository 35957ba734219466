//! Every player's lines, in the order of their turns.

use std::cmp::Reverse;

use crate::engine::live::{LiveLine, LiveLines, empty_cells};
use crate::engine::threats::Threats;
use crate::rng::Rng;
use crate::rules::{Bits, Board, Player};

/// An unfinished position of any number of players.
#[derive(Clone)]
pub(super) struct View<const W: usize> {
    /// The mover's lines first, then those of whoever is next, and so on.
    pub seats: Vec<LiveLines<W>>,
    pub empty: Bits<W>,
}

/// How much a line is worth having: four times as much for each mark that it does not need.
pub(super) fn worth<const W: usize>(line: &LiveLine<W>) -> u64 {
    1 << (2 * (20 - line.need))
}

impl<const W: usize> View<W> {
    pub fn new(board: &Board, mover: Player) -> Self {
        let players = board.rules().player_count();
        let player = |seat| Player::from_index((mover.index() + seat) % players);
        let seats = (0..players)
            .map(|seat| {
                LiveLines::of(
                    board.rules().plain().expect("the rules are plain"),
                    board,
                    player(seat),
                )
            })
            .collect();
        Self { seats, empty: empty_cells(board) }
    }

    /// Marks `cell` for the mover, and becomes the view of the next player.
    pub fn play(&mut self, cell: usize) {
        let before = self.seats[0].clone();
        self.seats[0].set_after_own(&before, cell);
        self.seats[1..].iter_mut().for_each(|lines| lines.block(Bits::single(cell)));
        self.seats.rotate_left(1);
        self.empty -= Bits::single(cell);
    }

    pub fn after(&self, cell: usize) -> Self {
        let mut after = self.clone();
        after.play(cell);
        after
    }

    pub fn threats(&self, seat: usize) -> Threats<W> {
        Threats::of(&self.seats[seat])
    }

    /// The cells of which the mover must take one, or let another player win this round.
    ///
    /// The player `n` seats on can be stopped by the `n - 1` in between, a cell each. Once the
    /// players up to that seat have more winning cells than that, the mover has to help.
    pub fn blocks(&self) -> Option<Bits<W>> {
        let mut wins = Bits::EMPTY;
        (1..self.seats.len()).find_map(|seat| {
            wins |= self.threats(seat).wins;
            (wins.len() >= seat).then_some(wins)
        })
    }

    /// The winning cells if there are any, else the [`View::blocks`].
    pub fn urgent(&self) -> Option<Bits<W>> {
        Some(self.threats(0).wins).filter(|wins| !wins.is_empty()).or_else(|| self.blocks())
    }

    /// `cells` with how much each builds and blocks, the best first and equals in the given order.
    pub fn ranked(&self, cells: impl IntoIterator<Item = usize>) -> Vec<(usize, u64)> {
        let mut worths = vec![0; 64 * W];
        for (seat, lines) in self.seats.iter().enumerate() {
            // Building counts for more, and the others share the work of blocking.
            let share = if seat == 0 { 5 * (self.seats.len() as u64 - 1) } else { 4 };
            for line in lines.iter() {
                line.gap.into_iter().for_each(|cell| worths[cell] += share * worth(line));
            }
        }
        let mut ranked: Vec<_> = cells.into_iter().map(|cell| (cell, worths[cell])).collect();
        ranked.sort_by_key(|&(_, worth)| Reverse(worth));
        ranked
    }

    /// `cells`, the most promising first and equals in random order.
    pub fn preferred(&self, cells: Bits<W>, rng: &mut Rng) -> Vec<usize> {
        self.ranked(shuffled(cells, rng)).into_iter().map(|(cell, _)| cell).collect()
    }
}

pub(super) fn shuffled<const W: usize>(cells: Bits<W>, rng: &mut Rng) -> Vec<usize> {
    let mut cells: Vec<usize> = cells.into_iter().collect();
    rng.shuffle(&mut cells);
    cells
}
