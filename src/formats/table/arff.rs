//! What Weka's ARFF adds to a table: declarations, `%` comments and single quotes.

pub(crate) fn begins(sample: &str) -> bool {
    let mut lines = sample.lines().filter(|line| !line.starts_with(['#', '`']));
    let first = lines.find_map(|line| tokens(line).into_iter().next());
    first.is_some_and(|word| ["@relation", "@attribute", "@data"].contains(&&*word.to_lowercase()))
}

/// The title that a line of these tokens declares for the next column, if it does.
pub(crate) fn title(words: &[&str]) -> Option<String> {
    let name = words.get(1).filter(|_| words[0].eq_ignore_ascii_case("@attribute"))?;
    name.split('{').next().map(String::from)
}

/// The values on a line, up to any comment. Commas separate them, and in a declaration so do spaces.
pub(crate) fn tokens(line: &str) -> Vec<String> {
    let by_spaces = line.trim_start().starts_with('@') || !line.contains(',');
    let (mut tokens, mut token, mut quote) = (Vec::new(), String::new(), None);
    let unescaped = |c: char| "nrt".find(c).map_or(c, |at| ['\n', '\r', '\t'][at]);
    let mut characters = line.trim().chars();
    while let Some(c) = characters.next() {
        match (c, quote) {
            ('\\', Some(_)) => token.extend(characters.next().map(unescaped)),
            (_, Some(closing)) if c == closing => quote = None,
            ('\'' | '"', None) if token.trim().is_empty() => quote = Some(c),
            ('%', None) => break,
            (' ' | '\t', None) if by_spaces && token.is_empty() => {}
            (_, None) if c == ',' || (by_spaces && c.is_whitespace()) => {
                tokens.push(std::mem::take(&mut token).trim().to_string())
            }
            _ => token.push(c),
        }
    }
    let has_last = !token.is_empty() || (!by_spaces && !tokens.is_empty());
    tokens.extend(has_last.then(|| token.trim().to_string()));
    tokens
}
