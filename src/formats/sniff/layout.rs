//! Where a table's titles and rows may be. Whatever a flag states is taken as it is.

use std::collections::BTreeSet;

use super::columns::Survey;
use super::trial::{SAMPLE, Trial};
use crate::formats::error::{Error, Problem};
use crate::formats::marks::{counts_up, is_number, normalise};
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
    is_arff: bool,
    is_named: bool,
) -> Result<Vec<Trial>, Error> {
    let others =
        [b',', b';', b'\t'].into_iter().chain(is_named.then_some(b'|')).map(Delimiter::Byte);
    let stated = flags.delimiter.or(is_arff.then_some(Delimiter::Arff));
    let mut trials = Vec::new();
    for delimiter in stated.map_or(others.chain([Delimiter::Spaces]).collect(), |own| vec![own]) {
        if delimiter == Delimiter::Spaces && !trials.is_empty() {
            break;
        }
        let (rows, declared, fault) = sample(source, delimiter)?;
        let plan = Plan { delimiter: Some(delimiter), ..flags.clone() };
        let is_cut = stated.is_some() || rows.iter().any(|row| row.1.len() > 1);
        match (flags.format, fault) {
            (_, Some((line, problem))) if rows.len() < 2 && (is_cut || rows.is_empty()) => {
                trials.push(Trial::failed(plan, line, problem))
            }
            // Spaces also separate the moves and settings of a line, which are no labels.
            _ if delimiter == Delimiter::Spaces
                && !is_named
                && stated.is_none()
                && rows.iter().any(|row| row.1.concat().contains(['=', ','])) => {}
            _ if !is_cut && delimiter != Delimiter::Spaces => {}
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
        if delimiter == Delimiter::Arff && fields.first().is_some_and(|word| word.starts_with('@'))
        {
            declared.extend(arff::title(&fields));
        } else if !is_comment(&fields, 3)
            && fields.len() <= MAX_FIELDS
            && (fields.len() > 1 || fields.concat() != "")
        {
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
        return Vec::from_iter(header.map(|row| {
            Trial::failed(plan.clone(), row.0, "this is a header, but the table has no rows")
        }));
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
    let start = plan.start.unwrap_or(
        rows[above.iter().rposition(|row| filled(&row.1).count() > 0).map_or(0, |last| last + 1)].0,
    );
    let titles = header.map_or(declared, |row| &row.1);
    let rows = data
        .iter()
        .map(|row| &row.1[..])
        .filter(|fields| fields.len() == width && filled(fields).count() > 0 && *fields != titles)
        .collect();
    let survey =
        Survey { titles: if titles.len() == width { titles } else { &[] }, rows, ..survey };
    survey.suggest(&Plan {
        header: Some(header.map_or(0, |row| row.0)),
        start: Some(start),
        fields: Some(width),
        ..plan.clone()
    })
}

/// A first row of numbers that count up may be titles or a game, and both are tried.
fn of_moves(rows: &[Row], plan: &Plan) -> Vec<Trial> {
    let Some((line, first)) =
        rows.iter().find(|row| plan.header.is_none_or(|line| line == 0 || line == row.0))
    else {
        return Vec::new();
    };
    let numbers = filled(first).filter(|field| is_number(field));
    let may_be_titles = counts_up(numbers.clone())
        && rows.len() > 1
        && rows.iter().all(|row| row.1.len() <= first.len());
    let headers = match plan.header {
        Some(stated) => vec![stated],
        None if numbers.count() == 0 => vec![*line],
        None if may_be_titles => vec![0, *line],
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
        let plan = Plan {
            header: Some(header),
            start: plan.start.or(Some(header + 1)),
            columns,
            ..plan.clone()
        };
        Trial { notes: Vec::from_iter(note), ..Trial::of(plan) }
    };
    headers.into_iter().map(trial).collect()
}
