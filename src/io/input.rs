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
        self.files.iter().try_for_each(|path| {
            if path.as_os_str() == "-" {
                return visit(None, &mut io::stdin().lock());
            }
            let mut file = File::open(path)
                .map_err(|error| Failure::Opening(Failure::reading(Some(path), error).into()))?;
            visit(Some(path), &mut file)
        })
    }
}

/// A line passed [`MAX_LINE`]. Reading on skips the rest of it.
pub(crate) struct TooLong;

/// Lends the lines of a reader from one bounded buffer.
pub(crate) struct LineReader<R> {
    reader: R,
    buffer: Vec<u8>,
    unread: Range<usize>,
    ended: bool,
    /// How much of an overlong line has been dropped, while its end is still to come.
    skipped: Option<usize>,
}

impl<R: Read> LineReader<R> {
    /// Enough for one board of any size: a move in a pipeline touches one page.
    const FIRST_BUFFER: usize = 2048;
    const FULL_BUFFER: usize = 2 * MAX_LINE;
    /// A line that runs on past this is taken to be endless.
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

    /// Takes a whole line of [`LineReader::peek`], which takes up this many bytes.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> &[u8] {
        self.unread.start += bytes;
        &self.buffer[self.unread.start - bytes..self.unread.start]
    }

    /// Whether the next line has to wait for [`LineReader::fill`], which may block.
    pub fn is_starved(&self) -> bool {
        let unread = self.peek();
        !self.ended && unread.len() <= MAX_LINE + 1 && memchr::memchr(b'\n', unread).is_none()
    }

    /// The next line, which it waits for; `None` at the end.
    pub fn next(&mut self) -> io::Result<Option<Result<&[u8], TooLong>>> {
        while self.is_starved() {
            self.fill()?;
        }
        let unread = &self.buffer[self.unread.clone()];
        if unread.is_empty() {
            return Ok(None);
        }
        let end = memchr::memchr(b'\n', unread);
        self.unread.start += end.map_or(unread.len(), |end| end + 1);
        self.skipped = (end.is_none() && unread.len() > MAX_LINE + 1).then_some(unread.len());
        let line = &unread[..end.unwrap_or(unread.len())];
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        Ok(Some(if line.len() > MAX_LINE { Err(TooLong) } else { Ok(line) }))
    }

    /// Reads once more.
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
        (self.unread, self.ended) = (0..kept + read, read == 0);
        self.skip_overlong()
    }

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
