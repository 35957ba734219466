//! The files of `match --log`.

use std::path::Path;

use super::process::Printed;
use super::referee::FinishedGame;
use crate::io::{Failure, in_file, replace_file};
use crate::notation::Printable;
use crate::notation::line::result_word;
use crate::rules::Game;

/// What passed between the referee and the bots, safe to print.
pub(super) struct Transcript<'a> {
    /// Where to save the transcript. Without a folder, nothing is kept.
    folder: Option<&'a Path>,
    pub text: String,
}

impl<'a> Transcript<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, text: String::new() }
    }

    /// Adds each line of `text`, after a sign that says what kind of line it is.
    fn add(&mut self, sign: char, text: &[u8]) {
        if self.folder.is_none() {
            return;
        }
        for line in String::from_utf8_lossy(text).lines() {
            self.text += &format!("{sign} {}\n", Printable(line));
        }
    }

    pub fn turn(&mut self, game: &Game, name: &str) {
        let number = game.moves().len() + 1;
        let player = game.board().mover();
        let heading = format!("move {number}: player {player}, {}", Printable(name));
        self.add('#', heading.as_bytes());
    }

    pub fn exchange(&mut self, sent: &str, printed: &Printed) {
        self.add('>', sent.as_bytes());
        self.add('<', &printed.output);
        self.add('!', &printed.errors);
    }

    /// The file's name holds only the game's number, so that no bot's name can affect the path.
    pub fn save(mut self, number: u64, played: &FinishedGame) -> Result<(), Failure> {
        let Some(folder) = self.folder else { return Ok(()) };
        let path = folder.join(format!("game-{number}.log"));
        if let Some(forfeit) = &played.forfeit {
            self.text += &format!("# forfeit: {}\n", forfeit.cause);
        }
        for (player, forfeit) in &played.failed_trials {
            self.text += &format!("# forfeit of player {player}'s trial move: {}\n", forfeit.cause);
        }
        self.text += &format!("# result: {}\n{}\n", result_word(played.result()), played.game);
        replace_file(&path, self.text.as_bytes()).map_err(|error| in_file(&path, error))
    }
}
