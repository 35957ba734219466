//! The flags to add to an error. Each is named only where the sample shows that it would work.

use std::collections::BTreeSet;

use super::trial::Trial;
use super::{plan, recognise};
use crate::formats::error::{Error, Problem};
use crate::formats::marks::{Marks, is_number};
use crate::formats::plan::{Format, Options, Plan};
use crate::formats::text::{Text, is_content};
use crate::notation::error::Cause;
use crate::notation::{Quoted, Settings, player_named};
use crate::rules::{Game, Player, Size, Symbols, Variant};

/// Whether every line is pairs of numbers separated by a comma and a space, which is no table.
pub(super) fn is_offsets(sample: &str) -> bool {
    let is_pair =
        |pair: &str| pair.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
    let lines = || sample.lines().filter(|line| is_content(line)).map(str::trim);
    lines().any(|line| line.contains(", "))
        && lines().flat_map(|line| line.trim_end_matches(',').split(", ")).all(is_pair)
}

pub(super) fn two_readings(by_rows: Format) -> Problem {
    Problem::new(format_args!(
        "this can be read as a board in each row or as one drawing: give --from {} or --from drawing",
        by_rows.name()
    ))
}

/// A fault, with the flag that mends it under the same plan.
pub(super) fn with_flag(problem: &Problem, trial: &Trial, plan: &Plan) -> Option<Problem> {
    let different: BTreeSet<String> = trial.seen.iter().map(|mark| mark.to_lowercase()).collect();
    let advice = match problem {
        Problem::UnknownMark { .. }
            if plan.marks.list.is_none() && different.len() <= plan.marks.players + 1 =>
        {
            let marks: Vec<String> =
                different.iter().map(|mark| Quoted::new(mark).to_string()).collect();
            format!("say what {} mean with --marks X,O,EMPTY", marks.join(", "))
        }
        Problem::UnknownMark { .. } if plan.marks.list.is_none() => {
            let unknown = trial.seen.iter().filter(|mark| !plan.marks.is_mark(mark));
            let players: Option<Vec<Player>> =
                unknown.map(|mark| player_named(mark, Player::MAX, &Symbols::default())).collect();
            format!("if there are more players, give --players {}", players?.into_iter().max()?)
        }
        Problem::Line(Cause::NoSquare(cells)) if trial.entries.is_empty() => {
            (3..=*cells).find_map(|rows| {
                Size::new(rows, cells / rows).ok().filter(|size| size.area() == *cells)
            })?;
            "give --size RxC".into()
        }
        _ => return None,
    };
    Some(Problem::new(format_args!("{problem}; {advice}")))
}

/// The fault of a plan that found no board, or in its place another format that reads the whole sample.
pub(super) fn with_format(error: Error, sample: &str, options: &Options, marks: &Marks) -> Error {
    let Error::At { line, .. } = error else { return error };
    let unnamed = Options { format: None, ..options.clone() };
    let recognised = options.format.and_then(|_| recognise(sample, &unnamed, marks).ok());
    let (gomoku, largest) =
        (Variant::RENJU.usual_size(), Size::new(Size::MAX_SIDE, Size::MAX_SIDE).ok());
    let mut ways: Vec<(Format, usize, Option<Size>)> =
        Vec::from_iter(recognised.map(|format| (format, 0, None)));
    if options.format.is_none() && options.marks.is_none() {
        ways.extend(
            [gomoku, largest]
                .map(|size| (Format::Offsets, 0, size))
                .into_iter()
                .filter(|_| is_offsets(sample)),
        );
        ways.extend([
            (Format::Pos, 0, None),
            (Format::Pos, 0, largest),
            (Format::Moves, 1, None),
            (Format::Moves, 0, None),
        ]);
        ways.extend([1, 0].map(|base| (Format::Drops, base, None)));
    }
    let flags_if_it_works = |(format, base, size): (Format, usize, Option<Size>)| {
        let variant =
            options.settings.variant.or((format == Format::Drops).then_some(Variant::GRAVITY));
        let settings =
            Settings { size: options.settings.size.or(size), variant, ..options.settings.clone() };
        let options = Options { format: Some(format), base, settings, ..unnamed.clone() };
        let (mut plan, notes) = plan(sample, format, &options, marks).ok()?;
        let trial = Trial::run(&mut Text::new(sample.as_bytes()), &mut plan).ok()?;
        // One number alone is a move in many ways, and so speaks for none.
        // And some columns of almost any table are legal games, though not finished ones.
        let speaks = |game: &Game| {
            game.moves().len() > 1 && (notes.is_empty() || game.board().outcome().is_some())
        };
        let has_games = trial.games().is_some_and(|games| games.iter().any(speaks));
        let base =
            matches!(format, Format::Moves | Format::Drops).then(|| format!(" --base {base}"));
        let size = size.and(options.settings.size).map(|size| format!(" --size {size}"));
        (trial.faults.is_empty() && !trial.entries.is_empty() && (format.has_marks() || has_games))
            .then(|| {
                format!(
                    "--from {}{}{}",
                    format.name(),
                    base.unwrap_or_default(),
                    size.unwrap_or_default()
                )
            })
    };
    match ways.into_iter().find_map(flags_if_it_works) {
        Some(flags) if options.format.is_some() => Problem::new(format_args!("this is in another format: give {flags}")).at(line),
        Some(flags) => Problem::new(format_args!("this looks like lists of moves, which are never guessed at; they are legal games with {flags}")).at(line),
        None => error,
    }
}
