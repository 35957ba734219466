//! The terminal game. `session` is a state machine that does no I/O, and `frontend` drives it.

pub(crate) mod config;
#[cfg(feature = "cli")]
pub(crate) mod folders;
#[cfg(feature = "cli")]
pub(crate) mod frontend;
#[cfg(feature = "cli")]
pub(crate) mod log;
#[cfg(feature = "cli")]
pub(crate) mod questions;
#[cfg(feature = "cli")]
mod saved;
#[cfg(feature = "cli")]
mod seated;
#[cfg(feature = "cli")]
pub(crate) mod session;
#[cfg(feature = "cli")]
pub(crate) mod store;
#[cfg(feature = "cli")]
mod words;
