//! How moves are written.

use crate::notation::Notation;

#[derive(clap::Args)]
pub(crate) struct NotationFlags {
    /// Write cells as h8: the letter is the column, and row 1 is at the bottom
    #[arg(long)]
    letters: bool,
    /// Write cells as one number, counted row by row from 1
    #[arg(long, conflicts_with = "letters")]
    numbers: bool,
}

impl NotationFlags {
    pub fn chosen(&self) -> Notation {
        if self.letters { Notation::Letters } else { Notation::numbers_if(self.numbers) }
    }
}
