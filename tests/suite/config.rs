//! Config files, as people save them.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Home, ROOT, bash, snapshot, stderr, stdout, ttt};

/// The number of cells and the settings of the board that a file gives.
fn read(name: &str, contents: impl AsRef<[u8]>, flags: &str) -> String {
    let home = Home::new();
    home.write(name, contents);
    let line = stdout(&home.ttt(&format!("new --config {name} {flags}"), "").success());
    format!("{} {}", line.matches('_').count(), line.replace('_', "").trim()).trim().into()
}

#[test]
fn toml_in_any_dress() {
    let plain = "size = 4\nk = 3\nfirst = 2\nsymbols = [\"é\", \"b\"]\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows =
        "\u{feff}# mine\r\n  SIZE=\"4X4\"\r\nK = 3 \r\nFirst = '2'\r\nSymbols = ['é', 'b']";
    let latin1 = b"size = 4\nk = 3\nfirst = 2\nsymbols = [\"\xe9\", \"b\"]\n";
    for contents in [plain.as_bytes(), &utf16, windows.as_bytes(), latin1] {
        assert_eq!(read("a.toml", contents, ""), "16 k=3 first=2 symbols=é,b");
    }
}

#[test]
fn properties_in_any_dress() {
    for (name, contents) in [
        (
            "a.properties",
            "BOARD_LENGTH=4\nPLAYER1_SYMBOL=a\nPLAYER2_SYMBOL=é\nCOMPUTER_SYMBOL=😀\n",
        ),
        (
            "A.PROPERTIES",
            "\u{feff}! x\r\n# y\r\n board_length : 4 \r\nPlayer1_Symbol a\r\nother=1\r\nPLAYER2_SYMBOL = \\\r\n  \\u00e9\r\nCOMPUTER_SYMBOL=\\uD83D\\uDE00",
        ),
        (
            "a.properties.txt",
            "BOARD_LENGTH=4\nPLAYER1_SYMBOL=a\nPLAYER2_SYMBOL=é\nCOMPUTER_SYMBOL=😀\n",
        ),
    ] {
        assert_eq!(read(name, contents, ""), "16 players=3 symbols=a,é,😀");
    }
}

#[test]
fn flags_win_over_the_file() {
    let file = "size = 5\nk = 4\nplayers = 3\nfirst = 3\nsymbols = ['a', 'b', 'c']";
    assert_eq!(read("a.toml", file, "--size 6 --first 1"), "36 k=4 players=3 symbols=a,b,c");
    assert_eq!(read("a.toml", file, "--symbols p,q --first 2"), "25 k=4 first=2 symbols=p,q");
}

#[test]
fn bad_files_name_their_cause() {
    let (home, mut report) = (Home::new(), String::new());
    for (name, contents) in [
        ("a.toml", "colour = 'red'"),
        ("a.toml", "size = 4\nk = "),
        ("a.toml", "size = 2"),
        ("a.toml", "k = 3\nK = 3"),
        ("a.toml", "symbols = 'X,O'"),
        ("a.toml", "symbols = ['X', 'X']"),
        ("a.toml", "players = -2"),
        ("a.toml", "delay = -1"),
        ("a.toml", "level = 'brutal'"),
        ("a.toml", "computer = [3]\nplayers = 2"),
        ("a.properties", "BOARD_LENGTH=ten"),
        ("a.properties", "PLAYER1_SYMBOL="),
        ("a.properties", "PLAYER1_SYMBOL=O"),
        ("a.properties", "size=3"),
    ] {
        home.write(name, contents);
        report += &format!(
            "{contents:?}\n    {}",
            stderr(&home.game(&format!("--config {name}"), "").code(2).stdout(""))
        );
    }
    snapshot("config_errors", &report);
    ttt("new --config missing.toml", "")
        .code(2)
        .stdout("")
        .stderr(contains("cannot read missing.toml"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn an_endless_file_is_refused() {
    bash("ttt new --config /dev/zero").code(2).stderr(contains("64 KiB"));
}

#[test]
fn only_game_reads_the_users_own_file() {
    let home = Home::new();
    // On Windows it is beside the state.
    let folder = if cfg!(windows) { "state" } else { "config" };
    home.write(
        &format!("{folder}/ttt/config.toml"),
        "size = 4\ncomputer = []\nsymbols = ['a', 'b']",
    );
    home.game("", "")
        .success()
        .stdout(contains("4 in a row wins").and(contains("More options").not()));
    home.ttt("new", "").stdout(crate::common::EMPTY);
}

#[test]
fn the_examples_go_straight_to_the_board() {
    let game = |file: &str| {
        let config = format!("'{ROOT}/docs/examples/{file}'");
        Home::new().game(&format!("--first 1 --config {config}"), "1\n2\n").success()
    };
    game("config.toml").stdout(contains("★ (computer) plays").and(contains("4 in a row wins")));
    game("game.properties").stdout(contains("O plays 2").and(contains("★ (computer) plays")));
}
