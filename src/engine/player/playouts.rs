//! Monte Carlo playouts with sequential halving, for three or more players.
//!
//! Nothing can be proved here, and a search that trusts the others to block for it is soon
//! let down. So each likely move is played out many times against players who sometimes
//! fail to block, and the move that does best is chosen.

use std::cmp::Reverse;

use super::heuristics;
use crate::engine::Meter;
use crate::engine::boards::{LineBoard, first_filled, shuffled};
use crate::rng::Rng;

// These were set by hand.

/// The moves to start with. The worse half is dropped at the end of each stage.
const CANDIDATES: usize = 8;
const STAGES: u32 = 3;
/// A playout is judged by its lines after this many rounds.
const ROUNDS: usize = 10;
/// The fixed work, in cells looked at.
const WORK: u64 = 12_000_000;

/// The score of a win at once.
const WIN: u64 = 1 << 16;

pub(super) fn choose(board: &mut LineBoard, meter: &mut Meter, rng: &mut Rng) -> usize {
    let sensible = first_filled([board.wins(), board.safe_moves(), board.legal()]);
    let cells = board.ordered(shuffled(sensible, rng));
    if cells.len() == 1 || board.wins().contains(cells[0]) {
        return cells[0];
    }
    let mut totals: Vec<(usize, u64)> =
        cells.into_iter().take(CANDIDATES).map(|cell| (cell, 0)).collect();
    // A nearly full board has few games to try.
    let most_work = WORK.min(1000 * (board.empty().len() as u64).pow(3));
    for stage in 1..=STAGES {
        let work = (most_work * u64::from(stage) / u64::from(STAGES)).saturating_sub(meter.nodes);
        meter.lend(meter.stage(97 * stage / STAGES, work), |meter| {
            while let Some(scores) = play_each(board, &totals, meter, rng) {
                totals.iter_mut().zip(scores).for_each(|((_, total), score)| *total += score);
            }
        });
        totals.sort_by_key(|&(_, total)| Reverse(total));
        totals.truncate(totals.len().div_ceil(2));
    }
    totals[0].0
}

/// The score of one more playout for each move, unless the meter is spent first.
fn play_each(
    board: &mut LineBoard,
    moves: &[(usize, u64)],
    meter: &mut Meter,
    rng: &mut Rng,
) -> Option<Vec<u64>> {
    // Common random numbers: each move is played out with the same ones.
    let common = Rng::new(Some(rng.below(1 << 31) as u64));
    let playout = |&(cell, _): &(usize, u64)| {
        (!meter.is_spent()).then(|| {
            let mut played = vec![cell];
            board.play(cell);
            let score = play_out(board, &mut played, common.clone());
            meter.nodes += (played.len() * (16 + board.empty().len())) as u64;
            played.into_iter().for_each(|cell| board.undo(cell));
            score
        })
    };
    moves.iter().map(playout).collect()
}

/// The score of one playout for the player who has just moved. Sooner wins count for more.
fn play_out(board: &mut LineBoard, played: &mut Vec<usize>, mut rng: Rng) -> u64 {
    let players = board.rules().player_count();
    for ply in 0..ROUNDS * players {
        let seat = ply % players;
        if !board.wins().is_empty() {
            return if seat == players - 1 { WIN - WIN * (ply / players) as u64 / 25 } else { 0 };
        }
        if board.empty().is_empty() {
            return WIN / 2 / players as u64;
        }
        let level = if seat == players - 1 { heuristics::medium } else { heuristics::easy };
        let cell = level(board, &mut rng);
        board.play(cell);
        played.push(cell);
    }
    let strength = |seat: usize| 1 + board.potential(board.in_turn(seat)) / WIN.isqrt();
    WIN / 4 * 3 * strength(players - 1) / (0..players).map(strength).sum::<u64>()
}
