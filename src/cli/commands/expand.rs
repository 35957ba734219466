//! `ttt expand`

use crate::cli::input::Inputs;
use crate::cli::stream::Filter;
use crate::cli::{Failure, Output};

const FILTER: Filter = Filter {
    example: "ttt new | ttt expand | ttt expand | ttt canon | sort -u",
    needs_board: false,
};
const NOTES: &str = "Boards come in the order of `ttt moves`. A finished board gives none.";

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, FILTER.example))]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        FILTER.each_board(&self.inputs, out, |board, _, out| {
            board.successors().for_each(|(_, after)| out.board(&after));
            Ok(())
        })
    }
}
