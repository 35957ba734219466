//! Parsers for the values of flags that several commands have.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::opponent::Level;

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds, such as 2 or 0.5")
}

pub(super) fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name))
        .try_map(|name| Level::named(&name).ok_or("no such level"))
}
