//! Conversations as state machines: lines in, replies out. No terminal, and only the
//! engine reads a clock.

pub(crate) mod commentary;
pub(crate) mod config;
pub(crate) mod game;
pub(crate) mod gomocup;
pub(crate) mod referee;
pub(crate) mod report_card;
pub(crate) mod table;
