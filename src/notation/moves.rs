//! One move, as people write it.

use super::parse::{parse_coordinate, parse_move};
use crate::rules::{Board, Cell, Size};

/// A move that may still need a board to become a cell.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// `R C` or `R,C`.
    Cell(Cell),
    /// `h8`: the column, and the row from 1 at the bottom.
    Lettered { col: usize, rank: usize },
    /// A column alone, by its number or its letter.
    Column(usize),
}

impl Move {
    pub fn parse(words: &[&str]) -> Option<Self> {
        match *words {
            [row, col] => {
                Some(Self::Cell(Cell::new(parse_coordinate(row)?, parse_coordinate(col)?)))
            }
            [word] => parse_move(word)
                .map(Self::Cell)
                .or(parse_coordinate(word).map(Self::Column))
                .or_else(|| Self::lettered(word)),
            _ => None,
        }
    }

    fn lettered(word: &str) -> Option<Self> {
        let letter = word.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let col = usize::from(letter.to_ascii_lowercase() - b'a');
        match word.as_bytes()[1..] {
            [] => Some(Self::Column(col)),
            [b'0'..=b'9', ..] => Some(Self::Lettered { col, rank: parse_coordinate(&word[1..])? }),
            _ => None,
        }
    }

    /// The cell that it names, which may be off the board; `None` for a column without gravity.
    #[inline]
    pub fn on(self, board: &Board) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Lettered { col, rank } => Some(Cell::new(
                board.rules().size().rows().checked_sub(rank).unwrap_or(usize::MAX),
                col,
            )),
            Self::Column(col) => board.drop_into(col),
        }
    }
}

/// How a cell is printed for people. JSON and game lines always have numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `R C`, from 0 at the top left.
    #[default]
    Numbers,
    /// `h8`
    Letters,
}

impl Notation {
    pub fn cell(self, size: Size, cell: Cell) -> String {
        match self {
            Self::Numbers => cell.to_string(),
            Self::Letters => self.column(cell.col) + &self.row(size, cell.row),
        }
    }

    pub fn column(self, col: usize) -> String {
        match self {
            Self::Numbers => col.to_string(),
            Self::Letters => char::from(b'a' + col as u8).into(),
        }
    }

    pub fn row(self, size: Size, row: usize) -> String {
        match self {
            Self::Numbers => row.to_string(),
            Self::Letters => (size.rows() - row).to_string(),
        }
    }
}
