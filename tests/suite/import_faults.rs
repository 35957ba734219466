//! Files that a careless `import` reads wrongly, or drops lines from.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{EMPTY, answer, bash, ttt};

const D: &str = "1 2 _ _ 1 _ _ _ 2\n";

fn import(file: &str) -> Assert {
    ttt(&format!("import tests/inputs/{file}"), "")
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn labels_may_be_on_any_side_and_count_either_way() {
    for file in ["labelled-8x8", "labelled-9x9", "labelled-10x10", "rows-down-15x15"] {
        bash(&format!("ttt import tests/inputs/{file}.txt | ttt winner")).stdout("1\n").stderr("");
    }
    for file in ["rows-down-3x3.txt", "letters-below.txt"] {
        import(file).success().stdout(D).stderr("");
    }
    for drawing in [
        "  a b c\n3 X O . 3\n2 . X . 2\n1 . . O 1\n  a b c",
        "X O . 1\n. X . 2\n. . O 3",
        "  1 2 3\nA X O .\nB . X .\nC . . O",
        "  abc\n1 XO.\n2 .X.\n3 ..O",
        "    a   b   c\n1   X | O |  \n   ---+---+---\n2     | X |  \n   ---+---+---\n3     |   | O",
        "  +-------+\n3 | X O . |\n2 | . X . |\n1 | . . O |\n  +-------+\n    a b c",
        "|   | a | b | c |\n|---|---|---|---|\n| 1 | X | O |   |\n| 2 |   | X |   |\n| 3 |   |   | O |",
    ] {
        assert_eq!(answer("import", drawing), D, "{drawing}");
    }
    for sides in ["sed 1d", "cut -c4-"] {
        bash(&format!("{sides} tests/inputs/labelled-9x9.txt | ttt import | ttt winner"))
            .stdout("1\n");
    }
}

#[test]
fn two_readings_stop_it_before_any_board() {
    let rows =
        ["X X X . . . . . .\n", "O O O . . . . . .\n", &". . . . . . . . .\n".repeat(7)].concat();
    ttt("import", &*rows).code(2).stdout("").stderr(contains("--from"));
    assert_eq!(answer("import --from drawing", &*rows).lines().count(), 1);
    assert_eq!(answer("import --from lines", rows).lines().count(), 9);
}

#[test]
fn labels_may_stand_beside_rows_without_spaces() {
    for side in [3, 9, 10, 16] {
        let rows = |label: &dyn Fn(usize, &str) -> String| -> String {
            let row = |at: usize| format!("{:.<side$}", ["X", ".O"].get(at).unwrap_or(&""));
            (0..side).map(|at| label(at, &row(at)) + "\n").collect()
        };
        let board = answer("import --from drawing", rows(&|_, row| row.into()));
        let letter = |at: usize| char::from(b'A' + at as u8);
        let digits: String = (1..=side).map(|col| (col % 10).to_string()).collect();
        for drawing in [
            rows(&|at, row| format!("{0:2} {row} {0}", side - at)),
            rows(&|at, row| format!("{} {row}", letter(at))),
            rows(&|at, row| format!("{} {row}", side - at)),
            format!("{digits}\n{}", rows(&|_, row| row.into())),
        ] {
            assert_eq!(answer("import", &*drawing), board, "{drawing}");
        }
    }
}

#[test]
fn what_is_drawn_round_a_board_is_no_part_of_it() {
    for (flags, drawing) in [
        ("", "-  -  -\nX  O  .\n.  X  .\n.  .  O\n-  -  -"),
        ("", "___\nXO.\n.X.\n..O\n___"),
        ("--size 3", "- - -\nX O -\n- X -\n- - O\n- - -"),
        ("", "   a b c\n 3 X|O|. 3\n 2 .|X|. 2\n 1 .|.|O 1"),
        ("", "['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', ' ', 'O']"),
        ("", "X | O | 9\n4 | X | 6\n1 | 2 | O"),
    ] {
        assert_eq!(answer(&format!("import {flags}"), drawing), D, "{drawing}");
    }
    ttt("import", "Game 1\nX O .\n. X .\n. . O").success().stdout(D).stderr(contains("skipped"));
    assert_eq!(answer("import", "XOX\n---\nOXO\n---"), "1 2 1 _ _ _ 2 1 2 _ _ _ size=4x3\n");
    assert_eq!(answer("import", "___\n=====\n___\n=====\n___"), EMPTY);
    let two = "XO.\n.X.\n..O\n---\nXO.\n.X.\n..O";
    ttt("import", two).code(2).stdout("").stderr(contains("--size"));
    assert_eq!(answer("import --size 3", two), D.repeat(2));
}

#[test]
fn titles_tell_the_cells_from_their_neighbours() {
    for table in [
        "next,A1,A2,A3,B1,B2,B3,C1,C2,C3\nx,x,o,b,b,x,b,b,b,o",
        "side,a,b,c,d,e,f,g,h,i\nx,x,o,b,b,x,b,b,b,o",
        "r0c0,r1c0,r2c0,r0c1,r1c1,r2c1,r0c2,r1c2,r2c2\nx,b,b,o,x,b,b,b,o",
    ] {
        ttt("import", table).success().stdout(D);
    }
    let two = "id,start,final\n1,X........,XO..X...O";
    ttt("import", two).code(2).stdout("").stderr(contains("--columns"));
    assert_eq!(answer("import --columns 3", two), D);
}

#[test]
fn a_quoted_field_may_span_lines_but_hides_no_row() {
    let row = "x,o,b,b,x,b,b,b,o";
    assert_eq!(answer("import", format!("{row},\"one\ntwo\"\n").repeat(2)), D.repeat(2));
    for delimiter in [",", "\t"] {
        ttt("import", format!("{row},Ann\n{row},\"\n{row},\"\n").replace(',', delimiter))
            .code(2)
            .stderr(contains("line 2: a quote opens here"));
    }
}

#[test]
fn bars_part_a_table_only_when_asked() {
    let table = "|x|o|b|b|x|b|b|b|o|\n".repeat(3);
    ttt("import", &*table).code(2).stdout("").stderr(contains("--from table"));
    assert_eq!(answer("import --from table", table), D.repeat(3));
}

#[test]
fn prints_and_json_as_programs_write_them() {
    for file in ["numpy.txt", "python-list.txt", "numbered-empties.json", "rows-in-a-string.json"] {
        import(file).success().stdout(D).stderr("");
    }
    import("numbered-first-cell.json").code(2).stderr(contains("--marks from-1"));
    import("numbered-first-cell.json --marks from-1").success().stdout("_ 2 1 1 2 2 2 1 1\n");
    for print in [
        "array([[ 1, -1,  0],\n       [ 0,  1,  0],\n       [ 0,  0, -1]], dtype=int8)",
        "[['X' 'O' ' ']\n [' ' 'X' ' ']\n [' ' ' ' 'O']]",
        "{'won': False, 'board': ['X', 'O', None, None, 'X', None, None, None, 'O']}",
        "(('X', 'O', ' '), (' ', 'X', ' '), (' ', ' ', 'O'))",
        r#"["X","O",2,3,"X",5,6,7,"O"]"#,
    ] {
        assert_eq!(answer("import", print), D, "{print}");
    }
    let tuples = format!("[{}]", ["(1, -1, 0, 0, 1, 0, 0, 0, -1)"; 4].join(", "));
    assert_eq!(answer("import", tuples), D.repeat(4));
    ttt("import", "[[1 0 ... 0]\n [0 0 ... 0]\n [0 0 ... -1]]").code(2).stdout("");
}

#[test]
fn arff_has_comments_titles_and_quotes() {
    import("comments.arff").success().stdout("1 _ _ _ _ _ _ _ _\n1 2 1 _ _ _ _ _ _\n").stderr("");
    import("bottom-row-first.arff").success().stdout("_ _ 2 _ _ _ 1 1 _\n");
    import("label-first.arff").success().stdout("1 1 1 2 2 _ _ _ _\n1 1 _ 2 2 2 1 _ _\n");
    assert_eq!(answer("import", "@relation r\n@data\n'a, 5% \\'b', 'x',o,b,b,x,b,b,b,o"), D);
    ttt("import", "@relation r\n@data\n{0 x, 4 o}").code(2).stderr(contains("sparse"));
}

#[test]
fn nothing_vanishes() {
    import("names-like-comments.csv")
        .success()
        .stdout(format!("{D}1 _ _ _ _ _ _ _ _\n1 2 _ _ _ _ _ _ _\n"));
    import("bad-first-line.txt").stderr(contains("line 1: skipped 'PQR.ST.U.'"));
    import("board-column.csv").success().stdout(format!("{D}1 _ _ _ 2 _ _ _ _\n")).stderr("");
    for (input, line) in [("My games\nx,o,b,b,x,b,b,b,o", 1), ("XO.\n.X.\n..O\n\nThe end", 5)] {
        ttt("import", input).success().stdout(D).stderr(contains(format!("line {line}: skipped")));
    }
    for (file, cause) in [
        ("move-list.csv", "--from (pos, moves"),
        ("black-white.txt", "--marks"),
        ("header-only.csv", "no rows"),
    ] {
        import(file).code(2).stdout("").stderr(contains(cause));
    }
    for flags in ["", "--from lines", "--from drawing", "--from table"] {
        ttt(&format!("import {flags}"), "one,two,three").code(2).stdout("");
        ttt(&format!("import {flags}"), "Dear reader").code(2).stdout("");
    }
}

#[test]
fn a_stray_byte_spoils_no_other_character() {
    let row = ["x,o,★,b,b,b,b,b,b,caf".as_bytes(), b"\xe9\n"].concat();
    assert_eq!(
        answer("import --players 3", row.repeat(5000)),
        "1 2 3 _ _ _ _ _ _ players=3\n".repeat(5000)
    );
}

#[test]
fn keep_gives_each_field_a_name() {
    let kept =
        |input: &str| serde_json::from_str::<Value>(&answer("import --keep", input)).unwrap();
    assert_eq!(
        answer("import --keep", "id,a,b,c,d,e,f,g,h,i,n,n,\n007,x,o,b,b,x,b,b,b,o,\"p,\"\"q\",1.50,z\n"),
        r#"{"board":"1 2 _ _ 1 _ _ _ 2","row":{"id":"007","a":"x","b":"o","c":"b","d":"b","e":"x","f":"b","g":"b","h":"b","i":"o","11":"p,\"q","12":"1.50","13":"z"}}"#.to_string() + "\n"
    );
    assert_eq!(kept("XO..X...O,3")["row"], json!({"1": "XO..X...O", "2": "3"}));
    assert_eq!(kept("{\"id\": [1,\n 2], \"board\": \"X........\"}")["row"]["id"], json!([1, 2]));
    assert_eq!(
        kept(r"(;SZ[3]PB[a\]b];B[aa])"),
        json!({"record": "0,0", "row": {"SZ": "3", "PB": "a]b"}})
    );
}

#[test]
fn other_keys_pass_through_and_the_commands_own_win() {
    let object =
        r#"{"id":12345678901234567890123,"board":"XXX/OO./...","valid":0,"result":0,"state":0}"#;
    for (command, own) in [
        ("status", "\"state\":\"won\""),
        ("check --json", "\"valid\":true"),
        ("solve --json", "\"result\":\"1\""),
    ] {
        let printed = answer(command, object);
        assert!(printed.contains(own) && printed.contains(":12345678901234567890123"), "{printed}");
        assert_eq!(
            printed.matches(":0").count()
                - printed.matches("\"seconds\":0").count()
                - printed.matches("\"nodes\":0").count(),
            2,
            "{printed}"
        );
    }
    ttt("check --json", format!("{EMPTY}{{\"board\":\"XO\",\"id\":1}}")).code(1).stdout(
        contains(r#"_","valid":true,"error":null}"#)
            .and(contains(r#"{"board":"XO","valid":false,"error":"found 2"#))
            .and(contains(r#","id":1}"#)),
    );
}

#[test]
fn config_files_mean_what_their_names_say() {
    ttt("new --config tests/inputs/mixed-keys.toml", "").code(2).stderr(contains("'BOARD_LENGTH'"));
    assert_eq!(
        answer("new --config tests/inputs/backslash-space.properties", "").matches('_').count(),
        25
    );
    let home = crate::common::Home::new();
    home.write(
        "a.properties",
        "BOARD_LENGTH=big\nBOARD\\u005fLENGTH:\\t4\nx\\=BOARD_LENGTH=9\nk=3\n",
    );
    home.ttt("new --config a.properties", "")
        .stdout(answer("new --size 4 --players 3", ""))
        .stderr(contains("ignored k"));
}
