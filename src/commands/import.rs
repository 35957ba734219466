//! `ttt import`

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;
use serde::Serialize;

use super::flags::{First, RuleFlags, one_of};
use super::help::notes;
use crate::formats::{
    ColumnList, Delimiter, EMPTY_ROWS, Entry, Error, Event, Fields, Format, Order, Plan, Source,
    Spelling, import, sniff,
};
use crate::io::{Failure, Inputs, Output, Place};
use crate::notation::line;

const EXAMPLE: &str = "echo 'x,o,b,b,x,b,b,b,o,label' | ttt import | ttt show";
const NOTES: &str = "\
Finds out by itself whether a file has board lines, a table with a board a row, JSON,
drawings, SGF or psq. A file that can be read in two ways is refused. Only the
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
    /// The file's encoding, such as windows-1252 or shift_jis [default: UTF-8, or UTF-16 with its mark]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Who moved first: a number, or auto for the lowest that makes each board valid
    #[arg(long, value_name = "P", value_parser = First::player_or("auto"))]
    first: Option<First>,
    /// The file's mark for each player and then for an empty cell, as in 1,2,0; or line, line+b, xo, xo+b, signed, from-0, from-1 or keypad
    #[arg(long, value_name = "X,O,EMPTY", allow_hyphen_values = true)]
    marks: Option<Spelling>,
    /// The columns of a table that hold the board, from 1, as in 2-10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    columns: Option<ColumnList>,
    /// The order of a board's cells [default: rows, or as a table's titles say]
    #[arg(long, value_parser = one_of(Order::NAMED))]
    order: Option<Order>,
    /// The key of JSON objects that holds the board or game
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    key: Option<String>,
    /// A table's delimiter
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
    /// Leave out lines of words between drawings
    #[arg(long)]
    captions: bool,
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
            && settings.variant.is_some_and(|own| !own.has_gravity())
        {
            return Err(Failure::new("--from drops needs rules with gravity"));
        }
        if self.from == Some(Format::Offsets) && settings.clone().with_usual().size.is_none() {
            return Err(Failure::new("--from offsets counts from the centre, so it needs --size"));
        }
        if let Some(Spelling::List(marks)) = &self.marks {
            let players = *settings.players.get_or_insert(marks.len() - 1);
            if players != marks.len() - 1 {
                return Err(Failure::new(format_args!(
                    "--marks needs {players} marks and the empty one"
                )));
            }
        }
        let (players, symbols) = settings.cast().map_err(Failure::new)?;
        if let Some(first) = &self.first {
            settings.first = first.number(&symbols, players)?;
        }
        let flags = Plan {
            format: self.from,
            encoding: self.encoding,
            delimiter: self.delimiter,
            header: self.header,
            start: self.start,
            fields: self.fields,
            columns: self.columns,
            empty_rows: self.empty_rows,
            order: self.order,
            captions: self.captions,
            marks: self.marks,
            key: self.key,
            base: self.base,
            settings,
            finds_first: self.first == Some(First::Open),
            keep: self.keep,
        };
        self.inputs.for_each(EXAMPLE, |file, input| {
            import_file(file, input, &flags, self.explain, out).map_err(|error| match error {
                Error::At { line, problem } => Place::new(file, line).failure(problem.cause),
                // A failure to write travels through the import inside an I/O error.
                Error::Io(error) => {
                    error.downcast().unwrap_or_else(|error| Failure::reading(file, error))
                }
            })
        })
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name such as windows-1252, gb2312 or utf-16le")
}

fn import_file(
    file: Option<&Path>,
    input: &mut dyn Read,
    flags: &Plan,
    only_explains: bool,
    out: &mut Output,
) -> Result<(), Error> {
    let out = RefCell::new(out);
    let source = &mut Source::new(SendFirst { input, out: &out }, flags.encoding);
    let (plan, notes) = sniff(source, flags)?;
    if only_explains {
        out.borrow_mut().line(&plan.flags().join(" "));
        return Ok(());
    }
    for (line, text) in notes {
        out.borrow_mut().message(Place::new(file, line).describe(text));
    }
    import(source, &plan, &mut |event| {
        let mut out = out.borrow_mut();
        match event {
            Event::Entry(entry, fields) => print(entry, fields, plan.keep, &mut out),
            Event::Note { line, text } => out.message(Place::new(file, line).describe(text)),
        }
        out.end_answer().map_err(io::Error::other)
    })
}

fn print(Entry { start, moves }: &Entry, fields: Option<&Fields>, keep: bool, out: &mut Output) {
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
    out.json(&Kept { board, record, row: fields.unwrap_or(&Fields::new()) });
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
