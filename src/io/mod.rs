//! Input, output and failure, as every command has them.

pub(crate) mod colour;
pub(crate) mod failure;
pub(crate) mod input;
mod output;
mod progress;
pub(crate) mod stream;
pub(crate) mod table;

pub(crate) use failure::{Failure, Place};
pub(crate) use input::Inputs;
pub(crate) use output::Output;
pub(crate) use stream::{Filter, Item};
