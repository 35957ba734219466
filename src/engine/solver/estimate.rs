//! First guesses at what a move will cost to prove. They steer the search and decide nothing.
//!
//! Only `+ - * /` are used, which give the same bits on any machine.

use super::numbers::Numbers;
use super::position::Side;
use crate::engine::boards::{CERTAIN, Weight};

/// The constants of [`MoveFeatures::promise`] and [`MoveFeatures::numbers`].
pub(super) struct Costs {
    /// In a move's promise: what blocking counts for the attacker.
    attacker_blocks: f32,
    /// The factor on the promise of a forcing attack.
    forcing: f32,
    /// What building counts for the defender.
    defender_builds: f32,
    /// The scale of the cost of a win after an attack.
    win: f32,
    /// What is added to the promise in that cost.
    least_promise: f32,
    /// The scale of the cost of a defence after an attack.
    hold: f32,
    /// The potential that an attack adds for each unit of promise.
    gain: f32,
    /// The scale of the cost of a win after a defence.
    break_through: f32,
    /// The scale of the cost of a defence after a defence.
    held: f32,
    /// The potential that is added there.
    slack: f32,
    /// Past this potential a defence grows no dearer.
    most_potential: f32,
    /// How much of the defender's potential is taken from the attacker's.
    counter: f32,
    /// The factor on `hold` for a forcing move.
    hold_if_forcing: f32,
    /// The factor on `held` for a forcing move.
    held_if_forcing: f32,
}

// These were fitted by a random walk downhill, to the nodes that the empty boards from 8x4 to 8x7
// and a few openings of 8x8 take to prove.
pub(super) const MAKER_MAKER: Costs = Costs {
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
};
pub(super) const MAKER_BREAKER: Costs = Costs {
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
};

/// A move, as the weights of the lines through its cell describe it.
#[derive(Clone, Copy)]
pub(super) struct MoveFeatures {
    pub mover: Side,
    /// The attacker's potential before the move, and the defender's.
    pub potential: Weight,
    pub counter: Weight,
    pub attack: Weight,
    pub defence: Weight,
    pub is_forcing: bool,
}

impl MoveFeatures {
    /// How good the move looks, in complete lines.
    pub fn promise(self, costs: &Costs) -> f32 {
        let (attack, defence) = (lines(self.attack), lines(self.defence));
        match self.mover {
            Side::Attacker => {
                (attack + costs.attacker_blocks * defence) * self.if_forcing(costs.forcing)
            }
            Side::Defender => attack + costs.defender_builds * defence,
        }
    }

    fn if_forcing(self, factor: f32) -> f32 {
        if self.is_forcing { factor } else { 1.0 }
    }

    /// The numbers of the position after the move, where the other side is to move.
    ///
    /// A defence grows steeply dearer with the potential that it has to wear down,
    /// and an attack cheaper with the strength of its move.
    pub fn numbers<const W: usize>(self, costs: &Costs) -> Numbers<W> {
        let potential = (lines(self.potential) - costs.counter * lines(self.counter)).max(0.5);
        let promise = self.promise(costs);
        let wearing_down = |potential: f32| power(potential.min(costs.most_potential).max(0.1), 11);
        if self.mover == Side::Attacker {
            let to_win = costs.win / (power(promise + costs.least_promise, 5) * potential);
            let scale = costs.hold * self.if_forcing(costs.hold_if_forcing);
            let to_hold = scale * wearing_down(potential + costs.gain * promise);
            Numbers::open(1 + to_hold as u64, 1 + to_win.min(1e7) as u64)
        } else {
            let scale = costs.held * self.if_forcing(costs.held_if_forcing);
            let to_hold = scale * wearing_down(potential - promise + costs.slack);
            Numbers::open(1 + (costs.break_through / potential) as u64, 1 + to_hold as u64)
        }
    }
}

fn lines(weight: Weight) -> f32 {
    weight as f32 / CERTAIN as f32
}

fn power(base: f32, exponent: u32) -> f32 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
