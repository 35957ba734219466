//! Drawings of boards, onto any writer.

mod palette;
pub(crate) mod text;
