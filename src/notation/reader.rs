//! Reading many board lines quickly.

use super::error::Cause;
use super::{ParseError, line};
use crate::rules::{Board, Player, Rules};

/// A line without its byte-order mark and outer spaces; `None` for a blank or a comment.
fn content(line: &[u8]) -> Option<&[u8]> {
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

    /// The board on a line, which the caller may use up; `None` for a blank or a comment.
    #[inline(always)]
    pub fn read(&mut self, line: &[u8]) -> Result<Option<&mut Board>, ParseError> {
        if !self.board.rules().unrolled(
            #[inline(always)]
            |rules| self.read_as_printed(rules, line),
        ) {
            let Some(line) = content(line) else { return Ok(None) };
            self.read_in_full(line)?;
        }
        Ok(Some(&mut self.board))
    }

    #[inline(always)]
    fn read_as_printed(&mut self, rules: Rules, line: &[u8]) -> bool {
        let Some((cells, settings)) = line.split_at_checked(2 * rules.size().area() - 1) else {
            return false;
        };
        let number_of = &NUMBERS[rules.player_count()];
        settings.len() == self.settings.len()
            && (settings.is_empty() || settings == self.settings)
            && self.board.refill(
                rules,
                #[inline(always)]
                |numbers| {
                    // Faults are gathered and tested once: a loop without branches is quicker.
                    let (mut seen, mut gaps) = (0, 0);
                    for (at, number) in numbers.iter_mut().enumerate() {
                        *number = number_of[usize::from(cells[2 * at])];
                        seen |= *number;
                        gaps |= cells.get(2 * at + 1).map_or(0, |space| space ^ b' ');
                    }
                    seen & NO_CELL == 0 && gaps == 0
                },
            )
    }

    #[inline(never)]
    fn read_in_full(&mut self, line: &[u8]) -> Result<(), ParseError> {
        self.board = str::from_utf8(line).map_err(|_| ParseError::new(Cause::NotUtf8))?.parse()?;
        self.settings.clear();
        line::write_settings(&mut self.settings, self.board.rules(), self.board.symbols());
        Ok(())
    }
}

const NO_CELL: u8 = 0x80;

/// By the number of players, then by byte: the cell that the byte spells.
static NUMBERS: [[u8; 256]; Player::MAX + 1] = {
    let mut tables = [[NO_CELL; 256]; Player::MAX + 1];
    tables[0][b'_' as usize] = 0;
    let mut players = 1;
    while players <= Player::MAX {
        tables[players] = tables[players - 1];
        tables[players][b'0' as usize + players] = players as u8;
        players += 1;
    }
    tables
};
