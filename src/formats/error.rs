//! What stops an import.

use std::fmt::Display;
use std::io;

use crate::notation::error::Cause;
use crate::notation::{Quoted, SettingsError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Flags(#[from] SettingsError),
    #[error("{problem}")]
    At { line: u64, problem: Problem },
    /// Ends a trial, and goes no further.
    #[error("the sample is complete")]
    Enough,
}

/// Those that sniffing treats apart have a name. It adds a flag only where one would work.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("found no board in any format that is recognised")]
    Unrecognised,
    #[error("{place} holds {}, which is not a mark", Quoted::new(.mark))]
    UnknownMark { place: String, mark: String },
    #[error(transparent)]
    Line(#[from] Cause),
    #[error("{0}")]
    Other(String),
}

impl Problem {
    pub(super) fn new(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    pub(super) fn long_line() -> Self {
        Self::new("the line is longer than 64 KiB")
    }

    pub(super) fn large_document() -> Self {
        Self::new("the document is larger than 64 MiB: write a board or a game on each line")
    }

    pub(super) fn not_a_board() -> Self {
        Self::new(
            "expected a board: a string, an array of cells or rows, or an object that holds one",
        )
    }

    pub(super) fn one_or_several(rows: usize, cols: usize) -> Self {
        Self::new(format_args!(
            "{rows} rows of {cols} cells can be read in more than one way: give --size, the size of one board"
        ))
    }

    pub(super) fn field_count(found: usize, expected: usize) -> Self {
        Self::new(format_args!("the row has {found} field(s), but {expected} are expected"))
    }

    pub(super) fn at(self, line: u64) -> Error {
        Error::At { line, problem: self }
    }
}
