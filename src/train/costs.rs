//! Fitting the solver's first proof numbers, by a seeded random walk downhill.

use crate::engine::solver::estimate::Costs;
use crate::engine::solver::{FirstCosts, solver_with};
use crate::engine::{Budget, Meter};
use crate::rng::Rng;
use crate::rules::{Board, Rules, Size};

/// Where the walk starts: a guess by hand.
const GUESS: FirstCosts = [Costs {
    attacker_blocks: 0.5,
    forcing: 1.5,
    defender_builds: 0.4,
    win: 160.0,
    least_promise: 0.07,
    hold: 10.0,
    gain: 1.25,
    break_through: 20.0,
    held: 60.0,
    slack: 0.3,
    most_potential: 3.5,
    counter: 0.1,
    hold_if_forcing: 1.0,
    held_if_forcing: 1.0,
}; 2];

/// Each constant, with the most by which a step changes it as a share of it. Scales take the
/// largest steps.
fn constants(costs: &mut Costs) -> [(&mut f32, f32); 14] {
    [
        (&mut costs.attacker_blocks, 0.6),
        (&mut costs.forcing, 0.5),
        (&mut costs.defender_builds, 0.6),
        (&mut costs.win, 2.0),
        (&mut costs.least_promise, 1.0),
        (&mut costs.hold, 2.0),
        (&mut costs.gain, 0.5),
        (&mut costs.break_through, 2.0),
        (&mut costs.held, 2.0),
        (&mut costs.slack, 0.7),
        (&mut costs.most_potential, 0.3),
        (&mut costs.counter, 1.0),
        (&mut costs.hold_if_forcing, 2.0),
        (&mut costs.held_if_forcing, 2.0),
    ]
}

/// Rows, columns and k, and the moves so far as indices of cells.
type Opening = (usize, usize, usize, &'static [usize]);

/// For each set of costs, positions whose proofs depend mostly on it, the cheapest first. A board
/// and its transpose are searched in different orders, which averages out some luck.
const OPENINGS: [&[Opening]; 2] = [
    &[(8, 4, 4, &[]), (4, 8, 4, &[]), (9, 4, 4, &[]), (4, 9, 4, &[])],
    &[
        (7, 7, 5, &[]),
        (9, 6, 5, &[]),
        (8, 7, 5, &[]),
        (7, 8, 5, &[]),
        (8, 8, 5, &[9, 36, 21, 28]),
        (8, 8, 5, &[27, 36, 20]),
        (8, 8, 5, &[18, 36, 35]),
    ],
];

/// The best constants after this many steps for each set. Each gain goes to standard error.
pub(super) fn fit(steps: usize, seed: u64) -> FirstCosts {
    let (mut rng, mut best) = (Rng::new(Some(seed)), GUESS);
    // Maker-Breaker rules are tried first on every board, so their costs are settled first.
    for set in [1, 0] {
        let boards: Vec<Board> = OPENINGS[set].iter().map(board).collect();
        let mut least: Vec<u64> =
            boards.iter().map(|board| nodes(board, best, u64::MAX).expect("a proof")).collect();
        eprintln!("start: {least:?} nodes");
        for step in 1..=steps {
            let mut tried = best;
            for _ in 0..2 {
                let mut constants = constants(&mut tried[set]);
                let (constant, width) = &mut constants[rng.below(constants.len())];
                **constant *= (1.0 + *width * rng.below(1001) as f32 / 1000.0)
                    .powi(1 - 2 * rng.below(2) as i32);
            }
            if let Some(fewer) = improves(&boards, tried, &least) {
                (best, least) = (tried, fewer);
                eprintln!("step {step}: {least:?} nodes with {:?}", best[set]);
            }
        }
    }
    best
}

/// The nodes for each board, if their product is below that of `least`. A step is given up as soon
/// as the product so far is half as large again.
fn improves(boards: &[Board], costs: FirstCosts, least: &[u64]) -> Option<Vec<u64>> {
    let (mut counts, mut ratio) = (Vec::new(), 1.0);
    for (board, &least) in boards.iter().zip(least) {
        let count = nodes(board, costs, (1.5 * least as f64 / ratio) as u64)?;
        ratio *= count as f64 / least as f64;
        counts.push(count);
    }
    (ratio < 1.0).then_some(counts)
}

/// The nodes that a proof takes, if no more than about `most`.
fn nodes(board: &Board, costs: FirstCosts, most: u64) -> Option<u64> {
    let mut solver =
        solver_with(board.rules().positional().expect("the rules are plain"), 1, 1 << 30, costs);
    let meter = &mut Meter::new(Budget::nodes(most));
    solver.solve(board, meter).map(|_| meter.nodes())
}

fn board(&(rows, cols, k, moves): &Opening) -> Board {
    let size = Size::new(rows, cols).expect("a size");
    let empty = Board::new(Rules::new(size).with_k(k).expect("a game"));
    moves.iter().fold(empty, |board, &cell| board.play_next(size.cell(cell)).expect("a legal move"))
}
