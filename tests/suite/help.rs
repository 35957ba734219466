//! Help texts, and the examples in them.

use crate::common::{answer, bash, snapshot, stderr, stdout, ttt};

pub fn subcommands() -> Vec<String> {
    let help = answer("--help", "");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn a_bare_call_shows_how_to_start() {
    snapshot("help", &stderr(&ttt("", "").code(2).stdout("")));
}

#[test]
fn each_help_ends_with_an_example_that_works() {
    assert!(subcommands().contains(&"play".into()));
    for name in subcommands() {
        let help = answer(&format!("{name} --help"), "");
        snapshot(&format!("help_{name}"), &help);
        let (_, example) = help.split_once("Example:\n").unwrap();
        assert!(example.contains(&format!("ttt {name}")));
        assert_ne!(stdout(&bash(example).success().stderr("")), "", "{example}");
    }
}
