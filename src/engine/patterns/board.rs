//! A two-player board that keeps each empty cell's patterns up to date, move by move.
//!
//! It tells the same threats as the lists of live lines, by cell, and so at a cost for
//! each move that does not grow with the board.

use super::pattern::{Pattern, PatternCode, Threat};
use crate::engine::threats::Fork;
use crate::engine::zobrist::zobrist_key;
use crate::rules::{Bits, Board, PlainRules, Player, Track};

/// The largest k for which patterns are kept once met.
pub(crate) const LONGEST_REMEMBERED: usize = 6;

/// A player's index.
pub(crate) type PlayerIndex = usize;

/// The sums over all cells. A move saves a copy, and undoing it puts the copy back.
#[derive(Clone, Copy)]
struct Totals<const W: usize> {
    marks: [Bits<W>; 2],
    /// By seat and [`Threat`]: the cells. The last set also holds those that are not empty.
    threats: [[Bits<W>; Threat::ALL.len()]; 2],
    key: u64,
}

struct Move<const W: usize> {
    /// `None` for a pass.
    cell: Option<usize>,
    before: Totals<W>,
    changes: usize,
}

/// A cell whose codes a move changed, and what they were.
pub(crate) type OldCodes = (u16, [PatternCode; 2]);

pub(crate) struct PatternBoard<const W: usize> {
    rules: PlainRules,
    k: usize,
    all: Bits<W>,
    tracks: Vec<Track>,
    /// By track and seat: the marks, from bit `k - 1` up. The bits beyond each end of the
    /// track are set for both seats, so the edge blocks a line as a mark would.
    bits: Vec<[u64; 2]>,
    /// By cell and direction: the track through it, and how far along it the cell is.
    places: Vec<[Option<(u8, u8)>; 4]>,
    codes: Vec<[PatternCode; 2]>,
    /// By the cells round one: 1 + both seats' patterns, once met. Empty where k makes it too large.
    memo: Vec<u8>,
    mover: PlayerIndex,
    totals: Totals<W>,
    moves: Vec<Move<W>>,
    changes: Vec<OldCodes>,
}

impl<const W: usize> PatternBoard<W> {
    /// Call [`PatternBoard::set`] next.
    pub fn new(rules: PlainRules) -> Self {
        let (area, k) = (rules.size().area(), rules.k());
        let tracks: Vec<Track> = Track::all(rules).collect();
        let mut places = vec![[None; 4]; area];
        for (index, track) in tracks.iter().enumerate() {
            for along in 0..track.len {
                places[track.cell(along)][track.direction] = Some((index as u8, along as u8));
            }
        }
        Self {
            rules,
            k,
            all: (0..area).collect(),
            bits: vec![[0; 2]; tracks.len()],
            tracks,
            places,
            codes: vec![Default::default(); area],
            memo: vec![0; if k <= LONGEST_REMEMBERED { 1 << (4 * (k - 1)) } else { 0 }],
            mover: 0,
            totals: Totals { marks: [Bits::EMPTY; 2], threats: [[Bits::EMPTY; _]; 2], key: 0 },
            moves: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// Becomes this unfinished board, which has the rules that this was made for.
    pub fn set(&mut self, board: &Board) {
        assert_eq!(*self.rules, board.rules());
        let marks = [Player::ONE, Player::TWO]
            .map(|player| board.grid().holding(board.rules().size(), Some(player)));
        let keys = (0..2)
            .flat_map(|seat| marks[seat].into_iter().map(move |cell| zobrist_key(cell, seat)));
        let mut threats = [Bits::EMPTY; Threat::ALL.len()];
        threats[Threat::Little as usize] = self.all;
        self.totals =
            Totals { marks, threats: [threats; 2], key: keys.fold(0, |all, key| all ^ key) };
        self.mover = board.next_player().map_or(0, Player::index);
        self.codes.fill(Default::default());
        for index in 0..self.tracks.len() {
            let track = self.tracks[index];
            let clear = |marks: Bits<W>| {
                (0..track.len).filter(move |&along| !marks.contains(track.cell(along)))
            };
            self.bits[index] = marks
                .map(|marks| !clear(marks).map(|along| 1_u64 << (along + self.k - 1)).sum::<u64>());
            self.refresh(index, u64::MAX);
        }
        self.moves.clear();
        self.changes.clear();
    }

    pub fn play(&mut self, cell: usize) {
        self.moves.push(Move {
            cell: Some(cell),
            before: self.totals,
            changes: self.changes.len(),
        });
        self.totals.marks[self.mover].insert(cell);
        self.totals.key ^= zobrist_key(cell, self.mover);
        self.set_codes(cell, Default::default());
        for (track, along) in self.places[cell].into_iter().flatten() {
            self.bits[usize::from(track)][self.mover] |= 1 << (usize::from(along) + self.k - 1);
            self.refresh(track.into(), ((1 << (2 * self.k - 1)) - 1) << along >> (self.k - 1));
        }
        self.mover ^= 1;
    }

    /// The null move.
    pub fn pass(&mut self) {
        self.moves.push(Move { cell: None, before: self.totals, changes: self.changes.len() });
        self.mover ^= 1;
    }

    pub fn undo(&mut self) {
        let last = self.moves.last().expect("a move to undo");
        self.mover ^= 1;
        self.totals = last.before;
        for (track, along) in last.cell.iter().flat_map(|&cell| self.places[cell]).flatten() {
            self.bits[usize::from(track)][self.mover] &= !(1 << (usize::from(along) + self.k - 1));
        }
        // No move changes a cell twice, so the order does not matter.
        for (cell, codes) in self.changes.drain(last.changes..) {
            self.codes[usize::from(cell)] = codes;
        }
        self.moves.truncate(self.moves.len() - 1);
    }

    /// Works out again the patterns on a track, for the empty cells among the bits of `places`.
    #[inline(always)]
    fn refresh(&mut self, index: usize, places: u64) {
        let (track, bits, k) = (self.tracks[index], self.bits[index], self.k);
        let side = (1 << (k - 1)) - 1;
        for along in Bits([places & !(bits[0] | bits[1]) >> (k - 1)]) {
            let [one, two] = bits.map(|bits| {
                (bits >> along & side | (bits >> (along + k) & side) << (k - 1)) as usize
            });
            let key = one.wrapping_shl(2 * (k as u32 - 1)) | two;
            let both = match self.memo.get(key) {
                Some(&known) if known > 0 => known - 1,
                _ => self.work_out(key, bits.map(|bits| bits >> along & ((1 << (2 * k - 1)) - 1))),
            };
            let cell = track.cell(along);
            let old = self.codes[cell];
            let codes =
                [old[0].with(track.direction, both & 0xf), old[1].with(track.direction, both >> 4)];
            if codes != old {
                self.set_codes(cell, codes);
            }
        }
    }

    #[inline(never)]
    fn work_out(&mut self, key: usize, round: [u64; 2]) -> u8 {
        let both = Pattern::of(round[0], round[1], self.k) as u8
            | (Pattern::of(round[1], round[0], self.k) as u8) << 4;
        if let Some(known) = self.memo.get_mut(key) {
            *known = both + 1;
        }
        both
    }

    #[inline(always)]
    fn set_codes(&mut self, cell: usize, codes: [PatternCode; 2]) {
        let old = std::mem::replace(&mut self.codes[cell], codes);
        self.changes.push((cell as u16, old));
        for (seat, threats) in self.totals.threats.iter_mut().enumerate() {
            threats[old[seat].threat_index()].toggle(cell);
            threats[codes[seat].threat_index()].toggle(cell);
        }
    }

    pub fn mover(&self) -> PlayerIndex {
        self.mover
    }

    /// Where the mover could make this threat or a stronger one.
    pub fn own(&self, least: Threat) -> Bits<W> {
        self.at_least(self.mover, least)
    }

    /// Where the other player could make this threat or a stronger one.
    pub fn others(&self, least: Threat) -> Bits<W> {
        self.at_least(self.mover ^ 1, least)
    }

    fn at_least(&self, seat: PlayerIndex, least: Threat) -> Bits<W> {
        match least {
            Threat::Little => self.empty(),
            _ => self.totals.threats[seat][..=least as usize]
                .iter()
                .fold(Bits::EMPTY, |all, &cells| all | cells),
        }
    }

    /// The other player's forks: the cells where one mark spoils them all, and all that they need.
    pub fn fork_defences(&self) -> (Bits<W>, Bits<W>) {
        let (mut defences, mut needed) = (self.all, Bits::EMPTY);
        for cell in self.others(Threat::Fork) {
            let fork = Fork { cell, prongs: self.prongs(self.mover ^ 1, cell) };
            defences &= fork.defences();
            needed |= fork.prongs | Bits::single(cell);
        }
        (defences, needed)
    }

    /// The cells that a mark on `cell` would leave to win on.
    fn prongs(&self, seat: PlayerIndex, cell: usize) -> Bits<W> {
        let mut prongs = Bits::EMPTY;
        for direction in (0..4).filter(|&direction| self.codes[cell][seat].has_four(direction)) {
            let Some((track, along)) = self.places[cell][direction]
                .map(|(track, along)| (usize::from(track), usize::from(along)))
            else {
                continue;
            };
            let (own, blocked) =
                (self.bits[track][seat] | 1 << (along + self.k - 1), self.bits[track][seat ^ 1]);
            let lines = (along..along + self.k).map(|start| ((1_u64 << self.k) - 1) << start);
            for gap in lines
                .filter(|line| line & blocked == 0)
                .map(|line| line & !own)
                .filter(|gap| gap.is_power_of_two())
            {
                prongs.insert(self.tracks[track].cell(gap.trailing_zeros() as usize + 1 - self.k));
            }
        }
        prongs
    }

    /// A cell's codes, by seat. They are blank where it is not empty.
    pub fn codes(&self, cell: usize) -> [PatternCode; 2] {
        self.codes[cell]
    }

    /// What the last move changed.
    pub fn last_changes(&self) -> &[OldCodes] {
        &self.changes[self.moves.last().map_or(0, |last| last.changes)..]
    }

    /// The cell of the move this many before the last, if there was one since [`PatternBoard::set`].
    pub fn recent_move(&self, back: usize) -> Option<usize> {
        self.moves.iter().nth_back(back)?.cell
    }

    pub fn marks(&self) -> [Bits<W>; 2] {
        self.totals.marks
    }

    pub fn empty(&self) -> Bits<W> {
        self.all - self.totals.marks[0] - self.totals.marks[1]
    }

    /// Whether two cells could lie on one line.
    pub fn are_in_line(&self, one: usize, two: usize) -> bool {
        let mut pairs = self.places[one]
            .into_iter()
            .zip(self.places[two])
            .filter_map(|(one, two)| one.zip(two));
        pairs.any(|(one, two)| one.0 == two.0 && usize::from(one.1.abs_diff(two.1)) < self.k)
    }

    /// The Zobrist key of the marks and the turn.
    pub fn key(&self) -> u64 {
        self.totals.key ^ 0_u64.wrapping_sub(self.mover as u64)
    }

    /// What [`PatternBoard::key`] would be after this move, or after a pass.
    pub fn key_after(&self, cell: Option<usize>) -> u64 {
        !self.key() ^ cell.map_or(0, |cell| zobrist_key(cell, self.mover))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::live::LiveLines;
    use crate::engine::threats::Threats;
    use crate::engine::{Computer, Level};
    use crate::rules::{Rules, Size};

    #[test]
    fn threats_match_the_live_lines_through_play_and_undo() {
        let mut computer = Computer::new(Level::Easy).with_seed(1);
        for (rows, cols, k) in
            [(3, 3, 3), (5, 9, 4), (11, 11, 5), (12, 6, 6), (4, 20, 8), (6, 20, 20)]
        {
            let rules = Rules::new(Size::new(rows, cols).unwrap()).with_k(k).unwrap();
            let (mut board, [mut patterns, mut fresh]) =
                (Board::new(rules), [rules.plain().unwrap(); 2].map(PatternBoard::<2>::new));
            patterns.set(&board);
            while let Some(mover) = board.next_player() {
                let seats = [mover, mover.rival()]
                    .map(|player| LiveLines::<2>::of(rules.plain().unwrap(), &board, player));
                for need in 1..=4 {
                    let lines = seats[0].iter().filter(|line| line.need <= need);
                    let cells = lines.fold(Bits::EMPTY, |all, line| all | line.gap);
                    // The live lines leave out one that a shorter line makes needless.
                    assert!(
                        cells.is_subset(patterns.own(Threat::of_need(need as usize))),
                        "{board}"
                    );
                }
                assert_eq!(patterns.own(Threat::Win), Threats::of(&seats[0]).wins, "{board}");
                if Threats::of(&seats[1]).wins.is_empty() {
                    let forks: Vec<Fork<2>> = Threats::of(&seats[1]).forks(&seats[1]).collect();
                    assert_eq!(
                        patterns.others(Threat::Fork),
                        forks.iter().map(|fork| fork.cell).collect()
                    );
                    assert_eq!(
                        patterns.others(Threat::Four),
                        Threats::of(&seats[1]).forcing,
                        "{board}"
                    );
                    assert_eq!(
                        patterns.fork_defences().0,
                        forks.iter().fold(patterns.all, |all, fork| all & fork.defences())
                    );
                }
                patterns.play(patterns.empty().first().unwrap());
                patterns.undo();
                fresh.set(&board);
                assert!(patterns.codes == fresh.codes && patterns.key() == fresh.key(), "{board}");

                let cell = computer.choose(&board).unwrap();
                patterns.play(rules.size().index(cell));
                board = board.play_next(cell).unwrap();
            }
        }
    }
}
