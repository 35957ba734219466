//! What is particular to Unix: `sh`, signals, and pipes that can be polled.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Resource, WaitId, WaitIdOptions, getrlimit, waitid};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::printed::{Printed, Stream};
use crate::notation::MAX_LINE;

/// The shell that runs `command`. The path of a file is one word, whatever characters it holds,
/// since `ttt match class/*` gives names that nobody has quoted.
pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    if command.contains('/') && Path::new(command).is_file() {
        shell.args(["-c", "\"$1\"", "sh", command]);
    } else {
        shell.args(["-c", command]);
    }
    shell
}

pub(crate) fn is_unknown_to_shell(word: &str) -> bool {
    let look_up = Command::new("sh").args(["-c", "command -v \"$0\"", word]).output();
    look_up.is_ok_and(|found| !found.status.success())
}

/// How many jobs the limit on open files allows, if each keeps this many processes.
pub(crate) fn most_jobs(kept: usize) -> usize {
    const OWN_FILES: usize = 16;
    const FILES_TO_START_A_BOT: usize = 8;
    const FILES_TO_KEEP_A_BOT: usize = 3;
    let limit = getrlimit(Resource::Nofile).current.and_then(|files| usize::try_from(files).ok());
    let spare_files = limit.unwrap_or(usize::MAX).saturating_sub(OWN_FILES);
    let files_per_job = FILES_TO_START_A_BOT + FILES_TO_KEEP_A_BOT * kept;
    spare_files / files_per_job
}

pub(super) fn give_own_group(command: &mut CommandWrap) {
    command.wrap(ProcessGroup::leader());
}

/// `try_wait` would reap the child, and so free its number while its group is still to be killed.
pub(super) fn has_exited(child: &mut dyn ChildWrapper) -> io::Result<bool> {
    let pid = Pid::from_raw(child.id().cast_signed()).expect("no process has the number 0");
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(pid), peek)?.is_some())
}

pub(super) const CTRL_C: i32 = SIGINT;

/// Catches the signals that would end this process, and gives each as it comes.
pub(super) fn fatal_signals() -> io::Result<impl Iterator<Item = i32>> {
    // If SIGCHLD is inherited as ignored, no child can be waited for. Any handler undoes that.
    signal_hook::flag::register(SIGCHLD, Arc::default())?;
    let mut fatal = vec![SIGINT, SIGQUIT, SIGTERM];
    // Under `nohup` a hang-up must stay ignored.
    if !is_hang_up_ignored() {
        fatal.push(SIGHUP);
    }
    let mut signals = Signals::new(fatal)?;
    Ok(std::iter::from_fn(move || signals.forever().next()))
}

/// Only unsafe code can read a signal's setting. But a child inherits the setting, so this tests
/// whether a child survives SIGHUP.
fn is_hang_up_ignored() -> bool {
    let probe = Command::new("sh").args(["-c", "kill -HUP $$"]).status();
    probe.is_ok_and(|status| status.success())
}

/// Ends this process as the signal would have, had it not been caught.
pub(super) fn die_of(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Our ends of a process's three standard streams.
pub(super) struct Pipes {
    input: Option<PipeWriter>,
    /// Those that are still open.
    readers: Vec<(Stream, PipeReader)>,
}

impl Pipes {
    pub fn new(input: PipeWriter, output: PipeReader, errors: PipeReader) -> io::Result<Self> {
        // Writing must not block, as the bot may never read.
        rustix::io::ioctl_fionbio(&input, true)?;
        let readers = vec![(Stream::Output, output), (Stream::Errors, errors)];
        Ok(Self { input: Some(input), readers })
    }

    /// Returns false if the pipe is full.
    pub fn send(&mut self, text: &str) -> io::Result<bool> {
        let Some(input) = &mut self.input else { return Ok(true) };
        match input.write_all(text.as_bytes()) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(true),
            Err(error) => Err(error),
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Whether both streams have been read to their ends.
    pub fn are_closed(&self) -> bool {
        self.readers.is_empty()
    }

    /// Reads once from each pipe that is ready in time, and says whether standard output was among
    /// them.
    pub fn read(&mut self, patience: Duration, printed: &mut Printed) -> io::Result<bool> {
        let mut has_output = false;
        // From the back, so that removing a pipe shifts no pipe that is still to be read.
        for at in self.ready(patience)?.into_iter().rev() {
            let (stream, reader) = &mut self.readers[at];
            has_output |= *stream == Stream::Output;
            let mut buffer = [0; MAX_LINE];
            let length = reader.read(&mut buffer)?;
            printed.add(*stream, &buffer[..length]);
            if length == 0 {
                self.readers.remove(at);
            }
        }
        Ok(has_output)
    }

    /// There is nothing to wait for: `read` sees at once all that an ended process has written.
    pub fn catch_up(&mut self, _: &mut Printed) -> io::Result<()> {
        Ok(())
    }

    /// The indices of the `readers` that can be read. It waits at most `patience` for one to be
    /// ready.
    fn ready(&self, patience: Duration) -> io::Result<Vec<usize>> {
        let mut polled: Vec<PollFd> =
            self.readers.iter().map(|(_, reader)| PollFd::new(reader, PollFlags::IN)).collect();
        let timeout = patience.try_into().ok();
        rustix::io::retry_on_intr(|| poll(&mut polled, timeout.as_ref()))?;
        Ok((0..polled.len()).filter(|&at| !polled[at].revents().is_empty()).collect())
    }
}
