//! Boards and games from other people's formats.
//!
//! [`text`] holds the lines, [`format`] finds the format that accounts for the sample, that
//! format's file cuts the text into [`Record`]s, and [`importer`] makes each a board or a game.

mod arff;
mod columns;
mod drawing;
mod error;
mod format;
mod importer;
mod json;
mod lines;
mod marks;
mod moves;
mod pos;
mod psq;
mod python;
mod record;
mod rows;
mod sgf;
mod table;
mod text;
mod titles;

use std::io::{self, BufRead, BufReader, Read};

use crate::notation::{Settings, Setup};
use crate::rules::Cell;
pub(crate) use columns::ColumnList;
pub(crate) use error::Error;
use error::Problem;
pub(crate) use format::Format;
use importer::Importer;
pub(crate) use marks::MarkList;
use marks::Marks;
pub(crate) use record::Fields;
use record::Record;
use text::Text;

/// How many lines or records are read before anything is decided from them.
const SAMPLE: usize = 1000;

/// What the user says about a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub format: Option<Format>,
    /// Settings for boards that do not state their own.
    pub settings: Settings,
    /// Give each board the lowest first player that makes it valid.
    pub find_first: bool,
    pub marks: Option<MarkList>,
    pub columns: Option<ColumnList>,
    /// The number of the first cell, in a table of moves.
    pub base: usize,
    /// Whether entries carry their source's fields.
    pub keep: bool,
}

/// A board, or a game if it has moves. Neither need be legal.
pub(crate) struct Entry {
    pub start: Setup,
    pub moves: Vec<Cell>,
    pub fields: Fields,
}

/// What importing yields.
pub(crate) enum Event<'a> {
    Entry(&'a Entry),
    /// A line that was skipped, or a choice that was made for the user, who should hear of it.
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
    let (marks, mut input) = (Marks::new(options)?, BufReader::new(input));
    let encoding = sgf::encoding(input.fill_buf()?);
    let mut text = Text::declared(input, encoding);
    let sample = text.sample()?;
    let format = options.format.map_or_else(|| Format::recognise(&sample, options, &marks), Ok)?;
    let mut importer = Importer::new(options, &marks, Some(report));
    let read = format.read(&mut text, &mut importer);
    // Only JSON has a way to write a list of no boards.
    let content = (1..)
        .zip(sample.lines())
        .find(|(_, line)| text::is_content(line) && format != Format::Json);
    importer.finish(read, content.map(|(number, _)| number))
}
