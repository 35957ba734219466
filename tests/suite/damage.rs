//! A damaged file is refused, or read as a plain reader of its format reads it.
//!
//! Each plain reader knows one spelling of 3x3, and shares no code with `import`.

use proptest::prelude::*;
use ttt::{Board, Game, Rules};

use crate::common::{answer, seeded, stdout, ttt};
use crate::plain::numbers;

struct Format {
    /// What cannot be guessed.
    flags: &'static str,
    /// A game as tokens, which may be damaged one at a time.
    write: fn(&Game) -> Vec<String>,
    /// One record, as the line that it stands for.
    read: fn(&str) -> Option<String>,
    /// What ends a record.
    end: &'static str,
}

fn cells(game: &Game, marks: [&str; 3], after: fn(usize) -> &'static str) -> Vec<String> {
    let numbers = numbers(game.board());
    numbers
        .iter()
        .enumerate()
        .map(|(at, &number)| format!("{}{}", marks[number], after(at)))
        .collect()
}

fn moves(game: &Game, spell: fn(usize, usize, usize) -> String) -> Vec<String> {
    game.moves().iter().enumerate().map(|(ply, cell)| spell(ply, cell.row, cell.col)).collect()
}

fn between(first: &str, tokens: Vec<String>, last: &str) -> Vec<String> {
    [vec![first.into()], tokens, vec![last.into()]].concat()
}

fn board<'a>(cells: impl Iterator<Item = &'a str>, marks: [&str; 3]) -> Option<String> {
    let numbers = cells.map(|cell| marks.iter().position(|&mark| mark == cell.trim()));
    let words: Vec<&str> =
        numbers.map(|number| Some(["_", "1", "2"][number?])).collect::<Option<_>>()?;
    (words.len() == 9).then(|| words.join(" "))
}

fn game(moves: impl Iterator<Item = Option<(usize, usize)>>) -> Option<String> {
    let words: Vec<String> =
        moves.map(|cell| cell.map(|(row, col)| format!("{row},{col}"))).collect::<Option<_>>()?;
    Some(if words.is_empty() { ["_"; 9].join(" ") } else { words.join(" ") })
}

fn number(text: &str) -> Option<usize> {
    text.trim().parse().ok()
}

fn letter(at: usize) -> char {
    char::from(b'a' + at as u8)
}

const XO: [&str; 3] = [".", "X", "O"];

const FORMATS: [Format; 11] = [
    Format {
        flags: "",
        write: |game| cells(game, XO, |at| if at == 2 || at == 5 { "/" } else { "" }),
        read: |text| board(text.replace('/', "").matches(|_| true), XO),
        end: "\n",
    },
    Format {
        flags: "",
        write: |game| between("g,", cells(game, ["b", "x", "o"], |_| ","), "open"),
        read: |text| {
            // An empty field after the last is no part of the row.
            let (_, rest) = text.split_once(',')?;
            let rest = rest
                .strip_suffix(',')
                .filter(|rest| rest.matches(',').count() == 9)
                .unwrap_or(rest);
            board(rest.rsplit_once(',')?.0.split(','), ["b", "x", "o"])
        },
        end: "\n",
    },
    Format {
        flags: "",
        write: |game| {
            between("[", cells(game, ["null", "1", "2"], |at| if at < 8 { "," } else { "" }), "]")
        },
        read: |text| {
            board(text.strip_prefix('[')?.strip_suffix(']')?.split(','), ["null", "1", "2"])
        },
        end: "\n",
    },
    Format {
        flags: "",
        write: |game| between("[", cells(game, ["'.'", "'X'", "'O'"], |_| " "), "]"),
        read: |text| {
            board(
                text.strip_prefix('[')?.strip_suffix(']')?.split_whitespace(),
                ["'.'", "'X'", "'O'"],
            )
        },
        end: "\n",
    },
    Format {
        flags: "--size 3",
        write: |game| cells(game, XO, |at| if at == 2 || at == 5 { "\n" } else { " " }),
        read: |text| board(text.split_whitespace(), XO),
        end: "\n\n",
    },
    Format {
        flags: "",
        write: |game| {
            between(
                "(;SZ[3]",
                moves(game, |ply, row, col| {
                    format!(";{}[{}{}]", ["B", "W"][ply % 2], letter(col), letter(row))
                }),
                ")",
            )
        },
        read: |text| {
            let nodes =
                Vec::from_iter(text.strip_prefix("(;SZ[3]")?.strip_suffix(')')?.split(';').skip(1));
            let point = |node: &&str| {
                Some((
                    usize::from(node.as_bytes()[3] - b'a'),
                    usize::from(node.as_bytes()[2] - b'a'),
                ))
            };
            let first = if nodes.first().is_some_and(|node| node.starts_with('W')) {
                " first=2"
            } else {
                ""
            };
            Some(game(nodes.iter().map(point))? + first)
        },
        end: "\n",
    },
    Format {
        flags: "",
        write: |game| {
            between(
                "Piskvorky 3x3, 0:0, 0\n",
                moves(game, |_, row, col| format!("{},{},9\n", col + 1, row + 1)),
                "-1",
            )
        },
        read: |text| {
            let lines = text.strip_prefix("Piskvorky 3x3, 0:0, 0")?.lines().skip(1);
            let cell = |line: &str| match Vec::from_iter(line.split(','))[..] {
                [x, y, _] => Some((number(y)? - 1, number(x)? - 1)),
                _ => None,
            };
            game(lines.take_while(|line| line.parse::<i32>().is_err()).map(cell))
        },
        end: "\n\n",
    },
    Format {
        flags: "--from pos --size 3",
        write: |game| moves(game, |_, row, col| format!("{}{} ", letter(col), 3 - row)),
        read: |text| {
            game(
                text.split_whitespace()
                    .map(|word| Some((3 - number(&word[1..])?, "abc".find(&word[..1])?))),
            )
        },
        end: "\n",
    },
    Format {
        flags: "--from moves --base 1 --header 0",
        write: |game| moves(game, |_, row, col| format!("{},", 3 * row + col + 1)),
        read: |text| {
            game(
                text.split_terminator(',')
                    .map(|word| number(word).map(|at| ((at - 1) / 3, (at - 1) % 3))),
            )
        },
        end: "\n",
    },
    Format {
        flags: "--from offsets --size 3",
        write: |game| {
            moves(game, |_, row, col| format!("{},{}, ", col as isize - 1, row as isize - 1))
        },
        read: |text| {
            let along = |word: &str| ["-1", "0", "1"].iter().position(|&own| own == word.trim());
            let words = Vec::from_iter(text.trim_end().split_terminator(','));
            game(words.chunks(2).map(|pair| Some((along(pair.get(1)?)?, along(pair[0])?))))
        },
        end: "\n",
    },
    Format {
        flags: "--from drops --base 1 --size 3",
        write: |game| moves(game, |_, _, col| (col + 1).to_string()),
        read: |text| {
            let row = |at: usize| 2_usize.checked_sub(text[..at].matches(&text[at..=at]).count());
            Some(
                game((0..text.len()).map(|at| Some((row(at)?, number(&text[at..=at])? - 1))))?
                    + " rules=gravity",
            )
        },
        end: "\n",
    },
];

fn played(picks: &[usize]) -> Game {
    let mut game = Game::new(Board::new(Rules::default()));
    for pick in picks {
        let cell = game.board().legal_moves().nth(pick % (9 - game.moves().len())).unwrap();
        game.play(cell).unwrap();
    }
    game
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_cut_or_a_changed_or_inserted_token_is_never_misread(
        picks in prop::collection::vec(prop::collection::vec(0..9_usize, 2..6), 2..4),
        (place, other) in (0..10_000_usize, 0..10_000_usize),
    ) {
        for format in &FORMATS {
            let record = |picks: &Vec<usize>| [(format.write)(&played(picks)), vec![format.end.into()]].concat();
            let tokens: Vec<String> = picks.iter().flat_map(record).collect();
            let plainly = |text: &str| -> Option<String> {
                let records = text.split(format.end).filter(|record| !record.trim().is_empty());
                records.map(|record| Some((format.read)(record.trim())? + "\n")).collect()
            };
            let whole = tokens.concat();
            prop_assert_eq!(Some(answer(&format!("import {}", format.flags), &*whole)), plainly(&whole));
            let plan = answer(&format!("import --explain {}", format.flags), &*whole);

            let spare = Vec::from_iter(tokens.iter().filter(|token| *token != format.end));
            let (at, token) = (place % (tokens.len() - 1), spare[other % spare.len()]);
            let with = |new: &str, from: usize| [&tokens[..at].concat(), new, &tokens[from..].concat()].concat();
            for damaged in [whole[..place % whole.len()].into(), with(token, at + 1), with(token, at), with("?z", at + 1)] {
                let run = ttt(&format!("import {plan}"), &*damaged);
                if run.get_output().status.code() != Some(2) {
                    prop_assert_eq!(Some(stdout(&run.success())), plainly(&damaged), "{}", damaged);
                }
            }
        }
    }
}
