//! Iterative deepening at the root.

use super::alpha_beta::{AlphaBeta, late_move_reduction};
use super::contract::{Depth, FORCED, Frame, PLY, Purpose, Score, Search, SearchResult, WIN};
use super::evaluation::Accumulator;
use super::ordering::candidates;
use crate::engine::Meter;
use crate::engine::boards::{PatternBoard, Threat, first_filled};
use crate::rules::{Bits, Board};

// These were tuned with the numbers in `alpha_beta.rs`.

/// The deepest iteration.
const MOST_PLIES: Depth = 100;
/// Half the first aspiration window.
const ASPIRATION_WIDTH: i32 = 25;
/// The factor on late move reductions at the root, in eighths.
const ROOT_REDUCTION: i32 = 10;

impl<const W: usize> Search for AlphaBeta<W> {
    fn analyse(
        &mut self,
        board: &Board,
        mut moves: Vec<usize>,
        meter: &mut Meter,
        purpose: Purpose,
    ) -> SearchResult {
        self.patterns.set(board);
        let (score, depth) = self.deepen(&mut moves, meter, purpose);
        SearchResult { line: self.principal_line(moves[0]), score, depth }
    }
}

impl<const W: usize> AlphaBeta<W> {
    /// The best move on another search's board, which has a legal move and may follow a pass.
    pub fn advise(&mut self, patterns: &mut PatternBoard<W>, meter: &mut Meter) -> usize {
        let mut moves: Vec<usize> = patterns.legal().into_iter().collect();
        std::mem::swap(&mut self.patterns, patterns);
        self.deepen(&mut moves, meter, Purpose::Score);
        std::mem::swap(&mut self.patterns, patterns);
        moves[0]
    }

    /// Brings the best of `moves` to the front. Returns its score, and the last depth that was completed.
    fn deepen(
        &mut self,
        moves: &mut Vec<usize>,
        meter: &mut Meter,
        purpose: Purpose,
    ) -> (Score, Depth) {
        self.accumulators = vec![Accumulator::of(&self.patterns, self.weights)];
        self.order.age();
        let urgent = [self.patterns.own(Threat::Win), self.patterns.others(Threat::Win)];
        let worthwhile = first_filled([urgent[0], urgent[1], candidates(&self.patterns)]);
        if moves.iter().any(|&cell| worthwhile.contains(cell)) {
            moves.retain(|&cell| worthwhile.contains(cell));
        } else {
            moves.truncate(1);
        }

        moves.sort_by_cached_key(|&cell| -self.weights.policy(&self.patterns, cell));

        let (mut score, mut depth) =
            (if urgent[0].contains(moves[0]) { WIN - 1 } else { self.evaluate() }, 0);
        while depth < MOST_PLIES.min(2 * self.patterns.empty().len() as Depth)
            && (moves.len() > 1 || purpose == Purpose::Score)
            && score.abs() < FORCED
        {
            let Some(found) = self.aspiration(moves, depth + 1, score, meter) else { break };
            (score, depth) = (found, depth + 1);
        }
        (score, depth)
    }

    /// Searches with a window round the last score, and widens it until the score lies inside.
    fn aspiration(
        &mut self,
        moves: &mut Vec<usize>,
        plies: Depth,
        last: Score,
        meter: &mut Meter,
    ) -> Option<Score> {
        let mut width = if plies < 5 { WIN } else { ASPIRATION_WIDTH };
        let (mut alpha, mut beta) = (last - width, last + width);
        loop {
            let root =
                Frame { ply: 0, depth: plies * PLY, alpha: alpha.max(-WIN), beta: beta.min(WIN) };
            let score = self.search_root(moves, root, meter)?;
            width *= 2;
            match score {
                _ if score <= alpha && alpha > -WIN => alpha = score - width,
                _ if score >= beta && score < FORCED => beta = score + width,
                _ => return Some(score),
            }
        }
    }

    /// Searches `moves` and brings each new best to the front, so that even a search cut short
    /// helps. Moves that lose by force are dropped while another remains.
    fn search_root(
        &mut self,
        moves: &mut Vec<usize>,
        root: Frame,
        meter: &mut Meter,
    ) -> Option<Score> {
        let Frame { depth, mut alpha, beta, .. } = root;
        let (mut best, mut lost) = (-WIN, Bits::<W>::EMPTY);
        for at in 0..moves.len() {
            let reduction = (at > 0).then(|| late_move_reduction(depth, at) * ROOT_REDUCTION / 8);
            let child = Frame { depth: depth - PLY, alpha, ..root };
            let score = self.search_move(moves[at], child, reduction, meter)?;
            if score < -FORCED {
                lost.insert(moves[at]);
            }
            if score > alpha || (best < -FORCED && score > best) {
                moves[..=at].rotate_right(1);
            }
            (best, alpha) = (best.max(score), alpha.max(score));
            if best >= beta {
                break;
            }
        }
        moves.retain(|&cell| best < -FORCED || !lost.contains(cell));
        Some(best)
    }

    /// `first`, and the table's moves after it.
    fn principal_line(&mut self, first: usize) -> Vec<usize> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(cell) = next.filter(|&cell| self.patterns.legal().contains(cell)) {
            line.push(cell);
            self.patterns.play(cell);
            let stored = || self.table.get(self.patterns.key(), 0)?.best;
            let block = self.patterns.others(Threat::Win).first();
            next = block.or_else(stored).filter(|_| self.decided(0).is_none());
        }
        line
    }
}
