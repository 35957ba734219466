//! What is remembered between games, and its JSON form.

use serde::{Deserialize, Serialize};

use super::questions::Preferences;
use super::questions::preferences::plain;
use super::seated::SeatedGame;
use crate::engine::Level;
use crate::notation::{Printable, trim};
use crate::rules::{Outcome, Player, RuleParts, Rules};

/// Raise this with any change of the form, and go on reading every earlier one.
const VERSION: u64 = 3;

/// Unknown keys are refused: writing the file back would lose them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    version: u64,
    pub(super) preferences: Preferences,
    scores: Vec<Scoreboard>,
    pub(super) unfinished: Option<SeatedGame>,
}

/// The results of all games between one line-up of players, on one kind of board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Scoreboard {
    /// Rows, columns and k. Version 1 did not keep them.
    board: Option<[usize; 3]>,
    /// The variant, as a board line names it. Versions 1 and 2 knew only one.
    #[serde(default = "plain")]
    rules: String,
    players: Vec<PlayerWins>,
    ties: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerWins {
    symbol: String,
    /// The computer's level; `None` for a person.
    computer: Option<Level>,
    wins: u64,
}

/// A change, as opposed to a new state, can be applied on top of another game's changes.
#[derive(Debug)]
pub(crate) enum Change {
    Answered(Preferences),
    /// A game has moved on, or ended.
    Played(SeatedGame),
    /// A game that had ended is to go on, so its result no longer counts.
    Reopened(SeatedGame),
}

impl Saved {
    pub fn from_json(json: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let json = trim(json);
        let damaged = |error: serde_json::Error| {
            format!("it is damaged ({:.160})", Printable(&error.to_string()).to_string())
        };
        match serde_json::from_str::<Versioned>(json).map_err(damaged)?.version {
            newer if newer > VERSION => Err(format!("it is from a newer ttt (format {newer})")),
            _ => serde_json::from_str(json).map(Self::migrated).map_err(damaged),
        }
    }

    /// Gives each score of version 1 its likeliest board: that of the same players' unfinished
    /// game, else the one last chosen for as many players, else 3x3.
    fn migrated(mut self) -> Self {
        let (unfinished, chosen) =
            (self.unfinished.as_ref().map(Scoreboard::blank), self.preferences.rules);
        for score in self.scores.iter_mut().filter(|score| score.board.is_none()) {
            let resumed = unfinished.as_ref().filter(|blank| blank.line_up().eq(score.line_up()));
            let fits = chosen.player_count() == score.players.len();
            let rules = if fits { chosen } else { Rules::default() };
            score.board = resumed.map_or(game_of(rules).0, |blank| blank.board);
        }
        self
    }

    pub fn to_json(&self) -> String {
        let current = Self { version: VERSION, ..self.clone() };
        serde_json::to_string(&current).expect("the state is plain data") + "\n"
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Answered(preferences) => self.preferences = preferences.clone(),
            Change::Reopened(seated) => {
                let tally = seated.board().outcome().map(|outcome| self.tally(seated, outcome));
                tally.into_iter().for_each(|tally| *tally = tally.saturating_sub(1));
            }
            Change::Played(seated) => match seated.board().outcome() {
                None if seated.last_move().is_some() => self.unfinished = Some(seated.clone()),
                outcome => {
                    self.unfinished.take_if(|unfinished| unfinished.id == seated.id);
                    let tally = outcome.map(|outcome| self.tally(seated, outcome));
                    tally.into_iter().for_each(|tally| *tally = tally.saturating_add(1));
                }
            },
        }
    }

    fn tally(&mut self, seated: &SeatedGame, outcome: Outcome) -> &mut u64 {
        let at = self.find(seated).unwrap_or_else(|| {
            self.scores.push(Scoreboard::blank(seated));
            self.scores.len() - 1
        });
        match outcome {
            Outcome::Won(winner) => &mut self.scores[at].players[winner.index()].wins,
            Outcome::Draw => &mut self.scores[at].ties,
        }
    }

    /// Each player's wins, then the ties, among all games of this line-up.
    pub fn scoreboard(&self, seated: &SeatedGame) -> Vec<(Option<Player>, u64)> {
        let blank = Scoreboard::blank(seated);
        let score = self.find(seated).map_or(&blank, |at| &self.scores[at]);
        let wins = score.players.iter().map(|seat| seat.wins);
        seated.board().rules().players().map(Some).zip(wins).chain([(None, score.ties)]).collect()
    }

    fn find(&self, seated: &SeatedGame) -> Option<usize> {
        let wanted = Scoreboard::blank(seated);
        self.scores.iter().position(|score| {
            (score.board, &score.rules) == (wanted.board, &wanted.rules)
                && score.line_up().eq(wanted.line_up())
        })
    }
}

/// The `board` and `rules` of a scoreboard.
fn game_of(rules: Rules) -> (Option<[usize; 3]>, String) {
    // The line-up gives the players, who take turns to start.
    let RuleParts { size, k, players: _, first: _, variant } = rules.parts();
    (Some([size.rows(), size.cols(), k]), variant.to_string())
}

impl Scoreboard {
    fn line_up(&self) -> impl Iterator<Item = (&str, Option<Level>)> {
        self.players.iter().map(|seat| (&*seat.symbol, seat.computer))
    }

    fn blank(seated: &SeatedGame) -> Self {
        let seat = |player| PlayerWins {
            symbol: seated.board().symbol(player).into(),
            computer: seated.is_computer(player).then_some(seated.level),
            wins: 0,
        };
        let (board, rules) = game_of(seated.board().rules());
        let players = seated.board().rules().players().map(seat).collect();
        Self { board, rules, players, ties: 0 }
    }
}
