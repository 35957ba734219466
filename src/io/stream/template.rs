//! Board lines in another spelling, read by their likeness to the line before.

use crate::notation::parse::{read_mark, split_settings};
use crate::rules::{Game, Grid, Player, Symbols};

/// A line that the full parser accepted, with holes where its cells were. Any marks in the holes
/// make a line that the parser would read in the same way.
#[derive(Default)]
pub(super) struct Template {
    /// The length of the line, and the place of each cell in it; no cells if it makes no template.
    length: usize,
    cells: Vec<usize>,
    /// Every other byte, with its place.
    fixed: Vec<(usize, u8)>,
    players: usize,
    symbols: Symbols,
    /// By byte: its number in a grid, for the marks that have been met.
    numbers: Vec<Option<u8>>,
}

impl Template {
    /// Takes the shape of `line`, which was read as `game`.
    pub fn learn(&mut self, line: &[u8], game: &Game) {
        self.cells.clear();
        self.fixed.clear();
        let is_board_line = |text: &&str| game.moves().is_empty() && !text.contains('{');
        let text = str::from_utf8(line).ok().filter(is_board_line);
        let Some(Ok((cells, _))) = text.map(split_settings) else { return };
        if !cells.is_ascii() {
            return;
        }
        for (at, &byte) in line.iter().enumerate() {
            if at < cells.len() && byte.is_ascii_graphic() && byte != b'/' {
                self.cells.push(at);
            } else {
                self.fixed.push((at, byte));
            }
        }
        let board = game.board();
        (self.length, self.numbers) = (line.len(), vec![None; 256]);
        (self.players, self.symbols) = (board.rules().player_count(), board.symbols().clone());
    }

    /// Fills `grid` from the start of `input` if that fits, and returns the text after it.
    pub fn read<'a>(&mut self, input: &'a [u8], grid: &mut Grid) -> Option<&'a [u8]> {
        let (line, rest) = input.split_at_checked(self.length)?;
        if self.cells.is_empty() || self.fixed.iter().any(|&(at, byte)| line[at] != byte) {
            return None;
        }
        for (number, &at) in grid.numbers_mut().iter_mut().zip(&self.cells) {
            let known = &mut self.numbers[usize::from(line[at])];
            if known.is_none() {
                let mark =
                    read_mark(str::from_utf8(&line[at..=at]).ok()?, self.players, &self.symbols);
                *known = Some(mark.ok()?.map_or(0, Player::number) as u8);
            }
            *number = (*known)?;
        }
        Some(rest)
    }
}
