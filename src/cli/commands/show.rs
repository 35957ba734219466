//! `ttt show`

use crate::cli::colour::ColourFlag;
use crate::cli::input::Inputs;
use crate::cli::stream::Filter;
use crate::cli::{Failure, Output};
use crate::render::text::{self, Drawing};

const FILTER: Filter = Filter {
    example: "ttt new | ttt play 1 1 1 | ttt show --coords",
    needs_board: true,
};
const NOTES: &str = "An empty line parts the drawings. With colour, a winning line stands out.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Ascii,
    Unicode,
}

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, FILTER.example))]
pub(in crate::cli) struct Args {
    /// Label the rows and columns
    #[arg(long)]
    coords: bool,
    /// Show each empty cell's position, from 1
    #[arg(long)]
    numbers: bool,
    /// What to draw with
    #[arg(long, default_value = "ascii")]
    style: Style,
    #[command(flatten)]
    colour: ColourFlag,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let frame = match self.style {
            Style::Ascii => &text::ASCII,
            Style::Unicode => &text::UNICODE,
        };
        let Self {
            coords, numbers, ..
        } = self;
        let drawing = Drawing {
            frame,
            coords,
            numbers,
            colour: self.colour.enabled(),
        };
        FILTER.each_board(&self.inputs, out, |board, _, out| {
            out.paragraph();
            Ok(drawing.write(out, board)?)
        })
    }
}
