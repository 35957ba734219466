//! `scripts/play.sh` and `scripts/web.sh`

use assert_cmd::assert::Assert;
use predicates::str::{contains, ends_with};

use crate::common::{Home, ROOT, shell, snapshot, stdout};

const X_WINS: &str = "0 0\n1 0\n0 1\n1 1\n0 2\n";

fn play(flags: &str, moves: &str) -> Assert {
    shell(&format!("scripts/play.sh {flags}")).write_stdin(moves).assert()
}

#[test]
fn a_win_names_the_symbol() {
    play("", X_WINS).success().stdout(ends_with("\nWinner: X\n")).stderr("");
    play("--symbols '*,$' --first 2", X_WINS).success().stdout(ends_with("\nWinner: $\n"));
}

#[test]
fn a_draw_is_announced() {
    play("", "0 0\n1 1\n2 2\n0 1\n2 1\n2 0\n0 2\n1 2\n1 0").success().stdout(ends_with("\nDraw\n"));
}

#[test]
fn moves_may_be_written_in_many_ways() {
    let moves = "\u{feff}# a game\r\n1 0 0\r\n\r\no,1,0\n  0, 1 # again\n2\t1\t1\nX 0 2";
    play("", moves).success().stdout(ends_with("\nWinner: X\n")).stderr("");
}

#[test]
fn each_bad_move_gets_one_message_and_one_new_prompt() {
    let moves = format!("z\n2,2,9\n0 3\n0 -1\n* *\n--help 0 0\n0 0 0 0\n,\n0 0\n{X_WINS}");
    snapshot("play_script", &stdout(&play("2>&1", &moves).success()));
}

#[test]
fn an_early_end_exits_1() {
    play("", "0 0\n").code(1).stderr("The input ended before the game did.\n");
}

#[test]
fn flags_reach_new_and_the_screen_says_what_wins() {
    play("--size 4", "").code(1).stdout(contains("4 in a row wins"));
    play("--size 2", "").code(2).stdout("").stderr(contains("3 to 20"));
}

#[test]
fn a_copy_outside_the_checkout_uses_the_path() {
    let script = format!("cp '{ROOT}/scripts/play.sh' .; TTT= ./play.sh");
    Home::new().bash(&script, X_WINS).success().stdout(ends_with("\nWinner: X\n"));
}

#[test]
fn web_script_says_how_to_get_ttyd() {
    Home::new()
        .bash(&format!("PATH= \"$BASH\" '{ROOT}/scripts/web.sh'"), "")
        .code(2)
        .stderr(contains("conda-forge"));
}
