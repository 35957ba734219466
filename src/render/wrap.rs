//! Breaking text into lines.

use unicode_width::UnicodeWidthStr;

/// Text in lines of at most this width, unless one word is wider.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_inclusive(' ').chain(text.is_empty().then_some("")) {
        let fits = |line: &&mut String| line.width() + word.trim_end().width() <= width;
        match lines.last_mut().filter(fits) {
            Some(line) => *line += word,
            None => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}
