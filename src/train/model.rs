//! The engine's network and policy in floating point, with their gradients.

use std::array::from_fn;

use super::samples::{Sample, sigmoid};
use crate::engine::boards::pattern::Pattern;
use crate::engine::boards::{PatternCode, Threat};
use crate::engine::search::weights::{OFFSETS, POLICY_SCALE, SCORE_SCALE, UNIT_SCALE, UNITS};
use crate::rng::Rng;

/// A combination's embedding, and then its two policies.
const ROW: usize = 2 * UNITS + 2;
const POLICY: usize = 2 * UNITS;
type Row = [f32; ROW];

/// The rows of the factors: one for each combination, each pattern, and each two patterns.
const SINGLES: usize = PatternCode::COMBINATIONS;
const PAIRS: usize = SINGLES + Pattern::COUNT;
const FACTORS: usize = PAIRS + Pattern::COUNT * Pattern::COUNT;

/// All the numbers of a model, or a gradient for each.
#[derive(Clone)]
pub(super) struct Model {
    pub rows: Vec<Row>,
    nearness: [[f32; OFFSETS]; 2],
    bias: [f32; UNITS],
    output: [f32; UNITS],
}

/// A combination's row is the sum of its factors' rows. Most of those are shared, so a
/// combination that is rare in play still gets a sensible row.
pub(super) struct Factoring(Vec<(Vec<usize>, bool)>);

impl Factoring {
    pub fn new() -> Self {
        let mut all = vec![(Vec::new(), false); PatternCode::COMBINATIONS];
        for number in 0..Pattern::COUNT.pow(4) {
            let patterns = [0, 1, 2, 3].map(|at| number / Pattern::COUNT.pow(at) % Pattern::COUNT);
            let code = PatternCode::new(patterns);
            let pairs = (0..4).flat_map(|one| {
                (0..one).map(move |other| PAIRS + patterns[one] * Pattern::COUNT + patterns[other])
            });
            if patterns.is_sorted() {
                let singles = patterns.map(|pattern| SINGLES + pattern);
                let factors = [code.combination()].into_iter().chain(singles).chain(pairs);
                // Cells far from all marks add nothing to the value, which so suits any size of board.
                all[code.combination()] = (factors.collect(), code.threat() != Threat::Little);
            }
        }
        Self(all)
    }

    /// The model whose rows are by combination.
    pub fn expand(&self, factors: &Model) -> Model {
        let mut model = Model { rows: vec![[0.0; ROW]; self.0.len()], ..*factors };
        for (row, (parts, has_value)) in model.rows.iter_mut().zip(&self.0) {
            parts.iter().for_each(|&part| add(row, &factors.rows[part]));
            row[..if *has_value { 0 } else { POLICY }].fill(0.0);
        }
        model
    }

    /// The gradient by factor, from that by combination.
    pub fn gather(&self, mut gradient: Model) -> Model {
        let mut rows = vec![[0.0; ROW]; FACTORS];
        for (row, (parts, has_value)) in gradient.rows.iter_mut().zip(&self.0) {
            row[..if *has_value { 0 } else { POLICY }].fill(0.0);
            parts.iter().for_each(|&part| add(&mut rows[part], row));
        }
        Model { rows, ..gradient }
    }
}

fn add(sum: &mut [f32], more: &[f32]) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl Model {
    pub fn zeros(rows: usize) -> Self {
        let rows = vec![[0.0; ROW]; rows];
        Self { rows, nearness: [[0.0; OFFSETS]; 2], bias: [0.0; UNITS], output: [0.0; UNITS] }
    }

    /// Factors that know only that a stronger pattern is better.
    pub fn first_guess(rng: &mut Rng) -> Self {
        let mut model = Self::zeros(FACTORS);
        let mut noise = |width: f32| (rng.below(2001) as f32 / 1000.0 - 1.0) * width;
        for pattern in Pattern::Two as usize..Pattern::COUNT {
            let row = &mut model.rows[SINGLES + pattern];
            let rank = (pattern - Pattern::WidestOne as usize) as f32;
            row.iter_mut().for_each(|number| *number = noise(0.001 * rank * rank));
            (row[0], row[UNITS]) = (0.002 * rank * rank, -0.0015 * rank * rank);
            (row[POLICY], row[POLICY + 1]) = (0.04 * rank * rank, 0.03 * rank * rank);
        }
        model.output = from_fn(|unit| if unit == 0 { 1.0 } else { [0.3, -0.3][unit % 2] });
        model
    }

    /// In the order of [`Model::rows`], which the rest follow.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self { rows, nearness, bias, output } = self;
        [rows.as_flattened_mut(), nearness.as_flattened_mut(), bias, output].into_iter().flatten()
    }

    /// How many of [`Model::numbers`] belong to one combination alone.
    pub const UNSHARED: usize = SINGLES * ROW;

    /// Adds a sample's gradient, and returns the cross-entropies of its value and its move.
    pub fn learn(&self, sample: &Sample, gradient: &mut Self) -> [f32; 2] {
        let mut hidden = self.bias;
        for cell in &sample.cells {
            let [own, other] =
                cell.combinations.map(|combination| &self.rows[usize::from(combination)]);
            hidden = from_fn(|unit| hidden[unit] + own[unit] + other[UNITS + unit]);
        }
        let is_on = |unit: usize| f32::from(unit == 0 || hidden[unit] > 0.0);
        let active: [f32; UNITS] = from_fn(|unit| is_on(unit) * hidden[unit]);
        let value = sigmoid((0..UNITS).map(|unit| active[unit] * self.output[unit]).sum());
        let value = value.clamp(1e-6, 1.0 - 1e-6);
        let error = value - sample.target;
        let back: [f32; UNITS] = from_fn(|unit| error * is_on(unit) * self.output[unit]);
        add(&mut gradient.output, &active.map(|unit| error * unit));
        add(&mut gradient.bias, &back);
        for cell in &sample.cells {
            add(&mut gradient.rows[usize::from(cell.combinations[0])][..UNITS], &back);
            add(&mut gradient.rows[usize::from(cell.combinations[1])][UNITS..POLICY], &back);
        }

        let moves = &sample.cells[..sample.candidates];
        let logit = |at: usize, side: usize| {
            self.rows[usize::from(moves[at].combinations[side])][POLICY + side]
                + self.nearness[side][usize::from(moves[at].offsets[side])]
        };
        let odds: Vec<f32> =
            (0..moves.len()).map(|at| (logit(at, 0) + logit(at, 1)).exp()).collect();
        let total: f32 = odds.iter().sum();
        for (at, cell) in moves.iter().enumerate() {
            let error = odds[at] / total - f32::from(at == 0);
            for side in 0..2 {
                gradient.rows[usize::from(cell.combinations[side])][POLICY + side] += error;
                gradient.nearness[side][usize::from(cell.offsets[side])] += error;
            }
        }
        let of_value = -sample.target * value.ln() - (1.0 - sample.target) * (1.0 - value).ln();
        [of_value, (total / odds[0]).ln()]
    }

    /// An expanded model, as [`Weights::from_bytes`](crate::engine::search::weights::Weights::from_bytes) reads it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let parts: [(Vec<f32>, i32); 5] = [
            (self.rows.iter().flat_map(|row| &row[..POLICY]).copied().collect(), UNIT_SCALE),
            (self.rows.iter().flat_map(|row| &row[POLICY..]).copied().collect(), POLICY_SCALE),
            (self.nearness.concat(), POLICY_SCALE),
            (self.bias.into(), UNIT_SCALE),
            (self.output.into(), SCORE_SCALE),
        ];
        let numbers = parts.into_iter().flat_map(|(numbers, scale)| {
            numbers.into_iter().map(move |number| (number * scale as f32).round() as i16)
        });
        numbers.flat_map(i16::to_le_bytes).collect()
    }
}
