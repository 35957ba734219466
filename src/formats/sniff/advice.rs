//! The flags to add to an error. Each is named only if, tried on the sample, it gives valid boards.

use super::settle::settle;
use super::trial::Trial;
use crate::formats::error::{Clue, Error, Problem};
use crate::formats::marks::Spelling;
use crate::formats::plan::{Format, Order, Plan};
use crate::formats::text::Source;
use crate::notation::Settings;
use crate::rules::{Game, Player, Size, Variant};

pub(super) const MOVE_LISTS: &str =
    "lists of moves are never guessed at; these are legal games with";

/// The fault of `failed` with flags that mend it, if any do.
pub(super) fn advise(
    source: &mut Source,
    flags: &Plan,
    problem: &Problem,
    failed: &Trial,
) -> Result<Option<String>, Error> {
    // A document that ends too soon or too late is no other format, though its lines may pass for a table's.
    let is_document = matches!(problem.clue, Clue::Length);
    let others = if is_document { Vec::new() } else { other_formats(flags) };
    for plan in [amendments(flags, problem, failed), others].concat() {
        let trial = match settle(source, &plan) {
            Ok(trial) if trial.is_valid() && is_evidence(&trial) => trial,
            Err(Error::Io(error)) => return Err(error.into()),
            _ => continue,
        };
        let format = trial.plan.format.filter(|_| plan.format != flags.format);
        let mut added = Plan { format, ..plan }.flags();
        added.retain(|flag| !flags.flags().contains(flag));
        let added = added.join(" ");
        return Ok(Some(match format {
            Some(format) if !format.has_marks() && flags.format.is_none() => {
                format!("{MOVE_LISTS} {added}")
            }
            _ => format!("{}; the boards are valid with {added}", problem.cause),
        }));
    }
    Ok(None)
}

/// One number alone is a move in many ways. Some columns of almost any table are legal games, though
/// not finished ones. Neither speaks for a format.
fn is_evidence(trial: &Trial) -> bool {
    let mut games = trial.entries.iter().filter_map(|entry| entry.game());
    let has_marks = trial.plan.format.is_some_and(Format::has_marks);
    let is_whole = |game: &Game| trial.note.is_none() || game.board().outcome().is_some();
    games.any(|game| has_marks || (game.moves().len() > 1 && is_whole(&game)))
}

/// The plan with this size, unless it has one.
fn sized(plan: &Plan, (rows, cols): (usize, usize)) -> Plan {
    let size = plan.settings.size.or(Size::new(rows, cols).ok().filter(|_| plan.size().is_none()));
    Plan { settings: Settings { size, ..plan.settings.clone() }, ..plan.clone() }
}

/// The formats that are never guessed, each in its usual sizes; or, where one was named, any other.
fn other_formats(flags: &Plan) -> Vec<Plan> {
    let ways: [(Format, &[(usize, usize)]); 5] = [
        (Format::Offsets, &[(15, 15), (20, 20)]),
        (Format::Pos, &[(0, 0), (20, 20)]),
        (Format::Moves, &[(0, 0)]),
        (Format::Drops, &[(0, 0), (6, 8), (6, 9)]),
        (Format::Table, &[(0, 0)]),
    ];
    if flags.format.is_none() && (flags.columns.is_some() || flags.delimiter.is_some()) {
        return Vec::new();
    }
    let mut plans =
        Vec::from_iter(flags.format.map(|_| Plan { format: None, base: None, ..flags.clone() }));
    for (format, sizes) in ways {
        let counts = matches!(format, Format::Moves | Format::Drops);
        let bases: &[Option<u8>] = if counts { &[Some(1), Some(0)] } else { &[None] };
        let plan = |base: &Option<u8>| Plan { format: Some(format), base: *base, ..flags.clone() };
        for &size in sizes.iter().filter(|_| flags.format.is_none_or(|named| named == format)) {
            plans.extend(bases.iter().map(|base| sized(&plan(base), size)));
        }
    }
    plans
}

/// The flags that the fault points to.
fn amendments(flags: &Plan, problem: &Problem, failed: &Trial) -> Vec<Plan> {
    let with =
        |settings: Settings| Plan { settings: settings.or(&flags.settings), ..flags.clone() };
    match &problem.clue {
        Clue::Sizes(sizes) if flags.size().is_none() => {
            let falling = with(Settings { variant: Some(Variant::GRAVITY), ..Settings::default() });
            let mut plans =
                vec![falling.clone(), Plan { order: Some(Order::ColumnsUp), ..falling }];
            plans.retain(|_| sizes.contains(&(6, 7)) && flags.settings.variant.is_none());
            [plans, sizes.iter().map(|&size| sized(flags, size)).collect()].concat()
        }
        Clue::UnknownMark if flags.marks.is_none() && flags.settings.symbols.is_none() => {
            let more = |players| with(Settings { players: Some(players), ..Settings::default() });
            let listed = |list| Plan { marks: Some(Spelling::List(list)), ..flags.clone() };
            let are_two = flags.settings.players.is_none_or(|players| players == 2);
            let lists = mark_lists(failed).into_iter().filter(|_| are_two);
            (3..=Player::MAX).map(more).chain(lists.map(listed)).collect()
        }
        Clue::Keys(keys) => {
            keys.iter().map(|key| Plan { key: Some(key.clone()), ..flags.clone() }).collect()
        }
        _ => Vec::new(),
    }
}

/// Each way for the sample's marks to stand for two players and an empty cell, the likeliest first.
fn mark_lists(failed: &Trial) -> Vec<Vec<String>> {
    let mut marks = Vec::from_iter(failed.marks());
    let spare = ["x", "o", "2"].into_iter().find(|spare| {
        !marks.iter().any(|mark| mark == spare) && marks.contains(&"1".into()) == (*spare == "2")
    });
    marks.extend(spare.filter(|_| marks.len() == 2).map(String::from));
    let usual = ["x", "1", "o", "2", "b", "w"];
    marks.sort_by_key(|mark| usual.iter().position(|known| known == mark).unwrap_or(usize::MAX));
    let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];
    let fit = marks.len() == 3 && marks.iter().all(|mark| !mark.is_empty() && !mark.contains(','));
    let lists = orders.into_iter().filter(|_| fit);
    lists.map(|order| order.map(|at| marks[at].clone()).into()).collect()
}
