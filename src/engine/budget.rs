//! How long a search may go on.

use std::time::{Duration, Instant};

/// A limit by the clock, by counted work, by both or by neither.
///
/// A limit on work alone gives the same answer on any machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
}

impl Budget {
    /// This much time from now. A time too far off for the clock is no limit.
    pub fn time(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), nodes: None }
    }

    pub fn is_spent(self, nodes: u64) -> bool {
        self.nodes.is_some_and(|limit| nodes >= limit)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
