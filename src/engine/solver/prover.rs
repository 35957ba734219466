//! Sharing the work among the searches and the threads.
//!
//! A position's value is two questions, each asked of the same prover with the roles swapped:
//! can the player to move force a win, and can the other?

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::contract::{FIRST_TURN, OnProgress, Solution, Solver, Within};
use super::dfpn::{Proof, Role, Shared, Worker};
use super::estimate::FirstCosts;
use super::position::{Convention, Position, Side};
use super::threat_prover::{OPEN_BOARD, ThreatProver, Turn};
use crate::engine::boards::live::{LiveLine, LiveLines, Weight, empty_cells};
use crate::engine::boards::threats::Threats;
use crate::engine::budget::Limit;
use crate::rules::{Board, Outcome, PlainRules, Player};

/// A move for when all keep the result: a block if one is due, else the cell on most short lines.
fn natural_move<const W: usize>(rules: PlainRules, board: &Board, mover: Player) -> Option<usize> {
    let [own, other] =
        [mover, mover.rival()].map(|player| LiveLines::<W>::of(rules, board, player));
    let weight = |cell| {
        own.iter()
            .chain(other.iter())
            .filter(|line| line.gap.contains(cell))
            .map(LiveLine::weight)
            .sum::<Weight>()
    };
    Threats::of(&other)
        .wins
        .first()
        .or_else(|| empty_cells::<W>(board).into_iter().max_by_key(|&cell| weight(cell)))
}

pub(super) struct Prover<const W: usize> {
    rules: PlainRules,
    pub shared: Shared<W>,
    worker: Worker<W>,
    costs: FirstCosts,
    pub threats: ThreatProver<W>,
    threads: usize,
}

/// Whether one player can force a win.
struct WinQuery {
    attacker: Player,
    /// The rules to try next: the simpler ones for as long as they may settle it.
    convention: Convention,
    /// Set once the answer is known to be no.
    denied: bool,
    /// Cleared once threat-space search has run out of moves to try.
    has_threats: bool,
}

impl<const W: usize> Solver for Prover<W> {
    fn solve(&mut self, board: &Board, limit: Limit, on_progress: OnProgress) -> Option<Solution> {
        let Some(mover) = board.next_player() else {
            return board.outcome().map(|outcome| Solution { outcome, best: None });
        };
        let rules = self.rules;
        let solution = |outcome, cell: Option<usize>| {
            let best = cell
                .or_else(|| natural_move::<W>(rules, board, mover))
                .map(|cell| board.rules().size().cell(cell));
            Some(Solution { outcome, best })
        };
        let convention = Convention::MakerBreaker;
        let mut questions = [mover, mover.rival()].map(|attacker| WinQuery {
            attacker,
            convention,
            denied: false,
            has_threats: true,
        });
        // Strategy stealing: if the second player could win from the empty board, the first
        // could make any move and then follow that same plan, with a mark to spare.
        questions[1].denied = board.move_count() == 0;

        // Either question may be far the easier, and a yes to one settles both, so they take turns.
        let (mut holding_move, mut slice) = (None, FIRST_TURN);

        while questions.iter().any(|question| !question.denied) {
            // 1. Threat-space search, which finds only wins. On an open board little else can be
            // proved, so there it comes first and gets most of the work.
            let mut open =
                questions.each_ref().map(|question| !question.denied && question.has_threats);
            let turn =
                Turn { slice, limit, nodes: &self.shared.nodes, guesses: !questions[0].denied };
            if let Some((winner, cell)) =
                self.threats.take_turn(board, &mut open, turn, on_progress)
            {
                return solution(Outcome::Won(winner), cell);
            }
            questions
                .iter_mut()
                .zip(open)
                .for_each(|(question, is_open)| question.has_threats = is_open);

            // 2. The complete search.
            let has_rivals = questions.iter().all(|question| !question.denied)
                || questions.iter().any(|question| !question.denied && question.has_threats);
            let (is_hard, nodes) = (slice > FIRST_TURN, slice);
            for question in questions.iter_mut().filter(|question| !question.denied) {
                if limit.is_reached(self.nodes()) {
                    return None;
                }
                let turn = if has_rivals || !is_hard {
                    limit.at_most(self.nodes().saturating_add(nodes))
                } else {
                    limit
                };
                let root = Position::new(rules, board, question.attacker, question.convention);
                let Some(proof) = self.prove(&root, turn, is_hard, on_progress) else {
                    on_progress(self.nodes()).then_some(())?;
                    slice = nodes.saturating_mul(2);
                    continue;
                };
                match (proof.mover_succeeds == (root.turn == Side::Attacker), question.convention) {
                    (true, Convention::MakerMaker) => {
                        return solution(Outcome::Won(question.attacker), proof.cell);
                    }
                    (true, Convention::MakerBreaker) => {
                        question.convention = Convention::MakerMaker
                    }
                    (false, _) => {
                        (question.denied, holding_move) = (true, holding_move.or(proof.cell))
                    }
                }
            }
        }
        solution(Outcome::Draw, holding_move)
    }

    fn wins_within(
        &mut self,
        board: &Board,
        attacker: Player,
        plies: usize,
        limit: Limit,
        on_progress: OnProgress,
    ) -> Option<Within> {
        let Some(mover) = board.next_player() else {
            return Some(if board.outcome() == Some(Outcome::Won(attacker)) {
                Within::Yes(None)
            } else {
                Within::No
            });
        };
        let plies = plies.min(board.rules().size().area() - board.move_count());
        let moves = (plies + usize::from(mover == attacker)) / 2;
        self.threats.search(
            board,
            attacker,
            Some(moves as u16),
            limit,
            &self.shared.nodes,
            on_progress,
        )
    }

    fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }
}

impl<const W: usize> Prover<W> {
    pub fn new(rules: PlainRules, threads: usize, memory: usize, costs: FirstCosts) -> Self {
        let for_threats = if rules.size().area() > OPEN_BOARD { memory / 2 } else { memory / 16 };
        let (shared, worker) = (Shared::new(memory - for_threats), Worker::new(rules, costs));
        Self {
            rules,
            shared,
            worker,
            costs,
            threats: ThreatProver::new(rules.into(), for_threats),
            threads,
        }
    }

    pub fn prove(
        &mut self,
        root: &Position<W>,
        limit: Limit,
        is_hard: bool,
        on_progress: OnProgress,
    ) -> Option<Proof> {
        let Self { rules, shared, worker, threads, costs, .. } = self;
        let (shared, costs) = (&*shared, *costs);
        if *threads == 1 || !is_hard {
            return worker.prove(root, shared, limit, Role::Alone, on_progress);
        }
        let work = |worker: &mut Worker<W>, role: Role, on_progress: OnProgress| {
            let proof = worker.prove(root, shared, limit, role, on_progress);
            shared.stop.store(true, Relaxed);
            proof
        };
        let proof = thread::scope(|scope| {
            // A thread that the system refuses only makes the search slower.
            let spawn = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || {
                        work(&mut Worker::new(*rules, costs), Role::Helper, &mut |_| true)
                    })
                    .ok()
            };
            let helpers: Vec<_> = (1..*threads).map_while(spawn).collect();
            let own = work(worker, Role::Leader, on_progress);
            helpers.into_iter().fold(own, |proof, helper| {
                proof.or(helper.join().expect("a search does not panic"))
            })
        });
        shared.stop.store(false, Relaxed);
        proof
    }
}
