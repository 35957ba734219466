//! The searches' tunable numbers, each with where it came from. None can make a proof wrong.

/// The solver. All but the first were set by hand, with an eye on the nodes that known games take.
pub(crate) mod solver {
    use crate::engine::solver::Costs;

    /// The constants of the initial proof numbers, from `ttt-train costs --steps 160 --seed 1`.
    pub const FIRST_COSTS: [Costs; 2] = [
        Costs {
            attacker_blocks: 0.5,
            forcing: 1.3117621,
            defender_builds: 0.30222425,
            win: 160.0,
            least_promise: 0.036527175,
            hold: 7.309942,
            gain: 1.25,
            break_through: 20.0,
            held: 129.72,
            slack: 0.22668883,
            most_potential: 3.4980416,
            counter: 0.1,
            hold_if_forcing: 0.53821313,
            held_if_forcing: 1.0,
        },
        Costs {
            attacker_blocks: 0.4205041,
            forcing: 1.1265192,
            defender_builds: 0.2564431,
            win: 308.16,
            least_promise: 0.041966427,
            hold: 10.0,
            gain: 1.25,
            break_through: 20.0,
            held: 90.24,
            slack: 0.29048103,
            most_potential: 3.5,
            counter: 0.06269593,
            hold_if_forcing: 2.2905104,
            held_if_forcing: 0.38255548,
        },
    ];
    /// The nodes of a question's first turn. It has one thread, so easy boards start no others.
    pub const FIRST_TURN: u64 = 1000;
    /// The nodes that each move gets in the first round of `solve --moves`.
    pub const FIRST_SHARE: u64 = 200;
    /// With more empty cells than this a board is open, and a draw is seldom within reach.
    pub const OPEN_BOARD: usize = 64;
    /// On an open board: the nodes of threat-space search for each one of the complete search.
    pub const THREAT_SHARE: u64 = 16;
    /// From the turn of this many nodes on, alpha-beta search proposes a first move, with a table
    /// of this size and at most this many nodes.
    pub const FIRST_GUESS: u64 = 4000;
    pub const GUESS_BYTES: usize = 2 << 20;
    pub const MOST_GUESS_NODES: u64 = 250_000;
    /// The changes of groups that the search for a pairing may try, beyond one for each cell
    /// that it lacks. Past this, searching the position is quicker.
    pub const REGROUPINGS: usize = 8;
    /// Pairings after a reply are sought for this many replies; but not where the fewest pairs
    /// need this many cells more than there are, nor where the best matching lacks more than this.
    pub const PAIRING_REPLIES: usize = 6;
    pub const MOST_CELLS_SHORT: isize = 4;
    pub const MOST_DEFICIENCY: usize = 5;
    /// Looking at this many groups takes about as long as a node.
    pub const GROUPS_A_NODE: u64 = 128;
    /// The ε of the 1+ε threshold, in quarters. Threats make proof numbers jump, so it is
    /// larger where the defender can make them too.
    pub const EPSILON_MAKER_BREAKER: u64 = 2;
    pub const EPSILON_ATTACKER: u64 = 8;
    pub const EPSILON_DEFENDER: u64 = 6;
    /// What each thread below a move adds to its proof number, as a multiple of that number.
    pub const VIRTUAL_LOSS: u64 = 2;
}

/// Alpha-beta search. All but the first two were tuned together by SPSA, in 10,500 games of
/// self-play on 15x15 at 6,000 nodes a move. Depths are in eighths of a ply.
pub(super) mod search {
    /// The most fours in a VCF.
    pub const VCF_LENGTH: u32 = 10;
    /// The most that a history can reach, either way.
    pub const HISTORY_LIMIT: i32 = 4096;
    /// History heuristic: its units for one of the policy, and its bonus for each eighth of a ply.
    pub const HISTORY_DIVISOR: i32 = 35;
    pub const HISTORY_BONUS: i32 = 11;
    /// What the countermove adds to its policy.
    pub const COUNTERMOVE_BONUS: i32 = 58;
    /// Half the first aspiration window.
    pub const ASPIRATION_WIDTH: i32 = 25;
    pub const ROOT_REDUCTION: i32 = 10;
    /// Late move reduction: a larger divisor reduces less. At the root it is scaled, in eighths.
    pub const REDUCTION_DIVISOR: i32 = 12;
    /// How far past the horizon the defences to a fork are still searched.
    pub const THREAT_HORIZON: i32 = 5;
    /// Reverse futility pruning: the lead that ends a search, for each eighth of a ply.
    pub const REVERSE_FUTILITY_MARGIN: i32 = 4;
    /// Razoring: the deficit that leaves only VCF, and more with the square of the depth.
    pub const RAZOR_BASE: i32 = 121;
    pub const RAZOR_MARGIN: i32 = 6;
    /// What a position without a table move loses in depth.
    pub const ITERATIVE_REDUCTION: i32 = 7;
    /// Singular extension: from this many plies, by this margin a ply, and this much deeper.
    pub const SINGULAR_DEPTH: i32 = 6;
    pub const SINGULAR_MARGIN: i32 = 7;
    pub const SINGULAR_EXTENSION: i32 = 8;
    /// The depth that a defence to a fork costs, and a move that makes an open three.
    pub const DEFENCE_COST: i32 = 5;
    pub const THREE_COST: i32 = 4;
    /// Late move pruning: this many moves, plus the square of the depth over the divisor.
    pub const LATE_MOVE_BASE: i32 = 5;
    pub const LATE_MOVE_DIVISOR: i32 = 89;
    /// How far a move's policy may fall short of the best, and more for each eighth of a ply.
    pub const POLICY_BASE: i32 = 121;
    pub const POLICY_MARGIN: i32 = 7;
    /// Futility pruning: the deficit that no quiet move makes up, and more for each eighth of a ply.
    pub const FUTILITY_BASE: i32 = 100;
    pub const FUTILITY_MARGIN: i32 = 9;
    /// How much less a move is reduced on the principal variation.
    pub const PV_RELIEF: i32 = 2;
    /// The shortfall in policy that reduces a move by an eighth of a ply.
    pub const POLICY_REDUCTION: i32 = 25;
}

/// The solver for gravity. A move's promise was fitted, by steps in one number at a time, to the
/// nodes that positions from the first halves of Pons's sets take.
pub(super) mod gravity {
    /// For each threat that the move leaves and that cannot be met at once; and more if one is on a
    /// row that its owner would get, with none of the other player's below.
    pub const THREAT: i32 = 7;
    pub const THREAT_ON_OWN_ROW: i32 = 18;
    /// For a threat that forces the reply; for two on top of each other; for giving away an earlier one.
    pub const FORCING: i32 = 43;
    pub const STACKED: i32 = 39;
    pub const SPENT: i32 = -54;
    /// For a mark on such a row; and two below a threat of its owner's, or of the other player's.
    pub const OWN_ROW: i32 = 5;
    pub const BELOW_THREAT: i32 = 21;
    pub const BELOW_OTHERS: i32 = -3;
    /// For each line through the cell, and through the one that it opens.
    pub const LINE: i32 = 4;
    pub const LINE_ABOVE: i32 = -1;
    /// Mirror images share a key for this many plies of a game.
    pub const MIRRORED_PLIES: i32 = 14;
    /// Threads keep out of each other's way in positions with at least this many empty cells.
    pub const SHARED_FROM: i32 = 20;
    /// This many positions take about as long as a node of the other solvers.
    pub const POSITIONS_A_NODE: u64 = 10;
    /// A question gets this many positions before other threads are started.
    pub const ALONE: u64 = 20_000;
}

/// The search for any rules. These were set by hand.
pub(super) mod general {
    /// The moves tried at the root, and further down.
    pub const ROOT_BEAM: usize = 16;
    pub const BEAM: usize = 8;
    /// How much more the mover's lines count, in eighths.
    pub const TEMPO: u64 = 11;
    /// The score of a position in which only the mover has a live line.
    pub const MOST_SCORE: i64 = 500;
    /// The scores at which the odds of winning are e to 1, fitted to the results of self-play.
    pub const SCALE: i32 = 45;
    pub const SCALE_IF_GRAVITY: i32 = 95;
    pub const SCALE_IF_MISERE: i32 = 70;
    /// Under gravity: for a column whose lowest threat is on a row that its owner would get, and for any other threat.
    pub const THREAT_ON_OWN_ROW: i32 = 120;
    pub const THREAT: i32 = 30;
    /// A position takes as long as this many of the pattern board's.
    pub const NODE_COST: u64 = 2;
}

/// Monte Carlo playouts. These were set by hand.
pub(super) mod playouts {
    /// The moves to start with. The worse half is dropped at the end of each stage.
    pub const CANDIDATES: usize = 8;
    pub const STAGES: u32 = 3;
    /// A playout is judged by its lines after this many rounds.
    pub const ROUNDS: usize = 10;
    /// The fixed work, in cells looked at.
    pub const WORK: u64 = 12_000_000;
}

/// The hard level's fixed work, in nodes. It was set so that a move takes under a second.
pub(super) mod hard {
    /// With this many empty cells or fewer a proof is likely, and gets most of the effort.
    pub const PROVABLE: usize = 64;
    /// For the solver, where a proof is likely and where it is not.
    pub const PROOF_NODES_IF_PROVABLE: u64 = 100_000;
    pub const PROOF_NODES: u64 = 30_000;
    /// For alpha-beta search; and where k is too large for patterns to be remembered.
    pub const SEARCH_NODES: u64 = 250_000;
    pub const SEARCH_NODES_IF_LONG: u64 = 60_000;
    /// For the quickest win or the longest defence.
    pub const MATE_NODES: u64 = 60_000;
    /// For checking that a move holds a draw.
    pub const CHECK_NODES: u64 = 20_000;
}

/// `analyse` and `review`.
pub(super) mod analysis {
    /// The percentages of a budget that are spent once the position's proof, and then its moves', are given up.
    pub const PROOF_PERCENT: u32 = 15;
    pub const MOVES_PERCENT: u32 = 45;
    /// The nodes for proving a result that alpha-beta search has found to be forced.
    pub const CHECK_NODES: u64 = 10_000;
    /// The nodes for putting moves in order once they are proved.
    pub const ORDER_NODES: u64 = 5_000;
    /// The share of the point that a move must give away, by estimate, for another to be suggested.
    pub const MISTAKE: f64 = 0.1;
}

/// Threat-space search. These were set by the time that it takes on wins from games on 15x15.
pub(super) mod threat_space {
    /// Until the null move is proved, a quiet position's proof number is the null move's times
    /// this, plus the cost.
    pub const NULL_MOVE_FACTOR: u64 = 4;
    pub const NULL_MOVE_COST: u64 = 300;
    /// The ε of the 1+ε threshold, in quarters.
    pub const EPSILON: u64 = 4;
    /// First proof numbers: of a four, of an open three, and what each place down the order adds, in quarters.
    pub const FOUR_COST: u64 = 2;
    pub const THREE_COST: u64 = 2;
    pub const RANK_COST: u64 = 1;
    /// How many quiet moves the attacker tries, the first one's proof number, and each next one's step.
    pub const QUIET_MOVES: u64 = 6;
    pub const QUIET_COST: u64 = 30;
    pub const QUIET_STEP: u64 = 4;
    /// First proof numbers double for each step by which the evaluation falls short of this score,
    /// up to this many times. These were chosen by the forced wins that they prove.
    pub const WINNING_SCORE: i32 = 900;
    pub const SCORE_STEP: i32 = 200;
    pub const MOST_DOUBLINGS: i32 = 5;
}
