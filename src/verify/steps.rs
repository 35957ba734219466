//! The steps of a proof: how they are kept, and what differs between the versions of the format.

use super::inference::Verdict;
use crate::rules::{Board, Outcome, Player};

/// The steps of one proof that have been checked. A step can cite only these, so there is no cycle.
pub(super) trait Steps {
    fn count(&self) -> usize;

    /// Whether one more step fits, if all may take this many bytes.
    fn make_room(&mut self, memory: usize) -> bool;

    /// Checks the words of a step that come after its number, and keeps it.
    fn step(&mut self, goal: &str, cells: &str, answers: &[&str]) -> Verdict<()>;

    /// Checks that `player` can force the `claimed` result on `board`.
    fn conclude(
        &self,
        board: &Board,
        player: Player,
        claimed: Outcome,
        answer: &str,
    ) -> Verdict<()>;
}

/// What each checked step has shown, in the steps' order.
pub(super) struct Checked<T>(Vec<T>);

impl<T> Checked<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// As [`Steps::make_room`].
    pub fn make_room(&mut self, memory: usize) -> bool {
        size_of_val(&self.0[..]) < memory && self.0.try_reserve(1).is_ok()
    }

    pub fn push(&mut self, shown: T) {
        self.0.push(shown);
    }

    /// The step that `@N` names. Steps count from 1.
    pub fn cited(&self, text: &str) -> Option<&T> {
        let number: usize = text.strip_prefix('@')?.parse().ok()?;
        self.0.get(number.checked_sub(1)?)
    }
}
