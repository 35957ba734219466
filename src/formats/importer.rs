//! Making a board or a game of each record that a reader finds.

use std::io;

use super::error::{Error, Problem};
use super::plan::{Order, Plan};
use super::record::Record;
use super::{Entry, Event, SAMPLE};
use crate::notation::error::Cause;
use crate::notation::{Quoted, Setup};
use crate::rules::{Grid, Player, Size};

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

/// Where a reader's records go.
pub(super) enum Sink<'a> {
    Report(&'a mut dyn FnMut(Event) -> io::Result<()>),
    /// For sniffing, which wants them as they are written.
    Hold(&'a mut Vec<(Span, Result<Record<'static>, Problem>)>),
}

pub(super) struct Importer<'a> {
    pub plan: &'a Plan<'a>,
    sink: Sink<'a>,
    /// The empty board of the last record that had no settings of its own.
    plain: Option<Setup>,
    /// What each character has been found to mean in such records, since a table asks about every cell.
    meanings: [Option<Option<Player>>; 128],
}

impl<'a> Importer<'a> {
    pub fn new(plan: &'a Plan<'a>, sink: Sink<'a>) -> Self {
        Self { plan, sink, plain: None, meanings: [None; 128] }
    }

    pub fn note(&mut self, line: u64, text: &str) -> Result<(), Error> {
        self.send(Event::Note { line, text })
    }

    /// Reports a line that is no record, and not plainly a header or a comment either.
    pub fn skip(&mut self, line: u64, text: &str) -> Result<(), Error> {
        self.note(line, &format!("skipped {}", Quoted::new(text.trim())))
    }

    pub fn push(
        &mut self,
        span: impl Into<Span>,
        record: Result<Record, Problem>,
    ) -> Result<(), Error> {
        let (span, size) = (span.into(), self.plan.options.settings.size);
        if let Sink::Hold(held) = &mut self.sink {
            // The size is checked now, so that no oversized record is held.
            held.push((
                span,
                record.and_then(|record| record.size(size).map(|_| record.into_owned())),
            ));
            return if held.len() < SAMPLE { Ok(()) } else { Err(Error::Enough) };
        }
        let entry = record
            .and_then(|record| self.entry(record))
            .map_err(|problem| problem.at(span.line))?;
        self.send(Event::Entry(&entry))
    }

    fn send(&mut self, event: Event) -> Result<(), Error> {
        let Sink::Report(report) = &mut self.sink else { return Ok(()) };
        Ok(report(event)?)
    }

    pub fn entry(&mut self, record: Record) -> Result<Entry, Problem> {
        let Plan { options, marks, spelling, order, .. } = *self.plan;
        let size = record.size(options.settings.size)?;
        let mut start = self.empty_board(&record, size)?;
        let (own, players) =
            (record.settings.symbols.as_ref().map(|_| &start.symbols), start.rules.player_count());
        for (at, mark) in record.marks.iter().enumerate() {
            let read = || {
                marks
                    .read(mark, spelling, players, own)
                    .filter(|cell| cell.is_none_or(|player| player.number() <= players))
            };
            let meaning = match (mark.as_bytes(), &self.plain) {
                (&[byte], Some(_)) => {
                    let known = &mut self.meanings[usize::from(byte)];
                    *known = known.or_else(read);
                    *known
                }
                _ => read(),
            };
            let index = if order == Order::ColumnsUp {
                (size.rows() - 1 - at % size.rows()) * size.cols() + at / size.rows()
            } else {
                at
            };
            let unknown = || Problem::UnknownMark {
                place: format!("cell {}", size.cell(index)),
                mark: mark.to_string(),
            };
            start.grid.set(index, meaning.ok_or_else(unknown)?);
        }
        record.setup.iter().enumerate().for_each(|(index, &mark)| start.grid.set(index, mark));
        if let Some(at) = record.moves.iter().position(|cell| cell.row.max(cell.col) >= 100) {
            return Err(Problem::new(format_args!("move {} is off every board", at + 1)));
        }
        if options.find_first && record.settings.first.is_none() {
            start = with_fitting_first(&start).unwrap_or(start);
        }
        Ok(Entry { start, moves: record.moves, fields: record.fields })
    }

    fn empty_board(&mut self, record: &Record, size: Size) -> Result<Setup, Cause> {
        let is_plain = record.settings == Default::default();
        if let Some(plain) =
            self.plain.as_ref().filter(|plain| is_plain && plain.rules.size() == size)
        {
            return Ok(plain.clone());
        }
        let mut settings = record.settings.clone().or(&self.plan.options.settings);
        // A line that names its rules has a line's default k, and any other record that of the flags.
        let from_flags = settings.variant.filter(|_| record.settings.variant.is_none());
        settings.k = settings.k.or(from_flags.and_then(|variant| variant.usual_k(size)));
        let (players, symbols) = settings.cast()?;
        let empty = Setup { rules: settings.rules(size, players)?, symbols, grid: Grid::EMPTY };
        self.plain = is_plain.then(|| empty.clone());
        Ok(empty)
    }
}

/// These marks with the lowest first player that makes them a valid board.
pub(super) fn with_fitting_first(start: &Setup) -> Option<Setup> {
    let orders = start.rules.players().filter_map(|first| start.rules.with_first(first).ok());
    orders
        .map(|rules| Setup { rules, ..start.clone() })
        .find(|setup| setup.clone().into_board().is_ok())
}
