//! How long a search may go on.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// What a search may spend. The clock starts when the search does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Budget {
    /// As long as it takes.
    pub const UNLIMITED: Self = Self { time: None, nodes: None };

    /// This much time.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), nodes: None }
    }

    /// About this many positions, which gives the same answer on any machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { time: None, nodes: Some(nodes) }
    }

    /// Starts the clock. A time too far off for it is no limit.
    pub(crate) fn start(self) -> Limit {
        self.start_at(0)
    }

    /// As [`Budget::start`], for a search that has counted `nodes` already.
    pub(crate) fn start_at(self, nodes: u64) -> Limit {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Limit {
            deadline,
            nodes: self.nodes.map(|more| nodes.saturating_add(more)),
            interrupt: None,
        }
    }

    /// This percentage of it.
    pub(crate) fn share(self, percent: u32) -> Self {
        Self {
            time: self.time.map(|time| time / 100 * percent),
            nodes: self.nodes.map(|nodes| nodes / 100 * u64::from(percent)),
        }
    }
}

/// Where a running search stops: at a moment, at a count of nodes, at both or at neither.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limit {
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
    /// Another thread sets this to stop it sooner.
    pub interrupt: Option<&'static AtomicBool>,
}

impl Limit {
    /// This limit, but no later than at `nodes`.
    pub fn at_most(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))), ..self }
    }

    /// This limit, for a search whose count leaves out this many nodes.
    pub fn less(self, nodes: u64) -> Self {
        Self { nodes: self.nodes.map(|own| own.saturating_sub(nodes)), ..self }
    }

    pub fn is_reached(self, nodes: u64) -> bool {
        self.nodes.is_some_and(|limit| nodes >= limit)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
            || self.interrupt.is_some_and(|flag| flag.load(Relaxed))
    }
}

/// What one move of the computer's may cost.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub start: Instant,
    /// Without it the work is fixed.
    pub time: Option<Duration>,
    /// Cuts the time short. Fixed work is never cut, so that it repeats.
    pub interrupt: Option<&'static AtomicBool>,
}

impl Effort {
    /// The limit of one stage: `percent` of the move's time from its start, or
    /// `nodes` where the work is fixed.
    pub fn until(self, percent: u32, nodes: u64) -> Limit {
        match self.time {
            Some(time) => Limit {
                deadline: self.start.checked_add(time / 100 * percent),
                nodes: None,
                interrupt: self.interrupt,
            },
            None => Limit::default().at_most(nodes),
        }
    }
}
