//! How long a search may go on.

use std::time::Duration;

/// What a search may spend. The clock starts when the search does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub(super) time: Option<Duration>,
    pub(super) nodes: u64,
}

impl Budget {
    /// As long as it takes.
    pub const UNLIMITED: Self = Self { time: None, nodes: u64::MAX };

    /// This much time.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), nodes: u64::MAX }
    }

    /// About this many positions, which gives the same answer on any machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { time: None, nodes }
    }

    /// This percentage of it.
    pub(crate) fn share(self, percent: u32) -> Self {
        Self {
            time: self.time.map(|time| time / 100 * percent),
            nodes: self.nodes / 100 * u64::from(percent),
        }
    }
}
