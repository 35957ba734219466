//! `ttt match` claims no more than its games show, and never blames a correct engine.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Home, answer, bash, stdout, ttt};
use crate::matches::objects;

const ALIKE: &str = "'stream:ttt ai --seed 1 --level medium --hint'";
const FIRST_CELL: &str = "'ttt moves | sed -n 1p'";

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn repeats_are_no_new_evidence() {
    let interval = |games: usize| {
        let run = bash(&format!("ttt match {FIRST_CELL} {FIRST_CELL} --names a,b --games {games}"));
        (stdout(&run).lines().last().unwrap().to_string(), run)
    };
    let ((of_two, _), (of_many, run)) = (interval(2), interval(20));
    assert_eq!(of_two, "Elo of the first bot: +0, 95% interval -393 to +393");
    assert_eq!(of_two, of_many);
    run.success().stderr(contains("only 2 of the 20 games").and(contains("--openings")));
}

#[test]
fn the_test_stops_with_one_verdict_for_any_number_of_jobs() {
    let test = |bots: &str, jobs: usize| {
        ttt(&format!("match {bots} --size 6 -k 4 --sprt 0,100 --seed 1 --jobs {jobs}"), "")
    };
    let passed = stdout(&test("medium easy", 1).success().stdout(contains("SPRT passed")));
    test("medium easy", 3).success().stdout(passed);
    test("easy medium", 2).code(1).stdout(contains("SPRT failed"));
    test("medium easy --games 2", 1).code(1).stdout(contains("SPRT undecided after 2 game(s)"));
    for bad in ["easy easy --sprt 5,5", "easy easy --sprt nan,1", "easy every --sprt 0,5"] {
        ttt(&format!("match {bad}"), "").code(2);
    }
}

#[test]
fn in_a_league_each_bot_starts_as_often_as_any_other() {
    for count in 3..=6 {
        let names = &"a,b,c,d,e,f"[..2 * count - 1];
        let flags = format!("{} --names {names} --round-robin --games 1", "easy ".repeat(count));
        let games = objects(&answer(&format!("match {flags} --json"), ""));
        for name in names.split(',') {
            let starts = games.iter().filter(|game| game["bots"][0] == name).count();
            assert!(starts.abs_diff(count - 1 - starts) <= 1, "{name} of {count}");
        }
    }
}

#[test]
fn a_log_is_never_overwritten() {
    let home = Home::new();
    home.ttt("match easy easy --log logs", "").success();
    home.ttt("match easy easy --log logs", "").code(2).stderr(contains("not empty"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn an_illegal_answer_is_unreadable_or_refused() {
    for (answer, fault) in [("hello", "unreadable"), ("9 9", "refused")] {
        let run = bash(&format!("ttt match 'echo {answer}' easy --games 1 --json"));
        assert_eq!(objects(&stdout(&run))[0]["fault"], fault);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn ctrl_c_prints_the_table_so_far() {
    // The bot interrupts the referee in the third game, once two have been logged.
    let bot = "'[ -e logs/game-2.log ] && kill -INT $PPID && sleep 100; ttt ai'";
    let run =
        Home::new().bash(&format!("ttt match {bot} {ALIKE} --games 999 --log logs; echo $?"), "");
    run.stdout(contains("Elo of the first bot").and(predicate::str::ends_with("\n130\n")));
}

/// Each of these wraps our own engine in habits that the protocol, or Piskvork, allows.
#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn no_correct_engine_forfeits() {
    let each_line = |body: &str| format!("while read -r line; do {body}; done");
    let engine = "ttt gomocup --level medium";
    for script in [
        // It takes START only once.
        each_line(r#"case $line in START*) [ -z "$once" ] || exit; once=1 ;; esac; echo "$line""#)
            + " | "
            + engine,
        each_line(r#"echo "${line/RESTART/WHAT}""#) + " | " + engine,
        format!("{engine} | ") + &each_line(r#"printf 'message hello\r%s\r' "$line""#),
        format!("{engine} | ") + &each_line(r#"printf 'DEBUG %099d\n' {1..1000}; echo "$line""#),
        format!(
            "exec 3>&1; {} | {engine} | {}",
            each_line(r#"case $line in PLAY*) echo "${line#* }" >&3 ;; *) echo "$line" ;; esac"#),
            each_line(r#"case $line in *,*) echo "SUGGEST $line" ;; *) echo "$line" ;; esac"#)
        ),
        // It thinks for ever if it is given no time.
        each_line(r#"[ "$line" != $'INFO timeout_turn 0\r' ] || exit; echo "$line""#)
            + " | "
            + engine,
    ] {
        let home = Home::new();
        home.write("engine", &script);
        home.ttt("match 'gomocup:bash engine' random --size 9 --games 3 --time 0", "").success();
    }
}

/// The search would otherwise outlast the tests' patience.
#[test]
fn a_turn_of_no_time_ends_the_search() {
    let commands = "START 15\nINFO timeout_turn 9000000\nTURN 7,7\nINFO timeout_turn 0\n";
    assert_eq!(answer("gomocup", commands).lines().count(), 2);
}
