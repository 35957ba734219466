//! `ttt expand`

use super::flags::RecordFlag;
use super::help::notes;
use crate::io::{Failure, Filter, Inputs, Output};
use crate::rules::Cell;

const FILTER: Filter = Filter {
    example: "ttt new | ttt expand | ttt expand | ttt canon | sort -u",
    needs_board: false,
};
const NOTES: &str = "Boards come in the order of `ttt moves`. A finished board gives none.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    #[command(flatten)]
    record: RecordFlag,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let mut moves: Vec<Cell> = Vec::new();
        FILTER.each_game(&self.inputs, out, |game, _, out| {
            moves.extend(game.board().legal_moves());
            for cell in moves.drain(..) {
                game.play(cell).expect("the move is legal");
                self.record.print(game, out);
                game.undo();
            }
            Ok(())
        })
    }
}
