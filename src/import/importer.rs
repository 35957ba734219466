//! What one format makes of a file: its records as entries, and the lines that it cannot explain.

use std::io;

use super::marks::{Marks, Vocabulary};
use super::{Entry, Error, Event, Options, Problem, Record, SAMPLE};
use crate::notation::error::Cause;
use crate::notation::{Quoted, Setup};
use crate::rules::{Grid, Player, Size};

type Report<'a> = &'a mut dyn FnMut(Event) -> io::Result<()>;

/// The lines that a record takes up.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub line: u64,
    pub lines: usize,
}

impl From<u64> for Span {
    fn from(line: u64) -> Self {
        Self { line, lines: 1 }
    }
}

/// The sample as one format reads it, in order.
#[derive(Default)]
pub(super) struct SampleResult {
    pub entries: Vec<(u64, Entry)>,
    pub faults: Vec<(Span, Problem)>,
}

/// Takes a format's records. The first are held back, since what a mark means may show only in a
/// later one. Without `report` they all are, for a [`SampleResult`].
pub(super) struct Importer<'a> {
    pub options: &'a Options,
    pub marks: &'a Marks,
    report: Option<Report<'a>>,
    held: Vec<(Span, Result<Record<'static>, Problem>)>,
    notes: Vec<(u64, String)>,
    /// Settled once the held records are out.
    vocabulary: Option<&'a Vocabulary>,
    /// The empty board of the last record that had no settings of its own.
    plain: Option<Setup>,
    /// What each character has been found to mean in such records. A table misses its target without it.
    meanings: [Option<Option<Player>>; 128],
}

impl<'a> Importer<'a> {
    pub fn new(options: &'a Options, marks: &'a Marks, report: Option<Report<'a>>) -> Self {
        Self {
            options,
            marks,
            report,
            held: Vec::new(),
            notes: Vec::new(),
            vocabulary: None,
            plain: None,
            meanings: [None; 128],
        }
    }

    pub fn note(&mut self, line: u64, text: String) -> Result<(), Error> {
        match &mut self.report {
            Some(report) if self.vocabulary.is_some() || self.notes.len() == SAMPLE => {
                report(Event::Note { line, text: &text })?
            }
            _ => self.notes.push((line, text)),
        }
        Ok(())
    }

    /// Reports a line that is no record, and not plainly a header or a comment either.
    pub fn skip(&mut self, line: u64, text: &str) -> Result<(), Error> {
        self.note(line, format!("skipped {}", Quoted::new(text.trim())))
    }

    pub fn push(
        &mut self,
        span: impl Into<Span>,
        record: Result<Record, Problem>,
    ) -> Result<(), Error> {
        let (span, size) = (span.into(), self.options.settings.size);
        if let Some(vocabulary) = self.vocabulary {
            let entry = record.and_then(|mut record| self.entry(&mut record, vocabulary));
            return self.send(&entry.map_err(|problem| problem.at(span.line))?);
        }
        // The size is checked now, so that no oversized record is held.
        self.held
            .push((span, record.and_then(|record| record.size(size).map(|_| record.into_owned()))));
        if self.held.len() == SAMPLE && self.report.is_some() { self.release() } else { Ok(()) }
    }

    fn send(&mut self, entry: &Entry) -> Result<(), Error> {
        Ok(self.report.as_mut().map_or(Ok(()), |report| report(Event::Entry(entry)))?)
    }

    /// Reports what is still held, which comes before whatever ended the `read`.
    /// `content` is the first line that calls for some record.
    pub fn finish(mut self, read: Result<(), Error>, content: Option<u64>) -> Result<(), Error> {
        if self.vocabulary.is_none() {
            if let (Some(line), [], Ok(())) = (content, &self.held[..], &read) {
                return Err(Problem::Unrecognised.at(line));
            }
            self.release()?;
        }
        read
    }

    /// One bad record is a slip, and the entries before it stand. More cast doubt on them all.
    fn release(&mut self) -> Result<(), Error> {
        let SampleResult { entries, faults } = self.read_sample();
        let (is_doubted, fault) = (faults.len() > 1, faults.into_iter().next());
        let end =
            fault.as_ref().map_or(u64::MAX, |(span, _)| if is_doubted { 0 } else { span.line });
        for (line, text) in
            std::mem::take(&mut self.notes).into_iter().filter(|(line, _)| *line <= end)
        {
            self.note(line, text)?;
        }
        entries
            .iter()
            .take_while(|(line, _)| *line <= end)
            .try_for_each(|(_, entry)| self.send(entry))?;
        fault.map_or(Ok(()), |(span, problem)| Err(problem.at(span.line)))
    }

    /// Settles the vocabulary, and reads the held records in it.
    pub fn read_sample(&mut self) -> SampleResult {
        let held = std::mem::take(&mut self.held);
        let records = held
            .iter()
            .flat_map(|(_, record)| record)
            .filter(|record| record.settings.symbols.is_none());
        let vocabulary = *self.vocabulary.insert(
            self.marks.choose(records.flat_map(|record| &record.marks).map(|mark| &**mark)),
        );
        let mut trial = SampleResult::default();
        for (span, record) in held {
            match record.and_then(|mut record| self.entry(&mut record, vocabulary)) {
                Ok(entry) if trial.faults.first().is_none_or(|(bad, _)| bad.line < span.line) => {
                    trial.entries.push((span.line, entry))
                }
                Ok(_) => {}
                Err(problem) => trial.faults.push((span, problem)),
            }
        }
        trial
    }

    fn entry(&mut self, record: &mut Record, vocabulary: &Vocabulary) -> Result<Entry, Problem> {
        let mut start = self.empty_board(record, record.size(self.options.settings.size)?)?;
        let has_own_symbols = record.settings.symbols.is_some() && self.options.marks.is_none();
        let own = has_own_symbols.then(|| Vocabulary::Named(start.symbols.clone()));
        let (vocabulary, players) =
            (own.as_ref().unwrap_or(vocabulary), start.rules.player_count());
        for (index, mark) in record.marks.iter().enumerate() {
            let meaning = match (mark.as_bytes(), &self.plain) {
                (&[byte], Some(_)) => {
                    let known = &mut self.meanings[usize::from(byte)];
                    *known = known.or_else(|| vocabulary.read(mark, players));
                    *known
                }
                _ => vocabulary.read(mark, players),
            };
            match meaning {
                Some(cell) if cell.is_none_or(|player| player.number() <= players) => {
                    start.grid.set(index, cell)
                }
                _ if self.options.marks.is_some() => {
                    return Err(Problem::UnknownMark(Quoted::new(mark)));
                }
                _ => return Err(Problem::for_mark(mark)),
            }
        }
        record.setup.iter().enumerate().for_each(|(index, &mark)| start.grid.set(index, mark));
        if let Some(at) = record.moves.iter().position(|cell| cell.row.max(cell.col) >= 100) {
            return Err(Problem::Record(format!("move {} is off every board", at + 1)));
        }
        if self.options.find_first && record.settings.first.is_none() {
            let rules = start.rules;
            let mut orders = rules.players().filter_map(|first| rules.with_first(first).ok());
            start.rules = orders
                .find(|&rules| Setup { rules, ..start.clone() }.into_board().is_ok())
                .unwrap_or(rules);
        }
        Ok(Entry {
            start,
            moves: std::mem::take(&mut record.moves),
            fields: std::mem::take(&mut record.fields),
        })
    }

    fn empty_board(&mut self, record: &Record, size: Size) -> Result<Setup, Cause> {
        let is_plain = record.settings == Default::default();
        if let Some(plain) =
            self.plain.as_ref().filter(|plain| is_plain && plain.rules.size() == size)
        {
            return Ok(plain.clone());
        }
        let settings = record.settings.clone().or(&self.options.settings);
        let (players, symbols) = settings.cast()?;
        let empty = Setup { rules: settings.rules(size, players)?, symbols, grid: Grid::EMPTY };
        self.plain = is_plain.then(|| empty.clone());
        Ok(empty)
    }
}
