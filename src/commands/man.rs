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

Filters also read . and - for empty, symbols for numbers, cells without
spaces, rows separated by /, and JSON objects with a \"board\" string.
They skip blank lines and lines that start with #.

A game line has moves, each R,C, between the cells and the settings.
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
        let (man, page) = (Man::new(ttt.clone()).date(RELEASED), &mut Vec::new());
        man.render_title(page)?;
        man.render_name_section(page)?;
        man.render_synopsis_section(page)?;
        section(page, "DESCRIPTION", START)?;
        section(page, "THE BOARD LINE", BOARD_LINE)?;
        Roff::new().control("SH", ["COMMANDS"]).to_writer(page)?;
        ttt.get_subcommands().try_for_each(|command| subsection(page, command))?;
        section(page, "EXIT STATUS", EXIT_STATUS)?;
        section(page, "FILES", FILES)?;
        Ok(tidy(&String::from_utf8_lossy(page), out)?)
    }
}

/// Writes the page in ASCII, which reads the same in any locale, and without idle requests.
fn tidy(page: &str, out: &mut Output) -> io::Result<()> {
    let mut lines: Vec<&str> = Vec::new();
    // Each part repeats the definition of the apostrophe, which the first lines have made.
    let is_repeat = |&(at, line): &(usize, &str)| {
        at > 1 && (line.starts_with(".ie ") || line.starts_with(".el "))
    };
    for (_, line) in page.lines().enumerate().filter(|line| !is_repeat(line)) {
        if [".PP", ".TP", ".SH", ".SS"].iter().any(|request| line.starts_with(request)) {
            lines.pop_if(|last| *last == ".PP");
        }
        if line.is_empty() {
            lines.pop_if(|last| *last == ".br");
        }
        let follows_heading = lines.last().is_some_and(|last| last.starts_with(".S"));
        if !((line == ".PP" && follows_heading) || (line == ".br" && lines.last() == Some(&""))) {
            lines.push(line.trim_end());
        }
    }
    (lines.join("\n") + "\n").chars().try_for_each(|c| {
        if c.is_ascii() { write!(out, "{c}") } else { write!(out, "\\[u{:04X}]", u32::from(c)) }
    })
}

fn section(out: &mut Vec<u8>, title: &str, text: &str) -> io::Result<()> {
    Roff::new().control("SH", [title]).to_writer(out)?;
    verbatim(out, text)
}

fn subsection(out: &mut Vec<u8>, command: &Command) -> io::Result<()> {
    Roff::new().control("SS", [&*format!("ttt {}", command.get_name())]).to_writer(out)?;
    let (page, mut body) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    // Within one page, a command's own sections are only paragraphs.
    for line in String::from_utf8_lossy(&body).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    verbatim(out, &command.get_after_help().map(ToString::to_string).unwrap_or_default())
}

fn verbatim(out: &mut Vec<u8>, text: &str) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    text.lines().fold(&mut roff, |roff, line| roff.text([roman(line)]));
    roff.control("fi", []).to_writer(out)
}
