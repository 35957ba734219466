//! What keys do on the full screen.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use unicode_segmentation::UnicodeSegmentation;

use super::Input;
use crate::rules::{Cell, Size};

const MAX_TYPED: usize = 40;

/// The line being typed and the cursor on the board.
pub(super) struct Keys {
    pub typed: String,
    pub cursor: Cell,
    /// Where the cursor was, if the last key was an `h` that moved it.
    before_h: Option<Cell>,
}

impl Keys {
    pub fn new() -> Self {
        Self { typed: String::new(), cursor: Cell::new(0, 0), before_h: None }
    }

    /// Takes a key; `board` is the size of the board if a move is wanted.
    pub fn press(&mut self, key: KeyEvent, board: Option<Size>) -> Option<Input> {
        let (steering, before_h) = (board.filter(|_| self.typed.is_empty()), self.before_h.take());
        match (key.code, steering) {
            _ if is_interrupt(key) => return Some(Input::End),
            (KeyCode::Char('j' | 'm'), _) if key.modifiers == KeyModifiers::CONTROL => {
                return self.press(KeyCode::Enter.into(), board);
            }
            (KeyCode::Char('h'), _) if key.modifiers == KeyModifiers::CONTROL => self.rub_out(),
            (KeyCode::Char(_), _) if key.modifiers == KeyModifiers::CONTROL => {}
            (KeyCode::Enter | KeyCode::Char(' '), Some(_)) => {
                return Some(Input::Cell(self.cursor));
            }
            (KeyCode::Enter, None) => return Some(Input::Line(std::mem::take(&mut self.typed))),
            (KeyCode::Char('?'), Some(_)) => return Some(Input::Line("help".into())),
            (KeyCode::Backspace, _) => self.rub_out(),
            (KeyCode::Esc, _) => self.typed.clear(),
            // The h was the start of hint or help, and no step to the left.
            (KeyCode::Char(c @ ('i' | 'e')), _) if let Some(cursor) = before_h => {
                (self.cursor, self.typed) = (cursor, format!("h{c}"));
            }
            (KeyCode::Char('h'), Some(size)) => {
                self.before_h = Some(self.cursor);
                self.step(0, -1, size);
            }
            (KeyCode::Left, Some(size)) => self.step(0, -1, size),
            (KeyCode::Down | KeyCode::Char('j'), Some(size)) => self.step(1, 0, size),
            (KeyCode::Up | KeyCode::Char('k'), Some(size)) => self.step(-1, 0, size),
            (KeyCode::Right | KeyCode::Char('l'), Some(size)) => self.step(0, 1, size),
            (KeyCode::Left | KeyCode::Down | KeyCode::Up | KeyCode::Right, None)
                if board.is_some() =>
            {
                self.typed.clear();
                return self.press(key, board);
            }
            (KeyCode::Char(c), _) if self.typed.len() < MAX_TYPED => self.typed.push(c),
            _ => {}
        }
        None
    }

    fn rub_out(&mut self) {
        self.typed
            .truncate(self.typed.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
    }

    fn step(&mut self, down: isize, right: isize, size: Size) {
        let row = self.cursor.row.saturating_add_signed(down).min(size.rows() - 1);
        self.cursor =
            Cell::new(row, self.cursor.col.saturating_add_signed(right).min(size.cols() - 1));
    }
}

/// Ctrl-C and Ctrl-D, which a raw terminal passes on as keys.
pub(super) fn is_interrupt(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && matches!(key.code, KeyCode::Char('c' | 'd'))
}
