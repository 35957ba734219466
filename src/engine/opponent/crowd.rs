//! The hard level with three or more players.
//!
//! No result can be proved here, so it searches a few moves for each player on the
//! assumption that each seeks the best share for themselves (max-n search).

use std::array;

use super::Effort;
use super::view::{View, worth};
use crate::engine::Budget;
use crate::rules::{Chance, Player};

/// Each seat's prospects, the mover's first, out of [`WHOLE`].
type Shares = [u32; Player::MAX];
const WHOLE: u32 = 1 << 20;

const ROOT_WIDTH: usize = 12;
const WIDTH: usize = 3;
/// The fixed work, in lines looked at.
const WORK: u64 = 20_000_000;

pub(super) fn choose<const W: usize>(view: &View<W>, effort: Effort, chance: &mut Chance) -> usize {
    let mut moves = view.preferred(view.urgent().unwrap_or(view.empty), chance);
    moves.truncate(ROOT_WIDTH);
    let mut best = moves[0];
    if moves.len() == 1 || view.threats(0).wins.contains(best) {
        return best;
    }
    let mut search = Search { budget: effort.until(97, WORK), work: 0 };
    for depth in 1..=view.empty.len().min(4 * view.seats.len()) {
        let Some((cell, _)) = search.best_of(view, &moves, depth) else { break };
        best = cell;
    }
    best
}

struct Search {
    budget: Budget,
    work: u64,
}

impl Search {
    /// The first of the best `moves`, and what it leads to. `None` when the budget is spent.
    fn best_of<const W: usize>(
        &mut self,
        view: &View<W>,
        moves: &[usize],
        depth: usize,
    ) -> Option<(usize, Shares)> {
        let mut best: Option<(usize, Shares)> = None;
        for &cell in moves {
            let mut shares = self.shares(&view.after(cell), depth - 1)?;
            shares[..view.seats.len()].rotate_right(1);
            // What comes later counts for a little less: win soon, and lose late.
            let even = WHOLE / view.seats.len() as u32;
            shares = shares.map(|share| (15 * share + even) / 16);
            if best.is_none_or(|(_, best)| shares[0] > best[0]) {
                best = Some((cell, shares));
            }
        }
        best
    }

    fn shares<const W: usize>(&mut self, view: &View<W>, depth: usize) -> Option<Shares> {
        self.work += 50 + view.seats.iter().map(|lines| lines.len() as u64).sum::<u64>();
        if self.budget.is_spent(self.work) {
            return None;
        }
        if !view.threats(0).wins.is_empty() {
            return Some(array::from_fn(|seat| if seat == 0 { WHOLE } else { 0 }));
        }
        let blocks = view.blocks();
        if view.empty.is_empty() || (depth == 0 && blocks.is_none()) {
            return Some(estimate(view));
        }
        // A forced block is followed past the depth, and has only its likeliest form there.
        let ranked = view.ranked(blocks.unwrap_or(view.empty));
        let moves: Vec<usize> =
            ranked.iter().take(if depth == 0 { 1 } else { WIDTH }).map(|&(cell, _)| cell).collect();
        self.best_of(view, &moves, depth.max(1)).map(|(_, shares)| shares)
    }
}

/// Shares in proportion to the worth of each player's lines, short of a certain win.
fn estimate<const W: usize>(view: &View<W>) -> Shares {
    let strength = |seat: usize| {
        view.seats.get(seat).map_or(0, |lines| 1 + lines.iter().map(worth).sum::<u64>())
    };
    let strengths: [u64; Player::MAX] = array::from_fn(strength);
    let total: u64 = strengths.iter().sum();
    strengths.map(|strength| {
        (u128::from(strength) * u128::from(WHOLE / 8 * 7) / u128::from(total)) as u32
    })
}
