//! Matches between bots, and both sides of the Gomocup protocol.

mod answer;
pub(crate) mod bot;
pub(crate) mod entrants;
mod every;
pub(crate) mod every_report;
pub(crate) mod gomocup;
mod jobs;
mod kept;
mod process;
pub(crate) mod referee;
pub(crate) mod schedule;
pub(crate) mod scoreboard;
pub(crate) mod standings;
pub(crate) mod statistics;
mod transcript;
