//! Board and game lines, with any marks, and whether or not play can reach them.

use crate::formats::error::{Error, Problem};
use crate::formats::importer::Importer;
use crate::formats::marks::Marks;
use crate::formats::record::{Record, text_fields};
use crate::formats::text::{Text, is_content};
use crate::notation::error::Cause;
use crate::notation::json;
use crate::notation::parse::{for_each_mark, split_moves, split_settings};
use crate::rules::Size;

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    let (options, marks, start) = (importer.plan.options, importer.plan.marks, importer.plan.start);
    while let Some((number, line)) = text.next_line()? {
        if !is_content(line)
            || (number < start && line.trim().trim_matches('"').eq_ignore_ascii_case("board"))
        {
            continue;
        }
        if number < start {
            importer.skip(number, line)?;
            continue;
        }
        let fields = text_fields(options.keep.then(|| ("1".into(), line)));
        // Tabs round an empty field are a table's.
        let is_row = line.contains('\t')
            && line.split('\t').any(str::is_empty)
            && !is_board(line.trim(), options.settings.size, marks);
        let mut found = if is_row { Err(Cause::OtherSpelling) } else { record(line) };
        found.iter_mut().for_each(|record| marks.clear_positions(&mut record.marks, true));
        importer
            .push(number, found.map(|record| Record { fields, ..record }).map_err(Problem::from))?;
    }
    Ok(())
}

/// Cuts a line into marks, moves and settings.
pub(super) fn record(line: &str) -> Result<Record<'_>, Cause> {
    let line = line.trim();
    if line.starts_with('{') {
        return Ok(record(json::line_string(line)?.trim_start_matches('{'))?.into_owned());
    }
    let (body, settings) = split_settings(
        line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line),
    )?;
    let (cells, moves) = split_moves(body)?;
    if cells.is_empty() && !moves.is_empty() {
        return Ok(Record { moves, settings, ..Record::default() });
    }
    let cut_row = |row| {
        let mut marks = Vec::new();
        for_each_mark(row, |mark| {
            marks.push(mark);
            Ok(())
        })?;
        if marks.iter().any(|&mark| matches!(mark, "," | ";" | "|")) {
            Err(Cause::OtherSpelling)
        } else {
            Ok(marks)
        }
    };
    let rows = cells.split('/').map(cut_row).collect::<Result<_, Cause>>()?;
    Ok(Record { moves, ..Record::from_rows(rows, settings)? })
}

/// Whether some text has the cells of a board, most of them marks, or has moves.
pub(in crate::formats) fn is_board(line: &str, size: Option<Size>, marks: &Marks) -> bool {
    record(line).is_ok_and(|record| record.size(size).is_ok() && !marks.are_heading(&record.marks))
}
