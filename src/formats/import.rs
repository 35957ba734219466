//! Reading a file by a plan, and making a board or a game of each record.

use std::io;

use super::error::{Clue, Error, Problem, fault};
use super::mark_list::text_of;
use super::marks::{Meaning, Spelling};
use super::plan::{Format, Order, Plan};
use super::record::{Fields, Record, Sink};
use super::text::{NOT_UTF8, Source, Text, UNDECODED};
use super::{drawing, drops, json, lines, offsets, pos, psq, python, sgf, table};
use crate::notation::error::Cause;
use crate::notation::settings::implied_k;
use crate::notation::{Settings, Setup, quoted};
use crate::rules::{Board, Cell, Game, Grid, IllegalMove, Rules, Size, Symbols, Variant};

/// A board, or a game if it has moves. Neither need be legal.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    pub start: Setup,
    pub moves: Vec<Cell>,
}

/// Where entries go.
pub(crate) trait Listener {
    /// `row` is the entry's source, under `--keep`. An error ends the import as [`Error::Write`].
    fn entry(&mut self, entry: &Entry, row: Option<&Fields>) -> io::Result<()>;

    /// Something was left out, which the user should hear of.
    fn note(&mut self, _line: u64, _text: &str) {}
}

impl Listener for Vec<Entry> {
    fn entry(&mut self, entry: &Entry, _: Option<&Fields>) -> io::Result<()> {
        self.push(entry.clone());
        Ok(())
    }
}

/// Reports each entry in order, up to the first record that cannot be read.
pub(crate) fn import(source: &mut Source, plan: &Plan, to: &mut dyn Listener) -> Result<(), Error> {
    read(&mut source.whole_text(), plan, &mut Importer::new(plan, to))
}

pub(super) fn read(text: &mut Text, plan: &Plan, sink: &mut dyn Sink) -> Result<(), Error> {
    match plan.format.unwrap_or(Format::Lines) {
        Format::Lines => lines::each(text, plan, sink, line_or_object),
        Format::Table | Format::Moves => table::read(text, plan, sink),
        Format::Json => json::read(text, plan, sink),
        Format::Python => {
            json::read(&mut Text::new(python::translated(text)?.as_bytes()), plan, sink)
        }
        Format::Drawing => drawing::read(text, plan, sink),
        Format::Sgf => sgf::read(text, plan, sink),
        Format::Psq => psq::read(text, plan, sink),
        Format::Pos => pos::read(text, plan, sink),
        Format::Drops => lines::each(text, plan, sink, drops::game),
        Format::Offsets => lines::each(text, plan, sink, offsets::game),
    }
}

/// Every filter reads objects among its lines, and so does `import`.
fn line_or_object(line: &str, plan: &Plan) -> Result<Record, Problem> {
    if line.trim_start().starts_with('{') {
        return json::object_line(line, plan);
    }
    Ok(lines::record(line)?.keeping(plan.keep, [(1, line)]))
}

pub(super) struct Importer<'a> {
    plan: &'a Plan,
    listener: &'a mut dyn Listener,
    entry: Entry,
    /// What the rules of `entry` follow from. Most records of a file agree in this, and so share their rules.
    stated: Option<Stated>,
    /// What each character has been found to mean under those rules, since a table asks about every cell.
    meanings: [Option<Meaning>; 128],
    has_noted_kept_k: bool,
}

/// All that a record says about its rules.
#[derive(PartialEq)]
struct Stated {
    size: Size,
    settings: Settings,
    is_explicit: bool,
    is_line: bool,
}

impl Sink for Importer<'_> {
    fn take(&mut self, line: u64, mut record: Record) -> Result<(), Error> {
        self.fill(&mut record).map_err(|problem| fault(line, problem))?;
        if !self.has_noted_kept_k && self.migrates(&record) {
            self.note_kept_k(line);
        }
        if let Some(foul) = self.entry.last_foul() {
            self.entry.moves.pop();
            self.note(line, &format!("left out the last move, since {foul}"));
        }
        let row = self.plan.keep.then_some(&record.fields);
        self.listener.entry(&self.entry, row).map_err(Error::Write)
    }

    fn note(&mut self, line: u64, text: &str) {
        self.listener.note(line, text);
    }
}

impl<'a> Importer<'a> {
    pub fn new(plan: &'a Plan, listener: &'a mut dyn Listener) -> Self {
        let start =
            Setup { rules: Rules::default(), symbols: Symbols::default(), grid: Grid::EMPTY };
        let entry = Entry { start, moves: Vec::new() };
        Self { plan, listener, entry, stated: None, meanings: [None; 128], has_noted_kept_k: false }
    }

    /// Makes `self.entry` the record's board or game, and takes the record's moves for it.
    fn fill(&mut self, record: &mut Record) -> Result<(), Problem> {
        let plan = self.plan;
        let size = record.size(plan.size())?;
        let Record { is_explicit, is_line, .. } = *record;
        let stated = Stated { size, settings: record.settings.clone(), is_explicit, is_line };
        // The first player that was found for one board is not that of the next.
        if plan.finds_first || self.stated.as_ref() != Some(&stated) {
            let mut settings = record.settings.clone().or(&plan.settings);
            settings.k = self.k_of(record, size)?;
            let (players, symbols) = settings.cast()?;
            self.entry.start =
                Setup { rules: settings.rules(size, players)?, symbols, grid: Grid::EMPTY };
            self.stated = Some(stated);
            self.meanings.fill(None);
        }
        self.fill_cells(record, size)?;
        if let Some(at) = record.moves.iter().position(|cell| cell.row.max(cell.col) >= 100) {
            return Err(format!("move {} is off every board", at + 1).into());
        }
        let mut kept = record.fields.iter();
        if kept.any(|(name, value)| name.contains(UNDECODED) || value.get().contains(UNDECODED)) {
            return Err(format!("text to keep {NOT_UTF8}").into());
        }
        let must_find_first = plan.finds_first && record.settings.first.is_none();
        if must_find_first && let Some(board) = self.entry.fitted_start() {
            self.entry.start.rules = board.rules();
        }
        self.entry.moves = std::mem::take(&mut record.moves);
        Ok(())
    }

    /// `-k 5` alone migrates stored lines, among which the games on small boards must stay as they are.
    fn migrates(&self, record: &Record) -> bool {
        let is_migration = self.plan.settings == Settings { k: Some(5), ..Settings::default() };
        is_migration && record.is_line && record.settings.k.is_none()
    }

    /// Says so if five in a row would fit the entry's board, and the migration has kept its k.
    fn note_kept_k(&mut self, line: u64) {
        let size = self.entry.start.rules.size();
        let k = self.entry.start.rules.k();
        if k < 5 && size.longer_side() >= 5 {
            self.has_noted_kept_k = true;
            self.note(
                line,
                &format!("-k 5 alone leaves {size} at k {k}; to change it, add --size"),
            );
        }
    }

    /// The record's k, or the flag's, or the k that its rules imply; `None` for the default.
    fn k_of(&self, record: &Record, size: Size) -> Result<Option<usize>, Cause> {
        let flags = &self.plan.settings;
        if record.settings.k.is_some() {
            return Ok(record.settings.k);
        }
        if self.migrates(record) {
            return Ok(Some(Rules::new(size).k()));
        }
        if flags.k.is_some() {
            return Ok(flags.k);
        }
        match record.settings.variant {
            Some(variant) if record.is_explicit => {
                implied_k(size, variant).ok_or(Cause::AmbiguousK(size)).map(Some)
            }
            stated => Ok(stated.or(flags.variant).and_then(|variant| variant.usual_k(size))),
        }
    }

    fn fill_cells(&mut self, record: &Record, size: Size) -> Result<(), Problem> {
        let Setup { rules, symbols, grid } = &mut self.entry.start;
        // A record's own symbols overrule a named spelling, but not a list of marks.
        let spelling = match &self.plan.marks {
            Some(list @ Spelling::List(_)) => list,
            Some(named) if record.settings.symbols.is_none() => named,
            _ => &Spelling::LINE,
        };
        let depends_on_cell = matches!(spelling, Spelling::Numbered(_) | Spelling::Keypad);
        let rows = size.rows();
        let players = rules.player_count();
        let columns_up = |at: usize| size.index(Cell::new(rows - 1 - at % rows, at / rows));
        grid.numbers_mut()[..size.area()].fill(0);
        for (at, mark) in record.marks.as_bytes().enumerate() {
            let read = || spelling.read(text_of(mark), at, players, symbols);
            let meaning = match mark {
                &[byte] if !depends_on_cell => {
                    let known = &mut self.meanings[usize::from(byte)];
                    if known.is_none() {
                        *known = read();
                    }
                    *known
                }
                _ => read(),
            };
            let index = if self.plan.order == Some(Order::ColumnsUp) { columns_up(at) } else { at };
            let owner = match meaning {
                Some(Meaning::Empty) => None,
                Some(Meaning::Taken(player)) if player.number() <= players => Some(player),
                _ => return Err(unknown(text_of(mark), size.cell(index), spelling)),
            };
            grid.set(index, owner);
        }
        for (index, &owner) in record.setup.iter().enumerate() {
            grid.set(index, owner);
        }
        Ok(())
    }
}

fn unknown(mark: &str, cell: Cell, spelling: &Spelling) -> Problem {
    if mark.contains(UNDECODED) {
        return format!("cell {cell} {NOT_UTF8}").into();
    }
    let among = if *spelling == Spelling::Signed { " beside 1, -1 and 0" } else { "" };
    let cause = format!("cell {cell} holds {}, which is not a mark{among}", quoted(mark));
    Problem::with(cause, Clue::UnknownMark)
}

impl Entry {
    /// The entry's start, with the lowest first player for whom it is a valid board.
    fn fitted_start(&self) -> Option<Board> {
        let rules = self.start.rules;
        let mut orders = rules.players().filter_map(|first| rules.with_first(first).ok());
        orders.find_map(|rules| Setup { rules, ..self.start.clone() }.into_board().ok())
    }

    /// The game, if play can reach its start with someone moving first, and its moves are legal.
    pub(super) fn game(&self) -> Option<Game> {
        let mut game = Game::new(self.fitted_start()?);
        for &cell in &self.moves {
            game.play(cell).ok()?;
        }
        Some(game)
    }

    /// Under Renju a foul loses, so other programs' records may end in a foul. Here a foul is an
    /// illegal move.
    fn last_foul(&self) -> Option<IllegalMove> {
        if self.start.rules.variant() != Variant::RENJU {
            return None;
        }
        let (&last, earlier) = self.moves.split_last()?;
        let mut game = Game::new(self.start.clone().into_board().ok()?);
        for &cell in earlier {
            game.play(cell).ok()?;
        }
        game.play(last).err().filter(|refusal| matches!(refusal, IllegalMove::Forbidden(_)))
    }
}
