//! A two-player board that keeps each empty cell's patterns up to date, move by move.
//!
//! It tells the same threats as the lists of live lines, by cell, and so at a cost for
//! each move that does not grow with the board.

use super::pattern::{Overline, Pattern, PatternCode, Threat, live_lines};
use super::threats::Fork;
use super::zobrist::zobrist_key;
use crate::rules::{Bits, Board, GomokuRules, Player, Point, Rules, Track, Variant, foul};

/// The longest [`reach`] for which patterns are kept once met.
pub(crate) const LONGEST_REMEMBERED: usize = 5;

/// How far along a track a mark bears on a cell's pattern: one further where a run must be exact.
pub(crate) fn reach(rules: Rules) -> usize {
    rules.k() - usize::from(!rules.needs_exactly_k(rules.first()))
}

/// A player's index.
pub(crate) type PlayerIndex = usize;

/// The sums over all cells. A move saves a copy, and undoing it puts the copy back.
#[derive(Clone, Copy)]
struct Totals<const W: usize> {
    marks: [Bits<W>; 2],
    /// By seat and [`Threat`]: the cells. The last set also holds those that are not empty.
    threats: [[Bits<W>; Threat::ALL.len()]; 2],
    /// By seat: the empty cells that are fouls.
    forbidden: [Bits<W>; 2],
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
    rules: GomokuRules,
    k: usize,
    reach: usize,
    /// By seat.
    overlines: [Overline; 2],
    all: Bits<W>,
    tracks: Vec<Track>,
    /// By track and seat: the marks, from bit `k` up. The bits beyond each end of the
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
    pub fn new(rules: GomokuRules) -> Self {
        let (area, k) = (rules.size().area(), rules.k());
        let tracks: Vec<Track> = Track::all(rules).collect();
        let mut places = vec![[None; 4]; area];
        for (index, track) in tracks.iter().enumerate() {
            for along in 0..track.len {
                places[track.cell(along)][track.direction] = Some((index as u8, along as u8));
            }
        }
        let overline = |player: Player| match rules.needs_exactly_k(player) {
            true if rules.variant() == Variant::RENJU => Overline::IsFoul,
            true => Overline::IsNothing,
            false => Overline::Wins,
        };
        let reach = reach(*rules);
        Self {
            rules,
            k,
            reach,
            overlines: [Player::ONE, Player::TWO].map(overline),
            all: (0..area).collect(),
            bits: vec![[0; 2]; tracks.len()],
            tracks,
            places,
            codes: vec![Default::default(); area],
            memo: vec![0; if reach <= LONGEST_REMEMBERED { 1 << (4 * reach) } else { 0 }],
            mover: 0,
            totals: Totals {
                marks: [Bits::EMPTY; 2],
                threats: [[Bits::EMPTY; _]; 2],
                forbidden: [Bits::EMPTY; 2],
                key: 0,
            },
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
        self.totals = Totals {
            marks,
            threats: [threats; 2],
            forbidden: [Bits::EMPTY; 2],
            key: keys.fold(0, |all, key| all ^ key),
        };
        self.mover = board.next_player().map_or(0, Player::index);
        self.codes.fill(Default::default());
        for index in 0..self.tracks.len() {
            let track = self.tracks[index];
            let clear = |marks: Bits<W>| {
                (0..track.len).filter(move |&along| !marks.contains(track.cell(along)))
            };
            self.bits[index] = marks
                .map(|marks| !clear(marks).map(|along| 1_u64 << (along + self.k)).sum::<u64>());
            self.refresh(index, u64::MAX);
        }
        self.find_fouls();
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
            self.bits[usize::from(track)][self.mover] |= 1 << (usize::from(along) + self.k);
            self.refresh(track.into(), ((2 << (2 * self.reach)) - 1) << along >> self.reach);
        }
        self.find_fouls();
        self.mover ^= 1;
    }

    /// A foul may depend on marks far away, so after each move the referee is asked afresh about
    /// every cell whose patterns could make one.
    #[inline(always)]
    fn find_fouls(&mut self) {
        if let Some(seat) = self.overlines.iter().position(|&overline| overline == Overline::IsFoul)
        {
            self.totals.forbidden[seat] = self.fouls(seat);
        }
    }

    #[inline(never)]
    fn fouls(&self, seat: PlayerIndex) -> Bits<W> {
        let (Totals { marks, threats, .. }, size) = (&self.totals, self.rules.size());
        let point = |cell: usize| match marks.map(|marks| marks.contains(cell)) {
            [false, false] => Point::Empty,
            holds if holds[seat] => Point::Own,
            _ => Point::Blocked,
        };
        let [forks, four_threes, double_threes] =
            [Threat::Fork, Threat::FourThree, Threat::DoubleThree]
                .map(|threat| threats[seat][threat as usize]);
        let suspects = (four_threes | double_threes)
            .into_iter()
            .filter(|&cell| self.codes[cell][seat].has_two_threes());
        suspects
            .chain(forks)
            .filter(|&cell| foul(size, size.cell(cell), &point).is_some())
            .collect()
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
            self.bits[usize::from(track)][self.mover] &= !(1 << (usize::from(along) + self.k));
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
        let (track, bits, k, reach) = (self.tracks[index], self.bits[index], self.k, self.reach);
        let side = (1 << reach) - 1;
        for along in Bits([places & !(bits[0] | bits[1]) >> k]) {
            let [one, two] = bits.map(|bits| {
                (bits >> (along + k - reach) & side | (bits >> (along + k + 1) & side) << reach)
                    as usize
            });
            let key = one.wrapping_shl(2 * reach as u32) | two;
            let both = match self.memo.get(key) {
                Some(&known) if known > 0 => known - 1,
                _ => self.work_out(key, bits.map(|bits| bits >> along & ((2 << (2 * k)) - 1))),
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
        let both = Pattern::of(round[0], round[1], self.k, self.overlines[0]) as u8
            | (Pattern::of(round[1], round[0], self.k, self.overlines[1]) as u8) << 4;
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

    /// Where the mover may make this threat or a stronger one.
    pub fn own(&self, least: Threat) -> Bits<W> {
        self.at_least(self.mover, least)
    }

    /// Where the other player may make this threat or a stronger one.
    pub fn others(&self, least: Threat) -> Bits<W> {
        self.at_least(self.mover ^ 1, least)
    }

    pub fn legal(&self) -> Bits<W> {
        self.own(Threat::Little)
    }

    /// Whether the other player has a forbidden point, on which they could not block.
    pub fn other_has_fouls(&self) -> bool {
        !self.totals.forbidden[self.mover ^ 1].is_empty()
    }

    pub fn mover_has_fouls(&self) -> bool {
        self.overlines[self.mover] == Overline::IsFoul
    }

    /// Whether a mark can do its owner no harm.
    pub fn is_plain(&self) -> bool {
        self.rules.plain().is_some()
    }

    /// Whether the other player's forks win against any reply that neither spoils them nor makes a four.
    ///
    /// Under Renju two things could save the mover. A reply may turn a false three into a real one,
    /// and so a fork with two threes into a foul. Or the first player may be left with no legal move,
    /// which draws. One mark makes a foul of at most eight cells that were on no three, and two more cells get marked.
    pub fn forks_are_sure(&self) -> bool {
        match self.overlines.iter().position(|&overline| overline == Overline::IsFoul) {
            None => true,
            Some(seat) if seat == self.mover => (self.legal() - self.own(Threat::Three)).len() > 10,
            Some(seat) => !self
                .others(Threat::Fork)
                .into_iter()
                .any(|cell| self.codes[cell][seat].has_two_threes()),
        }
    }

    fn at_least(&self, seat: PlayerIndex, least: Threat) -> Bits<W> {
        let cells = match least {
            Threat::Little => self.empty(),
            _ => self.totals.threats[seat][..=least as usize]
                .iter()
                .fold(Bits::EMPTY, |all, &cells| all | cells),
        };
        cells - self.totals.forbidden[seat]
    }

    /// The other player's forks: the cells where one mark spoils them all, and all that they need.
    pub fn fork_defences(&self) -> (Bits<W>, Bits<W>) {
        let (mut defences, mut needed) = (self.legal(), Bits::EMPTY);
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
            let (own, blocked) = (
                self.bits[track][seat] >> along | 1 << self.k,
                self.bits[track][seat ^ 1] >> along,
            );
            let gaps =
                live_lines(own, blocked, self.k, self.overlines[seat]).map(|line| line & !own);
            for gap in gaps.filter(|gap| gap.is_power_of_two()) {
                prongs.insert(
                    self.tracks[track].cell(along + gap.trailing_zeros() as usize - self.k),
                );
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
    use crate::engine::boards::live::LiveLines;
    use crate::engine::boards::threats::Threats;
    use crate::engine::{Computer, Level};
    use crate::rng::Rng;
    use crate::rules::{Cell, Outcome, Size};

    #[test]
    fn threats_match_the_live_lines_through_play_and_undo() {
        let mut computer = Computer::new(Level::Easy).with_seed(1);
        for (rows, cols, k) in
            [(3, 3, 3), (5, 9, 4), (11, 11, 5), (12, 6, 6), (4, 20, 8), (6, 20, 20)]
        {
            let rules = Rules::new(Size::new(rows, cols).unwrap()).with_k(k).unwrap();
            let (mut board, [mut patterns, mut fresh]) =
                (Board::new(rules), [rules.gomoku().unwrap(); 2].map(PatternBoard::<2>::new));
            patterns.set(&board);
            while let Some(mover) = board.next_player() {
                let seats = [mover, mover.rival()]
                    .map(|player| LiveLines::<2>::of(rules.positional().unwrap(), &board, player));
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
                        forks.iter().fold(patterns.legal(), |all, fork| all & fork.defences())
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

    #[test]
    fn wins_fours_forks_and_fouls_match_the_rules_under_exact_and_renju() {
        let (mut rng, mut fouls) = (Rng::new(Some(1)), 0);
        for variant in [Variant::EXACT, Variant::RENJU].repeat(20) {
            let (size, first) =
                (Size::new(7 + rng.below(3), 9).unwrap(), Player::from_index(rng.below(2)));
            let rules = Rules::new(size).with_first(first).unwrap().with_variant(variant).unwrap();
            let (mut board, mut patterns) =
                (Board::new(rules), PatternBoard::<2>::new(rules.gomoku().unwrap()));
            patterns.set(&board);
            while let Some(mover) = board.next_player() {
                let cells = |test: &dyn Fn(Cell) -> bool| {
                    board
                        .legal_moves()
                        .filter(|&cell| test(cell))
                        .map(|cell| size.index(cell))
                        .collect::<Bits<2>>()
                };
                let wins = cells(&|cell| {
                    board.play_next(cell).unwrap().outcome() == Some(Outcome::Won(mover))
                });
                assert_eq!(
                    [patterns.legal(), patterns.own(Threat::Win)],
                    [cells(&|_| true), wins],
                    "{board}"
                );
                fouls += (patterns.empty() - patterns.legal()).len();
                let (fours, forks) = (patterns.own(Threat::Four), patterns.own(Threat::Fork));
                for cell in patterns.legal().into_iter().filter(|_| wins.is_empty()) {
                    patterns.play(cell);
                    let prongs = patterns.others(Threat::Win);
                    assert_eq!(
                        [!prongs.is_empty(), prongs.has_several()],
                        [fours.contains(cell), forks.contains(cell)],
                        "{board} at {cell}"
                    );
                    patterns.undo();
                }
                // Play crowds each player's marks together, and keeps from winning.
                let open = patterns.legal() - wins;
                let crowded =
                    if rng.below(2) == 0 { open & patterns.own(Threat::Three) } else { open };
                let Some(cell) = crowded.into_iter().nth(rng.below(crowded.len())).or(open.first())
                else {
                    break;
                };
                patterns.play(cell);
                board = board.play_next(size.cell(cell)).unwrap();
            }
        }
        assert!(fouls > 200, "{fouls}");
    }
}
