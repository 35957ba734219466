//! A line on the terminal that says a long run is alive.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const QUIET_START: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);

/// Writes to standard error only if that is a terminal, and only after the first second.
pub(crate) struct Progress {
    start: Instant,
    /// When the line may next be written, counted from `start`.
    due: Duration,
    /// How many columns the line covers; 0 if it is not showing.
    width: usize,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: Instant::now(), due: QUIET_START, width: 0 }
    }

    /// Shows the count of boards, unless the results go to the terminal, where they show the
    /// progress.
    pub fn count(&mut self, boards: u64) {
        if boards > 1 && self.take_turn() && !io::stdout().is_terminal() {
            self.show(format_args!("{boards} boards"));
        }
    }

    /// Shows `done` wherever the results go, since a search or a match prints nothing while it
    /// runs.
    pub fn working(&mut self, done: impl Display) {
        if self.take_turn() {
            self.show(done);
        }
    }

    /// Whether to write the line now. If it is due, the next interval starts, even without a
    /// terminal.
    fn take_turn(&mut self) -> bool {
        let elapsed = self.start.elapsed();
        if elapsed < self.due {
            return false;
        }
        self.due = elapsed + INTERVAL;
        io::stderr().is_terminal()
    }

    fn show(&mut self, text: impl Display) {
        let seconds = self.start.elapsed().as_secs();
        let line = format!("ttt: {text}, {seconds} s");
        self.width = self.width.max(line.len());
        self.overwrite(&line);
    }

    /// Clears the line if results are about to be written over it.
    pub fn make_way(&mut self) {
        if self.width > 0 && io::stdout().is_terminal() {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        if self.width > 0 {
            self.overwrite("");
            self.width = 0;
        }
    }

    /// Spaces rub the old line out, since a Windows console may show an escape code as text.
    /// The cursor goes back to the margin, so that another program's output starts there.
    fn overwrite(&self, line: &str) {
        let padded = format!("\r{line:width$}\r", width = self.width);
        // Progress is a courtesy; failing to show it is no failure.
        let _ = io::stderr().write_all(padded.as_bytes());
    }
}
