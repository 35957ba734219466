//! `ttt completions`

use clap_complete::Shell;

use super::help::notes;
use crate::io::{Failure, Output};

const EXAMPLE: &str = "ttt completions bash";
const NOTES: &str = "\
Save the script where your shell looks for it:
  bash  ~/.local/share/bash-completion/completions/ttt
  zsh   _ttt in a folder on $fpath
  fish  ~/.config/fish/completions/ttt.fish";

#[derive(clap::Args)]
#[command(after_help = notes(NOTES, EXAMPLE))]
pub(super) struct Args {
    /// The shell to write a script for
    shell: Shell,
}

impl Args {
    pub fn run(self, mut ttt: clap::Command, out: &mut Output) -> Result<(), Failure> {
        clap_complete::generate(self.shell, &mut ttt, "ttt", out);
        Ok(())
    }
}
