//! `ttt gomocup`

use crate::common::{Home, PATIENCE, TTT, answer, snapshot};

fn replies(commands: &str) -> String {
    answer("gomocup --level medium --seed 1", commands)
}

/// The engine has four in row 0 of a board 12 wide and 6 high, and can win only at column 4.
const FOUR: &str = "RECTSTART 12,6\r\nBOARD\r\n0,0,1\r\n1,0,1\r\n2,0,1\r\n3,0,1\r\n11,5,2\r\n9,5,2\r\n7,5,2\r\n5,3,2\r\n";

#[test]
fn the_column_comes_first_and_1_is_the_engine_whoever_began() {
    assert_eq!(replies(&format!("{FOUR}DONE\r\n")), "OK\n4,0\n");
    assert_eq!(replies(&format!("{FOUR}11,1,2\nDONE\n")), "OK\n4,0\n");
    assert_eq!(
        replies(&format!("{FOUR}DONE\nTAKEBACK 4,0\nTAKEBACK 5,3\nTURN 5,4\n")),
        "OK\n4,0\nOK\nOK\n4,0\n"
    );
}

#[test]
fn info_gets_no_reply_and_nothing_follows_end() {
    let commands = "START 15\nINFO timeout_turn 0\nINFO max_memory 1\nINFO folder C:\\a b\nINFO\n\nBEGIN\nEND\nABOUT\n";
    assert_eq!(answer("gomocup", commands).lines().count(), 2);
}

/// A test's binary has far more code than a release, so only the data is counted.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "long; .ci/run runs it"]
fn max_memory_limits_the_tables() {
    use crate::common::{bash, stdout};

    let kilobytes = |limit: u64| -> u64 {
        let script = format!(
            r#"coproc ENGINE {{ exec ttt gomocup; }}
            printf '%s\n' 'START 15' 'INFO max_memory {limit}' 'TURN 4,4' >&"${{ENGINE[1]}}"
            read -ru "${{ENGINE[0]}}" && read -ru "${{ENGINE[0]}}"
            awk '/^RssAnon/ {{ print $2 }}' "/proc/$ENGINE_PID/status"
            echo END >&"${{ENGINE[1]}}""#
        );
        stdout(&bash(&script).success()).trim().parse().unwrap()
    };
    let [least, limited, unlimited] = [5_000_000, 7_000_000, 0].map(kilobytes);
    assert!(least + 500 < limited, "{least} and {limited}");
    assert!(limited < 3000 && unlimited > 3000, "{limited} and {unlimited}");
}

#[test]
fn bad_lines_get_an_error_and_the_game_goes_on() {
    let commands = [
        "TURN 1,1",
        "START 4",
        "START 21",
        "START 9",
        "TURN 9,0",
        "TURN -1,0",
        "TURN a",
        "YXSHOWINFO",
        "turn 4,4",
        "TURN 4,4",
        "BEGIN",
        "TAKEBACK 0,0",
        "BOARD\n1,1,3\n2,2,3\nDONE",
        "BOARD\n1,1,2\n1,1,1\nDONE",
        "SWAP2BOARD\n7,7\n8,7\nDONE",
        "BOARD\n1,1,2\nDONE",
        "BOARD\n0,0,1\nDONE",
        "DONE",
        "INFO rule 2\nTURN 8,8",
        "INFO rule 0\nRESTART",
        "BEGIN",
    ];
    let replies = replies(&commands.join("\n"));
    assert_eq!(replies.lines().count(), commands.len());
    let transcript = commands
        .iter()
        .zip(replies.lines())
        .map(|(command, reply)| format!("{command}\n    {reply}\n"));
    snapshot("gomocup", &transcript.collect::<String>());
    assert!(answer("gomocup", "ABOUT").starts_with("name=\"ttt\", version=\""));
}

#[test]
fn messages_come_only_when_asked_for() {
    let commands = "START 15\nINFO timeout_turn 100\nTURN 7,7\n";
    let replies = answer("gomocup --messages", commands);
    let [_, message, place] = replies.lines().collect::<Vec<_>>()[..] else { panic!("{replies}") };
    assert!(message.starts_with("MESSAGE depth ") && message.contains(&format!(" line {place}")));
    assert!(!answer("gomocup", commands).contains("MESSAGE"));
}

#[test]
fn under_piskvorks_kind_of_name_it_needs_no_arguments() {
    let home = Home::new();
    let engine = home.path("PBRAIN-TTT.EXE");
    // A copy that was just written may be "busy" on Linux, and Windows rarely allows a link.
    #[cfg(unix)]
    std::os::unix::fs::symlink(TTT, &engine).unwrap();
    #[cfg(windows)]
    std::fs::copy(TTT, &engine).unwrap();
    assert_cmd::Command::new(engine)
        .write_stdin("START 15\n")
        .timeout(PATIENCE)
        .assert()
        .success()
        .stdout("OK\n");
}

/// Either search would otherwise outlast the tests' patience.
#[test]
#[ignore = "long; .ci/run runs it"]
fn neither_no_limit_nor_end_waits_for_hours() {
    for commands in
        ["INFO time_left 2147483647\nTURN 7,7\n", "INFO timeout_turn 9000000\nTURN 7,7\nEND\n"]
    {
        assert_eq!(answer("gomocup", format!("START 15\n{commands}")).lines().count(), 2);
    }
}
