//! `ttt gomocup`

use std::io;

use crate::cli::input::{LineReader, Next};
use crate::cli::values::level_parser;
use crate::cli::{Failure, Output};
use crate::dialogue::gomocup::{EngineSide, Reply};
use crate::engine::{Computer, Level};
use crate::rng::Rng;

const EXAMPLE: &str =
    "printf '%s\\n' 'START 15' 'INFO timeout_turn 100' 'TURN 7,7' END | ttt gomocup";
const NOTES: &str = "\
For tournament managers such as c-gomoku-cli and Piskvork. It plays rules 0 (five or
more), 1 (exactly five) and 4 (Renju), on boards up to 20x20. Places are x,y from 0: the column comes first.
Under a name that starts with pbrain-, the program is this command.";

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, EXAMPLE))]
pub(in crate::cli) struct Args {
    /// How well to play
    #[arg(long, default_value = "hard", value_parser = level_parser())]
    level: Level,
    /// Make the random choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Send each search's depth, score and line as a MESSAGE
    #[arg(long)]
    messages: bool,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let mut engine =
            EngineSide::new(Computer::with_rng(self.level, Rng::new(self.seed)), self.messages);
        let mut lines = LineReader::new(io::stdin().lock());
        loop {
            match lines.next() {
                Next::Line(line) => match engine.hear(&String::from_utf8_lossy(line)) {
                    Reply::Nothing => continue,
                    Reply::Line(reply) => out.line(&reply),
                    Reply::End => return Ok(()),
                },
                Next::TooLong => out.line("ERROR the line is longer than 64 KiB"),
                Next::Starved => lines.fill().map_err(|error| Failure::reading(None, error))?,
                Next::End => return Ok(()),
            }
            out.send()?;
        }
    }
}
