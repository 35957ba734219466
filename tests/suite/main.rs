//! Every scenario, a file a topic, in one binary so that it links once.

mod common;
mod plain;

mod board_line;
mod games;
mod help;
mod play_script;
mod rules;
mod show;
mod streams;
