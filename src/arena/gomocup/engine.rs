//! The engine's side of the protocol.

use std::time::Duration;

use super::{ENGINE, RIVAL, numbers, place};
use crate::engine::Computer;
use crate::engine::search::SearchResult;
use crate::notation::{quoted, trim};
use crate::rules::{Board, Cell, Grid, Player, Rules, Size, Symbols, Variant};

/// The most memory that the program takes before it has any table, its code included.
const PROGRAM_BYTES: u64 = 6_500_000;

const ABOUT: &str = concat!("name=\"ttt\", version=\"", env!("CARGO_PKG_VERSION"), "\"");

pub(crate) enum Reply {
    Nothing,
    /// The answer, after any `MESSAGE` lines.
    Line(String),
    End,
}

/// The manager's limits, in milliseconds and bytes.
#[derive(Default)]
struct Limits {
    turn: Option<u64>,
    game: Option<u64>,
    left: Option<u64>,
    memory: Option<u64>,
    rule: u64,
}

/// One engine's side of the protocol. A command that fails leaves the game as it was.
pub(crate) struct EngineSide {
    computer: Computer,
    /// What the computer may use where the manager sets no limit.
    most_memory: usize,
    limits: Limits,
    /// `None` before `START`.
    size: Option<Size>,
    /// They need not be a valid board until the engine is to move, since any may be taken back.
    marks: Grid,
    /// Between a command that carries a list and its `DONE`: the marks so far, or the first fault.
    listed: Option<Result<Grid, String>>,
    /// Whether a move comes with a `MESSAGE` on the search behind it.
    explains: bool,
}

impl EngineSide {
    pub fn new(computer: Computer, explains: bool) -> Self {
        let (most_memory, limits) = (computer.memory, Limits::default());
        Self {
            computer,
            most_memory,
            limits,
            size: None,
            marks: Grid::EMPTY,
            listed: None,
            explains,
        }
    }

    pub fn hear(&mut self, line: &str) -> Reply {
        let line = trim(line);
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let done = match (&*command.to_ascii_uppercase(), rest.trim()) {
            ("", _) => Ok(None),
            ("END", _) => return Reply::End,
            ("INFO", rest) => {
                self.note(rest);
                Ok(None)
            }
            ("ABOUT", _) => Ok(Some(ABOUT.into())),
            ("START", side) => numbers(side).and_then(|[side]| self.start(side, side)),
            ("RECTSTART", sides) => numbers(sides).and_then(|[cols, rows]| self.start(rows, cols)),
            ("RESTART", _) => self.size().and_then(|size| self.start(size.rows(), size.cols())),
            ("DONE", _) if let Some(marks) = self.listed.take() => {
                marks.and_then(|marks| self.answer(&marks))
            }
            _ if let Some(marks) = self.listed.take() => {
                self.listed = Some(marks.and_then(|marks| self.list(&marks, line)));
                Ok(None)
            }
            ("BOARD", _) => {
                self.listed = Some(self.size().map(|_| Grid::EMPTY));
                Ok(None)
            }
            ("SWAP2BOARD", _) => {
                self.listed = Some(Err("the swap2 opening is not played here".into()));
                Ok(None)
            }
            ("BEGIN", _) if self.marks != Grid::EMPTY => Err("the game has begun already".into()),
            ("BEGIN", _) => self.answer(&Grid::EMPTY),
            ("TURN", place) => numbers(place).and_then(|[x, y]| self.turn(x, y)),
            ("TAKEBACK", place) => numbers(place).and_then(|[x, y]| self.take_back(x, y)),
            _ => return Reply::Line(format!("UNKNOWN command {}", quoted(command))),
        };
        done.unwrap_or_else(|cause| Some(format!("ERROR {cause}")))
            .map_or(Reply::Nothing, Reply::Line)
    }

    /// `INFO` gets no reply, whatever it says.
    fn note(&mut self, info: &str) {
        let (key, value) = info.split_once(char::is_whitespace).unwrap_or((info, ""));
        let Ok(value) = value.trim().parse::<i64>() else { return };
        let value = value.max(0) as u64;
        // The largest number of 32 bits stands for no limit.
        let time = Some(value).filter(|&time| time < i32::MAX as u64);
        match &*key.to_ascii_lowercase() {
            "timeout_turn" => self.limits.turn = time,
            "timeout_match" => self.limits.game = time,
            "time_left" => self.limits.left = time,
            "max_memory" => self.limits.memory = Some(value).filter(|&bytes| bytes > 0),
            "rule" => self.limits.rule = value,
            _ => {}
        }
    }

    fn start(&mut self, rows: usize, cols: usize) -> Done {
        let size = Size::new(rows, cols).ok().filter(|size| size.longer_side() >= 5);
        self.size = Some(size.ok_or("a side has 3 to 20 cells, and the longer at least 5")?);
        (self.marks, self.listed, self.limits.left) = (Grid::EMPTY, None, None);
        Ok(Some("OK".into()))
    }

    fn list(&self, marks: &Grid, line: &str) -> Result<Grid, String> {
        let [x, y, who] = numbers(line)?;
        let owner = Player::new(who).filter(|&who| who <= RIVAL);
        self.with_mark(marks, x, y, owner.ok_or("a mark is 1, the engine's, or 2")?)
    }

    fn take_back(&mut self, x: usize, y: usize) -> Done {
        let index = self.index(x, y)?;
        self.marks.get(index).ok_or(format!("{x},{y} is empty"))?;
        self.marks.set(index, None);
        Ok(Some("OK".into()))
    }

    /// Answers the rival's move, if the rules allow it.
    fn turn(&mut self, x: usize, y: usize) -> Done {
        let marks = self.with_mark(&self.marks, x, y, RIVAL)?;
        if let Some(before) = self.board(&self.marks, RIVAL)? {
            before.next_player().ok_or("the game is over")?;
            before.play_next(Cell::new(y, x)).map_err(|refusal| refusal.to_string())?;
        }
        self.answer(&marks)
    }

    /// The board with these marks, begun by whichever side leaves `mover` to move.
    fn board(&self, marks: &Grid, mover: Player) -> Result<Option<Board>, String> {
        let rules = self.rules()?;
        let begun_by = |first| {
            Board::from_grid(rules.with_first(first).ok()?, Symbols::default(), marks.clone()).ok()
        };
        let mut boards = [ENGINE, RIVAL].into_iter().filter_map(begun_by);
        Ok(boards.find(|board| board.next_player() != Some(mover.rival())))
    }

    /// Moves on a board with these marks, which then is the one being played.
    fn answer(&mut self, marks: &Grid) -> Done {
        let board = self.board(marks, ENGINE)?;
        let board = board.ok_or("no game of alternate turns leaves the engine to move here")?;
        let spare =
            self.limits.memory.map_or(u64::MAX, |bytes| bytes.saturating_sub(PROGRAM_BYTES));
        self.computer.memory = (spare / 2).min(self.most_memory as u64) as usize;
        self.computer.time = self.limits.time();
        let cell = self.computer.choose(&board).ok_or("the game is over")?;
        self.marks = self.with_mark(marks, cell.col, cell.row, ENGINE)?;

        let message = self.computer.last_search.as_ref().filter(|_| self.explains).map(|found| {
            let (SearchResult { depth, score, line }, nodes) = found;
            let line = Vec::from_iter(line.iter().map(|&at| place(board.rules().size().cell(at))));
            format!("MESSAGE depth {depth} score {score} nodes {nodes} line {}\n", line.join(" "))
        });
        Ok(Some(message.unwrap_or_default() + &place(cell)))
    }

    fn with_mark(&self, marks: &Grid, x: usize, y: usize, owner: Player) -> Result<Grid, String> {
        let (index, mut marks) = (self.index(x, y)?, marks.clone());
        if marks.get(index).is_some() {
            return Err(format!("{x},{y} is taken"));
        }
        marks.set(index, Some(owner));
        Ok(marks)
    }

    /// The protocol puts the column first.
    fn index(&self, x: usize, y: usize) -> Result<usize, String> {
        let (size, cell) = (self.size()?, Cell::new(y, x));
        size.contains(cell).then(|| size.index(cell)).ok_or(format!("{x},{y} is off the board"))
    }

    fn rules(&self) -> Result<Rules, String> {
        let rule = self.limits.rule;
        let variant = Variant::of_gomocup_rule(rule).ok_or(format!("rule {rule} is not played here; there are 0 (five or more), 1 (exactly five) and 4 (Renju)"))?;
        let rules =
            Rules::new(self.size()?).with_k(5).and_then(|rules| rules.with_variant(variant));
        rules.map_err(|cause| cause.to_string())
    }

    fn size(&self) -> Result<Size, String> {
        Ok(self.size.ok_or("START comes first")?)
    }
}

/// The reply to a command, if it has one, or the cause of an `ERROR`.
type Done = Result<Option<String>, String>;

impl Limits {
    /// The time to think: within the turn's limit and a share of the game's, less a margin for the pipe.
    fn time(&self) -> Option<Duration> {
        const MOVES_TO_PLAN_FOR: u64 = 20;
        let left = if self.game == Some(0) { None } else { self.left.or(self.game) };
        let allowed =
            self.turn.into_iter().chain(left.map(|left| left / MOVES_TO_PLAN_FOR)).min()?;
        Some(Duration::from_millis(allowed.saturating_sub(8 + allowed / 50).max(allowed / 4)))
    }
}
