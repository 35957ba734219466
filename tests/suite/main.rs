//! Every scenario, a file a topic, in one binary so that it links once.

mod common;
mod minimax;
mod plain;

mod ai;
mod board_line;
mod bulk;
mod games;
mod gomocup;
mod hard_input;
mod help;
mod import;
mod play_script;
mod rules;
mod show;
mod solve;
mod streams;
mod terminal;
