//! The value of `--columns`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The end of a range that runs to the last column.
const OPEN: usize = usize::MAX;

/// Numbers and ranges from 1, as `cut -f` takes them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ColumnList(Vec<RangeInclusive<usize>>);

impl FromStr for ColumnList {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (from, to) = part.split_once('-').unwrap_or((part, part));
            let bound = |text: &str, open| text.is_empty().then_some(open).or(text.parse().ok());
            let range = bound(from, 1)?..=bound(to, OPEN)?;
            (*range.start() > 0 && !range.is_empty() && !matches!(part, "" | "-")).then_some(range)
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or("list columns from 1, as cut does: 2-10, or 1-3,5-7,9-11")
    }
}

impl fmt::Display for ColumnList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |range: &RangeInclusive<usize>| match (*range.start(), *range.end()) {
            (from, OPEN) => format!("{from}-"),
            (from, to) if from == to => from.to_string(),
            (from, to) => format!("{from}-{to}"),
        };
        f.write_str(&self.0.iter().map(spell).collect::<Vec<String>>().join(","))
    }
}

impl ColumnList {
    /// These columns, from 0 and in order.
    pub(crate) fn of(columns: &[usize]) -> Self {
        let runs = columns.chunk_by(|one, next| one + 1 == *next);
        Self(runs.map(|run| run[0] + 1..=run[0] + run.len()).collect())
    }

    /// The chosen columns of a table this wide, from 0 and in the file's order.
    pub(crate) fn pick(&self, width: usize) -> Result<Vec<usize>, String> {
        let last_named = |range: &RangeInclusive<usize>| {
            *if *range.end() == OPEN { range.start() } else { range.end() }
        };
        match self.0.iter().map(last_named).max() {
            Some(expected) if expected > width => {
                Err(format!("the row has {width} field(s), and so no column {expected}"))
            }
            _ => Ok((0..width).filter(|&at| self.contains(at)).collect()),
        }
    }

    /// Whether this column, from 0, is chosen.
    pub(crate) fn contains(&self, at: usize) -> bool {
        self.0.iter().any(|range| range.contains(&(at + 1)))
    }
}
