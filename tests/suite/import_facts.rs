//! `import` supplies no fact that a file lacks: a size, a board's columns, or a list's format.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use ttt::{Board, Game, Rules, Size};

use crate::common::{answer, seeded, stderr, stdout, ttt};
use crate::plain::numbers;

fn import(call: &str) -> Assert {
    ttt(&format!("import tests/inputs/{call}"), "").append_context("call", call.to_string())
}

/// The message of a run that prints nothing, and asks for this flag without offering a value.
fn asks_for(flag: &str, run: Assert) -> String {
    let message = stderr(&run.code(2).stdout("").stderr(contains(flag)));
    assert_eq!(offered(&message, flag), None, "{message}");
    message
}

/// The value that a message puts after a flag.
fn offered<'a>(message: &'a str, flag: &str) -> Option<&'a str> {
    let word = message.split_once(&format!("{flag} "))?.1.split_whitespace().next()?;
    let formats = ["pos", "moves", "drops", "offsets"];
    (word.starts_with(|c: char| c.is_ascii_digit()) || formats.contains(&word)).then_some(word)
}

#[test]
fn lettered_titles_do_not_say_which_is_the_row() {
    assert!(asks_for("--size", import("row-letters.csv")).contains("--rules"));
    asks_for("--size", import("titles-a1-g6.csv"));
    let boards = stdout(&import("row-letters.csv --rules gravity").success());
    assert_eq!(boards.matches("size=6x7").count(), 2);
    assert_eq!(answer("winner", boards), "\n1\n");
}

#[test]
fn what_parts_two_cells_is_no_cell() {
    let board = "2 _ 1 _ 1 _ 1 _ 2\n";
    asks_for("--size", import("double-bars.txt"));
    import("double-bars.txt --size 3").success().stdout(board);
    for drawing in [
        "| O | |   | | X |\n|   | | X | |   |\n| X | |   | | O |",
        "O|| ||X\n ||X|| \nX|| ||O",
        "O | . | X\n  |   |  \n. | X | .\n  |   |  \nX | . | O",
    ] {
        asks_for("--size", ttt("import", drawing));
        assert_eq!(answer("import --size 3", drawing), board, "{drawing}");
    }
}

#[test]
fn the_even_grid_that_show_draws_has_no_spacers() {
    let boards = answer("replay", "5,3 5,1 4,3 size=6x7 k=4 rules=gravity\n0,0 2,2 0,4 size=3x5\n");
    let boards = answer("check --filter", boards);
    for flags in ["", "--letters", "--style unicode --coords"] {
        assert_eq!(answer("import", answer(&format!("show {flags}"), &*boards)), boards, "{flags}");
    }
    let boxed = |rule: &str, rows: [&str; 3]| {
        format!("{rule}\n{}\n{rule}\n", rows.join(&format!("\n{rule}\n")))
    };
    asks_for(
        "--size",
        ttt(
            "import",
            boxed("+---++---++---+", ["| O ||   || X |", "|   || X ||   |", "| X ||   || O |"]),
        ),
    );
    asks_for(
        "--size",
        ttt(
            "import",
            boxed(
                "+---+ +---+ +---+",
                ["| O | |   | | X |", "|   | | X | |   |", "| X | |   | | O |"],
            ),
        ),
    );
}

#[test]
fn only_a_flag_chooses_among_columns_that_could_be_the_board() {
    for marks in ["", "--marks 1,2,0", "--marks signed"] {
        let message = asks_for("--columns", import(&format!("one-hot-move.csv {marks}")));
        assert!(!message.contains("--marks"), "{message}");
    }
    let boards = stdout(&import("one-hot-move.csv --columns 1").success());
    assert_eq!(boards.lines().last(), Some("1 _ _ _ 2 _ _ _ 2"));
    asks_for("--columns", ttt("import --marks 1,2,0", "100020000,e,0,0,1,0,0,0,0,0,0"));
    assert_eq!(answer("import", "0,0 1,1 size=4\t2,2 0,1"), "0,0 1,1 size=4x4\n");
    asks_for("--columns", ttt("import", "1,1,-1,0,0,1,0,0,0,-1"));
}

#[test]
fn a_list_of_moves_gets_neither_a_format_nor_a_size() {
    for file in [
        "nine-columns.txt",
        "ten-columns.txt",
        "drops-nine-columns.txt",
        "spaced-drops.txt",
        "offsets.txt",
        "offsets-negative.txt",
        "comma-space-moves.txt",
        "move-list.csv",
        "pos-with-overline.txt",
        "tagged-game.pgn",
    ] {
        asks_for("--from", import(file));
        let message = asks_for("--size", import(file));
        assert!(message.contains("(pos, moves, drops or offsets)"), "{message}");
        assert!(message.contains("does not give its board's height"), "{message}");
    }
    for file in ["nine-columns.txt", "ten-columns.txt"] {
        let message = asks_for("--size", import(&format!("{file} --from drops --base 0")));
        assert!(message.contains("does not give its board's height"), "{message}");
    }
}

#[test]
fn rules_bring_their_usual_board_to_a_list_of_moves() {
    assert_eq!(
        answer("import --from pos --rules gravity", "d1 d2 e1 c1"),
        "5,3 4,3 5,4 5,2 size=6x7 k=4 rules=gravity\n"
    );
}

#[test]
fn the_flags_of_explain_give_an_array_one_reading() {
    let nine = r#"["X........","O........","X...O...."]"#;
    let ten = r#"["X.........","O.........","X...O....."]"#;
    let as_list = format!("import {}", answer("import --explain", nine));
    assert_eq!(answer(&as_list, nine).lines().count(), 3);
    ttt(&as_list, ten).code(2).stdout("");
    let as_board = format!("import {}", answer("import --explain", ten));
    assert!(answer(&as_board, ten).ends_with("size=3x10\n"));
    assert!(answer(&as_board, nine).ends_with("size=3x9\n"));
}

#[test]
fn the_flags_of_explain_give_drawings_their_size() {
    let flags = answer("import --explain", "XO.\n.X.\n..O");
    assert_eq!(flags, "--from drawing --marks line --size 3x3\n");
}

#[test]
fn objects_may_stand_among_lines() {
    let (line, object) = ("xo./.X./..o\n", "{\"board\":\"XXX/OO./...\"}\n");
    let (first, second) = ("1 2 _ _ 1 _ _ _ 2\n", "1 1 1 2 2 _ _ _ _\n");
    assert_eq!(answer("import", [line, object].concat()), [first, second].concat());
    assert_eq!(answer("import", [object, line].concat()), [second, first].concat());
}

#[test]
fn signed_numbers_in_one_field_are_a_board() {
    import("signed-in-one-field.csv").success().stdout("1 _ _ _ 2 _ _ _ _\n");
}

#[test]
fn python_may_put_a_comma_after_the_last_item() {
    import("python-comma.txt").success().stdout("1 _ 2 _ 1 _ _ _ _\n");
}

#[test]
fn a_refusal_blames_what_is_at_fault() {
    for (file, cause) in [
        ("dash-row.csv", "line 2: cell 0 0 holds '-', which is not a mark beside 1, -1 and 0"),
        ("no-board.csv", "found no board: the table has too few columns"),
        ("nested.json", "no key 'board' of its own, but one inside 'tests'"),
        ("comment.json", "line 1: this is a comment, and JSON has none"),
    ] {
        import(file).code(2).stdout("").stderr(contains(cause).and(contains("--").not()));
    }
}

/// A file that omits its size, and what its author knows.
struct Spelled {
    text: String,
    /// The value of `--from`, with any `--base`.
    format: &'static str,
    expected: String,
}

fn played(rules: Rules, picks: &[usize]) -> Game {
    let mut game = Game::new(Board::new(rules));
    for pick in picks {
        let moves = Vec::from_iter(game.board().legal_moves());
        if !moves.is_empty() {
            game.play(moves[pick % moves.len()]).unwrap();
        }
    }
    game
}

fn letter(at: usize) -> char {
    char::from(b'a' + at as u8)
}

fn move_lists(size: Size, picks: &[usize]) -> Vec<Spelled> {
    let (rows, cols) = (size.rows(), size.cols());
    let list = |game: &Game, format, between, spell: &dyn Fn(usize, usize) -> String| {
        let words = Vec::from_iter(game.moves().iter().map(|cell| spell(cell.row, cell.col)));
        Spelled { text: words.join(between), format, expected: format!("{game}\n") }
    };
    let place = |row, col| format!("{}{}", letter(col), rows - row);
    let offset = |at: usize, side: usize| at as isize - (side / 2) as isize;
    let game = played(Rules::new(size), picks);
    let mut lists = vec![
        list(&game, "pos", "", &place),
        list(&game, "pos", " ", &place),
        list(&game, "moves --base 0", ",", &|row, col| (row * cols + col).to_string()),
        list(&game, "moves --base 1", " ", &|row, col| (row * cols + col + 1).to_string()),
        list(&game, "offsets", ", ", &|row, col| {
            format!("{},{}", offset(col, cols), offset(row, rows))
        }),
    ];
    if cols <= 9 {
        let empty: Board =
            answer(&format!("new --rules gravity --size {size}"), "").parse().unwrap();
        let falling = played(empty.rules(), picks);
        lists.push(list(&falling, "drops --base 1", "", &|_, col| (col + 1).to_string()));
        lists.push(list(&falling, "drops --base 0", "", &|_, col| col.to_string()));
    }
    lists
}

fn flat_boards(size: Size, picks: &[usize]) -> Vec<Spelled> {
    let game = played(Rules::new(size), picks);
    let cells = |marks: [&str; 3], between: &str| {
        Vec::from_iter(numbers(game.board()).iter().map(|&number| marks[number])).join(between)
    };
    let title = |at: usize| format!("{}{}", letter(at / size.cols()), at % size.cols() + 1);
    let titles = Vec::from_iter((0..size.rows() * size.cols()).map(title)).join(",");
    let board = |format, text| Spelled { text, format, expected: format!("{}\n", game.board()) };
    vec![
        board("lines", cells([".", "X", "O"], "")),
        board("table", cells(["b", "x", "o"], ",")),
        board("table", cells(["", "x", "o"], ",")),
        board("table", cells(["0", "1", "-1"], ";")),
        board("table", format!("{titles}\n{}", cells(["b", "x", "o"], ","))),
        board("json", format!("[{}]", cells(["null", "1", "2"], ","))),
    ]
}

/// Runs `import` with no flags, and then with those that each message names, until it reads the file.
/// A value that a message offers is taken. For any other, the true one is given.
fn follow_messages(file: &Spelled, size: Size) -> Option<String> {
    let truths = [("--from", file.format.into()), ("--size", size.to_string())];
    let mut call = "import".to_string();
    loop {
        let run = ttt(&call, &*file.text);
        if run.get_output().status.success() {
            return Some(stdout(&run));
        }
        let message = stderr(&run.code(2));
        let before = call.len();
        for (flag, truth) in &truths {
            if message.contains(flag) && !call.contains(flag) {
                call += &format!(" {flag} {}", offered(&message, flag).unwrap_or(truth));
            }
        }
        if call.len() == before {
            return None;
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_file_without_its_size_gives_the_same_game_or_is_refused(
        rows in 3..=20_usize,
        cols in prop_oneof![3..=9_usize, 3..=20_usize],
        picks in prop::collection::vec(0..400_usize, 3..16),
    ) {
        let size = Size::new(rows, cols).unwrap();
        let mut files = move_lists(size, &picks);
        // A square number of cells is a square board, as in a board line.
        if rows == cols || (rows * cols).isqrt().pow(2) != rows * cols {
            files.extend(flat_boards(size, &picks));
        }
        let mut read = 0;
        for file in &files {
            if let Some(lines) = follow_messages(file, size) {
                prop_assert_eq!(&lines, &file.expected, "{}", file.text);
                read += 1;
            }
        }
        prop_assert!(2 * read > files.len(), "only {} of {} were read", read, files.len());
    }
}
