//! Boards as JSON objects.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::error::Cause;
use crate::rules::{Board, Cell, Outcome, Player, RuleParts};

/// The `"board"` string of a JSON object, or else its `"record"` string.
pub(crate) fn line_string(object: &str) -> Result<String, Cause> {
    #[derive(Deserialize)]
    struct WithLine<'a> {
        board: Option<String>,
        // Beside a board it is the user's own key, of any type.
        #[serde(borrow)]
        record: Option<&'a RawValue>,
    }
    let bad = |error: serde_json::Error| Cause::Json(without_place(&error));
    match serde_json::from_str(object).map_err(bad)? {
        WithLine { board: Some(line), .. } => Ok(line),
        WithLine { record: Some(line), .. } => serde_json::from_str(line.get()).map_err(bad),
        _ => Err(Cause::Json("it has neither".into())),
    }
}

/// A JSON error's cause alone: its line number counts from the wrong place.
pub(crate) fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause)
        .chars()
        .take(120)
        .collect()
}

/// A cell as `[R,C]`.
pub(crate) fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

/// Writes a share of the point, with no decimals for all of it or none.
pub(crate) fn share<S: Serializer>(share: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if [0.0, 1.0].contains(share) {
        serializer.serialize_u8(*share as u8)
    } else {
        serializer.serialize_f64(*share)
    }
}

/// Everything about a board. Keys print in this order; new ones go last.
#[derive(Serialize)]
pub(crate) struct Status<'a> {
    board: String,
    rows: usize,
    cols: usize,
    k: usize,
    players: usize,
    first: usize,
    symbols: Vec<&'a str>,
    cells: Vec<Vec<Option<usize>>>,
    moves: usize,
    state: &'static str,
    next: Option<usize>,
    winner: Option<usize>,
    line: Vec<[usize; 2]>,
    rules: &'static [&'static str],
    legal: Vec<[usize; 2]>,
}

impl<'a> Status<'a> {
    pub fn of(board: &'a Board) -> Self {
        let rules = board.rules();
        let RuleParts { size, k, players, first, variant } = rules.parts();
        let (rows, cols) = (size.rows(), size.cols());
        let number_at = |row, col| board.mark(Cell::new(row, col)).map(Player::number);
        let (state, winner) = match board.outcome() {
            None => ("playing", None),
            Some(Outcome::Won(winner)) => ("won", Some(winner.number())),
            Some(Outcome::Draw) => ("draw", None),
        };
        Self {
            board: board.to_string(),
            rows,
            cols,
            k,
            players,
            first: first.number(),
            symbols: rules.players().map(|player| board.symbol(player)).collect(),
            cells: (0..rows)
                .map(|row| (0..cols).map(|col| number_at(row, col)).collect())
                .collect(),
            moves: board.move_count(),
            state,
            next: board.next_player().map(Player::number),
            winner,
            line: board.winning_cells().into_iter().map(pair).collect(),
            rules: variant.names(),
            legal: board.legal_moves().map(pair).collect(),
        }
    }
}
