//! `ttt match`: kept bots, round robins, logs, and failures that are not the bots'.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::{Home, answer, bash, snapshot, stdout, ttt};
use crate::matches::objects;

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_kept_bot_starts_once_gets_each_turn_and_sees_its_input_end() {
    let home = Home::new();
    let bot = "'stream:echo start >>runs; tee -a turns | ttt ai --hint | while read -r _ _ col; do echo $col; done; echo end >>runs'";
    home.bash(&format!("ttt match {bot} easy --rules gravity --size 4 --games 3"), "").success();
    assert_eq!(home.read("runs"), "start\nend\n");
    let turns = objects(&home.read("turns"));
    assert_eq!(
        json!([turns[0]["game"], turns[0]["legal"][0], turns.last().unwrap()["game"]]),
        json!([1, [3, 0], 3])
    );
    assert_eq!(turns[1]["record"].as_str().unwrap().matches(',').count(), 2);
}

#[test]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn a_late_answer_forfeits_one_game_and_is_not_taken_for_the_next() {
    let bot =
        "'stream:[ -e once ] || { touch once; read -r _; sleep 1000; echo 9 9; }; exec ttt ai'";
    let run = Home::new()
        .bash(&format!("ttt match {bot} hard --games 2 --timeout 3 --start-timeout 0 --json"), "");
    let games = objects(&stdout(&run.code(1)));
    assert_eq!([&games[0]["ending"], &games[1]["ending"]], ["timeout", "full"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_gomocup_engine_plays_from_any_start_under_its_rules() {
    let engine = "'gomocup:tee -a heard | ttt gomocup --level medium'";
    let (home, openings) =
        (Home::new(), "3,4 size=7x9 rules=renju\nXO...../..X..../......./......./....... k=5\n");
    home.bash(&format!("ttt match {engine} easy --openings - --time 0.25"), openings).success();
    home.bash(r"tr -d '\r' <heard", "").stdout(
        contains("RESTART\nINFO timeout_turn 250\nINFO timeout_match 0\nINFO rule 4\nINFO time_left 2147483647\nTURN 4,3\n")
            .and(contains("END\nRECTSTART 7,5\n"))
            .and(contains("BOARD\n0,0,2\n1,0,1\n2,1,2\nDONE\n"))
            .and(predicate::str::ends_with("END\n")),
    );
    ttt("match gomocup:cat easy", "").code(2).stderr(contains("five in a row"));
}

/// A busy machine only lengthens the pause, so this cannot fail by chance.
#[test]
#[ignore = "needs Python"]
fn a_gomocup_engine_is_left_alone_for_a_moment_after_its_answer() {
    let home = Home::new();
    home.write(
        "engine.py",
        "import sys, time
answered = 0
for line in sys.stdin:
    assert time.monotonic() - answered >= 0.01
    if line.startswith(('START', 'BEGIN', 'TURN')):
        answered = time.monotonic()
        print('OK' if line.startswith('START') else '7,7', flush=True)
",
    );
    let engine = "'gomocup:python3 engine.py'";
    let run =
        home.bash(&format!("ttt match {engine} random --size 15 --games 1 --seed 1 --json"), "");
    // It lasts until it gives the same move again.
    assert_eq!(objects(&stdout(&run))[0]["ending"], "illegal");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_round_robin_ranks_the_bots_within_80_columns() {
    let long = format!("'false # {}'", "長い名前 ".repeat(20));
    let table = stdout(
        &bash(&format!("ttt match random {long} hard easy --round-robin --games 4 --seed 1"))
            .code(1),
    );
    snapshot("league", &table);
    let many = answer(&format!("match {} --round-robin --games 1", "random ".repeat(20)), "");
    assert!((table + &many).lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80));
    let games =
        objects(&answer("match easy easy easy --round-robin --games 2 --names a,b,c --json", ""));
    let pairs: Vec<_> = games.iter().map(|game| &game["bots"]).collect();
    assert_eq!(
        json!(pairs),
        json!([["a", "b"], ["b", "a"], ["a", "c"], ["c", "a"], ["b", "c"], ["c", "b"]])
    );
}

#[test]
fn a_seat_holds_for_every_game() {
    let games = objects(&answer("match hard easy random --seat 3 --games 2 --json", ""));
    assert!(games.iter().all(|game| game["bots"][2] == "hard"));
    ttt("match hard every --rules wrap --seat 1", "")
        .success()
        .stdout(contains("with the answers that it gave"));
    ttt("match hard every --rules wrap --seat 2", "").code(1);
    ttt("match hard easy --seat 3", "").code(2);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_log_has_all_that_passed_and_no_name_steers_it() {
    let home = Home::new();
    home.bash(
        r"ttt match 'printf \\033oops >&2; echo 1 1' hard --names ../a,b --games 2 --log logs",
        "",
    )
    .code(1);
    home.bash("ls . logs; cat logs/game-1.log", "").stdout(
        contains("logs\n\nlogs:\ngame-1.log\ngame-2.log\n# move 1: player 1, ../a\n> _ _ _ _ _ _ _ _ _\n< 1 1\n! \\u{1b}oops\n")
            .and(contains("# forfeit: cell 1 1 is taken")),
    );
    home.bash(
        "ttt match 'echo 1 1' every --seat 2 --log lost >/dev/null; grep -c '^<' lost/game-1.log",
        "",
    )
    .stdout("2\n");
}

#[test]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn the_referees_troubles_are_not_charged_to_a_bot() {
    bash("ulimit -n 64; ttt match 'sleep 0.1; ttt ai' random --games 16 --jobs 16 --timeout 100")
        .success()
        .stderr(contains("open files"));
    bash("trap '' CHLD; exec ttt match 'ttt ai' random --games 1").success();
    // The bot stops the referee for longer than the time-out, as Ctrl-Z would.
    let bot =
        "'[ -e once ] || { touch once; kill -STOP $PPID; sleep 3; kill -CONT $PPID; }; ttt ai'";
    Home::new().bash(&format!("ttt match {bot} random --games 1 --timeout 2"), "").success();
    bash("PATH=/nowhere $TTT match ./bot random")
        .code(2)
        .stdout("")
        .stderr(contains("no fault of theirs"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn slips_get_a_word() {
    ttt("match meduim easy", "").code(2).stderr(contains("did you mean medium"));
    ttt("match easy medium hard --games 1", "").success().stderr(contains("--round-robin"));
    bash("ttt match random random --openings - --games 2 --json < <(yes 0,0) | grep -c .")
        .success()
        .stdout("2\n");
}
