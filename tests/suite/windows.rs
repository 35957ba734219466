//! What is particular to Windows: commands as bots under `cmd`, and the state in APPDATA.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Home, PATIENCE, TTT, answer, stdout};
use crate::matches::objects;

/// A command that outlasts a test's patience, and has the file `held` open all the while.
const THINKER: &str = "ttt solve --time 200 --threads 1 unsolved >held";

fn home_for_thinker() -> Home {
    let home = Home::new();
    home.write("unsolved", answer("new --size 11 -k 6", ""));
    home
}

fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "it never came about");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A file that is shared with nobody opens only when no process has it open.
fn assert_thinker_ends(home: &Home) {
    assert!(home.path("held").exists(), "it never began");
    wait_until(|| File::options().read(true).share_mode(0).open(home.path("held")).is_ok());
}

/// The one game of a bot that forfeits.
fn forfeited(home: &Home, bot: &str, timeout: u32) -> Value {
    let flags = format!("--games 1 --timeout {timeout} --start-timeout 0 --json");
    let run = home.ttt(&format!("match '{bot}' easy {flags}"), "").code(1).stderr("");
    objects(&stdout(&run)).remove(0)
}

#[test]
fn each_kind_of_command_plays() {
    for bot in [
        "ttt ai",
        "ttt ai --record | ttt status",
        "echo # thinking& ttt ai --hint",
        r#""ttt" ai --level "hard""#,
        "stream:ttt ai",
    ] {
        let run = Home::new().ttt(&format!("match '{bot}' hard --games 2 --jobs 2 --json"), "");
        assert_eq!(answer("winner", stdout(&run.success())), "draw\ndraw\n", "{bot}");
    }
    let engine = "'gomocup:ttt gomocup --level medium'";
    Home::new().ttt(&format!("match {engine} random --size 9 --games 2"), "").success();
}

#[test]
fn a_file_is_run_whatever_its_name() {
    let home = Home::new();
    for name in ["bob smith.bat", "a&b (2).cmd", "x^y;z=1,é!.bat"] {
        home.write(&format!("my class/{name}"), "@ttt ai\r\n");
        let bots = format!(r"'my class\{name}' 'stream:my class/{name}'");
        home.ttt(&format!("match {bots} --games 1"), "").success();
    }
    let engine = home.path(r"my class\pbrain-100% (x64).exe");
    fs::copy(TTT, &engine).unwrap();
    let bot = format!("'gomocup:{}'", engine.display());
    home.ttt(&format!("match {bot} random --size 9 --games 1 --time 0.05"), "").success();
}

#[test]
fn no_bot_can_swamp_the_match_or_pass_off_a_failure() {
    let home = Home::new();
    for (bot, ending, cause) in [
        ("echo oops>&2& exit 3", "crash", "exit code 3: oops"),
        ("missing", "crash", "missing"),
        ("exit 0", "illegal", "no answer"),
        ("echo 0 0& echo 1 1", "illegal", "several lines"),
        ("ttt new --count 99999999999", "illegal", "more than 64 KiB"),
        ("stream:exit 0", "crash", "until its input ends"),
        ("stream:ttt expand", "illegal", "beside its answer"),
    ] {
        let game = forfeited(&home, bot, 100);
        assert_eq!(game["ending"], ending, "{game}");
        assert!(game["cause"].as_str().unwrap().contains(cause), "{game}");
    }
    let flood_of_errors = forfeited(&home, "ttt new --count 99999999999 1>&2", 1);
    assert_eq!(flood_of_errors["ending"], "timeout");
}

#[test]
fn a_time_out_quotes_what_was_printed_and_ends_the_bots_children() {
    for kind in ["", "stream:"] {
        let home = home_for_thinker();
        let game = forfeited(&home, &format!("{kind}echo # begun& {THINKER}"), 5);
        assert_eq!(game["ending"], "timeout");
        assert!(game["cause"].as_str().unwrap().contains("'# begun'"), "{game}");
        assert_thinker_ends(&home);
    }
}

#[test]
fn a_child_that_is_left_behind_neither_holds_up_the_move_nor_outlives_it() {
    let home = home_for_thinker();
    // The child keeps standard error, which is a pipe to the referee.
    home.write("bot.bat", format!("@start /b {THINKER}\r\n@echo 2 2\r\n"));
    home.ttt("match bot.bat easy --seat 1 --openings - --timeout 200", "XOX/XOO/OX.").success();
    assert_thinker_ends(&home);
}

#[test]
fn no_bot_outlives_a_referee_that_is_killed() {
    let home = home_for_thinker();
    let mut command = home.command(&format!("match '{THINKER}' easy --timeout 200"));
    let mut referee = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| home.path("held").exists());
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert_thinker_ends(&home);
}

#[test]
fn a_command_that_is_spelled_like_a_level_is_run_if_there_is_one() {
    let home = Home::new();
    home.ttt("match eazy easy", "").code(2).stderr(contains("did you mean easy"));
    home.write("eazy.bat", "@ttt ai\r\n");
    home.ttt("match eazy easy --games 1", "").success();
}

#[test]
fn a_game_is_saved_in_appdata_and_resumed() {
    let home = Home::new();
    let game = |flags: &str, input: &str| {
        let mut command = assert_cmd::Command::from_std(home.command(&format!("game {flags}")));
        command.env("APPDATA", home.path("Zoë Smith")).write_stdin(input).timeout(PATIENCE);
        command.assert().success().stderr("")
    };
    game("--computer none --symbols X,O --first 1", "1\r\n4\r\n2\r\n5\r\n");
    assert!(home.path(r"Zoë Smith\ttt\state.json").is_file());
    game("", "y\r\n3\r\n").stdout(contains("4 moves").and(contains("Score: X 1, O 0")));
}
