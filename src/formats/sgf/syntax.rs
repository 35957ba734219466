//! The properties on the main line of each game in an SGF collection.
//!
//! The crates for SGF build the whole tree by recursion. A game may nest every move and hold millions
//! of values, so it is scanned here.

use std::io::Read;

use crate::formats::error::{Error, Problem, fault};
use crate::formats::text::{MAX_DOCUMENT, NOT_UTF8, TOO_LARGE, Text, UNDECODED, decoded};

/// Reads one game.
pub(super) struct Scanner<'t, 'a> {
    pub text: &'t mut Text<'a>,
    /// The bytes so far.
    pub length: usize,
}

/// One value of a property.
pub(super) struct Value<'a> {
    pub is_in_root: bool,
    pub name: &'a str,
    pub is_first: bool,
    pub text: &'a str,
}

impl Scanner<'_, '_> {
    fn fault(&self, cause: &str) -> Error {
        fault(self.text.line, format!("this is not valid SGF: {cause}"))
    }

    fn byte(&mut self) -> Result<u8, Error> {
        let mut byte = [0];
        self.length += 1;
        match self.text.read(&mut byte)? {
            _ if self.length > MAX_DOCUMENT => Err(fault(self.text.line, TOO_LARGE)),
            0 => Err(self.fault("the game does not end")),
            _ => Ok(byte[0]),
        }
    }

    /// Returns how many variations it left out.
    pub fn main_line(
        &mut self,
        mut visit: impl FnMut(Value) -> Result<(), Problem>,
    ) -> Result<usize, Error> {
        if self.byte()? != b'(' {
            return Err(self.fault("a game starts with (;"));
        }
        let (mut depth, mut nodes, mut ends, mut is_leaf) = (1_usize, 0_usize, 0, true);
        // The name in hand, and whether it has had a value. The oldest SGF has small letters in names too.
        let (mut name, mut has_value) = (String::new(), true);
        while depth > 0 {
            match self.byte()? {
                byte if byte.is_ascii_whitespace() => {}
                byte if byte.is_ascii_alphabetic() && nodes > 0 => {
                    if std::mem::take(&mut has_value) {
                        name.clear();
                    }
                    name.extend(byte.is_ascii_uppercase().then_some(char::from(byte)));
                }
                b'[' if name.is_empty() => {
                    return Err(self.fault("a property's name has no capital letter"));
                }
                b'[' => {
                    let (line, text) = (self.text.line, self.value()?);
                    let is_first = !std::mem::replace(&mut has_value, true);
                    if ends == 0 {
                        visit(Value { is_in_root: nodes == 1, name: &name, is_first, text: &text })
                            .map_err(|problem| fault(line, problem))?;
                    }
                }
                _ if !has_value => {
                    return Err(self.fault(&format!("the property {name:.20} has no value")));
                }
                b';' => (nodes, name) = (nodes + 1, String::new()),
                b'(' if nodes > 0 => (depth, is_leaf, name) = (depth + 1, true, String::new()),
                b')' if nodes > 0 => {
                    (depth, ends, is_leaf, name) =
                        (depth - 1, ends + usize::from(is_leaf), false, String::new())
                }
                byte => return Err(self.fault(&format!("{} is out of place", byte.escape_ascii()))),
            }
        }
        Ok(ends - 1)
    }

    /// The text up to the closing bracket. A backslash takes away a line end, and keeps anything else.
    fn value(&mut self) -> Result<String, Error> {
        let mut bytes = Vec::new();
        loop {
            match self.byte()? {
                b']' => return Ok(decoded(&bytes).into()),
                // In Shift JIS and its kin this may be half of a character, and would swallow a move.
                b'\\' if decoded(&bytes[bytes.len().saturating_sub(4)..]).ends_with(UNDECODED) => {
                    return Err(fault(self.text.line, format!("a value {NOT_UTF8}")));
                }
                b'\\' => bytes.extend(Some(self.byte()?).filter(|&byte| byte != b'\n')),
                byte => bytes.push(byte),
            }
        }
    }
}
