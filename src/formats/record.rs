//! One board or game as a file writes it.

use indexmap::IndexMap;
use serde_json::value::{RawValue, to_raw_value};

use super::error::{Clue, Error, Problem, fault};
use super::mark_list::MarkList;
use crate::notation::error::Cause;
use crate::notation::parse::find_size;
use crate::notation::{Settings, quoted};
use crate::rules::{Cell, Player, Size};

/// The source of a record, as JSON values by name and in order.
pub(crate) type Fields = IndexMap<String, Box<RawValue>>;

/// Where a reader's findings go.
pub(super) trait Sink {
    fn take(&mut self, line: u64, record: Record) -> Result<(), Error>;

    /// Whether the sink wants no more records. A reader asks after each record, and then reads no
    /// further.
    fn is_full(&self) -> bool {
        false
    }

    /// Says that something was left out.
    fn note(&mut self, _line: u64, _text: &str) {}

    /// Takes a record, or fails with the problem that kept it from being read.
    fn push(&mut self, line: u64, record: Result<Record, Problem>) -> Result<(), Error> {
        self.take(line, record.map_err(|problem| fault(line, problem))?)
    }

    /// Says that a line was left out.
    fn skip(&mut self, line: u64, text: &str) {
        self.note(line, &format!("skipped {}", quoted(text.trim())))
    }
}

#[derive(Clone, Default)]
pub(super) struct Record {
    /// The normalised marks, row by row; none for a game from the empty board.
    pub marks: MarkList,
    /// In place of marks, from a format that has its own words for the players.
    pub setup: Vec<Option<Player>>,
    pub moves: Vec<Cell>,
    /// The flags supply what these leave open.
    pub settings: Settings,
    /// Whether it is a line that states settings, and so means the default for each setting that it
    /// omits.
    pub is_explicit: bool,
    /// Whether it is a board or game line, which an earlier release may have stored.
    pub is_line: bool,
    pub fields: Fields,
}

impl Record {
    /// A record whose rows give its size; a single row gives no size.
    pub fn from_rows<S: AsRef<str>>(rows: Vec<Vec<S>>, settings: Settings) -> Result<Self, Cause> {
        let lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
        Self::from_marks(rows.into_iter().flatten().collect(), &lengths, settings)
    }

    /// As [`Record::from_rows`], given all the marks and how many each row has.
    pub fn from_marks(
        marks: MarkList,
        rows: &[usize],
        mut settings: Settings,
    ) -> Result<Self, Cause> {
        let cols = rows.first().copied().unwrap_or(0);
        if let Some(row) = rows.iter().position(|&length| length != cols) {
            return Err(Cause::RaggedRows { row, found: rows[row], expected: cols });
        }
        if rows.len() > 1 || cols == 0 {
            settings.size = Some(find_size(rows.len(), cols, settings.size)?);
        }
        Ok(Self { marks, settings, ..Self::default() })
    }

    /// A game from the empty board. `read` gives the cell that a word names, if it names one.
    pub fn game<'w>(
        settings: Settings,
        words: impl Iterator<Item = &'w str>,
        mut read: impl FnMut(&str, Size) -> Option<Cell>,
    ) -> Result<Self, Problem> {
        let size = settings.size.unwrap_or_default();
        let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).expect("it is a size");
        let mut moves = Vec::new();
        for (word, number) in words.zip(1..) {
            let Some(cell) = read(word, size).filter(|&cell| size.contains(cell)) else {
                let would_fit = read(word, largest).is_some_and(|cell| largest.contains(cell));
                let clue = if would_fit { Clue::OffBoard } else { Clue::None };
                let cause = format!(
                    "move {number} is {}, which is no move on a {size} board",
                    quoted(word)
                );
                return Err(Problem::with(cause, clue));
            };
            moves.push(cell);
        }
        Ok(Self { moves, settings, ..Self::default() })
    }

    /// This record with these named texts as its source, if they are wanted.
    pub fn keeping<N: ToString, T: AsRef<str>>(
        self,
        keep: bool,
        fields: impl IntoIterator<Item = (N, T)>,
    ) -> Self {
        if !keep {
            return self;
        }
        let field = |(name, text): (N, T)| {
            (name.to_string(), to_raw_value(text.as_ref()).expect("text is JSON"))
        };
        Self { fields: fields.into_iter().map(field).collect(), ..self }
    }

    /// The size that the record or else `flag` states, or that the number of cells implies.
    pub fn size(&self, flag: Option<Size>) -> Result<Size, Problem> {
        let stated = self.settings.size.or(flag);
        let cells = self.marks.len();
        if cells == 0 {
            return Ok(stated.unwrap_or_default());
        }
        let clue = if self.settings.size.is_none() { Clue::Size } else { Clue::None };
        find_size(1, cells, stated).map_err(|cause| Problem::with(cause, clue))
    }
}
