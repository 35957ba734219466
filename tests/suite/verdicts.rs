//! What `ttt match` says of a bot is true, and it runs bots as people write them.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::{Home, bash, stdout, ttt};
use crate::matches::objects;

#[test]
fn a_verdict_claims_only_what_the_test_rejected() {
    ttt("match medium easy --sprt 0,300 --seed 8", "")
        .code(1)
        .stdout(contains("SPRT failed: the first bot is less than 300 Elo stronger"));
    ttt("match medium easy --sprt 0,300 --seed 12", "")
        .success()
        .stdout(contains("SPRT passed: the first bot is more than 0 Elo stronger"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_test_stops_once_its_games_only_repeat() {
    let run = bash("ttt match easy 'exit 3' --sprt 0,50 --seed 1 --json").code(1);
    let games = objects(&stdout(&run.stderr(contains("as they only repeat")))).len();
    assert!((100..400).contains(&games), "{games}");
}

#[test]
fn repeats_do_not_stop_a_test_before_its_last_opening() {
    let openings = "XOX/XOO/OX.\n".repeat(60) + "XOX/OOX/X.O\n";
    let run = ttt("match easy easy --sprt 0,50 --openings - --games 1000 --json", openings);
    assert_eq!(objects(&stdout(&run.code(1))).len(), 222);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_bot_that_cannot_move_scores_nothing() {
    let league =
        "ttt match false 'echo 9 9' stream:true 'ttt ai' --names a,b,c,d --round-robin --games 2";
    let table = stdout(&bash(league).code(1));
    let rows = table.lines().skip(1).take(4);
    let tallies = rows.map(|row| Vec::from_iter(row.split_whitespace().skip(1).take(5)).join(" "));
    assert_eq!(Vec::from_iter(tallies), ["d 6 0 0 0", "a 0 0 6 6", "b 0 0 6 6", "c 0 0 6 6"]);

    let games = objects(&stdout(&ttt("match false false --games 1 --json", "")));
    assert_eq!(json!([games[0]["result"], games[0]["culprit"]]), json!([null, 1]));
    ttt("match false false", "").code(1).stdout(contains("Elo").not());
    ttt("match easy false --seat 1 --openings -", "XOX/XOO/OX.")
        .code(1)
        .stdout(contains("false       0       0       1         1"));
}

#[test]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn every_forfeit_quotes_what_the_bot_printed() {
    for (bot, quote) in [
        (r#"printf "Board? "; echo 1 1"#, "'Board? 1 1', which is no move"),
        (r#"stream:printf "Board? "; sleep 1000"#, "'Board?'"),
        ("echo 99 99", "'99 99'"),
        ("echo 3 0 0", "'3 0 0'"),
        ("cat", "'_ _ _ _"),
        ("echo oops; exit 3", "'oops'"),
        (r##"echo "# 1 1""##, "'# 1 1'"),
        (r"printf caf\\351", "'caf"),
        ("yes", r"'y\ny\n"),
        ("gomocup:read -r _; echo OK; read -r _; echo 99,99; cat >/dev/null", "'99,99'"),
    ] {
        let timeout = if bot.contains("sleep") { 2 } else { 100 };
        let flags = format!("--size 15 --games 1 --timeout {timeout} --start-timeout 0 --json");
        let game = &objects(&stdout(&bash(&format!("ttt match '{bot}' random {flags}"))))[0];
        assert!(game["cause"].as_str().unwrap().contains(quote), "{game}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_file_is_run_whatever_its_name() {
    let home = Home::new();
    for name in ["bob smith.py", "o'neil (2)", "a;b $c"] {
        home.write(&format!("class/{name}"), "#!/bin/sh\nexec ttt ai\n");
    }
    let league = "ttt match class/* 'stream:class/bob smith.py' --round-robin --games 1";
    home.bash(&format!("chmod +x class/*; {league}"), "").success();
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn ctrl_c_against_every_prints_the_games_so_far() {
    // The bot forfeits wherever it finds the centre taken, and interrupts at its first turn as O.
    let home = Home::new();
    home.write(
        "bot",
        "read -r board
case $board in
    '1 _ _ _ _ _ _ _ _') kill -INT $PPID; sleep 1000 ;;
    '_ _ _ _ _ _ _ _ _') echo 0 0 ;;
    *) echo 1 1 ;;
esac",
    );
    let run = home.bash(
        "set -m; ttt match '. ./bot' every --names b,e --timeout 100 --log logs & set +m; wait $!",
        "",
    );
    let report = stdout(&run.code(130));
    assert!(
        report.contains("Interrupted: b loses 43 of the 43 games finished so far.\n"),
        "{report}"
    );
    assert!(report.contains("\n0,0 1,1\n"), "{report}");
    home.bash("ls logs | grep -c .", "").stdout("43\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn an_engine_gets_cr_lf_and_the_time_left_before_each_move() {
    let home = Home::new();
    let engine = "'gomocup:tee -a heard | ttt gomocup --level easy'";
    home.bash(&format!("ttt match {engine} easy --size 6 -k 5 --openings -"), "0,0 1,1 size=6 k=5")
        .success();
    let heard = home.read("heard");
    let lines = Vec::from_iter(heard.split_inclusive('\n'));
    assert!(lines.iter().all(|line| line.ends_with("\r\n")), "{heard:?}");
    let asks = |line: &str| line.starts_with("TURN") || line.starts_with("BOARD");
    let before_moves = Vec::from_iter(lines.windows(2).filter(|pair| asks(pair[1])));
    assert!(before_moves.len() > 4);
    assert!(before_moves.iter().all(|pair| pair[0] == "INFO time_left 2147483647\r\n"));
}
