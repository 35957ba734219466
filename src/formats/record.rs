//! One board or game as a file writes it.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde_json::value::{RawValue, to_raw_value};

use super::error::Problem;
use crate::notation::Settings;
use crate::notation::error::Cause;
use crate::notation::parse::find_size;
use crate::rules::{Cell, Player, Size};

/// The source of a record, as JSON values by name and in order.
pub(crate) type Fields = IndexMap<String, Box<RawValue>>;

pub(super) fn text_fields<'a>(fields: impl IntoIterator<Item = (String, &'a str)>) -> Fields {
    fields
        .into_iter()
        .map(|(name, text)| (name, to_raw_value(text).expect("any text is JSON")))
        .collect()
}

#[derive(Default)]
pub(super) struct Record<'a> {
    /// The normalised marks, row by row; none for a game from the empty board.
    pub marks: Vec<Cow<'a, str>>,
    /// In place of marks, from a format that has its own words for the players.
    pub setup: Vec<Option<Player>>,
    pub moves: Vec<Cell>,
    /// What the record itself says of its game.
    pub settings: Settings,
    /// Filled only where the user asks to keep them.
    pub fields: Fields,
}

impl<'a> Record<'a> {
    /// A record whose rows give its size; a single row gives none.
    pub fn from_rows<S: Into<Cow<'a, str>>>(
        rows: Vec<Vec<S>>,
        mut settings: Settings,
    ) -> Result<Self, Cause> {
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != cols) {
            return Err(Cause::RaggedRows { row, found: rows[row].len(), expected: cols });
        }
        if rows.len() > 1 || cols == 0 {
            settings.size = Some(find_size(rows.len(), cols, settings.size)?);
        }
        Ok(Self {
            marks: rows.into_iter().flatten().map(S::into).collect(),
            settings,
            ..Self::default()
        })
    }

    /// A game from the empty board.
    pub fn game(size: Size, moves: Vec<Cell>) -> Self {
        Self {
            moves,
            settings: Settings { size: Some(size), ..Settings::default() },
            ..Self::default()
        }
    }

    pub fn into_owned(self) -> Record<'static> {
        Record {
            marks: self.marks.into_iter().map(|mark| mark.into_owned().into()).collect(),
            ..self
        }
    }

    /// The size that the record or else `flag` states, or that the number of cells implies.
    pub fn size(&self, flag: Option<Size>) -> Result<Size, Problem> {
        let stated = self.settings.size.or(flag);
        if self.marks.is_empty() {
            return Ok(stated.unwrap_or_default());
        }
        Ok(find_size(1, self.marks.len(), stated)?)
    }
}
