//! The cells of a printed board line, written and read eight at a time.
//!
//! ```text
//! text      "1 _ 2 _ _ 1 _ _ "   16 bytes
//! letters   "1_2__1__"           one word
//! group      10200100            one word, as a grid holds it
//! ```

use crate::rules::{Grid, ONES, Rules};

const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
const EVEN_PAIRS: u64 = 0x0000_ffff_0000_ffff;
const SPACES: u64 = u64::from_le_bytes(*b"\0 \0 \0 \0 ");
const EMPTY_TEXT: u128 = u128::from_le_bytes(*b"_ _ _ _ _ _ _ _ ");

/// How many bytes the cells of a board take, with a space between each two.
#[inline(always)]
pub(super) fn length(rules: Rules) -> usize {
    2 * rules.size().area() - 1
}

/// Appends the cells of a grid.
#[inline(always)]
pub(super) fn write(out: &mut Vec<u8>, rules: Rules, grid: &Grid) {
    let end = out.len() + length(rules);
    for group in grid.groups(rules.size()) {
        let letters = letters_of(group);
        out.extend_from_slice(&spaced(letters as u32).to_le_bytes());
        out.extend_from_slice(&spaced((letters >> 32) as u32).to_le_bytes());
    }
    out.truncate(end);
}

/// Fills a grid from [`length`] bytes, and says whether [`write`] would give just those bytes.
#[inline(always)]
pub(super) fn read(text: &[u8], rules: Rules, grid: &mut Grid) -> bool {
    // The length is odd and at least 17, so there is a whole group and a part of one.
    let (whole, part) = text.as_chunks();
    let Some(&last) = text.last_chunk() else { return false };
    let last = u128::from_le_bytes(last) >> (8 * (16 - part.len()));
    let padding = EMPTY_TEXT & u128::MAX << (8 * part.len());

    // Faults are gathered and tested once: a loop without branches is quicker.
    let mut faults = 0;
    for (at, &text) in whole.iter().enumerate() {
        grid.set_group(at, read_group(u128::from_le_bytes(text), rules, &mut faults));
    }
    grid.set_group(whole.len(), read_group(last | padding, rules, &mut faults));
    faults == 0
}

/// Takes any text for a group, and sets a bit of `faults` unless that group prints as the text.
#[inline(always)]
fn read_group(text: u128, rules: Rules, faults: &mut u64) -> u64 {
    let (low, high) = (text as u64, (text >> 64) as u64);
    let letters = unspaced(low) | unspaced(high) << 32;
    // A digit's low bits are its number. Bit 6 is set in `_` and in no digit.
    let group = letters & (7 * (!letters >> 6 & ONES));
    let above_last_player = (group + (7 - rules.player_count() as u64) * ONES) & (8 * ONES);
    let wrong_gaps = ((low ^ SPACES) | (high ^ SPACES)) & !EVEN_BYTES;
    *faults |= (letters_of(group) ^ letters) | above_last_player | wrong_gaps;
    group
}

/// `_` for each byte that is 0, and the digit for each other.
#[inline(always)]
fn letters_of(group: u64) -> u64 {
    let marked = (group + 7 * ONES) >> 3 & ONES;
    group + u64::from(b'_') * ONES - u64::from(b'_' - b'0') * marked
}

/// Four letters, each followed by a space.
#[inline(always)]
fn spaced(letters: u32) -> u64 {
    let pairs = (u64::from(letters) | u64::from(letters) << 16) & EVEN_PAIRS;
    (pairs | pairs << 8) & EVEN_BYTES | SPACES
}

/// The four letters of [`spaced`], in the low half of a word.
#[inline(always)]
fn unspaced(text: u64) -> u64 {
    let letters = text & EVEN_BYTES;
    let pairs = (letters | letters >> 8) & EVEN_PAIRS;
    (pairs | pairs >> 16) & u64::from(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;

    #[test]
    fn any_byte_at_any_place_is_read_only_if_printing_gives_it() {
        for (rows, cols, players) in [(3, 3, 2), (4, 4, 3), (3, 5, 6), (5, 5, 2)] {
            let rules = Rules::new(Size::new(rows, cols).unwrap()).with_players(players).unwrap();
            let blank = vec!["_"; rows * cols].join(" ").into_bytes();
            for (at, byte) in (0..blank.len()).flat_map(|at| (0..=255).map(move |b| (at, b))) {
                let (mut text, mut grid, mut printed) = (blank.clone(), Grid::EMPTY, Vec::new());
                text[at] = byte;
                let allowed: &[u8] = if at % 2 == 0 { &b"_123456"[..=players] } else { b" " };
                assert_eq!(read(&text, rules, &mut grid), allowed.contains(&byte), "{text:?}");
                if allowed.contains(&byte) {
                    write(&mut printed, rules, &grid);
                    assert_eq!(printed, text);
                }
            }
        }
    }
}
