//! The table of a match.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::FinishedGame;
use crate::notation::Printable;
use crate::rules::Outcome;

/// Each bot's results, in the order in which the bots were given.
pub(crate) struct Standings(Vec<Row>);

#[derive(Default)]
struct Row {
    name: String,
    won: u64,
    drawn: u64,
    /// With the forfeits.
    lost: u64,
    forfeits: u64,
    first_forfeit: Option<String>,
}

impl Standings {
    pub fn new(names: &[String]) -> Self {
        Self(
            names
                .iter()
                .map(|name| Row { name: Printable(name).to_string(), ..Row::default() })
                .collect(),
        )
    }

    /// Counts game `number`. One without a result counts for its culprit alone.
    pub fn count(&mut self, number: u64, played: &FinishedGame) {
        for player in played.game.board().rules().players() {
            let row = &mut self.0[played.bot_of(player)];
            match played.result() {
                _ if let Some(forfeit) =
                    played.forfeit.as_ref().filter(|_| played.culprit() == Some(player)) =>
                {
                    row.lost += 1;
                    row.forfeits += 1;
                    row.first_forfeit
                        .get_or_insert_with(|| format!("game {number}: {}", forfeit.cause));
                }
                Some(Outcome::Won(winner)) if winner == player => row.won += 1,
                Some(Outcome::Won(_)) => row.lost += 1,
                Some(Outcome::Draw) => row.drawn += 1,
                None => {}
            }
        }
    }

    /// `is_sample` says that the games are some of many, so that the score has an interval.
    pub fn write(&self, out: &mut impl Write, is_sample: bool) -> io::Result<()> {
        let width = self.0.iter().map(|row| row.name.width()).fold(3, usize::max);
        let heading = if is_sample { "  95% interval" } else { "" };
        writeln!(out, "{:width$}     won   drawn    lost  forfeits   score{heading}", "bot")?;
        for Row { name, won, drawn, lost, forfeits, .. } in &self.0 {
            let padding = width - name.width();
            write!(out, "{name}{:padding$} {won:7} {drawn:7} {lost:7} {forfeits:9}", "")?;
            let games = (won + drawn + lost) as f64;
            // The players of a drawn game share its point.
            let score = (*won as f64 + *drawn as f64 / self.0.len() as f64) / games;
            if games > 0.0 {
                write!(out, " {:6.1}%", 100.0 * score)?;
            }
            if games > 0.0 && is_sample {
                let [low, high] = wilson_interval(score, games);
                write!(out, "  {:.0}% to {:.0}%", 100.0 * low, 100.0 * high)?;
            }
            writeln!(out)?;
        }
        for row in &self.0 {
            if let Some(first) = &row.first_forfeit {
                writeln!(out, "{} first forfeited in {first}", row.name)?;
            }
        }
        Ok(())
    }
}

/// Wilson's 95% interval. It keeps a width at 0% and 100%, and errs wide where there are draws.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let spread = Z * (games * score * (1.0 - score) + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|spread| ((games * score + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}
