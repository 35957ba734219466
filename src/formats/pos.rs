//! Games as letters and numbers, such as `h8g7f6`, perhaps numbered and under `[Tag "value"]` lines.

use super::capacity::Capacity;
use super::error::{Error, Problem, fault};
use super::plan::{Format, Plan};
use super::record::{Record, Sink};
use super::text::{Text, is_content};
use crate::notation::{MAX_LINE, Move, Notation, Settings};
use crate::rules::{Cell, Game, Size, Variant};

pub(super) const POS: Capacity = Capacity {
    format: Format::Pos,
    rules: Some(&[Variant::PLAIN, Variant::EXACT, Variant::RENJU]),
    assumes: Some((Size::GOMOKU, Variant::PLAIN)),
    holds_first: false,
    holds_setup: false,
    most_cols: Size::MAX_SIDE,
    write,
};

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "½-½", "*"];

/// A name and a value.
type Tag = (String, String);

fn write(game: &Game) -> String {
    let size = game.board().rules().size();
    game.moves().iter().map(|&cell| Notation::Letters.cell(size, cell)).collect()
}

/// A game is a line, and also the following lines if the game has tags or their move numbers go on.
pub(super) fn read(text: &mut Text, plan: &Plan, sink: &mut dyn Sink) -> Result<(), Error> {
    // The game in hand: the line on which its moves start, its tags, and its lines of moves joined.
    let mut start = 0;
    let mut tags: Vec<Tag> = Vec::new();
    let mut moves = String::new();
    while let Some((number, line)) = text.next_line()? {
        let line = line.trim();
        let tag = read_tag(line);
        let has_result = RESULTS.iter().any(|result| moves.ends_with(result));
        let move_number = line.split_once('.').and_then(|(digits, _)| digits.parse::<usize>().ok());
        let may_span_lines = !tags.is_empty() || move_number.is_some_and(|number| number > 1);
        let goes_on = may_span_lines && !has_result && !line.is_empty() && tag.is_none();
        if !moves.is_empty() && !goes_on {
            sink.push(start, game(&moves, std::mem::take(&mut tags), plan))?;
            if sink.is_full() {
                return Ok(());
            }
            moves.clear();
        }
        if moves.is_empty() {
            start = number;
        }
        if moves.len() > MAX_LINE || tags.len() > Size::MAX_CELLS {
            return Err(fault(start, "this is longer than any game"));
        }
        if let Some(tag) = tag {
            tags.push(tag);
        } else if is_content(line) {
            moves.push(' ');
            moves += line;
        }
    }
    if moves.is_empty() && tags.is_empty() {
        return Ok(());
    }
    sink.push(start, game(&moves, tags, plan))
}

/// The first value under one of these lowercase names. An empty value or `?` is passed over.
fn tag_value<'a>(tags: &'a [Tag], names: &[&str]) -> Option<&'a str> {
    let named = tags.iter().filter(|(name, _)| names.contains(&&*name.to_lowercase()));
    named.map(|(_, value)| value.trim()).find(|&value| !matches!(value, "" | "?"))
}

/// Reads `[Name "value"]`.
pub(super) fn read_tag(line: &str) -> Option<Tag> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    let value = value.replace("\\\"", "\"").replace("\\\\", "\\");
    name.chars().all(char::is_alphanumeric).then(|| (name.into(), value))
}

pub(super) fn game(text: &str, mut tags: Vec<Tag>, plan: &Plan) -> Result<Record, Problem> {
    let size = match tag_value(&tags, &["size", "boardsize"]) {
        Some(sides) if plan.settings.size.is_none() => Some(Settings::parse_size(sides)?),
        _ => None,
    };
    let variant = plan.stated_rules(tag_value(&tags, &["rules", "rule"]))?;
    let stated = Settings { size, variant, ..Settings::default() };
    let body = RESULTS.iter().find_map(|result| text.strip_suffix(result)?.strip_suffix(' '));
    let words = body.unwrap_or(text).split([' ', '\t', ',', '_']).flat_map(places);
    let cell = |place: &str, size: Size| match Move::parse(place)? {
        Move::Lettered { col, rank } => Some(Cell::new(size.rows().checked_sub(rank)?, col)),
        Move::Cell(_) | Move::Column(_) | Move::Number(_) => None,
    };
    let game = match Record::game(POS.settings(plan, &stated), words, cell) {
        // A tag gave the size, so no flag is missing.
        Err(problem) if size.is_some() => return Err(problem.cause.into()),
        game => game?,
    };
    // Without tags, the line itself is what `--keep` keeps.
    if tags.is_empty() {
        tags.push(("1".into(), text.trim().into()));
    }
    Ok(game.keeping(plan.keep, tags))
}

/// The places in a word, less any move number. Each place ends at its last digit.
fn places(word: &str) -> impl Iterator<Item = &str> {
    let word = match word.split_once('.') {
        Some((number, rest)) if number.parse::<usize>().is_ok() => rest.trim_start_matches('.'),
        _ => word,
    };
    let chunks =
        word.as_bytes().chunk_by(|last, next| !last.is_ascii_digit() || next.is_ascii_digit());
    chunks.map(|place| str::from_utf8(place).expect("it ends at a digit"))
}
