//! Choosing a move by search, in a game of two players.

mod alpha_beta;
mod evaluation;
mod ordering;
mod root;
mod table;
mod vcf;

pub(crate) use alpha_beta::AlphaBeta;
pub(crate) use ordering::candidates;
pub(crate) use root::Analysis;

/// For the mover. A forced win `n` plies from the root scores `WIN - n`.
pub(crate) type Score = i32;
pub(crate) const WIN: Score = 30_000;
/// Scores beyond this are forced results; no evaluation reaches it.
pub(crate) const FORCED: Score = WIN - 1000;

/// In eighths of a ply, so that a move with few alternatives can cost less than one.
type Depth = i32;
const PLY: Depth = 8;
