//! Where a table's titles and rows may be. Whatever a flag states is taken as it is.

use std::collections::BTreeSet;

use super::columns::Survey;
use super::trial::{Fault, Note, SAMPLE, Trial};
use crate::formats::error::Error;
use crate::formats::mark_list::MarkList;
use crate::formats::marks::{counts_up, is_number, normalise};
use crate::formats::plan::Delimiter::{Arff, Bar, Comma, Semicolon, Spaces, Tab};
use crate::formats::plan::{Delimiter, Format, Plan};
use crate::formats::table::column_list::ColumnList;
use crate::formats::table::rows::{Rows, is_comment};
use crate::formats::table::{arff, titles};
use crate::formats::text::Source;
use crate::rules::Size;

/// Wider rows would be costly to hold, so the sample leaves them out. The reader still sees them.
const MAX_FIELDS: usize = 4096;

/// A row of the sample, with its fields normalised.
struct Row<'a> {
    line: u64,
    fields: Vec<&'a str>,
}

/// The start of a file, as one delimiter cuts it.
#[derive(Default)]
struct Sample {
    /// The fields of each row, with its line.
    rows: Vec<(u64, MarkList)>,
    /// The titles that an ARFF file declares.
    declared: Vec<String>,
    fault: Option<Fault>,
}

/// The plans under each delimiter that cuts the sample into rows. Spaces also stand inside fields, so
/// they are tried only if no other delimiter gives a plan. Bars are tried only if `--from` is
/// given.
pub(super) fn suggest(
    source: &mut Source,
    flags: &Plan,
    is_format_stated: bool,
) -> Result<Vec<Trial>, Error> {
    let is_delimiter_stated = flags.delimiter.is_some();
    let is_unasked = !is_format_stated && !is_delimiter_stated;
    let delimiters = match flags.delimiter {
        Some(stated) => vec![stated],
        None if is_format_stated => vec![Comma, Semicolon, Tab, Bar, Spaces],
        None => vec![Comma, Semicolon, Tab, Spaces],
    };
    let mut trials = Vec::new();
    for delimiter in delimiters {
        if delimiter == Spaces && !trials.is_empty() {
            continue;
        }
        let Sample { rows, declared, fault } = sample(source, delimiter)?;
        let rows: Vec<Row> = rows
            .iter()
            .map(|(line, fields)| Row { line: *line, fields: fields.iter().collect() })
            .collect();
        let plan = Plan { delimiter: Some(delimiter), ..flags.clone() };
        let is_cut = is_delimiter_stated || rows.iter().any(|row| row.fields.len() > 1);
        let is_fault_at_start = rows.is_empty() || (rows.len() == 1 && is_cut);
        if let Some(Fault { line, problem }) = fault
            && is_fault_at_start
        {
            trials.push(Trial::failed(plan, line, problem));
            continue;
        }
        // Spaces also separate the moves and settings of a game line, which must not pass for
        // columns.
        let are_lines =
            is_unasked && rows.iter().any(|row| row.fields.concat().contains(['=', ',']));
        let is_table = if delimiter == Spaces { !are_lines } else { is_cut };
        if !is_table {
            continue;
        }
        if flags.format == Some(Format::Moves) {
            trials.extend(of_moves(&rows, &plan));
        } else {
            trials.extend(of_boards(&rows, &declared, &plan));
        }
    }
    Ok(trials)
}

fn sample(source: &mut Source, delimiter: Delimiter) -> Result<Sample, Error> {
    let mut text = source.sample_text();
    let mut reader = Rows::new(&mut text, delimiter);
    let mut sample = Sample::default();
    while sample.rows.len() < SAMPLE {
        let (line, row) = match reader.next() {
            Ok(Some(next)) => next,
            Ok(None) => break,
            Err(Error::At { line, problem }) => {
                sample.fault = Some(Fault { line, problem });
                break;
            }
            Err(error) => return Err(error),
        };
        let fields = Vec::from_iter(row.iter().map(normalise));
        let is_blank = matches!(fields[..], [] | [""]);
        if delimiter == Arff && fields.first().is_some_and(|word| word.starts_with('@')) {
            sample.declared.extend(arff::title(&fields));
        } else if !is_comment(&fields, 3) && fields.len() <= MAX_FIELDS && !is_blank {
            sample.rows.push((line, fields.into_iter().collect()));
        }
    }
    Ok(sample)
}

fn filled<'a>(fields: &[&'a str]) -> impl Iterator<Item = &'a str> + Clone {
    fields.iter().copied().filter(|field| !field.is_empty())
}

fn has_text(fields: &[&str]) -> bool {
    filled(fields).next().is_some()
}

/// Whether a row is titles: they differ from one another, and few are marks. A row of marks with a
/// slip in it is still data.
fn is_heading(fields: &[&str], survey: &Survey) -> bool {
    let is_mark = |field: &str| survey.marks.is_mark(field);
    let words = BTreeSet::from_iter(filled(fields).filter(|field| !is_mark(field)));
    let is_numbered = filled(fields).count() > 6 && counts_up(filled(fields));
    let is_cells = |run: &[&str]| has_text(run) && filled(run).all(is_mark);
    let has_board = fields.windows(Size::default().area()).any(is_cells)
        || fields.iter().any(|field| survey.holds_board(field));
    is_numbered || (2 * words.len() >= filled(fields).count() && !has_board)
}

fn median_width(rows: &[Row]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().map(|row| row.fields.len()));
    let (_, median, _) = widths.select_nth_unstable(rows.len() / 2);
    *median
}

/// The plans for a table with a board in each row.
fn of_boards(rows: &[Row], declared: &[String], plan: &Plan) -> Vec<Trial> {
    let marks = plan.marks();
    let mut survey = Survey { plan, marks: &marks, titles: &[], rows: Vec::new() };
    let is_data = |row: &Row| {
        if let Some(start) = plan.start {
            return row.line >= start;
        }
        let is_below_header = plan.header.is_none_or(|header| row.line > header);
        is_below_header && has_text(&row.fields) && !is_heading(&row.fields, &survey)
    };
    let Some(first) = rows.iter().position(is_data) else {
        return without_data(rows, plan);
    };
    let (above, data) = rows.split_at(first);
    let width = plan.fields.unwrap_or_else(|| median_width(data));

    let is_full = |row: &&Row| row.fields.len() == width && 2 * filled(&row.fields).count() > width;
    if above.iter().filter(is_full).count() > 2 && plan.start.is_none() {
        return Vec::new();
    }
    let header = match plan.header {
        Some(line) => above.iter().rfind(|row| row.line == line),
        None => above.iter().rfind(is_full),
    };
    // Rows of empty fields just above the data may be data too.
    let last_above = above.iter().rposition(|row| has_text(&row.fields));
    let first_row = &rows[last_above.map_or(0, |last| last + 1)];
    let start = plan.start.unwrap_or(first_row.line);

    let titles: Vec<String> = match header {
        Some(row) => row.fields.iter().copied().map(String::from).collect(),
        None => declared.to_vec(),
    };
    if titles.len() == width {
        survey.titles = &titles;
    }
    let is_whole =
        |fields: &&[&str]| fields.len() == width && has_text(fields) && *fields != titles;
    survey.rows = data.iter().map(|row| &row.fields[..]).filter(is_whole).collect();
    let header = Some(header.map_or(0, |row| row.line));
    survey.suggest(&Plan { header, start: Some(start), fields: Some(width), ..plan.clone() })
}

/// A failed trial if these rows are just a table's header, and otherwise no trial.
fn without_data(rows: &[Row], plan: &Plan) -> Vec<Trial> {
    let header = rows.iter().find(|row| filled(&row.fields).count() >= 9);
    match header {
        Some(header) if rows.len() < 3 => {
            let cause = "this is a header, but the table has no rows";
            vec![Trial::failed(plan.clone(), header.line, cause)]
        }
        _ => Vec::new(),
    }
}

/// A first row of numbers that count up may be titles or a game, and both are tried.
fn of_moves(rows: &[Row], plan: &Plan) -> Vec<Trial> {
    let is_first = |row: &&Row| plan.header.is_none_or(|line| line == 0 || line == row.line);
    let Some(first) = rows.iter().find(is_first) else { return Vec::new() };
    let numbers = filled(&first.fields).filter(|field| is_number(field));
    let is_widest = rows.len() > 1 && rows.iter().all(|row| row.fields.len() <= first.fields.len());
    let headers = match plan.header {
        Some(stated) => vec![stated],
        None if numbers.clone().count() == 0 => vec![first.line],
        None if is_widest && counts_up(numbers) => vec![0, first.line],
        None => vec![0],
    };
    headers.into_iter().map(|header| moves_under(header, first, plan)).collect()
}

/// The plan for a table of moves whose titles are on the line `header`; 0 means no titles.
fn moves_under(header: u64, first: &Row, plan: &Plan) -> Trial {
    let is_numbered = |title: &str| title.contains(|c: char| c.is_ascii_digit());
    let has_numbered = first.fields.iter().copied().any(is_numbered);
    let is_move = |title: &str| {
        !title.is_empty() && !titles::is_label(title) && (is_numbered(title) || !has_numbered)
    };
    let width = first.fields.len();
    let chosen = Vec::from_iter((0..width).filter(|&at| header == 0 || is_move(first.fields[at])));

    let start = plan.start.or(Some(header + 1));
    let mut trial = Trial::of(Plan { header: Some(header), start, ..plan.clone() });
    if plan.columns.is_some() {
        return trial;
    }
    if chosen.len() == width {
        // Later games may be longer than the first row.
        trial.plan.columns = Some(ColumnList::all());
    } else {
        let columns = ColumnList::of(&chosen);
        let text = format!("took the moves from columns {columns}");
        trial.note = Some(Note { line: first.line, text });
        trial.plan.columns = Some(columns);
    }
    trial
}
