//! A game together with who plays it.

use serde::{Deserialize, Serialize};

use crate::engine::Level;
use crate::notation::Notation;
use crate::notation::json::pair;
use crate::render::Labels;
use crate::render::caption::rules_in_words;
use crate::rng::Rng;
use crate::rules::{Board, Cell, Game, IllegalMove, Outcome, Player};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredGame", try_from = "StoredGame")]
pub(crate) struct SeatedGame {
    /// Tells this game from another that is being played at the same time.
    pub(super) id: u32,
    computers: Vec<Player>,
    pub(super) level: Level,
    game: Game,
    /// How this session writes places. It is not stored.
    pub(super) notation: Notation,
}

impl SeatedGame {
    pub(super) fn new(game: Game, computers: Vec<Player>, level: Level, rng: &mut Rng) -> Self {
        Self {
            id: rng.below(1 << 31) as u32,
            computers,
            level,
            game,
            notation: Notation::Coordinates,
        }
    }

    /// The same players again: from `start`, or else with the next of them to begin.
    pub(super) fn rematch(&self, start: Option<Game>, rng: &mut Rng) -> Self {
        let rules = self.board().rules();
        let rules = rules.with_first(rules.turn_after(1)).expect("the next player is in the game");
        Self::new(
            start.unwrap_or_else(|| Game::new(Board::empty(rules, self.board().symbols().clone()))),
            self.computers.clone(),
            self.level,
            rng,
        )
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn last_move(&self) -> Option<Cell> {
        self.game.moves().last().copied()
    }

    pub fn is_computer(&self, player: Player) -> bool {
        self.computers.contains(&player)
    }

    pub fn has_people(&self) -> bool {
        self.board().rules().players().any(|player| !self.is_computer(player))
    }

    pub(super) fn is_computers_turn(&self) -> bool {
        self.board().next_player().is_some_and(|player| self.is_computer(player))
    }

    /// A player's symbol, marked if it is the computer's.
    pub fn name(&self, player: Player) -> String {
        let symbol = self.board().symbol(player);
        if self.is_computer(player) { format!("{symbol} (computer)") } else { symbol.into() }
    }

    /// Whose turn it is or how the game ended, and the rules.
    pub fn headline(&self) -> String {
        let (board, k) = (self.board(), self.board().rules().k());
        match (board.outcome(), board.next_player()) {
            (Some(Outcome::Won(winner)), _) if winner != board.last_mover() => {
                format!(
                    "{} wins: {} made {k} in a row!",
                    board.symbol(winner),
                    board.symbol(board.last_mover())
                )
            }
            (Some(Outcome::Won(winner)), _) => {
                format!("{} wins with {k} in a row!", board.symbol(winner))
            }
            (_, Some(player)) => {
                format!("{} to move. {}", self.name(player), rules_in_words(board))
            }
            _ => format!("Draw: nobody has {k} in a row."),
        }
    }

    /// Whether moves are made by column, as the board is then labelled.
    pub fn is_by_column(&self) -> bool {
        self.board().rules().variant().has_gravity() && self.notation != Notation::Numbers
    }

    /// The notation that labels the board, and in which the game speaks. Unless one was asked for,
    /// cells have numbers on boards where those fit a small terminal.
    pub fn notation(&self) -> Notation {
        let size = self.board().rules().size();
        let numbers_fit = size.rows().max(size.cols()) <= 10 && !self.is_by_column();
        match self.notation {
            Notation::Coordinates => Notation::numbers_if(numbers_fit),
            asked_for => asked_for,
        }
    }

    pub fn labels(&self) -> Labels {
        let notation = self.notation();
        Labels {
            coords: true,
            notation,
            numbers: notation == Notation::Numbers,
            move_numbers: false,
        }
    }

    /// Returns who moved.
    pub(super) fn play(&mut self, cell: Cell) -> Result<Player, IllegalMove> {
        let player = self.board().turn()?;
        self.game.play(cell)?;
        Ok(player)
    }

    /// Goes back to before a person's last move, and returns how many moves that undid.
    pub(super) fn undo(&mut self) -> Option<usize> {
        let computers = &self.computers;
        self.game.undo_turn_of(|player| !computers.contains(&player))
    }
}

/// A game in the state file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGame {
    id: u32,
    /// The line of the starting board, which holds the rules and the symbols.
    start: String,
    moves: Vec<[usize; 2]>,
    computer: Vec<usize>,
    level: Level,
}

impl From<SeatedGame> for StoredGame {
    fn from(seated: SeatedGame) -> Self {
        let computer = seated.computers.into_iter().map(Player::number).collect();
        let moves = seated.game.moves().iter().copied().map(pair).collect();
        Self {
            id: seated.id,
            start: seated.game.start().to_string(),
            moves,
            computer,
            level: seated.level,
        }
    }
}

impl TryFrom<StoredGame> for SeatedGame {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: StoredGame) -> Result<Self, Self::Error> {
        let start: Board = stored.start.parse()?;
        let computers: Option<_> =
            stored.computer.iter().map(|&number| start.rules().player(number)).collect();
        let computers = computers.ok_or("the computer plays someone who is not in the game")?;
        let mut seated = Self {
            id: stored.id,
            computers,
            level: stored.level,
            game: Game::new(start),
            notation: Notation::Coordinates,
        };
        for [row, col] in stored.moves {
            seated.play(Cell::new(row, col))?;
        }
        if seated.board().outcome().is_some() {
            return Err("the saved game is over".into());
        }
        Ok(seated)
    }
}
