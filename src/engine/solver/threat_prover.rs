//! One turn of the hunt for a win by threats.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::contract::{FIRST_TURN, OnProgress, Within};
use super::threat_moves::MovesLeft;
use super::threat_space::ThreatSearch;
use crate::engine::budget::Limit;
use crate::engine::search::weights::Weights;
use crate::engine::search::{AlphaBeta, Purpose, Search};
use crate::rules::{Board, GomokuRules, Player};

// These were set by hand, with an eye on the nodes that known games take.

/// With more empty cells than this a board is open, and a draw is seldom within reach.
pub(super) const OPEN_BOARD: usize = 64;
/// On an open board: the nodes of threat-space search for each one of the complete search.
const THREAT_SHARE: u64 = 16;
/// From the turn of this many nodes on, alpha-beta search proposes a first move, with a table
/// of this size and at most this many nodes.
const FIRST_GUESS: u64 = 4000;
const GUESS_BYTES: usize = 2 << 20;
const MOST_GUESS_NODES: u64 = 250_000;

/// Its searches are built when they are first needed.
pub(super) struct ThreatProver<const W: usize> {
    rules: GomokuRules,
    memory: usize,
    search: Option<Box<ThreatSearch<W>>>,
    guesser: Option<Box<AlphaBeta<W>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    /// The nodes that the complete search gets in this turn.
    pub slice: u64,
    pub limit: Limit,
    /// The solver's count.
    pub nodes: &'a AtomicU64,
    /// Whether the mover may still have a win.
    pub guesses: bool,
}

impl Turn<'_> {
    fn at_most(self, nodes: u64) -> Limit {
        self.limit.at_most(self.nodes.load(Relaxed).saturating_add(nodes))
    }
}

impl<const W: usize> ThreatProver<W> {
    pub fn new(rules: GomokuRules, memory: usize) -> Self {
        Self { rules, memory, search: None, guesser: None }
    }

    /// The winner, with the move if it is their turn. `open` says whether the mover and the other
    /// player have threats left to try.
    pub fn take_turn(
        &mut self,
        board: &Board,
        open: &mut [bool; 2],
        turn: Turn,
        on_progress: OnProgress,
    ) -> Option<(Player, Option<usize>)> {
        let (size, mover, slice) = (board.rules().size(), board.next_player()?, turn.slice);
        let is_open = size.area() - board.move_count() > OPEN_BOARD;
        for (attacker, has_threats) in
            [mover, mover.rival()].into_iter().zip(open).filter(|(_, has_threats)| **has_threats)
        {
            let share = match (is_open, attacker == mover) {
                (true, true) => slice.saturating_mul(THREAT_SHARE),
                (true, false) => slice.saturating_mul(THREAT_SHARE / 4),
                (false, _) if slice == FIRST_TURN => continue,
                (false, _) => slice.isqrt() * THREAT_SHARE,
            };
            match self.search(board, attacker, None, turn.at_most(share), turn.nodes, on_progress) {
                Some(Within::Yes(cell)) => {
                    return Some((attacker, cell.map(|cell| size.index(cell))));
                }
                Some(Within::No) => *has_threats = false,
                None => {}
            }
        }
        // A quiet first move is hard to find by threats, and alpha-beta search often finds it.
        (is_open && slice >= FIRST_GUESS && turn.guesses).then_some(())?;
        Some((mover, Some(self.try_best_guess(board, turn, on_progress)?)))
    }

    /// The move that alpha-beta search likes best, if threat-space search proves that it wins.
    fn try_best_guess(
        &mut self,
        board: &Board,
        turn: Turn,
        on_progress: OnProgress,
    ) -> Option<usize> {
        let (size, mover, share) = (
            board.rules().size(),
            board.next_player()?,
            turn.slice.saturating_mul(THREAT_SHARE / 2),
        );
        let guesser = self.guesser.get_or_insert_with(|| {
            Box::new(AlphaBeta::new(
                self.rules,
                Weights::built_in(),
                GUESS_BYTES.min(self.memory / 4),
            ))
        });
        // Alpha-beta counts its nodes from 0.
        let limit =
            turn.limit.less(turn.nodes.load(Relaxed)).at_most((share / 2).min(MOST_GUESS_NODES));
        let guess = guesser.analyse(
            board,
            board.legal_moves().map(|cell| size.index(cell)).collect(),
            limit,
            Purpose::Move,
        );
        turn.nodes.fetch_add(guess.nodes, Relaxed);
        let after = board
            .play_next(size.cell(guess.line[0]))
            .ok()
            .filter(|after| after.outcome().is_none())?;
        (self.search(&after, mover, None, turn.at_most(share), turn.nodes, on_progress)?
            != Within::No)
            .then_some(guess.line[0])
    }

    pub fn search(
        &mut self,
        board: &Board,
        attacker: Player,
        moves: MovesLeft,
        limit: Limit,
        nodes: &AtomicU64,
        on_progress: OnProgress,
    ) -> Option<Within> {
        if limit.is_reached(nodes.load(Relaxed)) {
            return None;
        }
        let search =
            self.search.get_or_insert_with(|| Box::new(ThreatSearch::new(self.rules, self.memory)));
        let numbers = search.prove(board, attacker, moves, limit, nodes, on_progress)?;
        let cell = numbers.cell.map(|cell| board.rules().size().cell(cell.into()));
        Some(if numbers.proof == 0 { Within::Yes(cell) } else { Within::No })
    }
}
