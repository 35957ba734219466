//! SGF: what the properties of a game's main line mean.

mod syntax;

use indexmap::{IndexMap, IndexSet};

use super::capacity::Capacity;
use super::error::{Error, Problem};
use super::plan::{Format, Plan};
use super::record::{Record, Sink};
use super::text::Text;
use crate::notation::{Notation, Settings, quoted};
use crate::rules::{Cell, Game, Player, Size, Variant};
use syntax::{Scanner, Value};

/// `RU` takes any name, so it holds every rule.
pub(super) const SGF: Capacity = Capacity {
    format: Format::Sgf,
    rules: None,
    assumes: None,
    holds_first: true,
    holds_setup: true,
    most_cols: Size::MAX_SIDE,
    write,
};

/// The most moves, stones to set up, and different properties in the root.
const MAX_ITEMS: usize = 5000;
const TOO_MANY: &str = "the game has more than 5000 moves, stones or properties";

/// The standard's properties whose values may look like points, but place no stone.
const NO_STONES: &str = "AR C CR DD EV GC GN L LB LN M MA N PB PC PW SL SQ TB TR TW VW";

const A_PASS: &str = "is a pass, which this game does not have";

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

fn write(game: &Game) -> String {
    let (start, moves) = (game.start(), game.moves());
    let letter = |number: usize| Notation::Letters.column(number);
    let (rules, size) = (start.rules(), start.rules().size());
    let point = |cell: Cell| format!("[{}{}]", letter(cell.col), letter(cell.row));
    let colour = |player: Player| if player == Player::ONE { 'B' } else { 'W' };
    let mover = |ply: usize| colour(rules.turn_after(start.move_count() + ply));

    let mut text = format!("(;FF[4]GM[4]SZ[{}", size.cols());
    if !size.is_square() {
        text += &format!(":{}", size.rows());
    }
    text.push(']');
    if rules.variant() != Variant::PLAIN {
        let number = rules.variant().gomocup_rule().map(|number| number.to_string());
        text += &format!("RU[{}]", number.unwrap_or(rules.variant().to_string()));
    }
    for player in rules.players() {
        let points: String =
            size.cells().filter(|&cell| start.mark(cell) == Some(player)).map(point).collect();
        if !points.is_empty() {
            text += &format!("A{}{points}", colour(player));
        }
    }
    if start.move_count() > 0 || rules.first() != Player::ONE {
        text += &format!("PL[{}]", mover(0));
    }
    text.extend(
        moves.iter().zip(0..).map(|(&cell, ply)| format!(";{}{}", mover(ply), point(cell))),
    );
    text + ")"
}

pub(super) fn read(text: &mut Text, plan: &Plan, sink: &mut dyn Sink) -> Result<(), Error> {
    while text.skip_to_content()? {
        let (line, mut game) = (text.line, MainLine::default());
        let variations = Scanner { text, length: 0 }.main_line(|value| game.take(value))?;
        if variations > 0 {
            sink.note(line, &format!("left out {variations} variation(s) of the main line"));
        }
        let names = Vec::from_iter(game.left_out.drain(..)).join(", ");
        if !names.is_empty() {
            sink.note(line, &format!("left out the points in {names}"));
        }
        sink.push(line, game.record(plan))?;
    }
    Ok(())
}

impl MainLine {
    fn take(&mut self, Value { is_in_root, name, is_first, text }: Value) -> Result<(), Problem> {
        let number = self.moves.len() + 1;
        let colour =
            |letter: &str| Player::new(["B", "W"].iter().position(|&own| own == letter)? + 1);
        let most = number.max(self.setup.len()).max(self.headers.len()).max(self.left_out.len());
        let fault = |cause: &str| Err(format!("move {number} {cause}").into());
        match name {
            _ if most > MAX_ITEMS => return Err(TOO_MANY.into()),
            "B" | "W" if !is_first => return fault("is a second point in one property"),
            "B" | "W" if text.is_empty() => return fault(A_PASS),
            "B" | "W" => {
                self.first_mover = if number == 1 { colour(name) } else { self.first_mover };
                if (colour(name) == self.first_mover) != (number % 2 == 1) {
                    return fault(&format!("is {name}'s second in a row"));
                }
                self.moves.push(point(text)?);
            }
            "AB" | "AW" | "AE" if number > 1 => {
                return Err(format!("{name} sets up stones after move {}", number - 1).into());
            }
            "AB" | "AW" | "AE" => {
                let (from, to) = text.split_once(':').unwrap_or((text, text));
                self.setup.push((point(from)?, point(to)?, colour(&name[1..])));
            }
            _ => {
                self.first_mover =
                    if name == "PL" && number == 1 { colour(text) } else { self.first_mover };
                let has_points = text.split(',').all(|part| point(part).is_ok());
                if has_points && !NO_STONES.split(' ').any(|own| own == name) {
                    self.left_out.insert(format!("{name:.20}"));
                }
                if is_in_root {
                    let known = self.headers.entry(name.into());
                    known.and_modify(|values| values.extend([",", text])).or_insert(text.into());
                }
            }
        }
        Ok(())
    }

    fn record(self, plan: &Plan) -> Result<Record<'static>, Problem> {
        let header = |name: &str| self.headers.get(name).map(|text| text.trim());
        // The standard gives Go 19 a side, and five in a row is played on 15.
        let usual = match header("GM") {
            None | Some("1") => "19",
            Some("4") => "15",
            Some(other) => {
                return Err(format!("GM is {}, and five in a row is 4", quoted(other)).into());
            }
        };
        let sides = header("SZ").unwrap_or(usual);
        let (cols, rows) = sides.split_once(':').unwrap_or((sides, sides));
        let own_size = || Settings::parse_size(&format!("{}x{}", rows.trim(), cols.trim()));
        let given = if header("SZ").is_some() { plan.settings.size } else { plan.size() };
        let size = given.map_or_else(own_size, Ok)?;
        let is_pass = |&cell: &Cell| cell == Cell::new(19, 19) && size.longer_side() <= 19;
        if let Some(at) = self.moves.iter().position(is_pass) {
            return Err(format!("move {} {A_PASS}", at + 1).into());
        }
        let mut setup = vec![None; size.area()];
        for &(from, to, mark) in &self.setup {
            if !size.contains(to) || from.row > to.row || from.col > to.col {
                let cause =
                    "stones are set up off the board, or between corners in the wrong order";
                return Err(cause.into());
            }
            let within = |cell: &Cell| {
                (from.row..=to.row).contains(&cell.row) && (from.col..=to.col).contains(&cell.col)
            };
            size.cells().filter(within).for_each(|cell| setup[size.index(cell)] = mark);
        }
        // Whoever is to move after an even number of stones also began.
        let is_even = setup.iter().flatten().count().is_multiple_of(2);
        let first =
            self.first_mover.map(|mover| if is_even { mover } else { mover.rival() }.number());
        let variant = plan.stated_rules(header("RU"))?;
        let settings =
            plan.over(&Settings { size: Some(size), variant, first, ..Settings::default() });
        let game = Record { setup, moves: self.moves, settings, ..Record::default() };
        Ok(game.keeping(plan.keep, self.headers))
    }
}

/// Reads `xy`: the column and then the row, each from `a`.
fn point(text: &str) -> Result<Cell, Problem> {
    match text.as_bytes() {
        [col @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Ok(Cell::new((row - b'a').into(), (col - b'a').into()))
        }
        _ => Err(format!("{} is not a point, such as hh", quoted(text)).into()),
    }
}
