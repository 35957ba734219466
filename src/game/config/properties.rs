//! The `.properties` form: two people and the computer on a square board.
//!
//! The `java-properties` crate refuses the two `\u` escapes that Java writes for an emoji, and
//! a stray `\u` in another program's key. Stored files have both, so the syntax is read here.

use std::collections::BTreeMap;

use super::contents::Config;
use crate::notation::Settings;
use crate::notation::settings::parse_number;
use crate::rules::{Size, Symbol, Symbols};

const LENGTH_KEY: &str = "BOARD_LENGTH";
const SYMBOL_KEYS: [&str; 3] = ["PLAYER1_SYMBOL", "PLAYER2_SYMBOL", "COMPUTER_SYMBOL"];

pub(super) const NO_KEYS: &str =
    "it has none of BOARD_LENGTH, PLAYER1_SYMBOL, PLAYER2_SYMBOL and COMPUTER_SYMBOL";

const TOML_KEYS: [&str; 9] =
    ["size", "k", "rules", "players", "first", "symbols", "computer", "level", "delay"];

pub(super) fn parse(text: &str) -> Result<Config, String> {
    // As in Java, a later key replaces an earlier one.
    let values: BTreeMap<String, String> = entries(text).iter().map(|entry| split(entry)).collect();
    if !SYMBOL_KEYS.iter().chain([&LENGTH_KEY]).any(|&key| values.contains_key(key)) {
        return Err(NO_KEYS.into());
    }
    let (mut size, mut symbols) = (None, Symbols::default().list(SYMBOL_KEYS.len()));
    if let Some(value) = values.get(LENGTH_KEY) {
        let side = parse_number(value).map_err(|cause| format!("{LENGTH_KEY}: {cause}"))?;
        size = Some(Size::new(side, side).map_err(|cause| format!("{LENGTH_KEY}: {cause}"))?);
    }
    for (symbol, key) in symbols.iter_mut().zip(SYMBOL_KEYS) {
        if let Some(value) = values.get(key) {
            *symbol = Symbol::new(value).map_err(|cause| format!("{key}: {cause}"))?;
        }
    }
    let has = |key: &&str| values.contains_key(&key.to_uppercase());
    let ignored = TOML_KEYS.into_iter().filter(has).collect();
    let settings = Settings { size, symbols: Some(symbols), ..Settings::default() };
    Ok(Config { settings, computer: Some(vec![SYMBOL_KEYS.len()]), ignored, ..Config::default() })
}

/// The lines that are not comments, each joined to the next if it ends in a lone backslash.
fn entries(text: &str) -> Vec<String> {
    let (mut entries, mut open) = (Vec::new(), String::new());
    for line in text.lines().map(str::trim_start).chain([""]) {
        if open.is_empty() && line.starts_with(['#', '!']) {
            continue;
        }
        open.push_str(line);
        if (line.len() - line.trim_end_matches('\\').len()) % 2 == 1 {
            open.pop();
        } else {
            entries.push(std::mem::take(&mut open));
        }
    }
    entries
}

/// A key ends at an unescaped `=`, `:` or space. Letter case in a key, and spaces or quotes round
/// a value, are common slips that mean nothing here.
fn split(entry: &str) -> (String, String) {
    let mut is_escaped = false;
    let end = entry.find(|c: char| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && c == '\\';
        !was_escaped && (c.is_whitespace() || matches!(c, '=' | ':'))
    });
    let (key, rest) = entry.split_at(end.unwrap_or(entry.len()));
    let rest = rest.trim_start();
    let value = unescape(rest.strip_prefix(['=', ':']).unwrap_or(rest));
    let value = value.trim();
    let unquoted =
        value.strip_prefix(['"', '\'']).and_then(|value| value.strip_suffix(['"', '\'']));
    (unescape(key).to_uppercase(), unquoted.unwrap_or(value).into())
}

/// Reads `\uXXXX`, a unit of UTF-16, `\t`, `\n`, `\r` and `\f`, and any other `\c` as the character itself.
fn unescape(value: &str) -> String {
    let (mut units, mut chars) = (Vec::new(), value.chars());
    while let Some(c) = chars.next() {
        let escaped = (c == '\\').then(|| chars.next()).flatten();
        let unit = chars.as_str().get(..4).and_then(|digits| u16::from_str_radix(digits, 16).ok());
        match (escaped, unit) {
            (Some('u'), Some(unit)) => {
                units.push(unit);
                chars.nth(3);
            }
            (Some(letter), _) if let Some(at) = "tnfr".find(letter) => {
                units.push([9, 10, 12, 13][at])
            }
            _ => units.extend_from_slice(escaped.unwrap_or(c).encode_utf16(&mut [0; 2])),
        }
    }
    // Half a surrogate pair stays as written, and is then refused as a symbol.
    String::from_utf16(&units).unwrap_or_else(|_| value.into())
}
