//! Fitting tables and their notes to a terminal.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::notation::Printable;

pub(crate) const WIDTH: usize = 80;

/// The room for these names, beside other columns that take this much.
pub(crate) fn name_width<'a>(names: impl Iterator<Item = &'a str>, others: usize) -> usize {
    names.map(|name| Printable(name).to_string().width()).max().unwrap_or(0).min(WIDTH - others)
}

/// A name, safe to print and just this wide. A long one loses its middle, since commands and
/// paths differ at either end.
pub(crate) fn fitted(name: &str, width: usize) -> String {
    let mut name = Printable(name).to_string();
    if name.width() > width {
        let fits = |room: usize| {
            move |used: &mut usize, part: &str| {
                *used += part.width();
                (*used <= room).then_some(part.len())
            }
        };
        let head: usize = name.graphemes(true).scan(0, fits((width - 2) / 2)).sum();
        let tail: usize = name.graphemes(true).rev().scan(0, fits((width - 1) / 2)).sum();
        name.replace_range(head..name.len() - tail, "..");
    }
    let padding = width.saturating_sub(name.width());
    format!("{name}{:padding$}", "")
}
