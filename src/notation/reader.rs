//! Reading many board lines quickly.

use super::error::Cause;
use super::{ParseError, line};
use crate::rules::{Board, Rules};

/// A line without its byte-order mark and outer spaces; `None` for a blank or a comment.
#[inline]
pub(crate) fn content(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    // A comment ends at a bare carriage return too, or it could hide a whole file.
    let comment = *line.first()? == b'#' && !line.contains(&b'\r');
    (!comment).then_some(line)
}

/// Reads board lines into one reused [`Board`].
///
/// Streams mostly hold one game in the printed spelling. So a line is first matched
/// against that spelling with the last board's settings, and parsed in full only if that fails.
pub(crate) struct BoardReader {
    board: Board,
    /// The settings of `board`, as printed.
    settings: Vec<u8>,
}

impl BoardReader {
    pub fn new() -> Self {
        Self { board: Board::new(Rules::default()), settings: Vec::new() }
    }

    #[inline]
    pub fn read(&mut self, line: &[u8]) -> Result<&Board, ParseError> {
        if !self.read_as_printed(line) {
            self.read_in_full(line)?;
        }
        Ok(&self.board)
    }

    #[inline]
    fn read_as_printed(&mut self, line: &[u8]) -> bool {
        let rules = self.board.rules();
        let Some((cells, settings)) = line.split_at_checked(2 * rules.size().area() - 1) else {
            return false;
        };
        let players = rules.player_count() as u8;
        let read_cell = |word: u8, number: &mut u8| {
            let is_player = word.wrapping_sub(b'1') < players;
            *number = if is_player { word - b'0' } else { 0 };
            is_player | (word == b'_')
        };
        settings.iter().eq(&self.settings)
            && self.board.refill(|numbers| {
                // No early exit: a loop without branches on the marks is quicker.
                let (pairs, last) = cells.as_chunks::<2>();
                let mut all_read = read_cell(last[0], &mut numbers[pairs.len()]);
                for (&[word, space], number) in pairs.iter().zip(numbers) {
                    all_read &= read_cell(word, number) & (space == b' ');
                }
                all_read
            })
    }

    #[inline(never)]
    fn read_in_full(&mut self, line: &[u8]) -> Result<(), ParseError> {
        self.board = str::from_utf8(line).map_err(|_| ParseError::new(Cause::NotUtf8))?.parse()?;
        self.settings.clear();
        line::write_settings(&mut self.settings, self.board.rules(), self.board.symbols());
        Ok(())
    }
}
