//! Reading what a bot printed.

use super::referee::{BotMove, Forfeit};
use crate::notation::{Move, ParseError, Quoted, mover_named, trim};
use crate::rules::{Board, Cell, Size};

const DEBUGGING: &str = "send debugging text to standard error, or start it with #";

/// Whether a line of a bot's is no answer, and is passed over.
pub(crate) fn is_comment(line: &str) -> bool {
    trim(line).is_empty() || trim(line).starts_with('#')
}

/// The legal move on `board` that `output` gives, as the next board or as a move.
pub(crate) fn read_answer(board: &Board, output: &[u8]) -> BotMove {
    read(board, output).map_err(Forfeit::illegal)
}

/// `cell`, if the player with this name may mark it.
pub(crate) fn legal_move(board: &Board, name: &str, cell: Cell) -> Result<Cell, String> {
    let played = mover_named(name, board).and_then(|player| board.play(player, cell));
    played.map(|_| cell).map_err(|cause| cause.to_string())
}

fn read(board: &Board, output: &[u8]) -> Result<Cell, String> {
    let text = str::from_utf8(output).map_err(|_| "the answer is not UTF-8 text")?;
    let mut lines = text.lines().filter(|line| !is_comment(line));
    let line =
        trim(lines.next().ok_or_else(|| format!("it printed no answer; {}", example(board)))?);
    if lines.next().is_some() {
        return Err(format!(
            "the answer has several lines: {}; {DEBUGGING}",
            Quoted::new(text.trim())
        ));
    }
    if let Some((name, cell)) = as_move(board, line) {
        return legal_move(board, name, cell);
    }
    let next: Board = line.parse().map_err(|cause: ParseError| {
        let is_mark = |c: char| {
            "_.-/ ".contains(c)
                || c.is_ascii_digit()
                || board.rules().players().any(|player| board.symbol(player).contains(c))
        };
        if line.chars().take_while(|&c| is_mark(c)).count() >= Size::default().area() {
            format!("it printed {}, which is no valid board: {cause}", Quoted::new(line))
        } else {
            format!(
                "it printed {}, which is no move; {}, and {DEBUGGING}",
                Quoted::new(line),
                example(board)
            )
        }
    })?;
    board.move_to(&next).map_err(|cause| format!("its board is not one move on: {cause}"))
}

/// A move of `play`'s, perhaps after its player; or `R, C` in brackets, as programs print a pair.
fn as_move<'a>(board: &Board, line: &'a str) -> Option<(&'a str, Cell)> {
    let inside = |(open, close): (char, char)| line.strip_prefix(open)?.strip_suffix(close);
    let bare = [('(', ')'), ('[', ']')].into_iter().find_map(inside).unwrap_or(line);
    let words: Vec<&str> = match bare.split_once(", ") {
        Some((row, col)) => vec![row.trim(), col.trim()],
        None => bare.split_whitespace().take(4).collect(),
    };
    // No move is as long as a board, whose cells may be written as one word.
    let read = |words: &[&str]| {
        Move::parse(words).filter(|_| !matches!(words, [word] if word.len() >= Size::default().area() && !word.contains(',')))?.on(board)
    };
    read(&words).map(|cell| ("next", cell)).or_else(|| Some((*words.first()?, read(&words[1..])?)))
}

fn example(board: &Board) -> String {
    let cell = board.legal_moves().next().unwrap_or(Cell::new(0, 0));
    match board.rules().variant().has_gravity() {
        true => format!("answer with a column from 0, as in {}", cell.col),
        false => format!("answer with a row and a column from 0, as in {cell}"),
    }
}
