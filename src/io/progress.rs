//! A line on the terminal that says a long run is alive.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const QUIET_START: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);

/// Writes to standard error only if that is a terminal, and only after the first second.
pub(crate) struct Progress {
    start: Instant,
    due: Duration,
    showing: bool,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: Instant::now(), due: QUIET_START, showing: false }
    }

    /// Counts boards, unless the results go to the terminal and show that themselves.
    pub fn count(&mut self, boards: u64) {
        if boards > 1 && self.is_due() && !io::stdout().is_terminal() {
            self.show(format_args!("{boards} boards"));
        }
    }

    /// A search or a match prints nothing while it runs, so it shows wherever the results go.
    pub fn working(&mut self, done: impl Display) {
        if self.is_due() {
            self.show(done);
        }
    }

    fn is_due(&mut self) -> bool {
        let elapsed = self.start.elapsed();
        let due = elapsed >= self.due;
        if due {
            self.due = elapsed + INTERVAL;
        }
        due && io::stderr().is_terminal()
    }

    fn show(&mut self, text: impl Display) {
        self.showing = true;
        // The cursor goes back to the margin, so that another program's output starts there.
        write(&format!("\r\x1b[Kttt: {text}, {} s\r", self.start.elapsed().as_secs()));
    }

    /// Clears the line if results are about to be written over it.
    pub fn make_way(&mut self) {
        if self.showing && io::stdout().is_terminal() {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.showing) {
            write("\r\x1b[K");
        }
    }
}

fn write(text: &str) {
    // Progress is a courtesy; failing to show it is no failure.
    let _ = io::stderr().write_all(text.as_bytes());
}
