//! Lines and flags as people type them: games by name, lettered moves, and gravity's k.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Home, answer, bash, ttt};

const FOUR: &str = "5,3 4,3 5,2 4,2 5,1 4,1 5,0 size=6x7";

#[test]
fn a_gravity_line_that_could_mean_four_or_five_is_refused() {
    let names_both = || contains("k=4").and(contains("k=5"));
    let board = answer("new --size 5 --rules gravity,misere", "").replace(" k=4", "");
    let object = format!(r#"{{"record":"{FOUR} rules=gravity"}}"#);
    for line in [format!("{FOUR} rules=gravity"), board, object] {
        for command in ["winner", "show", "solve", "import"] {
            ttt(command, &*line).code(2).stdout("").stderr(names_both());
        }
    }
    let after_five = format!("{FOUR} k=5 rules=gravity\n{FOUR} rules=gravity\n");
    ttt("winner", after_five).code(2).stdout("\n").stderr(names_both());
    assert_eq!(answer("winner", format!("{FOUR} k=4 rules=gravity")), "1\n");
}

#[test]
fn k_is_printed_under_gravity_just_where_it_could_be_either() {
    assert!(answer("new --rules gravity -k 5", "").ends_with("_ size=6x7 k=5 rules=gravity\n"));
    assert!(answer("new --rules gravity --size 4x9", "").ends_with("_ size=4x9 rules=gravity\n"));
    let drawn = answer("show --style line", format!("{FOUR} k=5 rules=gravity"));
    assert!(drawn.ends_with(" k=5 rules=gravity\n"), "{drawn}");
}

#[test]
fn an_object_may_state_the_k_of_its_line() {
    for (k, winner) in [(4, "1\n"), (5, "\n")] {
        let object = format!(r#"{{"record":"{FOUR} rules=gravity","k":{k}}}"#);
        assert_eq!(answer("winner", object), winner);
    }
}

#[test]
fn a_name_stands_for_its_rules_and_its_board() {
    for (named, spelled_out) in [
        ("tic-tac-toe", "--size 3"),
        ("connect4", "--rules gravity"),
        ("Four-in-a-row", "--rules gravity"),
        ("gomoku", "--size 15"),
        ("renju", "--rules renju --size 15"),
        ("gomoku --size 19", "--size 19"),
        ("connect4 --size 8x9 -k 5", "--rules gravity --size 8x9 -k 5"),
    ] {
        let board = answer(&format!("new {spelled_out}"), "");
        assert_eq!(answer(&format!("new --rules {named}"), ""), board, "{named}");
    }
    ttt("new --rules chess", "").code(2).stderr(contains("gravity").and(contains("connect4")));
}

#[test]
fn a_config_file_takes_a_name_and_a_named_flag_wins_over_it() {
    let home = Home::new();
    home.write("a.toml", "rules = 'connect4'\nsize = 5\n");
    home.write("b.toml", "size = 4\nk = 3\n");
    let board = answer("new --rules gravity --size 5", "");
    home.ttt("new --config a.toml", "").success().stdout(board);
    let board = answer("new --size 15", "");
    home.ttt("new --config b.toml --rules gomoku", "").success().stdout(board);
}

#[test]
fn game_takes_a_name_as_a_flag_and_as_an_answer() {
    let four = || contains("4 in a row wins. Gravity");
    let people = "--no-save --computer none --symbols X,O";
    Home::new().game(&format!("{people} --first 1 --rules connect4"), "").stdout(four());
    Home::new().game(people, "connect4\n").stdout(four());
    Home::new().game(people, "rules\nconnect4\n\n").stdout(four());
}

#[test]
fn a_game_line_may_have_lettered_moves() {
    for (typed, printed) in [
        ("h8 I9 7,8 size=15", "7,7 6,8 7,8 size=15x15"),
        ("b2", "1,1"),
        ("X../.O./... c1", "1 _ _ _ 2 _ _ _ _ 2,2"),
        ("d1 d2 size=6x7 k=4 rules=gravity", "5,3 4,3 size=6x7 k=4 rules=gravity"),
    ] {
        assert_eq!(answer("check --filter", typed), format!("{printed}\n"));
    }
    assert_eq!(answer("import", "h8 i9 size=15"), "7,7 6,8 size=15x15\n");
    ttt("show", "h8 i9").code(2).stderr(contains("move 1 is illegal: off the board"));
    ttt("show", "h8 there size=15").code(2).stderr(contains("move 2 is"));
}

#[test]
fn cells_that_look_like_lettered_moves_are_still_cells() {
    for cells in ["x12 / o.. / ...", "x.. / 1.. / o12", "x12o.....", "x12/o../..."] {
        assert_eq!(answer("next", cells), if cells.starts_with("x..") { "2\n" } else { "1\n" });
    }
}

#[test]
fn a_list_of_columns_is_sent_to_import() {
    for line in ["4453", "1212", "4 4 5 3", "4453 -2", "0361"] {
        ttt("review", line).code(2).stderr(contains("import --from drops"));
    }
    ttt("winner", "123______").code(2).stderr(contains("players=N"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_shell_completes_the_values_of_flags_and_offers_files_only_for_files() {
    let offered = |command: &str, flag: &str| {
        let script = format!(
            "eval \"$(ttt completions bash)\"; COMP_WORDS=(ttt {command} {flag} ''); COMP_CWORD=3
             _ttt ttt '' {flag} 2>/dev/null; echo \"${{COMPREPLY[*]}}\""
        );
        bash(&script)
    };
    offered("new", "--rules").stdout(contains("connect4").and(contains("misere")));
    offered("ai", "--level").stdout("random easy medium hard\n");
    offered("new", "--size").stdout("\n");
    offered("new", "--config").stdout(contains("Cargo.toml"));
}
