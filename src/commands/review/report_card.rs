//! What many reviewed games say about each player or bot.

use std::io::{self, Write};

use indexmap::IndexMap;

use crate::engine::review::{Rating, Step, Verdict};
use crate::io::table::{fitted, name_width};

/// By name, in the order in which they were met.
#[derive(Default)]
pub(crate) struct ReportCard(IndexMap<String, Marks>);

#[derive(Default)]
struct Marks {
    moves: u64,
    blunders: u64,
    /// The moves in which a blunder was proved possible.
    chances: u64,
    mistakes: u64,
    forfeits: u64,
    /// The shares of a point that the blunders and mistakes gave away.
    given_away: f64,
}

impl ReportCard {
    pub fn count_move(&mut self, name: &str, step: &Step, rating: &Rating, could_blunder: bool) {
        let marks = self.0.entry(name.into()).or_default();
        marks.moves += 1;
        marks.blunders += u64::from(step.verdict() == Verdict::Blunder);
        marks.chances += u64::from(could_blunder);
        marks.mistakes += u64::from(step.before.is_none() && rating.suggested.is_some());
        marks.given_away +=
            rating.suggested.map_or(0.0, |_| (rating.before - rating.after).max(0.0));
    }

    pub fn count_forfeit(&mut self, name: &str) {
        self.0.entry(name.into()).or_default().forfeits += 1;
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        const TITLES: &str = "   moves  blunders  of possible  ~mistakes  forfeits  points lost";
        let names = self.0.keys().map(String::as_str);
        let width = name_width(names.chain(["player"]), TITLES.len());
        writeln!(out, "{}{TITLES}", fitted("player", width))?;
        for (name, Marks { moves, blunders, chances, mistakes, forfeits, given_away }) in &self.0 {
            let share = (100 * blunders + chances / 2).checked_div(*chances);
            let share = share.map_or("-".into(), |share| format!("{share}%"));
            write!(out, "{} {moves:7} {blunders:9} {share:>12}", fitted(name, width))?;
            writeln!(out, " {mistakes:10} {forfeits:9} {given_away:12.1}")?;
        }
        Ok(())
    }
}
