//! How to read a file: all that the flags of `import` can state.

use std::fmt::Display;

use encoding_rs::Encoding;

use super::marks::{Marks, Spelling};
use super::table::column_list::ColumnList;
use crate::notation::{Printable, Quoted, Settings, parse_variant};
use crate::rules::{Size, Symbol, Variant};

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

    pub fn name(self) -> &'static str {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Byte(u8),
    /// Any run of white space.
    Spaces,
    Arff,
}

impl Delimiter {
    pub const NAMED: [(&str, Self); 6] = [
        ("comma", Self::Byte(b',')),
        ("semicolon", Self::Byte(b';')),
        ("tab", Self::Byte(b'\t')),
        ("bar", Self::Byte(b'|')),
        ("spaces", Self::Spaces),
        ("arff", Self::Arff),
    ];
}

/// Whether a table's row of empty fields is the empty board.
pub(crate) const EMPTY_ROWS: [(&str, bool); 2] = [("skip", false), ("board", true)];

/// The sniffer fills in what the flags leave open and the format needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub format: Option<Format>,
    pub encoding: Option<&'static Encoding>,
    pub delimiter: Option<Delimiter>,
    /// The line of a table's titles, or 0.
    pub header: Option<u64>,
    /// The first line of data. Those above it are left out.
    pub start: Option<u64>,
    pub fields: Option<usize>,
    pub columns: Option<ColumnList>,
    pub empty_rows: Option<bool>,
    pub order: Option<Order>,
    /// Whether lines of words between drawings are left out.
    pub captions: bool,
    pub marks: Option<Spelling>,
    /// The key of JSON objects, in place of `board` or `record`.
    pub key: Option<String>,
    /// The number of the first cell or column, in a list of moves.
    pub base: Option<usize>,
    pub settings: Settings,
    /// Whether each board gets the lowest first player that makes it valid.
    pub finds_first: bool,
    /// Whether entries carry their source's fields.
    pub keep: bool,
}

impl Plan {
    pub(super) fn marks(&self) -> Marks {
        Marks::new(self.marks.as_ref(), &self.settings)
    }

    /// The size of boards that do not show their own.
    pub(super) fn size(&self) -> Option<Size> {
        self.settings.size.or(self.settings.variant.and_then(Variant::usual_size))
    }

    /// What a file states of a game, with the flags in place of whatever they set.
    pub(super) fn over(&self, stated: &Settings) -> Settings {
        self.settings.clone().or(stated).with_usual()
    }

    /// The rules that a file names, by Gomocup's number or by a name in any case. A flag overrides them.
    pub(super) fn stated_rules(&self, name: Option<&str>) -> Result<Option<Variant>, String> {
        let Some(name) = name.filter(|name| !name.is_empty() && self.settings.variant.is_none())
        else {
            return Ok(None);
        };
        let variant = match &*name.to_lowercase() {
            "freestyle" | "fastgame" | "gomoku" => Some(Variant::PLAIN),
            "standard" => Some(Variant::EXACT),
            "rif" => Some(Variant::RENJU),
            // Editors for Go write these by default, and they say nothing about five in a row.
            "japanese" | "chinese" | "korean" | "aga" | "goe" | "nz" => return Ok(None),
            own => own.parse().map_or_else(|_| parse_variant(own).ok(), Variant::of_gomocup_rule),
        };
        let cause =
            || format!("the file names the rules {}, which are not played here", Quoted::new(name));
        variant.map(Some).ok_or_else(cause)
    }

    /// The flags that state it, each quoted for the shell.
    pub fn flags(&self) -> Vec<String> {
        let Settings { size, k, variant, players, first, symbols } = &self.settings;
        let symbols =
            symbols.as_ref().map(|list| Vec::from_iter(list.iter().map(Symbol::as_str)).join(","));
        let first = first.map(|first| first.to_string());
        let flags = [
            flag("--from", self.format.map(Format::name)),
            flag("--encoding", self.encoding.map(Encoding::name)),
            flag("--delimiter", self.delimiter.map(|own| name(&Delimiter::NAMED, own))),
            flag("--header", self.header),
            flag("--start", self.start),
            flag("--fields", self.fields),
            flag("--columns", self.columns.as_ref()),
            flag("--empty-rows", self.empty_rows.map(|own| name(&EMPTY_ROWS, own))),
            flag("--order", self.order.map(|own| name(&Order::NAMED, own))),
            self.captions.then(|| "--captions".into()),
            flag("--marks", self.marks.as_ref()),
            flag("--key", self.key.as_ref()),
            flag("--base", self.base),
            flag("--size", *size),
            flag("-k", *k),
            flag("--rules", *variant),
            flag("--players", *players),
            flag("--first", first.or(self.finds_first.then(|| "auto".into()))),
            flag("--symbols", symbols),
            self.keep.then(|| "--keep".into()),
        ];
        flags.into_iter().flatten().collect()
    }
}

fn name<T: PartialEq>(named: &[(&'static str, T)], value: T) -> &'static str {
    named.iter().find(|named| named.1 == value).expect("each value has a name").0
}

fn flag(name: &str, value: Option<impl Display>) -> Option<String> {
    let value = Printable(&value?.to_string()).to_string();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-._".contains(c);
    Some(if !value.is_empty() && value.chars().all(is_plain) {
        format!("{name} {value}")
    } else {
        format!("{name} '{}'", value.replace('\'', r"'\''"))
    })
}
