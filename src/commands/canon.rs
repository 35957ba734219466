//! `ttt canon`

use super::help::notes;
use crate::io::stream::SmallCanon;
use crate::io::{Failure, Filter, Inputs, Output};

const FILTER: Filter =
    Filter { example: "ttt new | ttt expand | ttt canon | sort -u", needs_board: false };
const NOTES: &str = "\
Of the rotations and reflections that keep the game, this is the one whose line
sorts first bytewise, so boards that are alike become equal.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// Print the game line, with every move turned as the board is
    #[arg(long)]
    record: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        if self.record {
            return FILTER.each_game(&self.inputs, out, |game, _, out| {
                out.game(&game.canonical());
                Ok(())
            });
        }
        let mut small: Option<SmallCanon> = None;
        FILTER.each_board(&self.inputs, out, |board, _, out| {
            let rules = board.rules();
            if rules.size().area() > SmallCanon::MAX_CELLS {
                out.board(&board.canonical());
                return Ok(());
            }
            small.take_if(|small| small.rules() != rules);
            let image = small.get_or_insert_with(|| SmallCanon::new(rules)).least_image(board);
            out.grid(board.rules(), board.symbols(), image);
            Ok(())
        })
    }
}
