//! Working out a plan from the start of a file. Every guess is made here.

mod advice;
mod columns;
mod layout;
mod trial;

use unicode_segmentation::UnicodeSegmentation;

use super::arff;
use super::error::{Error, Problem};
use super::marks::Marks;
use super::plan::{Format, Options, Plan};
use super::read::drawing::Evidence;
use super::read::{drawing, json, lines, psq, python};
use super::rows::DELIMITERS;
use super::text::{Replay, Text, is_content};
use crate::notation::{MAX_LINE, Settings};
use trial::Trial;

/// What the user should hear of the guesses, by line.
type Notes = Vec<(u64, String)>;

/// The plan, if it reads the sample with at most one slip. The boards before a slip stand; more
/// faults than that, or one that a flag would mend, cast doubt on them all.
pub(super) fn sniff<'a>(
    input: &mut Replay,
    options: &'a Options,
    marks: &'a Marks,
) -> Result<(Plan<'a>, Notes), Error> {
    let sample = input.text().sample()?;
    let advised = |error: Error| advice::with_format(error, &sample, options, marks);
    let format = match options.format {
        Some(Format::Json) if python::is_print(&sample) => Format::Python,
        Some(format) => format,
        None => recognise(&sample, options, marks).map_err(advised)?,
    };
    let (mut plan, notes) = plan(&sample, format, options, marks).map_err(advised)?;
    if matches!(format, Format::Sgf | Format::Psq) {
        return Ok((plan, notes));
    }
    let trial = Trial::run(&mut input.text(), &mut plan)?;
    // Only JSON has a way to write a list of no boards.
    let content =
        first_content(&sample).filter(|_| !matches!(format, Format::Json | Format::Python));
    let Some((span, problem)) = trial.faults.first() else {
        return match content.filter(|_| trial.entries.is_empty()) {
            Some((_, line)) => Err(advised(Problem::Unrecognised.at(line))),
            None => Ok((plan, notes)),
        };
    };
    let mended = advice::with_flag(problem, &trial, &plan);
    match (trial.entries.is_empty(), mended) {
        (true, mended) => {
            Err(advised(mended.unwrap_or_else(|| Problem::new(problem)).at(span.line)))
        }
        (false, Some(mended)) => Err(mended.at(span.line)),
        (false, None) if trial.faults.len() > 1 => Err(Problem::new(problem).at(span.line)),
        (false, None) => Ok((plan, notes)),
    }
}

fn first_content(sample: &str) -> Option<(&str, u64)> {
    sample.lines().zip(1..).find(|(line, _)| is_content(line))
}

/// All of a plan for this format but its spelling, which takes a trial.
fn plan<'a>(
    sample: &str,
    format: Format,
    options: &'a Options,
    marks: &'a Marks,
) -> Result<(Plan<'a>, Notes), Error> {
    let (mut plan, mut notes) = (Plan::new(options, marks, format), Notes::new());
    match format {
        Format::Table => layout::of_boards(sample, &mut plan, &mut notes)?,
        Format::Moves => layout::of_moves(sample, &mut plan, &mut notes)?,
        Format::Lines if options.start.is_none() => {
            let is_title = |line: &str| {
                let characters: Vec<&str> =
                    line.graphemes(true).map(str::trim).filter(|&c| c != "/").collect();
                marks.are_heading(&characters) && !is_line(line, &plan) && !line.contains('{')
            };
            let titles = sample
                .lines()
                .zip(1..)
                .filter(|(line, _)| is_content(line))
                .take_while(|(line, _)| is_title(line));
            plan.start = titles.last().map_or(1, |(_, number)| number + 1);
        }
        _ => {}
    }
    Ok((plan, notes))
}

fn is_line(line: &str, plan: &Plan) -> bool {
    Settings::KEYS.iter().any(|key| line.contains(&format!(" {key}=")))
        || lines::is_board(line, plan.options.settings.size, plan.marks)
}

/// Some formats say what they are. The others each read the sample, and the one that leaves
/// no line unexplained is taken; failing that, the one that leaves fewest names the fault.
fn recognise(sample: &str, options: &Options, marks: &Marks) -> Result<Format, Error> {
    let Some((first, line)) = first_content(sample) else {
        // Rows whose names start with # are a table.
        return Ok(if sample.contains(DELIMITERS) { Format::Table } else { Format::Lines });
    };
    let visible = sample
        .lines()
        .filter(|line| is_content(line))
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace());
    match first.trim_start() {
        first if first.starts_with(psq::MAGIC) => return Ok(Format::Psq),
        _ if visible.take(2).eq(['(', ';']) => return Ok(Format::Sgf),
        first if drawing::is_listed_row(first, marks) => return Ok(Format::Drawing),
        _ if python::is_print(sample) => return Ok(Format::Python),
        first if first.starts_with(['[', '{']) || json::is_drawn_string(first) => {
            return Ok(Format::Json);
        }
        _ if arff::begins(sample) || options.columns.is_some() || options.delimiter.is_some() => {
            return Ok(Format::Table);
        }
        _ if advice::is_offsets(sample) => return Err(Problem::Unrecognised.at(line)),
        _ => {}
    }
    // Each format that finds something, with the lines that it leaves unexplained.
    let mut trials: Vec<(Format, usize, Trial)> = Vec::new();
    for format in [Format::Lines, Format::Table, Format::Drawing] {
        match plan(sample, format, options, marks) {
            Ok((plan, _))
                if format == Format::Lines
                    && !sample.lines().any(|line| is_content(line) && is_line(line, &plan)) => {}
            Ok((mut plan, _)) => {
                let trial = Trial::run(&mut Text::new(sample.as_bytes()), &mut plan)?;
                let unexplained = trial.faults.iter().map(|(span, _)| span.lines).sum();
                trials.extend((unexplained > 0 || !trial.entries.is_empty()).then_some((
                    format,
                    unexplained,
                    trial,
                )));
            }
            Err(Error::At { problem: Problem::Unrecognised, .. }) => {}
            Err(_) => trials.push((format, sample.lines().count(), Trial::default())),
        }
    }
    let drawn = trials.last().filter(|last| last.0 == Format::Drawing).map(|last| &last.2);
    match (trials.iter().min_by_key(|trial| trial.1), drawn) {
        (_, Some(drawn)) if drawn.evidence == Evidence::Evident => Ok(Format::Drawing),
        // Nine rows of nine marks are nine boards or one. They are nine, unless labels or the rules
        // of the game speak for one; where those two disagree, the user has to say.
        (Some((format, _, rows)), Some(drawn))
            if *format != Format::Drawing && drawn.faults.is_empty() =>
        {
            match (
                drawn.evidence == Evidence::Labelled,
                drawn.games().is_some(),
                rows.games().is_some(),
            ) {
                (true, true, _) => Ok(Format::Drawing),
                (true, false, false) | (false, true, false) => {
                    Err(advice::two_readings(*format).at(line))
                }
                _ => Ok(*format),
            }
        }
        (Some(best), _) => Ok(best.0),
        (None, _) if first.len() > MAX_LINE => Err(Problem::long_line().at(line)),
        (None, _) => Err(Problem::Unrecognised.at(line)),
    }
}
