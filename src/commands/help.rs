//! Text that the help and the manual page share.

pub(super) const START: &str = "\
Start here:
  ttt game
  ttt new | ttt play 1 0 0 | ttt play 2 1 1 | ttt show

A board is one line of text. Rows and columns count from 0.
Exit codes: 0 done, 1 the game said no, 2 bad usage or bad input.
A pipeline reports them only under `set -o pipefail`.";

/// The end of a command's help: what the flags do not say, then an example that runs.
pub(super) fn notes(text: &str, example: &str) -> String {
    format!("{text}\n\nExample:\n  {example}")
}
