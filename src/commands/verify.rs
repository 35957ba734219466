//! `ttt verify`

use std::io::{BufRead, BufReader, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use serde::Serialize;

use super::help::notes;
use crate::io::{Failure, Inputs, Output, Place};
use crate::notation::line::outcome_word;
use crate::notation::trim;
use crate::rules::{Board, Outcome};
use crate::verify::{Proof, Rejection, begin};

const EXAMPLE: &str = "ttt new --size 5 | ttt solve --proof | ttt verify";

const NOTES: &str = "\
Checks each proof that `ttt solve --proof` wrote, without any search, and prints its
result. One that does not follow or is incomplete gives unknown, a reason and exit 1.";

const MAX_LINE: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, EXAMPLE))]
pub(super) struct Args {
    /// The most memory for one proof's steps
    #[arg(long, value_name = "MiB", default_value = "2048")]
    memory: NonZeroUsize,
    /// Print board and result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
}

/// The proof in hand; or, once it has failed, nothing until the next one starts.
type Current = Option<Box<dyn Proof>>;

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        self.inputs.for_each(EXAMPLE, |file, input| self.verify(file, input, out))
    }

    fn verify(
        &self,
        file: Option<&Path>,
        input: &mut dyn Read,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let (mut input, mut bytes) = (BufReader::with_capacity(1 << 16, input), Vec::new());
        let (mut current, mut has_begun, mut last): (Current, bool, Place) =
            (None, false, Place::new(file, 1));
        for place in (1..).map(|line| Place::new(file, line)) {
            if input.buffer().is_empty() {
                out.send()?;
            }
            bytes.clear();
            match input
                .by_ref()
                .take(MAX_LINE)
                .read_until(b'\n', &mut bytes)
                .map_err(|error| Failure::reading(file, error))? as u64
            {
                0 => break,
                MAX_LINE => {
                    return Err(place.failure("the line is longer than 1 MiB, which no step is"));
                }
                _ => {}
            }
            let text = String::from_utf8_lossy(&bytes);
            let line = trim(&text);
            if line.is_empty() || line.starts_with('#') {
                continue;
            } else if line.starts_with("proof ") || !has_begun {
                self.finish(current, last, out)?;
                (current, has_begun) = (
                    Some(
                        begin(line, self.memory.get().saturating_mul(1 << 20))
                            .map_err(|cause| place.failure(cause))?,
                    ),
                    true,
                );
            } else if let Some(proof) = &mut current
                && let Err(rejection) = proof.take(line)
            {
                self.report(proof.board(), Err(rejection), place, out)?;
                current = None;
            }
            out.progress.working(format_args!("{} lines checked", place.line));
            last = place;
        }
        if has_begun {
            self.finish(current, last, out)
        } else {
            Err(Failure::new(format_args!("no proof in the input; try: {EXAMPLE}")))
        }
    }

    fn finish(&self, current: Current, last: Place, out: &mut Output) -> Result<(), Failure> {
        current.map_or(Ok(()), |proof| self.report(proof.board(), proof.result(), last, out))
    }

    fn report(
        &self,
        board: &Board,
        result: Result<Outcome, Rejection>,
        place: Place,
        out: &mut Output,
    ) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Report {
            board: String,
            result: &'static str,
        }
        let result = match result {
            Ok(outcome) => outcome_word(outcome),
            Err(rejection @ Rejection::Fails(_)) => {
                out.message(place.describe(rejection));
                out.refuse();
                "unknown"
            }
            Err(rejection) => return Err(place.failure(rejection)),
        };
        if self.json {
            out.json(&Report { board: board.to_string(), result });
        } else {
            out.line(result);
        }
        Ok(())
    }
}
