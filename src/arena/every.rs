//! Every game that a bot can be led into.

use std::collections::{BTreeMap, HashMap};

use super::referee::{BotMove, FinishedGame};
use crate::rules::{Bits, Board, Game, Lines, MAX_WORDS, Player};

const MAX_GAMES: u64 = 1_000_000;
/// The bot is asked about this many positions at a time.
const BATCH: usize = 512;

#[derive(Debug, thiserror::Error)]
#[error("every would play more than 1,000,000 games; start it later in the game, with --openings")]
pub(crate) struct TooMany;

/// A position as each player's cells, which takes a quarter of a board's memory.
type Key = [[u64; MAX_WORDS]; 2];

/// A position, by the first moves that lead to it from a start, as indices of cells.
struct Reached {
    moves: Vec<u16>,
    /// The games that reach it.
    games: u64,
}

/// A bot's answer to each position that it can be led into.
#[derive(Default)]
pub(crate) struct Strategy {
    /// By the empty board of the position's game.
    answers: HashMap<Board, HashMap<Key, BotMove>>,
    /// The games that the explored starts lead to.
    games: u64,
}

impl Strategy {
    /// Learns the bot's answers as player `bot` from `start` on, a ply at a time.
    /// `ask` answers a list of games, each the first that leads to its position.
    pub fn explore<E: From<TooMany>>(
        &mut self,
        start: &Game,
        bot: Player,
        mut ask: impl FnMut(&[Game]) -> Result<Vec<BotMove>, E>,
    ) -> Result<(), E> {
        if self.games.saturating_add(fewest_games(start.board(), bot)) > MAX_GAMES {
            return Err(TooMany.into());
        }
        let answers = self.answers.entry(empty_board(start.board())).or_default();
        // Each position of this ply, with the number of games that reach it. They all count
        // among `self.games` already, so the limit is met as early as it can be known.
        let mut ply: Vec<Reached> = vec![Reached { moves: Vec::new(), games: 1 }];
        self.games += 1;
        while !ply.is_empty() {
            let mut next: BTreeMap<Key, Reached> = BTreeMap::new();
            for batch in ply.chunks(BATCH) {
                let played: Vec<Game> =
                    batch.iter().map(|reached| game_at(start, &reached.moves)).collect();
                let is_new = |game: &&Game| {
                    game.board().next_player() == Some(bot)
                        && !answers.contains_key(&key(game.board()))
                };
                let new: Vec<Game> = played.iter().filter(is_new).cloned().collect();
                answers.extend(new.iter().map(|game| key(game.board())).zip(ask(&new)?));
                for (board, Reached { moves: so_far, games }) in
                    played.iter().map(Game::board).zip(batch)
                {
                    let position = key(board);
                    let moves: Vec<_> =
                        match answers.get(&position).filter(|_| board.next_player() == Some(bot)) {
                            Some(answer) => answer.iter().copied().collect(),
                            None => board.legal_moves().collect(),
                        };
                    self.games += games * moves.len().saturating_sub(1) as u64;
                    for cell in moves {
                        let after = board.play_next(cell).expect("the move is legal");
                        if after.outcome().is_none() {
                            let moves = || {
                                [&so_far[..], &[board.rules().size().index(cell) as u16]].concat()
                            };
                            next.entry(key(&after))
                                .or_insert_with(|| Reached { moves: moves(), games: 0 })
                                .games += games;
                        }
                    }
                    if self.games > MAX_GAMES {
                        return Err(TooMany.into());
                    }
                }
            }
            ply = next.into_values().collect();
        }
        Ok(())
    }

    /// Visits each game from an explored start, in the order of the other player's moves.
    pub fn each_game<E>(
        &self,
        played: &mut FinishedGame,
        bot: Player,
        visit: &mut impl FnMut(&FinishedGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let board = played.game.board();
        let moves = match board.next_player() {
            None => return visit(played),
            Some(player) if player != bot => board.legal_moves().collect(),
            Some(_) => match &self.answers[&empty_board(board)][&key(board)] {
                Ok(cell) => vec![*cell],
                Err(forfeit) => {
                    let (game, forfeit): (Game, _) = (played.game.clone(), Some(forfeit.clone()));
                    return visit(&FinishedGame { game, forfeit, seats: played.seats.clone() });
                }
            },
        };
        moves.into_iter().try_for_each(|cell| {
            played.game.play(cell).expect("the move is legal");
            self.each_game(played, bot, visit)?;
            played.game.undo();
            Ok(())
        })
    }
}

/// How many games there are at least, if the bot forfeits none: the choices of the other
/// player before anyone can have a line. Only in a positional game is each empty cell a choice.
fn fewest_games(start: &Board, bot: Player) -> u64 {
    let Some(rules) = start.rules().positional() else { return 1 };
    let lines = Lines::new(*rules);
    let empty: Bits<MAX_WORDS> = start.grid().holding(rules.size(), None);
    let needs = rules.players().flat_map(|player| {
        let open = empty | start.grid().holding(rules.size(), Some(player));
        lines.made(player, open).map(|line| (line & empty).len())
    });
    let plies = needs.min().map_or(empty.len(), |marks| empty.len().min(2 * marks - 1));
    let choices = (0..plies).filter(|ply| rules.turn_after(start.move_count() + ply) != bot);
    choices.fold(1, |games: u64, ply| games.saturating_mul((empty.len() - ply) as u64))
}

fn empty_board(board: &Board) -> Board {
    Board::empty(board.rules(), board.symbols().clone())
}

fn key(board: &Board) -> Key {
    [Player::ONE, Player::TWO]
        .map(|player| board.grid().holding(board.rules().size(), Some(player)).0)
}

fn game_at(start: &Game, moves: &[u16]) -> Game {
    let (mut game, size) = (start.clone(), start.board().rules().size());
    moves.iter().for_each(|&index| game.play(size.cell(index.into())).expect("the move is legal"));
    game
}
