//! The table of a match.

use std::collections::HashMap;
use std::io::{self, Write};

use super::referee::FinishedGame;
use crate::io::table::{WIDTH, fitted, name_width, wrapped};
use crate::notation::Printable;
use crate::rules::Outcome;

const TITLES: &str = "     won   drawn    lost  forfeits   score";
const INTERVAL: &str = "  95% interval";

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
    total: Points,
    /// By the bot in the next seat.
    against: HashMap<usize, Points>,
}

#[derive(Clone, Copy, Default)]
struct Points {
    scored: f64,
    games: f64,
}

impl Points {
    fn share(self) -> f64 {
        self.scored / self.games.max(1.0)
    }
}

impl Standings {
    pub fn new(names: &[String]) -> Self {
        Self(names.iter().map(|name| Row { name: name.clone(), ..Row::default() }).collect())
    }

    /// Counts game `number`. One without a result counts for its culprit alone.
    pub fn count(&mut self, number: u64, played: &FinishedGame) {
        let seats = &played.seats;
        for player in played.game.board().rules().players() {
            let row = &mut self.0[seats[player.index()]];
            let (tally, scored) = match played.result() {
                _ if let Some(forfeit) =
                    played.forfeit.as_ref().filter(|_| played.culprit() == Some(player)) =>
                {
                    row.forfeits += 1;
                    row.first_forfeit
                        .get_or_insert_with(|| format!("game {number}: {}", forfeit.cause));
                    (&mut row.lost, 0.0)
                }
                Some(Outcome::Won(winner)) if winner == player => (&mut row.won, 1.0),
                Some(Outcome::Won(_)) => (&mut row.lost, 0.0),
                // The players of a drawn game share its point.
                Some(Outcome::Draw) => (&mut row.drawn, 1.0 / seats.len() as f64),
                None => continue,
            };
            *tally += 1;
            for points in [
                &mut row.total,
                row.against.entry(seats[player.number() % seats.len()]).or_default(),
            ] {
                *points = Points { scored: points.scored + scored, games: points.games + 1.0 };
            }
        }
    }

    /// `is_sample` says that the games are some of many, so that the score has an interval.
    pub fn write(&self, out: &mut impl Write, is_sample: bool) -> io::Result<()> {
        let rows: Vec<(String, &Row)> = self.0.iter().map(|row| (String::new(), row)).collect();
        write_rows(out, &rows, is_sample)?;
        self.write_forfeits(out)
    }

    /// The bots by rank, and then each one's score against each other.
    pub fn write_league(&self, out: &mut impl Write) -> io::Result<()> {
        let mut ranking: Vec<usize> = (0..self.0.len()).collect();
        ranking.sort_by(|&one, &other| {
            self.0[other].total.share().total_cmp(&self.0[one].total.share())
        });
        let digits = ranking.len().to_string().len();
        let rows: Vec<(String, &Row)> = ranking
            .iter()
            .zip(1..)
            .map(|(&bot, rank)| (format!("{rank:digits$} "), &self.0[bot]))
            .collect();
        let width = write_rows(out, &rows, true)?;
        let columns: Vec<(&usize, usize)> = ranking.iter().zip(1..).collect();
        for columns in columns.chunks((WIDTH - digits - 1 - width) / " 100%".len()) {
            let titles: String = columns.iter().map(|(_, rank)| format!("{rank:5}")).collect();
            writeln!(out, "\n{:digits$} {}{titles}", "", fitted("bot", width))?;
            for (rank, row) in &rows {
                let score = |bot: &usize| {
                    row.against
                        .get(bot)
                        .map_or("-".into(), |points| format!("{:.0}%", 100.0 * points.share()))
                };
                let scores: String =
                    columns.iter().map(|(bot, _)| format!("{:>5}", score(bot))).collect();
                writeln!(out, "{rank}{}{scores}", fitted(&row.name, width))?;
            }
        }
        self.write_forfeits(out)
    }

    fn write_forfeits(&self, out: &mut impl Write) -> io::Result<()> {
        let notes = self.0.iter().filter_map(|row| {
            Some(format!(
                "{} first forfeited in {}",
                Printable(&row.name),
                row.first_forfeit.as_ref()?
            ))
        });
        notes.flat_map(|note| wrapped(&note, WIDTH)).try_for_each(|line| writeln!(out, "{line}"))
    }
}

/// Writes rows after their ranks, and returns the width that the names took.
fn write_rows(out: &mut impl Write, rows: &[(String, &Row)], is_sample: bool) -> io::Result<usize> {
    let (indent, interval) = (rows[0].0.len(), if is_sample { INTERVAL } else { "" });
    let names = rows.iter().map(|(_, row)| &*row.name).chain(["bot"]);
    let width = name_width(names, indent + TITLES.len() + INTERVAL.len());
    writeln!(out, "{:indent$}{}{TITLES}{interval}", "", fitted("bot", width))?;
    for (rank, Row { name, won, drawn, lost, forfeits, total, .. }) in rows {
        write!(out, "{rank}{} {won:7} {drawn:7} {lost:7} {forfeits:9}", fitted(name, width))?;
        if total.games > 0.0 {
            write!(out, " {:6.1}%", 100.0 * total.share())?;
        }
        if total.games > 0.0 && is_sample {
            let [low, high] = wilson_interval(total.share(), total.games);
            write!(out, "  {:.0}% to {:.0}%", 100.0 * low, 100.0 * high)?;
        }
        writeln!(out)?;
    }
    Ok(width)
}

/// Wilson's 95% interval. It keeps a width at 0% and 100%, and errs wide where there are draws.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let spread = Z * (games * score * (1.0 - score) + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|spread| ((games * score + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}
