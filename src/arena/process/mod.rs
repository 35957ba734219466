//! Running a bot's command, so that nothing it does can hang or swamp the match.
//!
//! Crates that wait for a child with a time limit read its output to the end, which never comes
//! while a grandchild holds the pipe. So this watches the pipes and the process together.
//! An I/O error here is the referee's or the machine's, and never the bot's.

mod group;
mod printed;
mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use group::Group;
pub(super) use printed::Printed;
pub(super) use signals::{end_bots_on_signals, obey_interrupt};
use system::Pipes;
pub(super) use system::{is_unknown_to_shell, most_jobs};

/// The longest wait before looking whether the process has ended with its pipes still open.
const TICK: Duration = Duration::from_millis(5);
const FIRST_PAUSE: Duration = Duration::from_micros(10);

/// The most that a bot is charged for one round of polling. A longer round means that the referee
/// was suspended or starved.
const LONGEST_LOOK: Duration = Duration::from_millis(100);

/// How a wait for a process's answer ended.
pub(super) enum Waited {
    /// The output holds a whole answer.
    Whole,
    Ended(ExitStatus),
    /// It printed more than this many bytes.
    Flooded(usize),
    TimedOut,
}

/// The system's shell, running a command. It is killed, with all that it started, when this is
/// dropped.
pub(super) struct Process {
    group: Group,
    pipes: Pipes,
    /// `None` until the shell is seen to have exited.
    status: Option<ExitStatus>,
    /// The most bytes of output for one answer.
    most_output: usize,
    pub printed: Printed,
}

impl Process {
    pub fn start(command: &str, most_output: usize) -> io::Result<Self> {
        let (group, pipes) = Group::start(system::shell(command))?;
        Ok(Self { group, pipes, status: None, most_output, printed: Printed::default() })
    }

    /// Never waits. Returns false if there is no room, as the bot has left so much unread.
    /// A bot that has closed its input may still answer, so that is no failure.
    pub fn send(&mut self, text: &str) -> io::Result<bool> {
        self.pipes.send(text)
    }

    pub fn close_input(&mut self) {
        self.pipes.close_input();
    }

    /// Reads until the process has ended and its pipes are dry, or a limit is passed.
    pub fn wait_for_end(&mut self, timeout: Duration) -> io::Result<Waited> {
        self.wait(timeout, |_| false)
    }

    /// Reads until the output `is_whole`, the process has ended and its pipes are dry, or a limit
    /// is passed. What was printed before the time ran out is always read.
    pub fn wait(
        &mut self,
        timeout: Duration,
        mut is_whole: impl FnMut(&[u8]) -> bool,
    ) -> io::Result<Waited> {
        let mut charged = Duration::ZERO;
        let mut pause = Duration::ZERO;
        loop {
            let look_start = Instant::now();
            // Once the process or its time is over, only what is in the pipes already is read.
            let is_over = self.status.is_some() || charged >= timeout;
            let patience = if is_over {
                Duration::ZERO
            } else if self.pipes.are_closed() {
                // A process closes its pipes a moment before it ends, so the pauses start short.
                pause = TICK.min(2 * pause + FIRST_PAUSE);
                pause
            } else {
                TICK
            };
            let may_have_more = self.pipes.read(patience, &mut self.printed)?;
            if self.printed.output.len() > self.most_output {
                return Ok(Waited::Flooded(self.most_output));
            }
            if is_whole(&self.printed.output) {
                return Ok(Waited::Whole);
            }
            if is_over && !may_have_more {
                return Ok(self.status.map_or(Waited::TimedOut, Waited::Ended));
            }
            if self.status.is_none() && self.group.has_exited()? {
                self.status = Some(self.group.end()?);
                self.pipes.catch_up(&mut self.printed)?;
            }
            charged += look_start.elapsed().min(LONGEST_LOOK);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            // This fails only if the shell has gone already.
            let _ = self.group.end();
        }
    }
}
