//! `ttt status`

use super::help::notes;
use crate::io::{Failure, Filter, Inputs, Item, Output};
use crate::notation::json::Status;

const FILTER: Filter = Filter { example: "echo 'XXX/OO./...' | ttt status", needs_board: false };
const NOTES: &str = "\
Keys: board, rows, cols, k, players, first, symbols, cells, moves,
state (playing, won or draw), next, winner, line, rules, legal. More may be added.
Every filter reads these objects as boards.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// Answer a bad line with {"error":...} and go on; exit 1 at the end
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        FILTER.each_item(&self.inputs, out, |item, place, out| {
            match item {
                Item::Game(game) => out.json_for(place, &Status::of(game.board())),
                Item::Bad(cause) if self.keep_going => {
                    out.json_for(place, &serde_json::json!({ "error": cause.to_string() }));
                    out.refused = true;
                }
                Item::Bad(cause) => return Err(place.failure(cause)),
                Item::Break => {}
            }
            Ok(())
        })
    }
}
