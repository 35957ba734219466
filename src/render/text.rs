//! A board drawn in characters.

use std::fmt;
use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::caption::caption;
use super::{Labels, palette};
use crate::rules::{Cell, Game, Size};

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
/// In a drawing that has accents, the winning line gets signs too.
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

/// What a cell holds between its two signs, with the signs.
pub(super) struct Content {
    text: String,
    style: Style,
}

/// A width in columns and a height in lines.
#[derive(Clone, Copy)]
struct Extent {
    width: usize,
    height: usize,
}

/// Where a drawing puts things, in columns and lines.
pub(crate) struct Geometry {
    /// The width of the widest content. Without move numbers it is the same all through a game.
    content: usize,
    /// A cell's inside.
    cell: Extent,
    /// The thickness of the frame: 1 or 0.
    border: usize,
    /// The room for the labels.
    margin: Extent,
    pub width: usize,
    pub height: usize,
}

impl Geometry {
    /// The cell at a column and line of the drawing. It may be off the board.
    pub fn cell_at(&self, x: usize, y: usize) -> Option<Cell> {
        let along = |at: usize, margin: usize, inside: usize| {
            let offset = at.checked_sub(margin + self.border)?;
            let pitch = inside + self.border;
            let is_on_frame = offset % pitch >= inside;
            if is_on_frame { None } else { Some(offset / pitch) }
        };
        let row = along(y, self.margin.height, self.cell.height)?;
        let col = along(x, self.margin.width, self.cell.width)?;
        Some(Cell::new(row, col))
    }
}

impl Drawing {
    pub fn geometry(&self, game: &Game) -> Geometry {
        let board = game.board();
        let rules = board.rules();
        let size = rules.size();
        let number_width = if self.labels.numbers { digits(size.area()) } else { 1 };
        let last_number = game.moves().last().and_then(|&cell| self.labels.move_number(game, cell));
        let mark_widths =
            rules.players().map(|player| mark(board.symbol(player), last_number).width());
        let content = mark_widths.fold(number_width, usize::max);
        let cell = match self.spacing {
            Spacing::Roomy => Extent { width: content + 6, height: 3 },
            Spacing::Normal | Spacing::Compact => Extent { width: content + 2, height: 1 },
            Spacing::Tight => Extent { width: content.max(2) + 1, height: 1 },
        };
        let border = match self.spacing {
            Spacing::Roomy | Spacing::Normal => 1,
            Spacing::Compact | Spacing::Tight => 0,
        };
        let margin = if self.labels.coords {
            // The widest label is the top row's or the bottom row's.
            let widest = self.labels.notation.row(size, 0).len().max(digits(size.rows() - 1));
            Extent { width: widest + 1, height: 1 }
        } else {
            Extent { width: 0, height: 0 }
        };
        let width = margin.width + border + size.cols() * (cell.width + border);
        let height = margin.height + border + size.rows() * (cell.height + border);
        Geometry { content, cell, border, margin, width, height }
    }

    pub fn write_captioned(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        self.write(out, game)?;
        if let Some(caption) = caption(game.board()) {
            writeln!(out, "{caption}")?;
        }
        Ok(())
    }

    pub fn write(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let geometry = self.geometry(game);
        let winning = game.board().winning_cells();
        self.write_frame(out, &geometry, game.board().rules().size(), |out, cell, is_middle| {
            let mut content = self.cell(game, cell, &geometry, winning.contains(&cell));
            if !is_middle {
                content.text.clear();
            }
            self.write_cell(out, &geometry, content)
        })
    }

    /// Writes the labels and the grid. `fill` writes each line of each cell's inside, and is told
    /// whether that is the middle line, on which the label and the marks go.
    pub(super) fn write_frame<W: Write>(
        &self,
        out: &mut W,
        geometry: &Geometry,
        size: Size,
        mut fill: impl FnMut(&mut W, Cell, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        let down = if geometry.border == 0 { "" } else { self.frame.down };
        if self.labels.coords {
            self.write_column_labels(out, geometry, size.cols())?;
        }
        for row in 0..size.rows() {
            let rule = if row == 0 { self.frame.top } else { self.frame.middle };
            self.write_rule(out, geometry, size.cols(), rule)?;
            for line in 0..geometry.cell.height {
                let is_middle = line == geometry.cell.height / 2;
                if self.labels.coords && is_middle {
                    self.write_row_label(out, geometry, size, row)?;
                } else {
                    write!(out, "{}", Spaces(geometry.margin.width))?;
                }
                for col in 0..size.cols() {
                    out.write_all(down.as_bytes())?;
                    fill(out, Cell::new(row, col), is_middle)?;
                }
                writeln!(out, "{down}")?;
            }
        }
        self.write_rule(out, geometry, size.cols(), self.frame.bottom)
    }

    fn write_column_labels(
        &self,
        out: &mut impl Write,
        geometry: &Geometry,
        cols: usize,
    ) -> io::Result<()> {
        // A label ends where the content of its cells does.
        let padding = (geometry.cell.width - geometry.content) / 2;
        let after = if self.spacing == Spacing::Tight { 0 } else { padding };
        let width = geometry.cell.width + geometry.border - after;
        let label = |col| format!("{:>width$}{}", self.labels.notation.column(col), Spaces(after));
        let labels: String = (0..cols).map(label).collect();
        let faint = self.style(palette::FAINT);
        writeln!(out, "{}{faint}{}{faint:#}", Spaces(geometry.margin.width), labels.trim_end())
    }

    /// One horizontal line of the frame, if there is a frame.
    fn write_rule(
        &self,
        out: &mut impl Write,
        geometry: &Geometry,
        cols: usize,
        [left, crossing, right]: [&str; 3],
    ) -> io::Result<()> {
        if geometry.border == 0 {
            return Ok(());
        }
        let span = self.frame.across.repeat(geometry.cell.width);
        let spans = vec![span; cols].join(crossing);
        writeln!(out, "{}{left}{spans}{right}", Spaces(geometry.margin.width))
    }

    fn write_row_label(
        &self,
        out: &mut impl Write,
        geometry: &Geometry,
        size: Size,
        row: usize,
    ) -> io::Result<()> {
        let faint = self.style(palette::FAINT);
        let label = self.labels.notation.row(size, row);
        let width = geometry.margin.width - 1;
        write!(out, "{faint}{label:>width$}{faint:#} ")
    }

    /// One line of a cell's inside, with the content in its middle.
    pub(super) fn write_cell(
        &self,
        out: &mut impl Write,
        geometry: &Geometry,
        Content { text, style }: Content,
    ) -> io::Result<()> {
        let style = self.style(style);
        let spare = geometry.cell.width - text.width();
        let before = Spaces(spare.div_ceil(2));
        let after = Spaces(spare / 2);
        write!(out, "{style}{before}{text}{after}{style:#}")
    }

    pub(super) fn cell(
        &self,
        game: &Game,
        cell: Cell,
        geometry: &Geometry,
        is_winning: bool,
    ) -> Content {
        let board = game.board();
        let owner = board.mark(cell);
        let text = match owner {
            Some(player) => mark(board.symbol(player), self.labels.move_number(game, cell)),
            None if self.labels.numbers => (board.rules().size().index(cell) + 1).to_string(),
            None if geometry.border == 0 => self.frame.dot.into(),
            None => String::new(),
        };
        let usual_style = match owner {
            Some(player) => palette::player(player),
            None if text.is_empty() => Style::new(),
            None => palette::FAINT,
        };
        let ([left, right], style) = self.accent(cell, is_winning, usual_style);
        let right = if self.spacing == Spacing::Tight { "" } else { right };
        let padding = Spaces(geometry.content - text.width());
        Content { text: format!("{left}{padding}{text}{right}"), style }
    }

    /// The signs on either side of a cell, and the style that it has in place of the `usual` one.
    fn accent(&self, cell: Cell, is_winning: bool, usual: Style) -> ([&'static str; 2], Style) {
        let Accents { cursor, last_move, hint } = self.accents.unwrap_or_default();
        if is_winning {
            let sign = if self.accents.is_some() { "*" } else { " " };
            ([sign, sign], usual.invert())
        } else if cursor == Some(cell) {
            ([">", "<"], palette::CURSOR)
        } else if hint == Some(cell) {
            (["?", "?"], palette::HINT)
        } else if last_move == Some(cell) {
            let signs = if self.spacing == Spacing::Tight { ["+", " "] } else { ["(", ")"] };
            (signs, usual)
        } else {
            ([" ", " "], usual)
        }
    }

    fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }
}

/// Prints this many spaces.
struct Spaces(usize);

impl fmt::Display for Spaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:width$}", "", width = self.0)
    }
}

/// A symbol with its move's number, which a colon separates from a symbol that is a digit.
fn mark(symbol: &str, move_number: Option<usize>) -> String {
    let Some(number) = move_number else { return symbol.into() };
    let colon = if symbol.ends_with(|c: char| c.is_ascii_digit()) { ":" } else { "" };
    format!("{symbol}{colon}{number}")
}

fn digits(number: usize) -> usize {
    number.ilog10() as usize + 1
}
