//! What the rules say beyond sizes and counts.

/// What wins, where a mark may go, and the board's shape.
///
/// Code that depends on one of these matches on it without a wildcard, so that a new value
/// fails to compile wherever it has not been thought of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(crate) goal: Goal,
    pub(crate) placement: Placement,
    pub(crate) shape: Shape,
}

/// What a line does to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// k or more in a row win.
    AtLeast,
}

/// Where a mark may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Placement {
    Anywhere,
}

/// Where a line may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Flat,
}

impl Variant {
    pub const PLAIN: Self =
        Self { goal: Goal::AtLeast, placement: Placement::Anywhere, shape: Shape::Flat };
}
