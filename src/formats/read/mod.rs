//! The readers. Each takes a plan, and has one rule for each record whatever the others hold.

pub(super) mod drawing;
pub(super) mod json;
pub(super) mod lines;
pub(super) mod move_lists;
pub(super) mod psq;
pub(super) mod python;
mod sgf;
mod sgf_syntax;
pub(super) mod table;

use std::io::Read;

use super::error::Error;
use super::importer::Importer;
use super::plan::Format;
use super::text::Text;

/// An SGF game names its own encoding, so only that reader is given bytes.
pub(super) fn read_bytes(input: impl Read, importer: &mut Importer) -> Result<(), Error> {
    match importer.plan.format {
        Format::Sgf => sgf::read(input, importer),
        _ => read(&mut Text::new(input), importer),
    }
}

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    match importer.plan.format {
        Format::Lines => lines::read(text, importer),
        Format::Table | Format::Moves => table::read(text, importer),
        Format::Json => json::read(text, importer),
        Format::Python => python::read(text, importer),
        Format::Drawing => drawing::read(text, importer).map(drop),
        Format::Sgf => sgf::read(text, importer),
        Format::Psq => psq::read(text, importer),
        Format::Pos => move_lists::read_pos(text, importer),
        Format::Drops => move_lists::read_lines(text, importer, move_lists::drops),
        Format::Offsets => move_lists::read_lines(text, importer, move_lists::offsets),
    }
}
