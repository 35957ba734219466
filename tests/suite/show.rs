//! Drawings.

use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::common::{answer, bash, seeded, snapshot, stdout};
use crate::plain::any_game;

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn whole_boards() {
    let mut report = String::new();
    for script in [
        "ttt new | ttt play 1 0 0 | ttt play 2 1 1 | ttt show",
        "ttt new --count 2 | ttt play 1 0 2 | ttt show --style unicode --numbers",
        "ttt new --size 3x4 --symbols a,b,c | ttt play a 2 3 | ttt show --coords --numbers",
        "ttt new --size 11 --symbols ❌,O | ttt play 1 10 10 | ttt play 2 9 0 | ttt show --coords",
        "echo 'X........... 1,1 0,1 0,2 2,0 1,0 1,2 2,1 2,2 2,3 0,3 size=3x4 k=4' | ttt show --move-numbers",
        "echo '0,0 1,1 symbols=1,O' | ttt show --move-numbers --style compact",
        "echo '10,10 0,1 size=11' | ttt show --style compact --coords",
        "echo XXX/OO./... | ttt show --color always | sed $'s/\\e/^/g'",
    ] {
        report += &format!("$ {script}\n{}\n", stdout(&bash(script).success()));
    }
    snapshot("show", &report);
}

#[test]
fn borders_line_up_with_wide_symbols_and_long_labels() {
    let board = answer("play 1 11 11", answer("new --size 12 --symbols ❌,O,👩‍🚀", ""));
    let board = answer("play 3 0 1", answer("play 2 11 0", board));
    for flags in ["--coords", "--coords --numbers --style unicode"] {
        let drawing = answer(&format!("show {flags}"), &*board);
        let widths: Vec<usize> = drawing.lines().skip(1).map(UnicodeWidthStr::width).collect();
        assert!(widths.iter().all(|&width| width == widths[0]), "{drawing}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_pipe_gets_no_colour_unless_asked() {
    assert!(!answer("show", "XXX/OO./...").contains('\x1b'));
    assert!(
        stdout(&bash("ttt new | NO_COLOR=1 ttt show --numbers --color always")).contains('\x1b')
    );
}

#[test]
fn svg_is_one_document_with_symbols_as_text() {
    let svg = answer("show --style svg --coords", "<&./.<./&.< symbols=<,&\nXO./.../...\n");
    assert!(
        svg.contains(">&lt;</text>")
            && svg.contains(">&amp;</text>")
            && svg.contains("symbols=&lt;,&amp;</title>")
    );
    snapshot("show_svg", &svg);
}

#[test]
fn an_svg_of_a_game_frames_the_last_move_and_can_number_them_all() {
    let svg = answer("show --style svg --move-numbers", "0,0 1,2");
    assert!(svg.contains(r#"aria-label="last move" x="120" y="60""#) && svg.contains(">2</text>"));
    assert!(!answer("show --style svg --move-numbers", "X........").contains("last move"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn svg_holds_a_thousand_boards_and_no_more() {
    bash("ttt new --count 1000 | ttt show --style svg | grep -c '<g '").success().stdout("1000\n");
    bash("ttt new --count 1001 | ttt show --style svg")
        .code(2)
        .stderr(predicates::str::contains("line 1001"));
}

proptest! {
    #![proptest_config(seeded(6))]

    /// Board lines have no moves to number, so `--move-numbers` only makes `show` draw each afresh.
    #[test]
    fn a_stream_is_drawn_as_each_board_is_alone(games in proptest::collection::vec(any_game(7), 20)) {
        let with_symbols = answer("replay", "0,0 1,0 0,1 1,1 0,2 symbols=❌,O\n0,0 1,0 0,1 1,1 0,2\n");
        let boards: String = games.iter().flatten().map(|board| format!("{board}\n")).collect();
        let boards = [&*with_symbols, &*boards].concat().repeat(2);
        for flags in ["", "--color always --style unicode --letters", "--style compact --numbers --coords"] {
            let afresh = answer(&format!("show {flags} --move-numbers"), &*boards);
            prop_assert!(answer(&format!("show {flags}"), &*boards) == afresh, "{}", flags);
        }
    }
}
