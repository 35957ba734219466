//! Reading many board lines quickly.

use super::error::Cause;
use super::{ParseError, cells, line};
use crate::rules::{Board, Rules};

/// A line without its byte-order mark and outer spaces; `None` for a blank or a comment.
fn content(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    // A comment ends at a bare carriage return too, or it could hide a whole file.
    let comment = *line.first()? == b'#' && !line.contains(&b'\r');
    (!comment).then_some(line)
}

/// Reads board lines into one reused [`Board`].
///
/// Streams mostly hold one game in the printed spelling, and then a line's length is known before
/// it is read. So try [`BoardReader::read_as_printed`] first, and parse in full only if that fails.
pub(crate) struct BoardReader {
    board: Board,
    /// The settings of `board`, as printed.
    settings: Vec<u8>,
}

impl BoardReader {
    pub fn new() -> Self {
        Self { board: Board::new(Rules::default()), settings: Vec::new() }
    }

    /// The board last read, which the caller may use up.
    pub fn board(&mut self) -> &mut Board {
        &mut self.board
    }

    /// Reads the first line of `input` if it is a valid board of the last one's game, as printed.
    /// Returns the bytes that it takes up, with its line end.
    #[inline(always)]
    pub fn read_as_printed(&mut self, input: &[u8]) -> Option<usize> {
        self.board.rules().unrolled(
            #[inline(always)]
            |rules| {
                let mut rest = input.get(cells::length(rules)..)?;
                if !self.settings.is_empty() {
                    rest = rest.strip_prefix(&self.settings[..])?;
                }
                let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = rest else { return None };
                let is_board = self.board.refill(
                    rules,
                    #[inline(always)]
                    |grid| cells::read(input, rules, grid),
                );
                is_board.then_some(input.len() - rest.len())
            },
        )
    }

    /// The board on a line in any spelling; `None` for a blank or a comment.
    #[inline(never)]
    pub fn read_in_full(&mut self, line: &[u8]) -> Result<Option<&mut Board>, ParseError> {
        let Some(line) = content(line) else { return Ok(None) };
        self.board = str::from_utf8(line).map_err(|_| ParseError::new(Cause::NotUtf8))?.parse()?;
        self.settings.clear();
        line::write_settings(&mut self.settings, self.board.rules(), self.board.symbols());
        Ok(Some(&mut self.board))
    }
}
