//! The levels that do not search.

use crate::engine::view::{View, shuffled};
use crate::rng::Rng;
use crate::rules::Bits;

/// Takes a win, blocks four times in five, and otherwise glances at a few cells.
pub(super) fn easy<const W: usize>(view: &View<W>, rng: &mut Rng) -> usize {
    let wins = view.threats(0).wins;
    let cells = match view.blocks() {
        _ if !wins.is_empty() => wins,
        Some(blocks) if rng.below(5) > 0 => blocks,
        _ => view.empty,
    };
    let mut glanced = shuffled(cells, rng);
    glanced.truncate(1 + cells.len() / 10);
    view.ranked(glanced)[0].0
}

/// Wins, blocks, forks and spoils the next player's fork, but never sees one being prepared.
pub(super) fn medium<const W: usize>(view: &View<W>, rng: &mut Rng) -> usize {
    let forks = |seat: usize| {
        let cells: Bits<W> =
            view.threats(seat).forks(&view.seats[seat]).map(|fork| fork.cell).collect();
        (!cells.is_empty()).then_some(cells)
    };
    let cells = view.urgent().or_else(|| forks(0)).or_else(|| forks(1)).unwrap_or(view.empty);
    let ranked = view.ranked(cells);
    let good = ranked.iter().take_while(|&&(_, worth)| 8 * worth >= 7 * ranked[0].1).count();
    ranked[rng.below(good)].0
}
