//! Proofs that some rules belong to a family, for code that is sound only within it.

use std::ops::Deref;

use super::{Goal, Placement, Rules, Shape, Variant};

/// Rules under which any empty cell may be marked, lines stop at the edge, a line once made
/// stays, and no mark ever hurts its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlainRules(Rules);

/// Plain rules, perhaps on a torus: a positional game, in which only the set of lines matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PositionalRules(Rules);

/// Plain rules, or those of tournaments: a run may have to be exact, and a move may be a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GomokuRules(Rules);

/// Plain rules, but for marks that fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GravityRules(Rules);

/// The narrowest family of some rules.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Plain(PlainRules),
    Torus(PositionalRules),
    Tournament(GomokuRules),
    Gravity(GravityRules),
    Other,
}

impl Rules {
    /// The only way to the types above.
    #[inline]
    pub(crate) fn family(self) -> Family {
        let Variant { goal, placement, shape } = self.variant();
        match (goal, placement, shape) {
            (Goal::AtLeast, Placement::Anywhere, Shape::Flat) => Family::Plain(PlainRules(self)),
            (Goal::AtLeast, Placement::Anywhere, Shape::Torus) => {
                Family::Torus(PositionalRules(self))
            }
            (Goal::AtLeast, Placement::Gravity, Shape::Flat) => Family::Gravity(GravityRules(self)),
            (Goal::Exactly, Placement::Anywhere, Shape::Flat)
            | (Goal::Renju, Placement::Renju, Shape::Flat) => Family::Tournament(GomokuRules(self)),
            (Goal::Misere, ..)
            | (.., Shape::Torus)
            | (Goal::AtLeast | Goal::Exactly, Placement::Renju, _)
            | (Goal::Exactly | Goal::Renju, Placement::Gravity, _)
            | (Goal::Renju, Placement::Anywhere, _) => Family::Other,
        }
    }

    #[inline]
    pub(crate) fn plain(self) -> Option<PlainRules> {
        if let Family::Plain(rules) = self.family() { Some(rules) } else { None }
    }

    pub(crate) fn gomoku(self) -> Option<GomokuRules> {
        match self.family() {
            Family::Plain(rules) => Some(rules.into()),
            Family::Tournament(rules) => Some(rules),
            Family::Torus(_) | Family::Gravity(_) | Family::Other => None,
        }
    }

    pub(crate) fn positional(self) -> Option<PositionalRules> {
        match self.family() {
            Family::Plain(rules) => Some(rules.into()),
            Family::Torus(rules) => Some(rules),
            Family::Tournament(_) | Family::Gravity(_) | Family::Other => None,
        }
    }
}

impl From<PlainRules> for GomokuRules {
    fn from(rules: PlainRules) -> Self {
        Self(rules.0)
    }
}

impl From<PlainRules> for PositionalRules {
    fn from(rules: PlainRules) -> Self {
        Self(rules.0)
    }
}

macro_rules! are_rules {
    ($($Family:ty)*) => {$(
        impl Deref for $Family {
            type Target = Rules;

            fn deref(&self) -> &Rules {
                &self.0
            }
        }
    )*};
}

are_rules!(PlainRules PositionalRules GomokuRules GravityRules);
