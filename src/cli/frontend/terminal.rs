//! Taking the terminal over, and giving it back however the game ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// While this lives, the terminal is raw and shows the alternate screen.
pub(super) struct Terminal(());

impl Terminal {
    pub fn take() -> io::Result<Self> {
        // The message of a panic has to reach the normal screen, so dropping this is too late.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back(&mut io::stdout());
            report(panic);
        }));
        #[cfg(unix)]
        give_back_on_signals()?;

        // Held throughout, so that a signal cannot come between these steps.
        let mut stdout = io::stdout().lock();
        let taken = Self(());
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(stdout, EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        Ok(taken)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back(&mut io::stdout().lock());
    }
}

fn give_back(stdout: &mut impl Write) {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone, there is nothing to mend.
        let _ = execute!(
            stdout,
            DisableMouseCapture,
            EnableLineWrap,
            cursor::Show,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// A thread waits for the signals, so that they act at once even while the computer thinks.
#[cfg(unix)]
fn give_back_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let wait = move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is kept, so nothing more is drawn before the signal ends the process.
            let mut stdout = io::stdout().lock();
            give_back(&mut stdout);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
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
