//! Which move lies between two boards.

use super::{Board, Cell, IllegalMove};

/// Why one board is not a single move on from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoMove {
    #[error("the settings differ")]
    Settings,
    #[error("no move was made")]
    Same,
    #[error("the mark on cell {0} was changed")]
    Changed(Cell),
    #[error("{0} marks were added")]
    Several(usize),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl Board {
    /// The legal move that turns this board into `next`.
    pub(crate) fn move_to(&self, next: &Self) -> Result<Cell, NoMove> {
        if (self.rules(), self.symbols()) != (next.rules(), next.symbols()) {
            return Err(NoMove::Settings);
        }
        self.turn()?;
        let differing =
            || self.rules().size().cells().filter(|&cell| self.mark(cell) != next.mark(cell));
        if let Some(cell) = differing().find(|&cell| self.mark(cell).is_some()) {
            return Err(NoMove::Changed(cell));
        }
        // Both boards are valid, so a single new mark is that of the player to move.
        match next.move_count() - self.move_count() {
            0 | 1 => {
                let cell = differing().next().ok_or(NoMove::Same)?;
                self.play_next(cell)?;
                Ok(cell)
            }
            added => Err(NoMove::Several(added)),
        }
    }
}
