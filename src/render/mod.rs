//! Drawings of boards, onto any writer.

pub(crate) mod caption;
mod labels;
pub(crate) mod palette;
#[cfg(feature = "filters")]
pub(crate) mod stencil;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod wrap;

use crate::notation::line;
use crate::rules::{Board, Game};
pub(crate) use labels::Labels;
use text::{Drawing, Spacing};

/// What [`Board::draw`] draws with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Text, in a grid of `+`, `-` and `|`.
    Ascii,
    /// Text, in a grid of box-drawing characters.
    Unicode,
    /// Text, a line for each row and no grid.
    Compact,
    /// An SVG document.
    Svg,
    /// One line, such as `XO./.X./..O`, which parses as the board again.
    Line,
}

impl Style {
    /// The drawing in this style without colour, if it is a grid of text.
    pub(crate) fn text(self, labels: Labels) -> Option<Drawing> {
        let (frame, spacing) = match self {
            Self::Ascii => (&text::ASCII, Spacing::Normal),
            Self::Unicode => (&text::UNICODE, Spacing::Normal),
            Self::Compact => (&text::UNICODE, Spacing::Compact),
            Self::Svg | Self::Line => return None,
        };
        Some(Drawing { frame, spacing, labels, accents: None, colour: false })
    }
}

impl Board {
    /// The board as `ttt show` draws it.
    ///
    /// ```
    /// use ttt::{Board, Style};
    ///
    /// let board: Board = "XO./.../...".parse()?;
    /// assert_eq!(board.draw(Style::Ascii).lines().nth(1), Some("| X | O |   |"));
    /// # Ok::<(), ttt::ParseError>(())
    /// ```
    pub fn draw(&self, style: Style) -> String {
        let game = Game::new(self.clone());
        let labels = Labels::default();
        let mut picture = Vec::new();
        let written = match style.text(labels) {
            Some(drawing) => drawing.write_captioned(&mut picture, &game),
            None if style == Style::Line => {
                line::write_in_rows(&mut picture, self);
                picture.push(b'\n');
                Ok(())
            }
            None => svg::write(&mut picture, &[(game, None)], labels, None),
        };
        written.expect("memory takes any text");
        String::from_utf8(picture).expect("a drawing is text")
    }
}
