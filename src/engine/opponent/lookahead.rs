//! Alpha-beta search with iterative deepening, for positions too open to prove.

use std::cmp::Reverse;

use super::field::Field;
use super::pattern::Threat;
use crate::engine::Budget;
use crate::rules::{Bits, Board};

/// For the mover. A forced win `n` moves from the root scores `WIN - n`.
type Score = i32;
const WIN: Score = 30_000;
/// Scores beyond this are forced results; no estimate reaches it.
const FORCED: Score = WIN - 1000;

/// In quarters of a move, so that a move with few alternatives can cost less than one.
type Depth = i32;
const MOVE: Depth = 4;
const MAX_DEPTH: Depth = 60 * MOVE;

/// For each unit of depth left: the lead at which a position is taken to be good enough,
/// and the deficit that a quiet move is taken not to make up.
const CUT_MARGIN: Score = 25;
const SKIP_MARGIN: Score = 20;
/// The urgency from which a four also builds on another track, and so may lead to more.
const PROMISING_FOUR: i16 = 45;

/// The best of `moves`, which are legal and not empty. Among equals it is the first.
pub(super) fn best_move<const W: usize>(
    board: &Board,
    mut moves: Vec<usize>,
    budget: Budget,
    memory: usize,
) -> usize {
    let empty = board.rules().size().area() - board.move_count();
    let slots = (1 << empty.min(if budget.nodes.is_some() { 18 } else { 20 }))
        .min(memory / size_of::<Slot>())
        .max(1);
    let mut search = Search {
        field: Field::<W>::new(board),
        table: vec![(0, 0, 0, 0, 0); slots],
        lists: Vec::new(),
        killers: vec![usize::MAX; empty + 2],
        budget,
        nodes: 0,
    };
    // The first move is the caller's favourite, wherever it is.
    let (favourite, near) = (moves[0], search.candidates());
    moves.retain(|&cell| cell == favourite || near.contains(cell));
    for depth in (MOVE..=MAX_DEPTH.min(2 * empty as Depth * MOVE)).step_by(MOVE as usize) {
        if moves.len() == 1
            || search.root(&mut moves, depth).is_none_or(|score| score.abs() > FORCED)
        {
            break;
        }
    }
    moves[0]
}

/// A position's hash, score, best cell, depth and [`Bound`]. Plain numbers, so that the
/// system can hand the table over as untouched zeroes.
type Slot = (u64, i16, u16, i16, u8);

/// Bits that say how a stored score relates to the true one; both mean exact.
struct Bound;

impl Bound {
    const AT_LEAST: u8 = 1;
    const AT_MOST: u8 = 2;
}

struct Search<const W: usize> {
    field: Field<W>,
    table: Vec<Slot>,
    /// Spare move lists, so that no node allocates.
    lists: Vec<Vec<(i32, usize)>>,
    /// By ply: the move that last refuted a position there.
    killers: Vec<usize>,
    budget: Budget,
    nodes: u64,
}

// Scores are `None` once the budget is spent.
impl<const W: usize> Search<W> {
    /// Searches `moves` and brings each new best to the front, so that even a search cut short
    /// helps. Moves that lose by force are dropped while another remains.
    fn root(&mut self, moves: &mut Vec<usize>, depth: Depth) -> Option<Score> {
        let (mut best, mut lost) = (-WIN, Bits::<W>::EMPTY);
        for at in 0..moves.len() {
            let reduction = if at >= 4 && !self.is_sharp(moves[at]) { MOVE } else { 0 };
            let score = self.try_move(
                moves[at],
                0,
                depth - MOVE,
                (at > 0).then_some(reduction),
                best,
                WIN,
            )?;
            if score < -FORCED {
                lost.insert(moves[at]);
            }
            if score > best {
                best = score;
                moves[..=at].rotate_right(1);
            }
        }
        moves.retain(|&cell| best < -FORCED || !lost.contains(cell));
        Some(best)
    }

    /// A move's score. With a `reduction` the move is expected to fail, and is first
    /// only tested against `alpha`, that much less deeply.
    fn try_move(
        &mut self,
        cell: usize,
        ply: usize,
        depth: Depth,
        reduction: Option<Depth>,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        self.field.play(cell);
        let mut search =
            |depth, beta: Score| self.score(ply + 1, depth, -beta, -alpha).map(|score| -score);
        let mut score = match reduction {
            Some(reduction) => search(depth - reduction, alpha + 1),
            None => search(depth, beta),
        };
        if reduction > Some(0) && score > Some(alpha) {
            score = search(depth, alpha + 1);
        }
        if reduction.is_some() && score.is_some_and(|score| alpha < score && score < beta) {
            score = search(depth, beta);
        }
        self.field.undo();
        score
    }

    fn score(&mut self, ply: usize, depth: Depth, alpha: Score, beta: Score) -> Option<Score> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) && self.budget.is_spent(self.nodes) {
            return None;
        }
        if let Some(score) = self.settled(ply) {
            return Some(score);
        }
        if let Some(block) = self.field.others(Threat::Win).first() {
            return self.try_move(block, ply, depth, None, alpha, beta);
        }
        let threatened = !self.field.others(Threat::Fork).is_empty();
        let estimate = self.field.balance().clamp(-FORCED / 2, FORCED / 2);
        if depth <= if threatened { -MOVE } else { 0 } {
            let win = (estimate < beta).then(|| self.win_by_fours(ply, None)).flatten();
            return Some(win.unwrap_or(estimate));
        }
        let is_test = beta - alpha == 1;
        if is_test && !threatened && beta.abs() < FORCED && estimate - CUT_MARGIN * depth >= beta {
            return Some(estimate);
        }

        let slot = ((u128::from(self.field.hash()) * self.table.len() as u128) >> 64) as usize;
        let (hash, stored, cell, stored_depth, bound) = self.table[slot];
        let hint = (hash == self.field.hash() && bound != 0).then_some(usize::from(cell));
        // Every path to a position has the same length, so scores need no adjusting for ply.
        let stored = Score::from(stored);
        if hint.is_some() && (Depth::from(stored_depth) >= depth || stored.abs() > FORCED) {
            let (at_least, at_most) = (bound & Bound::AT_LEAST != 0, bound & Bound::AT_MOST != 0);
            if (at_least && stored >= beta) || (at_most && stored <= alpha) {
                return Some(stored);
            }
        }

        let mut moves = self.lists.pop().unwrap_or_default();
        self.list_moves(&mut moves, ply, hint);
        let found = self.best_of(&moves, ply, depth, estimate, alpha, beta);
        self.lists.push(moves);
        let (score, cell) = found?;
        let bound =
            u8::from(score > alpha) * Bound::AT_LEAST + u8::from(score < beta) * Bound::AT_MOST;
        self.table[slot] = (self.field.hash(), score as i16, cell as u16, depth as i16, bound);
        Some(score)
    }

    fn best_of(
        &mut self,
        moves: &[(i32, usize)],
        ply: usize,
        depth: Depth,
        estimate: Score,
        mut alpha: Score,
        beta: Score,
    ) -> Option<(Score, usize)> {
        let threatened = !self.field.others(Threat::Fork).is_empty();
        let cost = if threatened { MOVE - 1 } else { MOVE };
        let enough = 6 + (depth.max(0) * depth.max(0)) as usize / 24;
        let mut best = (if moves.is_empty() { 0 } else { -WIN }, 0);
        for (at, &(_, cell)) in moves.iter().enumerate() {
            // Late moves are skipped, but only once some move is known not to lose.
            if best.0 > -FORCED && !threatened {
                if at >= enough {
                    break;
                }
                if !self.is_sharp(cell) && estimate + SKIP_MARGIN * depth <= alpha {
                    continue;
                }
            }
            let lateness =
                if threatened || at < 2 { 0 } else { (at.ilog2() * depth.max(1).ilog2()) as Depth };
            let reduction = if self.is_sharp(cell) { lateness / 4 } else { lateness * 3 / 5 };
            let score =
                self.try_move(cell, ply, depth - cost, (at > 0).then_some(reduction), alpha, beta)?;
            if score > best.0 {
                best = (score, cell);
                alpha = alpha.max(score);
            }
            if score >= beta {
                self.killers[ply] = cell;
                break;
            }
        }
        Some(best)
    }

    /// The score, if the threats on the board decide the game.
    fn settled(&self, ply: usize) -> Option<Score> {
        let (field, win_in) = (&self.field, |moves| WIN - ply as Score - moves);
        let others_wins = field.others(Threat::Win);
        if !field.own(Threat::Win).is_empty() {
            Some(win_in(1))
        } else if !others_wins.is_empty() {
            others_wins.has_several().then(|| -win_in(2))
        } else if !field.own(Threat::Fork).is_empty() {
            Some(win_in(3))
        } else if !field.own(Threat::DoubleThree).is_empty() && self.others_forcing().is_empty() {
            Some(win_in(5))
        } else {
            field.is_full().then_some(0)
        }
    }

    /// The score of a win in which every move forces the reply, if one is found.
    /// After the first, each move builds on the one before, at `last`.
    fn win_by_fours(&mut self, ply: usize, last: Option<(usize, u32)>) -> Option<Score> {
        const LONGEST: u32 = 8;
        let length = last.map_or(0, |(_, length)| length);
        let must_block = self.field.others(Threat::Win);
        let fours = self.field.own(Threat::Four) | self.field.own(Threat::Fork);
        for cell in if must_block.is_empty() { fours } else { fours & must_block } {
            let follows = last.is_none_or(|(last, _)| self.field.are_in_line(last, cell));
            if length == LONGEST
                || (must_block.is_empty()
                    && !(follows && self.field.appraise(cell)[0].urgency >= PROMISING_FOUR))
            {
                continue;
            }
            self.nodes += 2;
            self.field.play(cell);
            let mut score = self.settled(ply + 1).map(|score| -score);
            if let (None, Some(block)) = (score, self.field.others(Threat::Win).first()) {
                self.field.play(block);
                score = self
                    .settled(ply + 2)
                    .or_else(|| self.win_by_fours(ply + 2, Some((cell, length + 1))));
                self.field.undo();
            }
            self.field.undo();
            if score > Some(FORCED) {
                return score;
            }
            // A long hunt ends with the budget; the next node notices.
            if length == 2 && self.budget.is_spent(self.nodes) {
                break;
            }
        }
        None
    }

    fn others_forcing(&self) -> Bits<W> {
        self.field.others(Threat::Fork) | self.field.others(Threat::Four)
    }

    /// The moves worth trying. Against a fork, those that may spoil it or that force a reply.
    fn candidates(&self) -> Bits<W> {
        let own_forcing = self.field.own(Threat::Fork) | self.field.own(Threat::Four);
        match self.field.others(Threat::Fork).first() {
            Some(fork) => {
                let spoils = |&cell: &usize| self.field.are_in_line(fork, cell);
                self.others_forcing().into_iter().filter(spoils).collect::<Bits<W>>() | own_forcing
            }
            None => self.field.near() | own_forcing | self.others_forcing(),
        }
    }

    fn list_moves(&self, moves: &mut Vec<(i32, usize)>, ply: usize, hint: Option<usize>) {
        moves.clear();
        moves.extend(self.candidates().into_iter().map(|cell| {
            let [own, others] = self.field.appraise(cell);
            let bonus = if hint == Some(cell) {
                1 << 18
            } else {
                60 * i32::from(self.killers[ply] == cell)
            };
            (3 * i32::from(own.urgency) + 2 * i32::from(others.urgency) + bonus, cell)
        }));
        moves.sort_unstable_by_key(|&(urgency, cell)| Reverse(urgency << 9 | cell as i32));
    }

    fn is_sharp(&self, cell: usize) -> bool {
        self.field.appraise(cell)[0].is_sharp
    }
}
