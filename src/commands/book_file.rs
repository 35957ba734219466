//! Reading a book's file, and adding to it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use crate::engine::book::line::{self, BadLine};
use crate::engine::book::{Book, Books, Contradiction, Discovery, Origin};
use crate::io::{Appender, Failure, Output, Place, in_file};
use crate::notation::shown;

/// `solve --moves --plies` on the largest board prints far less.
const MAX_LINE: u64 = 4 << 20;
/// How every line that `solve` prints begins.
const LINE_START: &[u8] = br#"{"board":"#;

/// Gathers the positions of some files into one book.
pub(super) struct BookReader<'a> {
    paths: &'a [PathBuf],
    built_in: Books,
    pub book: Book,
}

impl<'a> BookReader<'a> {
    pub fn new(paths: &'a [PathBuf], built_in: Books) -> Self {
        Self { paths, built_in, book: Book::default() }
    }

    /// Reads the file with this index. Returns its last line, if that was cut short.
    pub fn read(&mut self, file: usize, out: &mut Output) -> Result<Option<Vec<u8>>, Failure> {
        let path = &self.paths[file];
        let unreadable = |error: io::Error| Failure::reading(Some(path), error);
        let opened = File::open(path).map_err(unreadable)?;
        // Another run may be adding a line. This waits for it, where on Windows a read would fail.
        // A file system without locks is read as it is.
        let _ = opened.lock_shared();
        let mut reader = BufReader::new(opened);
        let mut text = Vec::new();
        for line in 1.. {
            let origin = Origin { file, line };
            text.clear();
            (&mut reader).take(MAX_LINE).read_until(b'\n', &mut text).map_err(unreadable)?;
            if text.is_empty() {
                break;
            }
            if text.len() as u64 == MAX_LINE {
                return Err(self.place(origin).failure("a line of a book has at most 4 MiB"));
            }
            let content = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).trim_ascii();
            if content.is_empty() || content.starts_with(b"#") {
                continue;
            }
            if self.read_line(content, origin, out)? == Ending::Cut {
                // Blank lines after it go with it.
                let length = text.len();
                (&mut reader).take(MAX_LINE).read_to_end(&mut text).map_err(unreadable)?;
                let is_last = text[length..].trim_ascii().is_empty();
                if !is_last {
                    return Err(self.place(origin).failure(BadLine::Cut));
                }
                out.message(self.place(origin).describe("left out, since it was cut short"));
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    fn read_line(
        &mut self,
        text: &[u8],
        origin: Origin,
        out: &mut Output,
    ) -> Result<Ending, Failure> {
        let positions = match line::read(text) {
            Ok(positions) => positions,
            Err(BadLine::Cut) => return Ok(Ending::Cut),
            Err(cause) => {
                // `cat` joins a last line without its newline to the first line of the next file.
                let joint = memchr::memmem::rfind(text, LINE_START).filter(|&at| at > 0);
                let (BadLine::NoObject(_), Some(joint)) = (&cause, joint) else {
                    return Err(self.place(origin).failure(cause));
                };
                let (before, after) = text.split_at(joint);
                if memchr::memmem::rfind(before, LINE_START).is_some_and(|at| at > 0) {
                    return Err(self.place(origin).failure(cause));
                }
                if self.read_line(before, origin, out)? == Ending::Cut {
                    out.message(
                        self.place(origin).describe("left out its start, which was cut short"),
                    );
                }
                return self.read_line(after, origin, out);
            }
        };
        for (board, entry) in positions {
            if self.built_in.get(&board).is_some_and(|known| known.contradicts(entry)) {
                let cause = "the built-in book has another result or distance for this position";
                return Err(self.place(origin).failure(cause));
            }
            if let Err(Contradiction(earlier)) = self.book.insert(&board, entry, origin) {
                let file = shown(&self.paths[earlier.file]);
                let cause = format!(
                    "line {} of {file} has another result or distance for this position",
                    earlier.line
                );
                return Err(self.place(origin).failure(cause));
            }
        }
        Ok(Ending::Whole)
    }

    fn place(&self, origin: Origin) -> Place<'a> {
        Place::new(Some(&self.paths[origin.file]), origin.line)
    }
}

#[derive(PartialEq, Eq)]
enum Ending {
    Whole,
    Cut,
}

/// Appends a solver's discoveries to a file.
pub(super) struct BookWriter {
    path: PathBuf,
    discoveries: Receiver<Discovery>,
    /// It is opened for the first discovery, so that a book that is only read may be read-only.
    file: Option<Appender>,
    /// A last line that was cut short. It goes, so that it does not end up amid the book.
    cut_line: Option<Vec<u8>>,
}

impl BookWriter {
    pub fn new(path: &Path, discoveries: Receiver<Discovery>, cut_line: Option<Vec<u8>>) -> Self {
        Self { path: path.into(), discoveries, file: None, cut_line }
    }

    /// Appends all that has been discovered since the last call.
    pub fn catch_up(&mut self) -> Result<(), Failure> {
        while let Ok(discovery) = self.discoveries.try_recv() {
            self.append(&line::write(&discovery).to_string()).map_err(|error| {
                in_file(&self.path, format!("cannot add to this book: {error}"))
            })?;
        }
        Ok(())
    }

    fn append(&mut self, line: &str) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            unopened => unopened.insert(Appender::open(&self.path)?),
        };
        if let Some(cut_line) = self.cut_line.take() {
            file.drop_tail(&cut_line)?;
        }
        file.append(line)
    }
}
