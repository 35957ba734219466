//! The lines of a file, with their numbers.

use std::io::{self, BufRead, Read};

use super::SAMPLE;
use super::error::{Error, Problem};
use crate::io::decode::Decoder;
use crate::notation::MAX_LINE;

/// The most bytes of a JSON document or an SGF game.
pub(super) const MAX_DOCUMENT: usize = 64 << 20;

const MAX_SAMPLE: usize = 4 << 20;

pub(super) struct Text<'a> {
    input: Decoder<'a>,
    text: String,
    /// How much of `text` has been read, and the number of the line there.
    at: usize,
    pub(super) line: u64,
}

impl<'a> Text<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Self {
        Self { input: Decoder::new(input), text: String::new(), at: 0, line: 1 }
    }

    /// Decodes one more read, and says whether the input may go on.
    fn read_more(&mut self) -> io::Result<bool> {
        self.at -= self.text.drain(..self.text.floor_char_boundary(self.at)).as_str().len();
        self.input.read_into(&mut self.text)
    }

    /// The first lines.
    pub(super) fn sample(mut self) -> Result<String, Error> {
        let (mut end, mut lines, mut goes_on) = (0, 0, true);
        while lines < SAMPLE && end < MAX_SAMPLE {
            let rest = &self.text[end..];
            match rest.find('\n') {
                Some(length) => {
                    (end, lines) =
                        (end + length + 1, lines + usize::from(is_content(&rest[..length])))
                }
                None if goes_on && rest.len() <= MAX_LINE => goes_on = self.read_more()?,
                None => (end, lines) = (self.text.len(), SAMPLE),
            }
        }
        if self.text[..end]
            .lines()
            .find(|line| is_content(line))
            .is_some_and(|line| line.contains('\0'))
        {
            return Err(Problem::new(
                "this is binary data, or UTF-16 without its mark; save it as CSV or as UTF-8 text",
            )
            .at(1));
        }
        Ok(self.text[..end].into())
    }

    /// The next line and its number.
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, &str)>, Error> {
        let mut goes_on = true;
        let (length, end) = loop {
            let rest = &self.text.as_bytes()[self.at..];
            match memchr::memchr(b'\n', rest) {
                Some(length) => break (length, 1),
                None if goes_on && rest.len() <= MAX_LINE => goes_on = self.read_more()?,
                None if rest.is_empty() => return Ok(None),
                None => break (rest.len(), 0),
            }
        };
        let (number, start) = (self.line, self.at);
        (self.line, self.at) = (number + 1, start + length + end);
        match &self.text[start..start + length] {
            _ if length > MAX_LINE => Err(Problem::long_line().at(number)),
            line => Ok(Some((number, line))),
        }
    }

    /// Passes over blanks and comments, and says whether anything follows them.
    pub(super) fn skip_to_content(&mut self) -> Result<bool, Error> {
        while let Some(&byte) = self.fill_buf()?.first() {
            match byte {
                _ if byte.is_ascii_whitespace() => self.consume(1),
                b'#' | b'`' => match self.next_line()? {
                    Some((number, line)) if is_content(line) => {
                        return Err(Problem::not_a_board().at(number));
                    }
                    _ => {}
                },
                _ => return Ok(true),
            }
        }
        Ok(false)
    }
}

/// An input that can be read again from its start, as often as sniffing needs.
pub(super) struct Replay<'a> {
    pub input: &'a mut dyn Read,
    pub kept: Vec<u8>,
}

impl Replay<'_> {
    /// Enough of it for a sample, even of one whole document.
    pub fn text(&mut self) -> Text<'_> {
        let kept = io::Cursor::new(self.kept.clone());
        Text::new(kept.chain(self).take((MAX_DOCUMENT + MAX_SAMPLE) as u64))
    }
}

impl Read for Replay<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&read| self.kept.extend(&buffer[..read]))
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.at == self.text.len() && self.read_more()? {}
        Ok(&self.text.as_bytes()[self.at..])
    }

    fn consume(&mut self, bytes: usize) {
        let passed = &self.text.as_bytes()[self.at..self.at + bytes];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.at += bytes;
    }
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(buffer)?;
        self.consume(read);
        Ok(read)
    }
}

/// Whether a line is more than a blank, a `#` comment or Markdown's fence.
/// One that starts with a spreadsheet's error is a bad row, not a comment.
pub(super) fn is_content(line: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    match line.trim_start() {
        line if line.starts_with('#') => errors.iter().any(|error| line.starts_with(error)),
        line => !line.is_empty() && !line.starts_with("```"),
    }
}
