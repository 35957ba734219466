//! What the user says about a file, and the plan that settles the rest.

use std::fmt::Display;

use super::marks::{Marks, MarksFlag, Spelling};
use super::{ColumnList, Delimiter};
use crate::notation::Settings;
use crate::rules::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Lines,
    Table,
    Json,
    Python,
    Drawing,
    Sgf,
    Psq,
    Pos,
    Moves,
    Drops,
    Offsets,
}

impl Format {
    pub const NAMED: [(&str, Self); 11] = [
        ("lines", Self::Lines),
        ("table", Self::Table),
        ("json", Self::Json),
        ("python", Self::Python),
        ("drawing", Self::Drawing),
        ("sgf", Self::Sgf),
        ("psq", Self::Psq),
        ("pos", Self::Pos),
        ("moves", Self::Moves),
        ("drops", Self::Drops),
        ("offsets", Self::Offsets),
    ];

    pub(super) fn name(self) -> &'static str {
        name(&Self::NAMED, self)
    }

    pub(super) fn has_marks(self) -> bool {
        matches!(self, Self::Lines | Self::Table | Self::Json | Self::Python | Self::Drawing)
    }
}

/// The order in which a board's cells come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Rows,
    /// Column by column, each from the bottom.
    ColumnsUp,
    /// Each where its column's title says.
    Titles,
}

impl Order {
    pub const NAMED: [(&str, Self); 3] =
        [("rows", Self::Rows), ("columns-up", Self::ColumnsUp), ("titles", Self::Titles)];
}

/// Whether a table's row of empty fields is the empty board.
pub(crate) const EMPTY_ROWS: [(&str, bool); 2] = [("skip", false), ("board", true)];

/// The flags. Sniffing fills in those of the [`Plan`] that are `None`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub format: Option<Format>,
    /// Settings for boards that do not state their own.
    pub settings: Settings,
    /// Give each board the lowest first player that makes it valid.
    pub find_first: bool,
    pub marks: Option<MarksFlag>,
    pub order: Option<Order>,
    pub start: Option<u64>,
    pub delimiter: Option<Delimiter>,
    pub header: Option<u64>,
    pub fields: Option<usize>,
    pub columns: Option<ColumnList>,
    pub empty_rows: Option<bool>,
    /// The key of JSON objects, in place of `board` or `record`.
    pub key: Option<String>,
    /// The number of the first cell or column, in a list of moves.
    pub base: usize,
    /// Whether entries carry their source's fields.
    pub keep: bool,
}

/// All that a reader needs to know about a file. Flags can state every part of it.
pub(super) struct Plan<'a> {
    pub options: &'a Options,
    pub marks: &'a Marks,
    pub format: Format,
    pub spelling: Spelling,
    pub order: Order,
    /// The first line of data, in lines or a table. Others above it are reported, but for the header.
    pub start: u64,
    /// For a table that has rows.
    pub layout: Option<Layout>,
}

pub(super) struct Layout {
    pub delimiter: Delimiter,
    /// The line of the titles, or 0.
    pub header: u64,
    pub fields: usize,
    pub columns: ColumnList,
    pub empty_rows: bool,
}

impl<'a> Plan<'a> {
    /// What the flags say, with nothing worked out yet.
    pub fn new(options: &'a Options, marks: &'a Marks, format: Format) -> Self {
        let (order, start) = (options.order.unwrap_or(Order::Rows), options.start.unwrap_or(1));
        Self { options, marks, format, spelling: Spelling::default(), order, start, layout: None }
    }

    /// The flags that state it, quoted for the shell.
    pub fn flags(&self) -> String {
        let Options { settings, find_first, marks, key, base, keep, .. } = self.options;
        let Settings { size, k, variant, players, first, symbols } = settings;
        let (format, layout) = (self.format, self.layout.as_ref());
        let table = layout.filter(|_| format == Format::Table);
        let marks = match marks {
            Some(MarksFlag::List(list)) => Some(list.to_string()),
            _ => format.has_marks().then(|| name(&Spelling::NAMED, self.spelling).into()),
        };
        let symbols = symbols
            .as_ref()
            .map(|list| list.iter().map(Symbol::as_str).collect::<Vec<&str>>().join(","));
        let flags = [
            flag("--from", Some(format.name())),
            flag("--delimiter", layout.map(|layout| name(&Delimiter::NAMED, layout.delimiter))),
            flag("--header", layout.map(|layout| layout.header)),
            flag("--start", (layout.is_some() || format == Format::Lines).then_some(self.start)),
            flag("--fields", table.map(|table| table.fields)),
            flag("--columns", layout.map(|layout| &layout.columns)),
            flag("--empty-rows", table.map(|table| name(&EMPTY_ROWS, table.empty_rows))),
            flag(
                "--order",
                (table.is_some() || self.order != Order::Rows)
                    .then(|| name(&Order::NAMED, self.order)),
            ),
            flag("--marks", marks),
            flag("--key", key.as_ref()),
            flag("--base", matches!(format, Format::Moves | Format::Drops).then_some(base)),
            flag("--size", *size),
            flag("-k", *k),
            flag("--rules", *variant),
            flag("--players", *players),
            flag(
                "--first",
                first.map(|first| first.to_string()).or(find_first.then(|| "auto".into())),
            ),
            flag("--symbols", symbols),
            keep.then(|| "--keep".into()),
        ];
        flags.into_iter().flatten().collect::<Vec<String>>().join(" ")
    }
}

fn name<T: PartialEq>(named: &[(&'static str, T)], value: T) -> &'static str {
    named.iter().find(|named| named.1 == value).expect("each value has a name").0
}

pub(super) fn flag(name: &str, value: Option<impl Display>) -> Option<String> {
    let value = value?.to_string();
    let is_plain = !value.is_empty()
        && value.chars().all(|c| c.is_ascii_alphanumeric() || "+,-._".contains(c));
    Some(if is_plain {
        format!("{name} {value}")
    } else {
        format!("{name} '{}'", value.replace('\'', r"'\''"))
    })
}
