//! Making sure that no bot outlives the match.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::group::kill_all_for_good;
use super::system::{CTRL_C, die_of, fatal_signals};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether the match has begun to print its results after Ctrl-C.
static IS_REPORTING: AtomicBool = AtomicBool::new(false);

/// How long after Ctrl-C the match may take to begin printing its results.
const TIME_TO_BEGIN_REPORT: Duration = Duration::from_secs(1);

/// A bot has its own process group, which the terminal's signals do not reach. From now on,
/// a signal that ends this process ends the bots first.
pub(crate) fn end_bots_on_signals() -> io::Result<()> {
    let signals = fatal_signals()?;
    std::thread::Builder::new().spawn(move || end_at_first_signal(signals))?;
    Ok(())
}

/// Waits for one of the signals, kills the bots, and then lets the signal end this process.
fn end_at_first_signal(mut signals: impl Iterator<Item = i32>) {
    let Some(signal) = signals.next() else { return };
    kill_all_for_good();
    if signal == CTRL_C {
        INTERRUPTED.store(true, Ordering::SeqCst);
        std::thread::sleep(TIME_TO_BEGIN_REPORT);
        // A report that has begun ends the process when it is done, unless a second signal comes
        // first.
        if IS_REPORTING.load(Ordering::SeqCst) {
            signals.next();
        }
    }
    die_of(signal);
}

/// If Ctrl-C has been pressed, this calls `report` and ends the process by that signal.
pub(crate) fn obey_interrupt(report: impl FnOnce()) {
    if INTERRUPTED.load(Ordering::SeqCst) {
        IS_REPORTING.store(true, Ordering::SeqCst);
        report();
        die_of(CTRL_C);
    }
}
