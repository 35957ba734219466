//! The terminal game. `session` is a state machine that does no I/O, and `frontend` drives it.

pub(crate) mod config;
pub(crate) mod folders;
pub(crate) mod frontend;
pub(crate) mod log;
pub(crate) mod questions;
mod saved;
mod seated;
pub(crate) mod session;
pub(crate) mod store;
mod words;
