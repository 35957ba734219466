//! Input, output and failure, as every command has them.

pub(crate) mod colour;
mod failure;
pub(crate) mod input;
mod output;
mod progress;
pub(crate) mod stream;
pub(crate) mod table;

pub(crate) use failure::{Failure, Place, fail, in_file};
pub(crate) use input::Inputs;
pub(crate) use output::Output;
pub(crate) use stream::{Filter, Item};
