//! `ttt solve`

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::book_file::BookWriter;
use super::flags::{BookFlags, NotationFlags, SolverFlags, parse_budget, solver};
use super::help::notes;
use super::searching::while_searching;
use crate::engine::solver::proof::{Unfinished, write_proof};
use crate::engine::solver::query::{Finding, Findings, Query};
use crate::engine::solver::{Resources, Solver};
use crate::engine::{Budget, Budgeted, Meter, OutOfBudget};
use crate::io::{Failure, Filter, Inputs, Output, Place};
use crate::notation::json::{pair, pairs};
use crate::notation::line::outcome_word;
use crate::rules::{Board, Cell, Variant, with_words};

const FILTER: Filter =
    Filter { example: "ttt new | ttt play 1 0 0 | ttt solve --moves --plies", needs_board: false };
const NOTES: &str = "\
Prints 1, 2 or draw, each of them proved, or unknown with exit 1 if time runs out.
Only games of two players have such a result. A ply is one player's move.
It adds what was costly to prove to the first --book, so a stopped run goes on from there.";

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
    books: BookFlags,
    #[command(flatten)]
    inputs: Inputs,
}

/// The work that a board took.
struct Work {
    nodes: u64,
    time: Duration,
}

/// What lasts from one board to the next.
struct Run {
    resources: Resources,
    writer: Option<BookWriter>,
    last: Option<(Board, Box<dyn Solver>)>,
}

impl Run {
    /// Under gravity, the positions of one game share much of their search, so the table is kept along
    /// a game. For an unrelated position a new table is quicker, since it fits the cache.
    fn solver_for(&mut self, board: &Board, place: Place) -> Result<Box<dyn Solver>, Failure> {
        match self.last.take() {
            Some((earlier, solver)) if leads_to(&earlier, board) => Ok(solver),
            _ => solver(board, &self.resources, place),
        }
    }

    fn keep(&mut self, board: &Board, solver: Box<dyn Solver>) {
        if board.rules().variant() == Variant::GRAVITY {
            self.last = Some((board.clone(), solver));
        }
    }
}

/// Whether `later` has the rules and all the marks of `earlier`.
fn leads_to(earlier: &Board, later: &Board) -> bool {
    let stays = |cell: Cell| earlier.mark(cell).is_none() || earlier.mark(cell) == later.mark(cell);
    earlier.rules() == later.rules() && earlier.rules().size().cells().all(stays)
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let (books, writer) = self.books.read_and_write(out)?;
        let mut run = Run { resources: self.solver.resources(books), writer, last: None };
        FILTER.each_board(&self.inputs, out, |board, place, out| {
            if self.proof {
                self.prove(&mut run, board, place, out)
            } else {
                self.solve(&mut run, board, place, out)
            }
        })
    }

    fn solve(
        &self,
        run: &mut Run,
        board: &Board,
        place: Place,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let start = Instant::now();
        let mut solver = run.solver_for(board, place)?;
        let mut nodes = 0;
        let mut has_contradiction = false;
        let found = while_searching(out, run.writer.as_mut(), self.time, |meter| {
            let found = self.search(&mut *solver, board, meter);
            nodes = meter.nodes;
            has_contradiction = meter.has_contradiction;
            found
        })?;
        if has_contradiction {
            return Err(
                place.failure("a book is wrong about this position, or one that follows it")
            );
        }
        let work = Work { nodes, time: start.elapsed() };

        if self.json {
            out.json_for(place, &self.report(board, &found, work));
        } else if self.moves {
            out.paragraph();
            for known in &found.moves {
                out.a_move(board, known.cell, self.notation.chosen(), Some(&words(&known.finding)));
            }
        } else {
            out.line(&words(&found.own));
        }
        let has_unknown_move = found.moves.iter().any(|known| known.finding.is_err());
        out.refused |= found.own.is_err() || has_unknown_move;
        // The answer does not wait for the table to be freed.
        out.send_if_slow()?;
        run.keep(board, solver);
        Ok(())
    }

    fn search(&self, solver: &mut dyn Solver, board: &Board, meter: &mut Meter) -> Findings {
        let query = Query { depth: self.depth, plies: self.plies, with_moves: self.json };
        if self.moves {
            // Only JSON shows the board's own answer.
            query.answer_moves(solver, board, self.json, meter)
        } else {
            Findings { own: query.answer(solver, board, meter), moves: Vec::new() }
        }
    }

    fn report(&self, board: &Board, found: &Findings, work: Work) -> Value {
        let mut report = json!({
            "board": board.to_string(),
            "result": word(&found.own),
            "best": found.own.as_ref().ok().and_then(best_move).map(pair),
            "nodes": work.nodes,
            "seconds": work.time.as_micros() as f64 / 1e6,
        });
        self.add_distance(&mut report, &found.own);
        if self.moves {
            let mut moves = Vec::new();
            for known in &found.moves {
                let mut of_move =
                    json!({ "move": pair(known.cell), "result": word(&known.finding) });
                self.add_distance(&mut of_move, &known.finding);
                moves.push(of_move);
            }
            report["moves"] = moves.into();
        }
        report
    }

    fn add_distance(&self, report: &mut Value, finding: &Budgeted<Finding>) {
        if self.plies {
            report["plies"] = json!(pv(finding).map(<[Cell]>::len));
            report["pv"] = json!(pv(finding).map(pairs));
        }
    }

    /// A proof that may run out of time is held back until it is whole. Any other goes straight out.
    fn prove(
        &self,
        run: &mut Run,
        board: &Board,
        place: Place,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let Some(rules) = board.rules().positional().filter(|rules| rules.player_count() == 2)
        else {
            return Err(place.failure("--proof takes only plain rules or wrap, for two players"));
        };
        let mut held = Vec::new();
        let mut direct = BufWriter::with_capacity(1 << 16, io::stdout());
        let sink: &mut dyn Write =
            if self.time == Budget::UNLIMITED { &mut direct } else { &mut held };
        let write = with_words!(rules.size(), W => write_proof::<W>);
        let resources = run.resources.clone();
        out.send()?;
        let written = while_searching(out, run.writer.as_mut(), self.time, |meter| {
            write(rules, board, resources, meter, sink)
        })?;
        match written {
            Ok(()) => {
                direct.write_all(&held)?;
                direct.flush()?;
            }
            Err(Unfinished::Write(error)) => return Err(error.into()),
            Err(cause @ Unfinished::OutOfBudget) => {
                out.object_to(place, cause);
                writeln!(out, "proof 1 unknown {board}")?;
            }
        }
        Ok(())
    }
}

fn pv(finding: &Budgeted<Finding>) -> Option<&[Cell]> {
    finding.as_ref().ok()?.pv.as_deref()
}

/// Where the distance is known, the best move keeps that too.
fn best_move(finding: &Finding) -> Option<Cell> {
    match finding.pv.as_deref() {
        Some([first, ..]) => Some(*first),
        _ => finding.solution()?.best,
    }
}

fn word(finding: &Budgeted<Finding>) -> &'static str {
    match finding.as_ref().map(Finding::solution) {
        Ok(Some(solution)) => outcome_word(solution.outcome),
        Ok(None) => "open",
        Err(OutOfBudget) => "unknown",
    }
}

/// The result, and the plies if there are any.
fn words(finding: &Budgeted<Finding>) -> String {
    match finding.as_ref().ok().and_then(|finding| finding.plies) {
        Some(plies) => format!("{} {plies}", word(finding)),
        None => word(finding).into(),
    }
}
