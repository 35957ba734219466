//! Where the bots of a match run.

mod jobs;
#[cfg(unix)]
mod process;

#[cfg(not(unix))]
mod process {
    use crate::dialogue::referee::Forfeit;

    pub fn end_bots_on_signals() -> std::io::Result<()> {
        Err(std::io::Error::other("a command as a bot needs a Unix system"))
    }

    pub fn run(_: &str, _: &str, _: std::time::Duration) -> Result<Vec<u8>, Forfeit> {
        unreachable!("the match was refused")
    }
}

use std::time::Duration;

use super::{Failure, Output};
use crate::dialogue::referee::{Answer, FinishedGame, Strategy, TooMany, read_answer};
use crate::engine::{Computer, Level};
use crate::rng::Rng;
use crate::rules::{Board, Game, Player};

/// The name of the opponent that tries each legal move.
pub(super) const EVERY: &str = "every";

pub(super) struct Arena<'a> {
    /// Each a level's name, [`EVERY`] or a command.
    pub bots: &'a [String],
    /// For a level's move, and for a command's.
    pub time: Option<Duration>,
    pub timeout: Duration,
    pub jobs: usize,
    pub rng: Rng,
}

fn level(bot: &str) -> Option<Level> {
    Level::ALL.into_iter().find(|level| level.name() == bot)
}

impl From<TooMany> for Failure {
    fn from(cause: TooMany) -> Self {
        Self::new(cause)
    }
}

impl Arena<'_> {
    /// Call this before any game.
    pub fn prepare(&self) -> Result<(), Failure> {
        if self.bots.iter().all(|bot| bot == EVERY || level(bot).is_some()) {
            return Ok(());
        }
        process::end_bots_on_signals()
            .map_err(|error| Failure::new(format_args!("cannot run commands: {error}")))
    }

    /// Plays `count` games, each from `start` of its index, and reports them in order.
    ///
    /// A game's random choices follow from its index alone, so the number of jobs cannot change it.
    pub fn play(
        &self,
        count: usize,
        start: impl Fn(usize, &mut Rng) -> Game + Sync,
        out: &mut Output,
        mut report: impl FnMut(&FinishedGame, &mut Output) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let play = |index: usize| {
            let mut rng = self.rng.fork(index as u64);
            let game = start(index, &mut rng);
            let mut computers: Vec<Computer> =
                (0..self.bots.len() as u64).map(|bot| self.computer(rng.fork(bot))).collect();
            FinishedGame::referee(game, index % self.bots.len(), |bot, board| {
                self.ask(bot, &mut computers[bot], board)
            })
        };
        let mut done: usize = 0;
        jobs::in_order(self.jobs, count, play, |played| {
            done += usize::from(played.is_some());
            out.progress.working(format_args!("{done} of {count} games"));
            played.map_or(Ok(()), |played| report(&played, out))?;
            out.send_if_slow()
        })
    }

    /// Asks `bot` about every position that it can be led into from these starts and seats.
    pub fn explore(
        &self,
        bot: usize,
        starts: &[(Game, Player)],
        out: &mut Output,
    ) -> Result<Strategy, Failure> {
        let (mut strategy, mut asked) = (Strategy::default(), 0_u64);
        for (start, seat) in starts {
            strategy.explore(start.board(), *seat, |boards| {
                let (mut answers, first) = (Vec::new(), asked);
                let ask = |at: usize| {
                    self.ask(bot, &mut self.computer(self.rng.fork(first + at as u64)), &boards[at])
                };
                jobs::in_order(self.jobs, boards.len(), ask, |answer| {
                    asked += u64::from(answer.is_some());
                    out.progress.working(format_args!("{asked} positions answered"));
                    answers.extend(answer);
                    Ok(())
                })?;
                Ok::<_, Failure>(answers)
            })?;
        }
        Ok(strategy)
    }

    fn computer(&self, rng: Rng) -> Computer {
        let mut computer = Computer::with_rng(Level::default(), rng);
        computer.time = self.time;
        computer
    }

    fn ask(&self, bot: usize, computer: &mut Computer, board: &Board) -> Answer {
        match level(&self.bots[bot]) {
            Some(level) => Ok(computer.choose_at(level, board).expect("the game is not over")),
            None => read_answer(
                board,
                &process::run(&self.bots[bot], &format!("{board}\n"), self.timeout)?,
            ),
        }
    }
}
