//! Refereeing games between bots. How a bot is asked for a move is the caller's business.

mod answer;
mod every;
mod standings;

use crate::rules::{Board, Cell, Game, Outcome, Player};
pub(crate) use answer::read_answer;
pub(crate) use every::{Strategy, TooMany};
pub(crate) use standings::Standings;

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

/// Why a bot made no legal move. The cause is safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Forfeit {
    pub ending: Ending,
    pub cause: String,
}

/// A bot's legal move, or the lack of one.
pub(crate) type Answer = Result<Cell, Forfeit>;

/// A game that has ended, by the rules or by a forfeit of the player to move.
pub(crate) struct FinishedGame {
    pub game: Game,
    pub forfeit: Option<Forfeit>,
    /// How many seats the bots have moved round from the order in which they were given.
    pub rotation: usize,
}

/// Which of the bots, in their given order, sits as `player` on this board.
pub(crate) fn bot_of(board: &Board, player: Player, rotation: usize) -> usize {
    (player.index() + rotation) % board.rules().player_count()
}

impl FinishedGame {
    /// Plays a game out. `ask` gets the bot whose turn it is, and the board.
    pub fn referee(
        mut game: Game,
        rotation: usize,
        mut ask: impl FnMut(usize, &Board) -> Answer,
    ) -> Self {
        while let Some(player) = game.board().next_player() {
            match ask(bot_of(game.board(), player, rotation), game.board()) {
                Ok(cell) => game.play(cell).expect("an answer is a legal move"),
                Err(forfeit) => return Self { game, forfeit: Some(forfeit), rotation },
            }
        }
        Self { game, forfeit: None, rotation }
    }

    pub fn bot_of(&self, player: Player) -> usize {
        bot_of(self.game.board(), player, self.rotation)
    }

    /// The player who forfeited.
    pub fn culprit(&self) -> Option<Player> {
        self.game.board().next_player()
    }

    /// A forfeit gives the game to the other of two players, and to nobody among more.
    pub fn result(&self) -> Option<Outcome> {
        let (board, rules) = (self.game.board(), self.game.board().rules());
        let by_forfeit = || Outcome::Won(rules.turn_after(board.move_count() + 1));
        board.outcome().or_else(|| (rules.player_count() == 2).then(by_forfeit))
    }

    pub fn ending(&self) -> Ending {
        match (&self.forfeit, self.game.board().outcome()) {
            (Some(forfeit), _) => forfeit.ending,
            (None, Some(Outcome::Draw)) => Ending::Full,
            (None, _) => Ending::Line,
        }
    }
}
