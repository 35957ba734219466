//! The TOML form.

use std::time::Duration;

use toml::{Table, Value};

use super::contents::{Config, ConfigError};
use crate::notation::{Quoted, Settings, parse_variant};
use crate::rules::Symbol;

pub(super) fn parse(text: &str) -> Result<Config, ConfigError> {
    let table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        ConfigError::Toml { line: 1 + before.matches('\n').count(), cause: error.message().into() }
    })?;
    let mut config = Config::default();
    for (written, value) in &table {
        let key = written.to_lowercase();
        if key != *written
            && table.keys().any(|other| other != written && other.to_lowercase() == key)
        {
            return Err(ConfigError::Repeated(Quoted::new(&key)));
        }
        assign(&mut config, &key, value)
            .ok_or(ConfigError::UnknownKey(Quoted::new(written)))?
            .map_err(|cause| ConfigError::value(&key, cause))?;
    }
    Ok(config)
}

/// `None` for an unknown key, and the cause for a bad value.
fn assign(config: &mut Config, key: &str, value: &Value) -> Option<Result<(), String>> {
    let settings = &mut config.settings;
    Some(match key {
        "size" => scalar(value)
            .and_then(|size| Settings::parse_size(&size).map_err(|error| error.to_string()))
            .map(|size| settings.size = Some(size)),
        "k" => number(value).map(|k| settings.k = Some(k)),
        "rules" => match value {
            Value::Array(names) if names.is_empty() => Ok("plain".into()),
            Value::Array(_) => list(value, "", scalar).map(|names| names.join(",")),
            _ => scalar(value),
        }
        .and_then(|names| parse_variant(&names).map_err(|error| error.to_string()))
        .map(|variant| settings.variant = Some(variant)),
        "players" => number(value).map(|players| settings.players = Some(players)),
        "first" if value.as_str().is_some_and(|word| word.eq_ignore_ascii_case("random")) => {
            config.random_first = true;
            Ok(())
        }
        "first" => number(value).map(|first| settings.first = Some(first)),
        "symbols" => list(value, r#"["X", "O"]"#, |item| {
            Symbol::new(&scalar(item)?).map_err(|error| error.to_string())
        })
        .map(|symbols| settings.symbols = Some(symbols)),
        "computer" => list(value, "[2]", number).map(|players| config.computer = Some(players)),
        "level" => scalar(value).map(|level| config.level = Some(level)),
        "delay" => scalar(value)
            .and_then(|text| crate::notation::parse_seconds(&text).map_err(String::from))
            .map(|delay: Duration| config.delay = Some(delay)),
        _ => return None,
    })
}

/// A number or a string as text, so that `4` and `"4"` mean the same.
fn scalar(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.trim().into()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => Err(format!("expected a number or a string, found {}", other.type_str())),
    }
}

fn number(value: &Value) -> Result<usize, String> {
    crate::notation::settings::parse_number(&scalar(value)?).map_err(|error| error.to_string())
}

fn list<T>(
    value: &Value,
    example: &str,
    item: impl Fn(&Value) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    value
        .as_array()
        .ok_or(format!("expected a list, such as {example}"))?
        .iter()
        .map(item)
        .collect()
}
