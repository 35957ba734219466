//! `ttt import`

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;

use serde::Serialize;

use super::flags::{First, RuleFlags, one_of};
use super::help::notes;
use crate::io::{Failure, Inputs, Output, Place};
use crate::notation::line;
use crate::rules::Variant;

use crate::formats::{
    ColumnList, Delimiter, EMPTY_ROWS, Entry, Error, Event, Fields, Format, MarksFlag, Options,
    Order, explain, import,
};

const EXAMPLE: &str = "echo 'x,o,b,b,x,b,b,b,o,label' | ttt import | ttt show";
const NOTES: &str = "\
Finds out by itself whether a file has board lines, a table with a board a row, JSON,
drawings, SGF or psq. The rule flags supply what a file does not say. Only the
spelling changes: `ttt check` says whether a board or a game is valid.";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, EXAMPLE))]
pub(super) struct Args {
    /// The file's format; pos, moves, drops and offsets are never guessed
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::NAMED))]
    from: Option<Format>,
    /// Print only the flags that say all that it worked out from the sample
    #[arg(long)]
    explain: bool,
    /// Print JSON: the board or record, and the row that it came from
    #[arg(long)]
    keep: bool,
    #[command(flatten)]
    rules: RuleFlags,
    /// Who moved first: a number, or auto for the lowest that makes each board valid
    #[arg(long, value_name = "P", value_parser = First::player_or("auto"))]
    first: Option<First>,
    /// The file's mark for each player and then for an empty cell, as in 1,2,0; or line, line+b, xo, xo+b or signed
    #[arg(long, value_name = "X,O,EMPTY", allow_hyphen_values = true)]
    marks: Option<MarksFlag>,
    /// The columns of a table that hold the board, from 1, as in 2-10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    columns: Option<ColumnList>,
    /// The order of a board's cells [default: rows, or as a table's titles say]
    #[arg(long, value_parser = one_of(Order::NAMED))]
    order: Option<Order>,
    /// The key of JSON objects that holds the board or game
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    key: Option<String>,
    /// What parts a table's fields
    #[arg(long, value_name = "NAME", value_parser = one_of(Delimiter::NAMED))]
    delimiter: Option<Delimiter>,
    /// The line of a table's titles; 0 for none
    #[arg(long, value_name = "LINE")]
    header: Option<u64>,
    /// The first line of data, in lines or a table
    #[arg(long, value_name = "LINE")]
    start: Option<u64>,
    /// How many fields a table's rows have
    #[arg(long, value_name = "N")]
    fields: Option<usize>,
    /// What a table's row of empty fields is
    #[arg(long, value_name = "WHAT", value_parser = one_of(EMPTY_ROWS))]
    empty_rows: Option<bool>,
    /// The number of the first cell or column, for --from moves and drops
    #[arg(long, value_name = "0|1", value_parser = one_of([("0", 0_usize), ("1", 1)]), required_if_eq_any([("from", "moves"), ("from", "drops")]), requires = "from", hide_possible_values = true)]
    base: Option<usize>,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let mut settings = self.rules.settings(None);
        if self.from == Some(Format::Drops)
            && !settings.variant.get_or_insert(Variant::GRAVITY).has_gravity()
        {
            return Err(Failure::new("--from drops needs rules with gravity"));
        }
        settings.size = settings.size.or(settings.variant.and_then(Variant::usual_size));
        if self.from == Some(Format::Offsets) && settings.size.is_none() {
            return Err(Failure::new("--from offsets counts from the centre, so it needs --size"));
        }
        if let Some(MarksFlag::List(marks)) = &self.marks {
            let players = *settings.players.get_or_insert(marks.players());
            if players != marks.players() {
                return Err(Failure::new(format_args!(
                    "--marks needs {players} marks and the empty one"
                )));
            }
        }
        if let Some(first) = &self.first {
            let (players, symbols) = settings.cast().map_err(Failure::new)?;
            settings.first = first.number(&symbols, players)?;
        }
        let find_first = self.first == Some(First::Open);
        let options = Options {
            settings,
            find_first,
            marks: self.marks,
            order: self.order,
            start: self.start,
            delimiter: self.delimiter,
            header: self.header,
            fields: self.fields,
            columns: self.columns,
            empty_rows: self.empty_rows,
            key: self.key,
            format: self.from,
            base: self.base.unwrap_or(0),
            keep: self.keep,
        };
        self.inputs.for_each(EXAMPLE, |file, input| {
            let done = match self.explain {
                true => explain(input, &options).map(|flags| out.line(&flags)),
                false => import_file(file, input, &options, out),
            };
            done.map_err(|error| match error {
                Error::At { line, problem } => Place::new(file, line).failure(problem),
                // A failure to write travels through the import inside an I/O error.
                Error::Io(error) => {
                    error.downcast().unwrap_or_else(|error| Failure::reading(file, error))
                }
                Error::Flags(_) | Error::Enough => Failure::new(error),
            })
        })
    }
}

fn import_file(
    file: Option<&Path>,
    input: &mut dyn Read,
    options: &Options,
    out: &mut Output,
) -> Result<(), Error> {
    let out = RefCell::new(out);
    import(&mut SendFirst { input, out: &out }, options, &mut |event| {
        let mut out = out.borrow_mut();
        match event {
            Event::Entry(entry) => print(entry, options.keep, &mut out),
            Event::Note { line, text } => {
                out.message(Place::new(file, line).describe(text));
            }
        }
        out.end_answer().map_err(io::Error::other)
    })
}

fn print(Entry { start, moves, fields }: &Entry, keep: bool, out: &mut Output) {
    if moves.is_empty() && !keep {
        return out.grid(start.rules, &start.symbols, &start.grid);
    }
    let mut text = Vec::new();
    line::write(&mut text, start.rules, &start.symbols, &start.grid, moves);
    let text = String::from_utf8_lossy(&text);
    if !keep {
        return out.line(&text);
    }
    #[derive(Serialize)]
    struct Kept<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        board: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        record: Option<&'a str>,
        row: &'a Fields,
    }
    let (board, record) =
        if moves.is_empty() { (Some(&*text), None) } else { (None, Some(&*text)) };
    out.json(&Kept { board, record, row: fields });
}

/// Sends the boards found so far before each read, which may block.
struct SendFirst<'a, 'out> {
    input: &'a mut dyn Read,
    out: &'a RefCell<&'out mut Output>,
}

impl Read for SendFirst<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.out.borrow_mut().send().map_err(io::Error::other)?;
        self.input.read(buffer)
    }
}
