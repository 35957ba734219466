//! The hard level with two players: proof where there is one, and alpha-beta search beyond.

use crate::engine::boards::LineBoard;
use crate::engine::boards::line_board::shuffled;
use crate::engine::budget::Budget;
use crate::engine::meter::Meter;
use crate::engine::search::{Purpose, Search, SearchResult, WIN, search, usual_nodes};
use crate::engine::solver::{Solution, Solver, solver};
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
        meter: &mut Meter,
        rng: &mut Rng,
    ) -> SearchResult {
        let (size, moves, empty) =
            (self.rules.size(), lines.natural_order(Some(rng)), lines.empty().len());
        let only = |cell: usize, score| SearchResult { line: vec![cell], score, depth: 0 };
        if !lines.wins().is_empty() {
            return only(moves[0], WIN - 1);
        }
        if !lines.safe_moves().has_several() {
            return only(moves[0], 0);
        }
        let (percent, nodes) =
            if empty <= PROVABLE { (50, PROOF_NODES_IF_PROVABLE) } else { (8, PROOF_NODES) };
        // The solver takes about a megabyte apart from its tables, so it needs some memory to spare.
        let solution =
            (self.memory > 0).then(|| self.solve(board, meter.stage(percent, nodes), meter));
        let Some(solution) = solution.flatten() else {
            return self.search(board, moves, meter.stage(99, usual_nodes(self.rules)), meter);
        };
        let proved = size.index(solution.best.expect("an unfinished game has a best move"));
        let for_mate = meter.stage(70, MATE_NODES);
        match solution.outcome {
            Outcome::Won(winner) if winner == lines.mover() => {
                match meter.lend(for_mate, |meter| self.solver.quickest(board, winner, meter)) {
                    Some((plies, Some(cell))) => only(size.index(cell), WIN - plies as i32),
                    _ => only(proved, WIN - empty as i32),
                }
            }
            Outcome::Won(winner) => {
                let cells = moves.into_iter().map(|cell| size.cell(cell)).collect();
                let longest = meter.lend(for_mate, |meter| {
                    self.solver.longest_defences(board, winner, cells, meter)
                });
                let moves = longest.into_iter().map(|cell| size.index(cell)).collect();
                self.break_tie(board, moves, meter)
            }
            Outcome::Draw => {
                // Alpha-beta's choice sets more problems, but is played only if it provably holds.
                let hopeful =
                    self.break_tie(board, shuffled(lines.safe_moves(), rng), meter).line[0];
                let after = board.play_next(size.cell(hopeful)).expect("the move is legal");
                let result = self.solve(&after, meter.stage(97, CHECK_NODES), meter);
                let holds = result.is_some_and(|result| result.outcome == Outcome::Draw);
                only(if holds { hopeful } else { proved }, 0)
            }
        }
    }

    fn solve(&mut self, board: &Board, budget: Budget, meter: &mut Meter) -> Option<Solution> {
        meter.lend(budget, |meter| self.solver.solve(board, meter))
    }

    /// Once the result is known, alpha-beta only chooses among equals, and gets little work.
    fn break_tie(&mut self, board: &Board, moves: Vec<usize>, meter: &mut Meter) -> SearchResult {
        let nodes = usual_nodes(self.rules) / 10;
        self.search(board, moves, Budget { nodes, ..meter.stage(85, nodes) }, meter)
    }

    fn search(
        &mut self,
        board: &Board,
        moves: Vec<usize>,
        budget: Budget,
        meter: &mut Meter,
    ) -> SearchResult {
        let search = self.search.get_or_insert_with(|| search(board, self.memory / 2));
        meter.lend(budget, |meter| search.analyse(board, moves, meter, Purpose::Move))
    }
}
