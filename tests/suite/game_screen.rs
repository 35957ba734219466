//! The full-screen game, through a pseudo-terminal.

use rexpect::session::PtySession;

use crate::common::Home;

const TWO_PEOPLE: &str = "--computer none --symbols X,O --first 1 --color never";

/// Prints the terminal's settings, but for one that macOS changes by itself on leaving raw mode.
const SETTINGS: &str = "stty -a | sed 's/-*pendin//'";

/// Starts a game at 80x24. The script also says if the terminal's settings came back.
fn start(home: &Home, flags: &str) -> PtySession {
    home.in_terminal(&format!(
        "stty rows 24 cols 80; tty >tty; before=$({SETTINGS})
         bash -c 'echo $$ >pid; exec ttt game {flags}'
         echo status $?; [ \"$before\" = \"$({SETTINGS})\" ] && echo restored"
    ))
}

/// Presses keys, then waits for some text. It must be ASCII, which is all that rexpect matches.
fn press(session: &mut PtySession, keys: &str, expected: &str) {
    session.send(keys).unwrap();
    session.flush().unwrap();
    session.exp_string(expected).unwrap();
}

/// A click on this column and line, from 0.
fn click(x: usize, y: usize) -> String {
    format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1)
}

fn assert_restored(mut session: PtySession, status: u8) {
    let rest = session.exp_eof().unwrap();
    for undone in
        ["\x1b[?1049l", "\x1b[?1000l", "\x1b[?25h", &format!("status {status}"), "restored"]
    {
        assert!(rest.contains(undone), "{undone:?} is not in {rest:?}");
    }
}

#[test]
fn arrows_letters_the_mouse_and_typing_all_move() {
    let home = Home::new();
    let mut game = start(&home, TWO_PEOPLE);
    press(&mut game, "", "X to move. 3 in a row wins.");
    press(&mut game, "\x1b[A\x1b[D\x1b[D\r", "X plays 1.");
    press(&mut game, "jjk\r", "O plays 4.");
    press(&mut game, &click(16, 5), "X plays 2.");
    press(&mut game, "2\r", "Sorry: Cell 2 is taken by X.");
    press(&mut game, "1,2\x7f1\r", "O plays 5.");
    press(&mut game, "help\r", "Press Space");
    press(&mut game, " undo\r", "Took back 1 move.");
    press(&mut game, "5\rhint\r", "Hint: try 3");
    press(&mut game, "hl\r", "X wins with 3 in a row!");
    press(&mut game, "", "*X*");
    press(&mut game, "", "Score: X 1, O 0, ties 0");
    press(&mut game, "y\r", "O to move.");
    press(&mut game, "quit\r", "");
    assert_restored(game, 0);
}

#[test]
fn setup_leads_to_a_game_against_the_computer() {
    let home = Home::new();
    let mut game = start(&home, "--first 2 --delay 0.01");
    press(&mut game, "", "Opponent [1]");
    press(&mut game, "\r\r\r@\r", "X (computer) plays");
    press(&mut game, "", "@, your move");
}

#[test]
fn a_small_window_is_reported_until_it_grows() {
    let home = Home::new();
    let mut game = start(&home, &format!("{TWO_PEOPLE} --size 20"));
    press(&mut game, "", "X, your move");
    home.bash("stty rows 10 cols 70 <$(cat tty)", "").success();
    press(&mut game, "", "The window is too small: this needs 63x24.");
    home.bash("stty rows 24 cols 63 <$(cat tty)", "").success();
    press(&mut game, "", "X, your move");
    press(&mut game, "400\r", "X plays 19 19.");
}

#[test]
fn every_way_out_gives_the_terminal_back() {
    for (keys, signal, status) in
        [("\x03", "0", 0), ("\x04", "0", 0), ("", "TERM", 143), ("", "HUP", 129)]
    {
        let home = Home::new();
        let mut game = start(&home, TWO_PEOPLE);
        press(&mut game, "", "X, your move");
        home.bash(&format!("kill -{signal} $(cat pid)"), "").success();
        press(&mut game, keys, "");
        assert_restored(game, status);
    }
}

#[test]
fn plain_is_plain_on_a_terminal_too() {
    let home = Home::new();
    let mut game = start(&home, &format!("{TWO_PEOPLE} --plain"));
    assert!(!game.exp_string("X, your move").unwrap().contains('\x1b'));
}

#[test]
fn no_input_plays_a_move_that_was_not_meant() {
    let home = Home::new();
    let mut game = start(&home, &format!("{TWO_PEOPLE} --size 10 --log log"));
    press(&mut game, "", "X, your move");
    press(&mut game, "h8\r", "X plays 28.");
    press(&mut game, "undo\r", "Took back 1 move.");
    press(&mut game, " 23\r\r", "X plays 23.");
    press(&mut game, "?", "Press Space");
    press(&mut game, "77\r", "O plays 77.");
    press(&mut game, "hint\r\r", "Hint: try");
    press(&mut game, "jjundo\r", "Took back 1 move.");
    press(&mut game, "quit\r", "Goodbye");
    home.bash("grep -o '\"moves\":[][0-9,]*' state/ttt/state.json", "")
        .stdout("\"moves\":[[2,2]],\n");
}

#[test]
fn a_spare_enter_neither_takes_the_first_move_nor_wipes_the_result() {
    let home = Home::new();
    let mut game = start(&home, "--first 1 --color never");
    press(&mut game, "", "Opponent [1]");
    press(&mut game, "2\r\r\r\r\r1\r4\r2\r5\r3\r\r", "X wins with");
    press(&mut game, "", "O lost the game at move 2");
    press(&mut game, "undo\r", "Took back 1 move.");
}

#[test]
fn menus_take_clicks() {
    let home = Home::new();
    let mut game = start(&home, "--first 1 --symbols X,O --color never");
    press(&mut game, "", "Opponent [1]");
    press(&mut game, &click(8, 5), "More options?");
    press(&mut game, &click(35, 7), "X, your move");
    press(&mut game, &click(38, 9), "Hint: try");
    press(&mut game, &click(38, 12), "Goodbye");
}

#[test]
fn a_default_takes_a_click() {
    let home = Home::new();
    let mut game = start(&home, "--first 1 --symbols X,O --color never");
    press(&mut game, "", "Opponent [1]");
    press(&mut game, &(7..12).map(|y| click(10, y)).collect::<String>(), "Level [");
}

#[test]
fn neither_a_double_click_nor_enter_after_a_click_answers_the_next_screen() {
    let home = Home::new();
    let mut game = start(&home, "--first 1 --symbols X,O --size 10 --color never");
    press(&mut game, "", "Opponent [1]");
    press(&mut game, &click(8, 5), "More options?");
    press(&mut game, &format!("{}1\r", click(35, 6).repeat(2)), "X plays 1.");

    let mut game = start(&home, &format!("{TWO_PEOPLE} --no-save --board XX./OO./..."));
    press(&mut game, "", "X, your move");
    press(&mut game, &format!("{}\rundo\r", click(24, 5)), "Took back 1 move.");
}

#[test]
fn quit_takes_a_click_while_the_computer_plays() {
    let home = Home::new();
    let mut game = start(&home, "--computer 1,2 --symbols X,O --first 1 --delay 3600");
    press(&mut game, "", "[quit]");
    press(&mut game, &(2..20).map(|y| click(38, y)).collect::<String>(), "status 0");
}

#[test]
fn it_suspends_and_resumes() {
    let home = Home::new();
    let mut game = home.in_terminal(&format!(
        "stty rows 24 cols 80; before=$({SETTINGS}); set -m; ttt game {TWO_PEOPLE}
         [ \"$before\" = \"$({SETTINGS})\" ] && echo stopped cleanly; fg"
    ));
    press(&mut game, "", "X, your move");
    press(&mut game, "\x1a", "\x1b[?1000l");
    press(&mut game, "", "stopped cleanly");
    press(&mut game, "", "X, your move");
    press(&mut game, "5\r", "X plays 5.");
}

#[test]
fn as_the_leader_of_its_session_it_goes_on_after_ctrl_z() {
    let home = Home::new();
    let mut game = home.in_terminal(&format!("stty rows 24 cols 80; exec ttt game {TWO_PEOPLE}"));
    press(&mut game, "", "X, your move");
    press(&mut game, "\x1a5\r", "X plays 5.");
    press(&mut game, "1\r", "O plays 1.");
}

/// The terminal is not the game's controlling one, so closing it sends no SIGHUP.
#[test]
#[cfg(target_os = "linux")]
fn it_ends_when_the_terminal_goes_away_without_a_signal() {
    use std::io::{BufRead, BufReader};

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

    use crate::common::{PATIENCE, TTT};

    let close_after = |seen: &[u8]| {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = openpt(flags).unwrap();
        unlockpt(&terminal).unwrap();
        let end = || ioctl_tiocgptpeer(&terminal, flags).unwrap();
        let game = std::process::Command::new("timeout")
            .args([&PATIENCE.as_secs().to_string(), TTT, "game", "--no-save"])
            .args(TWO_PEOPLE.split(' '))
            .env("TERM", "xterm")
            .stdin(end())
            .stdout(end())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        let mut pieces = BufReader::new(std::fs::File::from(terminal)).split(b'h');
        assert!(pieces.any(|piece| piece.unwrap().ends_with(seen)));
        drop(pieces);
        assert_cmd::assert::Assert::new(game.wait_with_output().unwrap()).success().stderr("");
    };
    // The last thing drawn is the cursor, and then it waits for a key.
    close_after(b"\x1b[?25");
    // While it draws, a failed write only now and then comes before the news of the hang-up.
    (0..200).for_each(|_| close_after(b"\x1b[?1049"));
}

#[test]
fn borders_follow_the_locale() {
    for (locale, is_ascii) in [("C", true), ("C.UTF-8", false)] {
        let home = Home::new();
        let mut game = home
            .in_terminal(&format!("stty rows 24 cols 80; LC_ALL={locale} ttt game {TWO_PEOPLE}"));
        assert_eq!(game.exp_string("X, your move").unwrap().contains("+---"), is_ascii);
    }
}
