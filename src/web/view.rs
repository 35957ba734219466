//! All that the page shows of a game. It holds no rule, so it is told what each tap would do.

use serde_json::{Value, json};

use crate::notation::json::{Status, pair};
use crate::render::caption::rules_in_words;
use crate::rules::{Board, Cell, Game, IllegalMove};

pub(super) fn view(game: &Game) -> Value {
    let (board, size) = (game.board(), game.board().rules().size());
    let moves: Vec<[usize; 2]> = game.moves().iter().copied().map(pair).collect();
    let taps: Vec<Value> = size.cells().map(|cell| tap(board, cell)).collect();
    json!({
        "game": game.to_string(),
        "status": Status::of(board),
        "moves": moves,
        "next_first": board.rules().turn_after(1).number(),
        "goal": rules_in_words(board),
        "falls": board.rules().variant().has_gravity(),
        "taps": taps.chunks(size.cols()).collect::<Vec<&[Value]>>(),
    })
}

/// The move that a tap on this cell makes, or why it makes none.
fn tap(board: &Board, cell: Cell) -> Value {
    let cell = board.drop_into(cell.col).unwrap_or(cell);
    match board.play_next(cell) {
        Ok(_) => json!({ "move": pair(cell) }),
        Err(IllegalMove::Forbidden(foul)) => {
            json!({ "refusal": format!("That would be {foul}, which is forbidden."), "is_forbidden": true })
        }
        Err(IllegalMove::ColumnFull(_)) => json!({ "refusal": "That column is full." }),
        Err(IllegalMove::GameOver(_)) => json!({ "refusal": "The game is over." }),
        Err(_) => json!({ "refusal": "That cell is taken." }),
    }
}
