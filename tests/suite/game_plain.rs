//! `ttt game` with plain prompts, and what it stores.

use predicates::prelude::*;
use predicates::str::{contains, ends_with};

use crate::common::{Home, snapshot, stderr, stdout, ttt};

const TWO_PEOPLE: &str = "--computer none --symbols X,O --first 1";
const X_WINS: &str = "1\n4\n2\n5\n3\n";
const STATE: &str = "state/ttt/state.json";

fn transcript(name: &str, flags: &str, input: impl Into<Vec<u8>>) {
    snapshot(name, &stdout(&Home::new().game(flags, input).success().stderr("")));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_state_file_that_is_a_link_stays_one() {
    let play = format!("ttt game {TWO_PEOPLE} --board ......... <<<5 >/dev/null");
    let script = format!(
        "mkdir -p state/ttt synced; ln -s ../../synced/ttt.json state/ttt/state.json
         {play}; {play}; test -L state/ttt/state.json && test -s synced/ttt.json"
    );
    Home::new().bash(&script, "").success();
}

#[test]
fn a_first_visit() {
    transcript("game_first_visit", "--seed 3", "\neasy\n\nstar\nhelp\nhint\n5\nundo\nquit\n");
}

#[test]
fn a_win_and_a_draw() {
    transcript(
        "game_two_people",
        TWO_PEOPLE,
        format!("{X_WINS}\n1 1\n0,0\n9\n3\n2\n8\n4\n6\n7\nno\n"),
    );
}

#[test]
fn mistakes() {
    transcript(
        "game_mistakes",
        "--size 4 --first 1",
        *b"7\r\n2\r\n\xff\xfe\nn\na\na\n\x1b[2J\nb\n1\n1\n2,2,9\nz\n0 -1\n17\n\n",
    );
}

#[test]
fn the_end_of_input_is_a_clean_exit_at_every_prompt() {
    let answers = ["2", "y", "3", "2", "", "", "1", "4", "2", "5", "3"];
    for given in 0..=answers.len() {
        let input: String = answers[..given].iter().map(|answer| format!("{answer}\n")).collect();
        Home::new()
            .game("--no-save", input)
            .success()
            .stdout(
                ends_with("\nGoodbye.\n").and(
                    contains(": \nGoodbye")
                        .or(contains(": \nStopped at: "))
                        .or(contains(": \nLast game: ")),
                ),
            )
            .stderr("");
    }
}

#[test]
fn errors_are_red_only_with_colour() {
    Home::new()
        .game(&format!("{TWO_PEOPLE} --color always"), "z\n")
        .stdout(contains("\x1b[31mSorry: 'z'"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_killed_game_is_offered_again() {
    let home = Home::new();
    let script = format!(
        "mkfifo in out; ttt game {TWO_PEOPLE} <in >out & exec 3>in 4<out; printf '1\\n4\\n2\\n5\\n' >&3
         while read -r line <&4 && [[ $line != 'O plays 5'* ]]; do :; done; kill -9 $!; wait $!"
    );
    home.bash(&script, "").code(137);
    home.game("", "\n3\n")
        .success()
        .stdout(contains("Unfinished game: X v O, 3x3, 4 moves").and(contains("X wins")));
    home.game("", "").stdout(contains("Unfinished").not());
}

#[test]
fn another_game_says_that_it_will_replace_the_saved_one() {
    let home = Home::new();
    home.game(&format!("{TWO_PEOPLE} --size 4"), "1\n").stdout(contains("Your game is saved"));
    home.game(TWO_PEOPLE, "")
        .stdout(contains("replaces the unfinished game").and(ends_with("\nGoodbye.\n")));
    home.game("", "").stdout(contains("Unfinished game: X v O, 4x4"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn games_at_once_lose_no_score() {
    let home = Home::new();
    // Each game starts, and so has looked for a saved one, before any game has moved.
    let script = format!(
        "for n in 1 2 3 4; do
            {{ until [ -e go ]; do sleep 0.01; done; printf '{X_WINS}y\\n%.0s' 1 2 3 4 5 6; }} | ttt game {TWO_PEOPLE} >out$n &
            until [ -s out$n ]; do sleep 0.01; done
         done; touch go; wait"
    );
    home.bash(&script, "").success().stderr("");
    home.game(TWO_PEOPLE, X_WINS).stdout(contains("Score: X 13, O 12, ties 0"));
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_kept() {
    let fixture =
        std::fs::read_to_string(format!("{}/tests/fixtures/v1/state.json", crate::common::ROOT))
            .unwrap();
    for (contents, cause) in [
        (String::new(), "damaged"),
        (fixture[..100].into(), "damaged"),
        (fixture.replace("[0,1]", "[0,0]"), "damaged"),
        (fixture.replace("\"rows\":4", "\"rows\":40"), "damaged"),
        (fixture.replace("\"ties\"", "\"extra\":1,\"ties\""), "damaged"),
        (r#"{"version":4,"anything":[]}"#.into(), "newer"),
    ] {
        let home = Home::new();
        home.write(STATE, &contents);
        let run = home
            .game(TWO_PEOPLE, X_WINS)
            .success()
            .stdout(contains("Score: X 1"))
            .stderr(contains(cause));
        assert_eq!(stderr(&run).lines().count(), 1);
        assert_eq!(home.read(STATE), contents);
    }
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_warning() {
    // These stop even the superuser, as permissions would not.
    for obstacle in ["state", "state/ttt/state.new/file"] {
        let home = Home::new();
        home.write(obstacle, "");
        let run = home.game(TWO_PEOPLE, X_WINS);
        assert_eq!(
            stderr(&run.success().stdout(contains("X wins")))
                .matches("Nothing will be saved")
                .count(),
            1
        );
    }
}

#[test]
fn no_save_neither_reads_nor_writes() {
    let home = Home::new();
    home.game(&format!("--no-save {TWO_PEOPLE}"), "5\n").success();
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 0);
    home.game(TWO_PEOPLE, "5\n");
    let offers_saved_game = || contains("unfinished").or(contains("Unfinished"));
    home.game("", "").success().stdout(offers_saved_game());
    home.game("--no-save", "").success().stdout(offers_saved_game().not());
}

#[test]
fn it_starts_from_a_line_and_logs_each_finished_game() {
    let home = Home::new();
    home.game("--board 'XX./OO./... 2,2' --computer none --log games", "6\ny\n3\n6\nnew\n6\n")
        .success();
    let start = "1 1 _ 2 2 _ _ _ _ 2,2";
    assert_eq!(home.read("games"), format!("{start} 1,2\n{start} 1,2\n"));
    for flags in ["--board XXXOO....", "--board 0,0 --size 4", "--log missing/games"] {
        home.game(flags, "").code(2).stdout("");
    }
}

#[test]
fn undo_after_the_end_takes_the_result_back() {
    let run = Home::new().game(TWO_PEOPLE, format!("{X_WINS}undo\n9\n6\n"));
    run.stdout(contains("Score: X 0, O 1, ties 0").and(contains("Playing 3 would have won.")));
}

#[test]
fn each_kind_of_board_has_its_own_score() {
    let home = Home::new();
    home.game(TWO_PEOPLE, X_WINS);
    home.game(&format!("{TWO_PEOPLE} --size 4 -k 3"), "1\n5\n2\n6\n3\n")
        .stdout(contains("Score: X 1,"));
    home.game(TWO_PEOPLE, X_WINS).stdout(contains("Score: X 2,"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_state_folder_is_private_and_the_file_keeps_its_mode() {
    let script = format!(
        "unset HOME; ttt game {TWO_PEOPLE} <<<1 >/dev/null; chmod 640 {STATE}; ttt game <<<$'y\\n2' >/dev/null
         ls -ld state/ttt {STATE} | cut -c 1-10"
    );
    Home::new().bash(&script, "").stdout("drwx------\n-rw-r-----\n").stderr("");
}

#[test]
fn a_finished_board_is_refused_without_advice_about_standard_input() {
    let run = ttt("game --no-save --board XXX/OO./...", "").code(2);
    assert!(!stderr(&run).contains("standard input"));
}

#[test]
fn a_flag_is_no_preference() {
    let home = Home::new();
    home.game("--size 7", "2\ny\n4\n\n\n\n").stdout(contains("4 in a row wins"));
    home.game("", "\n").stdout(contains("3x3 board, 3 in a row"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's short write at a limit on file size")]
fn a_full_disk_leaves_the_log_as_it_was() {
    // The limit of 1024 bytes falls after the moves, where the line would be whole but for its rules.
    let comment = "#".repeat(1003);
    for before in [format!("{comment}\n"), comment] {
        for trap in ["trap '' XFSZ", ":"] {
            let home = Home::new();
            home.write("games", &before);
            let game = format!("ttt game {TWO_PEOPLE} --rules misere --no-save --log games");
            let run = home.bash(&format!("{trap}; ulimit -f 1; {game}"), X_WINS);
            assert_eq!(home.read("games"), before);
            run.code(2).stderr(contains("the game was 0,0 1,0 0,1 1,1 0,2 rules=misere"));
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_full_disk_leaves_no_draft_of_the_state() {
    let script =
        format!("trap '' XFSZ; ulimit -f 0; ttt game {TWO_PEOPLE} >/dev/null; ls state/ttt");
    Home::new()
        .bash(&script, "5\n")
        .stdout("state.lock\n")
        .stderr(contains("Nothing will be saved"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn the_log_may_be_a_pipe() {
    let script = format!("ttt game {TWO_PEOPLE} --log /dev/fd/3 3>&1 >/dev/null | cat");
    Home::new().bash(&script, X_WINS).success().stdout("0,0 1,0 0,1 1,1 0,2\n");
}

#[test]
fn every_way_of_leaving_prints_the_last_game() {
    for leaving in ["", "n\n", "quit\n", "y\n", "y\nquit\n", "new\nquit\n"] {
        let run = Home::new().game(TWO_PEOPLE, format!("{X_WINS}{leaving}"));
        run.success().stdout(ends_with("\nLast game: 0,0 1,0 0,1 1,1 0,2\nGoodbye.\n"));
    }
    for (input, line) in [("undo\n", "0,0 1,0 0,1 1,1"), ("y\n5\nnew\n", "1,1 first=2")] {
        let run = Home::new().game(TWO_PEOPLE, format!("{X_WINS}{input}"));
        run.success().stdout(contains(format!("\nStopped at: {line}\n")));
    }
}

#[test]
fn a_first_visit_is_offered_medium_but_a_game_without_questions_is_hard() {
    let level_played = |flags: &str, input: &str| {
        let home = Home::new();
        home.write("game.toml", "computer = [2]\nsymbols = ['X', 'O']\nfirst = 1\n");
        home.game(flags, input).success();
        let state = home.read(STATE);
        serde_json::from_str::<serde_json::Value>(&state).unwrap()["unfinished"]["level"].clone()
    };
    assert_eq!(level_played("--first 1", "\n\n\n\n5\n"), "medium");
    assert_eq!(level_played("--computer 2 --symbols X,O --first 1", "5\n"), "hard");
    assert_eq!(level_played("--config game.toml", "5\n"), "hard");
}
