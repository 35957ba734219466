//! `ttt analyse`

use std::time::Duration;

use serde_json::json;

use super::flags::{NotationFlags, solver};
use super::help::notes;
use crate::engine::analysis::{MEMORY, analyse_with};
use crate::engine::{Budget, MoveAnalysis};
use crate::io::{Failure, Filter, Inputs, Output};
use crate::notation::json::{pair, pairs, share};
use crate::notation::line::{outcome_word, result_word};
use crate::notation::parse_seconds;
use crate::render::why::why;
use crate::rules::Outcome;

const FILTER: Filter =
    Filter { example: "echo '7,7 7,8 8,8 size=15' | ttt analyse --letters", needs_board: false };

const NOTES: &str = "\
Prints P R C for each move, the best first, and then its proved result (1, 2 or draw)
or, after ~, an estimate of the mover's score from 0 to 1. It takes two players.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// How many moves; 0 for all
    #[arg(long, value_name = "N", default_value = "3")]
    top: usize,
    /// Seconds for each board [default: a fixed amount of work]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Say what each move does, and follow a proved line to its end
    #[arg(long)]
    why: bool,
    /// Print board, result, score and moves as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let top = if self.top == 0 { usize::MAX } else { self.top };
        FILTER.each_board(&self.inputs, out, |board, place, out| {
            let budget = self.time.map_or(Budget::usual(board), Budget::time);
            let mut solver = solver(board, 1, MEMORY, place)?;
            let analysis = analyse_with(&mut *solver, board, top, budget);
            let name = |cell| self.notation.chosen().cell(board.rules().size(), cell);
            let mut sentence = |found: &MoveAnalysis| match found.outcome.and_then(Outcome::winner)
            {
                Some(winner) => why(board, &solver.proved_line(board, found.cell, winner), &name),
                None => why(board, &[found.cell], &name),
            };
            if self.json {
                let mut moves = Vec::new();
                for found in &analysis.moves {
                    let mut report = json!({
                        "move": pair(found.cell),
                        "result": result_word(found.outcome),
                        "score": share(found.score),
                        "pv": pairs(&found.pv),
                        "reasons": board.reason_names(found.cell),
                    });
                    if self.why {
                        report["why"] = sentence(found).into();
                    }
                    moves.push(report);
                }
                let report = json!({
                    "board": board.to_string(),
                    "result": result_word(analysis.outcome),
                    "score": share(analysis.score),
                    "moves": moves,
                });
                out.json_for(place, &report);
            } else {
                out.paragraph();
                for found in &analysis.moves {
                    let proved = found.outcome.map(outcome_word);
                    let mut word = proved.map_or(format!("~{:.2}", found.score), String::from);
                    word.extend(self.why.then(|| format!(" {}", sentence(found))));
                    out.a_move(board, found.cell, self.notation.chosen(), Some(&word));
                }
            }
            out.send_if_slow()
        })
    }
}
