//! Where a mark may go. Nothing else decides that.

use super::{Cell, Grid, IllegalMove, Placement, Player, Rules};

/// Whether `player` may mark `cell`, if the game is open and it is their turn.
#[inline]
pub(crate) fn check_move(
    rules: Rules,
    grid: &Grid,
    _: Player,
    cell: Cell,
) -> Result<(), IllegalMove> {
    let size = rules.size();
    if !size.contains(cell) {
        return Err(IllegalMove::OffBoard(size));
    }
    if let Some(owner) = grid.get(size.index(cell)) {
        return Err(IllegalMove::Taken(cell, owner));
    }
    match rules.variant().placement {
        Placement::Anywhere => Ok(()),
    }
}
