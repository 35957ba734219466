//! Tables with a board in each row, or a game as the numbers of its cells.

pub(super) mod arff;
pub(super) mod column_list;
pub(super) mod rows;
pub(super) mod titles;

use csv::StringRecord;

use super::error::{Error, Problem, fault};
use super::json;
use super::marks::{Marks, normalise};
use super::plan::{Delimiter, EmptyRows, Format, Order, Plan};
use super::record::{Record, Sink};
use super::text::Text;
use crate::notation::{Settings, quoted};
use crate::rules::Size;
use rows::{Rows, is_comment};

struct Table<'a> {
    plan: &'a Plan,
    marks: Marks,
    width: usize,
    /// The column of each cell, from 0; or the one column that holds whole boards.
    columns: Vec<usize>,
    titles: Vec<String>,
    /// The board's size, if the titles give it.
    size: Option<Size>,
}

pub(super) fn read(text: &mut Text, plan: &Plan, sink: &mut dyn Sink) -> Result<(), Error> {
    let (Some(delimiter), Some(list), Some(start)) = (plan.delimiter, &plan.columns, plan.start)
    else {
        return Ok(());
    };
    let columns = match plan.fields {
        Some(width) => list.pick(width).map_err(|cause| fault(start, cause))?,
        None => Vec::new(),
    };
    let width = plan.fields.unwrap_or(0);
    let mut table =
        Table { plan, marks: plan.marks(), width, columns, titles: Vec::new(), size: None };
    let mut rows = Rows::new(text, delimiter);
    while !sink.is_full()
        && let Some((line, row)) = rows.next()?
    {
        let mut fields = Vec::with_capacity(row.len());
        fields.extend(row.iter().map(normalise));
        let may_be_empty =
            plan.empty_rows == Some(EmptyRows::Board) && line >= start && fields.len() >= width;
        let is_gap = !may_be_empty && fields.iter().all(|field| field.is_empty());
        if line < start
            && let Some(title) = arff::title(&fields)
        {
            table.take_titles([&table.titles[..], &[title]].concat(), line)?;
        } else if Some(line) == plan.header {
            table.take_titles(fields.into_iter().map(String::from).collect(), line)?;
        } else if is_gap || is_comment(&fields, width) || fields == table.titles {
            // Files that were joined repeat their header.
            continue;
        } else if line >= start {
            let mut record = table.record(fields, row);
            if plan.keep {
                record = record.map(|record| table.kept(record, row));
            }
            sink.push(line, record)?;
        } else if !fields[0].starts_with("sep=") && delimiter != Delimiter::Arff {
            sink.skip(line, fields.join(" ").trim());
        }
    }
    Ok(())
}

impl Table<'_> {
    fn take_titles(&mut self, titles: Vec<String>, line: u64) -> Result<(), Error> {
        self.titles = titles;
        if self.plan.order == Some(Order::Titles) && self.titles.len() == self.width {
            let placed = titles::in_board_order(&self.titles, &self.columns, self.plan.size())
                .ok_or_else(|| {
                    fault(line, "the titles do not give each cell a place on a board of known size")
                })?;
            self.columns = placed.columns;
            self.size = placed.size;
        }
        Ok(())
    }

    /// Names each field by its title, or by its column's number where the title is missing, empty
    /// or repeated. If such a number is also a title, all fields go by number.
    fn kept(&self, record: Record, row: &StringRecord) -> Record {
        let is_unique = |title: &&String| {
            !title.is_empty() && self.titles.iter().filter(|other| other == title).count() == 1
        };
        let title_of = |at: usize| self.titles.get(at).filter(is_unique);
        let goes_by_number =
            |number: usize| (1..=row.len()).contains(&number) && title_of(number - 1).is_none();
        let has_clash = self.titles.iter().any(|title| title.parse().is_ok_and(goes_by_number));
        let name = |at: usize| match title_of(at) {
            Some(title) if !has_clash => title.clone(),
            _ => (at + 1).to_string(),
        };
        record.keeping(true, (0..).map(name).zip(row))
    }

    fn record<'a>(
        &self,
        mut fields: Vec<&'a str>,
        row: &'a StringRecord,
    ) -> Result<Record, Problem> {
        if self.plan.format == Some(Format::Moves) {
            return self.game(&fields);
        }
        let count = fields.len();
        let width = self.width;
        if count < width || fields[width..].iter().any(|field| !field.is_empty()) {
            return Err(format!("the row has {count} field(s), but {width} are expected").into());
        }
        // Spaces may be the empty cells of a board that is written as one field.
        if let [column] = self.columns[..]
            && row[column].chars().count() >= Size::default().area()
            && !fields[column].contains(['.', '_', '-'])
        {
            fields[column] = &row[column];
        }
        if self.has_swallowed_a_row(row) {
            return Err("a quote opens here, and takes in the next row".into());
        }
        self.board(&fields)
    }

    /// A stray quote, such as a ditto mark, swallows the rows up to the next quote.
    fn has_swallowed_a_row(&self, row: &StringRecord) -> bool {
        let is_row = |line: &str| {
            let fields = Vec::from_iter(line.split([',', ';', '\t']).map(normalise));
            fields.len() >= self.width
                && self.board(&fields).is_ok_and(|record| self.marks.resemble(record.marks.iter()))
        };
        // Nearly every row is one line, which one search of all its bytes shows quickly.
        let spans_lines = memchr::memchr(b'\n', row.as_slice().as_bytes()).is_some();
        spans_lines && row.iter().any(|field| field.lines().skip(1).any(is_row))
    }

    fn board(&self, fields: &[&str]) -> Result<Record, Problem> {
        let [column] = self.columns[..] else {
            let marks = self.columns.iter().map(|&at| fields[at]).collect();
            let settings = Settings { size: self.size, ..Settings::default() };
            return Ok(Record { marks, settings, ..Record::default() });
        };
        let in_column = |problem: Problem| {
            let place = format!("column {} holds {}", column + 1, quoted(fields[column]));
            Problem::with(format!("{place}, which is no board: {}", problem.cause), problem.clue)
        };
        let record = json::in_string(fields[column], self.plan).map_err(in_column)?;
        record.size(self.plan.size()).map_err(in_column)?;
        Ok(record)
    }

    /// A row may stop at its last move, or be padded.
    fn game(&self, fields: &[&str]) -> Result<Record, Problem> {
        let is_chosen =
            |at: &usize| self.plan.columns.as_ref().is_some_and(|list| list.contains(*at));
        let mut words = Vec::from_iter((0..fields.len()).filter(is_chosen).map(|at| fields[at]));
        while matches!(words.last(), Some(&("" | "?"))) {
            words.pop();
        }
        let cell = |word: &str, size: Size| {
            let number: usize = word.strip_suffix(".0").unwrap_or(word).parse().ok()?;
            number.checked_sub(self.plan.base?.into()).map(|index| size.cell(index))
        };
        Record::game(self.plan.over(&Settings::default()), words.into_iter(), cell)
    }
}
