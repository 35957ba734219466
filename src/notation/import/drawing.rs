//! Drawings: a line for each row of the board, and empty lines between boards.

use unicode_segmentation::UnicodeSegmentation;

use super::Error;
use super::error::Problem;
use super::marks::{Marks, counts_up, is_number, normalise};
use super::record::{Record, Records};
use super::text::{Line, Text};
use crate::notation::Settings;
use crate::rules::Size;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The largest board with three lines a row, rules and labels.
const MAX_LINES: usize = 5 * Size::MAX_SIDE;

type Rows = Vec<Vec<String>>;

pub(super) fn read(text: &mut Text, records: &mut Records) -> Result<(), Error> {
    let mut block: Vec<Line> = Vec::new();
    while let Some(mut line) = text.next_line()? {
        if line.text.contains('\x1b') {
            line.text = anstream::adapter::strip_str(&line.text).to_string();
        }
        let is_gap = line.is_blank() && !line.text.contains("\t\t");
        let is_caption = !is_gap && is_caption(&line.text, &block, records.marks);
        // The bottom of one frame, then the top of the next.
        let frames_touch = is_frame(&line.text)
            && block.len() > 1
            && block.last().is_some_and(|last| is_frame(&last.text));
        if is_gap || is_caption || frames_touch {
            push_block(&std::mem::take(&mut block), records)?;
        }
        if !is_gap && !is_caption {
            block.push(line);
        }
        if block.len() > MAX_LINES {
            return Err(Problem::TallDrawing.at(block[0].number));
        }
    }
    push_block(&block, records)
}

pub(super) fn is_barred(line: &str) -> bool {
    line.matches(BARS).count() >= 2
}

/// Whether a line could be a row of a drawing.
pub(super) fn is_row(line: &str, marks: &Marks) -> bool {
    let cells = bare_cells(line);
    is_barred(line)
        || ((Size::MIN_SIDE..=Size::MAX_SIDE).contains(&cells.len())
            && cells.iter().all(|cell| marks.is_mark(cell) || is_number(cell)))
}

/// Whether a line is words or column labels above a board, or words below a barred one.
fn is_caption(line: &str, block: &[Line], marks: &Marks) -> bool {
    if is_barred(line)
        || is_rule(line)
        || !(block.is_empty() || block.iter().any(|line| is_barred(&line.text)))
    {
        return false;
    }
    let cells = bare_cells(line);
    let is_positions = cells
        .iter()
        .zip(1..)
        .all(|(cell, at)| cell.parse() == Ok(at) || !is_number(cell) && marks.is_mark(cell));
    let is_labels = line.starts_with(' ')
        && cells.first().is_some_and(|cell| cell == "0")
        && counts_up(cells.iter().map(String::as_str));
    is_labels || (marks.are_heading(&cells) && !is_positions)
}

/// Whether a line is only drawn, with strokes too long to be empty cells.
fn is_rule(line: &str) -> bool {
    let is_stroke =
        |c| matches!(c, '-' | '_' | '=' | '—' | '\u{2500}'..='\u{257f}') && !BARS.contains(&c);
    let is_drawn = |c: char| is_stroke(c) || BARS.contains(&c) || matches!(c, '+' | ':' | ' ');
    let is_cells = line
        .split(|c: char| BARS.contains(&c) || c == ' ')
        .all(|part| matches!(part, "" | "-" | "_" | "+" | ":"));
    line.chars().all(is_drawn) && !is_cells
}

fn is_frame(line: &str) -> bool {
    is_rule(line) && line.trim_start().starts_with(['+', '┌', '└', '╭', '╰', '╔', '╚', '┏', '┗'])
}

fn push_block(block: &[Line], records: &mut Records) -> Result<(), Error> {
    let Some(line) = block.first().map(|line| line.number) else {
        return Ok(());
    };
    let lines: Vec<&str> = block.iter().map(|line| &*line.text).collect();
    let size = records.options.settings.size;
    let mut rows = if lines.iter().any(|line| is_barred(line)) {
        barred_rows(&lines, size)
    } else {
        bare_rows(&lines)
    };
    drop_thin_rules(&mut rows, size);
    let Some(cols) = rows.first().map(Vec::len) else {
        return Ok(());
    };

    // A frame shows where a board ends. Without one, only a likely shape is taken on trust.
    let is_table = lines[0].contains(DELIMITERS) || cols >= 9;
    let is_doubtful = rows.len() != cols && (is_table || rows.len().is_multiple_of(cols.max(1)));
    let is_even = rows.iter().all(|row| row.len() == cols) && rows.len() >= Size::MIN_SIDE;
    let height = match size {
        _ if is_frame(lines[0]) || !is_even => rows.len(),
        Some(size) if size.cols() == cols && rows.len().is_multiple_of(size.rows()) => size.rows(),
        _ if is_doubtful => {
            return Err(Problem::OneOrSeveral { rows: rows.len(), cols }.at(line));
        }
        _ => rows.len(),
    };
    for rows in rows.chunks(height) {
        let mut record = Record::from_rows(rows.to_vec(), Settings::default())
            .map_err(|cause| Problem::from(cause).at(line))?;
        clear_positions(&mut record.marks, records.marks);
        records.push(line, record)?;
    }
    Ok(())
}

/// The rows of a drawing with bars between its cells.
fn barred_rows(lines: &[&str], size: Option<Size>) -> Rows {
    // In `_X_|___|_O_`, underscores pad the cells and there are no rules.
    let is_underlined = lines.iter().any(|line| {
        line.contains("_|_") && !is_rule(line) && line.split('|').all(|cell| cell.len() > 2)
    });
    let cut = |line: &&str| -> Vec<String> {
        let unpadded = |cell: &str| {
            normalise(if is_underlined { cell.trim_matches(['_', ' ']) } else { cell }).into()
        };
        line.split(BARS).map(unpadded).collect()
    };
    let is_blank = |row: &Vec<String>| row.iter().all(String::is_empty);
    let bands = lines.split(|line| is_rule(line) && !is_underlined).filter(|band| !band.is_empty());
    let mut bands: Vec<Rows> = bands.map(|band| band.iter().map(cut).collect()).collect();
    if let [header, body] = &bands[..]
        && header.len() == 1
        && is_blank(&header[0])
        && body.len() + 2 == header[0].len()
    {
        // Markdown wants a header row, which people leave empty.
        bands.remove(0);
    } else if bands.len() >= Size::MIN_SIDE {
        // Each band between rules is one row, however many lines tall its cells are.
        for band in &mut bands {
            let spare = band[0].clone();
            band.retain(|row| !is_blank(row));
            band.extend(band.is_empty().then_some(spare));
        }
    }
    let mut rows = bands.concat();

    let Some(parts) = rows.first().map(Vec::len) else {
        return rows;
    };
    let edges = || rows.iter().map(|row| &*row[0]);
    let has_margins = rows.iter().all(|row| row.len() > 2 && row[row.len() - 1].is_empty())
        && (edges().all(str::is_empty)
            || (is_frame(lines[0]) && edges().all(|label| label.len() <= 2)));
    if has_margins && parts == 3 && rows.iter().any(|row| row[1].contains(' ')) {
        return rows.iter().map(|row| bare_cells(&row[1])).collect();
    }
    let fits_unframed = parts == size.map_or(rows.len(), Size::cols) || parts < Size::MIN_SIDE + 2;
    if has_margins && (is_frame(lines[0]) || !fits_unframed) {
        rows.iter_mut().for_each(|row| *row = row[1..row.len() - 1].to_vec());
    }
    rows
}

/// The rows of a drawing without bars. A rule differs from a row of `-` in its length.
fn bare_rows(lines: &[&str]) -> Rows {
    let width = lines.iter().find(|line| !is_rule(line)).map(|line| bare_cells(line).len());
    let is_kept =
        |line: &&&str| !is_rule(line) || bare_cells(line).len() == width.unwrap_or(lines.len());
    lines.iter().filter(is_kept).map(|line| bare_cells(line)).collect()
}

fn bare_cells(line: &str) -> Vec<String> {
    let cells: Vec<&str> = match DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))
    {
        Some(delimiter) => line.split(delimiter).collect(),
        None if line.trim().contains(char::is_whitespace) => line.split_whitespace().collect(),
        None => line.trim().graphemes(true).collect(),
    };
    cells.into_iter().map(|cell| normalise(cell).into()).collect()
}

/// Drops `-|-|-` where it lies between all the rows of a square board.
fn drop_thin_rules(rows: &mut Rows, size: Option<Size>) {
    let height = size.map_or(rows.first().map_or(0, Vec::len), Size::rows);
    if rows.len() + 1 == 2 * height
        && rows.iter().skip(1).step_by(2).flatten().all(|cell| cell == "-")
    {
        *rows = rows.iter().step_by(2).cloned().collect();
    }
}

/// Empties the cells that hold their own position, unless numbers may be the players' marks.
fn clear_positions(cells: &mut [String], marks: &Marks) {
    let all_in_place =
        cells.iter().zip(1..).all(|(cell, at)| !is_number(cell) || cell.parse() == Ok(at));
    let is_more_than_digits = cells
        .iter()
        .any(|cell| if is_number(cell) { !marks.is_mark(cell) } else { !marks.is_blank(cell) });
    if all_in_place && is_more_than_digits && !marks.are_numbers() {
        cells.iter_mut().filter(|cell| is_number(cell)).for_each(String::clear);
    }
}
