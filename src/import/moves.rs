//! Tables with a game in each row, as the numbers of its cells.

use std::collections::BTreeSet;

use super::marks::{counts_up, is_number, normalise};
use super::rows::{Delimiter, RowReader};
use super::text::is_content;
use super::{Error, Importer, Problem, Record, Text, titles};
use crate::notation::Quoted;
use crate::rules::{Cell, Size};

/// Whether most lines have more different numbers than a board has marks.
pub(super) fn seems(sample: &str) -> bool {
    let lines = sample.lines().filter(|line| is_content(line));
    let has_moves = |line: &&str| {
        let fields = || line.split([',', ';', '\t', ' ']).map(normalise);
        let numbers: BTreeSet<usize> = fields().filter_map(|field| field.parse().ok()).collect();
        numbers.len() >= 3
            && numbers.range(3..).count() >= 2
            && fields()
                .filter(|field| field.len() == 1 && !is_number(field) && *field != "?")
                .count()
                < 2
    };
    2 * lines.clone().filter(has_moves).count() >= lines.count()
}

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    let (options, size) = (importer.options, importer.options.settings.size.unwrap_or_default());
    let sample = text.sample()?;
    let has_moves =
        |fields: &[&str]| fields.len() > 1 && fields.iter().any(|field| is_number(field.trim()));
    let mut rows =
        RowReader::new(Delimiter::find(&sample, true, has_moves).unwrap_or(Delimiter::Byte(b',')));
    let widths: Vec<usize> =
        sample.lines().filter_map(|line| Some(rows.cut(line)?.len())).collect();
    let (mut header, mut has_rows) = (None::<Vec<String>>, false);
    // Unless the user chooses the columns: those that the header does not title as moves.
    let mut labels: Vec<usize> = Vec::new();
    while let Some(row) = rows.next(text)? {
        let fields: Vec<&str> = row.fields.iter().map(|field| normalise(field)).collect();
        if !is_content(row.text)
            || fields.iter().all(|field| field.is_empty())
            || header.as_ref().is_some_and(|header| *header == fields)
        {
            continue;
        }
        let is_word = |field: &&str| field.is_empty() || field.contains(char::is_alphabetic);
        if !has_rows && (counts_columns(&fields, &widths) || fields.iter().all(is_word)) {
            labels = if options.columns.is_none() { label_columns(&fields) } else { Vec::new() };
            for at in &labels {
                let note = format!("left out column {}; --columns chooses", at + 1);
                importer.note(row.line, note)?;
            }
            if counts_columns(&fields, &widths) && fields.len() < size.area() {
                importer.note(row.line, "took these numbers for the columns' titles".into())?;
            }
            if let Some(title) = header.replace(fields.iter().map(|&field| field.into()).collect())
            {
                importer.skip(row.line - 1, &title.join(" "))?;
            }
            continue;
        }
        // A row may stop at its last move, so columns past its end are padding.
        let is_chosen = |at: &usize| {
            options.columns.as_ref().map_or(!labels.contains(at), |list| list.contains(*at))
        };
        let chosen: Vec<&str> = (0..fields.len()).filter(is_chosen).map(|at| fields[at]).collect();
        has_rows = true;
        let fields = if options.keep {
            row.named(header.as_deref().unwrap_or(&[]))
        } else {
            Default::default()
        };
        importer.push(
            row.line,
            moves(&chosen, options.base, size)
                .map(|moves| Record { fields, ..Record::game(size, moves) }),
        )?;
    }
    if header.is_some() && !has_rows { Err(Problem::NoRows.at(1)) } else { Ok(()) }
}

/// Numbers that count the columns of the whole table are titles, though they could be a game.
/// `widths` are those of the sample's rows.
fn counts_columns(fields: &[&str], widths: &[usize]) -> bool {
    let numbers = fields.iter().copied().filter(|field| is_number(field));
    counts_up(numbers.clone())
        && numbers.count() > 1
        && fields.last().is_some_and(|last| !is_padding(last))
        && widths.len() > 1
        && widths.iter().all(|&width| width <= fields.len())
}

fn is_padding(field: &str) -> bool {
    matches!(field, "" | "?")
}

/// Moves have numbered titles, if any column has.
fn label_columns(header: &[&str]) -> Vec<usize> {
    let is_move = |title: &&str| titles::has_number(title) && !titles::is_label(title);
    let is_numbered = header.iter().any(is_move);
    let is_label =
        |title: &&str| if is_numbered { !is_move(title) } else { titles::is_label(title) };
    // A title above the table is one field, or one and the empty rest of its row.
    let is_title = header.iter().filter(|title| !title.is_empty()).count() < 2;
    (0..header.len()).filter(|&at| !is_title && is_label(&header[at])).collect()
}

fn moves(fields: &[&str], base: usize, size: Size) -> Result<Vec<Cell>, Problem> {
    let played = fields.iter().take_while(|field| !is_padding(field)).count();
    let cell = |(at, field): (usize, &&str)| {
        let index = field
            .trim_end_matches(".0")
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(base));
        index.filter(|&index| index < size.area() && at < played).map(|index| size.cell(index)).ok_or_else(|| {
            let fault = if at < played { format!("is no cell from {base} to {}", base + size.area() - 1) } else { "follows the padding".into() };
            Problem::Record(format!("{} {fault}; --columns leaves out a label, and --base and --size set the numbers", Quoted::new(field)))
        })
    };
    fields.iter().enumerate().filter(|(_, field)| !is_padding(field)).map(cell).collect()
}
