//! A board drawn in characters.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::caption::caption;
use super::{Labels, palette};
use crate::rules::{Cell, Game};

/// The characters of a grid. Each rule is its left end, crossing and right end.
pub(crate) struct Frame {
    top: [&'static str; 3],
    middle: [&'static str; 3],
    bottom: [&'static str; 3],
    across: &'static str,
    down: &'static str,
    /// An empty cell, where there is no grid.
    dot: &'static str,
}

pub(crate) const ASCII: Frame =
    Frame { top: ["+"; 3], middle: ["+"; 3], bottom: ["+"; 3], across: "-", down: "|", dot: "." };

pub(crate) const UNICODE: Frame = Frame {
    top: ["┌", "┬", "┐"],
    middle: ["├", "┼", "┤"],
    bottom: ["└", "┴", "┘"],
    across: "─",
    down: "│",
    dot: "·",
};

/// How much room a cell gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// In a frame, three lines tall.
    Roomy,
    /// In a frame.
    Normal,
    /// No frame, and a dot for an empty cell.
    Compact,
    /// As compact, without the space on the right.
    Tight,
}

/// Cells to single out with signs on either side, which need no colour.
/// Where there are any, the winning line gets signs too.
#[derive(Clone, Copy, Default)]
pub(crate) struct Accents {
    pub cursor: Option<Cell>,
    pub last_move: Option<Cell>,
    pub hint: Option<Cell>,
}

/// How to draw a board.
#[derive(Clone, Copy)]
pub(crate) struct Drawing {
    pub frame: &'static Frame,
    pub spacing: Spacing,
    pub labels: Labels,
    pub accents: Option<Accents>,
    pub colour: bool,
}

/// Where a drawing puts things, in columns and lines.
pub(crate) struct Geometry {
    /// The width of the widest content. Without move numbers it is the same all through a game.
    content: usize,
    /// A cell's inside.
    cell: (usize, usize),
    /// The thickness of the frame: 1 or 0.
    border: usize,
    /// The room for the labels.
    margin: (usize, usize),
    pub width: usize,
    pub height: usize,
}

impl Geometry {
    /// The cell at a column and line of the drawing. It may be off the board.
    pub fn cell_at(&self, x: usize, y: usize) -> Option<Cell> {
        let along = |at: usize, margin: usize, inside: usize| {
            let (at, pitch) = (at.checked_sub(margin + self.border)?, inside + self.border);
            (at % pitch < inside).then_some(at / pitch)
        };
        let row = along(y, self.margin.1, self.cell.1)?;
        Some(Cell::new(row, along(x, self.margin.0, self.cell.0)?))
    }
}

impl Drawing {
    pub fn geometry(&self, game: &Game) -> Geometry {
        let board = game.board();
        let (rules, size) = (board.rules(), board.rules().size());
        let numbers = if self.labels.numbers { digits(size.area()) } else { 1 };
        let last_number = game.moves().last().and_then(|&cell| self.labels.move_number(game, cell));
        let marks = rules.players().map(|player| mark(board.symbol(player), last_number).width());
        let content = marks.fold(numbers, usize::max);
        let (cell, border) = match self.spacing {
            Spacing::Roomy => ((content + 6, 3), 1),
            Spacing::Normal => ((content + 2, 1), 1),
            Spacing::Compact => ((content + 2, 1), 0),
            Spacing::Tight => ((content.max(2) + 1, 1), 0),
        };
        let label = self.labels.notation.row(size, 0).len().max(digits(size.rows() - 1));
        let margin = if self.labels.coords { (label + 1, 1) } else { (0, 0) };
        let width = margin.0 + border + size.cols() * (cell.0 + border);
        let height = margin.1 + border + size.rows() * (cell.1 + border);
        Geometry { content, cell, border, margin, width, height }
    }

    pub fn write_captioned(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        self.write(out, game)?;
        caption(game.board()).map_or(Ok(()), |caption| writeln!(out, "{caption}"))
    }

    pub fn write(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let board = game.board();
        let (size, geometry) = (board.rules().size(), self.geometry(game));
        let (faint, winning) = (self.style(palette::FAINT), board.winning_cells());
        let (margin, down) = (geometry.margin.0, self.frame.down.repeat(geometry.border));
        let rule = |out: &mut dyn Write, [left, crossing, right]: [&str; 3]| {
            let spans = vec![self.frame.across.repeat(geometry.cell.0); size.cols()].join(crossing);
            match geometry.border {
                0 => Ok(()),
                _ => writeln!(out, "{:margin$}{left}{spans}{right}", ""),
            }
        };

        if self.labels.coords {
            // A label ends where the content of its cells does.
            let padding = (geometry.cell.0 - geometry.content) / 2;
            let after = if self.spacing == Spacing::Tight { 0 } else { padding };
            let width = geometry.cell.0 + geometry.border - after;
            let label = |col| format!("{:>width$}{:after$}", self.labels.notation.column(col), "");
            let labels: String = (0..size.cols()).map(label).collect();
            writeln!(out, "{:margin$}{faint}{}{faint:#}", "", labels.trim_end())?;
        }
        for row in 0..size.rows() {
            rule(out, if row == 0 { self.frame.top } else { self.frame.middle })?;
            for line in 0..geometry.cell.1 {
                if self.labels.coords && line == geometry.cell.1 / 2 {
                    let label = self.labels.notation.row(size, row);
                    write!(out, "{faint}{label:>0$}{faint:#} ", margin - 1)?;
                } else {
                    write!(out, "{:margin$}", "")?;
                }
                for cell in (0..size.cols()).map(|col| Cell::new(row, col)) {
                    let (text, style) = self.cell(game, cell, &geometry, winning.contains(&cell));
                    let text = if line == geometry.cell.1 / 2 { &*text } else { "" };
                    let (style, spare) = (self.style(style), geometry.cell.0 - text.width());
                    let (before, after) = (spare - spare / 2, spare / 2);
                    write!(out, "{down}{style}{:before$}{text}{0:after$}{style:#}", "")?;
                }
                writeln!(out, "{down}")?;
            }
        }
        rule(out, self.frame.bottom)
    }

    /// A cell's content between its two signs, and its style.
    fn cell(&self, game: &Game, cell: Cell, geometry: &Geometry, winning: bool) -> (String, Style) {
        let board = game.board();
        let (owner, size) = (board.mark(cell), board.rules().size());
        let text = match owner {
            Some(player) => mark(board.symbol(player), self.labels.move_number(game, cell)),
            None if self.labels.numbers => (size.index(cell) + 1).to_string(),
            None if geometry.border == 0 => self.frame.dot.into(),
            None => String::new(),
        };
        let blank = if text.is_empty() { Style::new() } else { palette::FAINT };
        let style = owner.map_or(blank, palette::player);
        let Accents { cursor, last_move, hint } = self.accents.unwrap_or_default();
        let (left, right, style) = match Some(cell) {
            _ if winning && self.accents.is_some() => ("*", "*", style.invert()),
            _ if winning => (" ", " ", style.invert()),
            here if here == cursor => (">", "<", palette::CURSOR),
            here if here == hint => ("?", "?", palette::HINT),
            here if here == last_move && self.spacing == Spacing::Tight => ("+", " ", style),
            here if here == last_move => ("(", ")", style),
            _ => (" ", " ", style),
        };
        let right = if self.spacing == Spacing::Tight { "" } else { right };
        (format!("{left}{:1$}{text}{right}", "", geometry.content - text.width()), style)
    }

    fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }
}

/// A symbol with its move's number, which a colon separates from a symbol that is a digit.
fn mark(symbol: &str, move_number: Option<usize>) -> String {
    let colon = if symbol.ends_with(|c: char| c.is_ascii_digit()) { ":" } else { "" };
    move_number.map_or(symbol.into(), |number| format!("{symbol}{colon}{number}"))
}

fn digits(number: usize) -> usize {
    number.ilog10() as usize + 1
}
