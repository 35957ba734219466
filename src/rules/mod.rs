//! The game itself: no input or output, no text formats.

mod bits;
mod board;
mod families;
mod game;
mod geometry;
mod grid;
mod legality;
mod player;
mod renju;
mod ruleset;
mod size;
mod stacking;
mod succession;
mod symbols;
mod symmetry;
mod validity;
mod variant;

pub(crate) use bits::{Bits, MAX_WORDS, with_words};
pub use board::{Board, IllegalMove, Outcome};
pub(crate) use families::{Family, GomokuRules, GravityRules, PlainRules};
pub use game::Game;
pub(crate) use geometry::{Lines, Track};
pub(crate) use grid::Grid;
pub(crate) use legality::{check_move, legal_among};
pub use player::Player;
pub use renju::Foul;
pub(crate) use renju::{Point, foul};
pub(crate) use ruleset::RuleParts;
pub use ruleset::{Rules, RulesError};
pub use size::{Cell, Size};
pub(crate) use symbols::{Symbol, SymbolError, Symbols, find_name};
pub(crate) use symmetry::Symmetry;
pub(crate) use validity::{Standing, Unreachable, judge};
pub use variant::Variant;
pub(crate) use variant::{Goal, Placement, Shape};
