//! `ttt match`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::cli::arena::{Arena, EVERY};
use crate::cli::game_flags::GameFlags;
use crate::cli::input::Inputs;
use crate::cli::stream::Filter;
use crate::cli::{Failure, Output};
use crate::dialogue::config::Config;
use crate::dialogue::referee::{Ending, FinishedGame, Standings};
use crate::notation::line::outcome_word;
use crate::notation::{Printable, parse_seconds};
use crate::rng::Rng;
use crate::rules::{Game, Outcome, Player};

const EXAMPLE: &str = "ttt match 'ttt ai --level medium' easy --games 4";
const NOTES: &str = "\
A command is run by sh -c for each move, with the board line on its standard input, and
prints the next board, R C or P R C. A bad answer, a failure or a time-out forfeits the
game. Bots run with your rights: this is a referee, not a sandbox.
Exit 1 means that a bot forfeited, or lost to every.";

const GAMES: usize = 10;
const MAX_JOBS: usize = 256;

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, EXAMPLE))]
pub(in crate::cli) struct Args {
    /// One for each player: a level, a command, or every, which tries all legal moves
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// How many games; the seats rotate [default: 10, or each opening from every seat]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// Board or game lines to start from; - is standard input
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Seconds for a command's move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_timeout)]
    timeout: Duration,
    /// Seconds for a level's move [default: a fixed amount of work]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Print an object for each game in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|time| !time.is_zero()).ok_or("give more than 0 seconds")
}

#[derive(Serialize)]
struct Report<'a> {
    game: u64,
    bots: Vec<&'a str>,
    record: String,
    result: Option<&'static str>,
    ending: Ending,
    culprit: Option<usize>,
    cause: Option<&'a str>,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let (config, seats) = (self.config(out)?, self.bots.len());
        let openings = self.read_openings(&config, out)?;
        // Openings hold their own rules, which the flags need not spell out in full.
        let deal =
            self.game.dealer(&if openings.is_empty() { config } else { Config::default() })?;
        let start = |index: usize, rng: &mut Rng| match openings.len() {
            0 => Game::new(deal(rng)),
            count => openings[index / seats % count].clone(),
        };
        let jobs = self.jobs.get().min(MAX_JOBS);
        let arena = Arena {
            bots: &self.bots,
            time: self.time,
            timeout: self.timeout,
            jobs,
            rng: Rng::new(self.game.seed),
        };
        arena.prepare()?;
        if self.bots.iter().any(|bot| bot == EVERY) {
            let games = (0..seats * openings.len().max(1))
                .map(|index| start(index, &mut arena.rng.clone()));
            return self.play_every(&arena, games, out);
        }

        let count = self.games.map_or(
            if openings.is_empty() { GAMES } else { seats * openings.len() },
            NonZeroUsize::get,
        );
        let (mut standings, mut number) = (Standings::new(&self.bots), 0);
        arena.play(count, start, out, |played, out| {
            number += 1;
            standings.count(number, played);
            if played.forfeit.is_some() {
                out.refuse();
            }
            if self.json {
                out.json(&self.report(number, played));
            }
            Ok(())
        })?;
        if !self.json {
            standings.write(out, true)?;
        }
        Ok(())
    }

    /// The settings of the flags, with as many players as there are bots.
    fn config(&self, out: &mut Output) -> Result<Config, Failure> {
        let (mut config, bots) = (self.game.over(self.game.read_config(out)?)?, self.bots.len());
        let settings = &mut config.settings;
        let players = settings
            .players
            .or(settings.symbols.as_ref().map(Vec::len))
            .unwrap_or(bots.clamp(2, Player::MAX));
        if players != bots {
            return Err(Failure::new(format_args!(
                "give a bot for each of the {players} players, not {bots}"
            )));
        }
        settings.players = Some(players);
        Ok(config)
    }

    fn read_openings(&self, config: &Config, out: &mut Output) -> Result<Vec<Game>, Failure> {
        let Some(path) = &self.openings else { return Ok(Vec::new()) };
        let (mut openings, filter) = (Vec::new(), Filter { example: EXAMPLE, needs_board: false });
        filter.each_game(&Inputs::from_iter([path.clone()]), out, |game, place, _| {
            game.board().turn().map_err(|over| place.failure(over))?;
            if let Some(setting) = config.settings.conflict_with(game.board()) {
                return Err(
                    place.failure(format_args!("this opening does not have the match's {setting}"))
                );
            }
            openings.push(game.clone());
            Ok(())
        })?;
        if openings.is_empty() {
            return Err(Failure::reading(Some(path), "it holds no opening"));
        }
        Ok(openings)
    }

    /// Plays all that can follow from `starts`, which come in pairs: one for each seat.
    fn play_every(
        &self,
        arena: &Arena,
        starts: impl Iterator<Item = Game>,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let bot = match [0, 1].map(|at| self.bots[at] == EVERY) {
            _ if self.games.is_some() => {
                return Err(Failure::new("every plays all games, so drop --games"));
            }
            [false, true] if self.bots.len() == 2 => 0,
            [true, false] if self.bots.len() == 2 => 1,
            _ => {
                return Err(Failure::new(
                    "every plays against one other bot, in a game of two players",
                ));
            }
        };
        let seats = (0..).map(|index: usize| Player::from_index((bot + index) % 2));
        let starts: Vec<(Game, Player)> = starts.zip(seats).collect();
        let strategy = arena.explore(bot, &starts, out)?;
        // The games are walked twice, so that the lost ones need not be kept until the table is out.
        let each_game = |visit: &mut dyn FnMut(u64, &FinishedGame, bool) -> Result<(), Failure>| {
            let mut number = 0;
            starts.iter().enumerate().try_for_each(|(index, (start, seat))| {
                let mut played =
                    FinishedGame { game: start.clone(), forfeit: None, rotation: index % 2 };
                strategy.each_game(&mut played, *seat, &mut |played| {
                    number += 1;
                    visit(
                        number,
                        played,
                        matches!(played.result(), Some(Outcome::Won(winner)) if winner != *seat),
                    )
                })
            })
        };

        let (mut standings, mut games, mut lost) = (Standings::new(&self.bots), 0, 0_u64);
        each_game(&mut |number, played, is_lost| {
            standings.count(number, played);
            (games, lost) = (number, lost + u64::from(is_lost));
            Ok(())
        })?;
        if lost > 0 {
            out.refuse();
        }
        if !self.json {
            standings.write(out, false)?;
            match (Printable(&self.bots[bot]), lost) {
                (name, 0) => writeln!(out, "{name} loses none of the {games} games.")?,
                (name, _) => writeln!(out, "{name} loses {lost} of the {games} games:")?,
            }
        }
        each_game(&mut |number, played, is_lost| {
            match (is_lost, self.json) {
                (false, _) => return Ok(()),
                (true, true) => out.json(&self.report(number, played)),
                (true, false) => out.game(&played.game),
            }
            out.end_answer()
        })
    }

    fn report<'a>(&'a self, number: u64, played: &'a FinishedGame) -> Report<'a> {
        Report {
            game: number,
            bots: played
                .game
                .board()
                .rules()
                .players()
                .map(|player| &*self.bots[played.bot_of(player)])
                .collect(),
            record: played.game.to_string(),
            result: played.result().map(outcome_word),
            ending: played.ending(),
            culprit: played.culprit().map(Player::number),
            cause: played.forfeit.as_ref().map(|forfeit| &*forfeit.cause),
        }
    }
}
