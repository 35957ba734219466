//! Reading a board or game line in any of its spellings. Syntax only: the rules judge the result.

use unicode_segmentation::UnicodeSegmentation;

use super::error::Cause;
use super::moves::WrittenMove;
use super::{ParseError, Settings, quoted};
use crate::rules::{Board, Game, Grid, IllegalMove, Player, Rules, Size, Symbols};

/// A board as written, which play may be unable to reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub rules: Rules,
    pub symbols: Symbols,
    pub grid: Grid,
}

impl Setup {
    /// Reads cells straight into a grid, with no allocation.
    fn parse(cells: &str, settings: &Settings, ambiguous_k: Option<usize>) -> Result<Self, Cause> {
        let (players, symbols) = settings.cast()?;
        let mut grid = Grid::EMPTY;
        let mut count = 0;
        let mut rows = 0;
        let mut cols = 0;
        for row in cells.split('/') {
            let row_start = count;
            for_each_mark(row, |mark| {
                let mark = read_mark(mark, players, &symbols)?;
                if count < Size::MAX_CELLS {
                    grid.set(count, mark);
                }
                count += 1;
                Ok(())
            })?;
            let found = count - row_start;
            if rows > 0 && found != cols {
                return Err(Cause::RaggedRows { row: rows, found, expected: cols });
            }
            rows += 1;
            cols = found;
        }
        let size = find_size(rows, cols, settings.size)?;
        let rules = settings.rules_of_line(size, players, ambiguous_k)?;
        Ok(Self { rules, symbols, grid })
    }

    pub fn into_board(self) -> Result<Board, ParseError> {
        Ok(Board::from_grid(self.rules, self.symbols, self.grid).map_err(Cause::from)?)
    }
}

/// Reads a line that is no JSON object, and judges it. Without `ambiguous_k`, a line whose k is
/// ambiguous is refused.
pub(super) fn parse_game(line: &str, ambiguous_k: Option<usize>) -> Result<Game, ParseError> {
    let (body, settings) = split_settings(line)?;
    let (cells, moves) = split_moves(body)?;
    let start = if cells.is_empty() && !moves.is_empty() {
        let (players, symbols) = settings.cast()?;
        let size = settings.size.unwrap_or_default();
        Board::empty(settings.rules_of_line(size, players, ambiguous_k)?, symbols)
    } else {
        let setup =
            Setup::parse(cells, &settings, ambiguous_k).map_err(|cause| digits_or(cause, cells))?;
        setup.into_board()?
    };
    let size = start.rules().size();
    let mut game = Game::new(start);
    for (written, number) in moves.into_iter().zip(1..) {
        game.play(written.cell(size)).map_err(|cause| Cause::IllegalMove { number, cause })?;
    }
    Ok(game)
}

/// Digits that make no board, such as `4453`, are more often a list of moves than a mistyped board.
fn digits_or(cause: Cause, cells: &str) -> Cause {
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = cells.split_whitespace();
    let is_list = match words.next() {
        // A score may follow a run of digits.
        Some(first) if first.len() > 1 => is_digits(first),
        Some(first) => is_digits(first) && words.all(is_digits),
        None => false,
    };
    let marks = cells.bytes().filter(u8::is_ascii_graphic).count();
    let is_square = Size::square_of(marks).is_some();
    match cause {
        Cause::AbsentPlayer { .. } | Cause::UnknownMark(_) | Cause::NoSquare(_)
            if is_list && !is_square =>
        {
            Cause::Digits
        }
        Cause::MixedSpacing(_) if is_list => Cause::Digits,
        _ => cause,
    }
}

/// Splits what comes before the settings into the text of the cells, and the moves after them.
pub(crate) fn split_moves(body: &str) -> Result<(&str, Vec<WrittenMove>), Cause> {
    let (cells, rest) = body.split_at(start_of_moves(body).unwrap_or(body.len()));
    let moves = rest.split_whitespace().zip(1..).map(|(word, number)| {
        WrittenMove::parse(word).ok_or_else(|| Cause::NotAMove { number, text: quoted(word) })
    });
    Ok((cells, moves.collect::<Result<_, _>>()?))
}

/// Where the first word that is a move begins.
fn start_of_moves(body: &str) -> Option<usize> {
    // A row of cells may look like a move, as `o12` does. So the search starts after the last row
    // has begun.
    let after_rows = match body.rfind('/') {
        Some(slash) => {
            let last_row = body[slash + 1..].trim_start();
            last_row.trim_start_matches(|c: char| !c.is_whitespace())
        }
        None => body,
    };
    // A move shows itself by a comma, or by a letter and then a digit.
    let is_in_move = |pair: &[u8]| {
        pair[1] == b',' || (pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
    };
    let byte_in_move = 1 + after_rows.as_bytes().windows(2).position(is_in_move)?;
    let moves = &after_rows[start_of_word(after_rows, byte_in_move)..];
    // A table has commas too. If this word is no move, the reader of cells says what is wrong with it.
    let first_word = moves.split_whitespace().next()?;
    let is_move = WrittenMove::parse(first_word).is_some();
    is_move.then_some(body.len() - moves.len())
}

/// Where the word begins that holds the byte `at`.
fn start_of_word(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches(|c: char| !c.is_whitespace()).len()
}

/// Splits a line into the text of its cells and moves, and the settings after them.
pub(crate) fn split_settings(line: &str) -> Result<(&str, Settings), Cause> {
    let mut settings = Settings::default();
    // Without this, four 3x3 boards on old Mac lines would read as one 6x6.
    if line.contains('\r') || line.contains('\n') {
        return Err(Cause::BareReturn);
    }
    let Some(equals) = line.find('=') else {
        return Ok((line, settings));
    };
    let (cells, rest) = line.split_at(start_of_word(line, equals));
    for word in rest.split_whitespace() {
        match word.split_once('=') {
            Some((key, value)) if key.starts_with(char::is_alphabetic) => {
                settings.assign(key, value)?;
            }
            Some(_) => return Err(Cause::OtherSpelling),
            None => return Err(Cause::CellAfterSettings(quoted(word))),
        }
    }
    Ok((cells, settings))
}

/// Visits the marks of a row, which has spaces between all its marks or no spaces at all.
pub(crate) fn for_each_mark<'a>(
    row: &'a str,
    mut visit: impl FnMut(&'a str) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let is_spaced = row.split_whitespace().nth(1).is_some();
    for word in row.split_whitespace() {
        if word.is_ascii() {
            for at in 0..word.len() {
                visit(&word[at..=at])?;
            }
        } else {
            for mark in word.graphemes(true) {
                visit(mark)?;
            }
        }
        if is_spaced && word.len() > 1 && word.graphemes(true).count() > 1 {
            return Err(Cause::MixedSpacing(quoted(word)));
        }
    }
    Ok(())
}

/// Whose mark this is; `None` for an empty cell.
pub(crate) fn read_mark(
    mark: &str,
    players: usize,
    symbols: &Symbols,
) -> Result<Option<Player>, Cause> {
    if matches!(mark, "_" | "." | "-") {
        return Ok(None);
    }
    if let Some(player) = player_named(mark, players, symbols) {
        return Ok(Some(player));
    }
    if let [digit @ b'1'..=b'6'] = mark.as_bytes() {
        return Err(Cause::AbsentPlayer { number: (digit - b'0').into(), players });
    }
    let is_of_table_or_drawing = mark.contains([',', ';', '|', '+', '[', '"', '@', '│', '┌']);
    if is_of_table_or_drawing {
        return Err(Cause::OtherSpelling);
    }
    Err(Cause::UnknownMark(quoted(mark)))
}

/// The player, of the first `players`, whose number or symbol is `name`.
pub(crate) fn player_named(name: &str, players: usize, symbols: &Symbols) -> Option<Player> {
    match name.as_bytes() {
        &[digit @ b'1'..=b'6'] if usize::from(digit - b'0') <= players => {
            Player::new((digit - b'0').into())
        }
        _ => symbols.owner(name, players),
    }
}

/// Who is said to move on `board`: a number, a symbol, or `next` for whoever's turn it is.
pub(crate) fn mover_named(name: &str, board: &Board) -> Result<Player, IllegalMove> {
    let next = board.turn()?;
    if name == "next" {
        return Ok(next);
    }
    let players = board.rules().player_count();
    player_named(name, players, board.symbols()).ok_or(IllegalMove::NoSuchPlayer(players))
}

/// The size of a line with this many `/`-separated rows, each of `cols` cells.
pub(crate) fn find_size(rows: usize, cols: usize, stated: Option<Size>) -> Result<Size, Cause> {
    if rows > 1 {
        let found = Size::new(rows, cols)?;
        return match stated {
            Some(size) if size != found => Err(Cause::RowsAgainstSize { found, size }),
            _ => Ok(found),
        };
    }
    match stated {
        Some(size) if size.area() == cols => Ok(size),
        Some(size) => Err(Cause::CellCount { found: cols, size }),
        None => Size::square_of(cols).ok_or(Cause::NoSquare(cols)),
    }
}
