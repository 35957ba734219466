//! The kinds of bot, and asking a command for a move.

use std::io;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::answer::{is_comment, legal_move, read_answer};
use super::gomocup::ManagerSide;
use super::printed::{Printed, Waited};
use super::process::Process;
use super::referee::{BotMove, Forfeit};
use super::transcript::Transcript;
use crate::engine::Level;
use crate::notation::json::Status;
use crate::notation::{Notation, Printable, Quoted, trim};
use crate::rules::Game;

/// How long a kept bot gets to finish once the match is over.
const FAREWELL: Duration = Duration::from_secs(1);

/// How long a Gomocup engine is left alone after an answer. Some, such as Rapfi, drop a command
/// that comes before they have noted the end of their own search.
const REST: Duration = Duration::from_millis(10);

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
        match text.split_once(':') {
            Some(("stream", command)) => Self::Kept(Protocol::Stream, command),
            Some(("gomocup", command)) => Self::Kept(Protocol::Gomocup, command),
            _ if text == "every" => Self::Every,
            _ => Level::ALL
                .into_iter()
                .find(|level| level.name() == text)
                .map_or(Self::Command(text), Self::Level),
        }
    }

    /// The built-in bot that this is a slip for: it is spelled nearly so, and is no command.
    pub fn meant(self) -> Option<&'static str> {
        let Self::Command(word) = self else { return None };
        let is_near = |name: &&str| {
            word.chars().all(char::is_alphabetic)
                && strsim::osa_distance(&word.to_lowercase(), name) <= name.len() / 3
        };
        let look_up =
            || std::process::Command::new("sh").args(["-c", "command -v \"$0\"", word]).output();
        Level::ALL
            .map(Level::name)
            .into_iter()
            .chain(["every"])
            .find(is_near)
            .filter(|_| look_up().is_ok_and(|found| !found.status.success()))
    }
}

/// The terms on which every bot of a match is asked.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// To think: for a level, and for a Gomocup engine.
    pub time: Option<Duration>,
    /// For a command's answer, and more for a kept one's first.
    pub timeout: Duration,
    pub start_timeout: Duration,
    /// How to read an answer of one number.
    pub notation: Notation,
}

/// Runs a command for one move.
pub(super) fn ask_once(
    command: &str,
    game: &Game,
    terms: Terms,
    log: &mut Transcript,
) -> io::Result<BotMove> {
    let (mut process, line) = (Process::start(command)?, format!("{}\n", game.board()));
    process.send(&line)?;
    process.close_input();
    let waited = process.wait(terms.timeout, |_| false)?;
    log.exchange(&line, &process.printed);
    Ok(match waited {
        Waited::Ended(status) if status.success() => {
            read_answer(game.board(), &process.printed.output, terms.notation)
        }
        _ => Err(forfeit(
            waited,
            &process.printed,
            terms.timeout,
            "a bot that reads on for more moves needs stream: before its command",
        )),
    })
}

/// A bot's process, from its first move until it forfeits or the match ends.
pub(super) struct KeptBot {
    process: Process,
    protocol: Protocol,
    manager: ManagerSide,
    last_answer: Option<Instant>,
}

impl KeptBot {
    pub fn start(protocol: Protocol, command: &str) -> io::Result<Self> {
        Ok(Self {
            process: Process::start(command)?,
            protocol,
            manager: ManagerSide::default(),
            last_answer: None,
        })
    }

    /// After a forfeit it must be dropped, so that a late answer is never taken for the next.
    pub fn ask(
        &mut self,
        number: u64,
        game: &Game,
        terms: Terms,
        log: &mut Transcript,
    ) -> io::Result<BotMove> {
        #[derive(Serialize)]
        struct Turn<'a> {
            #[serde(flatten)]
            status: Status<'a>,
            record: String,
            game: u64,
        }
        let extra = if self.last_answer.is_some() { Duration::ZERO } else { terms.start_timeout };
        let (board, timeout) = (game.board(), terms.timeout.saturating_add(extra));
        if self.protocol == Protocol::Stream {
            let turn = serde_json::to_string(&Turn {
                status: Status::of(board),
                record: game.to_string(),
                game: number,
            })?;
            return Ok(self
                .exchange(&(turn + "\n"), timeout, log)?
                .and_then(|line| read_answer(board, line.as_bytes(), terms.notation)));
        }
        if let Some(start) = self.manager.start(number, game)
            && let Err(forfeit) = self
                .exchange(&start, timeout, log)?
                .and_then(|line| ManagerSide::read_start(&line).map_err(Forfeit::unreadable))
        {
            return Ok(Err(forfeit));
        }
        // Engines use all the time that they are given, so it is less than what forfeits.
        let commands = self.manager.ask(
            number,
            game,
            terms.time.unwrap_or(Duration::MAX).min(terms.timeout / 5 * 4),
        );
        let read = |line: String| ManagerSide::read_move(&line).map_err(Forfeit::unreadable);
        let answer = self.exchange(&commands, timeout, log)?;
        Ok(answer.and_then(read).and_then(|cell| legal_move(board, "next", cell)))
    }

    /// Sends some text, and returns the line that answers it.
    fn exchange(
        &mut self,
        text: &str,
        timeout: Duration,
        log: &mut Transcript,
    ) -> io::Result<Result<String, Forfeit>> {
        let protocol = self.protocol;
        let is_said = |line: &&str| {
            !(is_comment(line) || (protocol == Protocol::Gomocup && ManagerSide::is_remark(line)))
        };
        let said = |output: &[u8]| {
            String::from_utf8_lossy(output)
                .lines()
                .filter(is_said)
                .take(2)
                .map(|line| trim(line).into())
                .collect::<Vec<String>>()
        };
        let lines = |output: &[u8]| memchr::memrchr(b'\n', output).map_or(0, |end| end + 1);
        let has_answer = |output: &[u8]| !said(&output[..lines(output)]).is_empty();

        if let (Protocol::Gomocup, Some(answered)) = (protocol, self.last_answer) {
            std::thread::sleep(REST.saturating_sub(answered.elapsed()));
        }
        let is_early = self.last_answer.is_some()
            && matches!(self.process.wait(Duration::ZERO, has_answer)?, Waited::Whole);
        if !self.process.send(text)? {
            return Ok(Err(Forfeit::unreadable(
                "it does not read its input; read a line before each answer".into(),
            )));
        }
        let waited = self.process.wait(timeout, has_answer)?;
        // The start of a line, such as a long remark, waits for its end.
        let mut printed = std::mem::take(&mut self.process.printed);
        if matches!(waited, Waited::Whole) {
            self.process.printed.output = printed.output.split_off(lines(&printed.output));
        }
        log.exchange(text, &printed);
        self.last_answer = Some(Instant::now());
        let unasked = |line: &str| {
            Forfeit::unreadable(format!(
                "it printed {} beside its answer; print one line a turn, and send debugging text to standard error",
                Quoted::new(line)
            ))
        };
        Ok(match (waited, &said(&printed.output)[..]) {
            (Waited::Whole, [line, _]) => Err(unasked(line)),
            (Waited::Whole, [line]) if is_early => Err(unasked(line)),
            (Waited::Whole, [line]) => Ok(line.clone()),
            (waited, _) => Err(forfeit(
                waited,
                &printed,
                timeout,
                "end each answer with a newline, and flush the output",
            )),
        })
    }

    /// Closes its input, and gives it a moment to end by itself.
    pub fn dismiss(mut self) -> io::Result<()> {
        if self.protocol == Protocol::Gomocup {
            self.process.send("END\n")?;
        }
        self.process.close_input();
        self.process.wait(FAREWELL, |_| false).map(drop)
    }
}

/// Why a wait gave no answer. `advice` is for a bot that gave none in time.
fn forfeit(waited: Waited, printed: &Printed, timeout: Duration, advice: &str) -> Forfeit {
    match waited {
        Waited::Flooded => Forfeit::unreadable(
            "it printed more than 64 KiB; send debugging text to standard error".into(),
        ),
        Waited::Whole | Waited::TimedOut => {
            Forfeit::timeout(format!("it gave no answer in {} s; {advice}", timeout.as_secs_f64()))
        }
        Waited::Ended(status) if status.success() => Forfeit::crash(
            "it ended before it answered; a kept bot reads and answers lines until its input ends"
                .into(),
        ),
        Waited::Ended(status) => {
            let errors = String::from_utf8_lossy(&printed.errors);
            let last: String =
                errors.trim().lines().last().unwrap_or("").chars().take(200).collect();
            let status = status.to_string().replace(':', "");
            let colon = if last.is_empty() { "" } else { ": " };
            Forfeit::crash(format!("it ended with {status}{colon}{}", Printable(&last)))
        }
    }
}
