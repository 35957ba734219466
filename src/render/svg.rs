//! Boards as one SVG document.

use std::fmt::Display;
use std::io::{self, Write};

use super::Labels;
use super::caption::caption;
use super::wrap::wrapped;
use crate::notation::{Notation, Printable};
use crate::rules::{Cell, Game, Player};

pub(crate) const MAX_BOARDS: usize = 1000;

/// Lengths, in pixels.
const CELL: usize = 60;
const MARGIN: usize = 20;
const FONT: usize = 16;
const CAPTION_FONT: usize = 14;

/// A game, and what to say below it.
pub(crate) type Picture = (Game, Option<String>);

/// From Okabe and Ito's set, which colour-blind readers can tell apart.
const INKS: [&str; Player::MAX] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#3b4252"];
const DARK: &str = "#1f2530";
const FAINT: &str = "#8a94a3";
const WHITE: &str = "#fff";
const PAPER: &str = "#f7f8fa";
const GRID: &str = r##"stroke="#c5ccd6" stroke-width="2""##;
const LETTERING: &str = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;

/// What all the boards of a document share.
#[derive(Clone, Copy)]
struct Layout {
    labels: Labels,
    /// The height of a label's letters.
    font: usize,
    /// That of a caption's.
    caption_font: usize,
    /// The room for a board, with its labels and margins.
    slot_width: usize,
}

impl Layout {
    /// The room for the labels of the rows or of the columns.
    fn label_room(self) -> usize {
        if self.labels.coords { self.font * 13 / 8 } else { 0 }
    }

    /// The room for the columns' letters, which a printed diagram has at its foot.
    fn letters_below(self) -> usize {
        if self.labels.notation == Notation::Letters { self.label_room() } else { 0 }
    }

    fn line_height(self) -> usize {
        self.caption_font * 9 / 7
    }

    /// The lines below a board: its caption, and its rules unless they are plain.
    fn lines_below(self, (game, own): &Picture) -> Vec<String> {
        // A letter is on average a little over half as wide as it is high.
        let columns = 7 * (self.slot_width - MARGIN) / (4 * self.caption_font);
        let rules = caption(game.board()).unwrap_or_default();
        let sentences = own.as_deref().into_iter().chain(rules.split_inclusive(". "));
        sentences.flat_map(|text| wrapped(&Printable(text).to_string(), columns)).collect()
    }
}

/// Draws the boards side by side: `per_row` of them, or in rows that come near the shape of a slide.
pub(crate) fn write(
    out: &mut impl Write,
    pictures: &[Picture],
    labels: Labels,
    per_row: Option<usize>,
) -> io::Result<()> {
    let most =
        |measure: &dyn Fn(&Picture) -> usize| pictures.iter().map(measure).max().unwrap_or(0);
    let cols = most(&|(game, _)| game.board().rules().size().cols());
    // A sheet with captions is shrunk to fit its page, so its letters grow with its boards.
    let is_sheet = pictures.iter().any(|(_, own)| own.is_some());
    let font = if is_sheet { FONT.max(2 * cols + 6) } else { FONT };
    let label_room = Layout { labels, font, caption_font: 0, slot_width: 0 }.label_room();
    let (inset, slot_width) = (MARGIN + label_room, cols * CELL + label_room + 2 * MARGIN);
    let caption_font = CAPTION_FONT.max(if is_sheet { slot_width / 20 } else { 0 });
    let layout = Layout { labels, font, caption_font, slot_width };
    let top = inset - layout.letters_below();
    let slot_height = most(&|(game, _)| game.board().rules().size().rows()) * CELL
        + inset
        + MARGIN
        + most(&|picture| layout.lines_below(picture).len()) * layout.line_height();
    let rows = (pictures.len() * 9 * slot_width / (16 * slot_height)).isqrt();
    let rows = rows.max(if pictures.len() > 5 { 2 } else { 1 });
    let across = per_row.unwrap_or(pictures.len().div_ceil(rows)).min(pictures.len()).max(1);
    let (width, height) = (across * slot_width, pictures.len().div_ceil(across) * slot_height);

    let frame = format!(r#"width="{width}" height="{height}""#);
    let view = format!(r#"{frame} viewBox="0 0 {width} {height}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {view} {LETTERING}>"#)?;
    writeln!(out, r#"<rect {frame} rx="12" fill="{WHITE}"/>"#)?;
    for (n, picture @ (game, _)) in pictures.iter().enumerate() {
        let (x, y) = (n % across * slot_width + inset, n / across * slot_height + top);
        let title = escaped(&game.to_string());
        writeln!(out, r#"<g transform="translate({x} {y})"><title>{title}</title>"#)?;
        write_board(out, game, labels)?;
        write_around(out, picture, layout)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn write_board(out: &mut impl Write, game: &Game, labels: Labels) -> io::Result<()> {
    let board = game.board();
    let (size, winning) = (board.rules().size(), board.winning_cells());
    let (width, height) = (size.cols() * CELL, size.rows() * CELL);
    writeln!(out, r#"<rect width="{width}" height="{height}" rx="10" fill="{PAPER}" {GRID}/>"#)?;
    let across = (1..size.rows()).map(|row| format!("M0 {}h{width}", row * CELL));
    let down = (1..size.cols()).map(|col| format!("M{} 0v{height}", col * CELL));
    writeln!(out, r#"<path d="{}" {GRID}/>"#, String::from_iter(across.chain(down)))?;

    for cell in size.cells() {
        let (x, y) = centre(cell);
        let Some(player) = board.mark(cell) else {
            if labels.numbers {
                write_text(out, (x, y), 16, FAINT, size.index(cell) + 1)?;
            }
            continue;
        };
        let (mut ink, mut number_ink) = (INKS[player.index()], DARK);
        if winning.contains(&cell) {
            writeln!(out, r#"<rect {} rx="8" fill="{ink}"/>"#, square(cell, 4))?;
            (ink, number_ink) = (WHITE, WHITE);
        }
        let Some(number) = labels.move_number(game, cell) else {
            write_mark(out, cell, board.symbol(player), ink)?;
            continue;
        };
        // The mark shrinks and rises, to leave room for its number below.
        let top = y - 7;
        writeln!(out, r#"<g transform="translate({x} {top}) scale(0.8) translate(-{x} -{y})">"#)?;
        write_mark(out, cell, board.symbol(player), ink)?;
        writeln!(out, "</g>")?;
        write_text(out, (x, y + 20), 13, number_ink, number)?;
    }
    if let Some(&cell) = game.moves().last() {
        let pen = format!(r#"fill="none" stroke="{DARK}" stroke-width="4""#);
        writeln!(out, r#"<rect aria-label="last move" {} rx="10" {pen}/>"#, square(cell, 0))?;
    }
    Ok(())
}

/// The attributes that put a rectangle this far inside a cell.
fn square(cell: Cell, inset: usize) -> String {
    let (x, y, side) = (cell.col * CELL + inset, cell.row * CELL + inset, CELL - 2 * inset);
    format!(r#"x="{x}" y="{y}" width="{side}" height="{side}""#)
}

/// The labels of the rows and columns, and the lines below them.
fn write_around(out: &mut impl Write, picture: &Picture, layout: Layout) -> io::Result<()> {
    let (size, notation) = (picture.0.board().rules().size(), layout.labels.notation);
    let (width, height, font) = (size.cols() * CELL, size.rows() * CELL, layout.font as isize);
    for (line, number) in layout.lines_below(picture).iter().zip(1..) {
        let y = height + layout.letters_below() + number * layout.line_height();
        let middle = (width as isize / 2, y as isize);
        write_text(out, middle, layout.caption_font as isize, DARK, escaped(line))?;
    }
    if layout.labels.coords {
        let outside = -(layout.label_room() as isize) * 2 / 3;
        let (y, ink) = match notation {
            Notation::Coordinates | Notation::Numbers => (outside, FAINT),
            Notation::Letters => (height as isize - outside, DARK),
        };
        for col in 0..size.cols() {
            write_text(out, (centre(Cell::new(0, col)).0, y), font, ink, notation.column(col))?;
        }
        for row in 0..size.rows() {
            let y = centre(Cell::new(row, 0)).1;
            write_text(out, (outside, y), font, ink, notation.row(size, row))?;
        }
    }
    Ok(())
}

/// X and O are drawn as strokes, which look the same whatever fonts a viewer has.
fn write_mark(out: &mut impl Write, cell: Cell, symbol: &str, ink: &str) -> io::Result<()> {
    let (x, y) = centre(cell);
    let pen = format!(r#"fill="none" stroke="{ink}" stroke-width="6" stroke-linecap="round""#);
    let cross = format!("M{} {}l28 28m0-28l-28 28", x - 14, y - 14);
    match symbol {
        "X" => writeln!(out, r#"<path aria-label="X" d="{cross}" {pen}/>"#),
        "O" => writeln!(out, r#"<circle aria-label="O" cx="{x}" cy="{y}" r="16" {pen}/>"#),
        _ => write_text(out, (x, y), 38, ink, escaped(symbol)),
    }
}

fn write_text(
    out: &mut impl Write,
    (x, y): (isize, isize),
    height: isize,
    ink: &str,
    text: impl Display,
) -> io::Result<()> {
    // Slide programs ignore dominant-baseline, so the baseline is lowered by hand.
    let y = y + height * 35 / 100;
    writeln!(out, r#"<text x="{x}" y="{y}" font-size="{height}" fill="{ink}">{text}</text>"#)
}

fn centre(cell: Cell) -> (isize, isize) {
    let middle = |n: usize| (n * CELL + CELL / 2) as isize;
    (middle(cell.col), middle(cell.row))
}

/// Text for the inside of an element. XML cannot hold U+FFFE or U+FFFF.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
