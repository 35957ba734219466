//! `scripts/play.sh`, and what all the scripts share.

use assert_cmd::assert::Assert;
use predicates::str::{contains, ends_with};

use crate::common::{Home, ROOT, in_terminal, screen_until_exit, shell, snapshot, stderr, stdout};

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
fn only_a_game_with_long_searches_waits_for_the_optimiser() {
    for (flags, profile) in [
        ("--computer 2", "quick"),
        ("--size 15 --computer none", "quick"),
        ("--size 15 --computer 2", "optimised"),
        ("--board '7,7 size=15x15' --computer 2", "optimised"),
    ] {
        let cargo = "cargo() { echo \"$*\"; false; }; export -f cargo";
        let run = shell(&format!("{cargo}; TTT= scripts/play.sh {flags}")).assert();
        run.code(2).stderr(contains(format!("--profile {profile} ")));
    }
}

#[test]
fn strict_stops_at_the_first_bad_line() {
    play("--strict", &format!("{X_WINS}\n# the end\n"))
        .success()
        .stdout(ends_with("\nWinner: X\n"));
    for (moves, message) in [
        (format!("# a game\n0 0\n{X_WINS}"), "line 3: cell 0 0 is taken by player 1"),
        (format!("z\n{X_WINS}"), "line 1: a move is a row and a column, as in: 0 2"),
        (format!("{X_WINS}\n2 2"), "line 7: the game is over"),
    ] {
        let run = play("--strict", &moves).code(1).stderr(format!("play.sh: {message}\n"));
        assert!(!stdout(&run).contains("Winner"));
    }
}

#[test]
fn it_starts_from_any_line_and_quit_gives_the_line_back() {
    play("--board XX./OO./...", "0 2").success().stdout(ends_with("\nWinner: X\n"));
    play("--board='0,0 size=4'", "1 1\nquit\n")
        .success()
        .stdout(ends_with("Stopped at: 0,0 1,1 size=4x4\n"));
    play("--board '0,0 1,0 0,1 1,1 symbols=a,b' --computer 1", "")
        .stdout(contains("a plays 0 2\n"));
}

#[test]
fn a_board_too_large_for_the_terminal_is_drawn_compactly() {
    let has_grid = |size: u8| {
        let script = format!("stty rows 24 cols 80; echo quit | scripts/play.sh --size {size}");
        screen_until_exit(in_terminal(&script)).contains("+---+")
    };
    assert_eq!([10, 15].map(has_grid), [true, false]);
}

#[test]
fn every_script_works_through_a_link_and_shows_its_own_usage() {
    let files = std::fs::read_dir(format!("{ROOT}/scripts")).unwrap();
    let mut names: Vec<String> = files
        .filter_map(|file| Some(file.unwrap().file_name().to_str()?.strip_suffix(".sh")?.into()))
        .collect();
    // The others source these two.
    names.retain(|name| name != "checkout" && name != "common");
    assert!(names.len() >= 9, "{names:?}");
    for name in names {
        let run = |flags: &str| {
            Home::new().bash(&format!("ln -s '{ROOT}/scripts/{name}.sh'; ./{name}.sh {flags}"), "")
        };
        run("--size 3 --help").success().stdout(contains(format!("Usage: {name}.sh")));
        // web.sh has to build the server to judge a flag, so tests/browser.py tries that.
        if name == "web" {
            continue;
        }
        let message = stderr(&run("--bogus").code(2).stdout(""));
        assert!(
            message.contains(&format!("Usage: {name}.sh")) && !message.contains("Usage: ttt"),
            "{message}"
        );
    }
}

#[test]
fn bad_values_are_exit_2() {
    for call in [
        "play.sh --board XX.......",
        "play.sh --board",
        "play.sh --board 0,0 --size 4",
        "play.sh --seed x",
        "count.sh --size 2",
        "tournament.sh --levels bogus",
        "tournament.sh --seed x",
    ] {
        shell(&format!("scripts/{call}")).assert().code(2).stdout("");
    }
    shell("scripts/tournament.sh --seed 08 --levels random,easy").assert().success().stderr("");
}

#[test]
fn expect_fails_unless_the_game_ends_so() {
    let drawn = "0 0\n1 1\n2 2\n0 1\n2 1\n2 0\n0 2\n1 2\n1 0";
    for flags in
        ["--expect X", "--expect=1", "--expect x", "--symbols '*,?' --first 2 --expect '?'"]
    {
        play(flags, X_WINS).success().stderr("");
    }
    for flags in ["--expect O", "--expect 2", "--expect draw", "--symbols X,x --expect x"] {
        play(flags, X_WINS)
            .code(1)
            .stdout(ends_with("\nWinner: X\n"))
            .stderr(contains("was expected"));
    }
    play("--expect draw", drawn).success();
    play("--expect X", drawn).code(1);
    play("--expect X", "0 0\nquit\n").code(1);
    for flags in
        ["--expect", "--expect ''", "--expect 3", "--expect Z", "--expect '*'", "--expect X,O"]
    {
        play(flags, X_WINS).code(2).stdout("").stderr(contains("--expect takes"));
    }
}
