//! The files of `match --log`.

use std::fmt::Write;
use std::path::Path;

use super::printed::Printed;
use super::referee::FinishedGame;
use crate::io::Failure;
use crate::io::failure::in_file;
use crate::notation::Printable;
use crate::notation::line::result_word;
use crate::rules::Game;

/// What passed between the referee and the bots, safe to print. `None` if nobody wants it.
#[derive(Default)]
pub(super) struct Transcript(Option<String>);

impl Transcript {
    pub fn new(is_wanted: bool) -> Self {
        Self(is_wanted.then(String::new))
    }

    fn add(&mut self, sign: char, text: &[u8]) {
        if let Some(log) = &mut self.0 {
            for line in String::from_utf8_lossy(text).lines() {
                writeln!(log, "{sign} {}", Printable(line)).expect("memory takes any text");
            }
        }
    }

    pub fn turn(&mut self, game: &Game, name: &str) {
        if let (Some(log), Some(player)) = (&mut self.0, game.board().next_player()) {
            *log += &format!(
                "# move {}: player {player}, {}\n",
                game.moves().len() + 1,
                Printable(name)
            );
        }
    }

    pub fn exchange(&mut self, sent: &str, printed: &Printed) {
        self.add('>', sent.as_bytes());
        self.add('<', &printed.output);
        self.add('!', &printed.errors);
    }

    pub fn append(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(log, more)| *log += more);
    }

    /// The file's name holds only the game's number, so that no bot's name can steer it.
    pub fn save(
        self,
        folder: Option<&Path>,
        number: u64,
        played: &FinishedGame,
    ) -> Result<(), Failure> {
        let (Some(log), Some(folder)) = (self.0, folder) else { return Ok(()) };
        let path = folder.join(format!("game-{number}.log"));
        let cause = played
            .forfeit
            .as_ref()
            .map_or(String::new(), |forfeit| format!("# forfeit: {}\n", forfeit.cause));
        let text =
            format!("{log}{cause}# result: {}\n{}\n", result_word(played.result()), played.game);
        std::fs::write(&path, text).map_err(|error| in_file(&path, error))
    }
}
