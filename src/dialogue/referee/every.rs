//! Every game that a bot can be led into.

use std::collections::{BTreeMap, HashMap};

use super::{Answer, FinishedGame};
use crate::rules::{Bits, Board, Game, Grid, Lines, MAX_WORDS, Player};

const MAX_GAMES: u64 = 1_000_000;
/// The bot is asked about this many positions at a time.
const BATCH: usize = 512;

#[derive(Debug, thiserror::Error)]
#[error("every would play more than 1,000,000 games; start it later in the game, with --openings")]
pub(crate) struct TooMany;

/// A position as each player's cells, which takes a quarter of a board's memory.
type Key = [[u64; MAX_WORDS]; 2];

/// A bot's answer to each position that it can be led into.
#[derive(Default)]
pub(crate) struct Strategy {
    /// By the empty board of the position's game.
    answers: HashMap<Board, HashMap<Key, Answer>>,
    /// The games that the explored starts lead to.
    games: u64,
}

impl Strategy {
    /// Learns the bot's answers as player `bot` from `start` on, a ply at a time.
    /// `ask` answers a list of boards, none of which it has seen before.
    pub fn explore<E: From<TooMany>>(
        &mut self,
        start: &Board,
        bot: Player,
        mut ask: impl FnMut(&[Board]) -> Result<Vec<Answer>, E>,
    ) -> Result<(), E> {
        if self.games.saturating_add(fewest_games(start, bot)) > MAX_GAMES {
            return Err(TooMany.into());
        }
        let answers = self.answers.entry(empty_board(start)).or_default();
        // Each position of this ply, with the number of games that reach it. They all count
        // among `self.games` already, so the limit is met as early as it can be known.
        let mut ply: Vec<(Key, u64)> = vec![(key(start), 1)];
        self.games += 1;
        while !ply.is_empty() {
            let mut next: BTreeMap<Key, u64> = BTreeMap::new();
            for batch in ply.chunks(BATCH) {
                let boards: Vec<Board> =
                    batch.iter().map(|(key, _)| board_at(start, key)).collect();
                let is_new = |board: &&Board| {
                    board.next_player() == Some(bot) && !answers.contains_key(&key(board))
                };
                let new: Vec<Board> = boards.iter().filter(is_new).cloned().collect();
                answers.extend(new.iter().map(key).zip(ask(&new)?));

                for (board, &(position, games)) in boards.iter().zip(batch) {
                    let moves: Vec<_> =
                        match answers.get(&position).filter(|_| board.next_player() == Some(bot)) {
                            Some(answer) => answer.iter().copied().collect(),
                            None => board.legal_moves().collect(),
                        };
                    self.games += games * moves.len().saturating_sub(1) as u64;
                    let afters = moves.into_iter().filter_map(|cell| board.play_next(cell).ok());
                    for after in afters.filter(|after| after.outcome().is_none()) {
                        *next.entry(key(&after)).or_default() += games;
                    }
                    if self.games > MAX_GAMES {
                        return Err(TooMany.into());
                    }
                }
            }
            ply = next.into_iter().collect();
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
                    return visit(&FinishedGame { game, forfeit, rotation: played.rotation });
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
/// player before anyone can have a line. Only under plain rules is each empty cell a choice.
fn fewest_games(start: &Board, bot: Player) -> u64 {
    let Some(rules) = start.rules().plain() else { return 1 };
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

/// The position with this key in `start`'s game.
fn board_at(start: &Board, key: &Key) -> Board {
    let mut grid = Grid::EMPTY;
    for (player, &marks) in start.rules().players().zip(key) {
        Bits(marks).into_iter().for_each(|index| grid.set(index, Some(player)));
    }
    Board::from_grid(start.rules(), start.symbols().clone(), grid).expect("play reached it")
}
