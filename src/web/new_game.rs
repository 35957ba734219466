//! The page's form for a new game, judged in that form's own terms.

use serde::Deserialize;

use super::filter::{self, Refused, Reply};
use super::view::view;
use crate::notation::parse_variant;
use crate::rng::Rng;
use crate::rules::{Board, Game, Player, Rules, RulesError, Size, Symbol, Symbols, Variant};

#[derive(Deserialize)]
pub(super) struct NewGame {
    rows: usize,
    cols: usize,
    k: usize,
    #[serde(default)]
    rules: Vec<String>,
    symbols: Vec<String>,
    first: Option<usize>,
    #[serde(default)]
    shuffle: bool,
    seed: Option<String>,
}

impl NewGame {
    pub fn start(self) -> Reply {
        let mut rng = Rng::new(filter::seed(self.seed.as_deref())?);
        let players = self.symbols.len();
        if !(2..=Player::MAX).contains(&players) {
            return Err(Refused::in_field("players", "give a symbol for each of 2 to 6 players"));
        }
        let variant = if self.rules.is_empty() {
            Variant::PLAIN
        } else {
            parse_variant(&self.rules.join(","))?
        };
        let first = self.first.unwrap_or_else(|| 1 + rng.below(players));
        let rules = || -> Result<Rules, RulesError> {
            Rules::new(Size::new(self.rows, self.cols)?)
                .with_k(self.k)?
                .with_players(players)?
                .with_first_number(first)?
                .with_variant(variant)
        };
        let rules = rules().map_err(in_field)?;
        let mut list: Vec<Symbol> = Vec::new();
        for (text, player) in self.symbols.iter().zip(rules.players()) {
            let symbol = Symbol::new(text)
                .and_then(|symbol| symbol.check_for(player, &list).map(|()| symbol));
            list.push(
                symbol.map_err(|cause| Refused::in_field(&format!("symbol{player}"), cause))?,
            );
        }
        let symbols = Symbols::new(&list, players)?;
        let symbols = if self.shuffle { symbols.shuffled(players, &mut rng) } else { symbols };
        Ok(view(&Game::new(Board::empty(rules, symbols))))
    }
}

fn in_field(cause: RulesError) -> Refused {
    match cause {
        RulesError::Size { rows: Size::MIN_SIDE..=Size::MAX_SIDE, .. } => {
            Refused::in_field("cols", "a board has 3 to 20 columns")
        }
        RulesError::Size { .. } => Refused::in_field("rows", "a board has 3 to 20 rows"),
        RulesError::K { size, .. } => Refused::in_field(
            "k",
            format_args!("this board has room for 3 to {} in a row", size.rows().max(size.cols())),
        ),
        RulesError::VariantK { .. } => Refused::in_field("k", "these rules need 5 in a row"),
        RulesError::Players(_) | RulesError::VariantPlayers { .. } => {
            Refused::in_field("players", "these rules are for two players")
        }
        RulesError::First { .. } => Refused::in_field("first", cause),
    }
}
