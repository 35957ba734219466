//! JSON documents and JSON Lines.

use std::fmt;
use std::io::{self, Read};

use indexmap::IndexMap;
use serde::de;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use unicode_segmentation::UnicodeSegmentation;

use super::{lines, python};
use crate::formats::error::{Error, Problem};
use crate::formats::importer::Importer;
use crate::formats::marks::normalise;
use crate::formats::plan::{Plan, flag};
use crate::formats::record::Record;
use crate::formats::text::{MAX_DOCUMENT, Text};
use crate::notation::json::without_place;
use crate::notation::{MAX_LINE, Printable, Settings};
use crate::rules::Size;

const MAX_DEPTH: usize = 32;

/// Whether a line is a JSON string with a row on each of its lines.
pub(in crate::formats) fn is_drawn_string(line: &str) -> bool {
    serde_json::from_str::<String>(line).is_ok_and(|text| text.contains('\n'))
}

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    while text.skip_to_content()? {
        let mut line = text.line;
        let source = next_document(text)?;
        let document: &RawValue =
            serde_json::from_slice(&source).map_err(|error| invalid(&error).at(line))?;
        let is_list = document.get().starts_with('[')
            && !is_one_board(document, importer.plan.options.settings.size)
                .map_err(|problem| problem.at(line))?;
        let values: Vec<&RawValue> = if is_list {
            serde_json::from_str(document.get()).unwrap_or_default()
        } else {
            vec![document]
        };
        let mut unread = document.get();
        for value in values {
            let passed;
            (passed, unread) =
                unread.split_at(value.get().as_ptr().addr() - unread.as_ptr().addr());
            line += passed.matches('\n').count() as u64;
            let record = board(value, importer.plan);
            importer.push(line, record)?;
        }
    }
    Ok(())
}

fn invalid(error: &serde_json::Error) -> Problem {
    Problem::new(format_args!("this is not valid JSON: {}", Printable(&without_place(error))))
}

/// The text of the next value, within the limits on size and nesting.
fn next_document(text: &mut Text) -> Result<Vec<u8>, Error> {
    struct Copying<R>(R, Vec<u8>);
    impl<R: Read> Read for Copying<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|&read| self.1.extend(&buffer[..read]))
        }
    }
    let (line, mut input) = (text.line, Copying(text.take(MAX_DOCUMENT as u64), Vec::new()));
    match Levels(MAX_DEPTH).deserialize(&mut serde_json::Deserializer::from_reader(&mut input)) {
        Ok(()) => Ok(input.1),
        Err(error) if error.is_io() => Err(Error::Io(error.into())),
        Err(_) if input.1.len() == MAX_DOCUMENT => Err(Problem::large_document().at(line)),
        Err(error) if error.is_data() && input.1.starts_with(b"[") | input.1.starts_with(b"{") => {
            Err(Problem::new("the document is nested more than 32 levels deep").at(line))
        }
        Err(error) => Err(invalid(&error).at(line + error.line().saturating_sub(1) as u64)),
    }
}

/// Accepts any value that is nested at most this many levels deep.
struct Levels(usize);

impl<'de> DeserializeSeed<'de> for Levels {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($visit:ident($($Scalar:ty)?))*) => {$(
        fn $visit<E>(self $(, _: $Scalar)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Levels {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    accept!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let left = self.0.checked_sub(1).ok_or_else(|| de::Error::custom("too deep"))?;
        while items.next_element_seed(Self(left))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let left = self.0.checked_sub(1).ok_or_else(|| de::Error::custom("too deep"))?;
        while entries.next_key::<IgnoredAny>()?.is_some() {
            entries.next_value_seed(Self(left))?;
        }
        Ok(())
    }
}

/// Whether an array holds the cells or rows of one board. Items that are boards make it a list.
fn is_one_board(array: &RawValue, size: Option<Size>) -> Result<bool, Problem> {
    let Ok(Value::Array(items)) = parse_small(array) else { return Ok(false) };
    let Some(first) = items.first() else { return Ok(false) };
    let Some(cols) =
        row(first).map(|row| row.len()).filter(|_| first.is_array() || has_rows(&items))
    else {
        return Ok(cell(first).is_some());
    };
    let is_line = first.as_str().is_some_and(|text| text.contains(['/', '=', ',', '\n']));
    let holds_rows = first.as_array().is_some_and(|items| has_rows(items));
    match (size, items.len()) {
        _ if is_line || holds_rows => Ok(false),
        (Some(size), _) => Ok(cols != size.area()),
        _ if Size::square_of(cols).is_none() => Ok(true),
        (_, rows) if rows == cols && cols <= Size::MAX_SIDE => {
            Err(Problem::one_or_several(rows, cols))
        }
        _ => Ok(false),
    }
}

/// Parses what may be one board. Anything larger is none, and would be costly as a tree.
fn parse_small(value: &RawValue) -> Result<Value, Problem> {
    let small =
        Some(value.get()).filter(|text| text.len() <= MAX_LINE).ok_or(Problem::not_a_board())?;
    serde_json::from_str(small).map_err(|error| invalid(&error))
}

fn board(value: &RawValue, plan: &Plan) -> Result<Record<'static>, Problem> {
    if value.get().starts_with('{') {
        let object: IndexMap<String, &RawValue> =
            serde_json::from_str(value.get()).map_err(|error| invalid(&error))?;
        let mut keys = plan.options.key.as_deref().into_iter().chain(["board", "record"]);
        let held = keys.find_map(|key| object.get(key)).ok_or_else(|| other_key(&object, plan))?;
        // No string holds a bare line end, so this only puts each value on one line.
        let on_one_line = |(key, value): (&String, &&RawValue)| {
            Some((
                key.clone(),
                RawValue::from_string(value.get().lines().map(str::trim).collect()).ok()?,
            ))
        };
        let fields = object.iter().filter(|_| plan.options.keep).filter_map(on_one_line).collect();
        return Ok(Record { fields, ..board(held, plan)? });
    }
    let rows = match parse_small(value)? {
        Value::String(text) => return Ok(text_record(&text, plan)?.into_owned()),
        Value::Array(items)
            if let Some(rows) = spaced_square(&items, plan.options.settings.size) =>
        {
            Some(rows)
        }
        Value::Array(items) if has_rows(&items) => items.iter().map(row).collect(),
        flat => row(&flat).map(|row| vec![row]),
    };
    let mut record = Record::from_rows(rows.ok_or(Problem::not_a_board())?, Settings::default())?;
    plan.marks.clear_positions(&mut record.marks, false);
    Ok(record)
}

/// The fault of an object without the plan's key, with another key if that one holds a board.
fn other_key(object: &IndexMap<String, &RawValue>, plan: &Plan) -> Problem {
    let is_board = |record: Record| {
        record.size(plan.options.settings.size).is_ok() && !plan.marks.are_heading(&record.marks)
    };
    let mut keys = object.iter().filter(|(_, value)| {
        !value.get().starts_with('{') && board(value, plan).is_ok_and(is_board)
    });
    match flag("--key", keys.next().map(|(key, _)| Printable(key))) {
        Some(flag) => {
            Problem::new(format_args!("this object has its board under another key: give {flag}"))
        }
        None => Problem::not_a_board(),
    }
}

/// A string that holds a whole board: a line, a list, a row on each line, or cells with spaces for the
/// empty ones, as in `"XO  X    "`.
pub(in crate::formats) fn text_record<'a>(
    text: &'a str,
    plan: &Plan,
) -> Result<Record<'a>, Problem> {
    if text.trim_start().starts_with(['[', '(']) || text.starts_with("array(") {
        return board(
            &RawValue::from_string(python::to_json(text)).map_err(|error| invalid(&error))?,
            plan,
        );
    } else if text.contains("\\n") {
        return text_record(&text.replace("\\n", "\n"), plan).map(Record::into_owned);
    }
    let is_packed = Size::square_of(text.graphemes(true).count()).is_some()
        && !text.contains(['/', '=', ',', '\n'])
        && !is_spaced(text);
    let mut record = match text {
        _ if is_packed => Record::from_rows(
            vec![text.graphemes(true).map(str::trim).collect()],
            Settings::default(),
        )?,
        _ if text.contains('\n') => {
            let spaced = lines::record(&text.trim().replace('\n', "/")).map(Record::into_owned);
            spaced.or_else(|_| {
                Record::from_rows(
                    text.lines().map(|row| row.graphemes(true).map(str::trim).collect()).collect(),
                    Settings::default(),
                )
            })?
        }
        _ => lines::record(text)?,
    };
    plan.marks.clear_positions(&mut record.marks, true);
    Ok(record)
}

/// Whether spaces part a string's marks, as in `"X _ O"`, and are not cells, as in `"X O X"`.
fn is_spaced(text: &str) -> bool {
    let is_whole_board = Size::square_of(text.split(' ').count()).is_some();
    text.split(' ').all(|mark| mark.graphemes(true).count() == 1)
        && (is_whole_board || text.contains(['_', '.', '-']))
}

/// The rows of `["X O X", "O X O", "O X X"]`, unless `size` says that the spaces are cells.
fn spaced_square(items: &[Value], size: Option<Size>) -> Option<Vec<Vec<String>>> {
    let side = items.len();
    let cut = |item: &Value| {
        let marks: Vec<String> = item.as_str()?.split(' ').map(String::from).collect();
        (marks.len() == side && marks.iter().all(|mark| mark.graphemes(true).count() == 1))
            .then_some(marks)
    };
    (side >= Size::MIN_SIDE && size.is_none_or(|size| size.cols() == side))
        .then(|| items.iter().map(cut).collect())?
}

/// Whether these are rows, and not cells.
fn has_rows(items: &[Value]) -> bool {
    !items.is_empty() && items.iter().all(|item| row(item).is_some())
}

/// The cells of an array, or of a string with three or more.
fn row(value: &Value) -> Option<Vec<String>> {
    let cells: Vec<String> = match value {
        Value::Array(cells) => return cells.iter().map(cell).collect(),
        Value::String(text) if is_spaced(text) => text.split(' ').map(String::from).collect(),
        Value::String(text) => text.graphemes(true).map(|mark| mark.trim().into()).collect(),
        _ => return None,
    };
    (cells.len() >= Size::MIN_SIDE).then_some(cells)
}

fn cell(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(normalise(text).into()),
        Value::Number(_) | Value::Bool(_) => Some(normalise(&value.to_string()).into()),
        Value::Array(_) | Value::Object(_) => None,
    }
}
