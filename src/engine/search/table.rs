//! The transposition table of alpha-beta search.

use super::contract::{Depth, FORCED, Score};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// For a score that a search between `alpha` and `beta` gave.
    pub fn of(score: Score, alpha: Score, beta: Score) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub best: Option<usize>,
}

impl Entry {
    /// Whether its score settles a search between `alpha` and `beta`.
    pub fn cuts_off(&self, alpha: Score, beta: Score) -> bool {
        (self.bound != Bound::Upper && self.score >= beta)
            || (self.bound != Bound::Lower && self.score <= alpha)
    }
}

/// Each slot is a Zobrist key and a packed [`Entry`], all zero until it is used, so that the
/// system need not supply a page before the search touches it.
pub(super) struct Table(Vec<[u64; 2]>);

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self(vec![[0; 2]; (bytes / size_of::<[u64; 2]>()).max(1)])
    }

    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    /// A forced result is stored by its distance from its own position, which `ply` converts.
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let [stored_key, packed] = self.0[self.slot(key)];
        let field = |at: u32| i32::from((packed >> (16 * at)) as i16);
        let bound = match field(3) {
            _ if stored_key != key => return None,
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let score = nearer(field(0), -(ply as Score));
        Some(Entry { score, depth: field(1), best: field(2).try_into().ok(), bound })
    }

    pub fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let best = entry.best.map_or(-1, |cell| cell as i32);
        let fields = [nearer(entry.score, ply as Score), entry.depth, best, entry.bound as i32 + 1];
        let packed =
            fields.into_iter().rfold(0, |packed, field| packed << 16 | u64::from(field as u16));
        let slot = self.slot(key);
        self.0[slot] = [key, packed];
    }
}

fn nearer(score: Score, plies: Score) -> Score {
    if score.abs() > FORCED { score + plies * score.signum() } else { score }
}
