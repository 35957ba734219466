//! Drawings: a line for each row of the board, and empty lines between boards.

mod cut;
mod trim;

use super::error::{Error, Problem, fault};
use super::marks::{Marks, is_number};
use super::plan::Plan;
use super::record::{Record, Sink};
use super::text::{Text, is_content};
use crate::notation::{Settings, quoted};
use crate::render::caption::rules_in_words;
use crate::rules::{Board, Size, Variant};
use cut::{CellRows, DELIMITERS, bare_cells, is_barred, is_frame, is_rule};
use trim::{is_empty_column, is_labels};

/// The lines of the largest board, with three lines a row, rules and labels.
const MAX_LINES: usize = 5 * Size::MAX_SIDE;
const TOO_TALL: &str = "the drawing is taller than any board: put an empty line between boards";
const NO_ROW: &str = "expected a row of cells, not";

pub(super) fn read(text: &mut Text, plan: &Plan, sink: &mut dyn Sink) -> Result<(), Error> {
    let marks = plan.marks();
    // The lines of the drawing in hand, and the number of the first.
    let mut block: Vec<String> = Vec::new();
    let mut start = 0;
    while let Some((number, line)) = text.next_line()? {
        let line = anstream::adapter::strip_str(line).to_string();
        // A line of tabs is a row of empty cells.
        let is_gap = (line.trim().is_empty() && !line.contains("\t\t")) || line.starts_with("```");
        let is_comment = line.trim_start().starts_with('#')
            && !is_content(&line)
            && !is_marked_row(&line, &marks);
        if is_comment {
            continue;
        }
        let cells = bare_cells(&line, &marks);
        let is_caption = !is_barred(&line) && !is_labels(&cells) && marks.are_words(&cells);
        let stated = if block.is_empty() { None } else { stated_rules(&line, &marks) };
        // The bottom of one frame, then the top of the next.
        let frames_touch = is_frame(&line) && block.len() > 2 && is_frame(&block[block.len() - 1]);
        if is_gap || is_caption || frames_touch || stated.is_some() {
            let stated = stated.clone().unwrap_or_default();
            push(&block, start, &stated, plan, sink)?;
            if sink.is_full() {
                return Ok(());
            }
            block.clear();
        }
        if is_gap || stated.is_some() {
            continue;
        }
        if is_caption {
            if !plan.captions {
                return Err(fault(number, format!("{NO_ROW} {}", quoted(&line))));
            }
            sink.skip(number, &line);
            continue;
        }
        if block.len() == MAX_LINES {
            return Err(fault(start, TOO_TALL));
        }
        if block.is_empty() {
            start = number;
        }
        block.push(line);
    }
    push(&block, start, &Settings::default(), plan, sink)
}

/// Whether a line that starts with `#` is a row with `#` as a mark, and so no comment.
fn is_marked_row(line: &str, marks: &Marks) -> bool {
    let cells = bare_cells(line, marks);
    let has_others = cells.iter().any(|cell| marks.is_mark(cell));
    has_others
        && cells.len() >= Size::MIN_SIDE
        && cells.iter().all(|cell| cell == "#" || marks.is_mark(cell))
}

/// What our own caption says of the drawing above it.
fn stated_rules(line: &str, marks: &Marks) -> Option<Settings> {
    let (before, _) = line.split_once(" in a row ")?;
    let k = before.rsplit(' ').next()?.parse().ok();
    let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).expect("it is a size");
    // One caption may end in another, so the longest caption that fits is taken.
    let mut found = None;
    let mut longest = 0;
    for (_, variant) in Variant::NAMED {
        // Only Renju's caption shows who began.
        let firsts: &[Option<usize>] =
            if variant == Variant::RENJU { &[Some(1), Some(2)] } else { &[None] };
        for &first in firsts {
            let stated = Settings { k, variant: Some(variant), first, ..Settings::default() };
            let Ok(rules) = stated.rules(largest, 2) else { continue };
            let caption = rules_in_words(&Board::empty(rules, marks.symbols.clone()));
            if line.trim_end().ends_with(&caption) && caption.len() >= longest {
                longest = caption.len();
                found = Some(stated);
            }
        }
    }
    found
}

/// Reads the lines of one drawing, or of several of the plan's size with nothing between them.
fn push(
    block: &[String],
    line: u64,
    stated: &Settings,
    plan: &Plan,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    let size = plan.size();
    let marks = &plan.marks();
    let has_bars = block.iter().any(|line| is_barred(line));
    let is_framed = block.iter().take(2).any(|line| is_frame(line));
    if block.iter().all(|line| is_rule(line)) && block.len() < Size::MIN_SIDE {
        return Ok(());
    }
    let mut rows =
        if has_bars { cut::barred_rows(block, marks) } else { cut::bare_rows(block, size, marks) };
    let labelled_sides = trim::to_board(&mut rows, size, has_bars, is_framed, marks);
    if let Some(size) = size {
        trim::drop_spacers(&mut rows, size);
    }
    if rows.len() < Size::MIN_SIDE {
        let cause = format!("expected a drawing of three or more rows, and found {}", rows.len());
        return Err(fault(line, cause));
    }

    let is_delimited = block.iter().any(|line| line.contains(DELIMITERS));
    let may_have_spacers = has_bars && !cut::is_even_grid(block, rows.len());
    let look = Look { may_have_spacers, is_framed, is_delimited, labelled_sides };
    let height = board_height(&rows, size, &look).map_err(|problem| fault(line, problem))?;
    let k = plan.settings.k.or(stated.k);
    let settings = Settings { size: None, k, symbols: None, ..plan.over(stated) };
    for board in rows.chunks(height) {
        let record = Record::from_rows(board.to_vec(), settings.clone());
        sink.push(line, record.map_err(Problem::from))?;
        if sink.is_full() {
            break;
        }
    }
    Ok(())
}

/// What a drawing had besides its cells.
struct Look {
    may_have_spacers: bool,
    is_framed: bool,
    /// Whether it has a spreadsheet's delimiters.
    is_delimited: bool,
    labelled_sides: usize,
}

/// How many of these rows make one board. A frame or labels show where a board ends. Without them,
/// only a likely shape is taken on trust.
fn board_height(rows: &CellRows, size: Option<Size>, look: &Look) -> Result<usize, Problem> {
    let cols = rows[0].len();
    let is_square = rows.len() == cols;
    // A doubled bar, or a gap between boxes, would pass for a line of empty cells.
    if look.may_have_spacers && size.is_none() && !is_square && trim::has_spacers(rows) {
        return Err(Problem::open_size(rows.len(), cols));
    }

    let has = |dot: &str| rows.iter().flatten().any(|cell| cell == dot);
    let is_wide = cols >= Size::default().area();
    let is_bounded = look.is_framed || (look.labelled_sides > 1 && (!is_wide || has(".")));
    // Ragged rows are refused later, with a message of their own.
    let is_ragged = rows.iter().any(|row| row.len() != cols);
    if is_bounded || is_ragged {
        return Ok(rows.len());
    }
    if let Some(size) = size
        && size.cols() == cols
        && rows.len().is_multiple_of(size.rows())
    {
        return Ok(size.rows());
    }

    let has_margin = is_empty_column(rows, 0) || is_empty_column(rows, cols.saturating_sub(1));
    let is_doubtful = if is_square {
        let is_top_blank = rows[0].iter().all(String::is_empty);
        look.is_delimited && cols > Size::MIN_SIDE && has_margin && is_top_blank
    } else {
        let may_be_stacked = rows.len().is_multiple_of(cols.max(1));
        look.is_delimited || is_wide || has_margin || may_be_stacked
    };
    let is_ours = has("·");
    if is_doubtful && !is_ours {
        return Err(Problem::open_size(rows.len(), cols));
    }
    Ok(rows.len())
}

/// Whether only a drawing looks like this: it has bars, our own dots, or labels that no table has.
pub(super) fn is_signed(head: &str) -> bool {
    let lines = || head.lines().filter(|line| !line.contains(DELIMITERS));
    let is_heading = |line: &str| {
        is_labels(&Vec::from_iter(line.split_whitespace())) && !line.starts_with(['0', '1'])
    };
    // Labels down the side that start from 0 or 1 may be a table's index, and so show nothing.
    let side = Vec::from_iter(lines().filter_map(|line| line.split_whitespace().next()));
    let is_labelled =
        lines().any(is_heading) || (is_labels(&side) && !matches!(side[0], "0" | "1"));
    head.contains('·') || lines().any(is_barred) || (head.contains('.') && is_labelled)
}

/// Whether a line could be a row of a drawing: a few cells, each of them short, and some of them marks.
pub(super) fn is_row(line: &str, marks: &Marks) -> bool {
    let cells = bare_cells(line, marks);
    let is_cell = |cell: &String| {
        marks.is_mark(cell) || cell.chars().count() == 1 || (is_number(cell) && cell.len() <= 3)
    };
    cells.len() >= Size::MIN_SIDE
        && cells.iter().all(is_cell)
        && cells.iter().any(|cell| marks.is_mark(cell))
}

/// Whether a line is a list of marks that is too short for a board, and so is one of its rows.
pub(super) fn is_listed_row(line: &str, marks: &Marks) -> bool {
    line.starts_with('[')
        && is_row(line, marks)
        && bare_cells(line, marks).len() < Size::default().area()
}
