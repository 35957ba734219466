//! `ttt gomocup`

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, SyncSender};
use std::time::Duration;
use std::{io, thread};

use super::flags::level_parser;
use super::help::notes;
use crate::arena::gomocup::{EngineSide, Reply};
use crate::engine::{Computer, Level};
use crate::io::input::LineReader;
use crate::io::{Failure, Output};
use crate::notation::trim;
use crate::rng::Rng;

const EXAMPLE: &str =
    "printf '%s\\n' 'START 15' 'INFO timeout_turn 100' 'TURN 7,7' END | ttt gomocup";
const NOTES: &str = "\
For tournament managers such as c-gomoku-cli and Piskvork. It plays rules 0 (five or
more), 1 (exactly five) and 4 (Renju), on boards up to 20x20. Places are x,y from 0: the column comes first.
Under a name that starts with pbrain-, the program is this command.";

/// Once `END` is waiting, a search gets at most this long. A script that sends all its commands at
/// once still has each answered, and a manager that gives up on a move need not wait for it.
const AFTER_END: Duration = Duration::from_millis(500);

static INTERRUPT: AtomicBool = AtomicBool::new(false);
/// How many lines that ask for a move at once are still waiting to be heard.
static HURRIES: AtomicUsize = AtomicUsize::new(0);

/// A line of the manager's; `None` if it is too long.
type Heard = io::Result<Option<String>>;

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, EXAMPLE))]
pub(super) struct Args {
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
        let mut computer = Computer::new(self.level);
        computer.rng = Rng::new(self.seed);
        computer.interrupt = Some(&INTERRUPT);
        let mut engine = EngineSide::new(computer, self.messages);
        let (sender, lines) = mpsc::sync_channel(64);
        let unreadable = |error: io::Error| Failure::reading(None, error);
        thread::Builder::new().spawn(move || listen(&sender)).map_err(unreadable)?;
        for line in lines {
            INTERRUPT.store(false, SeqCst);
            HURRIES.fetch_sub(is_hurry(&line).into(), SeqCst);
            INTERRUPT.fetch_or(HURRIES.load(SeqCst) > 0, SeqCst);
            match line.map_err(unreadable)?.map(|line| engine.hear(&line)) {
                Some(Reply::Nothing) => {}
                Some(Reply::Line(reply)) => out.line(&reply),
                Some(Reply::End) => break,
                None => out.line("ERROR the line is longer than 64 KiB"),
            }
            out.send()?;
        }
        Ok(())
    }
}

fn is_hurry(heard: &Heard) -> bool {
    let words =
        |line: &str| line.to_lowercase().split_whitespace().eq(["info", "timeout_turn", "0"]);
    matches!(heard, Ok(Some(line)) if words(line))
}

/// Reads ahead of the engine, so that `END` and a call to hurry are noticed during a search.
fn listen(sender: &SyncSender<Heard>) -> Option<()> {
    let mut lines = LineReader::new(io::stdin().lock());
    loop {
        let line = lines.next().transpose()?;
        let heard: Heard =
            line.map(|line| line.ok().map(|line| String::from_utf8_lossy(line).into()));
        let is_end = matches!(&heard, Ok(Some(line)) if trim(line).eq_ignore_ascii_case("END"));
        if is_hurry(&heard) {
            HURRIES.fetch_add(1, SeqCst);
            INTERRUPT.store(true, SeqCst);
        }
        sender.send(heard).ok()?;
        if is_end {
            break;
        }
    }
    loop {
        thread::sleep(AFTER_END);
        INTERRUPT.store(true, SeqCst);
    }
}
