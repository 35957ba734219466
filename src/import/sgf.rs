//! SGF: the main line of each game in a collection.

use std::io::BufRead;

use encoding_rs::Encoding;
use sgf_parse::{GameTree, SgfNode, SgfProp};

use super::record::text_fields;
use super::text::{MAX_DEPTH, MAX_DOCUMENT, is_content};
use super::{Error, Importer, Problem, Record, Text};
use crate::notation::{Quoted, Settings};
use crate::rules::{Cell, Player};

/// The crate's tree is as deep as a line of play is long, and is freed by recursion.
const MAX_NODES: usize = 5000;

/// A property's name and values.
type Property = (String, Vec<String>);

pub(super) fn begins(sample: &str) -> bool {
    let mut visible = sample
        .lines()
        .filter(|line| is_content(line))
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace());
    visible.next() == Some('(') && visible.next() == Some(';')
}

/// The encoding that the start of a file declares with `CA`, if it is SGF. A file that has been
/// converted to UTF-8 still declares the old one, and is not believed.
pub(super) fn encoding(start: &[u8]) -> Option<&'static Encoding> {
    let text = String::from_utf8_lossy(start);
    let is_converted = !start.is_ascii() && !text.trim_end_matches('\u{fffd}').contains('\u{fffd}');
    let (label, _) = text.split_once("CA[")?.1.split_once(']')?;
    Encoding::for_label(label.as_bytes())
        .filter(|named| begins(&text) && !is_converted && named.is_ascii_compatible())
}

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    while text.skip_to_content()? {
        let line = text.line;
        let trees = sgf_parse::parse(&next_game(text)?).map_err(|error| {
            format!("this is not valid SGF: {}", error.to_string().to_lowercase())
        });
        let nodes = trees.map(|trees| match &trees[0] {
            GameTree::GoGame(root) => main_line(root),
            GameTree::Unknown(root) => main_line(root),
        });
        let record = nodes.and_then(|nodes| record(&nodes, importer));
        importer.push(line, record.map_err(Problem::Record))?;
    }
    Ok(())
}

/// The text up to the bracket that closes the first. The crate sets no limits, so they are kept here.
fn next_game(text: &mut Text) -> Result<String, Error> {
    let (line, mut game) = (text.line, Vec::new());
    // For each open variation, the nodes from the root to its end so far.
    let (mut lengths, mut in_value, mut is_escaped) = (Vec::<usize>::new(), false, false);
    while let Some(&byte) = text.fill_buf()?.first() {
        text.consume(1);
        game.push(byte);
        let is_last = lengths.len() == 1;
        match (byte, lengths.last_mut()) {
            _ if game.len() > MAX_DOCUMENT => return Err(Problem::LargeDocument.at(line)),
            _ if in_value => {
                (in_value, is_escaped) = (is_escaped || byte != b']', !is_escaped && byte == b'\\')
            }
            (b'(', length) => {
                let length = length.map_or(0, |length| *length);
                lengths.push(length);
            }
            (_, None) => {
                return Err(
                    Problem::Record("expected an SGF game, which starts with (;".into()).at(line)
                );
            }
            (b'[', _) => in_value = true,
            (b';', Some(length)) => *length += 1,
            (b')', _) if is_last => break,
            (b')', _) => drop(lengths.pop()),
            _ => {}
        }
        if lengths.len() > MAX_DEPTH {
            return Err(Problem::DeepDocument.at(line));
        }
        if lengths.last() > Some(&MAX_NODES) {
            return Err(
                Problem::Record(format!("a line of play has more than {MAX_NODES} nodes")).at(line)
            );
        }
    }
    Ok(String::from_utf8_lossy(&game).into())
}

/// The properties of each node on the first branch, as text whichever game the file claims to be.
fn main_line<P: SgfProp>(root: &SgfNode<P>) -> Vec<Vec<Property>> {
    let property = |property: &P| {
        let (name, text) = (property.identifier(), property.to_string());
        let values = text[name.len() + 1..text.len() - 1].split("][");
        let unescaped = |value: &str| {
            value.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\")
        };
        let values = values.map(unescaped).collect();
        (name, values)
    };
    root.main_variation().map(|node| node.properties().map(property).collect()).collect()
}

fn record(nodes: &[Vec<Property>], importer: &Importer) -> Result<Record<'static>, String> {
    let root = |wanted: &str| {
        nodes[0].iter().find(|(name, _)| name == wanted).map(|(_, values)| &*values[0])
    };
    let size = match root("SZ").map(|sides| sides.split_once(':').unwrap_or((sides, sides))) {
        Some((cols, rows)) => Settings::parse_size(&format!("{}x{}", rows.trim(), cols.trim()))
            .map_err(|cause| cause.to_string())?,
        // The standard gives Go 19 a side, and five in a row is played on 15.
        None => importer
            .options
            .settings
            .size
            .or_else(|| {
                Settings::parse_size(if root("GM") == Some("4") { "15" } else { "19" }).ok()
            })
            .unwrap_or_default(),
    };
    let (mut record, mut start, mut first_mover) =
        (Record::game(size, Vec::new()), vec![None; size.area()], None);
    for (name, values) in nodes.iter().flatten() {
        let number = record.moves.len() + 1;
        match &**name {
            "B" | "W"
                if values[0].is_empty()
                    || (values[0] == "tt" && size.rows().max(size.cols()) <= 19) =>
            {
                return Err(format!("move {number} is a pass, which this game does not have"));
            }
            "B" | "W" => {
                let first = if number == 1 {
                    *first_mover.insert(colour(name))
                } else {
                    first_mover.flatten()
                };
                if (colour(name) == first) != (number % 2 == 1) {
                    return Err(format!("move {number} is {name}'s second in a row"));
                }
                record.moves.push(point(&values[0])?);
            }
            "AB" | "AW" | "AE" if number > 1 => {
                return Err(format!("{name} sets up stones after move {}", number - 1));
            }
            "AB" | "AW" | "AE" => {
                for value in values {
                    let (from, to) = value.split_once(':').unwrap_or((value, value));
                    let (from, to) = (point(from)?, point(to)?);
                    if !size.contains(to) {
                        return Err(format!("{name}[{value}] is off the board"));
                    }
                    let within = |cell: &Cell| {
                        (from.row..=to.row).contains(&cell.row)
                            && (from.col..=to.col).contains(&cell.col)
                    };
                    size.cells()
                        .filter(within)
                        .for_each(|cell| start[size.index(cell)] = colour(&name[1..]));
                }
            }
            "PL" if number == 1 => first_mover = Some(colour(&values[0])),
            // The crate drops small letters from a name, as the oldest SGF asks.
            "" => return Err("a property's name has no capital letter".into()),
            _ => {}
        }
    }
    // Whoever is to move after an even number of stones also began.
    let is_even = start.iter().flatten().count() % 2 == 0;
    record.settings.first =
        first_mover.flatten().map(|mover| if (mover == Player::ONE) == is_even { 1 } else { 2 });
    record.setup = start;
    let headers = nodes[0].iter().filter(|(name, _)| {
        importer.options.keep && !["B", "W", "AB", "AW", "AE"].contains(&&**name)
    });
    let headers: Vec<(&String, String)> = headers
        .map(|(name, values)| {
            (
                name,
                if name == "SZ" && size.is_square() {
                    size.rows().to_string()
                } else {
                    values.join(",")
                },
            )
        })
        .collect();
    record.fields = text_fields(headers.iter().map(|(name, value)| ((*name).clone(), &**value)));
    Ok(record)
}

fn colour(letter: &str) -> Option<Player> {
    Player::new("BW".find(letter)? + 1)
}

/// Reads `xy`: the column and then the row, each from `a`.
fn point(text: &str) -> Result<Cell, String> {
    match text.as_bytes() {
        [col @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Ok(Cell::new((row - b'a').into(), (col - b'a').into()))
        }
        _ => Err(format!("{} is not a point, such as hh", Quoted::new(text))),
    }
}
