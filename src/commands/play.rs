//! `ttt play`

use std::ffi::OsString;

use super::flags::RecordFlag;
use super::help::notes;
use super::remedy;
use crate::io::{Failure, Filter, Inputs, Output};
use crate::notation::{Move, Notation, mover_named, quoted};

const FILTER: Filter =
    Filter { example: "ttt new | ttt play 1 0 0 | ttt play next 1 1", needs_board: true };
const NOTES: &str = "\
An illegal move prints the board unchanged, says why and exits 1, so no game is lost.";

const ONE_NUMBER: &str =
    "a column alone is a move only under gravity, and a cell's number needs --numbers";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example), allow_negative_numbers = true)]
#[command(override_usage = "ttt play [OPTIONS] <PLAYER> <MOVE> [FILE]...")]
pub(super) struct Args {
    /// The player's number or symbol, or next for whoever is to move
    player: String,
    /// ROW COL or ROW,COL, from 0 at the top left; h8; or under gravity a column. Files to read may follow
    #[arg(value_name = "MOVE", required = true)]
    words: Vec<OsString>,
    /// Take one number as a cell, counted row by row from 1
    #[arg(long)]
    numbers: bool,
    #[command(flatten)]
    record: RecordFlag,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let words: Vec<&str> = self.words.iter().map_while(|word| word.to_str()).collect();
        let slip = || remedy::for_play(&[&[&*self.player], &words[..]].concat());
        let read = |count: usize| Some((Move::parse(&words.get(..count)?.join(" "))?, count));
        // No symbol holds a comma, so that is a move in the player's place.
        let found = read(2).or_else(|| read(1)).filter(|_| !self.player.contains(','));
        let (written, count) = found.ok_or_else(|| {
            let call = format!("{} {}", self.player, self.words[0].to_string_lossy());
            Failure::Usage(format!("ttt: {} is not a player and a move", quoted(&call)))
        })?;
        let inputs = Inputs { files: self.words[count..].iter().map(Into::into).collect() };
        let notation = match written {
            Move::Lettered { .. } | Move::Column(_) => Notation::Letters,
            Move::Cell(_) => Notation::Coordinates,
            Move::Number(_) => Notation::numbers_if(self.numbers),
        };
        FILTER.each_game(&inputs, out, |game, place, out| {
            let no_move = || place.failure(format!("{ONE_NUMBER}; {}", slip()));
            let cell = written.on(game.board(), notation).ok_or_else(no_move)?;
            let player = mover_named(&self.player, game.board());
            if let Err(refusal) = player.and_then(|player| game.play_as(player, cell)) {
                out.object_to(place, notation.refusal(game.board().rules().size(), refusal));
            }
            self.record.print(game, out);
            Ok(())
        })
    }
}
