//! A board drawn in characters.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{Labels, palette};
use crate::rules::{Board, Cell};

/// The characters of a grid. Each rule is its left end, crossing and right end.
pub(crate) struct Frame {
    top: [&'static str; 3],
    middle: [&'static str; 3],
    bottom: [&'static str; 3],
    across: &'static str,
    down: &'static str,
}

pub(crate) const ASCII: Frame =
    Frame { top: ["+"; 3], middle: ["+"; 3], bottom: ["+"; 3], across: "-", down: "|" };

pub(crate) const UNICODE: Frame = Frame {
    top: ["┌", "┬", "┐"],
    middle: ["├", "┼", "┤"],
    bottom: ["└", "┴", "┘"],
    across: "─",
    down: "│",
};

/// How to draw a board.
#[derive(Clone, Copy)]
pub(crate) struct Drawing {
    pub frame: &'static Frame,
    pub labels: Labels,
    pub colour: bool,
}

impl Drawing {
    pub fn write(&self, out: &mut impl Write, board: &Board) -> io::Result<()> {
        let size = board.rules().size();
        let width = self.cell_width(board);
        let label_width = digits(size.rows() - 1);
        let margin = " ".repeat(if self.labels.coords { label_width + 1 } else { 0 });
        let rule = |[left, crossing, right]: [&str; 3]| {
            let spans = vec![self.frame.across.repeat(width + 2); size.cols()];
            format!("{margin}{left}{}{right}", spans.join(crossing))
        };
        let (faint, winning) = (self.style(palette::FAINT), board.winning_cells());

        if self.labels.coords {
            let labels: String =
                (0..size.cols()).map(|col| format!("{col:>0$} ", width + 2)).collect();
            writeln!(out, "{margin}{faint}{}{faint:#}", labels.trim_end())?;
        }
        for row in 0..size.rows() {
            writeln!(out, "{}", rule(if row == 0 { self.frame.top } else { self.frame.middle }))?;
            if self.labels.coords {
                write!(out, "{faint}{row:>label_width$}{faint:#} ")?;
            }
            for cell in (0..size.cols()).map(|col| Cell::new(row, col)) {
                write!(out, "{}", self.frame.down)?;
                self.write_cell(out, board, cell, width, winning.contains(&cell))?;
            }
            writeln!(out, "{}", self.frame.down)?;
        }
        writeln!(out, "{}", rule(self.frame.bottom))
    }

    /// The columns that the widest content needs. It is the same all through a game.
    fn cell_width(&self, board: &Board) -> usize {
        let rules = board.rules();
        let numbers = if self.labels.numbers { digits(rules.size().area()) } else { 1 };
        rules.players().map(|player| board.symbol(player).width()).fold(numbers, usize::max)
    }

    fn write_cell(
        &self,
        out: &mut impl Write,
        board: &Board,
        cell: Cell,
        width: usize,
        winning: bool,
    ) -> io::Result<()> {
        let (text, style) = match board.mark(cell) {
            Some(player) if winning => (board.symbol(player), palette::player(player).invert()),
            Some(player) => (board.symbol(player), palette::player(player)),
            None if self.labels.numbers => {
                (&*(board.rules().size().index(cell) + 1).to_string(), palette::FAINT)
            }
            None => ("", Style::new()),
        };
        let (style, padding) = (self.style(style), width - text.width());
        write!(out, "{style} {:padding$}{text} {style:#}", "")
    }

    fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }
}

fn digits(number: usize) -> usize {
    number.ilog10() as usize + 1
}
