//! Board and game lines, with any marks, and whether or not play can reach them.

use super::error::{Error, Problem};
use super::mark_list::MarkList;
use super::plan::Plan;
use super::record::{Record, Sink};
use super::text::{Text, is_content};
use crate::notation::error::Cause;
use crate::notation::parse::{find_size, for_each_mark, split_moves, split_settings};
use crate::notation::{Settings, WrittenMove, quoted};
use crate::rules::Size;

/// Reads a format that has one record on each line.
pub(super) fn each(
    text: &mut Text,
    plan: &Plan,
    sink: &mut dyn Sink,
    read: fn(&str, &Plan) -> Result<Record, Problem>,
) -> Result<(), Error> {
    let marks = plan.marks();
    while !sink.is_full()
        && let Some((number, line)) = text.next_line()?
    {
        // Where `#` is a mark, a line that starts with it may be a board and no comment.
        let is_marked = || marks.is_mark("#") && line.starts_with('#') && !marks.are_words(&[line]);
        if number >= plan.start.unwrap_or(1) && (is_content(line) || is_marked()) {
            sink.push(number, read(line, plan))?;
        } else if is_content(line) && !is_column_title(line) {
            sink.skip(number, line);
        }
    }
    Ok(())
}

/// Whether a line is the title of a single column of boards, which is skipped without a message.
fn is_column_title(line: &str) -> bool {
    line.trim().trim_matches('"').eq_ignore_ascii_case("board")
}

/// Cuts a line into marks, moves and settings.
pub(super) fn record(line: &str) -> Result<Record, Cause> {
    let line = line.trim();
    let unquoted = line.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    let (body, settings) = split_settings(unquoted.unwrap_or(line))?;
    let is_explicit = settings != Settings::default();
    let (cells, written) = split_moves(body)?;
    let moves_on = |size: Size| written.iter().map(|written| written.cell(size)).collect();
    if cells.is_empty() && !written.is_empty() {
        // Without a size, `a1 b2` is refused: it may be another format's moves, on a board of
        // another size.
        let is_lettered = |written: &WrittenMove| matches!(written, WrittenMove::Lettered { .. });
        if settings.size.is_none() && written.iter().any(is_lettered) {
            let first_word = body.split_whitespace().next().unwrap_or(body);
            return Err(Cause::MixedSpacing(quoted(first_word)));
        }
        let moves = moves_on(settings.size.unwrap_or_default());
        return Ok(Record { moves, settings, is_explicit, is_line: true, ..Record::default() });
    }
    let mut marks = MarkList::with_capacity(cells.len().div_ceil(2));
    let mut row_lengths = Vec::new();
    for row in cells.split('/') {
        let row_start = marks.len();
        for_each_mark(row, |mark| {
            marks.push(mark);
            if matches!(mark, "," | ";" | "|") { Err(Cause::OtherSpelling) } else { Ok(()) }
        })?;
        row_lengths.push(marks.len() - row_start);
    }
    let mut record = Record::from_marks(marks, &row_lengths, settings)?;
    record.is_explicit = is_explicit;
    record.is_line = true;
    if !written.is_empty() {
        record.moves = moves_on(find_size(1, record.marks.len(), record.settings.size)?);
    }
    Ok(record)
}
