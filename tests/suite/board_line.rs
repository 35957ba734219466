//! What is read as a board, what is printed, and what is refused.

use ttt::Board;

use crate::common::{answer, snapshot, stderr, ttt};

#[test]
fn every_spelling_gives_the_one_printed_form() {
    for spelling in [
        "1 2 _ _ 1 _ _ _ _\n",
        "\u{feff}1 2 _ _ 1 _ _ _ _\r\n",
        "  1\t2  _ _ 1 _ _ _ _  ",
        "# a comment\n\n  \r\n1 2 . - 1 . . . .\n\n",
        "x O _ _ X _ _ _ _",
        "XO..X....",
        "XO./.X./...",
        "X O . / . X . / . . .",
        "XO..X.... symbols=X,O first=1 players=2 k=3 size=3x3",
        r#"{"label":[1,{"a":2}],"board":"XO./.X./..."}"#,
    ] {
        assert_eq!(answer("play 2 2 2", spelling), "1 2 _ _ 1 _ _ _ 2\n", "{spelling:?}");
    }
}

#[test]
fn settings_print_in_order_and_only_where_they_differ() {
    let cells = |count| vec!["_"; count].join(" ");
    for (flags, count, settings) in [
        ("--size 3x3 -k 3 --players 2 --first 1 --symbols X,O", 9, ""),
        ("--size 10 -k 5", 100, ""),
        ("--size 4x9", 36, " size=4x9"),
        ("--symbols X,O,★", 9, " players=3"),
        (
            "--symbols a,b,c --first 2 -k 3 --size 4x5",
            20,
            " size=4x5 k=3 players=3 first=2 symbols=a,b,c",
        ),
    ] {
        assert_eq!(answer(&format!("new {flags}"), ""), format!("{}{settings}\n", cells(count)));
    }
}

#[test]
fn symbols_match_exactly_first_and_by_case_only_where_one_fits() {
    let read = |line: &str| line.parse::<Board>().map(|board| board.to_string()[..5].to_string());
    assert_eq!(read("aA....... symbols=A,a").unwrap(), "2 1 _");
    assert_eq!(read("Éb....... symbols=é,B").unwrap(), "1 2 _");
    assert_eq!(read("👩‍🚀🇫🇷....... symbols=👩‍🚀,🇫🇷").unwrap(), "1 2 _");
    assert!(read("Σ........ symbols=σ,ς").is_err());
}

#[test]
fn one_stream_may_hold_many_games() {
    let boards = "1 _ _ _ _ _ _ _ _\n2 _ _ _ _ _ _ _ _ first=2\n1 2 _ _ _ _ _ _ _ players=3\n1 2 _ _ _ _ _ _ _\n";
    assert_eq!(answer("next", boards), "2\n1\n3\n1\n");
}

#[test]
fn bad_lines_name_their_cause() {
    let mut report = String::new();
    for line in [
        "1 2 _ _",
        "1 2 _ _ _ _ _ _ _ size=4x4",
        "XO./.X/...",
        "XO./.X./... size=3x4",
        "X./..",
        "1 12 _ _ _ _ _ _",
        "XO..Z....",
        "1 2 3 _ _ _ _ _ _",
        "1 2 0 0 0 0 0 0 0",
        "x,o,b,b,b,b,b,b,b",
        "| X |   | O |",
        "+---+---+---+",
        r#"["XO ","   ","   "]"#,
        r#"{"cells":[]}"#,
        "X........\rX........\rX........\rX........",
        "# title\rX........",
        "......... k=4",
        "......... k=x",
        "......... k=3 k=3",
        "......... colour=red",
        "........ k=3 .",
        "......... players=7",
        "......... first=3",
        "......... players=3 symbols=a,b",
        "XX.......",
        "O........",
        "XXX/OOO/...",
        "XXX/OO./O..",
        "XXX./OO.O/XXX./O..O k=3",
    ] {
        report += &format!("{line:?}\n    {}", stderr(&ttt("winner", line).code(2).stdout("")));
    }
    snapshot("bad_lines", &report);
}

#[test]
fn bad_flags_name_their_cause() {
    let mut report = String::new();
    for flags in [
        "--size 2",
        "--size 21x3",
        "--size big",
        "-k 2",
        "--size 4x6 -k 7",
        "--players 1",
        "--first 3",
        "--first 0",
        "--first me",
        "--symbols a",
        "--symbols a,b,c,d,e,f,g",
        "--symbols a,a",
        "--symbols ab,c",
        "--symbols a,",
        "--symbols 2,1",
        "--symbols a,#",
        "--symbols a,\u{1b}",
        "--symbols a,\u{301}",
        "--symbols a,\u{200b}",
        "--symbols a,\u{2800}",
        "--symbols a,b --players 3",
        "--symbols a,e\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}\u{301}",
    ] {
        let message = stderr(&ttt(&format!("new {flags}"), "").code(2).stdout(""));
        report += &format!("{flags:?}\n    {}\n", message.lines().next().unwrap());
    }
    snapshot("bad_flags", &report);
}
