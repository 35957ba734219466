//! Whether places are printed as numbers or as `h8`.

use crate::notation::Notation;

#[derive(clap::Args)]
pub(crate) struct LettersFlag {
    /// Write places as h8: the letter is the column, and row 1 is at the bottom
    #[arg(long)]
    letters: bool,
}

impl LettersFlag {
    pub fn notation(&self) -> Notation {
        if self.letters { Notation::Letters } else { Notation::Numbers }
    }
}
