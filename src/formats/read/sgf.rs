//! SGF: what the properties of a game's main line mean.

use std::io::Read;

use indexmap::{IndexMap, IndexSet};

use super::sgf_syntax::{Scanner, Value};
use crate::formats::error::{Error, Problem};
use crate::formats::importer::Importer;
use crate::formats::plan::Options;
use crate::formats::record::{Record, text_fields};
use crate::notation::{Quoted, Settings, parse_variant};
use crate::rules::{Cell, Player, Size, Variant};

/// The most moves, stones to set up, and different properties in the root.
const MAX_ITEMS: usize = 5000;

/// The standard's properties whose values may look like points, but place no stone.
const NO_STONES: [&str; 22] = [
    "AR", "C", "CR", "DD", "EV", "GC", "GN", "L", "LB", "LN", "M", "MA", "N", "PB", "PC", "PW",
    "SL", "SQ", "TB", "TR", "TW", "VW",
];

#[derive(Default)]
struct MainLine {
    headers: IndexMap<String, String>,
    /// Rectangles, each by two corners, and whose stones they hold.
    setup: Vec<(Cell, Cell, Option<Player>)>,
    moves: Vec<Cell>,
    first_mover: Option<Player>,
    /// Properties that hold points, and have no meaning here.
    left_out: IndexSet<String>,
}

pub(super) fn read(input: impl Read, importer: &mut Importer) -> Result<(), Error> {
    let mut scanner = Scanner::new(input);
    while scanner.next_game()? {
        let (line, mut game) = (scanner.line, MainLine::default());
        let variations = scanner.main_line(|value| game.take(value))?;
        if variations > 0 {
            importer.note(line, &format!("left out {variations} variation(s) of the main line"))?;
        }
        if !game.left_out.is_empty() {
            importer.note(
                line,
                &format!(
                    "left out the points in {}",
                    Vec::from_iter(game.left_out.drain(..)).join(", ")
                ),
            )?;
        }
        importer.push(line, game.record(importer.plan.options))?;
    }
    Ok(())
}

impl MainLine {
    fn take(&mut self, Value { is_in_root, name, is_first, text }: Value) -> Result<(), Problem> {
        let (number, colour) = (self.moves.len() + 1, |letter: &str| {
            Player::new(["B", "W"].iter().position(|&own| own == letter)? + 1)
        });
        let fault = |cause: &str| Err(Problem::new(format_args!("move {number} {cause}")));
        match name {
            _ if number.max(self.setup.len()).max(self.headers.len()).max(self.left_out.len())
                > MAX_ITEMS =>
            {
                return Err(Problem::new(
                    "the game has more than 5000 moves, stones or properties",
                ));
            }
            "B" | "W" if !is_first => return fault("is a second point in one property"),
            "B" | "W" if text.is_empty() => {
                return fault("is a pass, which this game does not have");
            }
            "B" | "W" => {
                self.first_mover = if number == 1 { colour(name) } else { self.first_mover };
                if (colour(name) == self.first_mover) != (number % 2 == 1) {
                    return fault(&format!("is {name}'s second in a row"));
                }
                self.moves.push(point(text)?);
            }
            "AB" | "AW" | "AE" if number > 1 => {
                return Err(Problem::new(format_args!(
                    "{name} sets up stones after move {}",
                    number - 1
                )));
            }
            "AB" | "AW" | "AE" => {
                let (from, to) = text.split_once(':').unwrap_or((text, text));
                self.setup.push((point(from)?, point(to)?, colour(&name[1..])));
            }
            _ => {
                self.first_mover =
                    if name == "PL" && number == 1 { colour(text) } else { self.first_mover };
                if !NO_STONES.contains(&name) && text.split(',').all(|part| point(part).is_ok()) {
                    self.left_out.insert(format!("{name:.20}"));
                }
                if is_in_root {
                    self.headers
                        .entry(name.into())
                        .and_modify(|values| values.extend([",", text]))
                        .or_insert_with(|| text.into());
                }
            }
        }
        Ok(())
    }

    fn record(self, options: &Options) -> Result<Record<'static>, Problem> {
        let header = |name: &str| self.headers.get(name).map(|text| text.trim());
        // The standard gives Go 19 a side, and five in a row is played on 15.
        let usual = match header("GM") {
            None | Some("1") => "19",
            Some("4") => "15",
            Some(other) => {
                return Err(Problem::new(format_args!(
                    "GM is {}, which is another game: five in a row is GM[4]",
                    Quoted::new(other)
                )));
            }
        };
        let sides = header("SZ").unwrap_or(usual);
        let (cols, rows) = sides.split_once(':').unwrap_or((sides, sides));
        let stated = Settings::parse_size(&format!("{}x{}", rows.trim(), cols.trim()))
            .map_err(Problem::new)?;
        let size: Size = options.settings.size.filter(|_| header("SZ").is_none()).unwrap_or(stated);
        if let Some(at) = self
            .moves
            .iter()
            .position(|&cell| cell == Cell::new(19, 19) && size.rows().max(size.cols()) <= 19)
        {
            return Err(Problem::new(format_args!(
                "move {} is a pass, which this game does not have",
                at + 1
            )));
        }
        let mut record =
            Record { setup: vec![None; size.area()], ..Record::game(size, self.moves) };
        for (from, to, mark) in self.setup {
            if !size.contains(to) || from.row > to.row || from.col > to.col {
                return Err(Problem::new(
                    "stones are set up off the board, or in a rectangle whose corners are in the wrong order",
                ));
            }
            let within = |cell: &Cell| {
                (from.row..=to.row).contains(&cell.row) && (from.col..=to.col).contains(&cell.col)
            };
            size.cells().filter(within).for_each(|cell| record.setup[size.index(cell)] = mark);
        }
        // Whoever is to move after an even number of stones also began.
        let is_even = record.setup.iter().flatten().count().is_multiple_of(2);
        record.settings.first =
            self.first_mover.map(|mover| if is_even { mover } else { mover.rival() }.number());
        let variant = header("RU").and_then(|name| {
            name.parse().map_or_else(|_| parse_variant(name).ok(), Variant::of_gomocup_rule)
        });
        (record.settings.variant, record.settings.k) =
            (variant, options.settings.k.or(variant.and_then(|variant| variant.usual_k(size))));
        record.fields = text_fields(
            self.headers
                .iter()
                .filter(|_| options.keep)
                .map(|(name, text)| (name.clone(), &**text)),
        );
        Ok(record)
    }
}

/// Reads `xy`: the column and then the row, each from `a`.
fn point(text: &str) -> Result<Cell, Problem> {
    match text.as_bytes() {
        [col @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Ok(Cell::new((row - b'a').into(), (col - b'a').into()))
        }
        _ => Err(Problem::new(format_args!("{} is not a point, such as hh", Quoted::new(text)))),
    }
}
