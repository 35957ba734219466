//! Working out the plan that flags left open.
//!
//! Every plan that the sample suggests is tried by the strict reader, and one is accepted only if no
//! other reads the sample differently. Plans are never ranked.

mod advice;
mod columns;
mod layout;
mod plans;
mod settle;
mod trial;

use super::error::{Error, fault};
use super::plan::{Format, Plan};
use super::text::Source;

/// The plan for a file, with a message about what it leaves out.
pub(crate) fn sniff(source: &mut Source, flags: &Plan) -> Result<(Plan, trial::Note), Error> {
    let trial = settle::settle(source, flags)?;
    let Some((line, problem)) = &trial.fault else {
        // Tags name the format, but not always the size.
        if trial.plan.format == Some(Format::Pos) && flags.format.is_none() {
            return Err(fault(trial.line(), format!("{} --from pos", advice::MOVE_LISTS)));
        }
        return Ok((trial.plan, trial.note));
    };
    match advice::advise(source, flags, problem, &trial)? {
        Some(cause) => Err(fault(*line, cause)),
        None if trial.entries.is_empty() => Err(fault(*line, problem.clone())),
        // The boards before a bad record are printed, and the reader then meets it again.
        None => Ok((trial.plan, trial.note)),
    }
}
