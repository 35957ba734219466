//! Other programs' formats: a file for each, with its reader and its writer.
//!
//! A conversion never changes the game. A writer refuses what its [`Capacity`] lacks. A reader follows
//! a [`Plan`], and stops at the first token that the plan does not account for. Only [`sniff`] guesses,
//! and all that it yields is a plan that flags could have stated.

mod capacity;
mod drawing;
mod drops;
mod error;
mod import;
mod json;
mod lines;
mod mark_list;
mod marks;
mod offsets;
mod plan;
mod pos;
mod psq;
mod python;
mod record;
mod rule_names;
mod sgf;
mod sniff;
mod table;
mod text;

pub(crate) use capacity::Capacity;
pub(crate) use error::Error;
pub(crate) use import::{Entry, Listener, import};
pub(crate) use marks::Spelling;
pub(crate) use plan::{Format, Plan};
pub(crate) use record::Fields;
pub(crate) use sniff::sniff;
pub(crate) use text::Source;

/// The formats that `record` writes.
pub(crate) const WRITERS: [(&str, &Capacity); 4] =
    [("sgf", &sgf::SGF), ("psq", &psq::PSQ), ("pos", &pos::POS), ("drops", &drops::DROPS)];
