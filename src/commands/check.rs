//! `ttt check`

use std::io::Write;

use serde::Serialize;

use super::help::notes;
use crate::io::{Failure, Filter, Inputs, Item, Output, Place};
use crate::notation::json::Object;
use crate::notation::{ParseError, trim};
use crate::rules::{Order, Unreachable};

const FILTER: Filter = Filter { example: "echo 'XO./.X./...' | ttt check", needs_board: false };
const NOTES: &str = "\
A board is valid if legal play can reach it. Unlike other filters, check goes on
past a bad line; it exits 1 if there was one, or one that it could not decide.";
const UNKNOWN: &str =
    "could not tell, within the search's bound, whether play can reach this board";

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
            let order = if let Item::Game(game) = &item { game.order() } else { Order::Exists };
            let item = match order {
                Order::Impossible => Item::Bad(ParseError::new(Unreachable::NoOrder).into()),
                Order::Exists | Order::Unknown => item,
            };
            match (item, self.filter) {
                (Item::Game(_), is_filter)
                    if order == Order::Unknown && (self.json || !is_filter) =>
                {
                    if self.json {
                        report(place, None, Some(UNKNOWN.into()), out);
                    } else {
                        writeln!(out, "unknown: {}", place.describe(UNKNOWN))?;
                    }
                    if !is_filter {
                        out.refuse();
                    }
                }
                (Item::Game(_), _) if self.json => report(place, Some(true), None, out),
                (Item::Game(game), true) => out.game(game),
                (Item::Game(_), false) => out.line("ok"),
                (Item::Break, _) => {}
                (Item::Bad(_), true) => dropped += 1,
                (Item::Bad(cause), false) => {
                    if self.json {
                        report(place, Some(false), Some(cause.to_string()), out);
                    } else {
                        writeln!(out, "invalid: {}", place.describe(cause))?;
                    }
                    out.refuse();
                }
            }
            Ok(())
        })?;
        if dropped > 0 {
            out.message(format_args!("dropped {dropped} invalid line(s)"));
        }
        Ok(())
    }
}

fn report(place: Place, valid: Option<bool>, error: Option<String>, out: &mut Output) {
    #[derive(Serialize)]
    struct Report {
        board: String,
        valid: Option<bool>,
        error: Option<String>,
    }
    let in_object = place.object().and_then(|object| Object::parse(object).ok()?.line().ok());
    let board = in_object.unwrap_or_else(|| trim(&String::from_utf8_lossy(place.text)).into());
    out.json_for(place, &Report { board, valid, error });
}
