//! What keys do on the full screen.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use unicode_segmentation::UnicodeSegmentation;

use super::Input;
use crate::game::words::Command;
use crate::rules::{Cell, Size};

const MAX_TYPED: usize = 40;
/// Left, down, up and right.
const VI_KEYS: &str = "hjkl";
const ARROWS: [KeyCode; 4] = [KeyCode::Left, KeyCode::Down, KeyCode::Up, KeyCode::Right];

/// The line being typed and the cursor on the board.
#[derive(Default)]
pub(super) struct Keys {
    pub typed: String,
    pub cursor: Cell,
    /// The vi keys that have moved the cursor, and where it was before them. If other
    /// characters follow, they were the start of a word, and moved nothing.
    steered: Option<(String, Cell)>,
}

impl Keys {
    pub fn clear(&mut self) {
        (self.typed, self.steered) = (String::new(), None);
    }

    /// Takes a key; `board` is the size of the board if a move is wanted.
    pub fn press(&mut self, key: KeyEvent, board: Option<Size>) -> Option<Input> {
        let arrow = ARROWS.iter().position(|&arrow| arrow == key.code);
        let steering = board.filter(|_| self.typed.is_empty());
        match (key.code, steering) {
            _ if is_interrupt(key) => return Some(Input::End),
            _ if is_enter(key) => return Some(self.enter(steering.is_some())),
            (KeyCode::Char('h'), _) if key.modifiers == KeyModifiers::CONTROL => self.rub_out(),
            (KeyCode::Char(_), _) if key.modifiers == KeyModifiers::CONTROL => {}
            (KeyCode::Char('?'), Some(_)) => return Some(Input::Line("help".into())),
            (KeyCode::Backspace, _) => self.rub_out(),
            (KeyCode::Esc, _) => self.clear(),
            (KeyCode::Char(c), Some(size)) if let Some(way) = VI_KEYS.find(c) => {
                let (letters, _) = self.steered.get_or_insert((String::new(), self.cursor));
                letters.drain(..letters.len().saturating_sub(MAX_TYPED / 4));
                letters.push(c);
                self.step(way, size);
            }
            (KeyCode::Char(c), _) if self.typed.len() < MAX_TYPED => {
                if let Some(steered) = self.steered.take() {
                    (self.typed, self.cursor) = steered;
                }
                self.typed.push(c);
            }
            _ if let Some((way, size)) = arrow.zip(board) => {
                self.clear();
                self.step(way, size);
            }
            _ => {}
        }
        None
    }

    fn enter(&mut self, plays_cursor: bool) -> Input {
        let line = std::mem::take(&mut self.typed);
        self.clear();
        // A command is no move, so it is safe to take one that follows some steering.
        let starts = 0..=line.len() - line.trim_start_matches(|c| VI_KEYS.contains(c)).len();
        let is_command = |word: &&str| word.len() > 1 && Command::parse(word, false).is_some();
        let text = starts.map(|start| &line[start..]).find(is_command).unwrap_or(&line);
        if plays_cursor { Input::Cell(self.cursor) } else { Input::Line(text.into()) }
    }

    fn rub_out(&mut self) {
        self.typed
            .truncate(self.typed.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
    }

    fn step(&mut self, way: usize, size: Size) {
        let (down, right) = [(0, -1), (1, 0), (-1, 0), (0, 1)][way];
        let row = self.cursor.row.saturating_add_signed(down).min(size.rows() - 1);
        self.cursor =
            Cell::new(row, self.cursor.col.saturating_add_signed(right).min(size.cols() - 1));
    }
}

/// Ctrl-C and Ctrl-D, which a raw terminal passes on as keys.
pub(super) fn is_interrupt(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && matches!(key.code, KeyCode::Char('c' | 'd'))
}

pub(super) fn is_suspend(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('z')
}

pub(super) fn is_enter(key: KeyEvent) -> bool {
    key.code == KeyCode::Enter
        || (key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('j' | 'm')))
}
