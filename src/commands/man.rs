//! `ttt man`

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::help::{START, notes};
use crate::io::{Failure, Output};

/// The date of this version, which the page has to carry.
const RELEASED: &str = "2026-12-30";

const EXAMPLE: &str = "ttt man";
const NOTES: &str = "To read it: ttt man | man -l -";

const BOARD_LINE: &str = "\
A board is one line that holds a whole position:

  1 _ _ _ 2 _ _ _ _
  _ _ _ _ _ 2 _ _ _ _ _ _ size=3x4 players=3 first=2 symbols=a,b,c

Cells come row by row: _ is empty, and a digit is a player's number.
Settings follow, each only where it differs from its default:

  size=RxC     3 to 20 each; the square that the cells make
  k=N          marks in a row that win; the least of R, C and 5
  rules=NAME   gravity, misere, wrap, exact or renju; plain
  players=N    2 to 6; 2
  first=P      who moved first; 1
  symbols=A,B  one character for each player; X,O,★,◆,▲,●

Under gravity, a board of 5x5 or more has no default k, and must give it.

Filters also read . and - for empty, symbols for numbers, cells without
spaces, rows separated by /, and JSON objects with a \"board\" string.
They skip blank lines and lines that start with #.

A game line has moves, each R,C or h8, between the cells and the settings.
The cells are its start, and are left out when that is the empty board:

  0,0 1,0 0,1 1,1 0,2
  7,7 7,8 size=15x15

Every filter reads a game line as its last position.";

const EXIT_STATUS: &str = "\
0  Done.
1  The game said no for some board; the others were still answered.
2  Bad usage, a bad board or an I/O error; earlier answers were written.

A pipeline reports these only under `set -o pipefail`.";

const FILES: &str = "\
Only ttt game uses these:

$XDG_CONFIG_HOME/ttt/config.toml  settings, unless --config is given
$XDG_STATE_HOME/ttt/state.json    preferences, scores, an unfinished game";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, EXAMPLE))]
pub(super) struct Args {}

impl Args {
    pub fn run(self, ttt: Command, out: &mut Output) -> Result<(), Failure> {
        let mut ttt = ttt.disable_help_subcommand(true);
        ttt.build();
        let man = Man::new(ttt.clone()).date(RELEASED);
        let page = &mut Vec::new();
        man.render_title(page)?;
        man.render_name_section(page)?;
        man.render_synopsis_section(page)?;
        section(page, "DESCRIPTION", START)?;
        section(page, "THE BOARD LINE", BOARD_LINE)?;
        Roff::new().control("SH", ["COMMANDS"]).to_writer(page)?;
        for command in ttt.get_subcommands() {
            subsection(page, command)?;
        }
        section(page, "EXIT STATUS", EXIT_STATUS)?;
        section(page, "FILES", FILES)?;
        let page = without_idle_requests(&String::from_utf8_lossy(page));
        Ok(write_in_ascii(&page, out)?)
    }
}

/// Drops the requests of roff that change nothing, and the spaces at the ends of lines.
fn without_idle_requests(page: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for (at, line) in page.lines().enumerate() {
        // The first two lines define the apostrophe, and each later part does so again.
        let defines_apostrophe = line.starts_with(".ie ") || line.starts_with(".el ");
        if defines_apostrophe && at > 1 {
            continue;
        }

        // This line may make the one before it idle.
        let starts_paragraph =
            [".PP", ".TP", ".SH", ".SS"].iter().any(|request| line.starts_with(request));
        if starts_paragraph && kept.last() == Some(&".PP") {
            kept.pop();
        }
        if line.is_empty() && kept.last() == Some(&".br") {
            kept.pop();
        }

        // Or the one before may make this one idle.
        let follows_heading = kept.last().is_some_and(|last| last.starts_with(".S"));
        let follows_empty_line = kept.last() == Some(&"");
        let is_idle = (line == ".PP" && follows_heading) || (line == ".br" && follows_empty_line);
        if !is_idle {
            kept.push(line.trim_end());
        }
    }
    kept.join("\n") + "\n"
}

/// Other characters become roff's escapes, so that the page reads the same in any locale.
fn write_in_ascii(page: &str, out: &mut Output) -> io::Result<()> {
    for character in page.chars() {
        if character.is_ascii() {
            write!(out, "{character}")?;
        } else {
            write!(out, "\\[u{:04X}]", u32::from(character))?;
        }
    }
    Ok(())
}

fn section(out: &mut Vec<u8>, title: &str, text: &str) -> io::Result<()> {
    Roff::new().control("SH", [title]).to_writer(out)?;
    verbatim(out, text)
}

fn subsection(out: &mut Vec<u8>, command: &Command) -> io::Result<()> {
    let title = format!("ttt {}", command.get_name());
    Roff::new().control("SS", [title.as_str()]).to_writer(out)?;
    let page = Man::new(command.clone());
    let mut body = Vec::new();
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    // Within one page, a command's own sections are only paragraphs.
    for line in String::from_utf8_lossy(&body).lines() {
        let line = if line.starts_with(".SH") { ".PP" } else { line };
        writeln!(out, "{line}")?;
    }
    let notes = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    verbatim(out, &notes)
}

fn verbatim(out: &mut Vec<u8>, text: &str) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in text.lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}
