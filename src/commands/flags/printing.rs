//! The flags that say how moves and games are printed.

use crate::io::Output;
use crate::notation::Notation;
use crate::rules::Game;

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

#[derive(clap::Args)]
pub(crate) struct RecordFlag {
    /// Print the game line, with every move so far, in place of the board
    #[arg(long)]
    record: bool,
}

impl RecordFlag {
    #[inline]
    pub fn print(&self, game: &Game, out: &mut Output) {
        if self.record { out.game(game) } else { out.board(game.board()) }
    }
}
