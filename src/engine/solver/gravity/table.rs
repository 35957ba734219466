//! A transposition table of one word a position, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bitboard::Score;

/// What is proved of a position's score.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub least: Score,
    pub most: Score,
}

impl Bounds {
    pub const NONE: Self = Self { least: -128, most: 127 };

    /// For the other player.
    pub fn negated(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}

/// Where a search keeps its bounds. It never mistakes one key for another.
pub(super) trait Memory<W>: Send + Sync {
    fn new(bytes: usize) -> Self;

    fn get(&self, key: W) -> Bounds;

    /// `work` is the nodes that it took to learn this.
    fn put(&self, key: W, bounds: Bounds, work: u64);

    /// The count of nodes at which it wants to [`Memory::grow`].
    fn room(&self) -> u64 {
        u64::MAX
    }

    fn grow(&mut self) {}
}

/// The most bits of a key.
pub(super) const KEY_BITS: u32 = 56;

/// An entry is the low bits of its key's hash, the logarithm of its work, and its bounds.
const WORK_SHIFT: u32 = 16;
const HASH_SHIFT: u32 = 21;

/// The hash is a permutation of the keys, and the bits that an entry lacks choose its bucket.
const LEAST_INDEX_BITS: u32 = KEY_BITS - (u64::BITS - HASH_SHIFT);

/// The first entry of a bucket is the one that was dearer to learn, and the second the latest other.
/// It starts small, since a table that fits the cache is much the quicker.
pub(super) struct PackedTable {
    buckets: Vec<[AtomicU64; 2]>,
    index_bits: u32,
    most_bytes: usize,
}

impl PackedTable {
    /// A key's bucket, and its entry without work or bounds.
    #[inline(always)]
    fn find(&self, key: u64) -> (&[AtomicU64; 2], u64) {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = hash << (u64::BITS - KEY_BITS) >> (u64::BITS - self.index_bits);
        (&self.buckets[index as usize], hash << HASH_SHIFT)
    }
}

fn work_of(entry: u64) -> u64 {
    entry >> WORK_SHIFT & 31
}

impl Memory<u64> for PackedTable {
    fn new(most_bytes: usize) -> Self {
        let buckets =
            std::iter::repeat_with(Default::default).take(1 << LEAST_INDEX_BITS).collect();
        Self { buckets, index_bits: LEAST_INDEX_BITS, most_bytes }
    }

    /// It has no branch, so that the processor can wait for several buckets at once. Bounds are
    /// stored by their distance from [`Bounds::NONE`], so an empty entry says nothing.
    #[inline(always)]
    fn get(&self, key: u64) -> Bounds {
        let (bucket, blank) = self.find(key);
        let [first, second] = bucket.each_ref().map(|entry| entry.load(Relaxed) ^ blank);
        let entry = std::hint::select_unpredictable(first >> HASH_SHIFT == 0, first, second);
        let entry = std::hint::select_unpredictable(entry >> HASH_SHIFT == 0, entry, 0);
        Bounds {
            least: Bounds::NONE.least + Score::from(entry as u8),
            most: Bounds::NONE.most - Score::from((entry >> 8) as u8),
        }
    }

    #[inline(always)]
    fn put(&self, key: u64, bounds: Bounds, work: u64) {
        let ([first, second], blank) = self.find(key);
        let (old, work) = (first.load(Relaxed), u64::from((work | 1).ilog2().min(31)));
        let entry = blank
            | ((Bounds::NONE.most - bounds.most) << 8 | (bounds.least - Bounds::NONE.least)) as u64;
        if (old ^ blank) >> HASH_SHIFT == 0 {
            first.store(entry | work.max(work_of(old)) << WORK_SHIFT, Relaxed);
        } else if work >= work_of(old) {
            first.store(entry | work << WORK_SHIFT, Relaxed);
            second.store(old, Relaxed);
        } else {
            second.store(entry | work << WORK_SHIFT, Relaxed);
        }
    }

    fn room(&self) -> u64 {
        let can_double = 2 * size_of_val(&self.buckets[..]) <= self.most_bytes;
        if can_double { 2 * self.buckets.len() as u64 } else { u64::MAX }
    }

    /// Doubles in place. If the system will not give that much, the present size becomes the limit.
    fn grow(&mut self) {
        let count = self.buckets.len();
        if self.buckets.try_reserve_exact(count).is_err() {
            self.most_bytes = 0;
            return;
        }
        self.buckets.resize_with(2 * count, Default::default);
        self.index_bits += 1;
        for index in (0..count).rev() {
            let old = std::mem::take(&mut self.buckets[index]).map(AtomicU64::into_inner);
            let halves =
                old.map(|entry| (entry >> (HASH_SHIFT + KEY_BITS - self.index_bits) & 1) as usize);
            *self.buckets[2 * index + halves[0]][0].get_mut() = old[0];
            *self.buckets[2 * index + halves[1]][usize::from(halves[0] == halves[1])].get_mut() =
                old[1];
        }
    }
}
