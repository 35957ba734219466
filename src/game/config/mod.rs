//! Config files: TOML, and Java's `.properties`.

mod contents;
mod properties;
mod toml_file;

use std::str::Utf8Chunk;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

pub(crate) use contents::Config;

pub(crate) const MAX_BYTES: usize = 64 * 1024;

impl Config {
    /// A file whose name ends in `.toml` or `.properties` is that. Any other is TOML, unless it
    /// is not and has the keys of a properties file.
    pub fn parse(bytes: &[u8], extension: &str) -> Result<Self, String> {
        let text = &decode(bytes);
        match &*extension.to_lowercase() {
            "toml" => toml_file::parse(text),
            "properties" => properties::parse(text),
            _ => toml_file::parse(text).or_else(|error| match properties::parse(text) {
                Err(cause) if cause == properties::NO_KEYS => Err(error),
                _ if text.contains('"') => Err(error),
                as_properties => as_properties,
            }),
        }
    }
}

/// A config file's text: UTF-8, or UTF-16 with its mark. Any other bytes are Windows-1252, since
/// users have stored such files.
fn decode(bytes: &[u8]) -> String {
    let mixed = |part: Utf8Chunk| {
        part.valid().to_string() + &WINDOWS_1252.decode_without_bom_handling(part.invalid()).0
    };
    let text: String = match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => encoding.decode(bytes).0.into(),
        _ => bytes.utf8_chunks().map(mixed).collect(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\x1a'], "")
}
