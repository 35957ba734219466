//! The games that can be asked for by name.

use crate::notation::Settings;
use crate::rules::{Size, Variant};

pub(super) const OFFER: &str =
    "For another game, type tic-tac-toe, four in a row, gomoku or renju.";

/// `given`, with the board and rules of the game that has this name, however it is spaced.
pub(super) fn settings(name: &str, given: &Settings) -> Option<Settings> {
    let (rows, cols, k, variant) = match &*name.to_lowercase().replace([' ', '-'], "") {
        "tictactoe" => (3, 3, 3, Variant::PLAIN),
        "fourinarow" | "four" | "connectfour" => (6, 7, 4, Variant::GRAVITY),
        "gomoku" => (15, 15, 5, Variant::PLAIN),
        "renju" => (15, 15, 5, Variant::RENJU),
        _ => return None,
    };
    let size = Size::new(rows, cols).ok();
    Some(Settings { size, k: Some(k), variant: Some(variant), ..given.clone() })
}
