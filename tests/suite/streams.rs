//! The rules that all filters share.

use predicates::prelude::*;
use predicates::str::contains;
use ttt::Board;

use crate::common::{EMPTY, Home, answer, bash, ttt};
use crate::plain::spell;

#[test]
fn a_refusal_does_not_stop_the_stream() {
    ttt("play 1 0 0", format!("X...O....\n\n{EMPTY}"))
        .code(1)
        .stdout("1 _ _ _ 2 _ _ _ _\n1 _ _ _ _ _ _ _ _\n")
        .stderr("ttt: line 1: cell 0 0 is taken by player 1\n");
}

#[test]
fn a_bad_line_stops_it_after_the_earlier_answers() {
    ttt("next", format!("{EMPTY}# note\n1 1 _ _ _ _ _ _ _\n{EMPTY}"))
        .code(2)
        .stdout("1\n")
        .stderr(predicate::str::starts_with("ttt: line 3: play cannot reach"));
}

#[test]
fn no_board_is_a_failure_only_where_a_game_is_expected() {
    for command in ["play 1 0 0", "winner", "next", "show", "ai"] {
        ttt(command, "# nothing\n\n").code(2).stdout("").stderr(contains("no board"));
    }
    for command in ["status", "moves", "expand", "canon", "check", "import", "solve"] {
        assert_eq!(answer(command, ""), "");
    }
}

#[test]
fn files_are_read_in_order_and_named_in_messages() {
    let home = Home::new();
    home.write("a", "X........");
    home.write("b", "junk\n");
    let in_folder = |args: &str| home.ttt(args, EMPTY);
    in_folder("next a - a").success().stdout("2\n1\n2\n");
    in_folder("next a b")
        .code(2)
        .stdout("2\n")
        .stderr(contains("line 1: ").and(contains("(in b)")));
    in_folder("next a c")
        .code(2)
        .stdout("2\n")
        .stderr(contains("cannot read c: ").and(contains("(os error 2)")));
    in_folder("next .").code(2).stderr(contains("cannot read .: ").and(contains("s a directory")));
}

#[test]
fn lines_across_buffer_boundaries_are_whole() {
    let boards = "XXX/OO./...\r\n1 2 1 1 2 2 2 1 1\n".repeat(20_000);
    assert_eq!(answer("winner", boards), "1\ndraw\n".repeat(20_000));
}

#[test]
fn a_long_stream_is_judged_as_a_short_one_is() {
    let fillings =
        (0..19_683).map(|code| spell(&Vec::from_iter((0..9).map(|at| code / 3_usize.pow(at) % 3))));
    let boards: Vec<String> = fillings.filter(|line| line.parse::<Board>().is_ok()).collect();
    let boards = boards.join("\n") + "\n";
    assert_eq!(answer("status", boards.repeat(4)), answer("status", &*boards).repeat(4));
    ttt("winner", boards.repeat(4) + "1 1 1 2 2 2 _ _ _\n")
        .code(2)
        .stderr(contains("both have a line"));
}

#[test]
fn a_line_may_have_64_kib_and_no_more() {
    let padded = |length: usize| format!("XXX/OO./...{}\r\n", " ".repeat(length - 11));
    assert_eq!(answer("winner", padded(65_536)), "1\n");
    ttt("winner", padded(65_537))
        .code(2)
        .stderr(contains("line 1: the line is longer than 64 KiB"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_closed_pipe_ends_quietly_with_the_status_so_far() {
    bash("ttt new --count 99999999999 | ttt show | head -1")
        .success()
        .stdout("+---+---+---+\n")
        .stderr("");
    bash("ttt new --count 99999999999 | ttt play 2 0 0 2>/dev/null | head -1")
        .code(1)
        .stdout(EMPTY);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_filter_works_as_a_coprocess() {
    let script = r#"
        cd "$(mktemp -d)" && mkfifo ask reply
        ttt winner <ask >reply &
        exec 3>ask 4<reply
        rm -r "$PWD"
        for board in XXX/OO./... XOX/XOO/OXX; do
            printf '%s\n# more to come' "$board" >&3
            read -r winner <&4 && echo "$winner" && echo >&3
        done"#;
    bash(script).success().stdout("1\ndraw\n");
}

#[test]
fn a_later_game_line_is_refused_as_a_first_one_is() {
    for (good, bad) in [
        ("2,0 rules=gravity", "2,0 0,0 rules=gravity"),
        ("2,0 rules=gravity", "1,0 2,0 rules=gravity"),
        ("2,0 rules=gravity", "2,0 2,1 1,0 1,1 0,0 0,1 rules=gravity"),
        ("0,0 rules=misere", "0,0 1,0 0,1 1,1 0,2 2,2 rules=misere"),
        (
            "0,0 size=4x4 k=3 rules=exact",
            "0,0 3,0 0,1 3,1 0,2 2,3 0,3 1,3 size=4x4 k=3 rules=exact",
        ),
    ] {
        let alone = crate::common::stderr(&ttt("winner", format!("#\n{bad}\n")).code(2));
        ttt("winner", format!("{good}\n{bad}\n")).code(2).stderr(alone);
    }
}
