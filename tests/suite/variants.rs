//! Gravity, misère, wrap-round, exactly k and Renju.

use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use proptest::prelude::*;
use ttt::{Board, Cell, Foul, IllegalMove, Rules, Size, Variant};

use crate::common::{Home, answer, bash, seeded, snapshot, stdout, ttt};
use crate::minimax::{Minimax, all_positions, endings, lines_of};
use crate::plain::{VARIANTS, any_game, game_of, spell};
use crate::rules::{check_every_filling, reachable};
use crate::{ai, distance, solve};

fn rules(rows: usize, cols: usize, k: usize, variant: Variant) -> Rules {
    Rules::new(Size::new(rows, cols).unwrap()).with_k(k).unwrap().with_variant(variant).unwrap()
}

#[test]
fn flags_have_usual_boards_and_lines_do_not() {
    let settings = |flags: &str| answer(&format!("new --rules {flags}"), "").replace("_ ", "");
    assert_eq!(settings("gravity"), "size=6x7 k=4 rules=gravity\n");
    assert_eq!(settings("misère,gravity --size 3"), "rules=gravity,misere\n");
    assert_eq!(answer("new --rules renju", "").matches('_').count(), 225);
    assert_eq!(answer("new --rules plain", ""), answer("new", ""));
}

#[test]
fn a_combination_that_makes_no_game_is_refused() {
    for (flags, cause) in [
        ("gravity,wrap", "do not combine"),
        ("misere --players 3", "two players"),
        ("renju -k 4", "k=5"),
        ("renju --size 4", "k must be"),
        ("gravty", "'gravty' is neither a rule nor a game"),
    ] {
        ttt(&format!("new --rules {flags}"), "").code(2).stderr(contains(cause));
    }
}

#[test]
fn validity_is_exact_on_3x3_under_misere_and_wrap() {
    for (variant, count) in
        [(Variant::MISERE, 5_478), (Variant::WRAP, 5_194), (Variant::MISERE_WRAP, 5_194)]
    {
        assert_eq!(check_every_filling(rules(3, 3, 3, variant)), count);
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn check_passes_just_the_stackings_that_play_reaches() {
    let columns: Vec<[usize; 4]> = (0..=4)
        .flat_map(|height| {
            (0..1 << height).map(move |marks: usize| {
                [3, 2, 1, 0].map(|up| if up < height { 1 + (marks >> up & 1) } else { 0 })
            })
        })
        .collect();
    let stackings = (0..columns.len().pow(4)).map(|code| {
        (0..16)
            .map(|at| columns[code / columns.len().pow(at as u32 % 4) % columns.len()][at / 4])
            .collect::<Vec<_>>()
    });
    let is_balanced =
        |cells: &Vec<usize>| matches!(cells.iter().map(|&mark| [0, 1, -1][mark]).sum(), 0 | 1);
    let line = |cells: &Vec<usize>| spell(cells) + " rules=gravity\n";
    let passed = stdout(&ttt(
        "check --filter",
        stackings.filter(is_balanced).map(|cells| line(&cells)).collect::<String>(),
    ));
    let mut expected: Vec<String> =
        reachable(rules(4, 4, 4, Variant::GRAVITY)).keys().map(line).collect();
    let mut passed: Vec<&str> = passed.split_inclusive('\n').collect();
    passed.sort_unstable();
    expected.sort_unstable();
    assert_eq!(passed.len(), 161_029);
    assert!(passed == expected);
}

#[test]
fn a_refusal_is_in_the_rules_own_terms() {
    let full = "2,0 1,0 0,0 rules=gravity";
    ttt("play next 0", full).code(1).stderr(contains("column 0 is full"));
    ttt("play next 0 1", full).code(1).stderr(contains("falls to row 2"));
    ttt("play next 1", "0,0").code(2).stderr(contains("only under gravity"));
    ttt("play next 7 7", "7,5 0,0 7,6 0,2 5,7 0,4 6,7 0,6 size=15 rules=renju")
        .code(1)
        .stderr(contains("a double three is forbidden"));
    ttt("winner", "X../.../... rules=gravity").code(2).stderr(contains("empty cell below"));
}

/// What the first player would commit at `*`. The second player's marks are made up on far rows.
fn foul(rows: &[&str]) -> Option<Foul> {
    let mut cells: Vec<char> =
        format!("{:.<400}", rows.iter().map(|row| format!("{row:.<20}")).collect::<String>())
            .chars()
            .collect();
    let count = |mark| cells.iter().filter(|&&cell| cell == mark).count();
    let (lacking, at) =
        (count('X') - count('O'), cells.iter().position(|&cell| cell == '*').unwrap());
    (0..lacking).for_each(|n| cells[399 - 2 * (n % 10) - 40 * (n / 10)] = 'O');
    let board: Board =
        (cells.iter().collect::<String>().replace('*', ".") + " rules=renju").parse().unwrap();
    match board.play_next(Cell::new(at / 20, at % 20)) {
        Err(IllegalMove::Forbidden(foul)) => Some(foul),
        other => other.map(|_| None).unwrap(),
    }
}

#[test]
fn renju_fouls_follow_the_rule_book() {
    assert_eq!(foul(&["XXX*XX"]), Some(Foul::Overline));
    for in_one_line in ["X.X*X.X", "XX.*X.XX", "XXX.*.XXX"] {
        assert_eq!(foul(&[in_one_line]), Some(Foul::DoubleFour), "{in_one_line}");
    }
    assert_eq!(foul(&[".XX*X."]), None, "a straight four is one four");
    assert_eq!(foul(&["XXX*XX", "...X", "...X", "...X", "...X"]), None, "a five comes first");
    assert_eq!(foul(&["", "", "..*XX", "..X", "..X"]), Some(Foul::DoubleThree));
    assert_eq!(foul(&["", "", "..*XXX", "..X", "..X"]), None, "a four and a three");
    assert_eq!(foul(&["", "", "O.*XX.O", "..X", "..X"]), None, "no room for a straight four");
    assert_eq!(foul(&["", "", "O.*XX..X", "..X", "..X"]), None, "one end would make six");
    let straight_four_is_a_foul = [".....X", ".....X", "O.*XX.", "..X..X", "..X..X", ".....X"];
    assert_eq!(foul(&straight_four_is_a_foul), None);
}

#[test]
fn a_long_run_wins_only_where_the_rules_say() {
    let six = |first: usize, rules: &str| {
        let moves = "0,0 2,0 0,1 2,2 0,2 2,4 0,4 4,0 0,5 4,2 0,3";
        format!("{}{moves} size=7 rules={rules}\n", if first == 2 { "6,6 " } else { "" })
    };
    assert_eq!(
        answer(
            "winner",
            [six(1, "plain"), six(1, "exact"), six(2, "exact"), six(2, "renju")].concat()
        ),
        "1\n\n\n2\n"
    );
    ttt("winner", six(1, "renju")).code(2).stderr(contains("an overline is forbidden"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn under_gravity_canon_mirrors_only_left_to_right() {
    assert_eq!(answer("canon", "2,2 rules=gravity"), "_ _ _ _ _ _ 1 _ _ rules=gravity\n");
    bash("ttt new --rules gravity | ttt expand | ttt canon | sort -u | grep -c .").stdout("4\n");
}

#[test]
fn drawings_name_the_rules() {
    let boards: String =
        VARIANTS.iter().map(|variant| format!("2,0 size=3x5 k=5 rules={variant}\n")).collect();
    snapshot("show_rules", &answer("show", boards));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn known_values_from_the_empty_board() {
    for (game, result) in [
        ("misere", "draw"),
        ("wrap", "1"),
        ("misere,wrap", "1"),
        ("misere --size 4 -k 3", "2"),
        ("misere --size 4", "draw"),
        ("wrap --size 4 -k 3", "1"),
        ("wrap --size 4", "draw"),
        ("wrap --size 5 -k 5", "draw"),
        ("wrap --size 9 -k 4", "1"),
        ("exact --size 7", "draw"),
        ("gravity,misere", "2"),
        ("misere --size 4x5 -k 4", "draw"),
        ("gravity --size 4", "draw"),
        ("gravity,misere --size 4", "2"),
        ("gravity --size 4x5", "draw"),
        ("gravity --size 5x4", "draw"),
        ("gravity --size 4x6", "2"),
    ] {
        bash(&format!("ttt new --rules {game} | ttt solve --time 0"))
            .success()
            .stdout(format!("{result}\n"));
    }
    bash("ttt new --rules misere | ttt solve --moves | grep draw").stdout("1 1 1 draw\n");
}

#[test]
fn the_solver_and_hard_agree_with_minimax_under_every_rule() {
    for variant in VARIANTS.into_iter().skip(1) {
        let empty = if variant == Variant::RENJU { 6 } else { 8 };
        let boards: Vec<Board> = endings(1, variant, empty).take(40).collect();
        assert!(solve::compare(&boards, true).len() > 1, "{variant}");
        assert!(distance::compare(&boards) >= 2, "{variant}");
        ai::assert_perfect(&boards);
    }
    let mut open = all_positions(rules(3, 3, 3, Variant::MISERE));
    solve::compare(&open, false);
    open.retain(|board| board.outcome().is_none() && board.move_count() > 2);
    ai::assert_perfect(&open);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn so_does_the_solver_on_whole_small_boards_and_thousands_of_endings() {
    for variant in VARIANTS.into_iter().skip(1).filter(|&variant| variant != Variant::RENJU) {
        solve::compare(&all_positions(rules(3, 3, 3, variant)), false);
        solve::compare(&Vec::from_iter(endings(2, variant, 10).take(1000)), true);
        distance::compare(&Vec::from_iter(endings(3, variant, 9).take(100)));
    }
    let falling = "gravity,misere".parse::<Variant>().unwrap();
    solve::compare(&all_positions(rules(4, 3, 3, falling)), false);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn proofs_under_wrap_are_accepted_and_true() {
    let boards: Vec<Board> = endings(4, Variant::WRAP, 11).take(200).collect();
    let results: String =
        boards.iter().map(|board| Minimax::new(board).result(board) + "\n").collect();
    assert_eq!(answer("verify", answer("solve --proof --time 0", lines_of(&boards))), results);
    for (game, result) in [("4", "draw\n"), ("5 -k 5", "draw\n"), ("9 -k 4", "1\n")] {
        bash(&format!(
            "ttt new --rules wrap --size {game} | ttt solve --proof --time 0 | ttt verify"
        ))
        .stdout(result);
    }
}

#[test]
fn medium_keeps_from_losing_at_once() {
    let moves =
        |board: &str| answer("ai --hint --level medium --seed 1", format!("{board}\n").repeat(40));
    assert!(!moves("XX./OO./... rules=misere").contains("1 0 2"));
    assert!(!moves("3,0 3,2 3,1 2,1 3,4 2,2 2,4 2,0 size=4x5 k=4 rules=gravity").contains("1 3 3"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_game_is_played_saved_and_scored_under_its_rules() {
    let (home, flags) = (Home::new(), "--rules gravity --computer none --symbols X,O --first 1");
    home.game(flags, "a\nb\na\nb\na\nb\n").success().stdout(contains("is saved"));
    home.game("", "y\na\nn\n")
        .success()
        .stdout(contains("X wins").and(contains("Score: X 1, O 0")));
    let plain = "--size 6x7 -k 4 --computer none --symbols X,O --first 1";
    home.game(plain, "1\n8\n2\n9\n3\n10\n4\nn\n").stdout(contains("Score: X 1, O 0"));
    bash("printf '%s\\n' 0 1 0 1 0 1 0 | scripts/play.sh --strict --rules gravity")
        .success()
        .stdout(ends_with("Winner: X\n"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn check_refuses_nothing_that_play_reaches(boards in any_game(12)) {
        let lines = lines_of(&boards) + &format!("{}\n", game_of(&boards));
        prop_assert_eq!(answer("check", lines), "ok\n".repeat(boards.len() + 1));
    }
}
