//! A shell and all that it starts: a process group on Unix, and a job object on Windows.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::system::{self, Pipes};

/// The first process of a group. The wrapper stands for the group, and its `inner` for the
/// process alone.
type Leader = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// The leaders that have not been reaped.
static RUNNING: Mutex<Vec<Leader>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Group(Leader);

impl Group {
    pub fn start(mut shell: Command) -> io::Result<(Self, Pipes)> {
        // Where a pipe cannot be made close-on-exec in one step, a bot that started meanwhile
        // would inherit the pipe. So the lock is taken first.
        let mut running = lock(&RUNNING);
        let (their_input, input) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        let pipes = Pipes::new(input, output, errors)?;
        shell.stdin(their_input).stdout(their_output).stderr(their_errors);

        let mut command = CommandWrap::from(shell);
        system::give_own_group(&mut command);
        let leader = Arc::new(Mutex::new(command.spawn()?));
        running.push(Arc::clone(&leader));
        Ok((Self(leader), pipes))
    }

    /// Looks whether the leader has exited, without waiting for it or reaping it.
    pub fn has_exited(&self) -> io::Result<bool> {
        system::has_exited(lock(&self.0).inner_mut())
    }

    /// Kills the group, and gives the leader's status. It must be called only once.
    /// The leader is reaped last: until then its number cannot go to another process.
    pub fn end(&self) -> io::Result<ExitStatus> {
        kill(&self.0);
        lock(&RUNNING).retain(|other| !Arc::ptr_eq(other, &self.0));
        lock(&self.0).inner_mut().wait()
    }
}

/// Kills every group. From then on, a thread that starts or ends a group waits for ever, so no bot
/// is left behind, and none forfeits for having been killed.
pub(super) fn kill_all_for_good() {
    let running = lock(&RUNNING);
    for leader in running.iter() {
        kill(leader);
    }
    std::mem::forget(running);
}

fn kill(leader: &Leader) {
    let mut leader = lock(leader);
    // Each fails only if nobody is left to kill. The second is for a leader that has left its group.
    let _ = leader.start_kill();
    let _ = leader.inner_mut().start_kill();
}
