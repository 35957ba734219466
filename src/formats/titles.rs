//! What a table's titles say about where each column's cell lies.

use std::ops::Range;

/// Whether a title plainly names something other than a cell or a move.
pub(super) fn is_label(title: &str) -> bool {
    const INDEXES: &[&str] = &["", "id", "index", "unnamed: 0", "game"];
    const RESULTS: &[&str] = &["class", "label", "target", "winner", "result", "outcome", "y"];
    const TURNS: &[&str] = &["player", "turn", "to_move"];
    let title = title.to_lowercase();
    [INDEXES, RESULTS, TURNS].iter().any(|titles| titles.contains(&&*title))
}

/// Whether the other titles of a run are of one kind, such as `A1` or `TL`, and this one is not.
pub(super) fn is_odd_one_out(header: &[String], run: &Range<usize>, odd: usize) -> bool {
    let kind = |at: usize| {
        let title = &header[at];
        (has_number(title), named_place(title).is_some(), title.len() == 1)
    };
    let mut others = run.clone().filter(|&at| at != odd).map(kind);
    others.next().is_some_and(|first| first != kind(odd) && others.all(|other| other == first))
}

pub(super) fn has_number(title: &str) -> bool {
    title.contains(|c: char| c.is_ascii_digit())
}

/// A title such as `c12`, as its stem and number. A bare number may count a label's column too.
fn numbered(title: &str) -> Option<(&str, usize)> {
    let stem = title.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, title[stem.len()..].parse().ok()?)).filter(|_| !stem.is_empty())
}

/// The runs of columns whose titles count up, as `c1` to `c9` do. Neighbours of one stem whose
/// numbers leave no gap are one run in any order.
pub(super) fn numbered_runs(header: &[String]) -> impl Iterator<Item = Range<usize>> {
    let runs = |columns: Range<usize>, follows: fn(usize, usize) -> bool| {
        let joins = |&before: &usize, &here: &usize| {
            let titles = numbered(&header[before]).zip(numbered(&header[here]));
            titles.is_some_and(|(before, here)| before.0 == here.0 && follows(before.1, here.1))
        };
        let columns: Vec<usize> = columns.collect();
        columns.chunk_by(joins).map(|run| run[0]..run[0] + run.len()).collect::<Vec<_>>()
    };
    runs(0..header.len(), |_, _| true).into_iter().flat_map(move |run| {
        match in_board_order(header, &Vec::from_iter(run.clone())) {
            Some(_) => vec![run],
            None => runs(run, |before, here| before.checked_add(1) == Some(here)),
        }
    })
}

/// The index on 3x3 of a title such as `TL`, `top-left` or `middle_right_square`.
fn named_place(title: &str) -> Option<usize> {
    let letters = title.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let name = letters.strip_suffix("square").unwrap_or(&letters);
    let (rows, cols) = match name.len() {
        2 => (["t", "m", "b"], ["l", "m", "r"]),
        _ => (["top", "middle", "bottom"], ["left", "middle", "right"]),
    };
    (0..9).find(|index| name.strip_prefix(rows[index / 3]) == Some(cols[index % 3]))
}

/// The row and column in a title such as `r0c2` or `Row_1_Col_3`.
fn row_and_column(title: &str) -> Option<(usize, usize)> {
    let title = title.to_lowercase().replace(['_', ' ', '-'], "");
    let (rest, col) = numbered(&title)?;
    let (stem, row) = numbered(rest.strip_suffix("col").or(rest.strip_suffix('c'))?)?;
    matches!(stem, "r" | "row").then_some((row, col))
}

/// These columns row by row, if their titles give each a place and leave no gap.
/// A program that sorts columns by name puts `c10` before `c2`, and the bottom row first.
pub(super) fn in_board_order(header: &[String], columns: &[usize]) -> Option<Vec<usize>> {
    if columns.iter().all(|&at| row_and_column(&header[at]).is_some()) {
        let mut ordered = columns.to_vec();
        ordered.sort_by_key(|&at| row_and_column(&header[at]));
        return Some(ordered);
    }
    let place = |&at: &usize| {
        let place = numbered(&header[at]).or_else(|| Some(("", named_place(&header[at])?)));
        place.map(|(stem, number)| (stem, number, at))
    };
    let mut places = columns.iter().map(place).collect::<Option<Vec<_>>>()?;
    places.sort_unstable();
    let has_no_gap = places.array_windows().all(|[a, b]| a.0 == b.0 && b.1 - a.1 == 1);
    has_no_gap.then(|| places.into_iter().map(|(_, _, at)| at).collect())
}
