//! How filters behave when a terminal is at one end.

use crate::common::{in_terminal, screen_until_exit};

#[test]
fn a_filter_gives_an_example_in_place_of_waiting() {
    let screen = screen_until_exit(in_terminal("ttt winner; echo status $?"));
    assert_eq!(screen.lines().count(), 2);
    assert!(screen.contains("| ttt winner") && screen.contains("status 2"), "{screen}");
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let coloured = |command: &str| {
        screen_until_exit(in_terminal(&format!("echo XXX/OO./... | {command}"))).contains('\x1b')
    };
    assert!(coloured("ttt show"));
    assert!(
        !coloured("NO_COLOR=1 ttt show")
            && !coloured("ttt show --color never")
            && !coloured("ttt show | cat")
    );
}

#[test]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn progress_shows_only_on_a_long_run_whose_output_goes_elsewhere() {
    // The empty lines overfill the pipe, so the filter has started before the wait does.
    let slow = "{ printf '\\n%.0s' {1..200000}; ttt new; sleep 1.3; ttt new; } | ttt next";
    let script =
        format!("{slow} >/dev/null; echo part; {slow} & {slow} 2>&1 >/dev/null | cat; wait");
    let screen = screen_until_exit(in_terminal(&script));
    let (shown, quiet) = screen.split_once("part").unwrap();
    assert!(shown.contains("ttt: 2 boards") && shown.ends_with("   \r"), "{shown:?}");
    assert!(!quiet.contains("boards"), "{quiet:?}");
}
