//! What a file writes for each player and for an empty cell.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::Options;
use crate::notation::{SettingsError, player_named};
use crate::rules::{Player, Symbols, find_name};

/// The value of `--marks`.
#[derive(Clone, Debug)]
pub(crate) enum MarksFlag {
    Spelling(Spelling),
    List(MarkList),
}

/// The ways of writing cells that are recognised, the likeliest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// As in a board line: players' numbers and symbols, with `_ . - ·` for empty.
    #[default]
    Line,
    /// The same, and `b` for empty too.
    LineWithBlank,
    /// Those two with the default symbols, whatever the flags give.
    Usual,
    UsualWithBlank,
    /// 1, -1 and 0.
    Signed,
}

impl Spelling {
    pub const NAMED: [(&str, Self); 5] = [
        ("line", Self::Line),
        ("line+b", Self::LineWithBlank),
        ("xo", Self::Usual),
        ("xo+b", Self::UsualWithBlank),
        ("signed", Self::Signed),
    ];

    /// The meaning of a normalised mark; `None` if it has none.
    fn read(self, mark: &str, players: usize, symbols: &Symbols) -> Option<Option<Player>> {
        let usual = Symbols::default();
        let symbols =
            if matches!(self, Self::Line | Self::LineWithBlank) { symbols } else { &usual };
        let has_blank = matches!(self, Self::LineWithBlank | Self::UsualWithBlank);
        match (self, mark) {
            (Self::Signed, "0") => Some(None),
            (Self::Signed, _) => ["1", "-1"]
                .iter()
                .position(|&sign| sign == mark)
                .map(|at| Some(Player::from_index(at))),
            (_, "_" | "." | "-") => Some(None),
            _ => player_named(mark, players, symbols)
                .map(Some)
                .or((mark == "·" || (has_blank && matches!(mark, "b" | "B"))).then_some(None)),
        }
    }
}

/// A mark for each player, then the one for an empty cell.
#[derive(Clone, Debug)]
pub(crate) struct MarkList(Vec<String>);

impl fmt::Display for MarkList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}

impl MarkList {
    pub fn players(&self) -> usize {
        self.0.len() - 1
    }

    fn read(&self, mark: &str) -> Option<Option<Player>> {
        let index = find_name(self.0.iter().map(String::as_str), mark)?;
        Some((index < self.players()).then(|| Player::from_index(index)))
    }
}

impl FromStr for MarksFlag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(named) = Spelling::NAMED.iter().find(|named| named.0 == text) {
            return Ok(Self::Spelling(named.1));
        }
        let list = MarkList(text.split(',').map(|mark| normalise(mark).to_string()).collect());
        if !(2..=Player::MAX).contains(&list.players())
            || list.0[..list.players()].contains(&String::new())
        {
            return Err("give a mark for each player and then the empty one, as in 1,2,0");
        }
        if (1..list.0.len()).any(|at| list.0[..at].contains(&list.0[at])) {
            return Err("the marks must differ");
        }
        Ok(Self::List(list))
    }
}

/// What the flags allow a mark to be.
pub(super) struct Marks {
    pub list: Option<MarkList>,
    pub players: usize,
    symbols: Symbols,
    /// What [`Marks::is_mark`] has said of each character, since a table asks about every cell.
    is_ascii_mark: [OnceCell<bool>; 128],
}

impl Marks {
    pub fn new(options: &Options) -> Result<Self, SettingsError> {
        let (players, symbols) = options.settings.cast()?;
        let list = if let Some(MarksFlag::List(list)) = &options.marks {
            Some(list.clone())
        } else {
            None
        };
        Ok(Self { list, players, symbols, is_ascii_mark: [const { OnceCell::new() }; 128] })
    }

    /// The meaning of a normalised mark; `None` if it has none. Nothing at all is an empty cell.
    /// `own` are the symbols of a record that states them.
    pub fn read(
        &self,
        mark: &str,
        spelling: Spelling,
        players: usize,
        own: Option<&Symbols>,
    ) -> Option<Option<Player>> {
        match (&self.list, own) {
            _ if mark.is_empty() => Some(None),
            (Some(list), _) => list.read(mark),
            (None, Some(own)) => Spelling::Line.read(mark, players, own),
            (None, None) => spelling.read(mark, players, &self.symbols),
        }
    }

    fn likeliest(&self, text: &str) -> Option<Option<Player>> {
        Spelling::NAMED.iter().find_map(|named| self.read(text, named.1, self.players, None))
    }

    /// Whether some spelling gives this a meaning.
    pub fn is_mark(&self, text: &str) -> bool {
        let ask = || self.likeliest(text).is_some();
        match text.as_bytes() {
            [byte] => *self.is_ascii_mark[usize::from(*byte)].get_or_init(ask),
            _ => ask(),
        }
    }

    /// Whether this can only mean an empty cell.
    pub fn is_blank(&self, text: &str) -> bool {
        self.likeliest(text) == Some(None)
    }

    /// Whether the flags make a number a player's symbol or mark.
    pub fn are_numbers(&self) -> bool {
        match &self.list {
            Some(list) => list.0.iter().any(|mark| is_number(mark)),
            None => self.symbols.list(self.players).iter().any(|symbol| is_number(symbol.as_str())),
        }
    }

    /// The spelling of a file with these marks: signed just where -1 occurs, else the first that
    /// explains the most. Beside `w`, or with only other empty cells, `b` may be Black.
    pub fn choose(&self, seen: &BTreeSet<String>) -> Spelling {
        let has = |marks: &[&str]| marks.iter().any(|&mark| seen.contains(mark));
        let may_be_black = has(&["w", "W"])
            || (has(&[".", "_", "-", "·"]) && seen.iter().all(|mark| self.is_blank(mark)));
        let read = |mark: &str, spelling: Spelling| self.read(mark, spelling, self.players, None);
        let unexplained = |&spelling: &Spelling| match spelling {
            Spelling::Signed if has(&["-1"]) => 0,
            Spelling::Signed => usize::MAX,
            Spelling::LineWithBlank | Spelling::UsualWithBlank
                if may_be_black && read("w", spelling).is_none() =>
            {
                usize::MAX
            }
            _ => seen.iter().filter(|mark| read(mark, spelling).is_none()).count(),
        };
        Spelling::NAMED.map(|named| named.1).into_iter().min_by_key(unexplained).unwrap_or_default()
    }

    /// Whether the empty cells hold their own positions, where numbers are not marks. They count
    /// from 0 or 1, or as on a numeric keypad.
    fn are_numbered<S: AsRef<str>>(&self, cells: &[S]) -> bool {
        let cells = || cells.iter().map(S::as_ref);
        let is_in_place = |first: usize| {
            cells().zip(first..).all(|(cell, at)| cell.parse() == Ok(at) || !is_number(cell))
        };
        let is_keypad = || {
            let keys = ["7", "8", "9", "4", "5", "6", "1", "2", "3"];
            cells().len() == keys.len()
                && cells().zip(keys).all(|(cell, key)| cell == key || !is_number(cell))
        };
        let is_more_than_digits =
            |cell: &str| if is_number(cell) { !self.is_mark(cell) } else { !self.is_blank(cell) };
        cells().any(is_number)
            && ((0..=1).any(is_in_place) || is_keypad())
            && cells().any(is_more_than_digits)
            && !self.are_numbers()
    }

    /// Empties the cells that hold their own positions. Where a digit may be a player's number,
    /// that is only if no cell is empty in another way.
    pub fn clear_positions(&self, cells: &mut [Cow<str>], has_player_numbers: bool) {
        if self.are_numbered(cells)
            && !(has_player_numbers && cells.iter().any(|cell| self.is_blank(cell)))
        {
            cells.iter_mut().filter(|cell| is_number(cell)).for_each(|cell| *cell = "".into());
        }
    }

    /// Whether these are the words of a title or a header. A board with a slip is not, nor is
    /// one whose empty cells all hold some unknown word or their own numbers.
    pub fn are_heading<S: AsRef<str>>(&self, fields: &[S]) -> bool {
        let filled = fields.iter().map(S::as_ref).filter(|field| !field.is_empty());
        let (marks, words): (Vec<&str>, Vec<&str>) =
            filled.clone().partition(|field| self.is_mark(field));
        let distinct = words.iter().collect::<BTreeSet<_>>().len();
        let is_one_word_repeated = distinct == 1 && words.len() > 2;
        let is_numbered_board =
            marks.iter().any(|mark| !is_number(mark)) && words.iter().all(|word| is_number(word));
        (distinct > marks.len() && !is_one_word_repeated && !is_numbered_board)
            || (filled.clone().count() > 6 && counts_up(filled))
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
    let small = ["-1", "0", "1", "2", "3", "4", "5", "6"];
    let value = decimal.parse::<f64>().ok().filter(|_| is_decimal);
    small
        .into_iter()
        .find(|number| value.is_some() && number.parse().ok() == value)
        .unwrap_or(field)
}

pub(super) fn is_number(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<i64>().is_ok()
}

/// Whether these are 0, 1, 2, ... or 1, 2, 3, ..., as labels are.
pub(super) fn counts_up<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..=1)
        .any(|start| fields.clone().zip(start..).all(|(field, number)| field.parse() == Ok(number)))
}
