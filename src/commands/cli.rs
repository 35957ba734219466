//! The list of commands.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::help::START;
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
        let name =
            arguments.first().and_then(|path| Path::new(path).file_name()).unwrap_or_default();
        let is_engine = name.as_encoded_bytes().to_ascii_lowercase().starts_with(b"pbrain-");
        if is_engine && arguments.get(1).is_none_or(|first| first != "gomocup") {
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
            let group = GROUPS.iter().find(|group| group.0 == name);
            list.extend(group.map(|(_, heading)| format!("\n{heading}:\n")));
            list.extend(command.get_about().map(|about| format!("  {name:13}{about}\n")));
        }
        Self::command().help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n{list}\nOptions:\n{{options}}{{after-help}}"
        ))
    }
}

/// Each command is a module with `Args` and their `run`. Some are built only with a feature.
macro_rules! commands {
    ($($(#[$about:meta])+ $Name:ident($module:ident $(, $extra:expr)?) $(if $feature:literal)?,)*) => {
        // A pipeline starts a process a move, so only the chosen command's arguments are built.
        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        pub(super) enum Command {
            $($(#[$about])+ $(#[cfg(feature = $feature)])? $Name(super::$module::Args),)*
        }

        impl Command {
            pub fn run(self, out: &mut Output) -> Result<(), Failure> {
                match self {
                    $($(#[cfg(feature = $feature)])? Self::$Name(args) => args.run($($extra,)? out),)*
                }
            }
        }
    };
}

commands! {
    /// Print an empty board
    New(new),
    /// Make a move and print the next board
    Play(play),
    /// Print the winner's number, draw, or an empty line
    Winner(winner),
    /// Draw the board
    Show(show),
    /// Print the number of the player to move
    Next(next),
    /// Print everything about the board as JSON
    Status(status),
    /// List the legal moves, each as P R C
    Moves(moves),
    /// Print every board that is one move on
    Expand(expand),
    /// Print the rotation or reflection that sorts first
    Canon(canon),
    /// Say whether each line is a valid board
    Check(check),
    /// Print each position of a game
    Replay(replay),
    /// Take back the last move of a game line
    Undo(undo),
    /// Turn successive boards into a game line, or SGF
    Record(record) if "cli",
    /// Turn tables, JSON, drawings and game records into lines
    Import(import) if "cli",
    /// Prove the result of perfect play
    Solve(solve) if "cli",
    /// Check a proof from solve --proof
    Verify(verify) if "cli",
    /// List the best moves, proved or estimated
    #[command(alias = "analyze")]
    Analyse(analyse) if "cli",
    /// Let the computer move
    Ai(ai),
    /// Play bots against each other, and referee
    Match(match_bots) if "cli",
    /// Judge each move of a game, and name better ones
    Review(review) if "cli",
    /// Play five in a row for a Gomocup tournament manager
    Gomocup(gomocup) if "cli",
    /// Play in the terminal, guided all the way
    Game(game) if "cli",
    /// Print a completion script for a shell
    Completions(completions, Cli::command()) if "cli",
    /// Print the manual page, as roff
    Man(man, Cli::command()) if "cli",
}
