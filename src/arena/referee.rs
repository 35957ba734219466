//! Refereeing games between bots. How a bot is asked for a move is the caller's business.

use crate::rules::{Cell, Game, Outcome, Player};

/// How a refereed game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    Line,
    Full,
    Illegal,
    Crash,
    Timeout,
}

/// What was wrong with an illegal answer.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fault {
    /// It was no move.
    Unreadable,
    /// It was a move that the rules do not allow.
    Refused,
}

/// Why a bot made no legal move. The cause is safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Forfeit {
    pub ending: Ending,
    pub fault: Option<Fault>,
    pub cause: String,
}

impl Forfeit {
    pub fn unreadable(cause: String) -> Self {
        Self { ending: Ending::Illegal, fault: Some(Fault::Unreadable), cause }
    }

    pub fn refused(cause: String) -> Self {
        Self { ending: Ending::Illegal, fault: Some(Fault::Refused), cause }
    }

    pub fn crash(cause: String) -> Self {
        Self { ending: Ending::Crash, fault: None, cause }
    }

    pub fn timeout(cause: String) -> Self {
        Self { ending: Ending::Timeout, fault: None, cause }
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

    pub fn ending(&self) -> Ending {
        match (&self.forfeit, self.game.board().outcome()) {
            (Some(forfeit), _) => forfeit.ending,
            (None, Some(Outcome::Draw)) => Ending::Full,
            (None, _) => Ending::Line,
        }
    }
}
