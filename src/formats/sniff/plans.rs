//! The plans that a sample suggests: one format if it has a signature, and otherwise each that may fit.

use super::trial::{SAMPLE, Trial};
use super::{arrays, layout};
use crate::formats::error::{Error, fault};
use crate::formats::marks::Marks;
use crate::formats::plan::{Delimiter, Format, Plan};
use crate::formats::table::arff;
use crate::formats::text::{Source, decoded, is_content};
use crate::formats::{drawing, lines, pos, psq, python};
use crate::notation::MAX_LINE;
use crate::rules::Game;

/// A trial for each suggested plan. Each trial is yet to be run, or has failed already.
pub(super) fn suggest(source: &mut Source, flags: &Plan) -> Result<Vec<Trial>, Error> {
    let (line, head) = head(source)?;
    let marks = flags.marks();
    let mut content = head.lines().zip(line..).filter(|(line, _)| is_content(line));
    let plan_in = |format: Format| Plan { format: Some(format), ..flags.clone() };
    let Some((first, _)) = content.next() else {
        return Ok(vec![Trial::of(plan_in(flags.format.unwrap_or(Format::Lines)))]);
    };
    if first.contains('\0') {
        let cause = "this is binary data, or UTF-16 without its mark";
        return Err(fault(line, format!("{cause}; save it as CSV or as UTF-8 text")));
    }
    let named = flags.format.or_else(|| signature(first.trim(), &head, flags, &marks));
    let has_rows = || head.lines().any(|line| drawing::is_row(line, &marks));
    let mut trials = Vec::new();
    let likely = vec![Format::Lines, Format::Table, Format::Drawing];
    for format in named.map_or(likely, |format| vec![format]) {
        let plan = plan_in(format);
        match format {
            Format::Lines => {
                let (text, start) = first_data(&head, line, &plan, &marks).unwrap_or((first, line));
                if named.is_some() || is_line(text, &plan, &marks) {
                    trials.push(Trial::of(Plan { start: flags.start.or(Some(start)), ..plan }));
                }
            }
            Format::Table | Format::Moves => {
                let delimiter = plan.delimiter.or(arff::begins(&head).then_some(Delimiter::Arff));
                let plan = Plan { delimiter, ..plan };
                let is_format_stated = flags.format.is_some();
                trials.extend(layout::suggest(source, &plan, is_format_stated)?);
            }
            Format::Drawing if named.is_none() && !has_rows() => {}
            Format::Drawing => {
                trials.extend([plan.clone(), Plan { captions: true, ..plan }].map(Trial::of))
            }
            Format::Json | Format::Python => trials.push(arrays::suggest(source, plan)?),
            _ => trials.push(Trial::of(plan)),
        }
    }
    if trials.is_empty() {
        let tried =
            if named.is_some() { "in this table" } else { "as lines, as a table or as a drawing" };
        trials.push(Trial::failed(flags.clone(), line, format!("found no board {tried}")));
    }
    Ok(trials)
}

/// The first line of `head` that is more than words, and its number. Only words may stand above a board.
fn first_data<'a>(
    head: &'a str,
    first_line: u64,
    plan: &Plan,
    marks: &Marks,
) -> Option<(&'a str, u64)> {
    let is_data =
        |text: &str| is_object(text) || !marks.are_words(&[text]) || is_line(text, plan, marks);
    head.lines().zip(first_line..).find(|&(text, _)| is_content(text) && is_data(text))
}

/// The first lines, and the number of the first. A document may be one line of any length.
pub(super) fn head(source: &mut Source) -> Result<(u64, String), Error> {
    let mut text = source.sample_text();
    let mut head = Vec::new();
    // A row that starts with `#` may be data, so only a long run of such lines is passed over.
    for _ in 0..SAMPLE {
        if text.read_line_start(&mut head)? >= MAX_LINE {
            break;
        }
    }
    if decoded(&head).lines().any(is_content) {
        return Ok((1, decoded(&head).replace('\u{feff}', "")));
    }
    head.clear();
    text.skip_to_content()?;
    let line = text.line;
    text.read_line_start(&mut head)?;
    Ok((line, decoded(&head).into()))
}

/// The format that a file shows by its look, if it does. `first` is its first line with content.
fn signature(first: &str, head: &str, flags: &Plan, marks: &Marks) -> Option<Format> {
    let is_tree =
        head.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'));
    if is_tree || first.starts_with("(;") || first == "(" {
        return Some(Format::Sgf);
    }
    if first.starts_with(psq::MAGIC) {
        return Some(Format::Psq);
    }
    if pos::read_tag(first).is_some() {
        return Some(Format::Pos);
    }
    let has_table_flag = flags.columns.is_some() || flags.delimiter.is_some();
    if arff::begins(head) || has_table_flag {
        return Some(Format::Table);
    }
    if mixes_lines_and_objects(head, flags, marks) {
        return Some(Format::Lines);
    }
    if drawing::is_listed_row(first, marks) {
        return Some(Format::Drawing);
    }
    if python::is_print(head) {
        return Some(Format::Python);
    }
    let is_json_string =
        serde_json::from_str::<String>(first).is_ok_and(|text| text.contains('\n'));
    if first.starts_with(['[', '{']) || is_json_string {
        return Some(Format::Json);
    }
    let is_as_printed =
        flags.size().is_none() && first.parse::<Game>().is_ok_and(|game| game.to_string() == first);
    let has_settings =
        !first.contains('"') && lines::record(first).is_ok_and(|record| record.is_explicit);
    if is_as_printed || has_settings {
        return Some(Format::Lines);
    }
    drawing::is_signed(head).then_some(Format::Drawing)
}

fn is_object(line: &str) -> bool {
    line.trim_start().starts_with('{') && line.trim_end().ends_with('}')
}

/// Whether some lines are whole objects, and the first of the others is a board or a game.
fn mixes_lines_and_objects(head: &str, flags: &Plan, marks: &Marks) -> bool {
    let other = head.lines().find(|line| is_content(line) && !is_object(line));
    let is_bare = |line: &str| !line.contains(['"', '[', '{']) && is_line(line, flags, marks);
    head.lines().any(is_object) && other.is_some_and(is_bare)
}

/// Whether a line has moves, or cells that are mostly marks and enough for a board.
fn is_line(line: &str, plan: &Plan, marks: &Marks) -> bool {
    let least_cells = plan.size().unwrap_or_default().area();
    lines::record(line).is_ok_and(|record| {
        !record.moves.is_empty()
            || record.is_explicit
            || (record.marks.len() >= least_cells.min(9) && marks.resemble(record.marks.iter()))
    })
}
