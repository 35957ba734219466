//! Whole games through real pipelines, and every refusal.

use predicates::str::contains;

use crate::common::{EMPTY, answer, bash, stdout, ttt};

/// `ttt new`, then a `ttt play` for each cell, then `last`.
fn pipeline(flags: &str, cells: &[(usize, usize)], last: &str) -> String {
    let plays: String =
        cells.iter().map(|(row, col)| format!("| ttt play next {row} {col} ")).collect();
    stdout(&bash(&format!("ttt new {flags} {plays}| ttt {last}")).success().stderr(""))
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn each_player_wins_on_each_of_the_eight_lines() {
    let lines =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    for line in lines {
        let others: Vec<usize> = (0..9).filter(|cell| !line.contains(cell)).collect();
        let cells =
            |order: &[usize]| order.iter().map(|cell| (cell / 3, cell % 3)).collect::<Vec<_>>();
        let by_first = [line[0], others[0], line[1], others[1], line[2]];
        let by_second = [others[0], line[0], others[1], line[1], others[3], line[2]];
        assert_eq!(pipeline("", &cells(&by_first), "winner"), "1\n", "{line:?}");
        assert_eq!(pipeline("", &cells(&by_second), "winner"), "2\n", "{line:?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_full_board_without_a_line_is_a_draw() {
    let cells = [(0, 0), (1, 1), (2, 2), (0, 1), (2, 1), (2, 0), (0, 2), (1, 2), (1, 0)];
    assert_eq!(pipeline("", &cells[..8], "winner"), "\n");
    assert_eq!(pipeline("", &cells, "winner --symbol"), "draw\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn three_players_take_turns_from_the_first() {
    let flags = "--size 4 -k 3 --symbols a,b,c --first 3";
    let cells = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2)];
    assert_eq!(pipeline(flags, &cells[..1], "next"), "1\n");
    assert_eq!(pipeline(flags, &cells[..2], "next --symbol"), "b\n");
    assert_eq!(pipeline(flags, &cells, "winner --symbol"), "c\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn ten_by_ten_takes_five_in_a_row() {
    let cells: Vec<_> = (0..5).flat_map(|n| [(9 - n, 5 + n), (0, n)]).collect();
    assert_eq!(pipeline("--size 10", &cells[..8], "winner"), "\n");
    assert_eq!(pipeline("--size 10", &cells[..9], "winner"), "1\n");
}

#[test]
fn an_illegal_move_keeps_the_board_and_says_why() {
    let started = "1 _ _ _ _ _ _ _ _\n";
    let off = "off the board: rows are 0 to 2 and columns 0 to 2";
    for (board, play, cause) in [
        ("1 1 1 2 2 _ _ _ _\n", "2 2 2", "the game is over: player 1 has won"),
        ("1 2 1 1 2 2 2 1 1\n", "next 0 0", "the game is over: it is a draw"),
        (EMPTY, "3 0 0", "no such player: this game has players 1 to 2"),
        (EMPTY, "0 0 0", "no such player: this game has players 1 to 2"),
        (EMPTY, "Z 0 0", "no such player: this game has players 1 to 2"),
        (started, "x 1 1", "it is player 2's turn"),
        (started, "O 0 0", "cell 0 0 is taken by player 1"),
        (EMPTY, "1 0 3", off),
        (EMPTY, "1 0 -1", off),
        (EMPTY, "1 99999999999999999999999 0", off),
    ] {
        ttt(&format!("play {play}"), board)
            .code(1)
            .stdout(board)
            .stderr(format!("ttt: line 1: {cause}\n"));
    }
}

#[test]
fn a_coordinate_that_is_no_whole_number_is_bad_usage() {
    for play in ["1 a b", "1 0 1.5", "1 0", "1 0x1 0"] {
        ttt(&format!("play {play}"), EMPTY).code(2).stdout("").stderr(contains("ttt: "));
    }
}

#[test]
fn next_is_silent_and_exits_1_when_the_game_is_over() {
    ttt("next", "XXX/OO./...\nX../.../...").code(1).stdout("\n2\n").stderr("");
}

#[test]
fn lines_are_found_where_other_programs_miss_or_invent_them() {
    for (board, winner) in [
        ("..X/OX./XO.", "1\n"),
        ("XOX/OXO/OXX", "1\n"),
        ("XXX/XOO/XOO", "1\n"),
        ("XX.X/..../O.../..O. k=3", "\n"),
        ("..XX/X.../O.../.O.. k=3", "\n"),
        ("OX../O.X./...X", "1\n"),
    ] {
        assert_eq!(answer("winner", board), winner, "{board}");
    }
}

#[test]
fn filling_a_gap_makes_one_win_of_six_cells() {
    let won = answer("play 1 0 3", "XXX.XX/OO.OO./O..... k=5");
    assert!(
        answer("status", won)
            .contains(r#""winner":1,"line":[[0,0],[0,1],[0,2],[0,3],[0,4],[0,5]]"#)
    );
}

#[test]
fn status_has_its_keys_in_order() {
    assert_eq!(
        answer("status", "1 1 1 2 2 _ _ _ _"),
        concat!(
            r#"{"board":"1 1 1 2 2 _ _ _ _","rows":3,"cols":3,"k":3,"players":2,"first":1,"#,
            r#""symbols":["X","O"],"cells":[[1,1,1],[2,2,null],[null,null,null]],"moves":5,"#,
            r#""state":"won","next":null,"winner":1,"line":[[0,0],[0,1],[0,2]],"rules":[],"legal":[]}"#,
            "\n"
        )
    );
    assert!(
        answer("status", EMPTY).contains(r#""state":"playing","next":1,"winner":null,"line":[]"#)
    );
    assert!(
        answer("status", "XOX/XOO/OXX").contains(r#""state":"draw","next":null,"winner":null"#)
    );
}

#[test]
fn a_seed_repeats_the_choices_and_each_board_gets_its_own() {
    let flags = "new --players 3 --first random --shuffle-symbols --count 300 --seed";
    let boards = answer(&format!("{flags} 7"), "");
    assert_eq!(boards, answer(&format!("{flags} 7"), ""));
    assert_ne!(boards, answer(&format!("{flags} 8"), ""));
    assert_eq!(boards.lines().collect::<std::collections::HashSet<_>>().len(), 3 * 6);
}

#[test]
fn shuffling_leaves_a_digit_with_its_player() {
    let boards = answer("new --symbols a,2,c --shuffle-symbols --count 20 --seed 1", "");
    assert!(boards.contains("symbols=c,2,a") && boards.lines().all(|line| line.contains(",2,")));
}
