//! Drawings of boards, onto any writer.

pub(crate) mod palette;
pub(crate) mod svg;
pub(crate) mod text;

/// What a drawing shows besides the marks.
#[derive(Clone, Copy)]
pub(crate) struct Labels {
    /// The numbers of the rows and columns.
    pub coords: bool,
    /// Each empty cell's position, from 1.
    pub numbers: bool,
}
