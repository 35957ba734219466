//! The page, what it asks of the library, and `ttt-web`, which serves it.
//!
//! The page runs two filters as WebAssembly. Each reads one question as JSON and prints one answer.
//! They are WASI programs, so the library has its clock and its input unchanged. wasm-bindgen would
//! add a tool that must be installed at just the crate's version, for an interface of one string.

#[cfg(feature = "page")]
pub(crate) mod filter;
#[cfg(feature = "page")]
mod new_game;
#[cfg(feature = "page")]
pub(crate) mod rules;
#[cfg(feature = "page")]
pub(crate) mod search;
#[cfg(feature = "web")]
pub(crate) mod server;
#[cfg(feature = "page")]
mod view;
