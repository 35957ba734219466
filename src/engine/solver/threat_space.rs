//! Threat-space search: df-pn on the pattern board, for wins that follow from threats.
//!
//! The attacker tries fours (VCF), threes (VCT) and a few quiet moves. Leaving out the attacker's
//! moves can miss a win but never invent one, and the defender loses none: a reply is skipped
//! only where it provably fails. With a limit on the attacker's moves, the attacker loses none
//! either, and a disproof is exact too.
//!
//! Where a spare mark can hurt, zones prove nothing, so the search does without them. It takes no
//! limit on the attacker's moves there either.

use super::advice::{Advice, Adviser};
use super::numbers::{INFINITY, ProofNumber, Thresholds, epsilon_threshold, slack, undecided};
use super::table::{Keyed, Table};
use super::threat_moves::{MovesLeft, Replies, ThreatMove, Zones, attacks, replies};
use crate::engine::boards::{PatternBoard, Threat};
use crate::engine::meter::Meter;
use crate::engine::search::Accumulator;
use crate::engine::search::weights::Weights;
use crate::rules::{Bits, Board, GomokuRules, Player, Symmetry};

/// Until the null move is proved, a quiet position's proof number is the null move's times
/// this, plus the cost.
const NULL_MOVE_FACTOR: u64 = 4;
const NULL_MOVE_COST: u64 = 300;
/// The ε of the 1+ε threshold, in quarters.
const EPSILON: u64 = 4;

/// With more empty cells than this a board is open, and a draw is seldom within reach.
pub(super) const OPEN_BOARD: usize = 64;

/// The whole position, so that two are never confused.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key<const W: usize> {
    hash: u64,
    marks: [Bits<W>; 2],
    mover: u8,
    attacks: bool,
    left: MovesLeft,
}

/// What is known of a position, from the attacker's view.
#[derive(Clone, Copy)]
pub(super) struct ThreatNumbers<const W: usize> {
    pub proof: ProofNumber,
    pub disproof: ProofNumber,
    /// Once there is a proof: its zones, and the attacker's move.
    zones: Zones<W>,
    pub cell: Option<u16>,
    advice: Advice,
}

impl<const W: usize> ThreatNumbers<W> {
    const DISPROVED: Self = Self {
        proof: INFINITY,
        disproof: 0,
        zones: Zones::EMPTY,
        cell: None,
        advice: Advice::NONE,
    };

    fn proved(zones: Zones<W>, cell: Option<usize>) -> Self {
        Self {
            proof: 0,
            disproof: INFINITY,
            zones,
            cell: cell.map(|cell| cell as u16),
            ..Self::DISPROVED
        }
    }

    fn open(proof: u64, disproof: u64) -> Self {
        Self { proof: undecided(proof), disproof: undecided(disproof), ..Self::DISPROVED }
    }

    fn is_past(&self, thresholds: Thresholds) -> bool {
        thresholds.are_reached(self.proof, self.disproof)
    }
}

impl<const W: usize> Keyed for (Key<W>, ThreatNumbers<W>) {
    type Key = Key<W>;

    fn key(&self) -> &Key<W> {
        &self.0
    }

    fn hash(key: &Key<W>) -> u64 {
        key.hash
            ^ (2 * u64::from(key.left.unwrap_or(0)) + u64::from(key.attacks))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn is_proved(&self) -> bool {
        self.1.proof == 0 || self.1.disproof == 0
    }
}

pub(super) struct ThreatSearch<const W: usize> {
    patterns: PatternBoard<W>,
    weights: &'static Weights,
    table: Table<(Key<W>, ThreatNumbers<W>)>,
    /// For each symmetry but the identity, where each cell goes.
    mirrors: Vec<Vec<usize>>,
    adviser: Adviser<W>,
    /// The evaluation of each position from the root to this one, where it is used.
    accumulators: Vec<Accumulator>,
    /// Spare lists, so that no node allocates.
    lists: Vec<Vec<ThreatMove>>,
    /// By ply: the attacker's move that last won there.
    killers: Vec<Option<usize>>,
}

/// A search with its task in hand. Its numbers are `None` once it has to stop.
struct ThreatRun<'a, 'm, const W: usize> {
    search: &'a mut ThreatSearch<W>,
    meter: &'a mut Meter<'m>,
    takes_advice: bool,
    next_poll: u64,
}

impl<const W: usize> ThreatSearch<W> {
    pub fn new(rules: GomokuRules, memory: usize) -> Self {
        let killers = vec![None; 2 * rules.size().area() + 2];
        Self {
            patterns: PatternBoard::new(rules),
            weights: Weights::built_in(),
            table: Table::new(memory),
            mirrors: Symmetry::tables(*rules).split_off(1),
            adviser: Adviser::new(rules, memory),
            accumulators: Vec::new(),
            lists: Vec::new(),
            killers,
        }
    }

    /// Searches an unfinished board until there is a proof or a disproof, or the meter is spent.
    pub fn prove(
        &mut self,
        board: &Board,
        attacker: Player,
        left: MovesLeft,
        meter: &mut Meter,
    ) -> Option<ThreatNumbers<W>> {
        assert!(left.is_none() || self.patterns.is_plain());
        self.patterns.set(board);
        self.accumulators.clear();
        self.accumulators
            .extend(left.is_none().then(|| Accumulator::of(&self.patterns, self.weights)));
        let takes_advice = left.is_none() && board.empty_count() > OPEN_BOARD;
        let attacks = board.next_player() == Some(attacker);
        ThreatRun { search: self, meter, takes_advice, next_poll: 0 }.visit(
            attacks,
            left,
            Thresholds::NONE,
            0,
        )
    }
}

impl<const W: usize> ThreatRun<'_, '_, W> {
    fn key(&self, attacks: bool, left: MovesLeft) -> Key<W> {
        let patterns = &self.search.patterns;
        Key {
            hash: patterns.key(),
            marks: patterns.marks(),
            mover: patterns.mover() as u8,
            attacks,
            left,
        }
    }

    /// What the table has for the position after a move, or after a pass.
    fn recall(&self, key: &Key<W>, cell: Option<usize>) -> Option<ThreatNumbers<W>> {
        let (mut marks, hash) = (key.marks, self.search.patterns.key_after(cell));
        cell.inspect(|&cell| marks[usize::from(key.mover)].insert(cell));
        let left = key.left.map(|left| left - u16::from(key.attacks));
        Some(
            self.search
                .table
                .get(&Key { hash, marks, mover: key.mover ^ 1, attacks: !key.attacks, left })?
                .1,
        )
    }

    /// The position's numbers: decided, or past one of the thresholds.
    fn visit(
        &mut self,
        attacks: bool,
        left: MovesLeft,
        thresholds: Thresholds,
        ply: usize,
    ) -> Option<ThreatNumbers<W>> {
        let (key, start) = (self.key(attacks, left), self.meter.nodes());
        self.meter.count(1);
        if start >= self.next_poll {
            if self.meter.is_spent() {
                return None;
            }
            self.next_poll = start + 128;
        }
        let known = self.search.table.get(&key).map(|(_, known)| known);
        if known.is_some_and(|known| known.is_past(thresholds)) {
            return known;
        }
        let mut moves = self.search.lists.pop().unwrap_or_default();
        moves.clear();
        let advice = known.map_or(Advice::NONE, |known| known.advice);
        let node = Node { key, thresholds, ply, is_revisit: known.is_some() || ply == 0, advice };
        let numbers =
            if attacks { self.attack(&node, &mut moves) } else { self.defend(&node, &mut moves) };
        self.search.lists.push(moves);
        self.search.table.put((key, numbers?), self.meter.nodes() - start);
        numbers
    }

    fn visit_after(
        &mut self,
        node: &Node<W>,
        cell: Option<usize>,
        thresholds: Thresholds,
    ) -> Option<ThreatNumbers<W>> {
        let ThreatSearch { patterns, accumulators, weights, .. } = self.search;
        match cell {
            Some(cell) => patterns.play(cell),
            None => patterns.pass(),
        }
        let after =
            |last: &Accumulator| if cell.is_some() { last.after(patterns, weights) } else { *last };
        accumulators.extend(accumulators.last().map(after));
        let left = node.key.left.map(|left| left - u16::from(node.key.attacks));
        let numbers = self.visit(!node.key.attacks, left, thresholds, node.ply + 1);
        self.search.accumulators.pop();
        self.search.patterns.undo();
        numbers
    }

    /// An OR node: one move that wins is enough.
    fn attack(&mut self, node: &Node<W>, moves: &mut Vec<ThreatMove>) -> Option<ThreatNumbers<W>> {
        let patterns = &self.search.patterns;
        // 1. A win at once.
        if let Some(win) = patterns.own(Threat::Win).first().filter(|_| node.key.left != Some(0)) {
            let zones = Zones::guarding(|need| patterns.others(Threat::of_need(need)), 0);
            return Some(ThreatNumbers::proved(zones.with(Bits::single(win)), Some(win)));
        }
        // 2. The moves, with what is known of them.
        let evaluation = self.search.accumulators.last();
        attacks(
            patterns,
            self.search.weights,
            evaluation,
            node.key.left,
            self.search.killers[node.ply],
            moves,
        );
        let (mut advice, mut won) = (node.advice, None);
        advice.add_to(moves);
        for candidate in moves.iter_mut().filter(|_| node.is_revisit) {
            if let Some(known) = self.recall(&node.key, Some(candidate.cell)) {
                (candidate.proof, candidate.disproof) = (known.proof, known.disproof);
                won = won.or((known.proof == 0).then_some((candidate.cell, known)));
            }
        }
        while won.is_none() {
            // 3. Where the threats are slow to win, the player's move.
            if self.takes_advice && moves.len() > 1 && advice.is_due() {
                let ThreatSearch { adviser, patterns, .. } = self.search;
                adviser.renew(&mut advice, patterns, self.meter);
                advice.add_to(moves);
            }
            // 4. The cheapest move to prove, for as long as the position stays under its thresholds.
            let price = |candidate: &ThreatMove| advice.price(candidate.cell, candidate.proof);
            let Some((best, second_best)) = cheapest(moves.iter().map(price)) else {
                return Some(ThreatNumbers::DISPROVED);
            };
            let ThreatMove { cell, disproof, .. } = moves[best];
            let numbers = ThreatNumbers::open(
                price(&moves[best]).into(),
                moves.iter().map(|candidate| u64::from(candidate.disproof)).sum(),
            );
            if numbers.is_past(node.thresholds) {
                return Some(ThreatNumbers { advice, ..numbers });
            }
            let most_price =
                node.thresholds.proof.min(epsilon_threshold(second_best.into(), EPSILON));
            let thresholds = Thresholds {
                proof: advice.proof_at(cell, most_price),
                disproof: slack(node.thresholds.disproof, numbers.disproof, disproof),
            };
            let start = self.meter.nodes();
            let found = self.visit_after(node, Some(cell), thresholds);
            advice.count(self.meter.nodes() - start);
            let Some(found) = found else {
                // The next round goes on from here, so what the advice cost is kept.
                self.search.table.put((node.key, ThreatNumbers { advice, ..numbers }), 0);
                return None;
            };
            (moves[best].proof, moves[best].disproof) = (found.proof, found.disproof);
            won = (found.proof == 0).then_some((cell, found));
        }
        let (cell, found) = won?;
        self.search.killers[node.ply] = Some(cell);
        Some(ThreatNumbers::proved(found.zones.with(Bits::single(cell)), Some(cell)))
    }

    /// An AND node: every reply must lose.
    fn defend(&mut self, node: &Node<W>, moves: &mut Vec<ThreatMove>) -> Option<ThreatNumbers<W>> {
        // 1. The replies that a four or a fork leaves, and the zones that this relies on.
        let (mut open, mut zones, is_quiet) = match replies(&self.search.patterns, node.key.left) {
            Replies::Holds => return Some(ThreatNumbers::DISPROVED),
            Replies::Forced(cells, zones) => (cells, zones, false),
            // 2. Without such a threat, the null move. If the attacker cannot win even then, no
            // real move does worse. If they can, only a reply in that win's zone can help.
            Replies::Any => {
                let scaled =
                    |proof: ProofNumber| u64::from(proof) * NULL_MOVE_FACTOR + NULL_MOVE_COST;
                let proof = match node.thresholds.proof {
                    INFINITY => INFINITY,
                    threshold => u64::from(threshold)
                        .saturating_sub(NULL_MOVE_COST)
                        .div_ceil(NULL_MOVE_FACTOR)
                        .max(2) as ProofNumber,
                };
                let found =
                    self.visit_after(node, None, Thresholds { proof, ..node.thresholds })?;
                match found {
                    ThreatNumbers { disproof: 0, .. } => return Some(ThreatNumbers::DISPROVED),
                    ThreatNumbers { proof: 1.., .. } => {
                        return Some(ThreatNumbers::open(
                            scaled(found.proof),
                            found.disproof.into(),
                        ));
                    }
                    _ if !self.search.patterns.is_plain() => {
                        (self.search.patterns.legal(), Zones::EMPTY, false)
                    }
                    _ => (
                        self.search.patterns.empty() & found.zones.first(),
                        found.zones.after_conceding(),
                        true,
                    ),
                }
            }
        };
        // 3. Where the position is its own mirror image, one reply stands for each set of images.
        // The others' refutations lie mirrored too, so no cell can be spared.
        if is_quiet && let Some(unlike) = self.unlike_replies(node.key.marks, open) {
            (open, zones) = (unlike, zones.with(Bits::FULL));
        }
        let mut refute = |cell: usize, found: &ThreatNumbers<W>, open: &mut Bits<W>| {
            *open -= Bits::single(cell);
            if is_quiet {
                // The attacker would win after this reply and any other outside its zone, and so
                // after that other alone.
                *open &= found.zones.first();
                zones = zones.and(found.zones.after_conceding());
            } else {
                zones = zones.and(found.zones);
            }
        };
        ThreatMove::list_replies(&self.search.patterns, self.search.weights, open, moves);
        for candidate in moves.iter_mut().filter(|_| node.is_revisit) {
            match self
                .recall(&node.key, Some(candidate.cell))
                .filter(|_| open.contains(candidate.cell))
            {
                Some(known) if known.disproof == 0 => return Some(known),
                Some(known) if known.proof == 0 => refute(candidate.cell, &known, &mut open),
                Some(known) => {
                    (candidate.proof, candidate.disproof) = (known.proof, known.disproof)
                }
                None => {}
            }
        }
        // 4. The reply that is likeliest to hold.
        loop {
            moves.retain(|candidate| open.contains(candidate.cell));
            let Some((best, second_best)) =
                cheapest(moves.iter().map(|candidate| candidate.disproof))
            else {
                break;
            };
            let ThreatMove { cell, proof, disproof } = moves[best];
            let numbers = ThreatNumbers::open(
                moves.iter().map(|candidate| u64::from(candidate.proof)).sum(),
                disproof.into(),
            );
            if numbers.is_past(node.thresholds) {
                return Some(numbers);
            }
            let thresholds = Thresholds {
                proof: slack(node.thresholds.proof, numbers.proof, proof),
                disproof: node
                    .thresholds
                    .disproof
                    .min(epsilon_threshold(second_best.into(), EPSILON)),
            };
            match self.visit_after(node, Some(cell), thresholds)? {
                found if found.disproof == 0 => return Some(found),
                found if found.proof == 0 => refute(cell, &found, &mut open),
                found => (moves[best].proof, moves[best].disproof) = (found.proof, found.disproof),
            }
        }
        Some(ThreatNumbers::proved(zones, None))
    }

    /// The first of each set of `replies` that the position's symmetries make alike, if any are.
    fn unlike_replies(&self, marks: [Bits<W>; 2], replies: Bits<W>) -> Option<Bits<W>> {
        let keeps = |mirror: &&Vec<usize>| {
            marks.iter().all(|&set| set.into_iter().all(|cell| set.contains(mirror[cell])))
        };
        let mut unlike = replies;
        for mirror in self.search.mirrors.iter().filter(keeps) {
            let has_earlier = |&cell: &usize| mirror[cell] < cell && replies.contains(mirror[cell]);
            unlike -= replies.into_iter().filter(has_earlier).collect();
        }
        (unlike != replies).then_some(unlike)
    }
}

struct Node<const W: usize> {
    key: Key<W>,
    thresholds: Thresholds,
    ply: usize,
    /// Whether the table may know its children.
    is_revisit: bool,
    advice: Advice,
}

/// The place of the least finite number, the first among equals, and the next least number.
fn cheapest(numbers: impl Iterator<Item = ProofNumber>) -> Option<(usize, ProofNumber)> {
    let (mut best, mut least, mut second) = (None, INFINITY, INFINITY);
    for (at, number) in numbers.enumerate() {
        second = second.min(number.max(least));
        if number < least {
            (best, least) = (Some(at), number);
        }
    }
    Some((best?, second))
}
