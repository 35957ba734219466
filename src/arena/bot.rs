//! The kinds of bot, and asking a command for a move.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use super::answer::read_answer;
use super::process::{Printed, Process, Waited, is_unknown_to_shell};
use super::referee::Offence::{Crash, Timeout, Unreadable};
use super::referee::{BotMove, Forfeit};
use super::transcript::Transcript;
use crate::engine::Level;
use crate::notation::{MAX_LINE, Notation, Printable};
use crate::rules::Game;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bot<'a> {
    Level(Level),
    /// The opponent that tries each legal move.
    Every,
    /// A command that is run for each move.
    Command(&'a str),
    /// A command that is kept from move to move.
    Kept(Protocol, &'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protocol {
    Stream,
    Gomocup,
}

impl<'a> Bot<'a> {
    pub fn parse(text: &'a str) -> Self {
        if let Some(command) = text.strip_prefix("stream:") {
            return Self::Kept(Protocol::Stream, command);
        }
        if let Some(command) = text.strip_prefix("gomocup:") {
            return Self::Kept(Protocol::Gomocup, command);
        }
        if text == "every" {
            return Self::Every;
        }
        // A level must be named exactly: any other spelling may be a command.
        match Level::named(text) {
            Some(level) if level.name() == text => Self::Level(level),
            _ => Self::Command(text),
        }
    }

    /// The built-in bot whose name this command nearly spells, if the shell knows no such command.
    pub fn meant(self) -> Option<&'static str> {
        let Self::Command(word) = self else { return None };
        let mut built_in = Level::ALL.map(Level::name).into_iter().chain(["every"]);
        let meant = built_in.find(|name| is_spelled_like(word, name))?;
        if is_unknown_to_shell(word) { Some(meant) } else { None }
    }
}

/// Whether `word` is all letters, with at most one slip for every three letters of `name`.
fn is_spelled_like(word: &str, name: &str) -> bool {
    word.chars().all(char::is_alphabetic)
        && strsim::osa_distance(&word.to_lowercase(), name) <= name.len() / 3
}

/// The terms on which every bot of a match is asked.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// How long a level or a Gomocup engine may think.
    pub time: Option<Duration>,
    /// How long a command may take to answer.
    pub timeout: Duration,
    /// How much longer a kept bot may take over its first answer.
    pub start_timeout: Duration,
    /// How to read an answer of one number.
    pub notation: Notation,
}

/// A request for a move in the game of this number.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub number: u64,
    pub game: &'a Game,
    pub terms: Terms,
}

/// Runs a command for one move.
pub(super) fn run(command: &str, question: Question, log: &mut Transcript) -> io::Result<BotMove> {
    let Question { game, terms, .. } = question;
    let mut process = Process::start(command, MAX_LINE)?;
    let line = format!("{}\n", game.board());
    process.send(&line)?;
    process.close_input();
    let waited = process.wait_for_end(terms.timeout)?;
    log.exchange(&line, &process.printed);
    if matches!(waited, Waited::Ended(status) if status.success()) {
        return Ok(read_answer(game.board(), &process.printed.output, terms.notation));
    }
    let advice = "a bot that reads on for more moves needs stream: before its command";
    Ok(Err(forfeit(waited, &process.printed, terms.timeout, advice)))
}

/// Why a wait gave no answer. `advice` is for a bot that ran out of time.
pub(super) fn forfeit(waited: Waited, printed: &Printed, time: Duration, advice: &str) -> Forfeit {
    let forfeit = match waited {
        Waited::Flooded(most_bytes) => {
            let cause = format!("its output was more than {} KiB", most_bytes / 1024);
            Unreadable.because(cause + "; send debugging text to standard error")
        }
        Waited::Whole | Waited::TimedOut => {
            Timeout.because(format!("it gave no answer in {} s; {advice}", time.as_secs_f64()))
        }
        Waited::Ended(status) if status.success() => Crash.because(
            "it ended before it answered; a kept bot reads and answers lines until its input ends",
        ),
        Waited::Ended(status) => crash(status, &printed.errors),
    };
    forfeit.quoting(&printed.output)
}

/// The forfeit for a process that failed. It quotes the start of the last line of its `errors`.
fn crash(status: ExitStatus, errors: &[u8]) -> Forfeit {
    // `cmd` breaks its sentence about an unknown command after a comma.
    let errors = String::from_utf8_lossy(errors).replace(",\r\n", ", ");
    let last_line = errors.trim().lines().last().unwrap_or("");
    let excerpt: String = last_line.chars().take(200).collect();
    let status = status.to_string().replace(':', "");
    if excerpt.is_empty() {
        Crash.because(format!("it ended with {status}"))
    } else {
        Crash.because(format!("it ended with {status}: {}", Printable(&excerpt)))
    }
}
