//! `ttt completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::cli::{Failure, Output};

const EXAMPLE: &str = "ttt completions bash";
const NOTES: &str = "\
Save the script where your shell looks for it:
  bash  ~/.local/share/bash-completion/completions/ttt
  zsh   _ttt in a folder on $fpath
  fish  ~/.config/fish/completions/ttt.fish";

#[derive(clap::Args)]
#[command(after_help = super::notes(NOTES, EXAMPLE))]
pub(in crate::cli) struct Args {
    /// The shell to write a script for
    shell: Shell,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        clap_complete::generate(self.shell, &mut Cli::command(), "ttt", out);
        Ok(())
    }
}
