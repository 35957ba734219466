//! Where a table's titles, rows and cells are. Whatever a flag states is taken as it is.

use std::collections::BTreeSet;

use super::Notes;
use super::columns::Survey;
use crate::formats::column_list::ColumnList;
use crate::formats::error::{Error, Problem};
use crate::formats::marks::{Marks, counts_up, is_number, normalise};
use crate::formats::plan::{Layout, Options, Order, Plan};
use crate::formats::read::table::{is_comment, is_padding};
use crate::formats::read::{json, lines};
use crate::formats::rows::{DELIMITERS, Delimiter, RowReader};
use crate::formats::text::{Text, is_content};
use crate::formats::{arff, titles};

/// A row of the sample: its line and its normalised fields.
type Sampled = (u64, Vec<String>);

fn no_rows(line: u64) -> Error {
    Problem::new("this is a header, but the table has no rows").at(line)
}

/// The rows that are no comments. An error among them is met again by the reader.
fn rows_of(sample: &str, delimiter: Delimiter, is_row: impl Fn(&[&str]) -> bool) -> Vec<Sampled> {
    let (mut rows, mut text, mut sampled) =
        (RowReader::new(delimiter), Text::new(sample.as_bytes()), Vec::new());
    while let Ok(Some(row)) = rows.next(&mut text) {
        let is_declaration = delimiter == Delimiter::Arff && row.text.trim_start().starts_with('@');
        if !row.fields.is_empty() && !is_declaration && !is_comment(&row, &is_row) {
            sampled
                .push((row.line, row.fields.iter().map(|field| normalise(field).into()).collect()));
        }
    }
    sampled
}

/// A column of board lines is sought before one in any other spelling, which may be something else.
pub(super) fn of_boards(sample: &str, plan: &mut Plan, notes: &mut Notes) -> Result<(), Error> {
    let (options, marks, size) = (plan.options, plan.marks, plan.options.settings.size);
    let as_line = |field: &str| {
        lines::is_board(field, size, marks) && !(is_number(field) && marks.list.is_none())
    };
    let blank = Plan::new(options, marks, plan.format);
    let as_any = |field: &str| {
        !field.is_empty()
            && json::text_record(field, &blank)
                .is_ok_and(|record| record.size(size).is_ok() && !marks.are_heading(&record.marks))
    };
    survey(sample, &as_line, plan, notes)
        .or_else(|first| survey(sample, &as_any, plan, notes).map_err(|_| first))
}

fn survey(
    sample: &str,
    holds_board: &dyn Fn(&str) -> bool,
    plan: &mut Plan,
    notes: &mut Notes,
) -> Result<(), Error> {
    let (options, marks, size) = (plan.options, plan.marks, plan.options.settings.size);
    let area = size.unwrap_or_default().area();
    let has_columns = options.columns.as_ref().is_some_and(|list| !list.is_single());
    let is_row = |fields: &[&str]| {
        let found = fields.iter().filter(|field| marks.is_mark(normalise(field))).count();
        (fields.len() >= area && (2 * found > area || has_columns))
            || (fields.len() > 1 && fields.iter().any(|field| holds_board(field)))
    };
    let declared = options.delimiter.or(arff::begins(sample).then_some(Delimiter::Arff));
    let Some(delimiter) =
        declared.or_else(|| Delimiter::find(sample, options.format.is_some(), is_row))
    else {
        let is_titles = |line: &str| {
            line.matches(DELIMITERS).count() + 1 >= area
                && marks.are_heading(&Vec::from_iter(line.split(DELIMITERS)))
        };
        return match Vec::from_iter(sample.lines().zip(1..).filter(|(line, _)| is_content(line)))[..]
        {
            [] => Ok(()),
            [(line, number)] if is_titles(line) => Err(no_rows(number)),
            [(_, number), ..] => Err(Problem::Unrecognised.at(number)),
        };
    };
    let sampled = rows_of(sample, delimiter, is_row);
    if let Some((line, _)) = sampled
        .iter()
        .find(|(_, fields)| delimiter == Delimiter::Arff && fields[0].starts_with('{'))
    {
        return Err(Problem::new(
            "sparse ARFF rows are not read; save the table with all of its values",
        )
        .at(*line));
    }
    let Some(last) = sampled.last() else {
        return if delimiter == Delimiter::Arff { Err(no_rows(1)) } else { Ok(()) };
    };

    // 1. The rows of data, all of the usual width.
    let has_cells =
        sampled.iter().any(|(_, fields)| has_marks(fields, marks) && fields.len() >= area);
    let is_data = |(_, fields): &&Sampled| {
        if has_cells {
            has_marks(fields, marks)
        } else {
            fields.iter().any(|field| holds_board(field))
        }
    };
    let mut data: Vec<&Sampled> = sampled.iter().filter(is_data).collect();
    data.extend(data.is_empty().then_some(last));
    let mut widths: Vec<usize> = data.iter().map(|(_, fields)| fields.len()).collect();
    let width = options.fields.unwrap_or(*widths.select_nth_unstable(data.len() / 2).1);
    let unlike = Problem::field_count(data[0].1.len(), width).at(data[0].0);
    data.retain(|(_, fields)| fields.len() == width);
    let (line, first) = data.first().ok_or(unlike)?;

    // 2. The header. Below one full row, another whose fields repeat is data, and no title.
    let is_full = |fields: &[String]| {
        fields.len() == width && 2 * fields.iter().filter(|field| !field.is_empty()).count() > width
    };
    let repeats =
        |fields: &[String]| 2 * fields.iter().collect::<BTreeSet<_>>().len() < fields.len();
    let mut full = sampled.iter().filter(|row| row.0 < *line && is_full(&row.1));
    let end =
        full.nth(1).into_iter().chain(full).find(|row| repeats(&row.1)).map_or(*line, |row| row.0);
    let above = || sampled.iter().take_while(|row| row.0 < end);
    let is_header = |row: &&Sampled| match options.header {
        Some(header) => row.0 == header,
        None => {
            row.0 < end
                && !is_data(row)
                && is_full(&row.1)
                && (marks.are_heading(&row.1) || width < 5)
        }
    };
    let header = sampled.iter().rfind(is_header);
    let declared: Vec<String> =
        sample.lines().filter(|_| delimiter == Delimiter::Arff).filter_map(arff::title).collect();
    let titles: Option<&[String]> =
        header.map(|row| &row.1[..]).or(Some(&declared)).filter(|titles| titles.len() == width);

    // 3. The board's columns. Spaces part the moves of a game line too, so they leave no column of games.
    let rows: Vec<&[String]> = data.iter().map(|(_, fields)| &fields[..]).collect();
    let survey = Survey { header: titles, rows: &rows, marks };
    let is_whole = |field: &str| {
        holds_board(field) && !(delimiter == Delimiter::Spaces && field.contains(','))
    };
    let of_boards: Vec<usize> = (0..width)
        .filter(|&at| 2 * rows.iter().filter(|row| is_whole(&row[at])).count() > rows.len())
        .collect();
    let columns: Vec<usize> = match (&options.columns, survey.find(size), &of_boards[..]) {
        (Some(list), ..) => list.pick(width),
        (None, Ok(found), _) => Ok(found.collect()),
        (None, Err(_), &[column]) => Ok(vec![column]),
        (None, Err(_), &[one, other, ..]) => Err(Problem::new(format_args!(
            "columns {} and {} both hold boards: choose one with --columns",
            one + 1,
            other + 1
        ))),
        (None, Err(problem), []) => Err(problem),
    }
    .map_err(|problem| problem.at(*line))?;
    let (list, left_out) = (ColumnList::of(&columns, None), survey.left_out(&columns, holds_board));
    if options.columns.is_none() && !left_out.is_empty() {
        notes.push((
            *line,
            format!(
                "took columns {list} as the board and left out column {}; --columns chooses",
                ColumnList::of(&left_out, None)
            ),
        ));
    }
    if options.columns.is_none()
        && options.order.is_none()
        && titles
            .and_then(|titles| titles::in_board_order(titles, &columns))
            .is_some_and(|ordered| ordered != columns)
    {
        notes.push((
            *line,
            "put the cells where their titles say; --columns keeps the file's order".into(),
        ));
        plan.order = Order::Titles;
    }

    // 4. The first line of data. With no cell filled a row is a title, unless its index and label are like the data's.
    let kinds = |fields: &[String]| {
        Vec::from_iter(fields.iter().enumerate().map(|(at, field)| {
            (!columns.contains(&at)).then(|| (field.is_empty(), is_number(field)))
        }))
    };
    let is_heading =
        |row: &&Sampled| match Vec::from_iter(columns.iter().filter_map(|&at| row.1.get(at))) {
            cells if cells.iter().any(|cell| !cell.is_empty()) => {
                marks.are_heading(&cells) || Some(*row) == header
            }
            _ => kinds(&row.1) != kinds(first),
        };
    let headings = above()
        .filter(|(_, fields)| fields.iter().any(|field| !field.is_empty()))
        .take_while(is_heading);
    let declarations = sample
        .lines()
        .zip(1..)
        .filter(|(text, _)| delimiter == Delimiter::Arff && text.trim_start().starts_with('@'));
    let last_heading = headings
        .map(|row| row.0)
        .chain(declarations.map(|(_, number)| number).filter(|number| number < line))
        .max();
    plan.start =
        options.start.unwrap_or(last_heading.unwrap_or(0).max(options.header.unwrap_or(0)) + 1);
    let header = header.filter(|row| row.0 < plan.start);
    if let Some((line, _)) = header.filter(|row| options.header.is_none() && repeats(&row.1)) {
        notes.push((*line, "took this row for the columns' titles".into()));
    }

    // 5. A row of empty fields is a board if the file writes empty cells so, and has no index or label in every row.
    let cells = || rows.iter().flat_map(|row| columns.iter().map(|&at| &row[at]));
    let is_always_filled =
        |at: usize| !columns.contains(&at) && rows.iter().all(|row| !row[at].is_empty());
    let empty_rows = options.empty_rows.unwrap_or(
        cells().any(String::is_empty)
            && !cells().any(|cell| !cell.is_empty() && marks.is_blank(cell))
            && columns.len() > 1
            && !(0..width).any(is_always_filled),
    );
    plan.layout = Some(Layout {
        delimiter,
        header: header.map_or(0, |row| row.0),
        fields: width,
        columns: list,
        empty_rows,
    });
    Ok(())
}

/// Whether a row looks like data: most of a board's worth of marks, not all of them
/// empty, and not the low numbers of a header that counts the columns.
fn has_marks(fields: &[String], marks: &Marks) -> bool {
    let found = || fields.iter().filter(|field| marks.is_mark(field));
    let numbers = || fields.iter().map(String::as_str).filter(|field| is_number(field));
    found().count() >= 5
        && found().any(|field| !field.is_empty())
        && !(numbers().count() >= 9 && counts_up(numbers()))
}

/// A table of moves: the last of the rows of words at its top is the header.
pub(super) fn of_moves(sample: &str, plan: &mut Plan, notes: &mut Notes) -> Result<(), Error> {
    let Options { delimiter, header, start, columns, settings, .. } = plan.options;
    let has_moves =
        |fields: &[&str]| fields.len() > 1 && fields.iter().any(|field| is_number(field.trim()));
    let delimiter = delimiter
        .or_else(|| Delimiter::find(sample, true, has_moves))
        .unwrap_or(Delimiter::Byte(b','));
    let (rows, area) =
        (rows_of(sample, delimiter, |_| false), settings.size.unwrap_or_default().area());
    // Numbers that count the columns of the whole table are titles, though they could be a game.
    let counts_columns = |fields: &[String]| {
        let numbers = || fields.iter().map(String::as_str).filter(|field| is_number(field));
        let is_widest = fields.last().is_some_and(|last| !is_padding(last))
            && rows.iter().all(|row| row.1.len() <= fields.len());
        counts_up(numbers())
            && rows.len() > 1
            && (numbers().count() >= area || (numbers().count() > 1 && is_widest))
    };
    let is_words = |fields: &[String]| {
        fields.iter().all(|field| field.parse::<f64>().is_err() && field != "?")
    };
    let filled = || rows.iter().filter(|row| row.1.iter().any(|field| !field.is_empty()));
    let found = match header {
        Some(header) => rows.iter().find(|row| row.0 == *header),
        None => filled().take_while(|row| counts_columns(&row.1) || is_words(&row.1)).last(),
    };
    let (line, titles) = found.map_or((0, &[][..]), |(line, titles)| (*line, &titles[..]));
    if line > 0 && filled().all(|row| row.0 <= line) {
        return Err(no_rows(line));
    } else if header.is_none() && counts_columns(titles) && titles.len() < area {
        notes.push((line, "took these numbers for the columns' titles".into()));
    }
    // Moves have numbered titles, if any column has. A title above the table is one field.
    let is_move = |title: &String| titles::has_number(title) && !titles::is_label(title);
    let is_label = |&at: &usize| {
        titles.iter().filter(|title| !title.is_empty()).count() > 1
            && if titles.iter().any(is_move) {
                !is_move(&titles[at])
            } else {
                titles::is_label(&titles[at])
            }
    };
    let (labels, moves): (Vec<usize>, Vec<usize>) = (0..titles.len()).partition(is_label);
    if columns.is_none() && !labels.is_empty() {
        notes.push((
            line,
            format!("left out column {}; --columns chooses", ColumnList::of(&labels, None)),
        ));
    }
    let columns = columns.clone().unwrap_or_else(|| ColumnList::of(&moves, Some(titles.len())));
    plan.start = start.unwrap_or(line + 1);
    plan.layout =
        Some(Layout { delimiter, header: line, fields: area, columns, empty_rows: false });
    Ok(())
}
