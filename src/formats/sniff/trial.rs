//! Reading the sample by a plan, to see how well it does.

use std::collections::BTreeSet;

use crate::formats::error::{Error, Problem};
use crate::formats::importer::{Importer, Sink, Span, with_fitting_first};
use crate::formats::marks::MarksFlag;
use crate::formats::plan::{Format, Plan};
use crate::formats::read::drawing;
use crate::formats::read::drawing::Evidence;
use crate::formats::text::Text;
use crate::formats::{Entry, read};
use crate::rules::Game;

#[derive(Default)]
pub(super) struct Trial {
    pub entries: Vec<Entry>,
    pub faults: Vec<(Span, Problem)>,
    /// The different marks, but for those of records that have their own symbols.
    pub seen: BTreeSet<String>,
    pub evidence: Evidence,
}

impl Trial {
    /// Settles the plan's spelling too, since what a mark means may show only in a later record.
    pub fn run(text: &mut Text, plan: &mut Plan) -> Result<Self, Error> {
        let (mut trial, mut held) = (Self::default(), Vec::new());
        let importer = &mut Importer::new(plan, Sink::Hold(&mut held));
        let read = match plan.format {
            Format::Drawing => {
                drawing::read(text, importer).map(|evidence| trial.evidence = evidence)
            }
            _ => read::read(text, importer),
        };
        match read {
            Ok(()) | Err(Error::Enough) => {}
            Err(Error::At { line, problem }) => held.push((line.into(), Err(problem))),
            Err(error) => return Err(error),
        }
        let records = held
            .iter()
            .flat_map(|(_, record)| record)
            .filter(|record| record.settings.symbols.is_none());
        let seen: BTreeSet<&str> = records
            .flat_map(|record| &record.marks)
            .map(|mark| &**mark)
            .filter(|mark| !mark.is_empty())
            .collect();
        trial.seen = seen.into_iter().map(String::from).collect();
        plan.spelling = if let Some(MarksFlag::Spelling(stated)) = plan.options.marks {
            stated
        } else {
            plan.marks.choose(&trial.seen)
        };
        let mut nothing = Vec::new();
        let mut importer = Importer::new(plan, Sink::Hold(&mut nothing));
        for (span, record) in held {
            match record.and_then(|record| importer.entry(record)) {
                Ok(entry) => trial.entries.push(entry),
                Err(problem) => trial.faults.push((span, problem)),
            }
        }
        Ok(trial)
    }

    /// The entries as games, if play can reach each start, with someone moving first, and all moves are legal.
    pub fn games(&self) -> Option<Vec<Game>> {
        let game = |Entry { start, moves, .. }: &Entry| {
            let mut game = Game::new(with_fitting_first(start)?.into_board().ok()?);
            moves.iter().all(|&cell| game.play(cell).is_ok()).then_some(game)
        };
        self.entries.iter().map(game).collect()
    }
}
