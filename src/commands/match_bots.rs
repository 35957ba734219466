//! `ttt match`

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::GameFlags;
use super::help::notes;
use crate::arena::bot::{Bot, Protocol, Terms};
use crate::arena::entrants::{Arena, Entrants};
use crate::arena::every_report::EveryReport;
use crate::arena::gomocup::rule_of;
use crate::arena::schedule::{Length, Schedule, Start};
use crate::arena::scoreboard::Scoreboard;
use crate::arena::standings::Standings;
use crate::arena::statistics::Hypotheses;
use crate::game::config::Config;
use crate::io::{Failure, Filter, Inputs, Output, fail};
use crate::notation::{Notation, parse_seconds};
use crate::rng::Rng;
use crate::rules::{Game, Player, Rules};

const EXAMPLE: &str = "ttt match 'ttt ai --level medium' easy --games 4";
const NOTES: &str = "Kinds of command:
  COMMAND          is run by sh (cmd on Windows) for each move, and reads the board line
  stream:COMMAND   is kept, and reads a `ttt status` object for each of its turns
  gomocup:COMMAND  is kept, and speaks the Gomocup protocol
An answer is one line: the next board, or a move such as 1 2, (1, 2) or h8.
A bad answer, a failure or a time-out forfeits the game.
Bots run with your rights: this is a referee, not a sandbox.
Exit 1 means that a bot forfeited, lost to every, or did not pass --sprt.";

const GAMES: usize = 10;
const MOST_GAMES_OF_SPRT: usize = 20_000;
const MAX_OPENINGS: usize = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, EXAMPLE))]
pub(super) struct Args {
    /// One for each player: a level, a command, or every, which tries all legal moves
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// How many games; the seats rotate [default: 10, or each opening from every seat]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// Stop once the first of two bots is shown to be more than ELO0 stronger, or less than ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = parse_sprt, allow_hyphen_values = true, conflicts_with = "round_robin")]
    sprt: Option<Hypotheses>,
    /// Let every pair of the bots play --games games, and rank them
    #[arg(long, conflicts_with = "seat")]
    round_robin: bool,
    /// The first bot plays only as this player
    #[arg(long, value_name = "P")]
    seat: Option<usize>,
    /// What to call the bots
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    names: Vec<String>,
    /// Write each game's exchanges with the bots to a file in this new or empty folder
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    /// Board or game lines to start from; - is standard input
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Seconds for a command's move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_timeout)]
    timeout: Duration,
    /// More seconds for a kept bot's first answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    start_timeout: Duration,
    /// Seconds for the move of a level or a Gomocup engine [default: a fixed amount of work]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Take an answer of one number as a cell, counted row by row from 1
    #[arg(long)]
    numbers: bool,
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
    let timeout = parse_seconds(text)?;
    if timeout.is_zero() {
        return Err("give more than 0 seconds");
    }
    Ok(timeout)
}

fn parse_sprt(text: &str) -> Result<Hypotheses, &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    if let Some((low, high)) = text.split_once(',')
        && let Some(elo0) = elo(low)
        && let Some(elo1) = elo(high)
        && elo0 < elo1
    {
        return Ok(Hypotheses { elo0, elo1 });
    }
    Err("give two numbers from -1000 to 1000, the smaller first, as in 0,20")
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let names = self.names()?;
        let mut config = self.game.over(self.game.read_config(out)?)?;
        let players = self.player_count(&config, out)?;
        config.settings.players = Some(players);
        self.check_seat(players)?;
        let openings = self.read_openings(&config, out)?;
        let bots: Vec<Bot> = self.bots.iter().map(|bot| Bot::parse(bot)).collect();
        self.check_sprt(&bots)?;
        let has_every = bots.contains(&Bot::Every);
        let schedule = self.schedule(self.length(openings.len(), has_every));

        // Openings hold their own rules, which the flags need not spell out in full.
        let config = if openings.is_empty() { config } else { Config::default() };
        let deal = self.game.dealer(&config)?;
        let rng = Rng::new(self.game.seed);
        if openings.is_empty() {
            check_engines_can_play(&bots, deal(&mut rng.clone()).rules())?;
        }
        for opening in &openings {
            check_engines_can_play(&bots, opening.board().rules())?;
        }
        let start = |index: usize, rng: &mut Rng| {
            let game = if openings.is_empty() {
                Game::new(deal(rng))
            } else {
                openings[schedule.opening(index) % openings.len()].clone()
            };
            Start { game, seats: schedule.seats(index) }
        };

        let log = self.log.as_deref();
        let entrants = Entrants { bots: &bots, names, terms: self.terms(), log, rng: &rng };
        let mut arena = Arena::open(entrants, self.jobs.get(), out)?;
        if has_every {
            let bot = self.rival_of_every(&bots)?;
            let starts = (0..schedule.len()).map(|index| start(index, &mut rng.clone())).collect();
            arena.explore(&EveryReport { names, bot, starts, is_json: self.json }, out)?;
        } else {
            let scoreboard = self.scoreboard(names, &schedule, openings.len());
            arena.play(start, out, scoreboard)?;
        }
        out.send()?;
        arena.close()
    }

    /// What the bots are called: as `--names` says, or else as they were given.
    fn names(&self) -> Result<&[String], Failure> {
        if self.names.is_empty() {
            return Ok(&self.bots);
        }
        if self.names.len() != self.bots.len() {
            fail!("--names needs a name for each of the {} bots", self.bots.len());
        }
        Ok(&self.names)
    }

    /// The number of players in a game: two in a round robin, and else one for each bot.
    fn player_count(&self, config: &Config, out: &mut Output) -> Result<usize, Failure> {
        let bots = self.bots.len();
        let symbol_count = config.settings.symbols.as_ref().map(Vec::len);
        let stated = config.settings.players.or(symbol_count);
        let implied = if self.round_robin { 2 } else { bots.clamp(2, Player::MAX) };
        let players = stated.unwrap_or(implied);
        if self.round_robin && (players != 2 || bots < 2) {
            fail!("a round robin has games of two players, and at least two bots");
        }
        if !self.round_robin && players != bots {
            let advice = "or let pairs play with --round-robin";
            fail!("give a bot for each of the {players} players, not {bots}; {advice}");
        }
        if players > 2 && stated.is_none() && !self.json {
            let advice = "for a league of pairs, add --round-robin";
            out.message(format!("these are games of {bots} players; {advice}"));
        }
        Ok(players)
    }

    fn check_seat(&self, players: usize) -> Result<(), Failure> {
        if self.seat.is_some_and(|seat| !(1..=players).contains(&seat)) {
            fail!("--seat takes a player from 1 to {players}");
        }
        Ok(())
    }

    fn check_sprt(&self, bots: &[Bot]) -> Result<(), Failure> {
        if self.sprt.is_some() && (bots.contains(&Bot::Every) || bots.len() != 2) {
            fail!("--sprt compares two bots, neither of which is every");
        }
        Ok(())
    }

    /// Reads no more openings than `--games` needs, so that the input may be endless.
    fn read_openings(&self, config: &Config, out: &mut Output) -> Result<Vec<Game>, Failure> {
        let Some(path) = &self.openings else { return Ok(Vec::new()) };
        let wanted = self.games.map(|games| self.schedule(Length::Games(games.get())).openings());
        let filter = Filter { example: EXAMPLE, needs_board: false };
        let inputs = Inputs { files: vec![path.clone()] };
        let mut openings = Vec::new();
        filter.each_game_until(&inputs, out, |game, place| {
            if let Err(over) = game.board().turn() {
                return Err(place.failure(over));
            }
            if let Some(setting) = config.settings.conflict_with(game.board()) {
                let cause = format!("this opening does not have the match's {setting}");
                return Err(place.failure(cause));
            }
            openings.push(game.clone());
            if wanted == Some(openings.len()) {
                return Ok(ControlFlow::Break(()));
            }
            if openings.len() > MAX_OPENINGS {
                let cause = "a match has at most 1,000,000 openings; --games takes the first ones";
                return Err(place.failure(cause));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if openings.is_empty() {
            return Err(Failure::reading(Some(path), "it holds no opening"));
        }
        Ok(openings)
    }

    fn length(&self, openings: usize, has_every: bool) -> Length {
        if let Some(games) = self.games {
            Length::Games(games.get())
        } else if openings > 0 {
            Length::Rounds(openings)
        } else if self.sprt.is_some() {
            Length::Games(MOST_GAMES_OF_SPRT)
        } else if has_every {
            Length::Rounds(1)
        } else {
            Length::Games(GAMES)
        }
    }

    fn schedule(&self, length: Length) -> Schedule {
        let seat = self.seat.and_then(Player::new);
        Schedule::new(self.bots.len(), self.round_robin, seat, length)
    }

    fn terms(&self) -> Terms {
        Terms {
            time: self.time,
            timeout: self.timeout,
            start_timeout: self.start_timeout,
            notation: Notation::numbers_if(self.numbers),
        }
    }

    fn scoreboard<'a>(
        &self,
        names: &'a [String],
        schedule: &'a Schedule,
        openings: usize,
    ) -> Scoreboard<'a> {
        Scoreboard {
            names,
            schedule,
            standings: Standings::of_sample(names),
            games: 0,
            games_of_openings: (openings * schedule.seatings()) as u64,
            sprt: self.sprt,
            is_json: self.json,
            is_league: self.round_robin,
        }
    }

    /// Which of the bots `every` plays against.
    fn rival_of_every(&self, bots: &[Bot]) -> Result<usize, Failure> {
        if self.games.is_some() {
            fail!("every plays all games, so drop --games");
        }
        let has_one_rival = bots.len() == 2 && bots[0] != bots[1];
        if !has_one_rival || self.round_robin {
            fail!("every plays against one other bot, in a game of two players");
        }
        Ok(if bots[0] == Bot::Every { 1 } else { 0 })
    }
}

/// Refuses rules that the Gomocup protocol cannot state, if any of the bots speaks it.
fn check_engines_can_play(bots: &[Bot], rules: Rules) -> Result<(), Failure> {
    let has_engine = bots.iter().any(|bot| matches!(bot, Bot::Kept(Protocol::Gomocup, _)));
    if has_engine && rule_of(rules).is_none() {
        fail!(
            "a Gomocup engine plays five in a row for two, under plain, exact or renju rules; try --size 15"
        );
    }
    Ok(())
}
