//! Config files: TOML, and Java's `.properties`.

mod properties;
mod toml_file;

pub(crate) use contents::Config;
mod contents;

use contents::ConfigError;

pub(crate) const MAX_BYTES: usize = 64 * 1024;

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
