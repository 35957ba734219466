//! Printing the board line and the game line: the one spelling that each has.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use super::settings::implied_k;
use crate::rules::{Board, Cell, Game, Grid, Outcome, Player, RuleParts, Rules, Size, Symbols};

/// Appends a game line, or with no moves a board line. Neither marks nor moves need be legal.
pub(crate) fn write(
    out: &mut Vec<u8>,
    rules: Rules,
    symbols: &Symbols,
    start: &Grid,
    moves: &[Cell],
) {
    let has_cells = moves.is_empty() || *start != Grid::EMPTY;
    if has_cells {
        let letter = |number: u8| if number == 0 { b'_' } else { b'0' + number };
        out.extend(start.numbers(rules.size()).iter().flat_map(|&number| [letter(number), b' ']));
    }
    for cell in moves {
        write_number(out, cell.row);
        out.push(b',');
        write_number(out, cell.col);
        out.push(b' ');
    }
    // The last cell or move has no space after it.
    out.pop();
    write_settings(out, rules, symbols, has_cells);
}

/// Appends the settings that differ from their defaults, each after a space.
/// The default size is the square that the cells make, and 3x3 on a line without cells.
pub(crate) fn write_settings(out: &mut Vec<u8>, rules: Rules, symbols: &Symbols, has_cells: bool) {
    let size = rules.size();
    let is_implied = size == Size::default() || (has_cells && size.is_square());
    if !is_implied {
        write_setting(out, " size=", size.rows());
        write_setting(out, "x", size.cols());
    }
    write_settings_after_size(out, rules, symbols);
}

fn write_setting(out: &mut Vec<u8>, key: &str, value: usize) {
    out.extend_from_slice(key.as_bytes());
    write_number(out, value);
}

fn write_settings_after_size(out: &mut Vec<u8>, rules: Rules, symbols: &Symbols) {
    let RuleParts { size, k, players, first, variant } = rules.parts();
    let defaults = Rules::new(size);
    if Some(k) != implied_k(size, variant) {
        write_setting(out, " k=", k);
    }
    if variant != defaults.variant() {
        // No variant has more than two names.
        for (name, before) in variant.names().iter().zip([" rules=", ","]) {
            out.extend_from_slice(before.as_bytes());
            out.extend_from_slice(name.as_bytes());
        }
    }
    if players != defaults.player_count() {
        write_setting(out, " players=", players);
    }
    if first != defaults.first() {
        write_setting(out, " first=", first.number());
    }
    if !symbols.is_default() {
        for player in rules.players() {
            out.extend_from_slice(if player == Player::ONE { b" symbols=" } else { b"," });
            out.extend_from_slice(symbols.of(player).as_bytes());
        }
    }
}

/// Appends the spelling `XO./.X./..O`, with the settings that this leaves unsaid.
pub(crate) fn write_in_rows(out: &mut Vec<u8>, board: &Board) {
    let size = board.rules().size();
    let mut marks = ["."; Player::MAX + 1];
    for player in board.rules().players() {
        marks[player.number()] = board.symbol(player);
    }
    let mark = |&number: &u8| marks[usize::from(number)];
    let are_bytes = marks.iter().all(|mark| mark.len() == 1);
    for numbers in board.grid().numbers(size).chunks(size.cols()) {
        if are_bytes {
            out.extend(numbers.iter().map(|number| mark(number).as_bytes()[0]));
        } else {
            let row: Vec<&str> = numbers.iter().map(mark).collect();
            // Some symbols, such as the halves of a flag, would fuse into one character.
            let fuses = row.concat().graphemes(true).count() != row.len();
            out.extend_from_slice(row.join(if fuses { " " } else { "" }).as_bytes());
        }
        out.push(b'/');
    }
    // The last row has no slash after it.
    out.pop();
    write_settings_after_size(out, board.rules(), board.symbols());
}

/// Appends a number below 100, much more quickly than `write!` does.
pub(crate) fn write_number(out: &mut Vec<u8>, number: usize) {
    debug_assert!(number < 100);
    if number >= 10 {
        out.push(b'0' + (number / 10) as u8);
    }
    out.push(b'0' + (number % 10) as u8);
}

/// An outcome in one word: the winner's number, or `draw`.
pub(crate) fn outcome_word(outcome: Outcome) -> &'static str {
    outcome.winner().map_or("draw", player_word)
}

/// A search's result in one word, which may be `unknown`.
pub(crate) fn result_word(result: Option<Outcome>) -> &'static str {
    result.map_or("unknown", outcome_word)
}

/// A player's number as text.
pub(crate) fn player_word(player: Player) -> &'static str {
    static WORDS: [&str; Player::MAX] = ["1", "2", "3", "4", "5", "6"];
    WORDS[player.index()]
}

fn display(f: &mut fmt::Formatter<'_>, start: &Board, moves: &[Cell]) -> fmt::Result {
    let mut line = Vec::new();
    write(&mut line, start.rules(), start.symbols(), start.grid(), moves);
    f.pad(&String::from_utf8_lossy(&line))
}

/// Prints the board line.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, self, &[])
    }
}

/// Prints the game line.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, &self.start(), self.moves())
    }
}
