//! `ttt match`

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use ttt::{Board, Game, Outcome, Rules};

use crate::common::{Home, answer, bash, snapshot, stdout, ttt};
use crate::plain::after;

/// A bot that takes the first empty cell.
const FIRST: &str = "'ttt moves | sed -n 1p'";

pub fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn seats_rotate_and_the_table_adds_up() {
    let games = objects(&answer("match random easy medium --size 5 -k 3 --games 4 --json", ""));
    let seats: Vec<&Value> = games.iter().map(|game| &game["bots"][0]).collect();
    assert_eq!(seats, ["random", "easy", "medium", "random"]);
    for game in games {
        assert_eq!(answer("winner", game.to_string()).trim(), game["result"]);
    }
    let tables = format!(
        "ttt match {FIRST} medium --seed 1; ttt match hard hard --games 100 --seed 1; ttt match easy easy false --games 3"
    );
    snapshot("match_tables", &stdout(&bash(&tables).code(1)));
}

#[test]
fn jobs_do_not_change_the_games() {
    for bots in ["easy random --size 6 --games 40 --first random", "easy every"] {
        let run = |flags: &str| stdout(&ttt(&format!("match {bots} --json {flags}"), ""));
        assert_eq!(run("--seed 1"), run("--seed 1 --jobs 3"));
        assert_ne!(run("--seed 1"), run("--seed 2"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn an_answer_is_a_board_or_a_move() {
    for bot in [
        "ttt ai",
        "ttt ai --hint",
        "ttt ai --hint | cut -c3-",
        "ttt ai --record",
        "ttt ai | ttt status",
        "echo; echo \\# thinking; ttt ai --hint --letters",
        "ttt ai --hint | sed \"s/. \\(.\\) \\(.\\)/(\\1, \\2)/\"",
        "ttt ai --hint | sed \"s/. \\(.\\) \\(.\\)/[\\1,\\2]/\"",
        "stream:ttt ai",
    ] {
        bash(&format!("ttt match '{bot}' hard --games 2 --json | ttt winner"))
            .success()
            .stdout("draw\ndraw\n");
    }
}

#[test]
fn each_opening_is_played_from_every_seat() {
    let games =
        objects(&answer("match hard medium --openings - --json", "0,0 0,1\nX........ 1,1\n"));
    let starts = ["0,0 0,1 ", "0,0 0,1 ", "1 _ _ _ _ _ _ _ _ 1,1 ", "1 _ _ _ _ _ _ _ _ 1,1 "];
    assert_eq!(games.len(), starts.len());
    assert!(
        games
            .iter()
            .zip(starts)
            .all(|(game, start)| game["record"].as_str().unwrap().starts_with(start))
    );
    for (flags, openings, cause) in
        [("--size 4", "0,0", "size"), ("", "XXXOO....", "over"), ("", "", "no opening")]
    {
        ttt(&format!("match easy easy --openings - {flags}"), openings)
            .code(2)
            .stderr(contains(cause));
    }
}

#[test]
fn bad_requests_are_refused() {
    for flags in [
        "easy",
        "easy easy --players 3",
        "every every",
        "easy easy every",
        "easy every --games 2",
        "a b --timeout 0",
    ] {
        ttt(&format!("match {flags}"), "").code(2).stdout("");
    }
}

#[test]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn no_bot_can_hang_or_swamp_the_match() {
    for (bot, ending, cause) in [
        ("sleep 1000", "timeout", "no answer in 0.5 s"),
        ("exec >&- 2>&-; sleep 1000", "timeout", "no answer"),
        ("yes >&2", "timeout", "no answer"),
        ("yes", "illegal", "more than 64 KiB"),
        (r"printf \\377", "illegal", "not UTF-8"),
        (r"printf \\033[2J", "illegal", r"\u{1b}[2J"),
        (r"printf \\033[2J >&2; exit 3", "crash", r"exit status 3: \u{1b}[2J"),
        ("./missing", "crash", "exit status 127"),
        ("kill -9 $$", "crash", "signal 9"),
        ("true", "illegal", "no answer"),
        ("cat", "illegal", "no move was made"),
        ("ttt ai | ttt ai", "illegal", "2 marks were added"),
        ("echo 0 0; echo 1 1", "illegal", "several lines"),
        ("echo X........ symbols=X,Y", "illegal", "settings differ"),
        ("echo 2 0 0", "illegal", "player 1's turn"),
        ("echo 0 9", "illegal", "off the board"),
        ("echo 4", "illegal", "'4', which is no move; answer with a row and a column"),
        ("stream:sleep 1000", "timeout", "flush"),
        ("stream:yes", "illegal", "debugging text"),
        ("stream:yes \"#\"", "illegal", "more than 64 KiB"),
        ("stream:read -r line", "crash", "until its input ends"),
    ] {
        let timeout = if ending == "timeout" { 0.5 } else { 100.0 };
        let run = bash(&format!(
            "ttt match '{bot}' easy --games 1 --timeout {timeout} --start-timeout 0 --json"
        ))
        .code(1)
        .stderr("");
        let game = &objects(&stdout(&run))[0];
        assert_eq!(
            [&game["ending"], &game["result"], &game["culprit"]],
            [&json!(ending), &json!("2"), &json!(1)],
            "{bot}"
        );
        assert!(game["cause"].as_str().unwrap().contains(cause), "{game}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_bot_that_ignores_its_input_forfeits_and_the_match_goes_on() {
    let games = objects(&stdout(&bash("ttt match 'echo 1 1' hard --games 2 --json").code(1)));
    assert_eq!(games[1]["culprit"], 2);
    assert_eq!(games[0]["cause"], "cell 1 1 is taken by player 1; it printed '1 1'");
    let among_three = objects(&stdout(&ttt("match false easy easy --games 1 --json", "")));
    assert_eq!(among_three[0]["result"], Value::Null);
}

#[test]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn whatever_ends_a_move_ends_the_bots_children() {
    // The pipe ends only when the last process that holds it has gone.
    let home = Home::new();
    let script = |bot: &str, then: &str| {
        format!(
            "set -m; rm -f held; mkfifo held
             ttt match 'exec 3>held; echo >&3; sleep 1000 & {bot}' easy --games 1 {then} >/dev/null &
             exec 4<held; read -r <&4; exec 5>held"
        )
    };
    let until_released = "exec 5>&-; cat <&4; exit $status";
    for (bot, flags, signal, status) in [
        ("ttt ai", "--timeout 100", "0", 0),
        ("wait", "--timeout 1", "0", 1),
        ("wait", "--timeout 100", "INT", 130),
        ("wait", "--timeout 100", "TERM", 143),
        ("wait", "--timeout 100", "HUP", 129),
    ] {
        let script = format!(
            "{}; kill -{signal} $!; set +m; wait $!; status=$?; {until_released}",
            script(bot, flags)
        );
        home.bash(&script, "").code(status);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_match_under_nohup_outlives_a_hang_up() {
    // This is what `nohup` does, whose version on macOS may fail where there is no console.
    bash("trap '' HUP; ttt match 'kill -HUP $PPID; ttt ai' hard --games 1").success();
}

/// The games, and the lost ones, of the bot that takes the first empty cell.
fn enumerate(board: &Board, bot: usize) -> (usize, usize) {
    let Some(player) = board.next_player() else {
        return (
            1,
            usize::from(
                matches!(board.outcome(), Some(Outcome::Won(winner)) if winner.number() != bot),
            ),
        );
    };
    let moves = board.legal_moves().take(if player.number() == bot { 1 } else { usize::MAX });
    moves
        .map(|cell| enumerate(&after(board, cell), bot))
        .fold((0, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1))
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_counts_the_games_of_a_plain_enumeration_and_asks_once() {
    for start in [Board::new(Rules::default()), "XOXO/OXOX/..../.... k=4".parse().unwrap()] {
        let ((games, lost), (more_games, more_lost)) = (enumerate(&start, 1), enumerate(&start, 2));
        let (home, games, lost) = (Home::new(), games + more_games, lost + more_lost);
        let bot = "'tee -a asked | ttt moves | sed -n 1p'";
        let run =
            home.bash(&format!("ttt match {bot} every --openings - --jobs 2"), start.to_string());
        let report = stdout(
            &run.code(i32::from(lost > 0)).stdout(contains(format!("of the {games} games"))),
        );
        let listed: Vec<Game> = report.lines().skip(4).map(|line| line.parse().unwrap()).collect();
        assert_eq!(listed.len(), lost);
        assert!(listed.iter().all(|game| matches!(game.board().outcome(), Some(Outcome::Won(_)))));
        home.bash("[ -s asked ] && sort asked | uniq -d", "").success().stdout("");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_finds_no_loss_for_hard_and_one_to_review_for_medium() {
    ttt("match every hard", "").success().stdout(contains("hard loses none"));
    assert_eq!(answer("match hard every --json", ""), "");
    bash("ttt match medium every --seed 1 --json | sed -n 1p | ttt review")
        .code(1)
        .stdout(contains("lost it at move"));
    ttt("match false every", "").code(1).stdout(contains("loses 10 of the 10 games"));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn every_stops_past_a_million_games() {
    for flags in ["hard every --size 15", "random every --size 4"] {
        ttt(&format!("match {flags}"), "")
            .code(2)
            .stdout("")
            .stderr(contains("1,000,000").and(contains("--openings")));
    }
}

#[test]
#[cfg(unix)]
#[ignore = "waits for seconds to pass; .ci/run runs it"]
fn a_long_match_shows_progress_on_a_terminal() {
    use crate::common::{in_terminal, screen_until_exit};

    let screen = screen_until_exit(in_terminal("ttt match 'sleep 0.4; ttt ai' hard --games 1"));
    assert!(screen.contains("0 of 1 games") && screen.contains("   \rbot "), "{screen:?}");
}
