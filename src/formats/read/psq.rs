//! Piskvork's records: a header, a line `x,y,ms` for each move, then engines' names and codes.

use crate::formats::error::{Error, Problem};
use crate::formats::importer::Importer;
use crate::formats::marks::is_number;
use crate::formats::record::{Record, text_fields};
use crate::formats::text::{Text, is_content};
use crate::notation::{Quoted, Settings};
use crate::rules::{Cell, Size};

pub(in crate::formats) const MAGIC: &str = "Piskvorky";
/// More lines than this are no one game.
const MAX_LINES: usize = 2 * Size::MAX_CELLS;
const MAX_TRAILER: usize = 8;

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    let mut lines: Vec<(u64, String)> = Vec::new();
    while let Some((number, line)) = text.next_line()? {
        if line.trim_start().starts_with(MAGIC) || lines.len() == MAX_LINES {
            push(&std::mem::take(&mut lines), importer)?;
        }
        lines.extend(is_content(line).then(|| (number, line.trim().into())));
    }
    push(&lines, importer)
}

fn push(lines: &[(u64, String)], importer: &mut Importer) -> Result<(), Error> {
    let Some(((first, header), rest)) = lines.split_first() else { return Ok(()) };
    let mut bad = |line: u64, text: &str, wanted: &str| {
        importer.push(
            line,
            Err(Problem::Other(format!("expected {wanted}, not {}", Quoted::new(text)))),
        )
    };
    let sides = header
        .strip_prefix(MAGIC)
        .and_then(|rest| Settings::parse_size(rest.split(',').next()?.trim()).ok());
    // The width comes first.
    let Some(size) = sides.and_then(|sides| Size::new(sides.cols(), sides.rows()).ok()) else {
        return bad(*first, header, "Piskvorky WxH, with sides of 3 to 20");
    };
    let moves: Vec<Cell> = rest.iter().map_while(|(_, line)| cell(line)).collect();
    let trailer = &rest[moves.len()..];
    // A damaged move must not pass for an engine's name, and cut the game short.
    let is_move = |line: &str| {
        let parts: Vec<&str> = line.split([',', ';', ' ', '\t']).collect();
        let numbers = parts.iter().filter(|part| is_number(part)).count();
        is_number(parts[0]) && (numbers > 1 || line.ends_with(','))
            || line.split(',').filter(|part| is_number(part.trim())).count() > 1
    };
    if trailer.len() > MAX_TRAILER || trailer.iter().any(|(_, line)| is_move(line)) {
        return bad(trailer[0].0, &trailer[0].1, "a move x,y from 1");
    }
    let (codes, engines): (Vec<&str>, Vec<&str>) = trailer
        .iter()
        .map(|(_, line)| &**line)
        .partition(|line| line.split(',').next().is_some_and(|code| code.parse::<i64>().is_ok()));
    let numbered = [("engine", engines), ("code", codes)].into_iter().flat_map(|(name, lines)| {
        lines.into_iter().zip(1..).map(move |(line, number)| (format!("{name}{number}"), line))
    });
    let fields = text_fields(
        [("header".into(), &**header)]
            .into_iter()
            .chain(numbered)
            .filter(|_| importer.plan.options.keep),
    );
    importer.push(*first, Ok(Record { fields, ..Record::game(size, moves) }))
}

fn cell(line: &str) -> Option<Cell> {
    match line
        .split(',')
        .map(|part| part.trim().parse::<i64>().ok())
        .collect::<Option<Vec<i64>>>()?[..]
    {
        [x, y] | [x, y, _] if x > 0 && y > 0 => Some(Cell::new(y as usize - 1, x as usize - 1)),
        _ => None,
    }
}
