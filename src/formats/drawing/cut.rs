//! Cutting the lines of a drawing into cells.

use unicode_segmentation::UnicodeSegmentation;

use crate::formats::marks::{Marks, is_number, normalise};
use crate::rules::Size;

pub(super) type CellRows = Vec<Vec<String>>;

/// What spreadsheets put between fields.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub(super) fn is_barred(line: &str) -> bool {
    line.matches(BARS).count() >= 2
}

fn words(line: &str) -> Vec<&str> {
    line.split(BARS).flat_map(str::split_whitespace).collect()
}

/// Whether a line is only drawn, with strokes too long to be empty cells.
pub(super) fn is_rule(line: &str) -> bool {
    let is_drawn = |c: char| {
        matches!(c, '-' | '_' | '=' | '—' | '\u{2500}'..='\u{257f}' | '|' | '+' | ':' | ' ')
    };
    line.chars().all(is_drawn)
        && !words(line).iter().all(|word| ["-", "_", "+", ":"].contains(word))
}

pub(super) fn is_frame(line: &str) -> bool {
    is_rule(line) && line.trim_start().starts_with(['+', '┌', '└', '╭', '╰', '╔', '╚', '┏', '┗'])
}

/// Whether the rules draw a box of one width round each of these rows' cells, as `show` does.
/// A doubled bar or a gap between boxes has another width, and a spacing line has no rule of its own.
pub(super) fn is_even_grid(lines: &[String], rows: usize) -> bool {
    let rules = Vec::from_iter(lines.iter().filter(|line| is_rule(line)));
    let Some(top) = rules.first().filter(|line| is_frame(line)) else { return false };
    let is_corner = |c: char| !matches!(c, '-' | '─' | ' ');
    let between_corners = Vec::from_iter(top.trim().split(is_corner));
    let ["", first, others @ .., ""] = &between_corners[..] else { return false };
    rules.len() == rows + 1 && others.iter().all(|span| span == first)
}

/// The rows of a drawing with bars between its cells, or only round them.
pub(super) fn barred_rows(lines: &[String], marks: &Marks) -> CellRows {
    // In `_X_|___|_O_`, underscores pad the cells and there are no rules.
    let is_underlined = lines.iter().any(|line| {
        line.contains("_|_") && !is_rule(line) && line.split('|').all(|cell| cell.len() > 2)
    });
    let padding: &[char] = if is_underlined { &['_', ' '] } else { &[] };
    // A tight frame holds a square of characters, with spaces for the empty cells.
    let barred = || lines.iter().filter(|line| !is_rule(line));
    let is_tight_row = |line: &String| match Vec::from_iter(line.trim().split(BARS))[..] {
        ["", inside, ""] => inside.graphemes(true).count() == barred().count(),
        _ => false,
    };
    let is_tight = !is_underlined && barred().all(is_tight_row);
    let cut = |line: &String| -> Vec<String> {
        let mut parts = Vec::from_iter(line.split(BARS));
        let is_only_framed = parts.len() == 3 && words(parts[1]).len() >= Size::MIN_SIDE;
        if is_tight {
            parts = [""].into_iter().chain(parts[1].graphemes(true)).chain([""]).collect();
        } else if parts.len() < 3 || is_only_framed {
            return bare_cells(line, marks);
        }
        parts.into_iter().map(|cell| normalise(cell.trim_matches(padding)).into()).collect()
    };
    let bands = lines.split(|line| is_rule(line) && !is_underlined).filter(|band| !band.is_empty());
    join_bands(bands.map(|band| band.iter().map(cut).collect()).collect())
}

/// The rows of a drawing, from the bands of lines that lie between its rules.
fn join_bands(mut bands: Vec<CellRows>) -> CellRows {
    let is_blank = |row: &Vec<String>| row.iter().all(String::is_empty);
    // Markdown wants a header row, which people leave empty.
    if let [header, body] = &bands[..]
        && let [titles] = &header[..]
        && is_blank(titles)
        && body.len() + 2 == titles.len()
    {
        return body.clone();
    }
    // Each band between rules is one row, however many lines tall its cells are.
    if bands.len() >= 3 {
        for band in &mut bands {
            if band.iter().all(is_blank) {
                band.truncate(1);
            } else {
                band.retain(|row| !is_blank(row));
            }
        }
    }
    bands.concat()
}

/// The rows of a drawing without bars.
///
/// A line of strokes as wide as the board is a row of empty cells, unless the other rows write
/// empty cells another way, or the line lies above or below a board of the given size.
pub(super) fn bare_rows(lines: &[String], size: Option<Size>, marks: &Marks) -> CellRows {
    let width = match lines.iter().find(|line| !is_rule(line)) {
        Some(row) => bare_cells(row, marks).len(),
        // An empty board may be all strokes, in lines that are alike.
        None => lines.iter().filter(|&line| *line == lines[0]).count(),
    };
    let is_kept = |line: &&String| !is_rule(line) || bare_cells(line, marks).len() == width;
    let mut rows: CellRows =
        lines.iter().filter(is_kept).map(|line| bare_cells(line, marks)).collect();
    for stroke in ["-", "_"] {
        let is_strokes = |row: &Vec<String>| row.iter().all(|cell| cell == stroke);
        let cells = || rows.iter().filter(|row| !is_strokes(row)).flatten();
        let is_empty = |cell: &String| matches!(&**cell, "." | "·" | "_" | "-");
        let has_other_empty_mark = cells().any(is_empty) && cells().all(|cell| cell != stroke);
        if has_other_empty_mark {
            rows.retain(|row| !is_strokes(row));
        } else if let [top, board @ .., bottom] = &rows[..]
            && size.is_some_and(|size| size.rows() == board.len())
            && is_strokes(top)
            && is_strokes(bottom)
        {
            rows = board.to_vec();
        }
    }
    rows
}

/// The cells of a row, with its labels. It may be a list, as Python prints one.
pub(super) fn bare_cells(line: &str, marks: &Marks) -> Vec<String> {
    let list = line.trim().strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    let line = list.filter(|list| !list.contains('[')).unwrap_or(line);
    let mut words = words(line);
    if let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter)) {
        words = line.split(delimiter).collect();
    } else if let Some(at) = packed_word(&words, marks) {
        words.splice(at..=at, words[at].graphemes(true));
    }
    words.into_iter().map(|cell| normalise(cell).into()).collect()
}

/// Where cells have no spaces between them: which of a row's words holds them all.
fn packed_word(words: &[&str], marks: &Marks) -> Option<usize> {
    let is_label = |word: &str| {
        let label = word.trim_end_matches([':', ')']);
        is_number(label) || matches!(label.as_bytes(), [letter] if letter.is_ascii_alphabetic())
    };
    let is_packed = |word: &str| {
        !marks.is_mark(normalise(word)) && word.graphemes(true).count() >= Size::MIN_SIDE
    };
    match *words {
        [_] => Some(0),
        [label, row] if is_label(label) && is_packed(row) => Some(1),
        [row, label] if is_label(label) && is_packed(row) => Some(0),
        [label, row, again] if is_label(label) && label == again && is_packed(row) => Some(1),
        _ => None,
    }
}
