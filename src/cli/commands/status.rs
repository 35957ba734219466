//! `ttt status`

use crate::cli::input::Inputs;
use crate::cli::stream::Filter;
use crate::cli::{Failure, Output};
use crate::notation::json::Status;

const FILTER: Filter = Filter { example: "echo 'XXX/OO./...' | ttt status", needs_board: false };
const NOTES: &str = "\
Keys: board, rows, cols, k, players, first, symbols, cells, moves,
state (playing, won or draw), next, winner, line, rules, legal. More may be added.
Every filter reads these objects as boards.";

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, FILTER.example))]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        FILTER.each_board(&self.inputs, out, |board, place, out| {
            out.json_for(place, &Status::of(board));
            Ok(())
        })
    }
}
