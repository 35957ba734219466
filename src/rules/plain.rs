//! The proof that some rules are the plain game's.

use std::ops::Deref;

use super::{Goal, Placement, Rules, Shape, Variant};

/// Rules under which any empty cell may be marked, lines stop at the edge, a line once made
/// stays, and no mark ever hurts its owner. Code that relies on any of that asks for this type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlainRules(Rules);

impl Rules {
    /// The only way to [`PlainRules`].
    #[inline]
    pub(crate) fn plain(self) -> Option<PlainRules> {
        let Variant { goal, placement, shape } = self.variant();
        match (goal, placement, shape) {
            (Goal::AtLeast, Placement::Anywhere, Shape::Flat) => Some(PlainRules(self)),
            (Goal::Exactly | Goal::Renju | Goal::Misere, ..)
            | (_, Placement::Gravity | Placement::Renju, _)
            | (.., Shape::Torus) => None,
        }
    }
}

impl Deref for PlainRules {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.0
    }
}
