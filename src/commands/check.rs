//! `ttt check`

use std::io::Write;

use serde_json::json;

use super::help::notes;
use crate::io::{Failure, Filter, Inputs, Item, Output, Place};
use crate::notation::json::Object;
use crate::notation::trim;
use crate::rules::Order;

const FILTER: Filter = Filter { example: "echo 'XO./.X./...' | ttt check", needs_board: false };
const NOTES: &str = "\
A board is valid if legal play can reach it. Unlike other filters, check goes on
past a bad line; it exits 1 if there was one, or one that it could not decide.";
const UNKNOWN: &str =
    "could not tell, within the search's bound, whether play can reach this board";
const NO_ORDER: &str =
    "play cannot reach this board: no order of legal moves puts these marks where they are";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, FILTER.example))]
pub(super) struct Args {
    /// Print only the valid boards and games, say how many lines were dropped, and exit 0
    #[arg(long)]
    filter: bool,
    /// Print board, valid and error as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let mut dropped = 0_u64;
        FILTER.each_item(&self.inputs, out, |item, place, out| {
            let (game, valid, cause) = match item {
                Item::Break => return Ok(()),
                Item::Bad(cause) => (None, Some(false), Some(cause.to_string())),
                Item::Game(game) => match game.order() {
                    Order::Exists => (Some(game), Some(true), None),
                    Order::Unknown => (Some(game), None, Some(UNKNOWN.into())),
                    Order::Impossible => (None, Some(false), Some(NO_ORDER.into())),
                },
            };
            out.refused |= cause.is_some() && !self.filter;
            match (game, cause) {
                (None, _) if self.filter => dropped += 1,
                (_, cause) if self.json => report(place, valid, cause, out),
                (Some(game), _) if self.filter => out.game(game),
                (_, None) => out.line("ok"),
                (Some(_), Some(cause)) => writeln!(out, "unknown: {}", place.describe(cause))?,
                (None, Some(cause)) => writeln!(out, "invalid: {}", place.describe(cause))?,
            }
            Ok(())
        })?;
        if dropped > 0 {
            out.message(format!("dropped {dropped} invalid line(s)"));
        }
        Ok(())
    }
}

fn report(place: Place, valid: Option<bool>, error: Option<String>, out: &mut Output) {
    let in_object = place.object().and_then(|object| Object::parse(object).ok()?.line().ok());
    let board = in_object.unwrap_or_else(|| trim(&String::from_utf8_lossy(place.text)).into());
    out.json_for(place, &json!({ "board": board, "valid": valid, "error": error }));
}
