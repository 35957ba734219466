//! `ttt show`

use std::num::NonZeroUsize;

use serde_json::Value;

use super::flags::one_of;
use super::help::notes;
use crate::io::colour::ColourFlag;
use crate::io::{Failure, Filter, Inputs, Output, Place, fail};
use crate::notation::Notation;
use crate::render::stencil::Stencils;
use crate::render::text::Drawing;
use crate::render::{Labels, Style, svg};
use crate::rules::{Board, Outcome};

const FILTER: Filter =
    Filter { example: "ttt new | ttt play 1 1 1 | ttt show --coords", needs_board: true };
const NOTES: &str = "\
An empty line separates the drawings. With colour, a winning line stands out.
Rules other than the plain ones are named below the board.
The svg style makes one document of up to 1,000 boards, side by side, and
frames the last move of a game line.";

const STYLES: [(&str, Style); 5] = [
    ("ascii", Style::Ascii),
    ("unicode", Style::Unicode),
    ("compact", Style::Compact),
    ("line", Style::Line),
    ("svg", Style::Svg),
];

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// Label the rows and columns
    #[arg(long)]
    coords: bool,
    /// Label the columns with letters, and the rows from 1 at the bottom
    #[arg(long)]
    letters: bool,
    /// Show each empty cell's number, from 1
    #[arg(long)]
    numbers: bool,
    /// For a game line, give each mark its move's number
    #[arg(long)]
    move_numbers: bool,
    /// In a picture, write each board's number and who is to move, or its object's caption
    #[arg(long)]
    captions: bool,
    /// In a picture, how many boards to put in a row
    #[arg(long, value_name = "N")]
    per_row: Option<NonZeroUsize>,
    /// What to draw with
    #[arg(long, default_value = "ascii", value_parser = one_of(STYLES))]
    style: Style,
    #[command(flatten)]
    colour: ColourFlag,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        if (self.captions || self.per_row.is_some()) && self.style != Style::Svg {
            fail!("--captions and --per-row need --style svg");
        }
        if self.style == Style::Line {
            return FILTER.each_board(&self.inputs, out, |board, _, out| {
                out.board_in_rows(board);
                Ok(())
            });
        }
        let notation = if self.letters { Notation::Letters } else { Notation::Coordinates };
        let Self { coords, letters, numbers, move_numbers, .. } = self;
        let labels = Labels { coords: coords || letters, notation, numbers, move_numbers };
        let Some(drawing) = self.style.text(labels) else { return self.show_svg(labels, out) };
        let drawing = Drawing { colour: self.colour.enabled(), ..drawing };
        let mut stencils = Stencils::new(drawing);
        FILTER.each_game(&self.inputs, out, |game, _, out| {
            out.paragraph();
            Ok(stencils.write(out, game)?)
        })
    }

    /// A document states its size first, so the boards are gathered before any is drawn.
    fn show_svg(&self, labels: Labels, out: &mut Output) -> Result<(), Failure> {
        let mut boards = Vec::new();
        let gathered = FILTER.each_game(&self.inputs, out, |game, place, _| {
            if boards.len() == svg::MAX_BOARDS {
                let cause = "a picture holds at most 1,000 boards; choose some with head";
                return Err(place.failure(cause));
            }
            let number = boards.len() + 1;
            let caption = self.captions.then(|| caption(number, game.board(), place));
            boards.push((game.clone(), caption));
            Ok(())
        });
        // The boards before a bad line are still drawn.
        if !boards.is_empty() {
            svg::write(out, &boards, labels, self.per_row.map(NonZeroUsize::get))?;
        }
        gathered
    }
}

fn caption(number: usize, board: &Board, place: Place) -> String {
    if let Some(given) = given_caption(place) {
        return given;
    }
    match board.outcome() {
        Some(Outcome::Won(winner)) => format!("{number}. {} has won", board.symbol(winner)),
        Some(Outcome::Draw) => format!("{number}. Draw"),
        None => format!("{number}. {} to move", board.symbol(board.mover())),
    }
}

/// The line's `caption`, if it is an object that has one.
fn given_caption(place: Place) -> Option<String> {
    let object: Value = serde_json::from_str(place.object()?).ok()?;
    match &object["caption"] {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}
