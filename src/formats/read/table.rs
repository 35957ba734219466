//! Tables with a board in each row, or a game as the numbers of its cells.

use std::borrow::Cow;

use super::json;
use crate::formats::error::{Error, Problem};
use crate::formats::importer::Importer;
use crate::formats::marks::normalise;
use crate::formats::plan::{Format, Layout, Order, Plan};
use crate::formats::record::Record;
use crate::formats::rows::{DELIMITERS, Delimiter, Row, RowReader};
use crate::formats::text::{Text, is_content};
use crate::formats::{arff, titles};
use crate::notation::Quoted;

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    let plan = importer.plan;
    let Some(layout) = &plan.layout else {
        return if text.skip_to_content()? {
            Err(Problem::Unrecognised.at(text.line))
        } else {
            Ok(())
        };
    };
    let columns = if plan.format == Format::Table {
        layout.columns.pick(layout.fields)
    } else {
        Ok(Vec::new())
    };
    let columns = columns.map_err(|problem| problem.at(plan.start))?;
    let (mut table, mut rows) = (
        Table { plan, layout, columns, header: Vec::new(), is_crowded: None },
        RowReader::new(layout.delimiter),
    );
    while let Some(row) = rows.next(text)? {
        table.push(&row, importer)?;
    }
    Ok(())
}

/// Whether a row is a comment. One that has a board is a row whose name starts with the sign.
pub(in crate::formats) fn is_comment(row: &Row, has_board: impl Fn(&[&str]) -> bool) -> bool {
    let text = row.text.trim_start();
    let is_signed = (text.starts_with(['#', '`']) && !is_content(text)) || text.starts_with('%');
    is_signed
        && (text[1..].starts_with(char::is_whitespace) && !text.starts_with("%\t")
            || !has_board(&row.fields))
}

struct Table<'a> {
    plan: &'a Plan<'a>,
    layout: &'a Layout,
    /// The column of each cell, from 0; or the one column that holds whole boards.
    columns: Vec<usize>,
    header: Vec<String>,
    /// Whether a mark borders the first board, so that a lost field would go unseen.
    is_crowded: Option<bool>,
}

impl Table<'_> {
    fn push(&mut self, row: &Row, importer: &mut Importer) -> Result<(), Error> {
        let (Plan { marks, options, start, .. }, layout) = (self.plan, self.layout);
        let fields = || row.fields.iter().map(|field| normalise(field));
        if layout.delimiter == Delimiter::Arff
            && row.line < *start
            && row.text.trim_start().starts_with('@')
        {
            return self.take_titles([&self.header[..], arff::title(row.text).as_slice()].concat());
        } else if row.line == layout.header {
            return self.take_titles(fields().map(String::from).collect());
        }
        let is_empty_board =
            || layout.empty_rows && row.line >= *start && row.fields.len() >= layout.fields;
        // Files that were joined repeat their header.
        if fields().eq(&self.header) || (fields().all(str::is_empty) && !is_empty_board()) {
            return Ok(());
        }
        let count_marks = |from: usize| {
            fields().skip(from).filter(|field| !field.is_empty() && marks.is_mark(field)).count()
        };
        let is_board = |record: Record| {
            record.size(options.settings.size).is_ok()
                && record.marks.iter().all(|mark| marks.is_mark(mark))
        };
        if is_comment(row, |fields| self.record(fields).is_ok_and(is_board)) {
            return if count_marks(0) >= 5 { importer.skip(row.line, row.text) } else { Ok(()) };
        } else if row.line < *start {
            // Excel's own first line names the delimiter.
            return if row.text.starts_with("sep=") {
                Ok(())
            } else {
                importer.skip(row.line, row.text)
            };
        }
        // A stray quote, such as a ditto mark, swallows the rows up to the next one.
        for (text, line) in row.text.lines().zip(row.line..).skip(1) {
            if text.matches(DELIMITERS).count() + 1 >= layout.fields {
                importer.note(line, "this looks like a row, but lies inside a quoted field")?;
            }
        }
        if self.is_crowded.is_none() && row.fields.len() > self.end() {
            self.is_crowded = Some(count_marks(self.end()) > count_marks(self.end() + 1));
        }
        let mut record = self.record(&row.fields);
        if let Ok(record) = &mut record {
            if self.plan.format == Format::Table
                && row.fields.len() > layout.fields
                && count_marks(layout.fields) > 0
            {
                importer
                    .note(row.line, &format!("left out what follows field {}", layout.fields))?;
            }
            if options.keep {
                record.fields = row.named(&self.header);
            }
        }
        importer.push(row.line, record)
    }

    fn take_titles(&mut self, titles: Vec<String>) -> Result<(), Error> {
        self.header = titles;
        if self.plan.order == Order::Titles && self.header.len() == self.layout.fields {
            let unclear = || {
                Problem::new("the titles do not give each cell a place")
                    .at(self.layout.header.max(1))
            };
            self.columns =
                titles::in_board_order(&self.header, &self.columns).ok_or_else(unclear)?;
        }
        Ok(())
    }

    fn end(&self) -> usize {
        self.columns.iter().max().map_or(0, |last| last + 1)
    }

    /// A row may differ in length only where that cannot have moved its cells.
    fn record<'a>(&self, fields: &[&'a str]) -> Result<Record<'a>, Problem> {
        if self.plan.format == Format::Moves {
            return self.game(fields);
        }
        let (Plan { marks, options, .. }, is_crowded) = (self.plan, self.is_crowded == Some(true));
        let is_unmoved = match fields.get(self.layout.fields..) {
            None => fields.len() >= self.end() && !is_crowded,
            Some(extra) => {
                extra.iter().all(|field| field.trim().is_empty())
                    || (!is_crowded && !marks.is_mark(normalise(fields[self.end()])))
            }
        };
        match self.columns[..] {
            _ if !is_unmoved => Err(Problem::field_count(fields.len(), self.layout.fields)),
            [column] => json::text_record(fields[column], self.plan)
                .and_then(|record| record.size(options.settings.size).map(|_| record))
                .map_err(|problem| {
                    Problem::new(format_args!(
                        "column {} holds {}, which is no board: {problem}",
                        column + 1,
                        Quoted::new(fields[column])
                    ))
                }),
            _ => {
                let mut cells: Vec<Cow<str>> =
                    self.columns.iter().map(|&at| normalise(fields[at]).into()).collect();
                marks.clear_positions(&mut cells, true);
                Ok(Record { marks: cells, ..Record::default() })
            }
        }
    }

    /// A row may stop at its last move, so columns past its end are padding.
    fn game(&self, fields: &[&str]) -> Result<Record<'static>, Problem> {
        let (base, size) =
            (self.plan.options.base, self.plan.options.settings.size.unwrap_or_default());
        let chosen = || {
            (0..fields.len())
                .filter(|&at| self.layout.columns.contains(at))
                .map(|at| (at + 1, normalise(fields[at])))
        };
        let padding =
            chosen().find(|(_, field)| is_padding(field)).map_or(usize::MAX, |(column, _)| column);
        let cell = |(column, field): (usize, &str)| {
            let index = field
                .trim_end_matches(".0")
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(base));
            let fault = match index.filter(|&index| index < size.area()) {
                _ if column > padding => {
                    "follows the padding; if it is a label, --columns leaves it out".into()
                }
                Some(index) => return Ok(size.cell(index)),
                None => format!(
                    "is no cell from {base} to {} of a {size} board",
                    base + size.area() - 1
                ),
            };
            Err(Problem::new(format_args!("in column {column}, {} {fault}", Quoted::new(field))))
        };
        Ok(Record::game(
            size,
            chosen().filter(|(_, field)| !is_padding(field)).map(cell).collect::<Result<_, _>>()?,
        ))
    }
}

pub(in crate::formats) fn is_padding(field: &str) -> bool {
    matches!(field, "" | "?")
}
