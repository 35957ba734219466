//! The formats, and which of them accounts for a file.

use super::drawing::Evidence;
use super::importer::{SampleResult, Span};
use super::rows::DELIMITERS;
use super::text::is_content;
use super::{Entry, Error, Importer, Marks, Options, Problem, Text};
use super::{arff, drawing, json, lines, moves, pos, psq, python, sgf, table};
use crate::notation::Setup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Lines,
    Table,
    Json,
    Drawing,
    Sgf,
    Psq,
    Pos,
    Moves,
}

impl Format {
    pub const NAMED: [(&str, Self); 8] = [
        ("lines", Self::Lines),
        ("table", Self::Table),
        ("json", Self::Json),
        ("drawing", Self::Drawing),
        ("sgf", Self::Sgf),
        ("psq", Self::Psq),
        ("pos", Self::Pos),
        ("moves", Self::Moves),
    ];

    pub(super) fn read(self, text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
        match self {
            Self::Lines => lines::read(text, importer),
            Self::Table => table::read(text, importer),
            Self::Json if python::is_print(&text.sample()?) => python::read(text, importer),
            Self::Json => json::read(text, importer),
            Self::Drawing => drawing::read(text, importer).map(drop),
            Self::Sgf => sgf::read(text, importer),
            Self::Psq => psq::read(text, importer),
            Self::Pos => pos::read(text, importer),
            Self::Moves => moves::read(text, importer),
        }
    }

    /// Some formats say what they are. The others each read the sample, and the one that leaves
    /// no line unexplained is taken; failing that, the one that leaves fewest names the fault.
    pub(super) fn recognise(sample: &str, options: &Options, marks: &Marks) -> Result<Self, Error> {
        let Some((first, line)) = sample.lines().zip(1..).find(|(line, _)| is_content(line)) else {
            // Rows whose names start with # are a table.
            return Ok(if sample.contains(DELIMITERS) { Self::Table } else { Self::Lines });
        };
        match first.trim_start() {
            first if first.starts_with(psq::MAGIC) => return Ok(Self::Psq),
            _ if sgf::begins(sample) => return Ok(Self::Sgf),
            first if drawing::is_listed_row(first, marks) => return Ok(Self::Drawing),
            first
                if first.starts_with(['[', '{'])
                    || json::is_drawn_string(first)
                    || python::is_print(sample) =>
            {
                return Ok(Self::Json);
            }
            _ if arff::begins(sample) => return Ok(Self::Table),
            _ => {}
        }

        let mut evidence = Evidence::Plain;
        let mut trials: Vec<(Self, SampleResult)> = Vec::new();
        for format in [Self::Lines, Self::Table, Self::Drawing] {
            let (text, mut importer) =
                (&mut Text::new(sample.as_bytes()), Importer::new(options, marks, None));
            let read = match format {
                _ if options.columns.is_some() && format != Self::Table => continue,
                Self::Drawing => drawing::read(text, &mut importer).map(|found| evidence = found),
                _ => format.read(text, &mut importer),
            };
            let mut trial = importer.read_sample();
            match read {
                Err(Error::At { problem: Problem::Unrecognised, .. }) => continue,
                Err(Error::At { line, problem })
                    if format == Self::Table && trial.entries.is_empty() =>
                {
                    trial.faults.push((Span { line, lines: sample.lines().count() }, problem));
                }
                Err(Error::At { line, problem }) => trial.faults.push((line.into(), problem)),
                _ => {}
            }
            trials.extend(
                (!trial.entries.is_empty() || !trial.faults.is_empty()).then_some((format, trial)),
            );
        }

        let unexplained = |(_, trial): &&(Self, SampleResult)| {
            trial.faults.iter().map(|(span, _)| span.lines).sum::<usize>()
        };
        let best = trials.iter().min_by_key(unexplained);
        let drawn = trials
            .iter()
            .find(|(format, trial)| *format == Self::Drawing && trial.faults.is_empty());
        match (best, drawn) {
            _ if evidence == Evidence::Evident => Ok(Self::Drawing),
            (Some((format, rows)), Some((_, drawn))) if *format != Self::Drawing => {
                choose(*format, rows, drawn, evidence).ok_or(Problem::TwoReadings.at(line))
            }
            (Some((format, trial)), _) if trial.faults.is_empty() => Ok(*format),
            _ if options.marks.is_none() && moves::seems(sample) => {
                Err(Problem::Unnamed("moves --base 0 or --base 1").at(line))
            }
            _ if pos::seems(sample) => Err(Problem::Unnamed("pos").at(line)),
            (Some((format, _)), _) => Ok(*format),
            (None, _) if first.len() > crate::notation::MAX_LINE => Err(Problem::LongLine.at(line)),
            (None, _) => Err(Problem::Unrecognised.at(line)),
        }
    }
}

/// Nine rows of nine marks are nine boards or one. They are nine, unless labels or the rules of
/// the game speak for one; where those two disagree, the user has to say.
fn choose(
    by_rows: Format,
    rows: &SampleResult,
    drawn: &SampleResult,
    evidence: Evidence,
) -> Option<Format> {
    let is_reachable = |(_, Entry { start, .. }): &(u64, Entry)| {
        let mut orders =
            start.rules.players().filter_map(|first| start.rules.with_first(first).ok());
        orders.any(|rules| Setup { rules, ..start.clone() }.into_board().is_ok())
    };
    let [rows_are_valid, drawn_is_valid] =
        [rows, drawn].map(|trial| trial.entries.iter().all(is_reachable));
    match (evidence == Evidence::Labelled, drawn_is_valid, rows_are_valid) {
        (true, true, _) => Some(Format::Drawing),
        (true, false, false) | (false, true, false) => None,
        _ => Some(by_rows),
    }
}
