//! Where the bots of a match run.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::{fs, io};

use super::bot::{Bot, Question, Terms};
use super::every::Strategy;
use super::every_report::{EveryReport, Explored};
use super::kept::KeptBot;
use super::referee::{BotMove, FinishedGame};
use super::schedule::Start;
use super::scoreboard::Scoreboard;
use super::transcript::Transcript;
use super::{bot, jobs, process};
use crate::engine::Computer;
use crate::io::{Failure, Output, fail, in_file};
use crate::notation::quoted;
use crate::rng::Rng;
use crate::rules::{Board, Game, Player};

const MAX_JOBS: usize = 256;

/// What all the games of a match share.
pub(crate) struct Entrants<'a> {
    pub bots: &'a [Bot<'a>],
    pub names: &'a [String],
    pub terms: Terms,
    /// The folder for transcripts.
    pub log: Option<&'a Path>,
    pub rng: &'a Rng,
}

/// One thread's kept bots, by their place among the entrants.
type Job = HashMap<usize, KeptBot>;

/// Against `every`, where a log is wanted: how each position was answered.
type Exchanges = HashMap<Board, String>;

/// The entrants, and the jobs that run them.
pub(crate) struct Arena<'a> {
    entrants: Entrants<'a>,
    jobs: Vec<Job>,
}

fn cannot_run(error: io::Error) -> Failure {
    Failure::new(format!("cannot run the bots, through no fault of theirs: {error}"))
}

/// As many jobs as are `wanted`, or fewer if the bots' processes would open too many files.
fn jobs_allowed(wanted: usize, bots: &[Bot], out: &mut Output) -> usize {
    let kept = bots.iter().filter(|bot| matches!(bot, Bot::Kept(..))).count();
    let has_processes = kept > 0 || bots.iter().any(|bot| matches!(bot, Bot::Command(_)));
    if !has_processes {
        return wanted;
    }
    let most = process::most_jobs(kept).max(1);
    if most < wanted {
        out.message(format!("the limit on open files allows only {most} job(s)"));
    }
    wanted.min(most)
}

fn refuse_misspelt_levels(bots: &[Bot]) -> Result<(), Failure> {
    for bot in bots {
        if let Bot::Command(word) = bot
            && let Some(meant) = bot.meant()
        {
            fail!("{} is neither a level nor a command; did you mean {meant}?", quoted(word));
        }
    }
    Ok(())
}

/// Makes the folder for transcripts, or checks that it is empty.
fn prepare_log(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| in_file(folder, error))?;
    let mut entries = fs::read_dir(folder).map_err(|error| in_file(folder, error))?;
    if entries.next().is_some() {
        return Err(in_file(folder, "it is not empty; --log takes a new or empty folder"));
    }
    Ok(())
}

impl<'a> Arena<'a> {
    pub fn open(entrants: Entrants<'a>, jobs: usize, out: &mut Output) -> Result<Self, Failure> {
        process::end_bots_on_signals().map_err(cannot_run)?;
        let job_count = jobs_allowed(jobs.min(MAX_JOBS), entrants.bots, out);
        refuse_misspelt_levels(entrants.bots)?;
        if let Some(folder) = entrants.log {
            prepare_log(folder)?;
        }
        let jobs = std::iter::repeat_with(Job::new).take(job_count).collect();
        Ok(Self { entrants, jobs })
    }

    /// Plays the scoreboard's games, each from what `start` gives for its index, and reports them
    /// in order.
    ///
    /// A game's random choices follow from its index alone, so the number of jobs cannot change the
    /// game.
    pub fn play(
        &mut self,
        start: impl Fn(usize, &mut Rng) -> Start + Sync,
        out: &mut Output,
        mut scoreboard: Scoreboard,
    ) -> Result<(), Failure> {
        let entrants = &self.entrants;
        let count = scoreboard.schedule.len();
        let play = |job: &mut Job, index: usize| {
            let mut rng = entrants.rng.fork(index as u64);
            let start = start(index, &mut rng);
            entrants.play_game(job, index as u64 + 1, start, &rng)
        };
        let mut done: u64 = 0;
        jobs::in_order(&mut self.jobs, count, play, |finished| {
            let mut flow = ControlFlow::Continue(());
            if let Some((played, log)) = finished {
                done += 1;
                log.save(done, &played)?;
                flow = scoreboard.count(done, &played, out);
            }
            out.progress.working(format_args!("{done} of {count} games"));
            process::obey_interrupt(|| {
                // The process ends next, whether or not the table could be printed.
                let _ = scoreboard.conclude(out);
            });
            out.send_if_slow()?;
            Ok(flow)
        })?;
        scoreboard.conclude(out)
    }

    /// Asks the report's bot about every position that it can be led into, and prints the report.
    /// One position does not follow from the last, so the bot is told that each is a new game.
    pub fn explore(&mut self, report: &EveryReport, out: &mut Output) -> Result<(), Failure> {
        let entrants = &self.entrants;
        let mut strategy = Strategy::default();
        let mut exchanges = Exchanges::new();
        let mut asked = 0_u64;
        let mut ask_about = |strategy: &mut Strategy, games: &[Game]| {
            let asked_before = asked;
            let ask = |job: &mut Job, at: usize| {
                let game = &games[at];
                let index = asked_before + at as u64;
                let (answer, log) = entrants.ask_afresh(job, report.bot, game, index)?;
                Ok((game.board(), answer, log))
            };
            jobs::in_order(&mut self.jobs, games.len(), ask, |answered| {
                if let Some((board, answer, log)) = answered {
                    strategy.learn(board, answer);
                    if entrants.log.is_some() {
                        exchanges.insert(board.clone(), log.text);
                    }
                    asked += 1;
                }
                out.progress.working(format_args!("{asked} positions answered"));
                process::obey_interrupt(|| {
                    let log = entrants.transcript_saver(&exchanges);
                    // The process ends next, whether or not the report could be printed.
                    let _ = report.write(strategy, Explored::UntilInterrupted, log, out);
                });
                Ok(ControlFlow::Continue(()))
            })
        };
        for start in &report.starts {
            strategy.explore(&start.game, report.seat(&start.seats), &mut ask_about)?;
        }
        report.write(&strategy, Explored::Wholly, entrants.transcript_saver(&exchanges), out)
    }

    /// Lets the kept bots end by themselves.
    pub fn close(mut self) -> Result<(), Failure> {
        let dismiss = |job: &mut Job, _| {
            for (_, mut kept) in job.drain() {
                kept.dismiss().map_err(cannot_run)?;
            }
            Ok(())
        };
        let count = self.jobs.len();
        jobs::in_order(&mut self.jobs, count, dismiss, |_| Ok(ControlFlow::Continue(())))
    }
}

impl<'a> Entrants<'a> {
    /// Plays game `number` out, and returns it with its transcript.
    fn play_game(
        &self,
        job: &mut Job,
        number: u64,
        start: Start,
        rng: &Rng,
    ) -> Result<(FinishedGame, Transcript<'a>), Failure> {
        let mut log = Transcript::new(self.log);
        let mut computers = HashMap::new();
        for &bot in &start.seats {
            computers.insert(bot, Computer::with(rng.fork(bot as u64), self.terms.time));
        }
        let played = FinishedGame::referee(start.game, start.seats, |bot, game| {
            let computer = computers.get_mut(&bot).expect("the bot has a seat");
            let question = Question { number, game, terms: self.terms };
            self.ask(job, bot, computer, question, &mut log).map_err(cannot_run)
        })?;
        Ok((played, log))
    }

    /// Asks about one position as if it were a game of its own, with this index from 0.
    fn ask_afresh(
        &self,
        job: &mut Job,
        bot: usize,
        game: &Game,
        index: u64,
    ) -> Result<(BotMove, Transcript<'a>), Failure> {
        let mut log = Transcript::new(self.log);
        let mut computer = Computer::with(self.rng.fork(index), self.terms.time);
        let question = Question { number: index + 1, game, terms: self.terms };
        let answer = self.ask(job, bot, &mut computer, question, &mut log).map_err(cannot_run)?;
        Ok((answer, log))
    }

    /// A function that saves the transcript of an explored game, given its number and the bot's seat.
    fn transcript_saver(
        &self,
        exchanges: &Exchanges,
    ) -> impl Fn(u64, &FinishedGame, Player) -> Result<(), Failure> {
        move |number, played, seat| {
            if self.log.is_none() {
                return Ok(());
            }
            let mut log = Transcript::new(self.log);
            for board in played.game.positions() {
                if board.next_player() == Some(seat)
                    && let Some(exchange) = exchanges.get(&board)
                {
                    log.text.push_str(exchange);
                }
            }
            log.save(number, played)
        }
    }

    /// Asks a bot for a move. `computer` makes the move if the bot is a level.
    fn ask(
        &self,
        job: &mut Job,
        bot: usize,
        computer: &mut Computer,
        question: Question,
        log: &mut Transcript,
    ) -> io::Result<BotMove> {
        let board = question.game.board();
        log.turn(question.game, &self.names[bot]);
        match self.bots[bot] {
            Bot::Level(level) => {
                let cell = computer.choose_at(level, board).expect("the game is not over");
                Ok(Ok(cell))
            }
            Bot::Every => unreachable!("it makes every move, and is never asked for one"),
            Bot::Command(command) => bot::run(command, question, log),
            Bot::Kept(protocol, command) => {
                let mut kept = match job.remove(&bot) {
                    Some(running) => running,
                    None => KeptBot::start(protocol, command)?,
                };
                let answer = kept.ask(question, log)?;
                // A bot that has forfeited is dropped, and starts afresh at its next turn.
                if answer.is_ok() {
                    job.insert(bot, kept);
                }
                Ok(answer)
            }
        }
    }
}
