//! `ttt winner`

use super::help::notes;
use crate::io::{Failure, Filter, Inputs, Output};
use crate::notation::line::outcome_word;
use crate::rules::Outcome;

const FILTER: Filter = Filter { example: "echo 'XXX/OO./...' | ttt winner", needs_board: true };
const NOTES: &str = "An empty line means that the game goes on. All three answers exit 0.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// Print the winner's symbol in place of the number
    #[arg(long)]
    symbol: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        FILTER.each_board(&self.inputs, out, |board, _, out| {
            out.line(match board.outcome() {
                Some(Outcome::Won(winner)) if self.symbol => board.symbol(winner),
                Some(outcome) => outcome_word(outcome),
                None => "",
            });
            Ok(())
        })
    }
}
