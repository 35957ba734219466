//! The one loop behind every filter.

mod canon;
pub(crate) mod cells;
mod judge;
mod moves;
mod reader;
mod template;

use super::failure::Place;
use super::input::{Inputs, LineReader, Next};
use super::{Failure, Output};
use crate::notation::ParseError;
use crate::rules::{Board, Game};
pub(crate) use canon::SmallCanon;
use reader::GameReader;

/// Why a line gave no board.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadLine {
    #[error("the line is longer than 64 KiB, which no board is; `ttt import` reads large JSON")]
    TooLong,
    #[error(transparent)]
    Parse(#[from] ParseError),
}

/// A command that answers a stream of boards.
pub(crate) struct Filter {
    /// One line that shows it in use.
    pub example: &'static str,
    /// Whether input without a board is a failure, as when a script has lost its game.
    pub needs_board: bool,
}

/// What the input holds next, comments aside.
pub(crate) enum Item<'a> {
    /// It is lent as scratch space, so that an answer needs no copy.
    Game(&'a mut Game),
    Bad(BadLine),
    /// A blank line, or the end of a file.
    Break,
}

impl Filter {
    /// Calls `answer` for each line's last position, and stops at the first bad line.
    #[inline]
    pub fn each_board(
        &self,
        inputs: &Inputs,
        out: &mut Output,
        mut answer: impl FnMut(&Board, Place, &mut Output) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.each_game(inputs, out, |game, place, out| answer(game.board(), place, out))
    }

    /// Calls `answer` for each line's game, and stops at the first bad line.
    #[inline]
    pub fn each_game(
        &self,
        inputs: &Inputs,
        out: &mut Output,
        mut answer: impl FnMut(&mut Game, Place, &mut Output) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.each_item(inputs, out, |item, place, out| match item {
            Item::Game(game) => answer(game, place, out),
            Item::Bad(cause) => Err(place.failure(cause)),
            Item::Break => Ok(()),
        })
    }

    /// Answers are sent before any read that could block, so a filter can be a coprocess.
    pub fn each_item(
        &self,
        inputs: &Inputs,
        out: &mut Output,
        mut answer: impl FnMut(Item, Place, &mut Output) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut games = GameReader::new();
        inputs.for_each(self.example, |file, reader| {
            let mut lines = LineReader::new(reader);
            let (mut number, mut has_ended) = (0, false);
            while !has_ended {
                let mut text: &[u8] = &[];
                let item = if let Some(bytes) = games.read_alike(lines.peek()) {
                    text = lines.take(bytes);
                    Item::Game(games.game())
                } else {
                    match lines.next() {
                        Next::Line(line) => {
                            text = line;
                            match games.read_in_full(line) {
                                Ok(true) => Item::Game(games.game()),
                                Ok(false) if line.contains(&b'#') => {
                                    number += 1;
                                    continue;
                                }
                                Ok(false) => Item::Break,
                                Err(cause) => Item::Bad(cause.into()),
                            }
                        }
                        Next::TooLong => Item::Bad(BadLine::TooLong),
                        Next::Starved => {
                            out.send()?;
                            lines.fill().map_err(|error| Failure::reading(file, error))?;
                            continue;
                        }
                        Next::End => {
                            has_ended = true;
                            Item::Break
                        }
                    }
                };
                number += 1;
                let is_answered = !matches!(item, Item::Break);
                answer(item, Place { file, line: number, text }, out)?;
                if is_answered {
                    out.end_answer()?;
                }
            }
            out.send()
        })?;
        if self.needs_board && !out.has_answered() {
            return Err(Failure::new(format_args!("no board in the input; try: {}", self.example)));
        }
        Ok(())
    }
}
