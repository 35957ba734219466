//! Reading the sample by a plan.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::formats::error::{Error, Problem, fault};
use crate::formats::import::{Entry, Importer, read};
use crate::formats::marks::{Meaning, Spelling, is_number};
use crate::formats::plan::{Format, Plan};
use crate::formats::record::{Record, Sink};
use crate::formats::text::Source;

/// How many records are read before anything is decided from them.
pub(super) const SAMPLE: usize = 1000;

/// What the user should hear about a plan.
#[derive(Clone)]
pub(crate) struct Note {
    pub line: u64,
    pub text: String,
}

/// What ended the reading of a sample early.
#[derive(Clone)]
pub(super) struct Fault {
    pub line: u64,
    pub problem: Problem,
}

/// A plan, and what it makes of the sample.
#[derive(Clone, Default)]
pub(super) struct Trial {
    pub plan: Plan,
    pub note: Option<Note>,
    /// The records as the reader found them, each with its line. The trials of one reading share them.
    pub records: Rc<Vec<(u64, Record)>>,
    /// The entries made from the records before the fault.
    pub entries: Vec<Entry>,
    pub fault: Option<Fault>,
    /// Whether other columns of its table could be the board as well.
    pub has_rival_columns: bool,
}

impl Sink for Trial {
    fn take(&mut self, line: u64, record: Record) -> Result<(), Error> {
        // The size is checked now, so that no oversized record is held.
        record.size(self.plan.size()).map_err(|problem| fault(line, problem))?;
        Rc::make_mut(&mut self.records).push((line, record));
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.records.len() >= SAMPLE
    }
}

impl Trial {
    pub fn of(plan: Plan) -> Self {
        Self { plan, ..Self::default() }
    }

    pub fn failed(plan: Plan, line: u64, cause: impl Into<Problem>) -> Self {
        Self { fault: Some(Fault { line, problem: cause.into() }), ..Self::of(plan) }
    }

    /// Reads the sample, and gives a trial for each spelling that its marks may have.
    pub fn run(mut self, source: &mut Source) -> Result<Vec<Self>, Error> {
        if self.fault.is_some() {
            return Ok(vec![self]);
        }
        let plan = Plan { keep: false, ..self.plan.clone() };
        match read(&mut source.sample_text(), &plan, &mut self) {
            Ok(()) => {}
            Err(Error::At { line, problem }) => self.fault = Some(Fault { line, problem }),
            Err(error) => return Err(error),
        }
        if plan.marks.is_some() || !plan.format.is_some_and(Format::has_marks) {
            return Ok(vec![self.with_plan(self.plan.clone())]);
        }
        let spelled =
            |spelling| self.with_plan(Plan { marks: Some(spelling), ..self.plan.clone() });
        let mut trials = Vec::from_iter(self.spellings().into_iter().map(spelled));
        // Of the spellings that fail, only those that know the most marks stay. The error then
        // names the row with the odd mark, even if that row comes first.
        let fewest = trials.iter().map(Self::unknown_marks).min();
        trials.retain(|trial| trial.fault.is_none() || Some(trial.unknown_marks()) == fewest);
        Ok(trials)
    }

    /// The different marks, in lower case.
    pub fn marks(&self) -> BTreeSet<String> {
        let records = self.records.iter().filter(|(_, record)| record.settings.symbols.is_none());
        let marks = distinct(records.flat_map(|(_, record)| record.marks.iter()));
        marks.into_iter().map(|mark| mark.to_lowercase()).collect()
    }

    /// How many different marks of the sample mean nothing in the plan's spelling.
    fn unknown_marks(&self) -> usize {
        if self.fault.is_none() {
            return 0;
        }
        let marks = self.plan.marks();
        let spelling = self.plan.marks.as_ref().unwrap_or(&Spelling::LINE);
        let cells = self.records.iter().flat_map(|(_, record)| record.marks.iter().enumerate());
        let unknown = cells.filter(|&(at, mark)| marks.read(spelling, mark, at).is_none());
        distinct(unknown.map(|(_, mark)| mark)).len()
    }

    /// The named spellings that are worth a trial and could not misread these marks.
    fn spellings(&self) -> Vec<Spelling> {
        let seen = self.marks();
        let marks = self.plan.marks();
        let reads = |spelling: &Spelling, mark: &String| marks.read(spelling, mark, 0);
        // The mark `b` may mean Black and not blank: if there is a `w`, or if all other marks are
        // blanks.
        let is_blank = |mark: &String| {
            reads(&Spelling::LINE, mark) == Some(Meaning::Empty) && !mark.is_empty()
        };
        let others_are_blank =
            seen.iter().any(is_blank) && seen.iter().all(|mark| mark == "b" || is_blank(mark));
        let may_be_black = seen.contains("w") || others_are_blank;
        let is_b_blank = seen.contains("b") && !may_be_black;
        let fits = |spelling: &Spelling| match *spelling {
            Spelling::Line { has_b: true } | Spelling::Usual { has_b: true } if !is_b_blank => {
                false
            }
            Spelling::Usual { has_b } => {
                seen.iter().any(|mark| reads(&Spelling::Line { has_b }, mark).is_none())
            }
            // Without -1, a 0 may be a player.
            Spelling::Signed => seen.contains("-1"),
            Spelling::Numbered(_) | Spelling::Keypad => {
                seen.iter().any(|mark| is_number(mark)) && !seen.contains("-1")
            }
            Spelling::Line { .. } | Spelling::List(_) => true,
        };
        Spelling::NAMED.into_iter().map(|(_, spelling)| spelling).filter(fits).collect()
    }

    /// The same records, made into entries by another plan.
    pub fn with_plan(&self, plan: Plan) -> Self {
        let mut trial = Self { plan, entries: Vec::new(), ..self.clone() };
        let mut importer = Importer::new(&trial.plan, &mut trial.entries);
        for (line, record) in self.records.iter() {
            if let Err(Error::At { line, problem }) = importer.take(*line, record.clone()) {
                trial.fault = Some(Fault { line, problem });
                break;
            }
        }
        trial
    }

    /// Whether the plan accounts for the sample, and gives only valid boards and legal games.
    pub fn is_valid(&self) -> bool {
        self.fault.is_none() && self.entries.iter().all(|entry| entry.game().is_some())
    }

    /// How far the trial got: the number of entries, and then of marks that could be read in the
    /// next record.
    pub fn reach(&self) -> (usize, usize) {
        let marks = self.plan.marks();
        let entries = self.entries.len();
        let spelling = self.plan.marks.as_ref().unwrap_or(&Spelling::LINE);
        let Some((_, next)) = self.records.get(entries) else { return (entries, 0) };
        let read =
            next.marks.iter().zip(0..).filter_map(|(mark, at)| marks.read(spelling, mark, at));
        (entries, read.count())
    }

    /// The line of its first record.
    pub fn line(&self) -> u64 {
        self.records.first().map_or(1, |&(line, _)| line)
    }
}

/// To collect a set would first list and sort every mark, which takes more memory than the sample does.
fn distinct<'a>(marks: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let mut set = BTreeSet::new();
    set.extend(marks);
    set
}
