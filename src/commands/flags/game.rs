//! The flags that `new`, `game` and `match` share, and the config file behind them.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use super::rules::{First, RuleFlags};
use crate::game::config::{Config, MAX_BYTES};
use crate::io::{Failure, Output, in_file};
use crate::notation::{Settings, shown};
use crate::rng::Rng;
use crate::rules::{Board, Player};

#[derive(clap::Args)]
pub(crate) struct GameFlags {
    #[command(flatten)]
    rules: RuleFlags,
    /// Who moves first: a player's number or symbol, or random
    #[arg(long, value_name = "P", value_parser = First::player_or("random"))]
    pub first: Option<First>,
    /// Deal the symbols to the players at random
    #[arg(long)]
    pub shuffle_symbols: bool,
    /// A TOML or .properties file of settings; flags win over it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Make the random choices repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl GameFlags {
    /// What the config file says, or nothing if none is named.
    pub fn read_config(&self, out: &mut Output) -> Result<Config, Failure> {
        let Some(path) = &self.config else { return Ok(Config::default()) };
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Failure::reading(Some(path), error))?;
        if bytes.len() > MAX_BYTES {
            return Err(in_file(path, "a config file has at most 64 KiB"));
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let config = Config::parse(&bytes, &extension).map_err(|cause| in_file(path, cause))?;
        for key in &config.ignored {
            out.message(format!("{}: ignored {key}, which is a key of the TOML form", shown(path)));
        }
        config.settings.cast().map_err(|cause| in_file(path, cause))?;
        Ok(config)
    }

    /// Settings that make no game. The user may have forgotten that some come from a file.
    pub fn conflict(&self, cause: impl std::fmt::Display) -> Failure {
        match &self.config {
            Some(path) => Failure::new(format!("{cause} (with the settings in {})", shown(path))),
            None => Failure::new(cause),
        }
    }

    /// What makes an empty board of `config`'s game, with a fresh draw for whatever is random.
    pub fn dealer(&self, config: &Config) -> Result<impl Fn(&mut Rng) -> Board + use<>, Failure> {
        let (rules, symbols) =
            config.settings.clone().with_usual().resolve().map_err(|cause| self.conflict(cause))?;
        let (players, random_first, shuffles) =
            (rules.player_count(), config.random_first, self.shuffle_symbols);
        let follows_symbol = matches!(self.first, Some(First::Symbol(_)));
        Ok(move |rng: &mut Rng| {
            let first = if random_first { 1 + rng.below(players) } else { rules.first().number() };
            let dealt = if shuffles { symbols.shuffled(players, rng) } else { symbols.clone() };
            let holder = dealt.owner(symbols.of(rules.first()), players).filter(|_| follows_symbol);
            let rules = rules.with_first_number(holder.map_or(first, Player::number));
            Board::empty(rules.expect("the player is in the game"), dealt)
        })
    }

    /// `config`, with the flags in place of whatever they set.
    pub fn over(&self, mut config: Config) -> Result<Config, Failure> {
        config.settings = self.rules.settings(None).or(&config.settings);
        if let Some(first) = &self.first {
            let (players, symbols) =
                config.settings.cast().map_err(|cause| self.conflict(cause))?;
            // The command may yet seat more players, who have the default symbols.
            let players = if config.settings.symbols.is_some() { players } else { Player::MAX };
            config.settings.first = first.number(&symbols, players)?;
            config.random_first = *first == First::Open;
        }
        Ok(config)
    }

    /// What the flags alone say about this board's game.
    pub fn settings(&self, board: &Board) -> Result<Settings, Failure> {
        let players = board.rules().player_count();
        let first = self.first.as_ref().map(|first| first.number(board.symbols(), players));
        Ok(self.rules.settings(first.transpose()?.flatten()))
    }
}
