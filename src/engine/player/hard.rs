//! The hard level with two players: proof where there is one, and alpha-beta search beyond.

use crate::engine::boards::LineBoard;
use crate::engine::boards::line_board::shuffled;
use crate::engine::budget::{Effort, Limit};
use crate::engine::search::{Purpose, Search, SearchResult, WIN, search, usual_nodes};
use crate::engine::solver::distance::MateSearch;
use crate::engine::solver::{Solver, solver};
use crate::rng::Rng;
use crate::rules::{Board, Outcome, Rules};

// The fixed work of each stage, in nodes. It was set so that a move takes under a second.

/// With this many empty cells or fewer a proof is likely, and gets most of the effort.
const PROVABLE: usize = 64;
/// For the solver, where a proof is likely and where it is not.
const PROOF_NODES_IF_PROVABLE: u64 = 100_000;
const PROOF_NODES: u64 = 30_000;
/// For the quickest win or the longest defence.
const MATE_NODES: u64 = 60_000;
/// For checking that a move holds a draw.
const CHECK_NODES: u64 = 20_000;

/// The hard level for one game. What it learns for one move helps with the next.
pub(super) struct Hard {
    rules: Rules,
    memory: usize,
    solver: Box<dyn Solver>,
    /// Built when it is first needed.
    search: Option<Box<dyn Search>>,
}

impl Hard {
    pub fn new(board: &Board, memory: usize) -> Self {
        Self { rules: board.rules(), memory, solver: solver(board, 1, memory / 2), search: None }
    }

    /// Whether it was made for these rules and this much memory.
    pub fn fits(&self, rules: Rules, memory: usize) -> bool {
        (self.rules, self.memory) == (rules, memory)
    }

    /// `lines` is the same position as `board`, and unfinished.
    pub fn choose(
        &mut self,
        board: &Board,
        lines: &LineBoard,
        effort: Effort,
        rng: &mut Rng,
    ) -> SearchResult {
        let (size, moves, empty) =
            (self.rules.size(), lines.natural_order(Some(rng)), lines.empty().len());
        let only =
            |cell: usize, score| SearchResult { line: vec![cell], score, depth: 0, nodes: 0 };
        if !lines.wins().is_empty() {
            return only(moves[0], WIN - 1);
        }
        if !lines.safe_moves().has_several() {
            return only(moves[0], 0);
        }
        let search_nodes = usual_nodes(self.rules);
        let (percent, nodes) =
            if empty <= PROVABLE { (50, PROOF_NODES_IF_PROVABLE) } else { (8, PROOF_NODES) };
        let limit = effort.until(percent, self.solver.nodes() + nodes);
        // The solver takes about a megabyte apart from its tables, so it needs some memory to spare.
        let solution = (self.memory > 0).then(|| self.solver.solve(board, limit, &mut |_| true));
        let Some(solution) = solution.flatten() else {
            return self.search(board, moves, effort.until(99, search_nodes));
        };
        let proved = size.index(solution.best.expect("an unfinished game has a best move"));
        let limit = effort.until(70, self.solver.nodes() + MATE_NODES);
        let mut mate = MateSearch { solver: &mut *self.solver, limit, on_progress: &mut |_| true };
        // Once the result is known, alpha-beta only chooses among equals, and gets little work.
        let briefly = effort.until(85, search_nodes).at_most(search_nodes / 10);
        match solution.outcome {
            Outcome::Won(winner) if winner == lines.mover() => match mate.quickest(board, winner) {
                Some((plies, Some(cell))) => only(size.index(cell), WIN - plies as i32),
                _ => only(proved, WIN - empty as i32),
            },
            Outcome::Won(winner) => {
                let moves = mate.longest_defences(
                    board,
                    winner,
                    moves.into_iter().map(|cell| size.cell(cell)).collect(),
                );
                self.search(
                    board,
                    moves.into_iter().map(|cell| size.index(cell)).collect(),
                    briefly,
                )
            }
            Outcome::Draw => {
                // Alpha-beta's choice sets more problems, but is played only if it provably holds.
                let moves = shuffled(lines.safe_moves(), rng);
                let hopeful = self.search(board, moves, briefly).line[0];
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

    fn search(&mut self, board: &Board, moves: Vec<usize>, limit: Limit) -> SearchResult {
        self.search.get_or_insert_with(|| search(board, self.memory / 2)).analyse(
            board,
            moves,
            limit,
            Purpose::Move,
        )
    }
}
