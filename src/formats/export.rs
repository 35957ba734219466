//! Games in other programs' formats.

use crate::rules::{Board, Cell, Game, Player, RuleParts, Rules, Variant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Sgf,
    Psq,
    Pos,
    Drops,
}

/// What a game has that a format would lose.
#[derive(Debug, thiserror::Error)]
#[error("this format cannot hold {0}; a game line can")]
pub(crate) struct Unwritable(&'static str);

impl Format {
    pub const NAMED: [(&str, Self); 4] =
        [("sgf", Self::Sgf), ("psq", Self::Psq), ("pos", Self::Pos), ("drops", Self::Drops)];

    /// The game's text, without the last newline. None of it comes from the user.
    pub fn write(self, game: &Game) -> Result<String, Unwritable> {
        let start = game.start();
        let RuleParts { size, k, players, first, variant } = start.rules().parts();
        let has_setup = self == Self::Sgf;
        let losses = [
            (players > 2, "more than two players"),
            (
                k != variant.usual_k(size).unwrap_or(Rules::new(size).k()),
                "a k other than the size's default",
            ),
            (
                matches!(self, Self::Psq | Self::Pos) && variant.gomocup_rule().is_none(),
                "rules other than plain, exact and renju",
            ),
            (!start.symbols().is_default(), "symbols other than X and O"),
            (!has_setup && start.move_count() > 0, "a start other than the empty board"),
            (!has_setup && first != Player::ONE, "a game that player 2 began"),
            (
                matches!(self, Self::Pos | Self::Drops) && game.moves().is_empty(),
                "a game without moves",
            ),
            (self == Self::Drops && !variant.has_gravity(), "a game without gravity"),
            (self == Self::Drops && size.cols() > 9, "more than nine columns"),
        ];
        if let Some((_, loss)) = losses.into_iter().find(|&(applies, _)| applies) {
            return Err(Unwritable(loss));
        }
        let (rows, cols, moves) = (size.rows(), size.cols(), game.moves().iter());
        Ok(match self {
            Self::Sgf => sgf(&start, game.moves()),
            Self::Psq => {
                let moves: String =
                    moves.map(|cell| format!("{},{},0\r\n", cell.col + 1, cell.row + 1)).collect();
                // After the size come the seats' computer levels, where 0 is a person.
                format!("Piskvorky {cols}x{rows}, 0:0, 0\r\n{moves}-1\r")
            }
            Self::Drops => moves.map(|cell| (cell.col + 1).to_string()).collect(),
            Self::Pos => {
                moves.map(|cell| format!("{}{}", letter(cell.col), rows - cell.row)).collect()
            }
        })
    }
}

fn sgf(start: &Board, moves: &[Cell]) -> String {
    let (rules, size) = (start.rules(), start.rules().size());
    let point = |cell: Cell| format!("[{}{}]", letter(cell.col), letter(cell.row));
    let colour = |player: Player| if player == Player::ONE { 'B' } else { 'W' };
    let mover = |ply: usize| colour(rules.turn_after(start.move_count() + ply));

    let mut text = format!("(;FF[4]GM[4]SZ[{}", size.cols());
    if !size.is_square() {
        text += &format!(":{}", size.rows());
    }
    text.push(']');
    if rules.variant() != Variant::PLAIN {
        let name = rules
            .variant()
            .gomocup_rule()
            .map_or(rules.variant().to_string(), |number| number.to_string());
        text += &format!("RU[{name}]");
    }
    for player in rules.players() {
        let points: String =
            size.cells().filter(|&cell| start.mark(cell) == Some(player)).map(point).collect();
        if !points.is_empty() {
            text += &format!("A{}{points}", colour(player));
        }
    }
    if start.move_count() > 0 || rules.first() != Player::ONE {
        text += &format!("PL[{}]", mover(0));
    }
    text.extend(
        moves.iter().enumerate().map(|(ply, &cell)| format!(";{}{}", mover(ply), point(cell))),
    );
    text + ")"
}

fn letter(number: usize) -> char {
    char::from(b'a' + number as u8)
}
