//! Flags whose value is one of a few names.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::Level;

pub(crate) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| *name == given)
            .map(|&(_, value)| value)
            .ok_or("no such value")
    })
}

pub(crate) fn level_parser() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL.map(|level| (level.name(), level)))
}
