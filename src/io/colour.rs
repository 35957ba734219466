//! Whether to use colour.

use std::env;
use std::io::{self, IsTerminal};

use clap::ColorChoice;

#[derive(clap::Args)]
pub(crate) struct ColourFlag {
    /// When to use colour; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl ColourFlag {
    pub fn enabled(&self) -> bool {
        match self.color {
            ColorChoice::Always => {
                anstyle_query::windows::enable_ansi_colors();
                true
            }
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
                !declined && is_capable_terminal()
            }
        }
    }
}

/// Whether standard output is a terminal that understands escape codes.
/// A Windows console does so once it has been asked to.
pub(crate) fn is_capable_terminal() -> bool {
    io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}
