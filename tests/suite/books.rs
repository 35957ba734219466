//! Books: `--book`, and the ones that are built in.

use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use serde_json::Value;
use ttt::{Board, Budget, Computer, Level, Outcome, Player};

use crate::common::{Home, answer, seeded, stdout, ttt};

/// No search can prove it in a test, so an answer must have come from a book.
const HARD: &str = "2,3 size=9x10";
const HARD_MIRRORED: &str = "6,6 size=9x10";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn line(board: &str, result: &str) -> String {
    format!("{{\"board\":\"{board}\",\"result\":\"{result}\",\"best\":[0,1]}}\n")
}

fn with_book(contents: &str) -> Home {
    let home = Home::new();
    home.write("book", contents);
    home
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn what_one_run_proves_the_next_does_not_search_under_any_rules() {
    for flags in ["--size 6x5 -k 4", "--rules gravity --size 5", "--rules misere --size 4 -k 3"] {
        let solve = format!(
            "ttt new {flags} | ttt play next 4,1 2>/dev/null | ttt solve --json --book book"
        );
        let solve = format!("({solve}; true)");
        let runs = objects(&stdout(&Home::new().bash(&format!("{solve}; {solve}; cat book"), "")));
        let [first, second, .., written] = &runs[..] else { panic!("{flags}: {runs:?}") };
        assert!(first["nodes"].as_u64() > Some(0) && second["nodes"] == 0, "{flags}");
        for key in ["board", "result", "best"] {
            assert_eq!([&second[key], &written[key]], [&first[key]; 2], "{flags}");
        }
    }
}

#[test]
fn a_distance_is_kept_too() {
    let home = Home::new();
    let board = answer("new --rules connect4 --size 4x6", "");
    home.ttt("solve --plies --book book", &*board).success().stdout("2 24\n");
    home.ttt("solve --plies --book book --time 1e-9", board).success().stdout("2 24\n");
}

#[test]
fn a_mirror_image_has_the_mirrored_move_in_every_command() {
    let home = with_book(&line(HARD, "2"));
    let run = |command: &str| {
        stdout(&home.ttt(&format!("{command} --book book"), HARD_MIRRORED).success())
    };
    let solved = &objects(&run("solve --json"))[0];
    assert_eq!((&solved["result"], solved["best"].to_string()), (&"2".into(), "[8,8]".into()));
    assert_eq!(run("ai --hint --time 0.05"), "2 8 8\n");
    assert_eq!(run("analyse --top 1 --time 0.05"), "2 8 8 2\n");
    assert_eq!(objects(&run("review --json --time 0.05"))[0]["after"], "2");
    assert_eq!(home.read("book"), line(HARD, "2"));
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_move_is_turned_with_the_board_in_every_way(cells in Just(Vec::from_iter(0..16)).prop_shuffle()) {
        let turns: [fn(usize, usize) -> [usize; 2]; 4] =
            [|r, c| [c, 3 - r], |r, c| [3 - c, r], |r, c| [c, r], |r, c| [3 - r, c]];
        let image = |turn: fn(usize, usize) -> [usize; 2]| {
            let moves = cells[..5].iter().map(|cell| turn(cell / 4, cell % 4));
            moves.map(|[row, col]| format!("{row},{col} ")).collect::<String>() + "size=4"
        };
        let best = [cells[5] / 4, cells[5] % 4];
        let book = format!(r#"{{"board":"{}","result":"2","best":{best:?}}}"#, image(|r, c| [r, c]));
        let images = turns.map(image).join("\n");
        let solved = objects(&stdout(&with_book(&book).ttt("solve --json --book book", images)));
        let canon = |line: String| line.parse::<Board>().unwrap().canonical();
        let expected = canon(image(|r, c| [r, c]).replace("size", &format!("{},{} size", best[0], best[1])));
        for (turn, solved) in turns.into_iter().zip(solved) {
            let best = format!("{},{} size", solved["best"][0], solved["best"][1]);
            prop_assert_eq!(&canon(image(turn).replace("size", &best)), &expected);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_position_follows_from_those_some_plies_on_and_books_are_joined() {
    let script = "ttt new --rules connect4 --size 4x6 >root
        ttt expand root | ttt expand | ttt expand | ttt canon | sort -u | ttt solve --json >all
        head -n 20 all >one; tail -n +21 all >two; printf %s \"$(cat one)\" | cat - two >joined
        ttt solve --json --book one --book two root; ttt solve --json --book joined root";
    for solved in objects(&stdout(&Home::new().bash(script, "").success())) {
        assert_eq!((&solved["result"], &solved["nodes"]), (&"2".into(), &0.into()));
    }
}

#[test]
fn the_results_of_moves_are_read_and_unproved_lines_are_skipped() {
    let moves = r#""result":"unknown","moves":[{"move":[0,0],"result":"2"},{"move":[0,1],"result":"open"}]"#;
    let home = with_book(&format!("\u{feff}# notes\r\n\r\n{{\"board\":\"{HARD}\",{moves}}}\r\n"));
    home.ttt("solve --book book", HARD).success().stdout("2\n");
    home.ttt("solve --time 0.01 --book book", "2,3 0,1 size=9x10").code(1).stdout("unknown\n");
}

#[test]
fn a_cut_last_line_is_left_out_and_does_not_spoil_the_next() {
    let whole = line(HARD, "2");
    for length in [1, 12, whole.len() - 2] {
        let home = with_book(&format!("{whole}{}", &whole[..length]));
        let solve = || home.ttt("solve --book book", answer("new --rules connect4 --size 4x6", ""));
        solve().success().stdout("2\n").stderr(contains("line 2: left out"));
        solve().success().stderr("");
        assert!(objects(&home.read("book")).len() >= 2);
    }
    let joined = with_book(&format!("{}{whole}", &whole[..12]));
    joined.ttt("solve --book book", HARD).success().stdout("2\n").stderr(contains("cut short"));
}

#[test]
fn any_other_bad_line_is_refused_by_its_number_and_the_book_is_left_alone() {
    for bad in [
        "hello".into(),
        r#"{"board":"X../"#.into(),
        r#"{"record":"1,1","result":"1"}"#.into(),
        line("XXXXX....", "1"),
        line("1,1", "win"),
        line("0,1", "draw"),
        line("1,1 players=3", "1"),
        line("XXX/OO./...", "2"),
        r#"{"board":"1,1","result":"1","plies":3}"#.into(),
    ] {
        let book = format!("{0}{1}\n{0}", line(HARD, "2"), bad.trim_end());
        let home = with_book(&book);
        home.ttt("solve --book book", "1,1").code(2).stdout("").stderr(contains("line 2: "));
        assert_eq!(home.read("book"), book);
    }
    Home::new().ttt("ai --book absent", "1,1").code(2).stderr(contains("absent"));
}

#[test]
fn two_results_for_one_position_are_refused_with_both_lines() {
    let home = with_book(&line(HARD, "2"));
    home.write("other", format!("\n\n{}", line(HARD_MIRRORED, "draw")));
    let names_both = contains("line 3: line 1 of book").and(contains("(in other)"));
    home.ttt("solve --book book --book other", "1,1").code(2).stderr(names_both);
}

#[test]
fn a_book_that_the_search_or_a_built_in_one_contradicts_is_refused() {
    for (board, claim) in
        [("XX./OO./...", r#""1","plies":5"#), (".........", r#""1","best":[1,1]"#)]
    {
        let home = with_book(&format!(r#"{{"board":"{board}","result":{claim}}}"#));
        let run = home.ttt("solve --book book --plies --json --time 0", board);
        run.code(2).stdout("").stderr(contains("a book is wrong"));
    }
    let home = with_book(&format!(r#"{{"board":"{}","result":"2"}}"#, empty_connect_four()));
    home.ttt("solve --book book", "1,1").code(2).stderr(contains("line 1: the built-in book"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_proof_does_not_believe_a_book() {
    let home = with_book(&line("1,1", "2"));
    home.bash("ttt solve --proof --book book | ttt verify", "1,1").success().stdout("draw\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn two_runs_that_are_killed_leave_a_sound_book_and_the_next_goes_on_from_it() {
    let script = "ttt new --rules connect4 --size 6 >root
        for run in 1 2; do ttt solve --time 0 --threads 1 --book book root & done >/dev/null
        until [ \"$(grep -c . book 2>/dev/null)\" -ge 4 ] 2>/dev/null; do sleep 0.02; done
        kill -9 $(jobs -p) 2>/dev/null; wait
        cp book killed
        ttt solve --json --book book killed; echo; ttt solve --json --no-book killed";
    let printed = stdout(&Home::new().bash(script, "").success());
    let (recalled, searched) = printed.split_once("\n\n").unwrap();
    let empty = answer("new --rules connect4 --size 6", "");
    assert!(objects(recalled).iter().any(|object| object["board"] != empty.trim()));
    for (recalled, searched) in objects(recalled).iter().zip(objects(searched)) {
        assert_eq!((&recalled["result"], &recalled["nodes"]), (&searched["result"], &0.into()));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_full_disk_stops_the_run_and_leaves_whole_lines() {
    let script = "ttt new --rules connect4 --size 5x7 | ttt expand | ttt expand >boards
        (trap '' XFSZ; ulimit -f 1; ttt solve --book book boards >/dev/null)";
    let home = Home::new();
    home.bash(script, "").code(2).stderr(contains("cannot add to this book"));
    home.ttt("check book", "").success().stdout(contains("ok"));
}

/// Random games of Connect Four, with this many moves each.
fn openings(plies: usize, count: u64) -> String {
    let game = |seed: u64| {
        let mut computer = Computer::new(Level::Random).with_seed(seed);
        let mut board: Board = empty_connect_four().parse().unwrap();
        while board.move_count() < plies
            && let Some(cell) = computer.choose(&board)
        {
            board = board.play_next(cell).unwrap();
        }
        format!("{board}\n")
    };
    (0..count).map(game).collect()
}

fn empty_connect_four() -> String {
    format!("{}size=6x7 k=4 rules=gravity", "_ ".repeat(42))
}

fn agrees_with_the_search(count: u64) {
    for (plies, flags) in [(8, "--plies"), (9, ""), (10, "")] {
        let boards = openings(plies, count);
        let searched = answer(&format!("solve --no-book --time 0 {flags}"), &*boards);
        assert_eq!(answer(&format!("solve --time 1e-9 {flags}"), boards), searched);
    }
    // A move of the last ply is kept only if the search agrees after it.
    for object in objects(&answer("solve --json --time 1e-9", openings(10, count))) {
        let best = &object["best"];
        if !best.is_null() {
            let after = format!("{} {},{}", object["board"].as_str().unwrap(), best[0], best[1]);
            let after =
                after.replace(" size=6x7 k=4 rules=gravity", "") + " size=6x7 k=4 rules=gravity";
            assert_eq!(answer("solve --no-book --time 0", after).trim(), object["result"]);
        }
    }
}

#[test]
fn a_sample_of_connect_fours_book_is_solved_again() {
    agrees_with_the_search(6);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn so_is_a_larger_one() {
    agrees_with_the_search(60);
}

#[test]
fn connect_four_opens_without_a_search() {
    let empty = empty_connect_four();
    let results = answer("solve --moves --time 1e-9", &*empty);
    let results: Vec<&str> = results.lines().map(|line| &line[6..]).collect();
    assert_eq!(results, ["2", "2", "draw", "1", "draw", "2", "2"]);
    assert_eq!(answer("solve --plies --time 1e-9", &*empty), "1 41\n");
    assert_eq!(answer("solve --time 1e-9", format!("{empty} first=2 symbols=a,b")), "2\n");
    ttt("solve --no-book --time 0.01", &*empty).code(1).stdout("unknown\n");
    let solution = ttt::solve(&empty.parse().unwrap(), Budget::nodes(0)).unwrap();
    assert_eq!(solution.outcome, Outcome::Won(Player::ONE));
}

#[test]
fn connect_four_is_won_analysed_and_reviewed_by_proof() {
    let game = answer("ai --to-end --record --seed 1", empty_connect_four());
    assert_eq!(answer("winner", &*game), "1\n");
    assert!(answer("review", &*game).contains("X had a forced win from the start"));
    let positions: Vec<String> =
        answer("replay", game).lines().take(14).map(String::from).collect();
    assert!(!answer("analyse --top 0", positions.join("\n")).contains('~'));
}
