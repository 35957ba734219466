//! Where input comes from, and cutting it into lines.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Failure, fail};
use crate::notation::MAX_LINE;

// The files named last on a filter's command line.
#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Files to read; standard input if there are none, or for -
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl Inputs {
    /// Opens each input in turn. `example` is shown in place of waiting at a terminal.
    pub fn for_each(
        &self,
        example: &str,
        mut visit: impl FnMut(Option<&Path>, &mut dyn Read) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.files.is_empty() {
            if io::stdin().is_terminal() {
                fail!("this command reads a pipe or a file; try: {example}");
            }
            return visit(None, &mut io::stdin().lock());
        }
        for path in &self.files {
            if path.as_os_str() == "-" {
                visit(None, &mut io::stdin().lock())?;
            } else {
                visit(Some(path), &mut open(path)?)?;
            }
        }
        Ok(())
    }
}

fn open(path: &Path) -> Result<File, Failure> {
    File::open(path).map_err(|error| {
        // Windows says of a folder only that access is denied.
        let error = if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { error };
        let cause = Failure::reading(Some(path), error);
        Failure::Opening(Box::new(cause))
    })
}

/// A line is longer than [`MAX_LINE`]. Reading on skips the rest of it.
pub(crate) struct TooLong;

/// Lends the lines of a reader from one bounded buffer.
pub(crate) struct LineReader<R> {
    reader: R,
    buffer: Vec<u8>,
    unread: Range<usize>,
    ended: bool,
    /// How many bytes of an overlong line have been dropped, while its end is still to come.
    skipped: Option<usize>,
}

impl<R: Read> LineReader<R> {
    /// Bytes enough for one board of any size, so that a move in a pipeline touches one page of
    /// memory.
    const FIRST_BUFFER: usize = 2048;
    const FULL_BUFFER: usize = 2 * MAX_LINE;
    /// The most bytes before a newline that can still be a line: the last may be a `\r`.
    const MAX_UNENDED: usize = MAX_LINE + 1;
    /// A line of more bytes than this is taken to be endless.
    const MAX_SKIPPED: usize = 16 << 20;

    pub fn new(reader: R) -> Self {
        let buffer = vec![0; Self::FIRST_BUFFER];
        Self { reader, buffer, unread: 0..0, ended: false, skipped: None }
    }

    /// The bytes in hand, from the start of a line, for a caller that finds the line's end itself.
    #[inline]
    pub fn peek(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Takes the first `bytes` of [`LineReader::peek`], which must be a whole line.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> &[u8] {
        let start = self.unread.start;
        self.unread.start += bytes;
        &self.buffer[start..self.unread.start]
    }

    /// Whether the next line has to wait for [`LineReader::fill`], which may block.
    pub fn is_starved(&self) -> bool {
        let unread = self.peek();
        !self.ended && unread.len() <= Self::MAX_UNENDED && memchr::memchr(b'\n', unread).is_none()
    }

    /// Waits for the next line; `None` at the end.
    pub fn next(&mut self) -> io::Result<Option<Result<&[u8], TooLong>>> {
        while self.is_starved() {
            self.fill()?;
        }
        let unread = &self.buffer[self.unread.clone()];
        if unread.is_empty() {
            return Ok(None);
        }
        let line = match memchr::memchr(b'\n', unread) {
            Some(end) => {
                self.unread.start += end + 1;
                self.skipped = None;
                &unread[..end]
            }
            // This is the last line, or the start of an overlong one.
            None => {
                self.unread.start = self.unread.end;
                let is_overlong = unread.len() > Self::MAX_UNENDED;
                self.skipped = is_overlong.then_some(unread.len());
                unread
            }
        };
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > MAX_LINE {
            return Ok(Some(Err(TooLong)));
        }
        Ok(Some(Ok(line)))
    }

    /// Moves the unread bytes to the front of the buffer, and reads once into the room after them.
    pub fn fill(&mut self) -> io::Result<()> {
        if self.unread.end == self.buffer.len() {
            self.buffer.resize(Self::FULL_BUFFER, 0);
        }
        self.buffer.copy_within(self.unread.clone(), 0);
        let kept = self.unread.len();
        let read = loop {
            match self.reader.read(&mut self.buffer[kept..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.unread = 0..kept + read;
        self.ended = read == 0;
        self.skip_overlong()
    }

    /// Drops what has been read of an overlong line, if one is being skipped.
    fn skip_overlong(&mut self) -> io::Result<()> {
        let Some(skipped) = self.skipped.take() else { return Ok(()) };
        if let Some(end) = memchr::memchr(b'\n', &self.buffer[self.unread.clone()]) {
            self.unread.start = end + 1;
        } else if skipped > Self::MAX_SKIPPED {
            return Err(io::Error::other("a line has not ended after 16 MiB"));
        } else {
            self.skipped = Some(skipped + self.unread.len());
            self.unread = 0..0;
        }
        Ok(())
    }
}
