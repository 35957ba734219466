//! Last time's answers, which are next time's defaults.

use serde::{Deserialize, Serialize};

use crate::engine::Level;
use crate::rules::{Player, RuleParts, Rules, RulesError, Size, Variant};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Preferences {
    pub(super) against_computer: bool,
    pub(super) level: Level,
    /// How many of the players are people, against the computer.
    pub(super) people: usize,
    #[serde(with = "stored_rules")]
    pub rules: Rules,
    /// By player: a symbol, `random`, or nothing. Each is checked again before it is offered.
    symbols: Vec<Option<String>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            against_computer: true,
            level: Level::default(),
            people: 1,
            rules: Rules::default(),
            symbols: Vec::new(),
        }
    }
}

impl Preferences {
    pub(super) fn symbol(&self, player: Player) -> Option<&str> {
        self.symbols.get(player.index())?.as_deref()
    }

    pub(super) fn remember_symbol(&mut self, player: Player, answer: String) {
        self.symbols.resize(self.symbols.len().max(player.number()), None);
        self.symbols[player.index()] = Some(answer);
    }
}

mod stored_rules {
    use serde::{Deserializer, Serializer, de};

    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct StoredRules {
        rows: usize,
        cols: usize,
        k: usize,
        players: usize,
        /// Versions 1 and 2 knew only plain rules.
        #[serde(default = "plain")]
        rules: String,
    }

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        // Who starts is drawn afresh for each game.
        let RuleParts { size, k, players, first: _, variant } = rules.parts();
        StoredRules { rows: size.rows(), cols: size.cols(), k, players, rules: variant.to_string() }
            .serialize(serializer)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Rules, D::Error> {
        let StoredRules { rows, cols, k, players, rules } = StoredRules::deserialize(deserializer)?;
        let variant: Variant = rules.parse().map_err(de::Error::custom)?;
        let rules = || -> Result<Rules, RulesError> {
            Rules::new(Size::new(rows, cols)?)
                .with_k(k)?
                .with_players(players)?
                .with_variant(variant)
        };
        rules().map_err(de::Error::custom)
    }
}

/// The rules of a state file that names none.
pub(crate) fn plain() -> String {
    Variant::PLAIN.to_string()
}
