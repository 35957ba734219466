//! Worksheets and game trees.

use std::collections::HashSet;

use predicates::prelude::*;
use predicates::str::contains;
use ttt::Board;

use crate::common::{Home, ROOT, answer, bash, stdout, ttt};
use crate::matches::objects;

#[test]
fn captions_are_numbered_or_given_and_stay_text() {
    let boards = "0,0\nXXX/OO./...\n{\"board\":\"1,1\",\"caption\":\"<b>&\\u001b\"}\n";
    let picture = answer("show --style svg --captions --per-row 1", boards);
    for text in [">1. O to move<", ">2. X has won<", ">&lt;b&gt;&amp;", " width=\"220\" "] {
        assert!(picture.contains(text) && !picture.contains('\x1b'), "{text}");
    }
    ttt("show --captions", boards).code(2).stderr(contains("--style svg"));
}

#[test]
fn each_puzzle_has_one_winning_move_which_is_no_block() {
    let home = Home::new();
    let script = format!("{ROOT}/scripts/puzzles.sh --seed 1");
    let puzzles = stdout(&home.bash(&format!("{script} out && cat out/puzzles.txt"), "").success());
    let classes: HashSet<Board> =
        puzzles.lines().map(|line| line.parse::<Board>().unwrap().canonical()).collect();
    assert_eq!(classes.len(), 10);
    for analysis in objects(&answer("analyse --json --top 2", &*puzzles)) {
        let moves = &analysis["moves"];
        assert!(moves[0]["score"] == 1 && moves[1]["score"] != 1, "{analysis}");
        assert_eq!(moves[0]["reasons"][0], "fork");
    }
    let corners: HashSet<&str> = puzzles.lines().map(|line| &line[..1]).collect();
    assert!(corners.len() > 1, "the boards are turned at random");
    let answers = stdout(&home.ttt("analyse --why --top 1 out/puzzles.txt", "").success());
    assert_eq!(answers.lines().filter(|line| !line.is_empty()).collect::<HashSet<_>>().len(), 10);
    home.bash("cat out/sheet.svg", "")
        .stdout(contains(">Win in 2 moves<").and(contains("Name:")).and(contains("3 in a row")));
    home.bash("grep -c 'last move' out/sheet.svg out/answers.svg", "")
        .stdout("out/sheet.svg:0\nout/answers.svg:10\n");
    let falling = format!(
        "{script} --rules gravity --size 4x5 -k 3 four && ttt solve --moves four/puzzles.txt"
    );
    home.bash(&format!("{falling} | awk 'NF && $1 == $4' | grep -c ."), "").stdout("10\n");
    home.bash(&format!("{script} out/sheet.svg"), "").code(2);
    home.bash(&format!("{script} out"), "").code(2).stderr(contains("not empty"));
    home.bash(&format!("{script} --win-in 5 none"), "")
        .code(1)
        .stderr(contains("only 0 of the 10"));
}

#[test]
fn a_puzzle_offers_a_choice_of_moves() {
    let script = format!("{ROOT}/scripts/puzzles.sh --seed 1 --win-in 1 --count 5");
    let made = Home::new().bash(&format!("{script} out && cat out/puzzles.txt"), "").success();
    let puzzles = stdout(&made);
    assert_eq!(puzzles.lines().count(), 5);
    assert!(puzzles.lines().all(|line| line.matches('_').count() > 1), "{puzzles}");
}

#[test]
fn a_full_disk_leaves_no_part_of_a_worksheet() {
    let home = Home::new();
    let script = format!("{ROOT}/scripts/puzzles.sh --seed 1 --count 2 out");
    home.bash(&format!("trap '' XFSZ; ulimit -f 1; {script}"), "")
        .code(2)
        .stderr(contains("cannot write"));
    home.bash(&format!("ls -A out && {script}"), "").success().stdout("");
}

#[test]
fn each_edge_of_a_tree_adds_one_mark() {
    let tree = stdout(&bash("ttt new --symbols '<,O' | scripts/tree.sh --depth 3").success());
    let nodes: Vec<Vec<&str>> = tree
        .lines()
        .filter(|line| line.contains("[label=<<table"))
        .map(|line| line.split("<td").skip(1).map(|cell| cell.split_once('>').unwrap().1).collect())
        .collect();
    let edges: Vec<Vec<&str>> = tree
        .lines()
        .filter(|line| line.contains("->"))
        .map(|line| line.split_whitespace().collect())
        .collect();
    // The third ply has 66 moves from the 12 positions of the second, if mirror images count once.
    assert_eq!(edges.len(), 3 + 12 + 66);
    for edge in edges {
        let [parent, child] = [edge[0], edge[2]].map(|id| &nodes[id.parse::<usize>().unwrap() - 1]);
        assert_eq!(parent.iter().zip(child).filter(|(before, after)| before != after).count(), 1);
    }
    for text in [">&lt;<", ">&lt; wins<", ">O wins<", ">draw<", ">a</font>", ">3</font>"] {
        assert!(tree.contains(text), "{text}");
    }
    bash("echo XOX/XOO/OX. | scripts/tree.sh --depth 4").success().stderr("");
    bash("ttt new --count 2 | scripts/tree.sh")
        .code(2)
        .stderr(contains("one board").and(contains("Usage")));
}
