//! The marks of one record, or the fields of one row, in little memory.

/// Ends each mark. No UTF-8 text holds this byte.
const END: u8 = 0xff;

/// A list of short texts in one buffer. A sample holds up to 400,000 marks, and most are one byte.
#[derive(Clone, Default)]
pub(super) struct MarkList {
    bytes: Vec<u8>,
    len: usize,
}

impl MarkList {
    /// An empty list with room for this many marks of one byte.
    pub fn with_capacity(marks: usize) -> Self {
        Self { bytes: Vec::with_capacity(2 * marks), len: 0 }
    }

    #[inline]
    pub fn push(&mut self, mark: &str) {
        // A call to memcpy would be the main cost of a short mark.
        match *mark.as_bytes() {
            [byte] => self.bytes.extend_from_slice(&[byte, END]),
            _ => {
                self.bytes.extend_from_slice(mark.as_bytes());
                self.bytes.push(END);
            }
        }
        self.len += 1;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.as_bytes().map(text_of)
    }

    /// The marks, for a loop that can tell most of them by their one byte.
    pub fn as_bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.split(|&byte| byte == END).take(self.len)
    }
}

/// One of [`MarkList::as_bytes`] as text.
pub(super) fn text_of(mark: &[u8]) -> &str {
    str::from_utf8(mark).expect("it was text")
}

impl<S: AsRef<str>> FromIterator<S> for MarkList {
    fn from_iter<I: IntoIterator<Item = S>>(marks: I) -> Self {
        let marks = marks.into_iter();
        let (at_least, _) = marks.size_hint();
        let mut list = Self::with_capacity(at_least);
        for mark in marks {
            list.push(mark.as_ref());
        }
        list
    }
}
