//! The fitted numbers: a small network that evaluates, and a policy that orders moves.
//!
//! `ttt-train` makes the files in `weights/` from games that the engine plays against itself.

use std::sync::LazyLock;

use super::patterns::PatternCode;
use crate::rules::{Rules, Variant};

/// The network's hidden units. The first is linear, and the others are rectified.
pub(crate) const UNITS: usize = 32;
/// What a hidden unit's value is multiplied by to store it.
pub(crate) const UNIT_SCALE: i32 = 512;
/// The score of a position whose odds of winning are e to 1.
pub(crate) const SCORE_SCALE: i32 = 200;
/// The policy of a move that is e times as likely as one of policy 0.
#[cfg(feature = "train")]
pub(crate) const POLICY_SCALE: i32 = 64;
/// A recent move counts up to this many rows and columns away.
const REACH: usize = 5;
pub(crate) const OFFSETS: usize = (REACH + 1) * (REACH + 1);

/// What a cell adds to the hidden units when its owner is to move, and when the other player is.
pub(crate) type Embedding = [[i16; UNITS]; 2];

/// A network for when the player who began is to move, and one for when the other is. They are
/// the same unless the rules treat the two differently.
pub(crate) struct Weights(Vec<Network>);

pub(crate) struct Network {
    /// By [`PatternCode::combination`]. They are most of the file, so they are read where they lie.
    embeddings: &'static [[[u8; 2]; 2 * UNITS]],
    /// The same, for a cell's policy: as the mover's own code, and as the other player's.
    policy: Vec<[i16; 2]>,
    /// For the last move and the one before: the policy by [`offset`] from it.
    pub nearness: [[i16; OFFSETS]; 2],
    pub bias: [i16; UNITS],
    /// In scores for a unit's value of 1.
    pub output: [i16; UNITS],
}

impl Weights {
    /// The weights that ship. They are unpacked on first use, so other commands never touch them.
    pub fn built_in(rules: Rules) -> &'static Self {
        static PLAIN: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("weights/plain.bin")).expect("the file has its size")
        });
        static RENJU: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("weights/renju.bin")).expect("the file has its size")
        });
        if rules.variant() == Variant::RENJU { &RENJU } else { &PLAIN }
    }

    /// Reads one network, or two.
    pub fn from_bytes(bytes: &'static [u8]) -> Option<Self> {
        let networks = bytes
            .chunks(Network::BYTES)
            .map(Network::from_bytes)
            .collect::<Option<Vec<Network>>>()?;
        (1..=2).contains(&networks.len()).then_some(Self(networks))
    }

    /// By the seat that is to move.
    pub fn networks(&self, rules: Rules) -> [&Network; 2] {
        [0, 1].map(|seat| &self.0[(seat ^ rules.first().index()) % self.0.len()])
    }
}

impl Network {
    pub const BYTES: usize =
        2 * (PatternCode::COMBINATIONS * (2 * UNITS + 2) + 2 * OFFSETS + 2 * UNITS);

    /// Reads the fields in their order, as little-endian numbers.
    fn from_bytes(bytes: &'static [u8]) -> Option<Self> {
        fn row<const N: usize>(numbers: &[[u8; 2]; N]) -> [i16; N] {
            numbers.map(i16::from_le_bytes)
        }
        fn rows<const N: usize>(numbers: &[[u8; 2]]) -> Vec<[i16; N]> {
            numbers.as_chunks().0.iter().map(row).collect()
        }
        let numbers: &[[u8; 2]] = bytes.as_chunks().0;
        let (embeddings, rest) = numbers.split_at_checked(PatternCode::COMBINATIONS * 2 * UNITS)?;
        let (policy, rest) = rest.split_at_checked(PatternCode::COMBINATIONS * 2)?;
        let (nearness, rest) = rest.split_at_checked(2 * OFFSETS)?;
        let (bias, output) = rest.split_first_chunk()?;
        Some(Self {
            embeddings: embeddings.as_chunks().0,
            policy: rows(policy),
            nearness: rows(nearness).try_into().ok()?,
            bias: row(bias),
            output: row(output.try_into().ok()?),
        })
    }

    /// One half of the [`Embedding`] of a cell with this code, by unit.
    pub fn embedding(&self, code: PatternCode, half: usize) -> impl Fn(usize) -> i16 {
        let numbers: &[[u8; 2]; UNITS] = &self.embeddings[code.combination()].as_chunks().0[half];
        |at| i16::from_le_bytes(numbers[at])
    }

    /// How likely a cell with these codes is to be the best move, apart from where it lies.
    pub fn policy(&self, own: PatternCode, other: PatternCode) -> i32 {
        i32::from(self.policy[own.combination()][0])
            + i32::from(self.policy[other.combination()][1])
    }
}

/// Where one cell lies from another, each given as its row and column.
pub(crate) fn offset(one: [u8; 2], other: [u8; 2]) -> usize {
    let [rows, cols] = [0, 1].map(|axis| usize::from(one[axis].abs_diff(other[axis])).min(REACH));
    rows.min(cols) * (REACH + 1) + rows.max(cols)
}
