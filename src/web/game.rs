//! What the page asks about a game. Each request carries its whole game as a game line.

use std::fmt::Display;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::engine::review::{losing_move, prove_game};
use crate::engine::solver::{check_players, solver};
use crate::engine::{Budget, Computer, Level};
use crate::notation::json::{Status, pair};
use crate::notation::{Settings, parse_variant};
use crate::rng::Rng;
use crate::rules::{Board, Cell, Game, Size, Symbol};

/// For one search's tables, in bytes.
const MEMORY: usize = 32 << 20;
/// A review gets this many times a move's time in all.
const REVIEW_TIMES: u32 = 4;

/// Why the game says no to a request.
pub(super) struct Refused(pub String);

impl<T: Display> From<T> for Refused {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

type Reply = Result<Value, Refused>;

/// All that the page shows of a game.
fn view(game: &Game) -> Value {
    let board = game.board();
    let moves: Vec<[usize; 2]> = game.moves().iter().copied().map(pair).collect();
    json!({
        "game": game.to_string(),
        "status": Status::of(board),
        "moves": moves,
        "next_first": board.rules().turn_after(1).number(),
    })
}

#[derive(Deserialize)]
pub(super) struct NewGame {
    rows: usize,
    cols: usize,
    k: usize,
    #[serde(default)]
    rules: Vec<String>,
    symbols: Vec<String>,
    first: Option<usize>,
    #[serde(default)]
    shuffle: bool,
}

impl NewGame {
    pub fn start(self, mut rng: Rng) -> Reply {
        let symbols: Vec<Symbol> =
            self.symbols.iter().map(|text| Symbol::new(text)).collect::<Result<_, _>>()?;
        let settings = Settings {
            size: Some(Size::new(self.rows, self.cols)?),
            k: Some(self.k),
            variant: (!self.rules.is_empty())
                .then(|| parse_variant(&self.rules.join(",")))
                .transpose()?,
            players: None,
            first: self.first.or_else(|| Some(1 + rng.below(symbols.len()))),
            symbols: Some(symbols),
        };
        let (rules, symbols) = settings.resolve()?;
        let symbols =
            if self.shuffle { symbols.shuffled(rules.player_count(), &mut rng) } else { symbols };
        Ok(view(&Game::new(Board::empty(rules, symbols))))
    }
}

#[derive(Deserialize)]
pub(super) struct GameRequest {
    game: String,
    /// A move to make.
    play: Option<[usize; 2]>,
    /// The players whose last move is to be taken back, with all that followed it.
    undo: Option<Vec<usize>>,
    #[serde(default)]
    level: Level,
}

// A request that needs a search is checked at once. The search comes back as a closure, which
// takes its time once a core is free.
impl GameRequest {
    pub fn change(self) -> Reply {
        let mut game: Game = self.game.parse()?;
        if let Some(players) = self.undo {
            game.undo_turn_of(|player| players.contains(&player.number()))
                .ok_or("there is no move of yours to take back")?;
        }
        if let Some([row, col]) = self.play {
            game.play(Cell::new(row, col))?;
        }
        Ok(view(&game))
    }

    /// The game after the computer's move.
    pub fn computer_move(self, rng: Rng) -> Result<impl FnOnce(Duration) -> Reply, Refused> {
        let mut game: Game = self.game.parse()?;
        game.board().turn()?;
        Ok(move |time| {
            let rng = rng.fork(game.board().move_count() as u64);
            let mut computer = Computer::with_rng(self.level, rng).with_time(time);
            computer.memory = MEMORY;
            game.play(computer.choose(game.board()).expect("the game is not over"))?;
            Ok(view(&game))
        })
    }

    /// The move that lost, or null if none is proved to have.
    pub fn losing_move(self) -> Result<impl FnOnce(Duration) -> Reply, Refused> {
        let game: Game = self.game.parse()?;
        check_players(game.board())?;
        Ok(move |time| {
            let end = Instant::now() + time * REVIEW_TIMES;
            let steps = prove_game(
                &game,
                &mut *solver(game.board(), 1, MEMORY),
                Budget::time(time),
                &mut |_| Instant::now() < end,
            );
            Ok(json!(losing_move(&steps).map(|step| json!({
                "ply": step.ply,
                "player": step.player.number(),
                "better": step.better().map(pair),
                "is_first": step.before.is_some(),
            }))))
        })
    }
}
