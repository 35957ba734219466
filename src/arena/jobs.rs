//! Work on several threads, with the results in order.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::io::{Failure, fail};

/// How many results a thread may be ahead, which bounds the memory.
const AHEAD: usize = 64;
const TICK: Duration = Duration::from_millis(200);

/// Calls `take` with the work on 0 to `count - 1` in order, and with `None` now and then while it
/// waits, until it returns false. There is a thread for each of `jobs`, which is its own to change.
pub(super) fn in_order<J: Send, T: Send>(
    jobs: &mut [J],
    count: usize,
    work: impl Fn(&mut J, usize) -> Result<T, Failure> + Sync,
    mut take: impl FnMut(Option<T>) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    let (threads, work) = (jobs.len().min(count), &work);
    thread::scope(|scope| {
        let mut receivers: Vec<Receiver<Result<T, Failure>>> = Vec::new();
        for (first, job) in jobs[..threads].iter_mut().enumerate() {
            let (sender, receiver) = mpsc::sync_channel(AHEAD);
            // Once the receiver is gone, a thread stops at its next result.
            let run = move || {
                (first..count).step_by(threads).all(|at| sender.send(work(job, at)).is_ok())
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, run);
            spawned.map_err(|error| Failure::new(format!("cannot start a job: {error}")))?;
            receivers.push(receiver);
        }
        for receiver in receivers.iter().cycle().take(count) {
            loop {
                match receiver.recv_timeout(TICK) {
                    Ok(result) => match take(Some(result?))? {
                        true => break,
                        false => return Ok(()),
                    },
                    Err(RecvTimeoutError::Timeout) => drop(take(None)?),
                    Err(RecvTimeoutError::Disconnected) => {
                        fail!("a job failed");
                    }
                }
            }
        }
        Ok(())
    })
}
