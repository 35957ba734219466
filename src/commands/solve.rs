//! `ttt solve`

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use serde_json::{Value, json};

use super::flags::{NotationFlags, SolverFlags, parse_budget};
use super::help::notes;
use crate::engine::Budget;
use crate::engine::solver::proof::{Unfinished, write_proof};
use crate::engine::solver::query::{Finding, Query};
use crate::io::{Failure, Filter, Inputs, Output};
use crate::notation::json::{pair, pairs};
use crate::notation::line::outcome_word;
use crate::rules::{Cell, with_words};

const FILTER: Filter =
    Filter { example: "ttt new | ttt play 1 0 0 | ttt solve --moves --plies", needs_board: false };
const NOTES: &str = "\
Prints 1, 2 or draw, each of them proved, or unknown with exit 1 if time runs out.
Only games of two players have such a result. A ply is one player's move.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// Print P R C and the result for each legal move
    #[arg(long)]
    moves: bool,
    /// Also prove the plies to the end, if the winner hurries and the loser delays
    #[arg(long)]
    plies: bool,
    /// Ask only who can force a win within N plies; open if neither can
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Print a proof that `ttt verify` can check, in place of the result; plain rules or wrap
    #[arg(long, conflicts_with_all = ["moves", "plies", "depth", "json"])]
    proof: bool,
    /// Print board, result, best, nodes and seconds as JSON
    #[arg(long)]
    json: bool,
    /// Seconds for each board; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_budget)]
    time: Budget,
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        if self.proof {
            return self.prove(out);
        }
        let query = Query { depth: self.depth, plies: self.plies };
        FILTER.each_board(&self.inputs, out, |board, place, out| {
            let (start, solver) = (Instant::now(), &mut *self.solver.solver(board, place)?);
            let (answer, moves, nodes) = out.while_searching(self.time, |meter| {
                if self.moves {
                    // Only JSON shows the board's own answer.
                    let (answer, moves) = query.answer_moves(solver, board, self.json, meter);
                    (answer, Some(moves), meter.nodes)
                } else {
                    (query.answer(solver, board, meter), None, meter.nodes)
                }
            })?;
            if self.json {
                let best = answer.as_ref().and_then(|answer| {
                    answer.pv.iter().flatten().next().copied().or(answer.solution?.best)
                });
                let report = json!({
                    "board": board.to_string(),
                    "result": word(&answer),
                    "best": best.map(pair),
                    "nodes": nodes,
                    "seconds": start.elapsed().as_micros() as f64 / 1e6,
                });
                let mut report = self.with_distance(report, &answer);
                if let Some(moves) = &moves {
                    let of_move = |(cell, answer): &(Cell, Option<Finding>)| {
                        let report = json!({ "move": pair(*cell), "result": word(answer) });
                        self.with_distance(report, answer)
                    };
                    report["moves"] = moves.iter().map(of_move).collect();
                }
                out.json_for(place, &report);
            } else if let Some(moves) = &moves {
                out.paragraph();
                for (cell, answer) in moves {
                    out.a_move(board, *cell, self.notation.chosen(), Some(&words(answer)));
                }
            } else {
                out.line(&words(&answer));
            }
            out.refused |= answer.is_none() || moves.iter().flatten().any(|own| own.1.is_none());
            // The answer does not wait for the table to be freed.
            out.send_if_slow()
        })
    }

    /// A proof that may run out of time is held back until it is whole. Any other goes straight out.
    fn prove(&self, out: &mut Output) -> Result<(), Failure> {
        let resources = self.solver.resources();
        FILTER.each_board(&self.inputs, out, |board, place, out| {
            let rules = board.rules().positional().filter(|rules| rules.player_count() == 2);
            let cause = "--proof takes only plain rules or wrap, for two players";
            let rules = rules.ok_or_else(|| place.failure(cause))?;
            let (mut held, mut direct) =
                (Vec::new(), BufWriter::with_capacity(1 << 16, io::stdout()));
            let sink: &mut dyn Write =
                if self.time == Budget::UNLIMITED { &mut direct } else { &mut held };
            let write = with_words!(rules.size(), W => write_proof::<W>);
            out.send()?;
            match out
                .while_searching(self.time, |meter| write(rules, board, resources, meter, sink))?
            {
                Ok(()) => direct.write_all(&held).and_then(|()| direct.flush())?,
                Err(Unfinished::Write(error)) => return Err(error.into()),
                Err(cause @ Unfinished::OutOfBudget) => {
                    out.object_to(place, cause);
                    writeln!(out, "proof 1 unknown {board}")?;
                }
            }
            Ok(())
        })
    }

    fn with_distance(&self, mut report: Value, answer: &Option<Finding>) -> Value {
        if self.plies {
            let pv = answer.as_ref().and_then(|answer| answer.pv.as_deref());
            report["plies"] = json!(pv.map(<[Cell]>::len));
            report["pv"] = json!(pv.map(pairs));
        }
        report
    }
}

fn word(answer: &Option<Finding>) -> &'static str {
    answer.as_ref().map_or("unknown", |answer| {
        answer.solution.map_or("open", |solution| outcome_word(solution.outcome))
    })
}

/// The result, and the plies if there are any.
fn words(answer: &Option<Finding>) -> String {
    match answer.as_ref().and_then(|answer| answer.pv.as_ref()) {
        Some(pv) => format!("{} {}", word(answer), pv.len()),
        None => word(answer).into(),
    }
}
