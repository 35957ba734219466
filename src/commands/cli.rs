//! The list of commands.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::help::START;
use super::{ai, canon, check, expand, moves, new, next, play, replay, show, status, undo, winner};
#[cfg(feature = "cli")]
use super::{
    analyse, completions, game, gomocup, import, man, match_bots, record, review, solve, verify,
};
use crate::io::{Failure, Output};

/// The headings of the help, each with the first of its commands in [`Command`]'s order.
const GROUPS: [(&str, &str); 5] = [
    ("new", "Commands"),
    ("next", "More about a board"),
    ("replay", "Games and files"),
    ("solve", "The computer"),
    ("completions", "Set-up"),
];

/// Tic-tac-toe and k in a row as a set of Unix filters
#[derive(clap::Parser)]
#[command(name = "ttt", bin_name = "ttt", version, after_help = START)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Parses this process's arguments. The grouped help is built only if some help is wanted.
    pub fn from_args() -> Result<Self, clap::Error> {
        let mut arguments: Vec<OsString> = std::env::args_os().collect();
        // Piskvork gives an engine no arguments, and knows one by its name.
        let name = arguments.first().and_then(|path| Path::new(path).file_name());
        if name.is_some_and(|name| {
            name.as_encoded_bytes().to_ascii_lowercase().starts_with(b"pbrain-")
        }) && arguments.get(1).is_none_or(|first| first != "gomocup")
        {
            arguments.insert(1, "gomocup".into());
        }
        Self::try_parse_from(&arguments).map_err(|error| match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                Self::with_grouped_help().try_get_matches_from(&arguments).err().unwrap_or(error)
            }
            _ => error,
        })
    }

    fn with_grouped_help() -> clap::Command {
        let (mut ttt, mut list) = (Self::command(), String::new());
        ttt.build();
        for command in ttt.get_subcommands() {
            let name = command.get_name();
            list.extend(
                GROUPS
                    .iter()
                    .filter(|group| group.0 == name)
                    .map(|group| format!("\n{}:\n", group.1)),
            );
            list.extend(command.get_about().map(|about| format!("  {name:13}{about}\n")));
        }
        Self::command().help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n{list}\nOptions:\n{{options}}{{after-help}}"
        ))
    }
}

// A pipeline starts a process a move, so only the chosen command's arguments are built.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Print an empty board
    New(new::Args),
    /// Make a move and print the next board
    Play(play::Args),
    /// Print the winner's number, draw, or an empty line
    Winner(winner::Args),
    /// Draw the board
    Show(show::Args),
    /// Print the number of the player to move
    Next(next::Args),
    /// Print everything about the board as JSON
    Status(status::Args),
    /// List the legal moves, each as P R C
    Moves(moves::Args),
    /// Print every board that is one move on
    Expand(expand::Args),
    /// Print the rotation or reflection that sorts first
    Canon(canon::Args),
    /// Say whether each line is a valid board
    Check(check::Args),
    /// Print each position of a game
    Replay(replay::Args),
    /// Take back the last move of a game line
    Undo(undo::Args),
    /// Turn successive boards into a game line, or SGF
    #[cfg(feature = "cli")]
    Record(record::Args),
    /// Turn tables, JSON, drawings and game records into lines
    #[cfg(feature = "cli")]
    Import(import::Args),
    /// Prove the result of perfect play
    #[cfg(feature = "cli")]
    Solve(solve::Args),
    /// Check a proof from solve --proof
    #[cfg(feature = "cli")]
    Verify(verify::Args),
    /// List the best moves, proved or estimated
    #[command(alias = "analyze")]
    #[cfg(feature = "cli")]
    Analyse(analyse::Args),
    /// Let the computer move
    Ai(ai::Args),
    /// Play bots against each other, and referee
    #[cfg(feature = "cli")]
    Match(match_bots::Args),
    /// Judge each move of a game, and name better ones
    #[cfg(feature = "cli")]
    Review(review::Args),
    /// Play five in a row for a Gomocup tournament manager
    #[cfg(feature = "cli")]
    Gomocup(gomocup::Args),
    /// Play in the terminal, guided all the way
    #[cfg(feature = "cli")]
    Game(game::Args),
    /// Print a completion script for a shell
    #[cfg(feature = "cli")]
    Completions(completions::Args),
    /// Print the manual page, as roff
    #[cfg(feature = "cli")]
    Man(man::Args),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        match self {
            Self::New(args) => args.run(out),
            Self::Play(args) => args.run(out),
            Self::Winner(args) => args.run(out),
            Self::Show(args) => args.run(out),
            Self::Next(args) => args.run(out),
            Self::Status(args) => args.run(out),
            Self::Moves(args) => args.run(out),
            Self::Expand(args) => args.run(out),
            Self::Canon(args) => args.run(out),
            Self::Check(args) => args.run(out),
            Self::Replay(args) => args.run(out),
            Self::Undo(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Record(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Import(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Solve(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Verify(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Analyse(args) => args.run(out),
            Self::Ai(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Match(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Review(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Gomocup(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Game(args) => args.run(out),
            #[cfg(feature = "cli")]
            Self::Completions(args) => args.run(Cli::command(), out),
            #[cfg(feature = "cli")]
            Self::Man(args) => args.run(Cli::command(), out),
        }
    }
}
