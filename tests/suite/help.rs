//! Help texts, and the examples in them.

use crate::common::{Home, answer, bash, snapshot, stderr, stdout, ttt};

pub fn subcommands() -> Vec<String> {
    let help = answer("--help", "");
    let listed =
        help.split("Options:").next().unwrap().lines().filter(|line| line.starts_with("  "));
    let names = listed.filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn a_bare_call_shows_how_to_start() {
    snapshot("help", &stderr(&ttt("", "").code(2).stdout("")));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn each_help_ends_with_an_example_that_works() {
    assert!(subcommands().contains(&"play".into()));
    for name in subcommands() {
        let help = answer(&format!("{name} --help"), "");
        snapshot(&format!("help_{name}"), &help);
        let (_, example) = help.split_once("Example:\n").unwrap();
        assert!(example.contains(&format!("ttt {name}")));
        assert_ne!(stdout(&Home::new().bash(example, "").success().stderr("")), "", "{example}");
    }
}

#[test]
fn the_manual_page_covers_every_command_the_board_line_and_the_exit_codes() {
    let page = answer("man", "");
    for name in subcommands() {
        assert!(page.contains(&format!(".SS \"ttt {name}\"")), "{name}");
    }
    for expected in
        [".SH \"THE BOARD LINE\"", ".SH \"EXIT STATUS\"", r"\-\-shuffle\-symbols", r"\-\-to\-end"]
    {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(page.is_ascii() && page.contains(r"\[u2605]"));
    assert_eq!(page.matches("\n.TH ").count(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = answer(&format!("completions {shell}"), "");
        assert!(
            subcommands().iter().all(|name| script.contains(name))
                && script.contains("shuffle-symbols"),
            "{shell}"
        );
    }
    let complete = r#"eval "$(ttt completions bash)"; COMP_WORDS=(ttt ai --to) COMP_CWORD=2; _ttt ttt --to ai; echo "${COMPREPLY[@]}""#;
    bash(complete).success().stdout("--to-end\n");
}
