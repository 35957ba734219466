//! The hard level with two players: proof where there is one, and alpha-beta search beyond.

use crate::engine::Limit;
use crate::engine::budget::Effort;
use crate::engine::parameters::hard::*;
use crate::engine::patterns::PatternBoard;
use crate::engine::search::{AlphaBeta, Analysis, WIN};
use crate::engine::solver::distance::MateSearch;
use crate::engine::solver::{Solver, solver};
use crate::engine::view::{View, shuffled};
use crate::engine::weights::Weights;
use crate::rng::Rng;
use crate::rules::{Board, Outcome, Player, Rules, with_words};

/// The most bytes for alpha-beta's table. A larger one gains nothing at these depths.
const TABLE_BYTES: usize = 16 << 20;
/// The fewest, whatever the limit on memory: without a table, deepening learns nothing.
const LEAST_TABLE_BYTES: usize = 32 << 10;

/// The hard level for one game. What it learns for one move helps with the next.
pub(super) trait Hard: Send {
    /// Whether it was made for these rules and this much memory.
    fn fits(&self, rules: Rules, memory: usize) -> bool;

    fn choose(&mut self, board: &Board, mover: Player, effort: Effort, rng: &mut Rng) -> Analysis;
}

pub(super) fn hard(board: &Board, memory: usize) -> Box<dyn Hard> {
    let (rules, solver) = (board.rules(), solver(board, 1, memory / 2));
    with_words!(rules.size(), W => Box::new(Engines::<W> { rules, memory, solver, search: None }))
}

struct Engines<const W: usize> {
    rules: Rules,
    memory: usize,
    solver: Box<dyn Solver>,
    /// Built when it is first needed.
    search: Option<AlphaBeta<W>>,
}

impl<const W: usize> Hard for Engines<W> {
    fn fits(&self, rules: Rules, memory: usize) -> bool {
        (self.rules, self.memory) == (rules, memory)
    }

    fn choose(&mut self, board: &Board, mover: Player, effort: Effort, rng: &mut Rng) -> Analysis {
        let (view, size) = (View::<W>::new(board, mover), self.rules.size());
        let only = |cell: usize, score| Analysis { line: vec![cell], score, depth: 0, nodes: 0 };
        if let Some(cells) = view.urgent() {
            let score = if view.threats(0).wins.is_empty() { 0 } else { WIN - 1 };
            return only(view.preferred(cells, rng)[0], score);
        }
        let search_nodes = if self.rules.k() > PatternBoard::<W>::LONGEST_REMEMBERED {
            SEARCH_NODES_IF_LONG
        } else {
            SEARCH_NODES
        };
        let (percent, nodes) = if view.empty.len() <= PROVABLE {
            (50, PROOF_NODES_IF_PROVABLE)
        } else {
            (8, PROOF_NODES)
        };
        let limit = effort.until(percent, self.solver.nodes() + nodes);
        // The solver takes about a megabyte apart from its tables, so it needs some memory to spare.
        let solution = (self.memory > 0).then(|| self.solver.solve(board, limit, &mut |_| true));
        let Some(solution) = solution.flatten() else {
            return self.search(
                board,
                view.preferred(view.empty, rng),
                effort.until(99, search_nodes),
            );
        };

        let proved = size.index(solution.best.expect("an unfinished game has a best move"));
        let limit = effort.until(70, self.solver.nodes() + MATE_NODES);
        let mut mate = MateSearch { solver: &mut *self.solver, limit, on_progress: &mut |_| true };
        // Once the result is known, alpha-beta only chooses among equals, and gets little work.
        let briefly = effort.until(85, search_nodes).at_most(search_nodes / 10);
        match solution.outcome {
            Outcome::Won(winner) if winner == mover => match mate.quickest(board, winner) {
                Some((plies, Some(cell))) => only(size.index(cell), WIN - plies as i32),
                _ => only(proved, WIN - view.empty.len() as i32),
            },
            Outcome::Won(winner) => {
                let moves = view
                    .preferred(view.empty, rng)
                    .into_iter()
                    .map(|cell| size.cell(cell))
                    .collect();
                let moves = mate.longest_defences(board, winner, moves);
                self.search(
                    board,
                    moves.into_iter().map(|cell| size.index(cell)).collect(),
                    briefly,
                )
            }
            Outcome::Draw => {
                // Alpha-beta's choice sets more problems, but is played only if it provably holds.
                let hopeful = self.search(board, shuffled(view.empty, rng), briefly).line[0];
                let limit = effort.until(97, self.solver.nodes() + CHECK_NODES);
                let after = board.play_next(size.cell(hopeful)).ok();
                let result =
                    after.and_then(|after| self.solver.solve(&after, limit, &mut |_| true));
                only(
                    if result.is_some_and(|result| result.outcome == Outcome::Draw) {
                        hopeful
                    } else {
                        proved
                    },
                    0,
                )
            }
        }
    }
}

impl<const W: usize> Engines<W> {
    fn search(&mut self, board: &Board, moves: Vec<usize>, limit: Limit) -> Analysis {
        // A small board has few positions, and a table for more would only cost its pages.
        let useful = 16 << self.rules.size().area().min(24);
        let bytes = (self.memory / 2).clamp(LEAST_TABLE_BYTES, TABLE_BYTES).min(useful);
        self.search
            .get_or_insert_with(|| {
                AlphaBeta::new(
                    self.rules.plain().expect("the rules are plain"),
                    Weights::built_in(),
                    bytes,
                )
            })
            .analyse(board, moves, limit)
    }
}
