//! `solve --proof` and `verify`, which must be able to fail.

use predicates::prelude::*;
use predicates::str::contains;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use ttt::{Board, Rules};

use crate::common::{EMPTY, answer, bash, stdout, ttt};
use crate::minimax::{Minimax, all_positions, lines_of, random_positions, searched_positions};

fn prove(boards: &[Board]) -> String {
    answer("solve --proof --time 0", lines_of(boards))
}

fn results(boards: &[Board]) -> String {
    boards.iter().map(|board| Minimax::new(board).result(board) + "\n").collect()
}

#[test]
fn every_3x3_position_and_others_of_every_width_have_a_proof_of_their_true_result() {
    let boards = [
        all_positions(Rules::default()),
        random_positions(4, 10).take(200).collect(),
        searched_positions(2, 20, 12, 12, 20),
    ]
    .concat();
    assert_eq!(answer("verify", prove(&boards)), results(&boards));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn known_values_are_proved_and_survive_sorting() {
    for (game, result) in [
        ("4", "draw"),
        ("5 -k 4", "draw"),
        ("6x4", "draw"),
        ("6x5 -k 4 --first 2", "2"),
        ("7", "draw"),
        ("10 -k 4", "1"),
        ("12 -k 11", "draw"),
    ] {
        bash(&format!(
            "ttt new --size {game} | ttt solve --proof --time 0 | LC_ALL=C sort | ttt verify"
        ))
        .success()
        .stdout(format!("{result}\n"));
    }
    assert_eq!(
        answer("verify", answer("solve --proof --time 0 tests/inputs/win-one-move-on.txt", "")),
        "1\n"
    );
}

#[test]
fn whatever_is_accepted_after_damage_or_forgery_is_true() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let boards = [
        random_positions(6, 9).take(150).collect(),
        all_positions(Rules::default())[..100].to_vec(),
    ]
    .concat();
    let (mut forged, mut truths) = (String::new(), Vec::new());
    for board in &boards {
        let proof = prove(std::slice::from_ref(board));
        // The proof is passed off for its own board, and for boards a move on, which have other results.
        let others = board.legal_moves().map(|cell| board.play_next(cell).unwrap());
        let mut minimax = Minimax::new(board);
        for subject in
            [board.clone(), board.clone(), board.clone()].into_iter().chain(others.take(5))
        {
            for claimed in ["1", "2", "draw"] {
                let mut lines: Vec<Vec<String>> = proof
                    .lines()
                    .skip(1)
                    .map(|line| line.split(' ').map(String::from).collect())
                    .collect();
                for _ in 0..below(3) {
                    let at = below(lines.len());
                    let words = &mut lines[at];
                    let (word, last) = (1 + below(words.len() - 1), words.len() - 1);
                    let letter = below(words[word].len());
                    match below(5) {
                        0 if last > 2 => drop(words.remove(last)),
                        1 if last > 2 => words[2] = ["win", "hold", "block"][below(3)].into(),
                        2 => {
                            words[last] = ["sum", "line", "fork", "@1", "@2", "0+1,sum", "4,fork"]
                                [below(7)]
                            .into()
                        }
                        _ if words[word].contains(['.', 'x', '#']) => words[word]
                            .replace_range(letter..=letter, ["o", "x", ".", "#"][below(4)]),
                        _ => words[word].replace_range(letter..=letter, &below(10).to_string()),
                    }
                }
                let body: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
                forged += &format!("proof 1 {claimed} {subject}\n{body}");
                truths.push(minimax.result(&subject));
            }
        }
    }
    let verdicts = stdout(&ttt("verify", forged).code(1));
    let accepted: Vec<(&str, &String)> =
        verdicts.lines().zip(&truths).filter(|(verdict, _)| *verdict != "unknown").collect();
    assert_eq!(verdicts.lines().count(), truths.len());
    assert!(accepted.iter().all(|(verdict, truth)| verdict == truth));
    assert!(
        accepted.len() > 200 && truths.len() - accepted.len() > 4000,
        "{} of {}",
        accepted.len(),
        truths.len()
    );
}

#[test]
fn each_rule_of_inference_refuses_a_false_claim() {
    for (step, cause) in [
        ("block xx....... 2,sum", "at once"),
        ("block ......... sum", "sum"),
        ("block ...####.. 0+3,sum", "no empty cell"),
        ("block ......### 0+1,sum 0+0,sum", "two different"),
        ("block x..#.#### 1,2+4,@1", "earlier step"),
        ("block x..##.##. 1,2+5,sum", "has no answer"),
        ("win oo.###### 2,line", "has no answer"),
        ("win o..###### 1,line", "makes no line"),
        ("win o..###### 1,fork", "no fork"),
        ("win ######### sum", "no win"),
        ("win #########", "no answer"),
    ] {
        // A step is refused where it stands, so the rest of the proof does not matter.
        let run = ttt("verify", format!("proof 1 draw {EMPTY}step 1 {step}\n"))
            .append_context("step", step);
        run.code(1).stdout("unknown\n").stderr(contains("line 2: ").and(contains(cause)));
    }
    for (rest, cause) in [
        ("step 1 block ######### sum\nthen 2 @1", "leaves out a line"),
        ("step 1 win oo.o##.## fork\nthen 2 @1", "leaves out a line"),
        ("step 1 win oo.o##.## fork\nstep 2 win o..o##.## @1", "line that they lack"),
        ("step 1 block ######### sum\nstep 2 win ######### @1", "shows no win"),
        ("step 2 block ######### sum", "out of place"),
        ("then 2 4,sum", "not this player's turn"),
        ("", "ends before"),
    ] {
        ttt("verify", format!("proof 1 draw {EMPTY}{rest}")).code(1).stderr(contains(cause));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn what_is_no_proof_is_exit_2() {
    for input in [
        "",
        "draw",
        "proof 3 draw .........",
        "proof 1 3 .........",
        "proof 1 1 XX.......",
        "proof 1 1 0,0 rules=misere",
    ] {
        ttt("verify", input).code(2).stdout("");
    }
    bash("ttt verify </dev/zero").code(2).stderr(contains("1 MiB"));
    bash("{ echo proof 1 draw .........; seq -f 'step %.0f block ######### sum' 99999; } 2>&- | ttt verify --memory 1").code(2).stderr(contains("--memory"));
    ttt("solve --proof", "0,0 rules=misere").code(2).stderr(contains("plain rules"));
    ttt("solve --proof --time 0.01", answer("new --size 11 -k 6", ""))
        .code(1)
        .stdout(predicates::str::starts_with("proof 1 unknown _ _"))
        .stderr(contains("no proof"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_board_without_a_proof_keeps_its_place() {
    let script = "printf '%s\\n' XO./.../... \"$(ttt new --size 11 -k 6)\" .../.X./... | ttt solve --proof --time 0.3 | ttt verify --json";
    let results = crate::common::stdout(&crate::common::bash(script).code(1));
    let results: Vec<&str> = results.lines().map(|line| line.rsplit('"').nth(1).unwrap()).collect();
    assert_eq!(results, ["1", "unknown", "draw"]);
}
