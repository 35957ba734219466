//! `ttt record`

use super::flags::one_of;
use super::help::notes;
use crate::formats::{Capacity, WRITERS};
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
    #[arg(long, value_name = "FORMAT", value_parser = one_of(WRITERS))]
    to: Option<&'static Capacity>,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        // The game that the next board may continue, and the line on which it began.
        let mut open: Option<(Game, u64)> = None;
        let mut writer = Writer { to: self.to, flags: None };
        FILTER.each_item(&self.inputs, out, |item, place, out| {
            let whole_game = match item {
                Item::Bad(cause) => return Err(place.failure(cause)),
                Item::Game(next) if next.moves().is_empty() => {
                    let Some((game, _)) = &mut open else {
                        open = Some((next.clone(), place.line));
                        return Ok(());
                    };
                    let cell = game.board().move_to(next.board()).map_err(|cause| {
                        let lead = "this board does not follow from the one before";
                        place.failure(format!("{lead}: {cause}; an empty line separates games"))
                    })?;
                    return game.play(cell).map_err(|cause| place.failure(cause));
                }
                Item::Game(game) => Some(game),
                Item::Break => None,
            };
            if let Some((game, line)) = open.take() {
                writer.print(&game, Place { line, ..place }, out)?;
            }
            whole_game.map_or(Ok(()), |game| writer.print(game, place, out))
        })
    }
}

struct Writer {
    to: Option<&'static Capacity>,
    /// Once a game has been written: the flags that `import` needs for it, if any.
    flags: Option<Option<String>>,
}

impl Writer {
    fn print(&mut self, game: &Game, place: Place, out: &mut Output) -> Result<(), Failure> {
        let Some(format) = self.to else {
            out.game(game);
            return Ok(());
        };
        let text = format.write(game).map_err(|cause| place.failure(cause))?;
        let lead = format!("{} holds only moves", format.name());
        let flags = format.flags_for(game.board().rules());
        match (self.flags.replace(flags.clone()), flags) {
            (None, Some(flags)) => {
                out.message(format!("{lead}; read them back with: ttt import {flags}"))
            }
            (Some(earlier), flags) if earlier != flags => {
                let cause = "this game's size or rules differ from the last one's";
                return Err(place.failure(format!("{lead}, and {cause}")));
            }
            _ => {}
        }
        out.line(&text);
        Ok(())
    }
}
