//! Proving the result of perfect play.
//!
//! A position's value is two questions, each asked of the same prover with the roles swapped:
//! can the player to move force a win, and can the other?

mod analysis;
mod estimate;
mod pairing;
mod position;
mod search;
mod table;
mod value;
mod zone;

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Budget;
use super::live::{Line, LiveLines, Weight, empty_cells};
use super::threats::Threats;
use crate::rules::{Board, Cell, Outcome, Player, with_words};
use position::{Game, Position, Side};
use search::{Proof, Shared, Worker};

/// Called now and then with the count of nodes. Returning false abandons the search.
pub(crate) type Pulse<'a> = &'a mut dyn FnMut(u64) -> bool;

/// A proved result, and a move that keeps it unless the game is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solution {
    pub outcome: Outcome,
    pub best: Option<Cell>,
}

/// Solves positions of one game, sharing what it learns among them.
pub(crate) trait Solver {
    /// The result of perfect play on a two-player board; `None` if the budget runs out first.
    fn solve(&mut self, board: &Board, budget: Budget, pulse: Pulse) -> Option<Solution>;

    /// The positions looked at so far. One with a long search for a pairing counts as several.
    fn nodes(&self) -> u64;
}

/// A solver for boards of the same rules as `board`.
pub(crate) fn solver(board: &Board, threads: usize, memory: usize) -> Box<dyn Solver> {
    with_words!(board.rules().size(), W => Box::new(Prover::<W> {
        shared: Shared::new(memory),
        worker: Worker::new(board.rules().size()),
        threads,
    }))
}

pub(super) fn rival(player: Player) -> Player {
    if player == Player::ONE { Player::TWO } else { Player::ONE }
}

/// A move for when all keep the result: a block if one is due, else the cell on most short lines.
fn natural_move<const W: usize>(board: &Board, mover: Player) -> Option<usize> {
    let [own, other] = [mover, rival(mover)].map(|player| LiveLines::<W>::of(board, player));
    let weight = |cell| {
        own.iter()
            .chain(other.iter())
            .filter(|line| line.gap.contains(cell))
            .map(Line::weight)
            .sum::<Weight>()
    };
    Threats::of(&other)
        .wins
        .first()
        .or_else(|| empty_cells::<W>(board).into_iter().max_by_key(|&cell| weight(cell)))
}

struct Prover<const W: usize> {
    shared: Shared<W>,
    worker: Worker<W>,
    threads: usize,
}

/// Whether one player can force a win.
struct Question {
    attacker: Player,
    /// The rules to try next: the simpler ones for as long as they may settle it.
    game: Game,
    /// Set once the answer is known to be no.
    denied: bool,
}

impl<const W: usize> Solver for Prover<W> {
    fn solve(&mut self, board: &Board, budget: Budget, pulse: Pulse) -> Option<Solution> {
        let Some(mover) = board.next_player() else {
            return board.outcome().map(|outcome| Solution { outcome, best: None });
        };
        let solution = |outcome, cell: Option<usize>| {
            let best = cell
                .or_else(|| natural_move::<W>(board, mover))
                .map(|cell| board.rules().size().cell(cell));
            Some(Solution { outcome, best })
        };
        let game = Game::BlockingOnly;
        let mut questions =
            [mover, rival(mover)].map(|attacker| Question { attacker, game, denied: false });
        // Strategy stealing: if the second player could win from the empty board, the first
        // could make any move and then follow that same plan, with a mark to spare.
        questions[1].denied = board.move_count() == 0;

        // Either question may be far the easier, and a yes to one settles both, so they take turns.
        let (mut holding_move, mut slice) = (None, Self::FIRST_TURN);
        while questions.iter().any(|question| !question.denied) {
            let is_last = questions.iter().any(|question| question.denied);
            for question in questions.iter_mut().filter(|question| !question.denied) {
                if budget.is_spent(self.nodes()) {
                    return None;
                }
                let turn_ends =
                    (!is_last || slice == Self::FIRST_TURN).then(|| self.nodes() + slice);
                let turn =
                    Budget { nodes: budget.nodes.into_iter().chain(turn_ends).min(), ..budget };
                let root = Position::new(board, question.attacker, question.game);
                let Some(proof) = self.prove(board, &root, turn, slice > Self::FIRST_TURN, pulse)
                else {
                    pulse(self.nodes()).then_some(())?;
                    slice = slice.saturating_mul(2);
                    continue;
                };
                match (proof.mover_succeeds == (root.turn == Side::Attacker), question.game) {
                    (true, Game::Real) => {
                        return solution(Outcome::Won(question.attacker), proof.cell);
                    }
                    (true, Game::BlockingOnly) => question.game = Game::Real,
                    (false, _) => {
                        (question.denied, holding_move) = (true, holding_move.or(proof.cell))
                    }
                }
            }
        }
        solution(Outcome::Draw, holding_move)
    }

    fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }
}

impl<const W: usize> Prover<W> {
    /// The nodes of a question's first turn. It has one thread, so easy boards start no others.
    const FIRST_TURN: u64 = 1000;

    fn prove(
        &mut self,
        board: &Board,
        root: &Position<W>,
        budget: Budget,
        is_hard: bool,
        pulse: Pulse,
    ) -> Option<Proof> {
        let Self { shared, worker, threads } = self;
        let shared = &*shared;
        if *threads == 1 || !is_hard {
            return worker.prove(root, shared, budget, true, pulse);
        }
        let work = |worker: &mut Worker<W>, pulse: Pulse| {
            let proof = worker.prove(root, shared, budget, false, pulse);
            shared.stop.store(true, Relaxed);
            proof
        };
        let proof = thread::scope(|scope| {
            // A thread that the system refuses only makes the search slower.
            let spawn = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || {
                        work(&mut Worker::new(board.rules().size()), &mut |_| true)
                    })
                    .ok()
            };
            let helpers: Vec<_> = (1..*threads).map_while(spawn).collect();
            let own = work(worker, pulse);
            helpers.into_iter().fold(own, |proof, helper| {
                proof.or(helper.join().expect("a search does not panic"))
            })
        });
        shared.stop.store(false, Relaxed);
        proof
    }
}
