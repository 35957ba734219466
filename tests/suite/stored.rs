//! What users have stored must open in every later release.
//!
//! The files under `tests/fixtures` are never edited: a new format gets a new folder.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::{Home, ROOT, answer, bash, stdout, ttt};
use crate::matches::objects;

#[test]
fn board_lines_of_version_1() {
    let lines = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/v1/boards.txt")).unwrap();
    assert_eq!(answer("check --filter", &*lines), lines);
    assert_eq!(answer("winner", lines), "\n1\ndraw\n\n\n\n\n");
}

#[test]
fn config_files_of_version_1() {
    let settings = |file: &str| {
        let board = answer(&format!("new --config tests/fixtures/v1/{file}"), "");
        board.replace("_ ", "")
    };
    assert_eq!(settings("config.toml"), "size=5x6 k=4 symbols=X,★\n");
    assert_eq!(settings("game.properties"), "players=3\n");
}

#[test]
fn the_state_file_of_version_1() {
    let with_fixture = |input: &str| {
        let home = Home::new();
        home.write(
            "state/ttt/state.json",
            std::fs::read(format!("{ROOT}/tests/fixtures/v1/state.json")).unwrap(),
        );
        home.game("", input).success().stderr("")
    };
    with_fixture("y\n3\n")
        .stdout(contains("★ wins").and(contains("Score: ★ 8, X (computer) 3, ties 2")));
    let defaults = contains("Level [easy]")
        .and(contains("4x5 board, 3 in a row, 3 players"))
        .and(contains("1 to 2 [2]"));
    with_fixture("n\n\n\n\n\n\n")
        .stdout(defaults.and(contains("player 1 [★]")).and(contains("player 2 [random]")));
}

#[test]
fn game_lines_of_version_1() {
    let lines = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/v2/games.txt")).unwrap();
    assert_eq!(answer("check --filter", &*lines), lines);
    assert_eq!(answer("winner", lines), "1\n\n\n\n");
}

#[test]
fn the_state_file_of_version_2() {
    let home = Home::new();
    home.write(
        "state/ttt/state.json",
        std::fs::read(format!("{ROOT}/tests/fixtures/v2/state.json")).unwrap(),
    );
    home.game("", "y\n3\n").success().stderr("").stdout(contains("Score: X 5, O 1, ties 2"));
}

#[test]
fn lines_and_config_files_with_rules() {
    let lines = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/v3/rules.txt")).unwrap();
    assert_eq!(answer("check --filter", &*lines), lines);
    assert_eq!(answer("winner", lines), "\n2\n\n\n\n\n\n");
    let board = answer(&format!("new --config {ROOT}/tests/fixtures/v3/config.toml"), "");
    assert!(board.ends_with("_ size=4x5 rules=gravity,misere\n"));
}

#[test]
fn the_state_file_of_version_3() {
    let home = Home::new();
    home.write(
        "state/ttt/state.json",
        std::fs::read(format!("{ROOT}/tests/fixtures/v3/state.json")).unwrap(),
    );
    home.game("", "y\n0\n1\n0\n1\n0\n1\n0\n")
        .success()
        .stderr("")
        .stdout(contains("Score: X 2, O 0, ties 0"));
    home.game("", "\n\n").stdout(contains("6x7 board, 4 in a row, 2 players, gravity rules"));
}

#[test]
fn five_in_a_row_under_gravity_in_the_state_file() {
    let home = Home::new();
    home.write(
        "state/ttt/state.json",
        std::fs::read(format!("{ROOT}/tests/fixtures/v4/state.json")).unwrap(),
    );
    home.game("", "y\n0\n4\n").success().stderr("").stdout(contains("X wins with 5 in a row!"));
}

#[test]
fn five_in_a_row_under_gravity_in_lines_is_migrated_and_other_games_stay() {
    let file = format!("{ROOT}/tests/fixtures/v4/gravity-five.txt");
    let stored = std::fs::read_to_string(&file).unwrap();
    let migrated = stdout(&ttt(&format!("import -k 5 {file}"), "").success());
    assert_eq!(migrated.replace(" k=5", ""), stored);
    assert_eq!(migrated.matches(" k=5").count(), 3);
    assert_eq!(answer("winner", migrated), "\n1\n\n1\n1\n1\n1\n\n");
}

#[test]
fn proofs_of_version_1() {
    assert_eq!(
        answer(&format!("verify {ROOT}/tests/fixtures/v3/proofs.txt"), ""),
        "draw\n1\ndraw\n2\ndraw\n"
    );
}

#[test]
fn proofs_of_version_1_under_wrap_and_cut_short_by_the_clock() {
    let file = std::fs::read(format!("{ROOT}/tests/fixtures/v4/proofs.txt")).unwrap();
    ttt("verify", file).code(1).stdout("1\nunknown\n");
}

#[test]
fn proofs_of_version_2() {
    let file = std::fs::read(format!("{ROOT}/tests/fixtures/v5/proofs.txt")).unwrap();
    assert_eq!(answer("verify", file), "1\n1\n");
}

#[test]
fn a_book_answers_each_of_its_positions_without_a_search() {
    let home = Home::new();
    home.write("book", std::fs::read(format!("{ROOT}/tests/fixtures/v5/book.txt")).unwrap());
    let solved = stdout(&home.ttt("solve --json --book book book", "").success().stderr(""));
    let answers: Vec<_> =
        objects(&solved).iter().map(|object| json!([object["result"], object["nodes"]])).collect();
    assert_eq!(answers, [json!(["2", 0]), json!(["draw", 0]), json!(["draw", 0])]);
}

#[test]
fn the_migration_leaves_small_boards_alone_in_any_spelling() {
    let stored = r#"XXX/OO./...
XXXX./OOO../...../.....
{"board":"1 2 1 1 2 2 2 1 1"}
{"board":"XXXX./OOO../...../....."}
"#;
    ttt("import -k 5", stored)
        .success()
        .stdout(answer("check --filter", stored))
        .stderr("ttt: line 2: -k 5 alone leaves 4x5 at k 4; to change it, add --size\n");
}

#[test]
#[ignore = "needs jq"]
fn five_in_a_row_under_gravity_in_objects_is_migrated_with_every_key() {
    let file = format!("{ROOT}/tests/fixtures/v4/objects.txt");
    let stored = std::fs::read_to_string(&file).unwrap();
    let script = format!("ttt import -k 5 --keep '{file}' | jq -c '.row + del(.row)'");
    let migrated = stdout(&bash(&script).success().stderr(""));
    assert_eq!(objects(&migrated.replace(" k=5", "")), objects(&stored));
    assert_eq!(answer("winner", migrated), "\ndraw\n1\n");
}
