//! What the rules say beyond sizes and counts.
//!
//! # Adding a rule
//!
//! A rule is a new value of [`Goal`], [`Placement`] or [`Shape`]. Give it a constant and a row in
//! `Variant::NAMED`. The compiler then asks for all that it must answer:
//!
//! | question | where |
//! |---|---|
//! | Do marks fall? Does a line lose? Can a mark spoil one? | `has_gravity`, `is_misere`, `lines_stay` |
//! | Does it fix the players or k? What is its usual board? | `fixed_players`, `fixed_k`, `usual_size` |
//! | May a search forget a mark that is on no live line? | `has_only_lines` |
//! | Does it take a search to tell that play can reach a board? | `needs_order_search` |
//! | Does a longer run count? Who wins by a line? | `ruleset.rs` |
//! | Where do lines run? | `geometry.rs` |
//! | Where may a mark go? | `legality.rs` |
//! | Which boards can play not reach? | `validity.rs` |
//! | Which rotations, reflections and shifts keep the game? | `symmetry.rs` |
//! | How is it told to a player? | `render/caption.rs` |
//!
//! No special search takes the new rule until it is listed in `families.rs`.

use std::fmt;

use super::Size;

/// The member of the family that is played: what wins, where a mark may go, and the board's shape.
///
/// It parses from and prints as the value of `rules=` in a board line.
///
/// ```
/// use ttt::{Board, Cell, Rules, Size, Variant};
///
/// let rules = Rules::new(Size::new(6, 7)?).with_k(4)?.with_variant(Variant::GRAVITY)?;
/// assert_eq!(Board::new(rules).legal_moves().next(), Some(Cell::new(5, 0)));
/// assert_eq!("misere,gravity".parse(), Ok(Variant::GRAVITY_MISERE));
/// # Ok::<(), ttt::RulesError>(())
/// ```
// Code that depends on an axis matches on it without a wildcard, so that a new value fails to
// compile wherever it has not been thought of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    pub(crate) goal: Goal,
    pub(crate) placement: Placement,
    pub(crate) shape: Shape,
}

/// What a line does to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// k or more in a row win.
    #[default]
    AtLeast,
    /// Just k in a row win.
    Exactly,
    /// Just k for the first player, and k or more for the second.
    Renju,
    /// k or more in a row lose.
    Misere,
}

/// Where a mark may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Placement {
    #[default]
    Anywhere,
    /// On the lowest empty cell of a column.
    Gravity,
    /// Anywhere, but the first player may not commit a [`Foul`](super::Foul).
    Renju,
}

/// Where a line may run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    #[default]
    Flat,
    Torus,
}

impl Variant {
    /// k or more in a row win, and any empty cell may be marked.
    pub const PLAIN: Self =
        Self { goal: Goal::AtLeast, placement: Placement::Anywhere, shape: Shape::Flat };
    /// A mark goes on the lowest empty cell of its column.
    pub const GRAVITY: Self = Self { placement: Placement::Gravity, ..Self::PLAIN };
    /// Of two players, the one who makes a line loses.
    pub const MISERE: Self = Self { goal: Goal::Misere, ..Self::PLAIN };
    /// Lines go on over the edges.
    pub const WRAP: Self = Self { shape: Shape::Torus, ..Self::PLAIN };
    /// A run of more than k does not win.
    pub const EXACT: Self = Self { goal: Goal::Exactly, ..Self::PLAIN };
    /// Five in a row, where the first player needs exactly five and has forbidden moves.
    pub const RENJU: Self = Self { goal: Goal::Renju, placement: Placement::Renju, ..Self::PLAIN };
    /// [`Variant::GRAVITY`] and [`Variant::MISERE`] together.
    pub const GRAVITY_MISERE: Self = Self { goal: Goal::Misere, ..Self::GRAVITY };
    /// [`Variant::MISERE`] and [`Variant::WRAP`] together.
    pub const MISERE_WRAP: Self = Self { goal: Goal::Misere, ..Self::WRAP };

    /// Every variant, with the names of its rules in alphabetical order.
    pub(crate) const NAMED: [(&[&str], Self); 8] = [
        (&[], Self::PLAIN),
        (&["gravity"], Self::GRAVITY),
        (&["misere"], Self::MISERE),
        (&["wrap"], Self::WRAP),
        (&["exact"], Self::EXACT),
        (&["renju"], Self::RENJU),
        (&["gravity", "misere"], Self::GRAVITY_MISERE),
        (&["misere", "wrap"], Self::MISERE_WRAP),
    ];

    pub(crate) fn names(self) -> &'static [&'static str] {
        let row = Self::NAMED.iter().find(|(_, variant)| *variant == self);
        let (names, _) = row.expect("only the named variants can be made");
        names
    }

    /// The numbers that Gomocup's protocol and its game records give to rules.
    pub(crate) const GOMOCUP_RULES: [(u64, Self); 3] =
        [(0, Self::PLAIN), (1, Self::EXACT), (4, Self::RENJU)];

    pub(crate) fn gomocup_rule(self) -> Option<u64> {
        let (number, _) = Self::GOMOCUP_RULES.into_iter().find(|&(_, variant)| variant == self)?;
        Some(number)
    }

    pub(crate) fn of_gomocup_rule(number: u64) -> Option<Self> {
        let (_, variant) = Self::GOMOCUP_RULES.into_iter().find(|&(known, _)| known == number)?;
        Some(variant)
    }
}

// The questions that every rule must answer. No match here has a wildcard.
impl Variant {
    pub(crate) fn has_gravity(self) -> bool {
        match self.placement {
            Placement::Gravity => true,
            Placement::Anywhere | Placement::Renju => false,
        }
    }

    pub(crate) fn is_misere(self) -> bool {
        match self.goal {
            Goal::Misere => true,
            Goal::AtLeast | Goal::Exactly | Goal::Renju => false,
        }
    }

    /// Whether a line is still one after any more marks. An overline may have been a line before its last mark.
    #[inline]
    pub(crate) fn lines_stay(self) -> bool {
        match self.goal {
            Goal::AtLeast | Goal::Misere => true,
            Goal::Exactly | Goal::Renju => false,
        }
    }

    /// Whether only the live lines matter, so that the general search may forget a mark that is
    /// on none of them. This is false where such a mark can make an overline or a foul.
    ///
    /// False is always sound. Plain rules give false, as they have a search of their own.
    #[inline]
    pub(crate) fn has_only_lines(self) -> bool {
        let has_fouls = match self.placement {
            Placement::Anywhere | Placement::Gravity => false,
            Placement::Renju => true,
        };
        match self.shape {
            Shape::Flat | Shape::Torus => self.lines_stay() && !has_fouls && self != Self::PLAIN,
        }
    }

    /// Whether a board can pass the quick test of validity although no order of moves leads to it.
    #[inline]
    pub(crate) fn needs_order_search(self) -> bool {
        let restricts_moves = match self.placement {
            Placement::Anywhere => false,
            Placement::Gravity | Placement::Renju => true,
        };
        match self.shape {
            Shape::Flat | Shape::Torus => !self.lines_stay() || restricts_moves,
        }
    }

    /// The number of players, if the variant fixes it.
    pub(crate) fn fixed_players(self) -> Option<usize> {
        match self.goal {
            Goal::AtLeast | Goal::Exactly => None,
            Goal::Renju | Goal::Misere => Some(2),
        }
    }

    /// The length of a line, if the variant fixes it.
    pub(crate) fn fixed_k(self) -> Option<usize> {
        match self.placement {
            Placement::Anywhere | Placement::Gravity => None,
            Placement::Renju => Some(5),
        }
    }

    /// The board that it is usually played on, where that is not the default.
    pub(crate) fn usual_size(self) -> Option<Size> {
        match self.placement {
            Placement::Gravity => Some(Size::CONNECT_FOUR),
            Placement::Anywhere | Placement::Renju => match self.goal {
                Goal::Exactly | Goal::Renju => Some(Size::GOMOKU),
                Goal::AtLeast | Goal::Misere => None,
            },
        }
    }

    /// The k that it is usually played with on this board, where that may not be the default.
    pub(crate) fn usual_k(self, size: Size) -> Option<usize> {
        if self.has_gravity() { Some(size.rows().min(size.cols()).min(4)) } else { self.fixed_k() }
    }
}

/// Prints `plain`, or the names of its rules with commas between.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.names().is_empty() { f.pad("plain") } else { f.pad(&self.names().join(",")) }
    }
}
