//! The interactive game's two faces, and the loop that drives either.

mod keys;
mod layout;
mod plain;
mod screen;
mod terminal;

use std::time::{Duration, Instant};

use super::Failure;
use super::store::Store;
use crate::dialogue::game::{Awaiting, Bout, Event, Game};
use crate::rules::Cell;
pub(super) use plain::Plain;
pub(super) use screen::Screen;

/// What a person did.
pub(super) enum Input {
    Line(String),
    NotText,
    Cell(Cell),
    /// Ctrl-D, or the end of the input.
    End,
}

pub(super) trait FrontEnd {
    fn warn(&mut self, warning: String) -> Result<(), Failure>;

    /// Shows what has happened, and what the game now waits for.
    fn show(&mut self, game: &Game, events: Vec<Event>) -> Result<(), Failure>;

    fn read(&mut self, game: &Game) -> Result<Input, Failure>;

    /// Lets time pass with the screen as it is. Returns false if the user wants to leave.
    fn pause(&mut self, game: &Game, time: Duration) -> Result<bool, Failure>;
}

/// Plays until the user leaves. Each change is stored before it is shown.
pub(super) fn run(
    game: &mut Game,
    store: &mut Store,
    front: &mut dyn FrontEnd,
    delay: Duration,
) -> Result<(), Failure> {
    let mut thinking_since: Option<Instant> = None;
    loop {
        if !game.changes.is_empty()
            && let Some(saved) = store.apply(&std::mem::take(&mut game.changes))
        {
            game.saved = saved;
        }
        if let Some(since) = thinking_since.take()
            && !front.pause(game, delay.saturating_sub(since.elapsed()))?
        {
            return Ok(());
        }
        store.warning.take().map_or(Ok(()), |warning| front.warn(warning))?;
        let events = std::mem::take(&mut game.events);
        front.show(game, events)?;
        match game.awaiting() {
            Awaiting::Nothing => return Ok(()),
            Awaiting::Computer => {
                thinking_since = Some(Instant::now());
                game.let_computer_move();
            }
            Awaiting::Answer(_) | Awaiting::Move(_) => match front.read(game)? {
                Input::Line(line) => game.hear(&line),
                Input::Cell(cell) => game.choose(cell),
                Input::NotText => {
                    game.events.push(Event::Error("That is not a line of UTF-8 text.".into()))
                }
                Input::End => return Ok(()),
            },
        }
    }
}

/// The scoreboard in one line.
fn score_line(game: &Game, bout: &Bout) -> String {
    let entry = |(player, count): (Option<_>, u64)| {
        format!("{} {count}", player.map_or("ties".into(), |player| bout.name(player)))
    };
    format!(
        "Score: {}",
        game.scoreboard(bout).into_iter().map(entry).collect::<Vec<_>>().join(", ")
    )
}
