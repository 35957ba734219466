//! `ttt canon`

use crate::cli::input::Inputs;
use crate::cli::stream::Filter;
use crate::cli::{Failure, Output};

const FILTER: Filter =
    Filter { example: "ttt new | ttt expand | ttt canon | sort -u", needs_board: false };
const NOTES: &str = "\
Of the rotations and reflections that keep the size, this is the one whose line
sorts first bytewise, so boards that are alike become equal.";

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, FILTER.example))]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        FILTER.each_board(&self.inputs, out, |board, _, out| {
            board.make_canonical();
            out.board(board);
            Ok(())
        })
    }
}
