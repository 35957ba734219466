//! What a config file can say.

use std::time::Duration;

use crate::notation::Settings;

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
