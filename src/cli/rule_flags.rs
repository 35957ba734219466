//! The flags that say which game to play.

use crate::notation::{Settings, parse_symbols, parse_variant};
use crate::rules::{Size, Symbol, Variant};

/// A `Vec` that clap takes as one value, not as a flag to repeat.
type SymbolList = Vec<Symbol>;

// `--first` is not here: each command has its own word for "you choose".
#[derive(clap::Args)]
pub(super) struct RuleFlags {
    /// Rows and columns, each 3 to 20 [default: 3]
    #[arg(long, value_name = "N|RxC", value_parser = Settings::parse_size)]
    size: Option<Size>,
    /// Marks in a row that win [default: the smallest of rows, columns and 5]
    #[arg(short, long, value_name = "N")]
    k: Option<usize>,
    /// plain, gravity (on 6x7, k 4), misere, wrap, exact or renju (on 15x15); misere combines with gravity or wrap
    #[arg(long, value_name = "NAME", value_parser = parse_variant)]
    rules: Option<Variant>,
    /// How many play, 2 to 6 [default: as many as --symbols, else 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// One character for each player [default: X,O,★,◆,▲,●]
    #[arg(long, value_name = "A,B,...", value_parser = parse_symbols)]
    symbols: Option<SymbolList>,
}

impl RuleFlags {
    pub fn settings(&self, first: Option<First>) -> Settings {
        let first = match first {
            Some(First::Player(number)) => Some(number),
            Some(First::Open) | None => None,
        };
        let Self { size, k, rules, players, ref symbols } = *self;
        Settings { size, k, variant: rules, players, first, symbols: symbols.clone() }
    }
}

/// The value of `--first`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum First {
    Player(usize),
    /// Left to the command to choose, board by board.
    Open,
}

impl First {
    /// A parser of a player's number, or of `word` for [`First::Open`].
    pub fn number_or(word: &'static str) -> impl Fn(&str) -> Result<Self, String> + Clone {
        move |text| match text.parse() {
            Ok(number) => Ok(Self::Player(number)),
            Err(_) if text == word => Ok(Self::Open),
            Err(_) => Err(format!("give a player's number, or {word}")),
        }
    }
}
