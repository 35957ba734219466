//! Reading many lines quickly.

use super::judge::Judge;
use super::template::Template;
use super::{cells, moves};
use crate::notation::{ParseError, line, parse_line};
use crate::rules::{Board, Game, Rules};

/// Reads lines into one reused [`Game`], so that a line costs no allocation and no copy.
///
/// A stream mostly holds one kind of game in one spelling. So try [`GameReader::read_alike`]
/// first, and parse in full only if that fails. Only the full parser refuses a line.
pub(super) struct GameReader {
    game: Game,
    judge: Judge,
    /// The settings of `game` as printed, after cells and after moves alone.
    after_cells: Vec<u8>,
    after_moves: Vec<u8>,
    template: Template,
}

impl GameReader {
    pub fn new() -> Self {
        Self {
            game: Game::new(Board::new(Rules::default())),
            judge: Judge::new(Rules::default()),
            after_cells: Vec::new(),
            after_moves: Vec::new(),
            template: Template::default(),
        }
    }

    /// The game last read, in which the caller may make more moves.
    pub fn game(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Reads the first line of `input` if it is valid, has the previous line's settings, and is
    /// spelled like that line or as `ttt` prints. Returns its length in bytes, with its line end.
    #[inline(always)]
    pub fn read_alike(&mut self, input: &[u8]) -> Option<usize> {
        let rest = self.read_printed_board(input).or_else(|| self.read_other(input))?;
        Some(input.len() - rest.len())
    }

    /// Reads a board line as `ttt` prints it, and returns the input after that line.
    #[inline(always)]
    fn read_printed_board<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let rules = self.judge.rules();
        let past_cells = input.get(cells::length(rules)..)?;
        let rest = after_line_end(past_cells, &self.after_cells)?;
        let judge = &mut self.judge;
        let is_read = self.game.refill(|grid, _| {
            if cells::read(input, rules, grid) { judge.standing(grid) } else { None }
        });
        is_read.then_some(rest)
    }

    /// Reads a board line that fits the template, or a game line as `ttt` prints it, and returns
    /// the input after that line.
    #[inline(never)]
    fn read_other<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let Self { game, judge, after_moves, template, .. } = self;
        let mut rest = None;
        let is_read = game.refill(|grid, played| {
            if let Some(after) = template.read(input, grid) {
                rest = after_line_end(after, &[]);
                return judge.standing(grid);
            }
            let (after, standing) = moves::read(input, judge, grid, played)?;
            rest = after_line_end(after, after_moves);
            Some(standing)
        });
        if is_read { rest } else { None }
    }

    /// Reads a line in any spelling, and says whether it held more than a blank or a comment.
    #[inline(never)]
    pub fn read_in_full(&mut self, line: &[u8]) -> Result<bool, ParseError> {
        let Some(game) = parse_line(line)? else { return Ok(false) };
        let rules = game.board().rules();
        let symbols = game.board().symbols();
        if rules != self.judge.rules() {
            self.judge = Judge::new(rules);
        }
        self.after_cells.clear();
        line::write_settings(&mut self.after_cells, rules, symbols, true);
        self.after_moves.clear();
        line::write_settings(&mut self.after_moves, rules, symbols, false);
        self.template.learn(line, &game);
        self.game = game;
        Ok(true)
    }
}

/// What follows `settings` and a line end, if `text` starts with those.
#[inline(always)]
fn after_line_end<'a>(text: &'a [u8], settings: &[u8]) -> Option<&'a [u8]> {
    // Most lines have no settings, and are spared the call that compares them.
    let text = if settings.is_empty() { text } else { text.strip_prefix(settings)? };
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}
