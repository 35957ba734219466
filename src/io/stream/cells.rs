//! The cells of a printed board line, read and written sixteen at a time as a vector.
//!
//! With a plain loop over the cells, `winner` takes about twice as long.
//!
//! ```text
//! text      "1 _ 2 _ _ 1 _ _ ..."   a letter and a gap for each cell
//! letters   "1_2__1__..."
//! group      10200100...            as a grid holds it
//! ```

use wide::{i16x8, u8x16};

use crate::rules::{Bits, Grid, Player, Rules, Size};

/// The bytes of [`GROUP`] cells, on which a processor works all at once.
type Group = u8x16;
const GROUP: usize = 16;
/// Each cell's place in its group.
const LANES: Group = Group::new([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

/// The text of a group.
type Text = [u8; 2 * GROUP];

const ALL: Group = Group::new([u8::MAX; GROUP]);
const LOW_BYTE: i16x8 = i16x8::new([0xff; 8]);
const SPACES: Group = Group::new([b' '; GROUP]);
const BLANKS: Group = Group::new([b'_'; GROUP]);
const DIGIT_ZERO: Group = Group::new([b'0'; GROUP]);

/// How many bytes the cells of a board take, with a space between each two.
#[inline(always)]
pub(super) fn length(rules: Rules) -> usize {
    2 * rules.size().area() - 1
}

/// Appends the cells of a grid.
#[inline(always)]
pub(crate) fn write(out: &mut Vec<u8>, rules: Rules, grid: &Grid) {
    let end = out.len() + length(rules);
    for group in groups(grid, rules.size()) {
        let letters = group.simd_eq(Group::splat(0)).blend(BLANKS, group + DIGIT_ZERO);
        let halves = [Group::unpack_low(letters, SPACES), Group::unpack_high(letters, SPACES)];
        out.extend_from_slice(halves.map(Group::to_array).as_flattened());
    }
    out.truncate(end);
}

#[inline(always)]
fn groups(grid: &Grid, size: Size) -> impl Iterator<Item = Group> {
    let groups = &grid.all_numbers().as_chunks().0[..size.area().div_ceil(GROUP)];
    groups.iter().copied().map(Group::new)
}

/// [`Grid::holding`] for a player's marks.
#[inline(always)]
pub(super) fn marks<const W: usize>(grid: &Grid, size: Size, player: Player) -> Bits<W> {
    const PER_WORD: usize = 64 / GROUP;
    let mut marks = Bits::EMPTY;
    for (at, group) in groups(grid, size).enumerate() {
        let equal = group.simd_eq(Group::splat(player.number() as u8));
        marks.0[at / PER_WORD % W] |= u64::from(equal.to_bitmask()) << (at % PER_WORD * GROUP);
    }
    marks
}

/// Fills a grid from the first [`length`] bytes of `input`, which must have that many, and says
/// whether its cells print as just those bytes.
#[inline(always)]
pub(super) fn read(input: &[u8], rules: Rules, grid: &mut Grid) -> bool {
    let last_cell = rules.size().area() - 1;
    let (whole, rest) = input.split_at(last_cell / GROUP * size_of::<Text>());
    let (whole, groups) = (whole.as_chunks().0, grid.numbers_mut().as_chunks_mut().0);

    // Verdicts are gathered and tested once: a loop without branches is quicker.
    let mut sound = ALL;
    for (at, text) in whole.iter().enumerate() {
        let (group, is_cell, is_gap) = read_group(text, rules);
        sound &= is_cell & is_gap;
        groups[at] = group.to_array();
    }

    // The last group runs on into whatever follows the cells, and those lanes do not count.
    let text = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
    let (group, is_cell, is_gap) = read_group(&text, rules);
    let last_lane = Group::splat((last_cell % GROUP) as u8);
    let (cells, past_gaps) = (at_most(LANES, last_lane), at_most(last_lane, LANES));
    groups[whole.len()] = (group & cells).to_array();
    (sound & (is_cell | (cells ^ ALL)) & (is_gap | past_gaps)).all()
}

/// The group for any text, the lanes whose letter is a cell, and those whose gap is a space.
#[inline(always)]
fn read_group(text: &Text, rules: Rules) -> (Group, Group, Group) {
    let pair = |at: usize| i16::from_le_bytes(text.as_chunks().0[at]);
    let pairs = |half: usize| i16x8::new(std::array::from_fn(|at| pair(8 * half + at)));
    let bytes = |shift: u32| {
        Group::narrow_i16x8(pairs(0) >> shift & LOW_BYTE, pairs(1) >> shift & LOW_BYTE)
    };
    let (letters, gaps) = (bytes(0), bytes(8));
    // Bytes below `1` wrap round, so one comparison tests both ends.
    let last_index = Group::splat(rules.player_count() as u8 - 1);
    let is_mark = at_most(letters - Group::splat(b'1'), last_index);
    ((letters - DIGIT_ZERO) & is_mark, is_mark | letters.simd_eq(BLANKS), gaps.simd_eq(SPACES))
}

/// The lanes in which `one` is no greater than `other`.
#[inline(always)]
fn at_most(one: Group, other: Group) -> Group {
    one.min(other).simd_eq(one)
}

/// The end of the input, filled out to the text of a group.
#[cold]
fn padded(rest: &[u8]) -> Text {
    let mut text = Text::default();
    text[..rest.len()].copy_from_slice(rest);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_byte_at_any_place_is_read_only_if_printing_gives_it() {
        for (rows, cols, players) in [(3, 3, 2), (4, 4, 3), (3, 5, 6), (5, 5, 2), (3, 11, 2)] {
            let rules = Rules::new(Size::new(rows, cols).unwrap()).with_players(players).unwrap();
            let blank = vec!["_"; rows * cols].join(" ").into_bytes();
            for (at, byte) in (0..blank.len()).flat_map(|at| (0..=255).map(move |b| (at, b))) {
                let (mut text, mut grid, mut printed) = (blank.clone(), Grid::EMPTY, Vec::new());
                text[at] = byte;
                let allowed: &[u8] = if at % 2 == 0 { &b"_123456"[..=players] } else { b" " };
                let followed = [&text[..], &[byte; 40]].concat();
                let mut same = Grid::EMPTY;
                assert_eq!(read(&text, rules, &mut grid), allowed.contains(&byte), "{text:?}");
                assert_eq!(read(&followed, rules, &mut same), allowed.contains(&byte), "{text:?}");
                assert_eq!(grid, same, "what follows the cells must not count");
                if allowed.contains(&byte) {
                    write(&mut printed, rules, &grid);
                    assert_eq!(printed, text);
                }
            }
        }
    }
}
