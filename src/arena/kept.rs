//! Asking a bot whose process is kept from move to move.

use std::io;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::answer::{NEXT_PLAYER, is_comment, legal_move, read_answer};
use super::bot::{Protocol, Question, Terms, forfeit};
use super::gomocup::ManagerSide;
use super::process::{Process, Waited};
use super::referee::Offence::Unreadable;
use super::referee::{BotMove, Forfeit};
use super::transcript::Transcript;
use crate::notation::json::Status;
use crate::notation::{MAX_LINE, quoted, trim};

/// How long a kept bot gets to finish once the match is over.
const FAREWELL: Duration = Duration::from_secs(1);

/// How long a Gomocup engine is left alone after an answer. Some, such as Rapfi, drop a command
/// that comes before they have noted that their search is over.
const REST: Duration = Duration::from_millis(10);

/// The protocol sets no limit on an engine's remarks. This limit, in bytes a move, only bounds our
/// memory.
const MOST_REMARK_BYTES: usize = 16 << 20;

/// The line that a bot answered with, or why it gave none.
type Said = Result<String, Forfeit>;

/// A bot's process, from its first move until it forfeits or the match ends.
pub(super) struct KeptBot {
    command: String,
    process: Process,
    protocol: Protocol,
    manager: ManagerSide,
    /// When the last exchange ended; `None` until the first has.
    last_exchange: Option<Instant>,
}

/// The object that asks a `stream:` bot for a move.
#[derive(Serialize)]
struct Turn<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    record: String,
    game: u64,
}

impl KeptBot {
    pub fn start(protocol: Protocol, command: &str) -> io::Result<Self> {
        let most_output = if protocol == Protocol::Gomocup { MOST_REMARK_BYTES } else { MAX_LINE };
        Ok(Self {
            command: command.into(),
            process: Process::start(command, most_output)?,
            protocol,
            manager: ManagerSide::default(),
            last_exchange: None,
        })
    }

    /// After a forfeit the bot must be dropped, so that a late answer is never taken for the next
    /// move.
    pub fn ask(&mut self, question: Question, log: &mut Transcript) -> io::Result<BotMove> {
        match self.protocol {
            Protocol::Stream => self.ask_stream(question, log),
            Protocol::Gomocup => self.ask_engine(question, log),
        }
    }

    fn ask_stream(&mut self, question: Question, log: &mut Transcript) -> io::Result<BotMove> {
        let Question { number, game, terms } = question;
        let turn =
            Turn { status: Status::of(game.board()), record: game.to_string(), game: number };
        let request = serde_json::to_string(&turn)? + "\n";
        let said = self.exchange(&request, self.timeout(terms), log)?;
        Ok(said.and_then(|line| read_answer(game.board(), line.as_bytes(), terms.notation)))
    }

    fn ask_engine(&mut self, question: Question, log: &mut Transcript) -> io::Result<BotMove> {
        let Question { number, game, terms } = question;
        if self.manager.is_in_other_game(number) {
            self.restart_engine(question, log)?;
        }
        let timeout = self.timeout(terms);
        if self.is_new_process() {
            let said = self.exchange(&ManagerSide::start(game), timeout, log)?;
            if let Err(forfeit) = read_ok(said) {
                return Ok(Err(forfeit));
            }
        }

        // Engines use all the time that they are given, so they get at most 4/5 of the time-out.
        let time = terms.time.unwrap_or(Duration::MAX).min(terms.timeout / 5 * 4);
        let commands = self.manager.ask(number, game, time);
        let mut said = self.exchange(&commands, timeout, log)?;
        if let Ok(line) = &said
            && let Some(order) = ManagerSide::accept_suggestion(line)
        {
            said = self.exchange(&order, timeout, log)?;
        }
        Ok(said.and_then(|line| {
            let cell = ManagerSide::read_move(&line).map_err(|cause| Unreadable.because(cause))?;
            legal_move(game.board(), NEXT_PLAYER, cell)
                .map_err(|forfeit| forfeit.quoting(line.as_bytes()))
        }))
    }

    /// Many engines clear their board only on RESTART, which is optional and keeps the board's
    /// size. So if the size has changed, or the reply is not `OK`, the engine gets a new process.
    fn restart_engine(&mut self, question: Question, log: &mut Transcript) -> io::Result<()> {
        if self.manager.has_size_of(question.game) {
            let said = self.exchange("RESTART\n", question.terms.timeout, log)?;
            if read_ok(said).is_ok() {
                return Ok(());
            }
        }
        self.dismiss()?;
        *self = Self::start(self.protocol, &self.command)?;
        Ok(())
    }

    /// Sends lines. An engine gets them with CR LF, as the protocol has it.
    /// Returns false if the bot has left its input unread.
    fn send(&mut self, text: &str) -> io::Result<bool> {
        match self.protocol {
            Protocol::Stream => self.process.send(text),
            Protocol::Gomocup => self.process.send(&text.replace('\n', "\r\n")),
        }
    }

    fn is_new_process(&self) -> bool {
        self.last_exchange.is_none()
    }

    fn timeout(&self, terms: Terms) -> Duration {
        let extra = if self.is_new_process() { terms.start_timeout } else { Duration::ZERO };
        terms.timeout.saturating_add(extra)
    }

    /// Sends some text, and waits for the line that answers it.
    fn exchange(&mut self, text: &str, time: Duration, log: &mut Transcript) -> io::Result<Said> {
        if self.protocol == Protocol::Gomocup
            && let Some(answered) = self.last_exchange
        {
            std::thread::sleep(REST.saturating_sub(answered.elapsed()));
        }
        let mut heard = Heard::new(self.protocol);
        // A line that has come since the last answer, unasked, must not pass for the next answer.
        let mut spoke_unasked = false;
        if !self.is_new_process() {
            let waited = self.process.wait(Duration::ZERO, |output| heard.scan(output))?;
            spoke_unasked = matches!(waited, Waited::Whole);
        }

        if !self.send(text)? {
            let cause = "it does not read its input; read a line before each answer";
            return Ok(Err(Unreadable.because(cause).quoting(&self.process.printed.output)));
        }
        let waited = self.process.wait(time, |output| heard.scan(output))?;
        let has_answered = matches!(waited, Waited::Whole);
        let mut printed = std::mem::take(&mut self.process.printed);
        if has_answered {
            // An unfinished line, such as a long remark, is left for the next exchange.
            self.process.printed.output = printed.output.split_off(heard.scanned);
        }
        log.exchange(text, &printed);
        self.last_exchange = Some(Instant::now());

        if !has_answered {
            let advice = "end each answer with a newline, and flush the output";
            return Ok(Err(forfeit(waited, &printed, time, advice)));
        }
        let line = heard.lines.remove(0);
        if spoke_unasked || !heard.lines.is_empty() {
            let advice = "print one line a turn, and send debugging text to standard error";
            let cause = format!("it printed {} beside its answer; {advice}", quoted(&line));
            return Ok(Err(Unreadable.because(cause)));
        }
        Ok(Ok(line))
    }

    /// Closes the bot's input, and gives the bot a moment to end by itself.
    pub fn dismiss(&mut self) -> io::Result<()> {
        if self.protocol == Protocol::Gomocup {
            self.send("END\n")?;
        }
        self.process.close_input();
        self.process.wait_for_end(FAREWELL)?;
        Ok(())
    }
}

/// Checks that an engine said `OK`.
fn read_ok(said: Said) -> Result<(), Forfeit> {
    ManagerSide::read_start(&said?).map_err(|cause| Unreadable.because(cause))
}

/// Picks the lines that may be answers out of a bot's output, as that grows.
struct Heard {
    protocol: Protocol,
    /// The first whole lines that are neither comments nor remarks.
    lines: Vec<String>,
    /// How many bytes of the output have been looked at. They end with a whole line.
    scanned: usize,
}

impl Heard {
    fn new(protocol: Protocol) -> Self {
        Self { protocol, lines: Vec::new(), scanned: 0 }
    }

    /// Looks at the whole lines that `output` has gained, and says whether there is an answer yet.
    fn scan(&mut self, output: &[u8]) -> bool {
        let is_engine = self.protocol == Protocol::Gomocup;
        let is_passed_over =
            |line: &str| is_comment(line) || (is_engine && ManagerSide::is_remark(line));
        // An engine may end its lines with CR alone.
        let other_terminator = if is_engine { b'\r' } else { b'\n' };

        let unscanned = &output[self.scanned..];
        let whole_bytes =
            memchr::memrchr2(b'\n', other_terminator, unscanned).map_or(0, |end| end + 1);
        let text = String::from_utf8_lossy(&unscanned[..whole_bytes]);
        let lines = text.split(['\n', other_terminator.into()]).map(trim);
        // A second line is enough to show that the bot printed more than its answer.
        let answers = lines.filter(|line| !is_passed_over(line)).take(2);
        self.lines.extend(answers.map(String::from));
        self.scanned += whole_bytes;
        !self.lines.is_empty()
    }
}
