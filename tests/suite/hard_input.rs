//! Input and surroundings that break careless programs.

use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;

use crate::common::{bash, seeded, stderr, ttt};

#[test]
#[ignore = "long; .ci/run runs it"]
fn endless_input_without_a_newline_is_refused() {
    for command in ["winner", "check", "check --filter", "import"] {
        bash(&format!("ttt {command} </dev/zero")).code(2);
        bash(&format!("ttt {command} < <(yes X | tr -d '\\n')")).code(2).stderr(contains("line"));
    }
    bash("ttt import < <(echo '['; yes '                                                  ')")
        .code(2)
        .stderr(contains("64 MiB"));
    bash("ttt import < <(yes XO.)").code(2).stderr(contains("taller than any board"));
}

#[test]
fn a_list_that_is_cut_short_is_not_offered_as_a_table() {
    let cut = "[\n\"XO..X...O\",\n\"XO..X...O\",\n";
    let message = stderr(&ttt("import", cut).code(2));
    assert!(message.contains("not valid JSON") && !message.contains("--from"), "{message}");
    let table = "[a],[b],[c],[d],[e],[f],[g],[h],[i]\nx,o,b,b,x,b,b,b,o\n";
    ttt("import", table).code(2).stderr(contains("--from table"));
}

#[test]
fn deep_json_does_no_harm() {
    let nested = |depth| {
        format!(r#"{{"a":{}{},"board":"XXX/OO./..."}}"#, "[".repeat(depth), "]".repeat(depth))
    };
    ttt("import", nested(100_000)).success();
    ttt("import", "[".repeat(9000) + &"]".repeat(9000)).code(2).stderr(contains("recursion limit"));
    ttt("import", "[".repeat(1_000_000)).code(2).stderr(contains("not valid JSON"));
    ttt("winner", "{\"a\":".repeat(10_000)).code(2);
}

#[test]
fn json_may_be_one_line_longer_than_the_line_limit() {
    let list = format!("[{}]", vec![r#"["XXX","OO ","   "]"#; 5000].join(","));
    ttt("import", list).success().stdout("1 1 1 2 2 _ _ _ _\n".repeat(5000));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in
        ["ttt new", "ttt --help", "ttt new | ttt show", "ttt new --count 9000 2>&- | ttt import"]
    {
        bash(&format!("{command} >/dev/full"))
            .code(2)
            .stderr(contains("cannot write the output: No space"));
    }
    bash("ttt new | ttt play 2 0 0 2>/dev/full").code(1).stdout(crate::common::EMPTY);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_closed_pipe_ends_import_quietly() {
    bash("ttt import < <(yes x,o,b,b,x,b,b,b,o) | head -1").success().stderr("");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn escape_codes_that_a_message_quotes_are_defused() {
    for script in [
        r"printf 'XO\033[2J.....' | ttt winner",
        r"printf '......... k\033]0x=1' | ttt winner",
        r"printf 'x,o,b,b,x,b,b,b,o\nx,o,b,b,\033[2J,b,b,b,o\n' | ttt import",
        r#"printf '["x","o","\\u001b","","","","","",""]' | ttt import"#,
        r"ttt winner $'\e[2J'",
        r"ttt new --size $'\e[2J'",
        r"ttt play $'--\e[2J'",
        r"ttt $'\e[2J'",
    ] {
        bash(script).code(2).stderr(contains("\\u{1b}").and(contains("\x1b").not()));
    }
}

/// Pieces of every spelling, so that random input gets past the first check.
fn fragments() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "x",
        "O",
        "1",
        "-1",
        "0",
        "_",
        " ",
        ",",
        ";",
        "\t",
        "|",
        "+---+",
        "\n",
        "\n\n",
        "\r",
        "/",
        "\"",
        "[",
        "]",
        "{\"board\":",
        "}",
        "k=3",
        "é",
        "x,o,b,",
        "X|O|X\n",
        "XO.\n",
        ",,,,,,,,\n",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..60)
        .prop_map(|pieces| pieces.concat().into())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn junk_gets_an_answer_or_one_message(junk in prop_oneof![prop::collection::vec(any::<u8>(), 0..300), fragments()]) {
        for command in ["status", "import"] {
            let run = ttt(command, &*junk).code(predicate::in_iter([0, 2]));
            prop_assert!(stderr(&run).lines().all(|line| line.starts_with("ttt: ")));
        }
    }
}
