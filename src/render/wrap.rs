//! Breaking text into lines.

use unicode_width::UnicodeWidthStr;

/// Text in lines of at most this width, unless one word is wider.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.width() + word.trim_end().width() <= width => {
                line.push_str(word)
            }
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}
