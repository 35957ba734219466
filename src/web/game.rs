//! What the page asks about a game. Each request carries its whole game as a game line.

use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::view::view;
use crate::engine::review::{Step, losing_move, prove_game, rate, worst_move};
use crate::engine::solver::{check_players, solver};
use crate::engine::{Budget, Computer, Level, Meter};
use crate::notation::json::pair;
use crate::rng::Rng;
use crate::rules::{Cell, Game, Outcome, Player};

/// For one search's tables, in bytes.
const MEMORY: usize = 32 << 20;
/// A review gets this many times a move's time in all.
const REVIEW_TIMES: u32 = 4;

/// Why the game says no to a request.
pub(super) struct Refused {
    pub cause: String,
    /// The name of the form's field that is at fault.
    pub field: Option<String>,
}

impl Refused {
    pub fn in_field(field: &str, cause: impl Display) -> Self {
        Self { cause: cause.to_string(), field: Some(field.into()) }
    }
}

impl<T: Display> From<T> for Refused {
    fn from(cause: T) -> Self {
        Self { cause: cause.to_string(), field: None }
    }
}

pub(super) type Reply = Result<Value, Refused>;

#[derive(Deserialize)]
pub(super) struct GameRequest {
    game: String,
    /// How many of its moves to keep.
    keep: Option<usize>,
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
        while self.keep.is_some_and(|keep| game.moves().len() > keep) {
            game.undo();
        }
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
            Ok(json!(losing_move(&prove(&game, time, time * REVIEW_TIMES)).map(|step| json!({
            "ply": step.ply,
            "player": step.player.number(),
            "better": step.better().map(pair),
            "is_first": step.before.is_some(),
            }))))
        })
    }

    /// Each move's score for player 1 and a better move, and the ply that lost if one can be named.
    pub fn analyse(self) -> Result<impl FnOnce(Duration) -> Reply, Refused> {
        let game: Game = self.game.parse()?;
        check_players(game.board())?;
        Ok(move |time: Duration| {
            let steps = prove(&game, time / 4, time);
            let unproved = 1 + steps.iter().filter(|step| step.before.is_none()).count() as u32;
            let ratings = rate(
                &game,
                &steps,
                Budget::time((time * (REVIEW_TIMES - 1) / unproved).min(time / 4)),
                &mut Meter::new(Budget::UNLIMITED),
            );
            let proved = losing_move(&steps);
            let estimated = || worst_move(&steps, &ratings, proved?.player).map(|(step, _)| step);
            let losing = proved.filter(|step| step.before.is_some()).or_else(estimated).or(proved);
            let moves = steps.iter().zip(&ratings).map(|(step, rating)| {
                let for_one =
                    |score: f64| if step.player == Player::ONE { score } else { 1.0 - score };
                json!({
                "before": for_one(rating.before),
                "after": for_one(rating.after),
                "suggested": rating.suggested.map(pair),
                "is_proved": step.before.is_some() && step.after.is_some(),
                })
            });
            let was_lost =
                losing.is_none() && matches!(game.board().outcome(), Some(Outcome::Won(_)));
            Ok(
                json!({ "moves": moves.collect::<Vec<Value>>(), "losing": losing.map(|step| step.ply), "was_lost_from_start": was_lost }),
            )
        })
    }
}

fn prove(game: &Game, for_each: Duration, for_all: Duration) -> Vec<Step> {
    let meter = &mut Meter::new(Budget::time(for_all));
    prove_game(game, &mut *solver(game.board(), 1, MEMORY), Budget::time(for_each), meter)
}
