//! Whether a command that moves prints the board or the whole game.

use crate::io::Output;
use crate::rules::Game;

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
