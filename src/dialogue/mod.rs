//! Conversations as state machines: lines in, replies out. No terminal and no clock.

pub(crate) mod game;
pub(crate) mod gomocup;
