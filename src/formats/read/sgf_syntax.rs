//! The properties on the main line of each game in an SGF collection.
//!
//! The crates for SGF build the whole tree by recursion, from text that is decoded already. A game
//! may nest every move, hold millions of values and name its own encoding, so it is scanned here.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, WINDOWS_1252};
use memchr::memmem;

use crate::formats::error::{Error, Problem};
use crate::formats::text::MAX_DOCUMENT;
use crate::io::decode::{from_utf16, utf8_or};
use crate::notation::MAX_LINE;

pub(super) struct Scanner<'a> {
    input: Box<dyn BufRead + 'a>,
    /// Bytes that were read in search of `CA`, the next one last.
    ahead: Vec<u8>,
    pub line: u64,
    /// Of the game in hand: the bytes so far, and the encoding of those that are not UTF-8.
    length: usize,
    encoding: &'static Encoding,
}

/// One value of a property.
pub(super) struct Value<'a> {
    pub is_in_root: bool,
    pub name: &'a str,
    pub is_first: bool,
    pub text: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(BufReader::new(from_utf16(input))),
            ahead: Vec::new(),
            line: 1,
            length: 0,
            encoding: WINDOWS_1252,
        }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte =
            self.ahead.pop().map(Ok).or_else(|| self.input.by_ref().bytes().next()).transpose()?;
        (self.line, self.length) = (self.line + u64::from(byte == Some(b'\n')), self.length + 1);
        Ok(byte)
    }

    fn fault(&self, cause: &str) -> Error {
        Problem::new(format_args!("this is not valid SGF: {cause}")).at(self.line)
    }

    fn byte_of_game(&mut self) -> Result<u8, Error> {
        match self.byte()? {
            _ if self.length > MAX_DOCUMENT => Err(Problem::large_document().at(self.line)),
            byte => byte.ok_or_else(|| self.fault("the game does not end")),
        }
    }

    /// Goes past the bracket that opens the next game, and says whether there is one.
    pub fn next_game(&mut self) -> Result<bool, Error> {
        let mut in_comment = false;
        while let Some(byte) = self.byte()? {
            in_comment = (in_comment || b"#`".contains(&byte)) && !b"\r\n".contains(&byte);
            // Joined files keep their byte-order marks, and DOS ends a file with Ctrl-Z.
            if in_comment || b" \t\r\n\x1a\xef\xbb\xbf".contains(&byte) {
                continue;
            }
            return if byte == b'(' {
                self.find_encoding().map(|()| true)
            } else {
                Err(self.fault("a game starts with (;"))
            };
        }
        Ok(false)
    }

    /// Text may come before `CA`, so this looks ahead as far as the first move or the next game.
    fn find_encoding(&mut self) -> Result<(), Error> {
        let (line, mut root) = (self.line, Vec::new());
        while root.len() < MAX_LINE
            && ![&b";B["[..], b";W[", b"(;"].iter().any(|end| root.ends_with(end))
            && let Some(byte) = self.byte()?
        {
            root.push(byte);
        }
        let label = memmem::find(&root, b"CA[")
            .and_then(|at| root[at + 3..].split(|&byte| byte == b']').next());
        self.encoding = label
            .and_then(Encoding::for_label)
            .filter(|named| named.is_ascii_compatible() && *named != encoding_rs::UTF_8)
            .unwrap_or(WINDOWS_1252);
        self.ahead.extend(root.iter().rev());
        (self.line, self.length) = (line, 0);
        Ok(())
    }

    /// Reads the rest of a game, and returns how many variations it left out.
    pub fn main_line(
        &mut self,
        mut visit: impl FnMut(Value) -> Result<(), Problem>,
    ) -> Result<usize, Error> {
        let (mut depth, mut nodes, mut ends, mut is_leaf) = (1_usize, 0_usize, 0, true);
        // The name in hand, and whether it has had a value. The oldest SGF has small letters in names too.
        let (mut name, mut has_value) = (String::new(), true);
        while depth > 0 {
            match self.byte_of_game()? {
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
                    let (line, text, is_first) =
                        (self.line, self.value()?, !std::mem::replace(&mut has_value, true));
                    if ends == 0 {
                        visit(Value { is_in_root: nodes == 1, name: &name, is_first, text: &text })
                            .map_err(|problem| problem.at(line))?;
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
        let (mut bytes, mut run, mut is_escaped) = (Vec::new(), 0, false);
        loop {
            let byte = self.byte_of_game()?;
            // In Shift JIS and its kin, either sign may be the second byte of a character.
            let is_second = b"\\]".contains(&byte)
                && str::from_utf8(&bytes[run..]).is_err()
                && self.encoding.decode_without_bom_handling(&bytes[run..]).0.ends_with('\u{fffd}');
            match byte {
                b']' if !is_escaped && !is_second => {
                    return Ok(utf8_or(self.encoding, &bytes).into());
                }
                b'\r' => continue,
                b'\n' if is_escaped => {}
                b'\\' if !is_escaped && !is_second => {}
                _ => bytes.push(byte),
            }
            is_escaped = byte == b'\\' && !is_escaped && !is_second;
            run = if byte.is_ascii() { bytes.len() } else { run };
        }
    }
}
