//! `ttt record`

use super::flags::one_of;
use super::help::notes;
use crate::formats::export::Format;
use crate::io::{Failure, Filter, Inputs, Item, Output, Place};
use crate::rules::Game;

const FILTER: Filter = Filter {
    example: "printf '%s\\n' ......... X........ X...O.... | ttt record",
    needs_board: false,
};
const NOTES: &str = "\
Boards that follow one another by one legal move make a game. An empty line ends
it, and a line with moves is a game by itself. This is the inverse of `ttt replay`.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// Write another program's format in place of game lines
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::NAMED))]
    to: Option<Format>,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        // The game that the next board may continue, and the line on which it began.
        let mut open: Option<(Game, u64)> = None;
        FILTER.each_item(&self.inputs, out, |item, place, out| {
            let whole_game = match item {
                Item::Bad(cause) => return Err(place.failure(cause)),
                Item::Game(next) if next.moves().is_empty() => {
                    let Some((game, _)) = &mut open else {
                        open = Some((next.clone(), place.line));
                        return Ok(());
                    };
                    let cell = game.board().move_to(next.board()).map_err(|cause| {
                        place.failure(format_args!("this board does not follow from the one before: {cause}; an empty line separates games"))
                    })?;
                    return game.play(cell).map_err(|cause| place.failure(cause));
                }
                Item::Game(game) => Some(game),
                Item::Break => None,
            };
            if let Some((game, line)) = open.take() {
                self.print(&game, Place { line, ..place }, out)?;
            }
            whole_game.map_or(Ok(()), |game| self.print(game, place, out))
        })
    }

    fn print(&self, game: &Game, place: Place, out: &mut Output) -> Result<(), Failure> {
        match self.to {
            Some(format) => out.line(&format.write(game).map_err(|cause| place.failure(cause))?),
            None => out.game(game),
        }
        Ok(())
    }
}
