//! Results and messages on their way out.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

use super::failure::{Failure, Place};
use super::progress::Progress;
use super::stream::cells;
use crate::notation::{Notation, line};
use crate::rules::{Board, Cell, Game, Grid, Rules, Symbols};

/// The bytes that a pipe holds: a larger write would only wait for the reader.
const BATCH: usize = 64 * 1024;
/// How long [`Output::send_if_slow`] lets answers gather.
const LONGEST_WAIT: Duration = Duration::from_millis(10);

/// Collects results for stdout and messages for stderr, and sends them in batches.
///
/// Collecting cannot fail, since only [`Output::send`] does I/O.
pub(crate) struct Output {
    results: Vec<u8>,
    messages: Vec<u8>,
    /// Whether something was refused, such as an illegal move, which makes the exit code 1.
    pub refused: bool,
    has_paragraph: bool,
    /// How many boards have been answered.
    pub answers: u64,
    last_sent: Instant,
    pub progress: Progress,
}

impl Output {
    pub fn new() -> Self {
        Self {
            results: Vec::new(),
            messages: Vec::new(),
            refused: false,
            has_paragraph: false,
            answers: 0,
            last_sent: Instant::now(),
            progress: Progress::new(),
        }
    }

    #[inline(always)]
    pub fn line(&mut self, text: &str) {
        // Most answers are a byte or none, for which a call to memcpy would be the main cost.
        match *text.as_bytes() {
            [] => self.results.push(b'\n'),
            [byte] => self.results.extend_from_slice(&[byte, b'\n']),
            _ => {
                self.results.extend_from_slice(text.as_bytes());
                self.results.push(b'\n');
            }
        }
    }

    #[inline]
    pub fn board(&mut self, board: &Board) {
        self.grid(board.rules(), board.symbols(), board.grid());
    }

    pub fn board_in_rows(&mut self, board: &Board) {
        line::write_in_rows(&mut self.results, board);
        self.results.push(b'\n');
    }

    pub fn game(&mut self, game: &Game) {
        if game.moves().is_empty() {
            return self.board(game.board());
        }
        let start = game.start();
        line::write(&mut self.results, start.rules(), start.symbols(), start.grid(), game.moves());
        self.results.push(b'\n');
    }

    /// The board line of marks that need not be valid.
    #[inline]
    pub fn grid(&mut self, rules: Rules, symbols: &Symbols, grid: &Grid) {
        cells::write(&mut self.results, rules, grid);
        let size = rules.size();
        let has_settings = !size.is_square() || rules != Rules::new(size) || !symbols.is_default();
        if has_settings {
            line::write_settings(&mut self.results, rules, symbols, true);
        }
        self.results.push(b'\n');
    }

    /// A line of the player to move and the cell, such as `P R C`, with a last word if there is one.
    pub fn a_move(&mut self, board: &Board, cell: Cell, notation: Notation, word: Option<&str>) {
        line::write_number(&mut self.results, board.mover().number());
        self.results.push(b' ');
        if notation == Notation::Coordinates {
            // This is the usual case, and is written without an allocation.
            line::write_number(&mut self.results, cell.row);
            self.results.push(b' ');
            line::write_number(&mut self.results, cell.col);
        } else {
            let name = notation.cell(board.rules().size(), cell);
            self.results.extend_from_slice(name.as_bytes());
        }
        if let Some(word) = word {
            self.results.push(b' ');
            self.results.extend_from_slice(word.as_bytes());
        }
        self.results.push(b'\n');
    }

    pub fn json(&mut self, value: &impl Serialize) {
        serde_json::to_writer(&mut self.results, value).expect("memory takes any JSON");
        self.results.push(b'\n');
    }

    /// Prints the object `value`. If the line at `place` is an object too, the line's other keys
    /// follow.
    pub fn json_for(&mut self, place: Place, value: &impl Serialize) {
        type Keys<'a> = IndexMap<String, &'a RawValue>;
        let Some(Ok(given)) = place.object().map(serde_json::from_str::<Keys>) else {
            return self.json(value);
        };
        let answer = serde_json::to_string(value).expect("memory takes any JSON");
        let mut keys: Keys = serde_json::from_str(&answer).expect("an answer is an object");
        for (key, value) in given {
            keys.entry(key).or_insert(value);
        }
        self.json(&keys);
    }

    /// Starts an answer of several lines: an empty line separates it from the one before.
    pub fn paragraph(&mut self) {
        if self.has_paragraph {
            self.line("");
        }
        self.has_paragraph = true;
    }

    pub fn message(&mut self, text: impl Display) {
        writeln!(self.messages, "ttt: {text}").expect("memory takes any text");
    }

    /// Says why a line was refused, and makes the exit code 1.
    pub fn object_to(&mut self, place: Place, cause: impl Display) {
        self.message(place.describe(cause));
        self.refused = true;
    }

    /// Counts a board as answered, and sends a full batch so that memory stays constant.
    #[inline]
    pub fn end_answer(&mut self) -> Result<(), Failure> {
        self.answers += 1;
        let is_full = self.results.len() + self.messages.len() >= BATCH;
        if is_full { self.send() } else { Ok(()) }
    }

    /// For commands whose answers may take long, and should not wait for a full batch.
    pub fn send_if_slow(&mut self) -> Result<(), Failure> {
        if self.last_sent.elapsed() > LONGEST_WAIT { self.send() } else { Ok(()) }
    }

    /// Writes all that has been collected. A message goes before the answer that it explains.
    pub fn send(&mut self) -> Result<(), Failure> {
        if !self.messages.is_empty() {
            self.progress.clear();
        } else if !self.results.is_empty() {
            self.progress.make_way();
        }
        // A lost message must not cost the results.
        let _ = io::stderr().write_all(&self.messages);
        self.messages.clear();
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.results).and_then(|()| stdout.flush());
        self.results.clear();
        self.last_sent = Instant::now();
        self.progress.count(self.answers);
        Ok(written?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.results.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.results.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
