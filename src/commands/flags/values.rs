//! Flags whose value is one of a few names.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::Level;

pub(crate) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let value = move |given: String| Some(choices.iter().find(|choice| choice.0 == given)?.1);
    PossibleValuesParser::new(choices.map(|(name, _)| name))
        .map(move |given| value(given).expect("it is listed"))
}

pub(crate) fn level_parser() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL.map(|level| (level.name(), level)))
}
