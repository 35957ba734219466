//! Fitting the model by gradient descent, with AdamW.

use super::model::{Factoring, Model};
use super::samples::Sample;
use crate::engine::boards::PatternCode;
use crate::rng::Rng;

const BATCH: usize = 1024;
/// The first step size, which falls evenly to 0.
const RATE: f32 = 0.004;
/// What a combination's own row gets of the step, and how it is drawn back to the shared rows' sum.
const UNSHARED_RATE: f32 = 0.4;
const UNSHARED_DECAY: f32 = 0.5;
/// The last of this many parts of the games is held out, to show whether the fit is real.
const PARTS: usize = 40;

/// The expanded model. Each epoch's losses go to standard error.
pub(super) fn fit(mut samples: Vec<Sample>, epochs: usize) -> Model {
    let (mut rng, factoring) = (Rng::new(Some(1)), Factoring::new());
    let mut factors = Model::first_guess(&mut rng);
    let held_out = samples.split_off(samples.len() - samples.len() / PARTS);
    let mut moments = vec![[0.0_f32; 2]; factors.numbers().count()];
    let (steps, mut step) = (epochs * samples.len().div_ceil(BATCH), 0);
    for epoch in (1..=epochs).filter(|_| steps > 0) {
        rng.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            let mut gradient = factoring.gather(losses(&factoring.expand(&factors), batch).1);
            step += 1;
            // The first steps are short, while the moments mean little.
            let rate = RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 100.0).min(1.0);
            let numbers = factors.numbers().zip(gradient.numbers()).zip(&mut moments);
            for (at, ((number, slope), [mean, square])) in numbers.enumerate() {
                // The small constants keep a number that is seldom used from becoming subnormal, and slow.
                *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
                *square = 0.99 * *square + 0.01 * *slope * *slope + 1e-20;
                let change = *mean / (square.sqrt() + 0.1);
                let decayed = UNSHARED_RATE * (change + UNSHARED_DECAY * *number);
                *number -= rate * if at < Model::UNSHARED { decayed } else { change };
            }
        }
        let model = factoring.expand(&factors);
        let [fitted, unseen] =
            [&samples[..held_out.len()], &held_out].map(|samples| losses(&model, samples).0);
        eprintln!("epoch {epoch}: value and policy {fitted:.4?}, held out {unseen:.4?}");
    }
    factoring.expand(&factors)
}

/// The mean losses, and the sum of the gradients.
fn losses(model: &Model, samples: &[Sample]) -> ([f32; 2], Model) {
    let (mut sums, mut gradient) = ([0.0; 2], Model::zeros(PatternCode::COMBINATIONS));
    for sample in samples {
        let losses = model.learn(sample, &mut gradient);
        sums = [0, 1].map(|at| sums[at] + losses[at]);
    }
    (sums.map(|sum| sum / samples.len() as f32), gradient)
}
