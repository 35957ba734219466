//! The computer player.

mod hard;
mod heuristics;
mod level;
mod playouts;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::boards::LineBoard;
use super::book::Books;
use super::search::SearchResult;
use super::{Budget, Meter};
use crate::rng::Rng;
use crate::rules::{Board, Cell};
use hard::Hard;
pub use level::Level;

/// The computer player, for any board and any number of players.
///
/// Keep one for a whole game: what it learns for one move helps with the next.
///
/// ```
/// use ttt::{Board, Cell, Computer, Level};
///
/// let board: Board = "XX./O../...".parse()?;
/// let block = Computer::new(Level::Hard).with_seed(1).choose(&board);
/// assert_eq!(block, Some(Cell::new(0, 2)));
/// # Ok::<(), ttt::ParseError>(())
/// ```
pub struct Computer {
    level: Level,
    pub(crate) time: Option<Duration>,
    /// Another thread sets this to cut that time short.
    pub(crate) interrupt: Option<&'static AtomicBool>,
    /// The most bytes for remembering positions.
    pub(crate) memory: usize,
    pub(crate) books: Books,
    pub(crate) rng: Rng,
    hard: Option<Box<Hard>>,
    /// Kept from move to move, as it is quicker to update than to build.
    lines: Option<Box<LineBoard>>,
    /// Why the hard level chose its last move, in a game of two players, and the nodes that it took.
    pub(crate) last_search: Option<(SearchResult, u64)>,
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Computer");
        fields.field("level", &self.level).field("time", &self.time).finish_non_exhaustive()
    }
}

impl Computer {
    /// A player that does a fixed amount of work for each move, and varies among equal moves.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            time: None,
            interrupt: None,
            memory: 64 << 20,
            books: Books::BUILT_IN,
            rng: Rng::new(None),
            hard: None,
            lines: None,
            last_search: None,
        }
    }

    /// Makes its choices repeat on any machine, unless it plays by the clock.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { rng: Rng::new(Some(seed)), ..self }
    }

    pub(crate) fn with(rng: Rng, time: Option<Duration>) -> Self {
        Self { rng, time, ..Self::new(Level::default()) }
    }

    /// Plays by the clock, with this much time for a move.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// A move for the player whose turn it is; `None` if the game is over.
    pub fn choose(&mut self, board: &Board) -> Option<Cell> {
        self.choose_at(self.level, board)
    }

    /// As [`Computer::choose`], at another level than its own.
    pub(crate) fn choose_at(&mut self, level: Level, board: &Board) -> Option<Cell> {
        board.next_player()?;
        let rules = board.rules();
        let rng = &mut self.rng;
        // Fixed work is never cut short, so that it repeats.
        let interrupt = if self.time.is_some() { self.interrupt } else { None };
        let goes_on = &mut |_| !interrupt.is_some_and(|flag| flag.load(Relaxed));
        let budget = self.time.map_or(Budget::UNLIMITED, Budget::time);
        let meter = &mut Meter::watched(budget, goes_on);
        self.last_search = None;

        if level == Level::Random {
            let legal = board.legal_cells();
            let chosen = legal.into_iter().nth(rng.below(legal.len()))?;
            return Some(rules.size().cell(chosen));
        }
        if self.lines.as_ref().is_some_and(|lines| lines.rules() != rules) {
            self.lines = None;
        }
        let lines = self.lines.get_or_insert_with(|| Box::new(LineBoard::new(board)));
        lines.set(board);
        let cell = match level {
            Level::Easy => heuristics::easy(lines, rng),
            Level::Medium => heuristics::medium(lines, rng),
            _ if rules.player_count() > 2 => playouts::choose(lines, meter, rng),
            _ => {
                if self.hard.as_ref().is_some_and(|hard| !hard.suits(rules, self.memory)) {
                    self.hard = None;
                }
                let new = || Box::new(Hard::new(board, self.memory, self.books.clone()));
                let hard = self.hard.get_or_insert_with(new);
                let found = hard.choose(board, lines, meter, rng);
                let cell = found.line[0];
                self.last_search = Some((found, meter.nodes));
                cell
            }
        };
        Some(rules.size().cell(cell))
    }
}
