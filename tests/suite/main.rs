//! Every scenario, a file a topic, in one binary so that it links once.

mod common;
mod minimax;
mod plain;

mod ai;
mod analyse;
mod board_line;
mod books;
mod bulk;
mod config;
mod conversions;
mod damage;
mod distance;
mod game_line;
mod game_plain;
#[cfg(unix)]
mod game_screen;
mod games;
mod gomocup;
mod hard_input;
mod help;
mod import;
mod import_facts;
mod import_faults;
mod import_games;
mod import_plans;
mod layers;
mod league;
mod manual;
mod matches;
mod names;
mod open_wins;
mod order;
mod places;
#[cfg(unix)]
mod play_script;
mod proofs;
mod reasons;
#[cfg(unix)]
mod recipes;
mod review;
mod rules;
mod show;
mod solve;
mod stored;
mod streams;
mod strength;
#[cfg(unix)]
mod teaching;
#[cfg(unix)]
mod terminal;
mod variants;
mod verdicts;
#[cfg(windows)]
mod windows;
