//! What a config file can say, and what can be wrong with one.

use std::time::Duration;

use crate::notation::{Printable, Settings};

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
    pub ignored: Vec<&'static str>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConfigError {
    #[error("line {line}: this is not valid TOML: {}", Printable(.cause))]
    Toml { line: usize, cause: String },
    #[error(
        "unknown key {0}: there are size, k, rules, players, first, symbols, computer, level and delay"
    )]
    UnknownKey(String),
    #[error("the key {0} is given twice")]
    Repeated(String),
    #[error("{key}: {cause}")]
    Value { key: String, cause: String },
    #[error("it has none of BOARD_LENGTH, PLAYER1_SYMBOL, PLAYER2_SYMBOL and COMPUTER_SYMBOL")]
    NoProperties,
}

impl ConfigError {
    pub(super) fn value(key: &str, cause: impl ToString) -> Self {
        Self::Value { key: key.into(), cause: cause.to_string() }
    }
}
