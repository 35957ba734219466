//! `ttt new`

use crate::cli::rule_flags::{First, RuleFlags};
use crate::cli::{Failure, Output};
use crate::rules::{Board, Chance};

const EXAMPLE: &str = "ttt new --size 4x5 -k 3 --symbols a,b,c | ttt show";
const NOTES: &str = "The board line holds the rules, so no later command needs these flags.";

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, EXAMPLE))]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    /// Who moves first: a player's number, or random [default: 1]
    #[arg(long, value_name = "P", value_parser = First::number_or("random"))]
    first: Option<First>,
    /// Deal the symbols to the players at random
    #[arg(long)]
    shuffle_symbols: bool,
    /// How many boards to print
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,
    /// Make the random choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let (mut rules, mut symbols) =
            self.rules.settings(self.first).resolve().map_err(Failure::new)?;
        let players = rules.player_count();
        let mut chance = Chance::new(self.seed);
        for _ in 0..self.count {
            if self.first == Some(First::Open) {
                rules = rules.with_first_number(1 + chance.below(players)).map_err(Failure::new)?;
            }
            if self.shuffle_symbols {
                symbols = symbols.shuffled(players, &mut chance);
            }
            out.board(&Board::empty(rules, symbols.clone()));
            out.end_answer()?;
        }
        Ok(())
    }
}
