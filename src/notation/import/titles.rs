//! What a table's titles say about where each column's cell lies.

/// A title such as `c12`, as its stem and number. A bare number may count a label's column too.
pub(super) fn numbered(title: &str) -> Option<(&str, usize)> {
    let stem = title.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, title[stem.len()..].parse().ok()?)).filter(|_| !stem.is_empty())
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

/// These columns row by row, if their titles give each a place and leave no gap.
/// A program that sorts columns by name puts `c10` before `c2`, and the bottom row first.
pub(super) fn in_board_order(header: &[String], columns: &[usize]) -> Option<Vec<usize>> {
    let place = |&at: &usize| {
        let place = numbered(&header[at]).or_else(|| Some(("", named_place(&header[at])?)));
        place.map(|(stem, number)| (stem, number, at))
    };
    let mut places = columns.iter().map(place).collect::<Option<Vec<_>>>()?;
    places.sort_unstable();
    let has_no_gap = places.array_windows().all(|[a, b]| a.0 == b.0 && b.1 - a.1 == 1);
    has_no_gap.then(|| places.into_iter().map(|(_, _, at)| at).collect())
}
