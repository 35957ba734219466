//! What a file writes for each player and for an empty cell.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::text::UNDECODED;
use crate::notation::{Settings, player_named};
use crate::rules::{Player, Size, Symbols, find_name};

/// The value of `--marks`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// As in a board line: players' numbers and symbols, with `_ . - ·` for empty, and perhaps `b`.
    Line { has_b: bool },
    /// As `Line`, but with X and O, whatever symbols the flags give.
    Usual { has_b: bool },
    /// 1, -1 and 0.
    Signed,
    /// Players' symbols, and in each empty cell its position, counted from this number.
    Numbered(usize),
    /// As `Numbered`, with the positions of a numeric keypad.
    Keypad,
    /// A mark for each player, then the mark for an empty cell.
    List(Vec<String>),
}

/// What a mark says about its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Empty,
    Taken(Player),
}

impl Meaning {
    /// A player by number, or an empty cell for 0.
    fn of_number(number: usize) -> Self {
        Player::new(number).map_or(Self::Empty, Self::Taken)
    }
}

impl Spelling {
    pub const LINE: Self = Self::Line { has_b: false };
    pub const NAMED: [(&str, Self); 8] = [
        ("line", Self::LINE),
        ("line+b", Self::Line { has_b: true }),
        ("xo", Self::Usual { has_b: false }),
        ("xo+b", Self::Usual { has_b: true }),
        ("signed", Self::Signed),
        ("from-1", Self::Numbered(1)),
        ("from-0", Self::Numbered(0)),
        ("keypad", Self::Keypad),
    ];

    /// The meaning of a normalised mark on the cell at `index`; `None` if it has none.
    pub(super) fn read(
        &self,
        mark: &str,
        index: usize,
        players: usize,
        symbols: &Symbols,
    ) -> Option<Meaning> {
        let numbered = |position: usize| match mark.parse::<usize>() {
            Ok(number) => (number == position).then_some(Meaning::Empty),
            Err(_) => symbols.owner(mark, players).map(Meaning::Taken),
        };
        match self {
            Self::Numbered(first) => numbered(first + index),
            Self::Keypad => numbered(*[7, 8, 9, 4, 5, 6, 1, 2, 3].get(index)?),
            _ if mark.is_empty() => Some(Meaning::Empty),
            Self::Signed => {
                ["0", "1", "-1"].iter().position(|&sign| sign == mark).map(Meaning::of_number)
            }
            Self::List(list) => {
                let number = find_name(list.iter().map(String::as_str), mark)? + 1;
                let is_last = number == list.len();
                Some(if is_last { Meaning::Empty } else { Meaning::of_number(number) })
            }
            Self::Usual { has_b } => {
                Self::Line { has_b: *has_b }.read(mark, index, players, &Symbols::default())
            }
            Self::Line { has_b } => {
                if let Some(player) = player_named(mark, players, symbols) {
                    return Some(Meaning::Taken(player));
                }
                let is_empty =
                    matches!(mark, "_" | "." | "-" | "·") || (*has_b && matches!(mark, "b" | "B"));
                is_empty.then_some(Meaning::Empty)
            }
        }
    }
}

impl FromStr for Spelling {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((_, named)) = Self::NAMED.into_iter().find(|&(name, _)| name == text) {
            return Ok(named);
        }
        let list: Vec<String> = text.split(',').map(|mark| normalise(mark).into()).collect();
        let players = &list[..list.len() - 1];
        if !(2..=Player::MAX).contains(&players.len()) || players.contains(&String::new()) {
            return Err("give a mark for each player and then the empty one, as in 1,2,0");
        }
        let are_distinct = BTreeSet::from_iter(&list).len() == list.len();
        if !are_distinct {
            return Err("the marks must differ");
        }
        Ok(Self::List(list))
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(list) => f.write_str(&list.join(",")),
            _ => {
                let named = Self::NAMED.into_iter().find(|(_, spelling)| spelling == self);
                f.write_str(named.map_or("", |(name, _)| name))
            }
        }
    }
}

/// Every text that may be a mark. It tells cells from words before the spelling is known.
pub(super) struct Marks {
    spellings: Vec<Spelling>,
    players: usize,
    pub symbols: Symbols,
}

impl Marks {
    pub fn new(stated: Option<&Spelling>, settings: &Settings) -> Self {
        let (players, symbols) = settings.cast().expect("the flags were checked");
        let spellings = match stated {
            Some(list @ Spelling::List(_)) => vec![list.clone()],
            _ => Spelling::NAMED.map(|(_, spelling)| spelling).into(),
        };
        Self { spellings, players, symbols }
    }

    /// What a mark means in one spelling, for this game's players.
    pub fn read(&self, spelling: &Spelling, mark: &str, index: usize) -> Option<Meaning> {
        spelling.read(mark, index, self.players, &self.symbols)
    }

    /// A byte that could not be decoded counts as a mark, so that the reader reports it.
    fn is_mark_at(&self, text: &str, index: usize) -> bool {
        text == UNDECODED
            || self.spellings.iter().any(|spelling| self.read(spelling, text, index).is_some())
    }

    /// Whether `text` is a mark on any cell. The index is past the last cell, so that no cell's
    /// position matches.
    pub fn is_mark(&self, text: &str) -> bool {
        self.is_mark_at(text, Size::MAX_CELLS + 1)
    }

    /// Whether these are a board's cells, with at most two different unknown marks.
    pub fn resemble<'a>(&self, cells: impl Iterator<Item = &'a str>) -> bool {
        let unknown = cells.enumerate().filter(|&(index, cell)| !self.is_mark_at(cell, index));
        BTreeSet::from_iter(unknown.map(|(_, cell)| cell)).len() <= 2
    }

    /// Whether a line of these cells is words: it has few marks, and several other letters or names.
    pub fn are_words<S: AsRef<str>>(&self, cells: &[S]) -> bool {
        let filled = cells.iter().map(S::as_ref).filter(|cell| !cell.is_empty());
        let (marks, words): (Vec<&str>, Vec<&str>) = filled.partition(|cell| self.is_mark(cell));
        let names =
            BTreeSet::from_iter(words.iter().filter(|word| word.contains(char::is_alphabetic)));
        let letters = words.iter().flat_map(|word| word.matches(char::is_alphabetic));
        let letters = BTreeSet::from_iter(letters.filter(|letter| !self.is_mark(letter)));
        marks.len() < Size::MIN_SIDE && names.len().max(letters.len()) >= 3
    }
}

/// A field without the spaces, quotes and decimals that programs put round a mark.
#[inline]
pub(super) fn normalise(field: &str) -> &str {
    if matches!(field.as_bytes(), [b'!'..=b'~']) { field } else { normalise_longer(field) }
}

fn normalise_longer(field: &str) -> &str {
    let field = field.trim();
    let unquoted = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    let field = unquoted('"').or(unquoted('\'')).map_or(field, str::trim);
    if field.len() <= 1 || field == "-1" {
        return field;
    }
    if field == "\u{2212}1" {
        return "-1";
    }
    // As in 1.0, +1, and NumPy's 1.000000000000000000e+00. The digits 010 are three cells.
    let decimal = field.replacen(',', ".", 1);
    let is_decimal = field.starts_with('+')
        || decimal.trim_end_matches('.').trim_start_matches('-').find(['.', 'e', 'E']) == Some(1);
    if !is_decimal {
        return field;
    }
    let Ok(value) = decimal.parse::<f64>() else { return field };
    let numeric_marks = ["-1", "0", "1", "2", "3", "4", "5", "6"];
    numeric_marks.into_iter().find(|mark| mark.parse() == Ok(value)).unwrap_or(field)
}

pub(super) fn is_number(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<i64>().is_ok()
}

/// Whether these are 0, 1, 2, ... or 1, 2, 3, ..., as labels are.
pub(super) fn counts_up<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let counts_from =
        |first: i32| fields.clone().zip(first..).all(|(field, number)| field.parse() == Ok(number));
    counts_from(0) || counts_from(1)
}
