//! What a bot's process printed.

use crate::notation::MAX_LINE;

/// One of the two streams that a process prints to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stream {
    Output,
    Errors,
}

/// What a process has printed. Of its standard error only the end is kept.
#[derive(Default)]
pub(crate) struct Printed {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

impl Printed {
    pub(super) fn add(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Output => self.output.extend(bytes),
            Stream::Errors => {
                self.errors.extend(bytes);
                let excess = self.errors.len().saturating_sub(MAX_LINE);
                self.errors.drain(..excess);
            }
        }
    }
}
