//! JSON documents and JSON Lines.

use std::io::{self, Read};

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};
use unicode_segmentation::UnicodeSegmentation;

use super::error::{Clue, Error, Problem, fault};
use super::marks::normalise;
use super::plan::{Array, Plan};
use super::record::{Fields, Record, Sink};
use super::text::{MAX_DOCUMENT, NOT_UTF8, TOO_LARGE, Text};
use super::{lines, pos, python};
use crate::notation::json::{Object, without_place};
use crate::notation::{MAX_LINE, Printable, Settings, quoted};
use crate::rules::Size;

const NO_BOARD: &str =
    "expected a board: a string, an array of cells or rows, or an object that holds one";

pub(super) fn read(text: &mut Text, plan: &Plan, sink: &mut dyn Sink) -> Result<(), Error> {
    while let Some((mut line, document)) = next_document(text)? {
        let is_list = document.get().starts_with('[')
            && (plan.array == Some(Array::List) || !has_items(&document));
        let values = if is_list {
            serde_json::from_str(document.get()).map_err(|error| fault(line, invalid(error)))?
        } else {
            vec![&*document]
        };
        let mut unread = document.get();
        for value in values {
            // Each value is a slice of the document, so its address shows which line it is on.
            let passed = value.get().as_ptr().addr() - unread.as_ptr().addr();
            line += unread[..passed].matches('\n').count() as u64;
            unread = &unread[passed..];
            let read = if value.get().starts_with('{') { object } else { board };
            sink.push(line, read(value, plan))?;
            if sink.is_full() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The next document, and the line on which it starts.
pub(super) fn next_document(text: &mut Text) -> Result<Option<(u64, Box<RawValue>)>, Error> {
    if !text.skip_to_content()? {
        return Ok(None);
    }
    let line = text.line;
    let mut input = text.take(MAX_DOCUMENT as u64);
    let read = Box::<RawValue>::deserialize(&mut Deserializer::from_reader(&mut input));
    match read {
        Ok(document) => Ok(Some((line, document))),
        Err(error) if error.is_io() => Err(io::Error::from(error).into()),
        Err(_) if input.limit() == 0 => Err(fault(line, TOO_LARGE)),
        Err(error) => {
            let lines_before = error.line().saturating_sub(1) as u64;
            Err(fault(line + lines_before, invalid(error)))
        }
    }
}

/// Whether the document is an array with at least one item.
pub(super) fn has_items(document: &RawValue) -> bool {
    document.get().strip_prefix('[').is_some_and(|items| items.trim_start() != "]")
}

/// An object that stands on a line among board lines.
pub(super) fn object_line(line: &str, plan: &Plan) -> Result<Record, Problem> {
    object(serde_json::from_str(line).map_err(invalid)?, plan)
}

fn invalid(error: serde_json::Error) -> Problem {
    let cause = without_place(&error);
    if cause.contains("unicode code point") {
        format!("this JSON {NOT_UTF8}").into()
    } else {
        format!("this is not valid JSON: {}", Printable(&cause)).into()
    }
}

/// Parses what may be one board. A value longer than a line is no board, and would be costly as a
/// tree.
pub(super) fn parse_small(value: &RawValue) -> Result<Value, Problem> {
    if value.get().len() > MAX_LINE {
        return Err(NO_BOARD.into());
    }
    serde_json::from_str(value.get()).map_err(invalid)
}

/// An object's keys in order, each with its value as it was written.
type Keys<'a> = IndexMap<String, &'a RawValue>;

fn object(value: &RawValue, plan: &Plan) -> Result<Record, Problem> {
    let keys: Keys = serde_json::from_str(value.get()).map_err(invalid)?;
    let wanted: Vec<&str> = plan.key.as_deref().map_or(vec!["board", "record"], |key| vec![key]);
    let Some(held) = wanted.iter().find_map(|&key| keys.get(key)) else {
        return Err(missing_key(wanted[0], &keys));
    };
    let stated = Object::parse(value.get())?;
    let game = stated.game().ok().filter(|game| plan.key.is_none() && !game.moves().is_empty());
    let mut record = match game {
        Some(game) => lines::record(&game.to_string())?,
        None => board(held, plan)?,
    };
    if held.get().starts_with('"') {
        stated.check(record.settings.clone(), record.size(plan.size())?)?;
    } else {
        let size_of_rows = Settings { size: record.settings.size, ..Settings::default() };
        let stated = size_of_rows.or(&stated.settings()?);
        // The flags overrule the object in all but the size.
        record.settings = Settings { size: stated.size, ..plan.settings.clone() }.or(&stated);
    }
    if plan.keep {
        record.fields = kept_fields(&keys);
    }
    Ok(record)
}

fn missing_key(wanted: &str, keys: &Keys) -> Problem {
    let mut cause = format!("the object has no key {}", quoted(wanted));
    let nested_key = format!("{}:", Value::from(wanted));
    if let Some((outer, _)) = keys.iter().find(|(_, inner)| inner.get().contains(&nested_key)) {
        cause +=
            &format!(" of its own, but one inside {}; take that out, as with jq", quoted(outer));
    }
    Problem::with(cause, Clue::Keys(keys.keys().take(32).cloned().collect()))
}

/// The keys with each value on one line. No string holds a bare line end, so no value changes.
fn kept_fields(keys: &Keys) -> Fields {
    let mut fields = Fields::new();
    for (key, value) in keys {
        let one_line = value.get().lines().map(str::trim).collect();
        if let Ok(value) = RawValue::from_string(one_line) {
            fields.insert(key.clone(), value);
        }
    }
    fields
}

fn board(value: &RawValue, plan: &Plan) -> Result<Record, Problem> {
    let rows = match parse_small(value)? {
        Value::String(text) => return in_string(&text, plan),
        Value::Array(items) if let Some(rows) = spaced_square(&items, plan.size()) => Some(rows),
        Value::Array(items) if has_rows(&items) => items.iter().map(row).collect(),
        flat => row(&flat).map(|row| vec![row]),
    };
    Ok(Record::from_rows(rows.ok_or(NO_BOARD)?, Settings::default())?)
}

/// A string that holds a whole board: a line, a list, a row on each line, or cells with a space for
/// each empty cell, as in `"XO  X    "`.
pub(super) fn in_string<'a>(text: &'a str, plan: &Plan) -> Result<Record, Problem> {
    let packed = |text: &'a str| Vec::from_iter(text.graphemes(true).map(str::trim));
    let from_rows = |rows: Vec<Vec<&str>>| Record::from_rows(rows, Settings::default());
    let has_gaps = text.contains(' ') && !text.contains(['/', '=', ',']) && !is_spaced(text);
    if text.trim_start().starts_with(['[', '(']) || text.starts_with("array(") {
        board(&RawValue::from_string(python::to_json(text)).map_err(invalid)?, plan)
    } else if text.contains("\\n") {
        in_string(&text.replace("\\n", "\n"), plan)
    } else if text.contains('\n') {
        let spaced = lines::record(&text.trim().replace('\n', "/"));
        let spaced = spaced.map(|record| Record { is_line: false, ..record });
        Ok(spaced.or_else(|_| from_rows(text.lines().map(packed).collect()))?)
    } else if let Some(numbers) = spaced_numbers(text) {
        // The line of a full board has only numbers too.
        let is_line = numbers.iter().all(|&mark| mark != "0" && mark != "-1");
        Ok(Record { is_line, ..from_rows(vec![numbers])? })
    } else if has_gaps && Size::square_of(text.graphemes(true).count()).is_some() {
        Ok(from_rows(vec![packed(text)])?)
    } else if is_pos(text, plan) {
        let expected = "expected a board or a game line";
        Err(format!("{expected}, but {} is a list of moves such as h8", quoted(text)).into())
    } else {
        Ok(lines::record(text)?)
    }
}

/// The cells of `"1 0 -1 ..."` or `"1.0 0.0 ..."`, where a mark is a word and not a character.
fn spaced_numbers(text: &str) -> Option<Vec<&str>> {
    let marks = Vec::from_iter(text.split_whitespace().map(normalise));
    let are_numbers =
        marks.iter().all(|&mark| mark == "-1" || matches!(mark.as_bytes(), [b'0'..=b'9']));
    (are_numbers && marks.len() >= Size::default().area()).then_some(marks)
}

/// Whether a string is a list of two or more moves, such as `h8g7`.
pub(super) fn is_pos(text: &str, plan: &Plan) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit())
        && text.starts_with(char::is_alphabetic)
        && !plan.marks().is_mark(&text[..text.ceil_char_boundary(1)])
        && pos::game(text, Vec::new(), &Plan::default()).is_ok_and(|game| game.moves.len() > 1)
}

/// Whether spaces separate a string's marks, as in `"X _ O"`, and are not cells, as in `"X O X"`.
fn is_spaced(text: &str) -> bool {
    let is_whole_board = Size::square_of(text.split(' ').count()).is_some();
    text.split(' ').all(|mark| mark.graphemes(true).count() == 1)
        && (is_whole_board || text.contains(['_', '.', '-']))
}

/// The rows of `["X O X", "O X O", "O X X"]`, unless `size` says that the spaces are cells.
fn spaced_square(items: &[Value], size: Option<Size>) -> Option<Vec<Vec<String>>> {
    let side = items.len();
    if side < Size::MIN_SIDE || size.is_some_and(|size| size.cols() != side) {
        return None;
    }
    let cut = |item: &Value| {
        let marks: Vec<String> = item.as_str()?.split(' ').map(String::from).collect();
        let is_row =
            marks.len() == side && marks.iter().all(|mark| mark.graphemes(true).count() == 1);
        is_row.then_some(marks)
    };
    items.iter().map(cut).collect()
}

/// Whether these are rows, and not cells.
pub(super) fn has_rows(items: &[Value]) -> bool {
    !items.is_empty() && items.iter().all(|item| row(item).is_some())
}

/// The cells of an array, or of a string that has at least three cells.
pub(super) fn row(value: &Value) -> Option<Vec<String>> {
    let cells: Vec<String> = match value {
        Value::Array(cells) => return cells.iter().map(cell).collect(),
        Value::String(text) if is_spaced(text) => text.split(' ').map(String::from).collect(),
        Value::String(text) => text.graphemes(true).map(|mark| mark.trim().into()).collect(),
        _ => return None,
    };
    (cells.len() >= Size::MIN_SIDE).then_some(cells)
}

pub(super) fn cell(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(normalise(text).into()),
        Value::Number(_) | Value::Bool(_) => Some(normalise(&value.to_string()).into()),
        Value::Array(_) | Value::Object(_) => None,
    }
}
