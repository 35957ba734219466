//! Refereeing games between bots. How a bot is asked for a move is the caller's business.

use crate::rules::{Cell, Game, Outcome, Player};

/// What a bot did in place of a legal move.
#[derive(Clone, Copy)]
pub(crate) enum Offence {
    /// Its answer was no move.
    Unreadable,
    /// It was a move that the rules do not allow.
    Refused,
    Crash,
    Timeout,
}

#[derive(Clone)]
pub(crate) struct Forfeit {
    pub offence: Offence,
    /// It is safe to print.
    pub cause: String,
}

impl Offence {
    pub fn because(self, cause: impl ToString) -> Forfeit {
        Forfeit { offence: self, cause: cause.to_string() }
    }
}

/// A bot's legal move, or the lack of one.
pub(crate) type BotMove = Result<Cell, Forfeit>;

/// A game that has ended, by the rules or by a forfeit of the player to move.
pub(crate) struct FinishedGame {
    pub game: Game,
    pub forfeit: Option<Forfeit>,
    /// By player: which of the bots it was, in their given order.
    pub seats: Vec<usize>,
}

impl FinishedGame {
    /// Plays a game out. `ask` gets the bot whose turn it is, and fails only if the referee does.
    pub fn referee<E>(
        mut game: Game,
        seats: Vec<usize>,
        mut ask: impl FnMut(usize, &Game) -> Result<BotMove, E>,
    ) -> Result<Self, E> {
        while let Some(player) = game.board().next_player() {
            match ask(seats[player.index()], &game)? {
                Ok(cell) => game.play(cell).expect("an answer is a legal move"),
                Err(forfeit) => return Ok(Self { game, forfeit: Some(forfeit), seats }),
            }
        }
        Ok(Self { game, forfeit: None, seats })
    }

    /// The player who forfeited.
    pub fn culprit(&self) -> Option<Player> {
        self.game.board().next_player()
    }

    /// A forfeit gives the game to the other of two players, and to nobody among more.
    pub fn result(&self) -> Option<Outcome> {
        let board = self.game.board();
        let by_forfeit =
            (board.rules().player_count() == 2).then(|| Outcome::Won(board.last_mover()));
        board.outcome().or(by_forfeit)
    }
}
