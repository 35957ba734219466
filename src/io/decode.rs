//! Bytes to text, whichever system saved them.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

const READ_BYTES: usize = 64 << 10;

/// UTF-8, UTF-16 with its mark, or Windows-1252, as text whose lines end in LF.
pub(crate) struct Decoder<'a> {
    input: Box<dyn Read + 'a>,
    /// Bytes that wait for the rest of their character or line end.
    undecoded: Vec<u8>,
}

/// The whole of a small file as text.
pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    let (mut decoder, mut text) = (Decoder::new(bytes), String::new());
    while decoder.read_into(&mut text)? {}
    Ok(text)
}

/// UTF-16 with its mark as UTF-8, and any other bytes as they are.
pub(crate) fn from_utf16(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// The one fallback. No library call reads both UTF-8 and unmarked Windows-1252, and files in
/// each must keep opening. So bytes that are not UTF-8, and only those, are in the `other` encoding.
pub(crate) fn utf8_or<'a>(other: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) if other != WINDOWS_1252 => other.decode_without_bom_handling(bytes).0,
        Err(_) => {
            let parts = bytes.utf8_chunks().map(|part| {
                [part.valid().into(), other.decode_without_bom_handling(part.invalid()).0]
            });
            parts.flatten().collect::<String>().into()
        }
    }
}

impl<'a> Decoder<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { input: Box::new(from_utf16(input)), undecoded: Vec::new() }
    }

    /// Appends the text of one more read, and says whether the input may go on.
    pub fn read_into(&mut self, out: &mut String) -> io::Result<bool> {
        let held = self.undecoded.len();
        self.undecoded.resize(held + READ_BYTES, 0);
        let read = self.input.read(&mut self.undecoded[held..]);
        self.undecoded.truncate(held + *read.as_ref().unwrap_or(&0));
        let goes_on = read? > 0;
        let waits = self
            .undecoded
            .iter()
            .rev()
            .take(4)
            .position(|&byte| byte == b'\r' || byte & 0xc0 != 0x80);
        let is_cut = |at: &usize| goes_on && matches!(self.undecoded[*at], b'\r' | 0xc0..);
        let whole = waits
            .map(|back| self.undecoded.len() - 1 - back)
            .filter(is_cut)
            .unwrap_or(self.undecoded.len());

        let mut text = utf8_or(WINDOWS_1252, &self.undecoded[..whole]);
        // Joined files keep their byte-order marks, and DOS ends a file with Ctrl-Z.
        for (odd, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\u{1a}", "")] {
            if memchr::memchr(odd.as_bytes()[0], text.as_bytes()).is_some() {
                text = text.replace(odd, plain).into();
            }
        }
        out.push_str(&text);
        self.undecoded.drain(..whole);
        Ok(goes_on)
    }
}
