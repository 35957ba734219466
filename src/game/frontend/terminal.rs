//! Taking the terminal over, and giving it back however the game ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::Show;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, Timespec, poll};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// While this lives, the terminal is raw and shows the alternate screen.
pub(super) struct Terminal(());

impl Terminal {
    pub fn take() -> io::Result<Self> {
        // The message of a panic has to reach the normal screen, and is printed before `Drop` runs.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back(&mut io::stdout());
            report(panic);
        }));
        watch_signals()?;
        #[cfg(unix)]
        watch_for_hang_up()?;

        // The guard is made first, so that its `Drop` undoes a take-over that fails halfway.
        let taken = Self(());
        // The lock is held throughout, so that a signal cannot come between the steps.
        take_over(&mut io::stdout().lock())?;
        Ok(taken)
    }
}

/// What Ctrl-Z does on a terminal that is not raw.
pub(super) fn suspend() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}

fn take_over(stdout: &mut impl Write) -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(stdout, EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // After a hang-up, a read or a write may fail before the watching thread wakes. Exit as it
        // would.
        #[cfg(unix)]
        exit_on_hang_up(Some(&Timespec::default()));
        give_back(&mut io::stdout().lock());
    }
}

fn give_back(stdout: &mut impl Write) {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone, there is nothing to mend.
        let _ = execute!(stdout, DisableMouseCapture, EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// A thread waits for the signals, so that they act at once even while the computer thinks.
#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use rustix::process::{getpgrp, getsid};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::low_level::{emulate_default_handler, raise};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let wait = move || {
        for signal in signals.forever() {
            // No shell can continue the group that leads a session, so the system would not stop
            // that group.
            if signal == SIGTSTP && getsid(None) == Ok(getpgrp()) {
                continue;
            }
            // The lock is kept, so nothing more is drawn before the signal takes effect.
            let mut stdout = io::stdout().lock();
            let was_taken = TAKEN.load(Ordering::SeqCst);
            give_back(&mut stdout);
            let _ = emulate_default_handler(signal);
            // Only a process that was stopped and continued gets here. SIGWINCH makes the game
            // redraw.
            if was_taken && take_over(&mut stdout).is_ok() {
                let _ = raise(SIGWINCH);
            }
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

/// Ctrl-Break is a signal even to a raw console. It leaves the game, as the key Ctrl-C does.
#[cfg(windows)]
fn watch_signals() -> io::Result<()> {
    let leave = || {
        // The lock is kept, so nothing more is drawn.
        let mut stdout = io::stdout().lock();
        give_back(&mut stdout);
        std::process::exit(0);
    };
    ctrlc::set_handler(leave).map_err(io::Error::other)
}

/// Crossterm retries its read for ever on a terminal that has gone, and a SIGHUP may never come.
#[cfg(unix)]
fn watch_for_hang_up() -> io::Result<()> {
    // On macOS a key also ends the wait, which then begins again.
    let watch = || loop {
        exit_on_hang_up(None);
        std::thread::sleep(std::time::Duration::from_millis(100));
    };
    std::thread::Builder::new().spawn::<_, ()>(watch).map(drop)
}

/// Each move is stored as it is made, so ending here loses nothing.
#[cfg(unix)]
fn exit_on_hang_up(timeout: Option<&Timespec>) {
    let stdin = io::stdin();
    // Linux reports a hang-up unasked, but macOS does not.
    let mut polled = [PollFd::new(&stdin, PollFlags::HUP)];
    let is_polled = rustix::io::retry_on_intr(|| poll(&mut polled, timeout)).is_ok();
    if is_polled && polled[0].revents().contains(PollFlags::HUP) {
        std::process::exit(0);
    }
}

#[cfg(all(test, unix))]
mod tests {
    /// Runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        if std::env::var_os("TTT_TEST_PANIC").is_some() {
            let _terminal = super::Terminal::take().unwrap();
            panic!("on purpose");
        }
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_gives"]).env("TTT_TEST_PANIC", "1");
        let screen =
            rexpect::session::spawn_command(command, Some(60_000)).unwrap().exp_eof().unwrap();
        let (_, after_leaving) = screen.split_once("\x1b[?1049l").unwrap();
        // Only a terminal that is no longer raw adds the carriage return.
        assert!(after_leaving.contains("on purpose\r\n"), "{screen:?}");
    }
}
