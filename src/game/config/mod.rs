//! Config files: TOML, and Java's `.properties`.

mod properties;
mod toml_file;

use std::time::Duration;

use crate::notation::{Printable, Quoted, Settings};

pub(crate) const MAX_BYTES: usize = 64 * 1024;

/// What a config file says. Everything is optional.
#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    pub settings: Settings,
    pub random_first: bool,
    /// The numbers of the players that the computer plays.
    pub computer: Option<Vec<usize>>,
    pub level: Option<String>,
    pub delay: Option<Duration>,
    /// Keys of the TOML form that a `.properties` file has, and that mean nothing there.
    pub ignored: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConfigError {
    #[error("line {line}: this is not valid TOML: {}", Printable(.cause))]
    Toml { line: usize, cause: String },
    #[error(
        "unknown key {0}: there are size, k, rules, players, first, symbols, computer, level and delay"
    )]
    UnknownKey(Quoted),
    #[error("the key {0} is given twice")]
    Repeated(Quoted),
    #[error("{key}: {cause}")]
    Value { key: String, cause: String },
    #[error("it has none of BOARD_LENGTH, PLAYER1_SYMBOL, PLAYER2_SYMBOL and COMPUTER_SYMBOL")]
    NoProperties,
}

impl Config {
    /// A file whose name ends in `.toml` or `.properties` is that. Any other is TOML, unless it
    /// is not and has the keys of a properties file.
    pub fn parse(text: &str, extension: &str) -> Result<Self, ConfigError> {
        match &*extension.to_lowercase() {
            "toml" => toml_file::parse(text),
            "properties" => properties::parse(text),
            _ => toml_file::parse(text).or_else(|error| match properties::parse(text) {
                Err(ConfigError::NoProperties) => Err(error),
                _ if text.contains('"') => Err(error),
                as_properties => as_properties,
            }),
        }
    }
}

impl ConfigError {
    fn value(key: &str, cause: impl ToString) -> Self {
        Self::Value { key: key.into(), cause: cause.to_string() }
    }
}
