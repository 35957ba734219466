//! Where a table's titles and rows may be. Whatever a flag states is taken as it is.

use std::collections::BTreeSet;

use super::columns::Survey;
use super::trial::{SAMPLE, Trial};
use crate::formats::error::{Error, Problem};
use crate::formats::marks::{counts_up, is_number, normalise};
use crate::formats::plan::Delimiter::{Arff, Bar, Comma, Semicolon, Spaces, Tab};
use crate::formats::plan::{Delimiter, Format, Plan};
use crate::formats::table::column_list::ColumnList;
use crate::formats::table::rows::{Rows, is_comment};
use crate::formats::table::{arff, titles};
use crate::formats::text::Source;
use crate::rules::Size;

/// A row of the sample: its line and its normalised fields.
type Row = (u64, Vec<String>);

/// The plans under each delimiter that cuts the sample into rows. Spaces also stand inside fields, so
/// they count only where nothing else does; and bars only in what is said to be a table.
pub(super) fn suggest(
    source: &mut Source,
    flags: &Plan,
    is_named: bool,
) -> Result<Vec<Trial>, Error> {
    let is_stated = flags.delimiter.is_some();
    let mut trials = Vec::new();
    for delimiter in
        flags.delimiter.map_or(vec![Comma, Semicolon, Tab, Bar, Spaces], |own| vec![own])
    {
        if (delimiter == Spaces && !trials.is_empty())
            || (delimiter == Bar && !is_named && !is_stated)
        {
            continue;
        }
        let (rows, declared, fault) = sample(source, delimiter)?;
        let plan = Plan { delimiter: Some(delimiter), ..flags.clone() };
        let is_cut = is_stated || rows.iter().any(|row| row.1.len() > 1);
        // Spaces also separate the moves and settings of a line, which are no labels.
        let are_lines =
            !is_named && !is_stated && rows.iter().any(|row| row.1.concat().contains(['=', ',']));
        match (flags.format, fault) {
            (_, Some((line, problem))) if rows.len() < 2 && (is_cut || rows.is_empty()) => {
                trials.push(Trial::failed(plan, line, problem))
            }
            _ if (delimiter == Spaces && are_lines) || (delimiter != Spaces && !is_cut) => {}
            (Some(Format::Moves), _) => trials.extend(of_moves(&rows, &plan)),
            _ => trials.extend(of_boards(&rows, &declared, &plan)),
        }
    }
    Ok(trials)
}

/// The first rows, ARFF's titles, and any fault that ended them.
type Sample = (Vec<Row>, Vec<String>, Option<(u64, Problem)>);

fn sample(source: &mut Source, delimiter: Delimiter) -> Result<Sample, Error> {
    let (mut text, mut rows, mut declared) = (source.text(true), Vec::new(), Vec::new());
    let mut reader = Rows::new(&mut text, delimiter);
    while rows.len() < SAMPLE {
        let (line, fields) = match reader.next() {
            Ok(Some((line, row))) => (line, Vec::from_iter(row.iter().map(normalise))),
            Ok(None) => break,
            Err(Error::At { line, problem }) => return Ok((rows, declared, Some((line, problem)))),
            Err(error) => return Err(error),
        };
        let is_blank = matches!(fields[..], [] | [""]);
        if delimiter == Arff && fields.first().is_some_and(|word| word.starts_with('@')) {
            declared.extend(arff::title(&fields));
        } else if !is_comment(&fields, 3) && fields.len() <= MAX_FIELDS && !is_blank {
            rows.push((line, fields.into_iter().map(String::from).collect()));
        }
    }
    Ok((rows, declared, None))
}

/// Wider rows would be costly to hold, and are met again by the reader.
const MAX_FIELDS: usize = 4096;

fn filled(fields: &[String]) -> impl Iterator<Item = &str> + Clone {
    fields.iter().map(String::as_str).filter(|field| !field.is_empty())
}

fn of_boards(rows: &[Row], declared: &[String], plan: &Plan) -> Vec<Trial> {
    let marks = plan.marks();
    let survey = Survey { plan, marks: &marks, titles: declared, rows: Vec::new() };
    // Titles differ from one another, and few of them are marks. A row with a slip is data.
    let is_heading = |fields: &[String]| {
        let words = BTreeSet::from_iter(filled(fields).filter(|field| !marks.is_mark(field)));
        let is_numbered = filled(fields).count() > 6 && counts_up(filled(fields));
        let is_cells = |run: &[String]| {
            filled(run).count() > 0 && filled(run).all(|field| marks.is_mark(field))
        };
        let has_board = fields.windows(Size::default().area()).any(is_cells)
            || fields.iter().any(|field| survey.holds_board(field));
        is_numbered || (2 * words.len() >= filled(fields).count() && !has_board)
    };
    let is_data = |(line, fields): &Row| match plan.start {
        Some(start) => *line >= start,
        None => Some(*line) > plan.header && filled(fields).count() > 0 && !is_heading(fields),
    };
    let Some(first) = rows.iter().position(is_data) else {
        let header = rows.iter().find(|row| filled(&row.1).count() >= 9 && rows.len() < 3);
        let cause = "this is a header, but the table has no rows";
        return Vec::from_iter(header.map(|row| Trial::failed(plan.clone(), row.0, cause)));
    };
    let (above, data) = rows.split_at(first);
    let mut widths = Vec::from_iter(data.iter().map(|row| row.1.len()));
    let width = plan.fields.unwrap_or(*widths.select_nth_unstable(data.len() / 2).1);
    let is_full = |row: &&Row| row.1.len() == width && 2 * filled(&row.1).count() > width;
    let header = above.iter().rfind(|row| plan.header.map_or(is_full(row), |line| line == row.0));
    if above.iter().filter(is_full).count() > 2 && plan.start.is_none() {
        return Vec::new();
    }
    // Rows of empty fields just above the data may be data too.
    let last_above = above.iter().rposition(|row| filled(&row.1).count() > 0);
    let start = plan.start.or(Some(rows[last_above.map_or(0, |last| last + 1)].0));
    let titles = header.map_or(declared, |row| &row.1);
    let is_whole =
        |own: &&[String]| own.len() == width && filled(own).count() > 0 && *own != titles;
    let rows = data.iter().map(|row| &row.1[..]).filter(is_whole).collect();
    let survey =
        Survey { titles: if titles.len() == width { titles } else { &[] }, rows, ..survey };
    let header = Some(header.map_or(0, |row| row.0));
    survey.suggest(&Plan { header, start, fields: Some(width), ..plan.clone() })
}

/// A first row of numbers that count up may be titles or a game, and both are tried.
fn of_moves(rows: &[Row], plan: &Plan) -> Vec<Trial> {
    let is_first = |row: &&Row| plan.header.is_none_or(|line| line == 0 || line == row.0);
    let Some((line, first)) = rows.iter().find(is_first) else { return Vec::new() };
    let numbers = filled(first).filter(|field| is_number(field));
    let is_widest = rows.len() > 1 && rows.iter().all(|row| row.1.len() <= first.len());
    let headers = match plan.header {
        Some(stated) => vec![stated],
        None if numbers.clone().count() == 0 => vec![*line],
        None if is_widest && counts_up(numbers) => vec![0, *line],
        None => vec![0],
    };
    let trial = |header: u64| {
        let is_numbered = |title: &String| title.contains(|c: char| c.is_ascii_digit());
        let is_move = |title: &String| {
            !title.is_empty()
                && !titles::is_label(title)
                && (is_numbered(title) || !first.iter().any(is_numbered))
        };
        let chosen =
            Vec::from_iter((0..first.len()).filter(|&at| header == 0 || is_move(&first[at])));
        let (columns, is_whole) = (ColumnList::of(&chosen), chosen.len() == first.len());
        let note = (!is_whole && plan.columns.is_none())
            .then(|| (*line, format!("took the moves from columns {columns}")));
        let columns =
            plan.columns.clone().or(if is_whole { "1-".parse().ok() } else { Some(columns) });
        let start = plan.start.or(Some(header + 1));
        Trial { note, ..Trial::of(Plan { header: Some(header), start, columns, ..plan.clone() }) }
    };
    headers.into_iter().map(trial).collect()
}
