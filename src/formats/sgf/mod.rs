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

/// `RU` takes any name, so SGF can hold every rule.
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
    setup: Vec<Rectangle>,
    moves: Vec<Cell>,
    first_mover: Option<Player>,
    /// Properties that hold points, and have no meaning here.
    left_out: IndexSet<String>,
}

/// Cells that are set up alike.
struct Rectangle {
    top_left: Cell,
    bottom_right: Cell,
    /// `None` clears the cells.
    owner: Option<Player>,
}

fn write(game: &Game) -> String {
    let start = game.start();
    let rules = start.rules();
    let size = rules.size();
    let letter = |number: usize| Notation::Letters.column(number);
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
    for (ply, &cell) in game.moves().iter().enumerate() {
        text += &format!(";{}{}", mover(ply), point(cell));
    }
    text + ")"
}

pub(super) fn read(text: &mut Text, plan: &Plan, sink: &mut dyn Sink) -> Result<(), Error> {
    while !sink.is_full() && text.skip_to_content()? {
        let line = text.line;
        let mut game = MainLine::default();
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
    fn take(&mut self, value: Value) -> Result<(), Problem> {
        let counts =
            [self.moves.len() + 1, self.setup.len(), self.headers.len(), self.left_out.len()];
        if counts.into_iter().any(|count| count > MAX_ITEMS) {
            return Err(TOO_MANY.into());
        }
        match value.name {
            "B" | "W" => self.take_move(value)?,
            "AB" | "AW" | "AE" => self.take_setup(value)?,
            _ => self.take_other(value),
        }
        Ok(())
    }

    fn take_move(&mut self, Value { name, is_first, text, .. }: Value) -> Result<(), Problem> {
        let number = self.moves.len() + 1;
        let refuse = |cause: &str| Err(format!("move {number} {cause}").into());
        if !is_first {
            return refuse("is a second point in one property");
        }
        if text.is_empty() {
            return refuse(A_PASS);
        }
        if number == 1 {
            self.first_mover = player_of(name);
        }
        let is_by_first_mover = player_of(name) == self.first_mover;
        let is_first_movers_turn = number % 2 == 1;
        if is_by_first_mover != is_first_movers_turn {
            return refuse(&format!("is {name}'s second in a row"));
        }
        self.moves.push(point(text)?);
        Ok(())
    }

    fn take_setup(&mut self, Value { name, text, .. }: Value) -> Result<(), Problem> {
        if !self.moves.is_empty() {
            return Err(format!("{name} sets up stones after move {}", self.moves.len()).into());
        }
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let owner = player_of(&name[1..]);
        self.setup.push(Rectangle { top_left: point(from)?, bottom_right: point(to)?, owner });
        Ok(())
    }

    fn take_other(&mut self, Value { is_in_root, name, text, .. }: Value) {
        if name == "PL" && self.moves.is_empty() {
            self.first_mover = player_of(text);
        }
        let has_points = text.split(',').all(|part| point(part).is_ok());
        if has_points && !NO_STONES.split(' ').any(|known| known == name) {
            self.left_out.insert(format!("{name:.20}"));
        }
        if is_in_root {
            let known = self.headers.entry(name.into());
            known.and_modify(|values| values.extend([",", text])).or_insert(text.into());
        }
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|text| text.trim())
    }

    fn record(self, plan: &Plan) -> Result<Record, Problem> {
        let size = self.size(plan)?;
        // On boards up to 19x19, the point `tt` stands for a pass.
        let is_pass = |&cell: &Cell| cell == Cell::new(19, 19) && size.longer_side() <= 19;
        if let Some(at) = self.moves.iter().position(is_pass) {
            return Err(format!("move {} {A_PASS}", at + 1).into());
        }
        let setup = self.stones(size)?;
        // Whoever is to move after an even number of stones also began.
        let is_even = setup.iter().flatten().count().is_multiple_of(2);
        let beginner = if is_even { self.first_mover } else { self.first_mover.map(Player::rival) };
        let first = beginner.map(Player::number);
        let variant = plan.stated_rules(self.header("RU"))?;
        let settings =
            plan.over(&Settings { size: Some(size), variant, first, ..Settings::default() });
        let game = Record { setup, moves: self.moves, settings, ..Record::default() };
        Ok(game.keeping(plan.keep, self.headers))
    }

    /// The size from `--size`, or else `SZ`, or else the usual size for `--rules` or for `GM`.
    fn size(&self, plan: &Plan) -> Result<Size, Problem> {
        // The standard gives Go 19 a side, and five in a row is played on 15.
        let usual = match self.header("GM") {
            None | Some("1") => "19",
            Some("4") => "15",
            Some(other) => {
                return Err(format!("GM is {}, and five in a row is 4", quoted(other)).into());
            }
        };
        let stated = self.header("SZ");
        let from_flags = if stated.is_some() { plan.settings.size } else { plan.size() };
        if let Some(size) = from_flags {
            return Ok(size);
        }
        let sides = stated.unwrap_or(usual);
        let (cols, rows) = sides.split_once(':').unwrap_or((sides, sides));
        Ok(Settings::parse_size(&format!("{}x{}", rows.trim(), cols.trim()))?)
    }

    /// Whose stone is set up on each cell, row by row.
    fn stones(&self, size: Size) -> Result<Vec<Option<Player>>, Problem> {
        let mut stones = vec![None; size.area()];
        for &Rectangle { top_left, bottom_right, owner } in &self.setup {
            let rows = top_left.row..=bottom_right.row;
            let cols = top_left.col..=bottom_right.col;
            if !size.contains(bottom_right) || rows.is_empty() || cols.is_empty() {
                let cause =
                    "stones are set up off the board, or between corners in the wrong order";
                return Err(cause.into());
            }
            for row in rows {
                for col in cols.clone() {
                    stones[size.index(Cell::new(row, col))] = owner;
                }
            }
        }
        Ok(stones)
    }
}

fn player_of(colour: &str) -> Option<Player> {
    match colour {
        "B" => Player::new(1),
        "W" => Player::new(2),
        _ => None,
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
