//! Tables with a board in each row: CSV and its relatives, and ARFF.

use std::borrow::Cow;

use super::columns::Survey;
use super::marks::{counts_up, is_number, normalise};
use super::rows::{DELIMITERS, Delimiter, Row, RowReader};
use super::text::is_content;
use super::{Error, Importer, Marks, Problem, Record, Text, arff, json, lines, titles};
use crate::notation::Quoted;

/// A row of the sample: its line and its normalised fields.
type Sampled = (u64, Vec<String>);

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    let (sample, options, marks) = (text.sample()?, importer.options, importer.marks);
    let area = options.settings.size.unwrap_or_default().area();
    let is_row = |fields: &[&str]| {
        let found = fields.iter().filter(|field| marks.is_mark(normalise(field))).count();
        let holds_line = || {
            fields.len() > 1
                && fields.iter().any(|field| lines::is_board(field, options.settings.size, marks))
        };
        (fields.len() >= area && (2 * found > area || options.columns.is_some())) || holds_line()
    };
    let (declared, preamble) =
        if arff::begins(&sample) { arff::header(&sample) } else { Default::default() };
    let Some(delimiter) = (preamble > 0)
        .then_some(Delimiter::Arff)
        .or_else(|| Delimiter::find(&sample, options.format.is_some(), is_row))
    else {
        let content: Vec<(&str, u64)> =
            sample.lines().zip(1..).filter(|(line, _)| is_content(line)).collect();
        return match content[..] {
            [] => Ok(()),
            [(line, number)]
                if line.matches(DELIMITERS).count() + 1 >= area
                    && marks.are_heading(&Vec::from_iter(line.split(DELIMITERS))) =>
            {
                Err(Problem::NoRows.at(number))
            }
            [(_, number), ..] => Err(Problem::Unrecognised.at(number)),
        };
    };

    let (mut rows, mut sampled, mut ahead) =
        (RowReader::new(delimiter), Vec::<Sampled>::new(), Text::new(sample.as_bytes()));
    // An error here is met again below, once the rows before it are out.
    while let Ok(Some(row)) = rows.next(&mut ahead) {
        if row.line > preamble
            && row.text.trim_start().starts_with('{')
            && delimiter == Delimiter::Arff
        {
            return Err(Problem::SparseRow.at(row.line));
        }
        if row.line > preamble
            && !row.fields.is_empty()
            && !is_comment(&row, |fields| is_row(fields))
        {
            sampled
                .push((row.line, row.fields.iter().map(|field| normalise(field).into()).collect()));
        }
    }
    if sampled.is_empty() {
        return if preamble > 0 { Err(Problem::NoRows.at(1)) } else { Ok(()) };
    }
    let layout = Layout::survey(&sampled, declared, importer)?;
    while let Some(row) = rows.next(text)? {
        if row.line > preamble {
            layout.push(&row, importer)?;
        }
    }
    Ok(())
}

/// Whether a row is a comment. One that has a board is a row whose name starts with the sign.
fn is_comment(row: &Row, has_board: impl Fn(&[&str]) -> bool) -> bool {
    let text = row.text.trim_start();
    let is_signed = (text.starts_with(['#', '`']) && !is_content(text)) || text.starts_with('%');
    is_signed
        && (text[1..].starts_with(char::is_whitespace) && !text.starts_with("%\t")
            || !has_board(&row.fields))
}

/// What the first rows say about all of them.
struct Layout {
    /// The column of each cell, from 0; or the one column that holds whole boards.
    columns: Vec<usize>,
    width: usize,
    /// Whether a column of marks borders the board, so that a lost field would go unseen.
    is_crowded: bool,
    header: Vec<String>,
    /// The first line of data. Those above it are titles, or the header.
    first_line: u64,
    /// Whether a row of only empty fields is how this file would write the empty board:
    /// it writes empty cells so, and has no index or label that every board carries.
    empty_row_is_board: bool,
}

impl Layout {
    fn survey(
        sample: &[Sampled],
        declared: Vec<String>,
        importer: &mut Importer,
    ) -> Result<Self, Error> {
        let (marks, options, size) =
            (importer.marks, importer.options, importer.options.settings.size);
        let holds_line = |field: &String| {
            lines::is_board(field, size, marks) && !(is_number(field) && options.marks.is_none())
        };
        let has_cells = sample.iter().any(|(_, fields)| {
            has_marks(fields, marks) && fields.len() >= size.unwrap_or_default().area()
        });
        let is_data = |(_, fields): &&Sampled| {
            if has_cells { has_marks(fields, marks) } else { fields.iter().any(holds_line) }
        };
        let mut data: Vec<&Sampled> = sample.iter().filter(is_data).collect();
        data.extend(sample.last().filter(|_| data.is_empty()));
        let mut widths: Vec<usize> = data.iter().map(|(_, fields)| fields.len()).collect();
        let width = *widths.select_nth_unstable(data.len() / 2).1;
        data.retain(|(_, fields)| fields.len() == width);
        let (line, first) = (data[0].0, &data[0].1);

        let above = || sample.iter().take_while(|row| row.0 < line);
        let is_header = |fields: &&Vec<String>| {
            fields.len() == width
                && 2 * fields.iter().filter(|field| !field.is_empty()).count() > width
                && (marks.are_heading(fields) || width < 5)
        };
        let found =
            above().filter(|row| !is_data(row)).map(|(_, fields)| fields).filter(is_header).last();
        let header =
            if declared.len() == width { declared } else { found.cloned().unwrap_or_default() };
        let rows: Vec<&[String]> = data.iter().map(|(_, fields)| &fields[..]).collect();
        let survey = Survey {
            header: Some(&header[..]).filter(|header| !header.is_empty()),
            rows: &rows,
            marks,
        };
        let of_lines: Vec<usize> = (0..width)
            .filter(|&at| 2 * rows.iter().filter(|row| holds_line(&row[at])).count() > rows.len())
            .collect();
        let (mut columns, left_out) = match (&options.columns, survey.find(size), &of_lines[..]) {
            (Some(list), ..) => (list.pick(width).map_err(|problem| problem.at(line))?, None),
            (None, Ok(found), _) => (found.board.collect(), found.left_out),
            (None, Err(_), &[column]) => (vec![column], None),
            (None, Err(_), &[one, other, ..]) => {
                return Err(Problem::TwoColumns(one + 1, other + 1).at(line));
            }
            (None, Err(problem), []) => return Err(problem.at(line)),
        };
        let (from, end) = (columns[0] + 1, columns[columns.len() - 1] + 1);
        if let Some(column) = left_out {
            importer.note(line, format!("took columns {from}-{end} as the board and left out column {}; --columns chooses", column + 1))?;
        }
        if let Some(ordered) = survey
            .header
            .filter(|_| options.columns.is_none())
            .and_then(|header| titles::in_board_order(header, &columns))
            .filter(|ordered| *ordered != columns)
        {
            importer.note(
                line,
                "put the cells where their titles say; --columns keeps the file's order".into(),
            )?;
            columns = ordered;
        }

        let cells = || rows.iter().flat_map(|row| columns.iter().map(|&at| &row[at]));
        let blank_is_empty = cells().any(String::is_empty)
            && !cells().any(|cell| !cell.is_empty() && marks.is_blank(cell));
        let is_always_filled =
            |at: usize| !columns.contains(&at) && rows.iter().all(|row| !row[at].is_empty());
        let empty_row_is_board =
            blank_is_empty && columns.len() > 1 && !(0..width).any(is_always_filled);
        // With no cell filled a row is a title, unless its index and label are like the data's.
        let kinds = |fields: &[String]| {
            Vec::from_iter(fields.iter().enumerate().map(|(at, field)| {
                (!columns.contains(&at)).then(|| (field.is_empty(), is_number(field)))
            }))
        };
        let is_heading = |fields: &Vec<String>| match Vec::from_iter(
            columns.iter().filter_map(|&at| fields.get(at)),
        ) {
            cells if cells.iter().any(|cell| !cell.is_empty()) => {
                marks.are_heading(&cells) || *fields == header
            }
            _ => kinds(fields) != kinds(first),
        };
        let filled = above().filter(|(_, fields)| fields.iter().any(|field| !field.is_empty()));
        let first_line =
            filled.take_while(|(_, fields)| is_heading(fields)).last().map_or(0, |row| row.0 + 1);
        let is_crowded =
            first.get(end).is_some_and(|field| !field.is_empty() && marks.is_mark(field));
        Ok(Self { columns, width, is_crowded, header, first_line, empty_row_is_board })
    }

    fn push(&self, row: &Row, importer: &mut Importer) -> Result<(), Error> {
        let (marks, fields) = (importer.marks, || row.fields.iter().map(|field| normalise(field)));
        let is_blank = fields().all(str::is_empty);
        // Files that were joined repeat their header.
        if fields().eq(&self.header)
            || (is_blank
                && !(self.empty_row_is_board
                    && row.line >= self.first_line
                    && row.fields.len() >= self.width))
        {
            return Ok(());
        }
        let has_board = |fields: &[&str]| {
            self.record(fields, marks).is_ok_and(|record| {
                self.check(fields, marks).is_ok()
                    && record.size(importer.options.settings.size).is_ok()
            })
        };
        if is_comment(row, has_board) {
            let hides_board = row
                .fields
                .iter()
                .filter(|field| !field.is_empty() && marks.is_mark(normalise(field)))
                .count()
                >= 5;
            return if hides_board { importer.skip(row.line, row.text) } else { Ok(()) };
        }
        if row.line < self.first_line {
            // Excel's own first line names the delimiter.
            return if row.text.starts_with("sep=") {
                Ok(())
            } else {
                importer.skip(row.line, row.text)
            };
        }
        // A stray quote, such as a ditto mark, swallows the rows up to the next one.
        for (text, line) in row.text.lines().zip(row.line..).skip(1) {
            if text.matches(DELIMITERS).count() + 1 >= self.width {
                let note = "this looks like a row, but lies inside a quoted field";
                importer.note(line, note.into())?;
            }
        }
        let mut record = self.record(&row.fields, marks);
        if record.is_ok()
            && let Err(problem) = self.check(&row.fields, marks)
        {
            record = Err(problem);
        }
        if let (Ok(record), true) = (&mut record, importer.options.keep) {
            record.fields = row.named(&self.header);
        }
        importer.push(row.line, record)
    }

    /// A row may differ in length only where that cannot have moved its cells.
    fn record<'a>(&self, fields: &[&'a str], marks: &Marks) -> Result<Record<'a>, Problem> {
        let (found, end) = (fields.len(), self.columns.iter().max().map_or(0, |last| last + 1));
        let is_unmoved = match fields.get(self.width..) {
            None => found >= end && !self.is_crowded,
            Some(extra) => {
                extra.iter().all(|field| field.trim().is_empty())
                    || (!self.is_crowded && !marks.is_mark(normalise(fields[end])))
            }
        };
        match self.columns[..] {
            _ if !is_unmoved => Err(Problem::FieldCount { found, expected: self.width }),
            [column] => json::text_record(fields[column]),
            _ => {
                match Vec::from_iter(
                    self.columns.iter().map(|&at| Cow::from(normalise(fields[at]))),
                ) {
                    cells
                        if marks.are_numbered(&cells)
                            && !cells.iter().any(|cell| marks.is_blank(cell)) =>
                    {
                        Err(Problem::Numbered)
                    }
                    cells => Ok(Record { marks: cells, ..Record::default() }),
                }
            }
        }
    }

    /// Names the column of a cell that is no mark.
    fn check(&self, fields: &[&str], marks: &Marks) -> Result<(), Problem> {
        match self
            .columns
            .iter()
            .find(|&&at| self.columns.len() > 1 && !marks.is_mark(normalise(fields[at])))
        {
            Some(&at) => Err(Problem::UnknownField {
                column: at + 1,
                text: Quoted::new(normalise(fields[at])),
            }),
            None => Ok(()),
        }
    }
}

/// Whether a row looks like data: most of a board's worth of marks, not all of them
/// empty, and not the low numbers of a header that counts the columns.
fn has_marks(fields: &[String], marks: &Marks) -> bool {
    let found = || fields.iter().filter(|field| marks.is_mark(field));
    let numbers = || fields.iter().map(String::as_str).filter(|field| is_number(field));
    let counts_columns = numbers().count() >= 9 && counts_up(numbers());
    found().count() >= 5 && found().any(|field| !field.is_empty()) && !counts_columns
}
