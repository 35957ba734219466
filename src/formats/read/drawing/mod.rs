//! Drawings: a line for each row of the board, and empty lines between boards.

mod cut;
mod trim;

use std::cell::Cell;

use crate::formats::error::{Error, Problem};
use crate::formats::importer::{Importer, Span};
use crate::formats::marks::{Marks, is_number};
use crate::formats::record::Record;
use crate::formats::rows::DELIMITERS;
use crate::formats::text::{Text, is_content};
use crate::notation::Settings;
use crate::rules::Size;
use cut::{bare_cells, is_barred, is_frame, is_rule};
use trim::{is_empty_column, is_labels};

/// The largest board with three lines a row, rules and labels.
const MAX_LINES: usize = 5 * Size::MAX_SIDE;

type CellRows = Vec<Vec<String>>;

/// How plainly a block is a drawing, and not a table with a board in each row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::formats) enum Evidence {
    #[default]
    Plain,
    /// Dots and marks with labels, in rows that could be boards.
    Labelled,
    /// It has bars, or is a square of dots and marks with labels on two sides or rows that are no boards.
    Evident,
}

/// Whether a line is a list of marks that is too short for a board, and so is one of its rows.
pub(in crate::formats) fn is_listed_row(line: &str, marks: &Marks) -> bool {
    if !line.starts_with('[') {
        return false;
    }
    let cells = bare_cells(line, marks);
    (Size::MIN_SIDE..Size::default().area()).contains(&cells.len())
        && cells.iter().all(|cell| marks.is_mark(cell))
}

/// Returns the evidence of the first board.
pub(in crate::formats) fn read(
    text: &mut Text,
    importer: &mut Importer,
) -> Result<Evidence, Error> {
    let (mut block, mut start, mut evidence) = (Vec::<String>::new(), 0, None);
    // Words enough to be the titles of a table's columns.
    let has_titles = Cell::new(false);
    let mut push = |block: &mut Vec<String>, line: u64, importer: &mut Importer| {
        let found = push_block(&std::mem::take(block), line, importer)?;
        evidence =
            evidence.or(found.map(|found| if has_titles.get() { Evidence::Plain } else { found }));
        Ok::<_, Error>(())
    };
    while let Some((number, line)) = text.next_line()? {
        let line = anstream::adapter::strip_str(line).to_string();
        let is_gap = (line.trim().is_empty() && !line.contains("\t\t")) || line.starts_with("```");
        if !is_content(&line) && !line.trim().is_empty() && !is_gap {
            continue;
        }
        let is_caption = !is_gap && is_caption(&line, &block, importer.plan.marks);
        // The bottom of one frame, then the top of the next.
        let frames_touch =
            is_frame(&line) && block.len() > 2 && block.last().is_some_and(|last| is_frame(last));
        if is_gap || is_caption || frames_touch {
            push(&mut block, start, importer)?;
        }
        let is_titles = line.split_whitespace().count() >= Size::default().area();
        has_titles.set(if is_caption {
            is_titles
        } else {
            has_titles.get() && !is_gap && !is_barred(&line)
        });
        if is_caption {
            importer.skip(number, &line)?;
        } else if !is_gap && !is_caption {
            start = if block.is_empty() { number } else { start };
            block.push(line);
        }
        if block.len() > MAX_LINES {
            let span = Span {
                line: start,
                lines: if importer.plan.options.format.is_none() {
                    crate::formats::SAMPLE
                } else {
                    1
                },
            };
            importer.push(
                span,
                Err(Problem::new(
                    "the drawing is taller than any board: put an empty line between boards",
                )),
            )?;
            return Ok(Evidence::Plain);
        }
    }
    push(&mut block, start, importer)?;
    Ok(evidence.unwrap_or(Evidence::Plain))
}

/// Whether a line is words above or below a board.
fn is_caption(line: &str, block: &[String], marks: &Marks) -> bool {
    let cells = bare_cells(line, marks);
    let is_positions = cells
        .iter()
        .zip(1..)
        .all(|(cell, at)| cell.parse() == Ok(at) || !is_number(cell) && marks.is_mark(cell));
    let is_outside = block.is_empty()
        || block.iter().any(|line| is_barred(line))
        || cells.iter().any(|cell| cell.len() > 2 && !is_number(cell));
    let starts_with_word = !line.contains(DELIMITERS)
        && cells.len() <= Size::MIN_SIDE
        && cells.first().is_some_and(|word| {
            word.len() > 3 && word.chars().all(char::is_alphabetic) && !marks.is_mark(word)
        });
    !is_barred(line)
        && !is_rule(line)
        && is_outside
        && !is_labels(&cells)
        && !is_positions
        && (marks.are_heading(&cells) || (block.is_empty() && starts_with_word))
}

fn push_block(
    block: &[String],
    line: u64,
    importer: &mut Importer,
) -> Result<Option<Evidence>, Error> {
    let (size, marks, span) = (
        importer.plan.options.settings.size,
        importer.plan.marks,
        Span { line, lines: block.len().max(Size::MIN_SIDE) },
    );
    let (has_bars, is_framed) =
        (block.iter().any(|line| is_barred(line)), block.iter().take(2).any(|line| is_frame(line)));
    let mut rows =
        if has_bars { cut::barred_rows(block, marks) } else { cut::bare_rows(block, size, marks) };
    let labelled_sides = trim::to_board(&mut rows, size, has_bars, is_framed, marks);
    let Some(cols) = rows.first().map(Vec::len) else { return Ok(None) };
    let is_row = |row: &Vec<String>| {
        row.len() >= Size::MIN_SIDE && row.iter().any(|cell| marks.is_mark(cell))
    };
    if !rows.iter().any(is_row) && rows.len() < Size::MIN_SIDE {
        return block
            .iter()
            .zip(line..)
            .try_for_each(|(text, line)| importer.skip(line, text))
            .map(|()| None);
    }

    // A frame or labels show where a board ends. Without them, only a likely shape is taken on trust.
    let (is_delimited, is_square) =
        (block.iter().any(|line| line.contains(DELIMITERS)), rows.len() == cols);
    let is_doubtful = if is_square {
        is_delimited
            && cols > Size::MIN_SIDE
            && is_empty_column(&rows, 0)
            && rows[0].iter().all(String::is_empty)
    } else {
        let has_margin =
            is_empty_column(&rows, 0) || is_empty_column(&rows, cols.saturating_sub(1));
        let is_dotted = rows.iter().flatten().any(|cell| cell == "·");
        !is_dotted
            && (is_delimited || cols >= 9 || has_margin || rows.len().is_multiple_of(cols.max(1)))
    };
    let is_even = rows.iter().all(|row| row.len() == cols) && rows.len() >= Size::MIN_SIDE;
    let height = match size {
        _ if is_framed || !is_even || labelled_sides > 1 => rows.len(),
        Some(size) if size.cols() == cols && rows.len().is_multiple_of(size.rows()) => size.rows(),
        _ if is_doubtful => {
            let problem = if has_bars && cols >= Size::default().area() {
                Problem::new(
                    "give --from table if each row is a board, or --size RxC if this is a drawing",
                )
            } else {
                Problem::one_or_several(rows.len(), cols)
            };
            return importer.push(span, Err(problem)).map(|()| None);
        }
        _ => rows.len(),
    };
    for rows in rows.chunks(height) {
        let mut record = Record::from_rows(rows.to_vec(), Settings::default());
        record.iter_mut().for_each(|record| marks.clear_positions(&mut record.marks, false));
        importer.push(span, record.map_err(Problem::from))?;
    }

    let has = |dots: &[&str]| rows.iter().flatten().any(|cell| dots.contains(&&**cell));
    let words = rows.iter().flatten().filter(|cell| !marks.is_mark(cell)).count();
    let is_picture = is_even && !is_delimited && has(&[".", "_", "-"]) && 2 * words < rows.len();
    let rows_could_be_boards = size
        .map_or(Size::square_of(cols).is_some() || (cols == 10 && labelled_sides == 1), |size| {
            size.area() == cols
        });
    Ok(Some(match labelled_sides {
        _ if (has_bars && is_even) || has(&["·"]) => Evidence::Evident,
        _ if is_picture && is_square && (labelled_sides > 1 || !rows_could_be_boards) => {
            Evidence::Evident
        }
        1.. if is_picture && (is_square || labelled_sides > 1) => Evidence::Labelled,
        _ => Evidence::Plain,
    }))
}
