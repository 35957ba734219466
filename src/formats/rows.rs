//! Cutting text into the rows and fields of a table.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::arff;
use super::error::{Error, Problem};
use super::record::{Fields, text_fields};
use super::text::Text;
use crate::notation::MAX_LINE;

/// What spreadsheets put between fields.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Byte(u8),
    /// Any run of white space.
    Spaces,
    Arff,
}

/// A row's text, and its fields as they are written but for their quotes.
pub(super) struct Row<'a> {
    pub line: u64,
    pub text: &'a str,
    pub fields: Vec<&'a str>,
}

/// Feeds the csv crate's parser a line at a time. Its own reader would not give a row's text,
/// and takes a quote that never closes to run to the end of the file.
pub(super) struct RowReader {
    delimiter: Delimiter,
    csv: Reader,
    text: String,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    tokens: Vec<String>,
}

impl Delimiter {
    pub const NAMED: [(&str, Self); 6] = [
        ("comma", Self::Byte(b',')),
        ("semicolon", Self::Byte(b';')),
        ("tab", Self::Byte(b'\t')),
        ("bar", Self::Byte(b'|')),
        ("spaces", Self::Spaces),
        ("arff", Self::Arff),
    ];

    /// The one that cuts the most lines of `sample` into what `is_row` accepts, if any does.
    /// Semicolons come before commas, which such files use in decimals. Bars count only where the
    /// file is known to be a table, because drawings have them too.
    pub(super) fn find(
        sample: &str,
        is_table: bool,
        is_row: impl Fn(&[&str]) -> bool,
    ) -> Option<Self> {
        // Lines that end inside quotes count for less: the quote may be a stray one.
        let count = |delimiter: Self| {
            let (mut rows, mut whole, mut open) = (RowReader::new(delimiter), 0, 0);
            for line in sample.lines() {
                match rows.cut(line) {
                    Some(fields) => whole += usize::from(is_row(&fields)),
                    None => {
                        let closed = rows.cut(&format!("{line}\""));
                        open += usize::from(closed.is_some_and(|fields| is_row(&fields)));
                    }
                }
            }
            ((whole, open), delimiter)
        };
        let all = [Self::Spaces, Self::Byte(b','), Self::Byte(b'\t'), Self::Byte(b';')];
        let bar = is_table.then_some(Self::Byte(b'|'));
        bar.into_iter()
            .chain(all)
            .map(count)
            .max_by_key(|&(lines, _)| lines)
            .filter(|&(lines, _)| lines > (0, 0))
            .map(|best| best.1)
    }
}

impl RowReader {
    pub fn new(delimiter: Delimiter) -> Self {
        let byte = if let Delimiter::Byte(byte) = delimiter { byte } else { b',' };
        let csv = ReaderBuilder::new().delimiter(byte).build();
        Self {
            delimiter,
            csv,
            text: String::new(),
            unquoted: Vec::new(),
            ends: Vec::new(),
            tokens: Vec::new(),
        }
    }

    /// The fields of one line; `None` if it ends inside quotes.
    pub fn cut(&mut self, line: &str) -> Option<Vec<&str>> {
        self.text.clear();
        let ends = self.feed(line, (0, 0)).ok()?;
        Some(self.row(0, ends).fields)
    }

    /// The next row, which a quoted field may carry over several lines.
    pub fn next(&mut self, text: &mut Text) -> Result<Option<Row<'_>>, Error> {
        let (line, mut filled) = (text.line, (0, 0));
        self.text.clear();
        loop {
            match text.next_line()? {
                Some((_, more)) if self.text.len() <= MAX_LINE => match self.feed(more, filled) {
                    Ok(ends) => return Ok(Some(self.row(line, ends))),
                    Err(so_far) => filled = so_far,
                },
                _ if self.text.is_empty() => return Ok(None),
                _ => return Err(Problem::new("a quote opens here and does not close").at(line)),
            }
        }
    }

    /// Adds a line to the row. Returns its number of fields, or how far the buffers are filled
    /// if it is not complete.
    fn feed(&mut self, line: &str, (bytes, ends): (usize, usize)) -> Result<usize, (usize, usize)> {
        let start = self.text.len();
        self.text.push_str(line);
        self.text.push('\n');
        // Only quotes need the parser, which is slower than a split.
        if !matches!(self.delimiter, Delimiter::Byte(_)) || (start == 0 && !line.contains('"')) {
            return Ok(0);
        }
        if start == 0 {
            self.csv.reset();
        }
        if self.ends.len() <= self.text.len() {
            self.unquoted.resize(self.text.len() + 1, 0);
            self.ends.resize(self.text.len() + 1, 0);
        }
        let (result, _, more_bytes, more_ends) = self.csv.read_record(
            &self.text.as_bytes()[start..],
            &mut self.unquoted[bytes..],
            &mut self.ends[ends..],
        );
        // A quote that a comment opens goes no further.
        match result {
            ReadRecordResult::Record => Ok(ends + more_ends),
            _ if start == 0 && line.starts_with("# ") => Ok(0),
            _ => Err((bytes + more_bytes, ends + more_ends)),
        }
    }

    fn row(&mut self, line: u64, ends: usize) -> Row<'_> {
        let (text, ends) = (&self.text[..self.text.len() - 1], &self.ends[..ends]);
        let fields = match self.delimiter {
            Delimiter::Spaces => text.split_whitespace().collect(),
            Delimiter::Arff => {
                self.tokens = arff::tokens(text);
                self.tokens.iter().map(String::as_str).collect()
            }
            Delimiter::Byte(_) if text.is_empty() => Vec::new(),
            Delimiter::Byte(byte) if ends.is_empty() => {
                let mut fields = Vec::with_capacity(text.len() / 2 + 1);
                fields.extend(text.split([char::from(byte)]));
                fields
            }
            Delimiter::Byte(_) => {
                let all = str::from_utf8(&self.unquoted[..*ends.last().unwrap_or(&0)])
                    .expect("only ASCII was taken out");
                let mut start = 0;
                ends.iter().map(|&end| &all[std::mem::replace(&mut start, end)..end]).collect()
            }
        };
        Row { line, text, fields }
    }
}

impl Row<'_> {
    /// Each field by its title, or by its column's number where that is missing, empty or repeated.
    pub fn named(&self, header: &[String]) -> Fields {
        let is_own = |title: &&String| {
            !title.is_empty() && header.iter().filter(|other| other == title).count() == 1
        };
        let by = |header: &[String]| {
            let name = |at: usize| {
                header.get(at).filter(is_own).cloned().unwrap_or_else(|| (at + 1).to_string())
            };
            text_fields(self.fields.iter().enumerate().map(|(at, &field)| (name(at), field)))
        };
        // If a title is another column's number, only numbers lose no field.
        Some(by(header)).filter(|named| named.len() == self.fields.len()).unwrap_or_else(|| by(&[]))
    }
}
