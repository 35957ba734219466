//! Keys for positions of two players: the exclusive or of a number for each mark.

pub(crate) fn zobrist_key(cell: usize, seat: usize) -> u64 {
    let word = ((2 * cell + seat) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    word ^ word >> 29
}
