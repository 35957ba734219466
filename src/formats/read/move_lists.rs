//! Games as lists of moves, which are never guessed at: `h8g7`, `4453` and `0,0, -1,1`.

use crate::formats::error::{Error, Problem};
use crate::formats::importer::Importer;
use crate::formats::plan::Options;
use crate::formats::record::{Record, text_fields};
use crate::formats::text::{Text, is_content};
use crate::notation::{MAX_LINE, Quoted};
use crate::rules::{Cell, Size, Variant};

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "½-½", "*"];

type Found = Result<Record<'static>, Problem>;

/// Reads a game from each line.
pub(super) fn read_lines(
    text: &mut Text,
    importer: &mut Importer,
    game: fn(&str, &Options) -> Found,
) -> Result<(), Error> {
    while let Some((number, line)) = text.next_line()? {
        if is_content(line) {
            importer.push(number, game(line.trim(), importer.plan.options))?;
        }
    }
    Ok(())
}

/// A game of `moves`, each as it is written and with its cell, if it names one.
fn game<'a>(
    size: Size,
    moves: impl Iterator<Item = (&'a str, Option<Cell>)>,
    kept: &[&str],
    options: &Options,
) -> Found {
    let checked = |((word, cell), number): ((&str, Option<Cell>), usize)| {
        let fault = || {
            Problem::new(format_args!(
                "move {number} is {}, which is no free place on a {size} board",
                Quoted::new(word)
            ))
        };
        cell.filter(|&cell| size.contains(cell)).ok_or_else(fault)
    };
    let fields = text_fields(
        (1..).zip(kept).filter(|_| options.keep).map(|(number, &text)| (number.to_string(), text)),
    );
    Ok(Record {
        fields,
        ..Record::game(size, moves.zip(1..).map(checked).collect::<Result<_, _>>()?)
    })
}

/// A digit for each move's column, and then any label.
pub(super) fn drops(line: &str, options: &Options) -> Found {
    let size = options.settings.size.or(Variant::GRAVITY.usual_size()).unwrap_or_default();
    let (parts, mut heights) =
        (Vec::from_iter(line.splitn(2, [' ', '\t', ',', ';']).map(str::trim)), [0; 10]);
    let mut land = |digit: &str| {
        let col = digit.parse::<usize>().ok()?.checked_sub(options.base)?;
        heights[col] += 1;
        Some(Cell::new(size.rows().checked_sub(heights[col])?, col))
    };
    game(
        size,
        parts[0].split_inclusive(|_| true).map(|digit| (digit, land(digit))),
        &parts,
        options,
    )
}

/// `x,y` from the centre, separated by a comma and a space.
pub(super) fn offsets(line: &str, options: &Options) -> Found {
    let size = options.settings.size.unwrap_or_default();
    let numbers: Vec<&str> =
        line.split([',', ' ', '\t']).filter(|number| !number.is_empty()).collect();
    let along = |number: &str, side: usize| (side / 2).checked_add_signed(number.parse().ok()?);
    let cell = |pair: &[&str]| {
        Some(Cell::new(along(pair.get(1)?, size.rows())?, along(pair[0], size.cols())?))
    };
    let words: Vec<String> = numbers.chunks(2).map(|pair| pair.join(",")).collect();
    game(size, words.iter().map(String::as_str).zip(numbers.chunks(2).map(cell)), &[line], options)
}

/// A game is a line, and the next ones too if it has tags or they go on with its move numbers.
pub(super) fn read_pos(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    let (mut start, mut tags, mut moves) = (0, Vec::<(String, String)>::new(), String::new());
    loop {
        let next = text.next_line()?;
        let (number, line) = next.map_or((0, ""), |(number, line)| (number, line.trim()));
        let (tag, is_over) = (read_tag(line), RESULTS.iter().any(|result| moves.ends_with(result)));
        let is_numbered_on = line
            .split_once('.')
            .is_some_and(|(count, _)| count.parse::<usize>().is_ok_and(|count| count > 1));
        let goes_on = (!tags.is_empty() || is_numbered_on)
            && !is_over
            && !line.is_empty()
            && tag.is_none()
            && moves.len() < MAX_LINE;
        if !(moves.is_empty() || goes_on)
            || tags.len() > Size::MAX_CELLS
            || (next.is_none() && !tags.is_empty())
        {
            let mut record = pos(&std::mem::take(&mut moves), importer.plan.options);
            if let (Ok(record), true) =
                (&mut record, importer.plan.options.keep && !tags.is_empty())
            {
                record.fields =
                    text_fields(tags.iter().map(|(name, value)| (name.clone(), &**value)));
            }
            tags.clear();
            importer.push(start, record)?;
        }
        start = if moves.is_empty() { number } else { start };
        match tag {
            _ if next.is_none() => return Ok(()),
            Some(tag) => tags.push(tag),
            None if is_content(line) => moves = [&moves, line].join(" ").trim_start().into(),
            None => {}
        }
    }
}

/// Reads `[Name "value"]`.
fn read_tag(line: &str) -> Option<(String, String)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    Some((name.into(), value.replace("\\\"", "\"").replace("\\\\", "\\")))
}

/// A letter for the column and the row from 1 at the bottom, with any move numbers and a result.
fn pos(text: &str, options: &Options) -> Found {
    let size = options.settings.size.or(Variant::RENJU.usual_size()).unwrap_or_default();
    let body = RESULTS
        .iter()
        .find_map(|result| text.strip_suffix(result)?.strip_suffix(' '))
        .unwrap_or(text);
    let words = body.split([' ', '\t', ',', '_']).map(|word| match word.split_once('.') {
        Some((number, rest)) if number.parse::<usize>().is_ok() => rest.trim_start_matches('.'),
        _ => word,
    });
    let places = words.flat_map(|mut word| {
        std::iter::from_fn(move || {
            let end = word
                .char_indices()
                .skip(1)
                .find(|(_, c)| !c.is_ascii_digit())
                .map_or(word.len(), |(at, _)| at);
            let place;
            (place, word) = word.split_at(end);
            Some(place).filter(|place| !place.is_empty())
        })
    });
    let cell = |place: &str| {
        let col = ('a'..='z').position(|col| place.starts_with([col, col.to_ascii_uppercase()]))?;
        Some(Cell::new(size.rows().checked_sub(place[1..].parse().ok()?)?, col))
    };
    game(size, places.map(|place| (place, cell(place))), &[text], options)
}
