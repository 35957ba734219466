//! What is particular to Windows: `cmd`, job objects, and pipes that each need a thread.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::process::CommandExt;
use std::path::{self, Path};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::{Duration, Instant};
use std::{env, iter, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::printed::{Printed, Stream};
use crate::notation::MAX_LINE;

/// The shell that runs `command`. The path of a file is one word, whatever characters it holds.
pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    // No start-up commands from the registry, `!` is plain, and only the outer quotes are removed.
    shell.args(["/d", "/v:off", "/s", "/c"]);
    if command.contains(path::is_separator) && Path::new(command).is_file() {
        // Quotes do not protect a `%`, but what a variable holds is not expanded again.
        shell.env("TTT_BOT", command.replace('/', "\\")).raw_arg(r#"""%TTT_BOT%"""#);
    } else {
        // `cmd` does not know the escapes that `arg` would add.
        shell.raw_arg(format!("\"{command}\""));
    }
    shell
}

/// `cmd` looks in the current folder and along PATH, for the word with each ending in PATHEXT.
pub(crate) fn is_unknown_to_shell(word: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let endings = env::var("PATHEXT").unwrap_or(".COM;.EXE;.BAT;.CMD".into());
    let is_in = |folder: &Path| {
        endings.split(';').any(|ending| folder.join(format!("{word}{ending}")).is_file())
    };
    !is_in(Path::new(".")) && !env::split_paths(&path).any(|folder| is_in(&folder))
}

/// Windows sets no limit on open files that a match could reach.
pub(crate) fn most_jobs(_kept: usize) -> usize {
    usize::MAX
}

pub(super) fn give_own_group(command: &mut CommandWrap) {
    // Ctrl-C does not reach a new group, so no bot dies of it and forfeits.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
    // The system then kills the job when this process ends, however that comes about.
    command.wrap(KillOnDrop).wrap(JobObject);
}

/// A job is killed through its handle, so it does not matter when the child's number is freed.
pub(super) fn has_exited(child: &mut dyn ChildWrapper) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

/// STATUS_CONTROL_C_EXIT, the exit code of a process that Ctrl-C has ended.
pub(super) const CTRL_C: i32 = 0xC000_013A_u32.cast_signed();

/// Catches Ctrl-C, and gives each press as it comes.
pub(super) fn fatal_signals() -> io::Result<impl Iterator<Item = i32>> {
    let (sender, presses) = mpsc::channel();
    let pass_on = move || {
        // This fails only if the process is ending already.
        let _ = sender.send(CTRL_C);
    };
    ctrlc::set_handler(pass_on).map_err(io::Error::other)?;
    Ok(presses.into_iter())
}

/// Ends this process as the signal would have, had it not been caught.
pub(super) fn die_of(signal: i32) {
    std::process::exit(signal);
}

/// How many pieces of text may wait in a channel, which bounds the memory.
const BACKLOG: usize = 16;

/// How long the pipes may stay open after their job was killed. Only a process outside the job
/// could keep them so.
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

/// What one read from a pipe gave.
type Piece = io::Result<(Stream, Vec<u8>)>;

/// Our ends of a process's three standard streams. Such pipes cannot be polled, so a thread waits
/// on each, and ends when the job does.
pub(super) struct Pipes {
    input: Option<SyncSender<String>>,
    /// `None` once both streams have been read to their ends.
    pieces: Option<Receiver<Piece>>,
}

impl Pipes {
    pub fn new(input: PipeWriter, output: PipeReader, errors: PipeReader) -> io::Result<Self> {
        let (text_sender, texts) = mpsc::sync_channel(BACKLOG);
        thread::Builder::new().spawn(move || write_each(texts, input))?;
        let (piece_sender, pieces) = mpsc::sync_channel(BACKLOG);
        for (stream, reader) in [(Stream::Output, output), (Stream::Errors, errors)] {
            let sender = piece_sender.clone();
            thread::Builder::new().spawn(move || read_pieces(stream, reader, sender))?;
        }
        Ok(Self { input: Some(text_sender), pieces: Some(pieces) })
    }

    /// Returns false if the pipe and the channel before it are full.
    pub fn send(&mut self, text: &str) -> io::Result<bool> {
        let Some(input) = &self.input else { return Ok(true) };
        let is_full = matches!(input.try_send(text.into()), Err(TrySendError::Full(_)));
        Ok(!is_full)
    }

    /// The pipe closes once all that was sent has been written.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn are_closed(&self) -> bool {
        self.pieces.is_none()
    }

    /// Waits at most `patience` for a piece, takes those that have come, and says whether any was
    /// standard output.
    pub fn read(&mut self, patience: Duration, printed: &mut Printed) -> io::Result<bool> {
        let Some(pieces) = &self.pieces else {
            thread::sleep(patience);
            return Ok(false);
        };
        let first = match pieces.recv_timeout(patience) {
            Ok(piece) => piece,
            Err(RecvTimeoutError::Timeout) => return Ok(false),
            Err(RecvTimeoutError::Disconnected) => {
                self.pieces = None;
                return Ok(false);
            }
        };
        let mut has_output = false;
        // Under a flood the channel is never empty.
        for piece in iter::once(first).chain(pieces.try_iter().take(BACKLOG)) {
            let (stream, bytes) = piece?;
            has_output |= stream == Stream::Output;
            printed.add(stream, &bytes);
        }
        Ok(has_output)
    }

    /// Waits for the threads to hand over the last that a killed job has written.
    pub fn catch_up(&mut self, printed: &mut Printed) -> io::Result<()> {
        let start = Instant::now();
        while !self.are_closed() && start.elapsed() < TIME_TO_CLOSE {
            self.read(TIME_TO_CLOSE, printed)?;
        }
        Ok(())
    }
}

/// Writes until there are no more texts, or the bot has closed its input.
fn write_each(texts: Receiver<String>, mut input: PipeWriter) -> io::Result<()> {
    for text in texts {
        input.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// Reads until the stream ends or fails, or nobody wants the pieces.
fn read_pieces(stream: Stream, mut reader: PipeReader, pieces: SyncSender<Piece>) {
    let mut buffer = [0; MAX_LINE];
    loop {
        let piece = match reader.read(&mut buffer) {
            Ok(0) => return,
            Ok(length) => Ok((stream, buffer[..length].to_vec())),
            Err(error) => Err(error),
        };
        let has_failed = piece.is_err();
        if pieces.send(piece).is_err() || has_failed {
            return;
        }
    }
}
