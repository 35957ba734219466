//! The manual's examples run, and print what it says they print.
//!
//! In a `console` block, `$ ` starts a command, `> ` continues it, and the rest is output.
//! A page's blocks share one shell and one empty folder, as they would for a reader.

use std::fs;

use crate::common::{Home, ROOT, answer, stdout};

/// Commands that `cargo test` cannot count on. `.ci/run` installs them and runs the ignored test.
const EXTRA_TOOLS: [&str; 4] = ["jq ", "parallel ", "python3", "dot "];

fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .chain([format!("{ROOT}/README.md").into()])
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// Returns how many blocks were checked.
fn check_examples(with_extra_tools: bool) -> usize {
    const BETWEEN: &str = "--- next block ---\n";
    let mut checked = 0;
    for (path, page) in pages() {
        let blocks =
            page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        let blocks: Vec<&str> = blocks
            .filter(|block| {
                with_extra_tools || !EXTRA_TOOLS.iter().any(|tool| block.contains(tool))
            })
            .collect();
        let mut script = format!(
            "exec 2>&1; set +o pipefail; export LC_ALL=C; ln -s '{ROOT}/scripts' '{ROOT}/docs' .\n"
        );
        let mut expected = Vec::new();
        for block in &blocks {
            let mut output = String::new();
            for line in block.lines() {
                match line
                    .strip_prefix("$ ")
                    .or(line.strip_prefix("> "))
                    .or((line == ">").then_some(""))
                {
                    Some(command) => script += &format!("{command}\n"),
                    None => output += &format!("{line}\n"),
                }
            }
            script += &format!("printf %s '{BETWEEN}'\n");
            expected.push(output);
        }
        let printed = stdout(&Home::new().bash(&script, "").success());
        assert_eq!(printed.matches(BETWEEN).count(), blocks.len(), "{path}:\n{printed}");
        for ((printed, expected), block) in printed.split(BETWEEN).zip(expected).zip(blocks) {
            assert_eq!(printed, expected, "{path}:\n{block}");
            checked += 1;
        }
    }
    checked
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn examples_print_what_the_manual_says() {
    assert!(check_examples(false) > 20);
}

#[test]
#[ignore = "needs jq, GNU parallel, Python and Graphviz"]
fn examples_with_extra_tools_do_too() {
    assert!(check_examples(true) > 20);
}

#[test]
fn every_command_is_in_the_reference_and_every_page_in_the_readme() {
    let read = |name: &str| fs::read_to_string(format!("{ROOT}/{name}")).unwrap();
    for command in crate::help::subcommands() {
        let is_named =
            |after: char| read("docs/commands.md").contains(&format!("`{command}{after}"));
        assert!(is_named('`') || is_named(' '), "{command}");
    }
    for (path, _) in pages().iter().filter(|(path, _)| !path.ends_with("README.md")) {
        assert!(read("README.md").contains(&path[ROOT.len() + 1..].replace('\\', "/")), "{path}");
    }
}

#[test]
fn the_readme_picture_is_what_ttt_draws() {
    let drawn = answer("show --style svg docs/examples/boards.txt", "");
    assert_eq!(drawn, fs::read_to_string(format!("{ROOT}/docs/boards.svg")).unwrap());
}
