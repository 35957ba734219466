//! Games as `h8g7f6`: a letter for the column, and the row from 1 at the bottom.

use super::record::text_fields;
use super::text::is_content;
use super::{Error, Importer, Problem, Record, Text};
use crate::notation::Quoted;
use crate::rules::{Cell, Size};

const SIDE: usize = 15;
const SEPARATORS: [char; 4] = [' ', '\t', ',', '_'];

pub(super) fn seems(sample: &str) -> bool {
    let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).expect("a size");
    sample.lines().filter(|line| is_content(line)).all(|line| moves(line, largest).is_ok())
}

pub(super) fn read(text: &mut Text, importer: &mut Importer) -> Result<(), Error> {
    let size = importer.options.settings.size.unwrap_or(Size::new(SIDE, SIDE).expect("a size"));
    while let Some((number, line)) = text.next_line()? {
        if is_content(line) {
            let fields = text_fields(importer.options.keep.then(|| ("1".into(), line)));
            importer.push(
                number,
                moves(line, size).map(|moves| Record { fields, ..Record::game(size, moves) }),
            )?;
        }
    }
    Ok(())
}

fn moves(line: &str, size: Size) -> Result<Vec<Cell>, Problem> {
    let (mut rest, mut moves) = (line.trim_matches(SEPARATORS), Vec::new());
    while let Some(letter) = rest.chars().next() {
        let after = rest[letter.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
        let word = &rest[..rest.len() - after.len()];
        let row =
            word[letter.len_utf8()..].parse().ok().and_then(|row| size.rows().checked_sub(row));
        let col = ('a'..='z').position(|col| col == letter.to_ascii_lowercase());
        let cell =
            row.zip(col).map(|(row, col)| Cell::new(row, col)).filter(|&cell| size.contains(cell));
        moves.push(cell.ok_or_else(|| {
            Problem::Record(format!(
                "move {} is {}, which is no place on a {size} board; --size gives another",
                moves.len() + 1,
                Quoted::new(word)
            ))
        })?);
        rest = after.trim_start_matches(SEPARATORS);
    }
    Ok(moves)
}
