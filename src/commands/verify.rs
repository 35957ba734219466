//! `ttt verify`

use std::io::{BufRead, BufReader, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use serde_json::json;

use super::help::notes;
use crate::io::{Failure, Inputs, Output, Place, fail};
use crate::notation::line::result_word;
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
        // The proof in hand; or, once it has failed, nothing until the next one starts.
        let mut current: Option<Box<dyn Proof>> = None;
        let mut last: Option<Place> = None;
        for place in (1..).map(|line| Place::new(file, line)) {
            if input.buffer().is_empty() {
                out.send()?;
            }
            bytes.clear();
            let read = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(|error| Failure::reading(file, error))? as u64 == MAX_LINE {
                return Err(place.failure("the line is longer than 1 MiB, which no step is"));
            }
            let text = String::from_utf8_lossy(&bytes);
            let (line, is_end) = (trim(&text), bytes.is_empty());
            if (is_end || line.starts_with("proof "))
                && let Some((proof, last)) = current.take().zip(last)
            {
                self.report(proof.board(), proof.result(), last, out)?;
            }
            if is_end {
                break;
            } else if line.is_empty() || line.starts_with('#') {
                continue;
            } else if line.starts_with("proof ") || last.is_none() {
                let memory = self.memory.get().saturating_mul(1 << 20);
                current = Some(begin(line, memory).map_err(|cause| place.failure(cause))?);
            } else if let Some(proof) = &mut current
                && let Err(rejection) = proof.take(line)
            {
                self.report(proof.board(), Err(rejection), place, out)?;
                current = None;
            }
            out.progress.working(format_args!("{} lines checked", place.line));
            last = Some(place);
        }
        if last.is_none() {
            fail!("no proof in the input; try: {EXAMPLE}");
        }
        Ok(())
    }

    fn report(
        &self,
        board: &Board,
        result: Result<Outcome, Rejection>,
        place: Place,
        out: &mut Output,
    ) -> Result<(), Failure> {
        match &result {
            Ok(_) => {}
            Err(rejection @ Rejection::Fails(_)) => out.object_to(place, rejection),
            Err(rejection) => return Err(place.failure(rejection)),
        }
        match result_word(result.ok()) {
            word if self.json => out.json(&json!({ "board": board.to_string(), "result": word })),
            word => out.line(word),
        }
        Ok(())
    }
}
