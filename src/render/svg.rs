//! Boards as one SVG document.

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::Labels;
use super::caption::caption;
use crate::notation::Notation;
use crate::rules::{Board, Cell, Game, Player};

pub(crate) const MAX_BOARDS: usize = 1000;

/// Lengths, in pixels.
const CELL: usize = 60;
const MARGIN: usize = 20;
const LABEL: usize = 26;
/// Room for the two lines of a caption.
const CAPTION: usize = 36;

/// From Okabe and Ito's set, which colour-blind readers can tell apart.
const INKS: [&str; Player::MAX] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#3b4252"];
const DARK: &str = "#1f2530";
const FAINT: &str = "#8a94a3";

/// Draws the boards side by side, in rows that come near the shape of a slide.
pub(crate) fn write(out: &mut impl Write, games: &[Game], labels: Labels) -> io::Result<()> {
    let inset = MARGIN + if labels.coords { LABEL } else { 0 };
    let slot = |side: fn(&Board) -> usize| {
        games.iter().map(Game::board).map(side).max().unwrap_or(0) * CELL + inset + MARGIN
    };
    let below = if games.iter().any(|game| caption(game.board()).is_some()) { CAPTION } else { 0 };
    let top = inset - letters_below(labels);
    let (slot_width, slot_height) =
        (slot(|b| b.rules().size().cols()), slot(|b| b.rules().size().rows()) + below);
    let rows = (games.len() * 9 * slot_width / (16 * slot_height))
        .isqrt()
        .max(1 + usize::from(games.len() > 5));
    let across = games.len().div_ceil(rows).max(1);
    let (width, height) = (across * slot_width, games.len().div_ceil(across) * slot_height);

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
    )?;
    writeln!(out, r##"<rect width="{width}" height="{height}" rx="12" fill="#fff"/>"##)?;
    for (n, game) in games.iter().enumerate() {
        let (x, y) = (n % across * slot_width + inset, n / across * slot_height + top);
        writeln!(
            out,
            r#"<g transform="translate({x} {y})"><title>{}</title>"#,
            escaped(&game.to_string())
        )?;
        write_board(out, game, labels)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn write_board(out: &mut impl Write, game: &Game, labels: Labels) -> io::Result<()> {
    let board = game.board();
    let (size, winning) = (board.rules().size(), board.winning_cells());
    let (width, height) = (size.cols() * CELL, size.rows() * CELL);
    writeln!(
        out,
        r##"<rect width="{width}" height="{height}" rx="10" fill="#f7f8fa" stroke="#c5ccd6" stroke-width="2"/>"##
    )?;
    let across = (1..size.rows()).map(|row| format!("M0 {}h{width}", row * CELL));
    let down = (1..size.cols()).map(|col| format!("M{} 0v{height}", col * CELL));
    writeln!(
        out,
        r##"<path d="{}" stroke="#c5ccd6" stroke-width="2"/>"##,
        across.chain(down).collect::<String>()
    )?;

    for cell in size.cells() {
        let is_numbered = labels.move_number(game, cell).is_some();
        match board.mark(cell) {
            Some(player) if winning.contains(&cell) => {
                let (x, y, side) = (cell.col * CELL + 4, cell.row * CELL + 4, CELL - 8);
                writeln!(
                    out,
                    r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="8" fill="{}"/>"#,
                    INKS[player.index()]
                )?;
                write_mark(out, cell, board.symbol(player), "#fff", is_numbered)?;
            }
            Some(player) => {
                write_mark(out, cell, board.symbol(player), INKS[player.index()], is_numbered)?
            }
            None if labels.numbers => {
                write_text(out, centre(cell), 16, FAINT, size.index(cell) + 1)?
            }
            None => {}
        }
        if let Some(number) = labels.move_number(game, cell) {
            let ((x, y), ink) = (centre(cell), if winning.contains(&cell) { "#fff" } else { DARK });
            write_text(out, (x, y + 20), 13, ink, number)?;
        }
    }
    if let Some(cell) = game.moves().last() {
        let (x, y) = (cell.col * CELL, cell.row * CELL);
        writeln!(
            out,
            r#"<rect aria-label="last move" x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="10" fill="none" stroke="{DARK}" stroke-width="4"/>"#
        )?;
    }
    for (sentence, line) in caption(board).unwrap_or_default().split_inclusive(". ").zip(1..) {
        write_text(
            out,
            (width as isize / 2, (height + letters_below(labels)) as isize + 18 * line),
            14,
            DARK,
            escaped(sentence.trim_end()),
        )?;
    }
    if labels.coords {
        let outside = -(LABEL as isize) * 2 / 3;
        let (y, ink) = match labels.notation {
            Notation::Coordinates | Notation::Numbers => (outside, FAINT),
            Notation::Letters => (height as isize - outside, DARK),
        };
        for col in 0..size.cols() {
            write_text(
                out,
                (centre(Cell::new(0, col)).0, y),
                16,
                ink,
                labels.notation.column(col),
            )?;
        }
        for row in 0..size.rows() {
            write_text(
                out,
                (outside, centre(Cell::new(row, 0)).1),
                16,
                ink,
                labels.notation.row(size, row),
            )?;
        }
    }
    Ok(())
}

/// The room for the columns' letters, which a printed diagram has at its foot.
fn letters_below(labels: Labels) -> usize {
    if labels.notation == Notation::Letters { LABEL } else { 0 }
}

/// X and O are drawn as strokes, which look the same whatever fonts a viewer has.
fn write_mark(
    out: &mut impl Write,
    cell: Cell,
    symbol: &str,
    ink: &str,
    is_numbered: bool,
) -> io::Result<()> {
    let (x, y) = centre(cell);
    if is_numbered {
        // The mark shrinks and rises, to leave room for its number below.
        writeln!(
            out,
            r#"<g transform="translate({x} {}) scale(0.8) translate(-{x} -{y})">"#,
            y - 7
        )?;
        write_mark(out, cell, symbol, ink, false)?;
        return writeln!(out, "</g>");
    }
    let pen = format!(r#"fill="none" stroke="{ink}" stroke-width="6" stroke-linecap="round""#);
    match symbol {
        "X" => writeln!(
            out,
            r#"<path aria-label="X" d="M{} {}l28 28m0-28l-28 28" {pen}/>"#,
            x - 14,
            y - 14
        ),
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

/// Text for the inside of an element.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            c => write!(f, "{c}"),
        })
    })
}
