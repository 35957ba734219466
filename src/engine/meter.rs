//! The work of a running search, and where it stops.
//!
//! Nothing else in the engine reads the clock, and this does so only for a budget of time.
//! Fixed work therefore repeats on any machine, and runs where there is no clock.

use std::time::{Duration, Instant};

use super::Budget;

/// It gets the count of nodes now and then. Returning false abandons the search.
type Watcher<'a> = &'a mut dyn FnMut(u64) -> bool;

/// Every search counts its nodes here, and asks now and then whether it has to stop.
pub(crate) struct Meter<'a> {
    nodes: u64,
    limit: Limit,
    /// When it started and how long it has, if its budget is one of time.
    clock: Option<(Instant, Duration)>,
    watcher: Option<Watcher<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Limit {
    nodes: u64,
    deadline: Option<Instant>,
}

impl Limit {
    const NONE: Self = Self { nodes: u64::MAX, deadline: None };

    /// The sooner of this limit and the end of a `budget` that starts now, at a count of `nodes`.
    /// A time too far off for the clock is no limit.
    fn within(self, budget: Budget, nodes: u64) -> Self {
        let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
        Self {
            nodes: self.nodes.min(nodes.saturating_add(budget.nodes)),
            deadline: self.deadline.into_iter().chain(deadline).min(),
        }
    }
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget) -> Self {
        let clock = budget.time.map(|time| (Instant::now(), time));
        Self { nodes: 0, limit: Limit::NONE.within(budget, 0), clock, watcher: None }
    }

    pub fn watched(budget: Budget, watcher: Watcher<'a>) -> Self {
        Self { watcher: Some(watcher), ..Self::new(budget) }
    }

    /// The positions looked at so far. One that is slow to analyse counts as several.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Whether the search has to stop. This may read the clock, so it is not for every node.
    pub fn is_spent(&mut self) -> bool {
        self.watcher.as_mut().is_some_and(|goes_on| !goes_on(self.nodes))
            || self.nodes >= self.limit.nodes
            || self.time_left() == Some(Duration::ZERO)
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.limit.deadline?.saturating_duration_since(Instant::now()))
    }

    /// Runs a search on at most `budget` of what is left.
    pub fn lend<T>(&mut self, budget: Budget, search: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.limit;
        self.limit = whole.within(budget, self.nodes);
        let found = search(self);
        self.limit = whole;
        found
    }

    /// The budget for one stage of the work: until `percent` of the whole time has passed, or
    /// `nodes` where the work is fixed.
    pub fn stage(&self, percent: u32, nodes: u64) -> Budget {
        self.clock.map_or(Budget::nodes(nodes), |(start, time)| {
            Budget::time((time / 100 * percent).saturating_sub(start.elapsed()))
        })
    }
}
