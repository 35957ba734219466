//! A conversion never changes the game.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use proptest::prelude::*;
use ttt::Game;

use crate::common::{ROOT, answer, bash, seeded, shell, stderr, stdout, ttt};
use crate::plain::{VARIANTS, game_of};

fn import(call: &str) -> Assert {
    ttt(&format!("import tests/inputs/{call}"), "").append_context("call", call.to_string())
}

fn file(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/tests/inputs/{name}")).unwrap()
}

fn winners(call: &str) -> String {
    answer("winner", stdout(&import(call).success()))
}

/// The flags at the end of a message, if it names any.
fn advised(run: &Assert) -> Option<String> {
    let message = stderr(run);
    let flags = message[message.find(" --")?..].split(" (in ").next()?;
    Some(flags.trim().to_string())
}

#[test]
fn a_format_refuses_rules_that_it_cannot_state() {
    let misere = "5,0 5,1 4,0 4,1 3,0 3,1 2,0 size=6x7 k=4 rules=gravity,misere";
    for format in ["drops", "pos", "psq"] {
        ttt(&format!("record --to {format}"), misere).code(2).stdout("").stderr(contains("misere"));
    }
}

#[test]
fn moves_alone_come_with_the_flags_that_read_them_back() {
    let game = "3,0 3,1 size=4x5 rules=gravity\n";
    ttt("record --to drops", game.repeat(2))
        .success()
        .stderr("ttt: drops holds only moves; read them back with: ttt import --from drops --base 1 --size 4x5\n");
    ttt("record --to pos", "7,7 size=15\n7,7 size=15 rules=exact")
        .code(2)
        .stdout("h8\n")
        .stderr(contains("line 2"));
}

#[test]
fn rules_that_a_file_states_are_used_unless_a_flag_overrides_them() {
    import("renju-trailer.psq").stdout(ends_with("size=15x15 rules=renju\n"));
    import("renju-trailer.psq --rules plain").stdout(ends_with("size=15x15\n"));
    import("ru-standard.sgf").stdout(ends_with("rules=exact\n"));
    assert_eq!(winners("ru-standard.sgf"), "\n");
    assert_eq!(answer("import", "(;GM[4]RU[rif];B[hh])"), "7,7 size=15x15 rules=renju\n");
    assert_eq!(answer("import --size 9 --first 2", "(;SZ[15];B[aa])"), "0,0 size=9x9 first=2\n");
    import("rules-in-tags.pgn --from pos").stdout("11,7 10,8 size=19x19 rules=renju\n");
    import("second-seat-began.psq").stdout(ends_with("first=2\n"));
    assert_eq!(winners("second-seat-began.psq"), "2\n");
    let object = r#"{"board":[1,1,1,2,2,null,null,null,null],"rules":["misere"]}"#;
    assert_eq!(answer("import", object), "1 1 1 2 2 _ _ _ _ rules=misere\n");
    for unplayed in [
        "(;GM[4]RU[8];B[hh])",
        "(;GM[4]RU[Caro];B[hh])",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\n1,Caro",
    ] {
        ttt("import", unplayed).code(2).stdout("").stderr(contains("not played here"));
        assert_eq!(answer("import --rules plain", unplayed), "7,7 size=15x15\n");
    }
}

#[test]
fn piskvorks_end_codes_follow_the_names() {
    let moves = "Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n11,11,30\r\n";
    for code in -1..=16 {
        let file = format!("{moves}a.exe\r\nb.exe\r\n{code}\r\n");
        assert_eq!(answer("import", file.repeat(2)), "9,9 10,10 size=20x20\n".repeat(2));
    }
    ttt("import", format!("{moves}15")).code(2).stdout("");
}

#[test]
fn in_psq_two_names_come_before_the_rule() {
    for (rules, name) in [("renju", "Renju"), ("exact", "Standard")] {
        let game = format!("7,7 size=15x15 rules={rules}\n");
        let moves = "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n";
        let written = answer("record --to psq", &*game);
        assert_eq!(written, format!("{moves}homo-1\r\nhomo-2\r\n-1\r\n1,{name}\r\n"));
        assert_eq!(answer("import", written), game);
        let of_earlier_releases = format!("{moves}-1\r\n1,{name}\r\n");
        assert_eq!(answer("import", of_earlier_releases), game);
    }
}

#[test]
fn an_opening_rule_gives_its_game_or_asks_which() {
    let sgf = |name: &str| format!("(;GM[4]FF[4]SZ[15]RU[{name}];B[hh];W[hg])");
    for (name, rules) in [
        ("Yamaguchi", " rules=renju"),
        ("Soosõrv-8", " rules=renju"),
        ("Taraguchi-N", " rules=renju"),
        ("Tarannikov", " rules=renju"),
        ("Sakata opening rule", " rules=renju"),
        ("Renju (Jonsson)", " rules=renju"),
        ("Renju Swap2", " rules=renju"),
        ("Standard, Long Pro", " rules=exact"),
        ("freestyle-swap2", ""),
    ] {
        assert_eq!(answer("import", sgf(name)), format!("7,7 6,7 size=15x15{rules}\n"));
    }
    for name in ["Swap2", "Swap", "Pro", "Long Pro", "Gomoku - Swap 2", "Gomoku RIF"] {
        ttt("import", sgf(name))
            .code(2)
            .stdout("")
            .stderr(contains("--rules exact or --rules plain"));
        assert_eq!(answer("import --rules exact", sgf(name)), "7,7 6,7 size=15x15 rules=exact\n");
    }
    ttt("import", sgf("Caro Swap2")).code(2).stderr(contains("not played here"));
}

#[test]
fn connect_four_passes_for_no_other_game() {
    import("42-cells.csv --size 6x7")
        .code(2)
        .stdout("")
        .stderr(contains("--rules gravity or --rules plain"));
    assert_eq!(winners("42-cells.csv --rules gravity"), "1\n2\n");
    assert_eq!(winners("42-cells.csv --size 6x7 --rules plain"), "\n\n");
    let boards = stdout(&import("titles-a1-g6.csv --rules gravity --order columns-up").success());
    import("titles-a1-g6.csv --rules gravity").stdout(boards.clone());
    import("titles-a1-g6.csv --size 6x7").code(2).stdout("");
    let untitled = file("titles-a1-g6.csv").split_once('\n').unwrap().1.to_string();
    ttt("import", &*untitled).code(2).stdout("").stderr(contains("--size and --rules"));
    for flags in ["--size 6x7", "--rules gravity"] {
        let run = ttt(&format!("import {flags}"), &*untitled).code(2).stdout("");
        assert_eq!(
            answer(&format!("import {flags} {}", advised(&run).unwrap()), &*untitled),
            boards
        );
    }
}

#[test]
fn a_token_that_no_plan_accounts_for_stops_it() {
    for (flags, input) in [
        ("--from drops --base 1", "4 4 5 3"),
        ("--from drops --base 1", "4,4,5,3"),
        ("--from drops --base 1", "1 4453"),
        ("--size 9", "4,4,\t5,5,\t4,5"),
        ("", &file("cut.psq")),
        ("", &file("psq-then-sgf.txt")),
        ("", "[1,2,3,null,null,null,null,null,null]"),
        ("--key borad", r#"{"board":"XO..X...O"}"#),
        ("--from python", "array("),
        ("--from drawing", "#O..\n.X..\n..X.\n...O"),
    ] {
        ttt(&format!("import {flags}"), input)
            .append_context("input", input.to_string())
            .code(2)
            .stdout("");
    }
}

#[test]
fn what_used_to_be_lost_is_read() {
    assert_eq!(answer("import --marks #,O,.", "#O.\n.#.\n..O"), "1 2 _ _ 1 _ _ _ 2\n");
    assert_eq!(answer("import --marks #,O,.", "# my games\n#O..#...O"), "1 2 _ _ 1 _ _ _ 2\n");
    let titles = Vec::from_iter((0..36).map(|at| format!("r{}c{}", at / 12, at % 12))).join(",");
    assert!(answer("import", format!("{titles}\nx{}", ",b".repeat(35))).ends_with(" size=3x12\n"));
    assert_eq!(winners("list-semicolon.csv"), "\n\n\n");
    assert_eq!(winners("cells-from-zero.csv"), "\n\n");
    let run = import("ends-in-foul.psq tests/inputs/renju-trailer.psq --rules renju").success();
    assert_eq!(answer("check", stdout(&run.stderr(contains("double three")))), "ok\nok\n");
}

#[test]
fn other_bytes_do_harm_only_in_marks_and_kept_text() {
    let row = b"x,o,b,b,x,b,b,b,o,\xc4\xe0\n".to_vec();
    assert_eq!(answer("import", row.clone()), "1 2 _ _ 1 _ _ _ 2\n");
    assert!(answer("import --keep --encoding windows-1251", row.clone()).contains("Да"));
    for (flags, input) in [
        ("--keep", row),
        ("", b"\xd7,o,b,b,x,b,b,b,o".into()),
        ("", b"(;PB[\x94\x5c];B[aa])".into()),
    ] {
        ttt(&format!("import {flags}"), input).code(2).stdout("").stderr(contains("--encoding"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn an_object_is_its_game_and_may_not_contradict_its_board() {
    for key in [r#""rules":["misere"]"#, r#""k":4"#, r#""rows":4"#, r#""cols":4"#] {
        for command in ["status", "import"] {
            ttt(command, format!(r#"{{{key},"board":"XXX/OO./..."}}"#))
                .code(2)
                .stderr(contains("contradicts"));
        }
    }
    for command in ["check --filter", "import"] {
        assert_eq!(answer(command, r#"{"board":"X../.../...","record":"0,0"}"#), "0,0\n");
        assert_eq!(
            answer(command, r#"{"board":"X../.../...","record":"1,1"}"#),
            "1 _ _ _ _ _ _ _ _\n"
        );
    }
    bash("ttt match random random --games 1 --json | ttt solve --json | ttt review")
        .success()
        .stdout(contains("Game 1."));
}

#[test]
fn a_refusal_names_the_true_cause() {
    for (call, cause) in [
        ("episode.json", "line 1: the object has no key 'board'"),
        ("unclosed-quote.csv", "line 2: a quote opens here"),
        ("swap-words.txt", "line 5: move 4 is 'white'"),
        ("list-of-pos.json", "'H8I9J8G7' is a list of moves"),
    ] {
        import(call).code(2).stderr(contains(cause).and(contains("--").not()));
    }
    import("no-boards.csv").code(2).stderr(contains("line 1: found no board"));
    import("uuid-column.csv").code(2).stderr(contains("line 2: cell 0 2 holds 'e'"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_flag_that_a_message_advises_gives_valid_boards() {
    let mut followed = 0;
    for entry in std::fs::read_dir(format!("{ROOT}/tests/inputs")).unwrap() {
        let input = std::fs::read(entry.unwrap().path()).unwrap();
        let run = ttt("import", input.clone());
        let Some(flags) = advised(&run).filter(|_| stderr(&run).contains("are valid with")) else {
            continue;
        };
        for flags in flags.split(" or ").map(|flags| flags.trim_start_matches("with ")) {
            let script = format!("ttt import --first auto {flags} | ttt check");
            shell(&script)
                .write_stdin(input.clone())
                .assert()
                .append_context("message", stderr(&run))
                .success();
            followed += 1;
        }
    }
    assert!(followed >= 4, "{followed}");
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_game_is_refused_or_read_back_the_same(rows in 5..=12_usize, cols in 5..=10_usize, first in 1..=2, seed in 0..1000, skipped in 0..2_usize) {
        let mut written = 0;
        for variant in VARIANTS {
            let start = answer(&format!("new --size {rows}x{cols} --rules {variant} --first {first}"), "");
            let whole: Game = answer(&format!("ai --level random --to-end --record --seed {seed}"), start).parse().unwrap();
            let game = format!("{}\n", game_of(&Vec::from_iter(whole.positions().skip(skipped))));
            for (format, usual) in [("sgf", ""), ("psq", ""), ("pos", "--from pos"), ("drops", "--from drops --base 1")] {
                let run = ttt(&format!("record --to {format}"), &*game);
                if run.get_output().status.success() {
                    let flags = advised(&run).unwrap_or(usual.into());
                    prop_assert_eq!(&answer(&format!("import {flags}"), stdout(&run)), &game);
                    written += 1;
                } else {
                    run.code(2).stdout("");
                }
            }
            let board = format!("{}\n", whole.board());
            for form in ["show", "show --style unicode --coords", "show --style line", "status"] {
                prop_assert_eq!(&answer(&format!("import --first {first}"), answer(form, &*board)), &board);
            }
        }
        prop_assert!(written >= VARIANTS.len());
    }
}
