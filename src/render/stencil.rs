//! Drawing many boards of one game, from pieces that are each drawn once.
//!
//! With [`Drawing::write`] for each board, `show` takes over 15 times as long.

use std::io::{self, Write};
use std::ops::Range;

use super::caption::caption;
use super::text::{Drawing, Geometry};
use crate::rules::{Bits, Board, Game, MAX_WORDS, Player, Rules, Symbols};

/// A cell is empty or some player's, and is on a winning line or not.
const LOOKS: usize = 2 * (Player::MAX + 1);

/// A stream seldom mixes more kinds of game than this. Past it, the stencils are made again.
const MOST_STENCILS: usize = 16;

/// Draws one board after another, with a stencil for each kind of game that it meets.
pub(crate) struct Stencils {
    drawing: Drawing,
    made: Vec<Stencil>,
}

impl Stencils {
    /// The drawing must have one line for each row, and no accents.
    pub fn new(drawing: Drawing) -> Self {
        Self { drawing, made: Vec::new() }
    }

    /// Writes what [`Drawing::write_captioned`] does.
    pub fn write(&mut self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        // A move's number changes what its cell looks like, and how wide all the cells are.
        if self.drawing.labels.move_numbers {
            return self.drawing.write_captioned(out, game);
        }
        if let Some(stencil) = self.made.iter_mut().find(|stencil| stencil.fits(game.board())) {
            return stencil.write(out, game);
        }
        if self.made.len() == MOST_STENCILS {
            self.made.clear();
        }
        self.made.push_mut(Stencil::new(self.drawing, game)?).write(out, game)
    }
}

/// A drawing with holes where its cells go.
struct Stencil {
    drawing: Drawing,
    geometry: Geometry,
    rules: Rules,
    symbols: Symbols,
    /// All of the drawing but its cells, with the caption.
    frame: Vec<u8>,
    holes: Vec<Hole>,
    /// Where in `frame` the last hole is.
    end_of_holes: usize,
}

struct Hole {
    /// The part of the frame that lies between the last hole and this one.
    lead: Range<usize>,
    /// By look, once it has been met here: the lead, and then the cell.
    pieces: [Option<Box<[u8]>>; LOOKS],
}

impl Stencil {
    fn new(drawing: Drawing, game: &Game) -> io::Result<Self> {
        let board = game.board();
        let rules = board.rules();
        let geometry = drawing.geometry(game);
        let mut frame = Vec::new();
        let mut holes = Vec::new();
        let mut end_of_holes = 0;
        drawing.write_frame(&mut frame, &geometry, rules.size(), |frame, _, _| {
            holes.push(Hole { lead: end_of_holes..frame.len(), pieces: Default::default() });
            end_of_holes = frame.len();
            Ok(())
        })?;
        if let Some(caption) = caption(board) {
            writeln!(frame, "{caption}")?;
        }
        let symbols = board.symbols().clone();
        Ok(Self { drawing, geometry, rules, symbols, frame, holes, end_of_holes })
    }

    fn fits(&self, board: &Board) -> bool {
        self.rules == board.rules() && self.symbols == *board.symbols()
    }

    fn write(&mut self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let size = self.rules.size();
        // Only colour shows a winning line.
        let mut winning = Bits::<MAX_WORDS>::EMPTY;
        if self.drawing.colour {
            winning = game.board().winning_cells().iter().map(|&cell| size.index(cell)).collect();
        }
        let numbers = game.board().grid().numbers(size);
        for (index, (hole, &number)) in self.holes.iter_mut().zip(numbers).enumerate() {
            let is_winning = winning.contains(index);
            let look = 2 * usize::from(number) + usize::from(is_winning);
            let piece = match &mut hole.pieces[look] {
                Some(piece) => piece,
                missing => {
                    let mut piece = self.frame[hole.lead.clone()].to_vec();
                    let content =
                        self.drawing.cell(game, size.cell(index), &self.geometry, is_winning);
                    self.drawing.write_cell(&mut piece, &self.geometry, content)?;
                    missing.insert(piece.into())
                }
            };
            out.write_all(piece)?;
        }
        out.write_all(&self.frame[self.end_of_holes..])
    }
}
