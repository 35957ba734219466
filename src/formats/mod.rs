//! Boards and games from other people's formats.
//!
//! [`sniff`] turns a sample into a [`Plan`](plan::Plan), which flags could have stated. By that
//! plan a reader in [`read`] cuts the text into [`Record`]s, and [`importer`] makes each a board or a game.

mod arff;
mod column_list;
mod error;
pub(crate) mod export;
mod importer;
mod marks;
mod plan;
mod read;
mod record;
mod rows;
mod sniff;
mod text;
mod titles;

use std::io::{self, Read};

use crate::notation::Setup;
use crate::rules::Cell;
use importer::{Importer, Sink};
use marks::Marks;
use text::Replay;

pub(crate) use column_list::ColumnList;
pub(crate) use error::Error;
pub(crate) use marks::MarksFlag;
pub(crate) use plan::{EMPTY_ROWS, Format, Options, Order};
pub(crate) use record::Fields;
pub(crate) use rows::Delimiter;

/// How many lines or records are read before anything is decided from them.
const SAMPLE: usize = 1000;

/// A board, or a game if it has moves. Neither need be legal.
pub(crate) struct Entry {
    pub start: Setup,
    pub moves: Vec<Cell>,
    pub fields: Fields,
}

/// What importing yields.
pub(crate) enum Event<'a> {
    Entry(&'a Entry),
    /// Something that was left out, or a choice that was made for the user, who should hear of it.
    Note {
        line: u64,
        text: &'a str,
    },
}

/// Reports each entry in `input`, in order, up to the first record that cannot be read.
///
/// An error from `report` ends the import and comes back as [`Error::Io`].
pub(crate) fn import(
    input: &mut dyn Read,
    options: &Options,
    report: &mut dyn FnMut(Event) -> io::Result<()>,
) -> Result<(), Error> {
    let (marks, mut replay) = (Marks::new(options)?, Replay { input, kept: Vec::new() });
    let (plan, notes) = sniff::sniff(&mut replay, options, &marks)?;
    let importer = &mut Importer::new(&plan, Sink::Report(report));
    notes.iter().try_for_each(|(line, text)| importer.note(*line, text))?;
    read::read_bytes(io::Cursor::new(replay.kept).chain(replay.input), importer)
}

/// The flags with which [`import`] gives the same entries, and guesses nothing.
pub(crate) fn explain(input: &mut dyn Read, options: &Options) -> Result<String, Error> {
    let marks = Marks::new(options)?;
    Ok(sniff::sniff(&mut Replay { input, kept: Vec::new() }, options, &marks)?.0.flags())
}
