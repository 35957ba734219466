//! A position that legal play can reach, and the moves from it.

use super::geometry::completes_line;
use super::legality::{landing, legal_among};
use super::{
    Bits, Cell, Grid, IllegalMove, Lines, MAX_WORDS, Outcome, Player, Rules, Standing, Symbols,
    Symmetry, Unreachable, check_move, judge, with_words,
};

/// A position: rules, symbols and marks. Always valid, never changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    symbols: Symbols,
    grid: Grid,
    standing: Standing,
}

impl Board {
    /// The empty board, with the default symbols.
    pub fn new(rules: Rules) -> Self {
        Self::empty(rules, Symbols::default())
    }

    pub(crate) fn empty(rules: Rules, symbols: Symbols) -> Self {
        Self { rules, symbols, grid: Grid::EMPTY, standing: Standing::default() }
    }

    /// The empty board of the same game.
    pub(crate) fn cleared(&self) -> Self {
        Self::empty(self.rules, self.symbols.clone())
    }

    /// The board with these marks, all of them by players in `rules`, if play can reach it.
    pub(crate) fn from_grid(
        rules: Rules,
        symbols: Symbols,
        grid: Grid,
    ) -> Result<Self, Unreachable> {
        let size = rules.size();
        let lines = Lines::new(rules);
        let standing = with_words!(size, W => {
            judge::<W>(rules, &lines, &grid, |player| grid.holding(size, Some(player)))
        })?;
        Ok(Self { rules, symbols, grid, standing })
    }

    /// Becomes another board of the same game, in place.
    ///
    /// `fill` overwrites every cell, and returns what [`judge`] makes of the result. If that is
    /// `None`, this returns false and leaves the empty board.
    pub(super) fn refill(&mut self, fill: impl FnOnce(&mut Grid) -> Option<Standing>) -> bool {
        if let Some(standing) = fill(&mut self.grid) {
            self.standing = standing;
            return true;
        }
        self.grid = Grid::EMPTY;
        self.standing = Standing::default();
        false
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What stands for a player in a drawing.
    pub fn symbol(&self, player: Player) -> &str {
        self.symbols.of(player)
    }

    pub(crate) fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells that hold `mark`: a player's, or `None` for the empty ones.
    pub(crate) fn holding<const W: usize>(&self, mark: Option<Player>) -> Bits<W> {
        self.grid.holding(self.rules.size(), mark)
    }

    /// Whose mark is on a cell; `None` if it is empty or off the board.
    pub fn mark(&self, cell: Cell) -> Option<Player> {
        let size = self.rules.size();
        if size.contains(cell) { self.grid.get(size.index(cell)) } else { None }
    }

    /// How many moves have been made.
    pub fn move_count(&self) -> usize {
        self.standing.moves.into()
    }

    pub(crate) fn empty_count(&self) -> usize {
        self.rules.size().area() - self.move_count()
    }

    /// How the game ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.standing.outcome
    }

    pub(crate) fn winner(&self) -> Option<Player> {
        self.outcome()?.winner()
    }

    /// Whose turn it is, or would be if the game went on.
    pub(crate) fn mover(&self) -> Player {
        self.rules.turn_after(self.move_count())
    }

    /// The player to move; `None` when the game is over.
    pub fn next_player(&self) -> Option<Player> {
        self.turn().ok()
    }

    /// The player to move, or the refusal that any move would meet.
    pub(crate) fn turn(&self) -> Result<Player, IllegalMove> {
        match self.outcome() {
            None => Ok(self.mover()),
            Some(outcome) => Err(IllegalMove::GameOver(outcome)),
        }
    }

    /// Who moved last; on an empty board, the last in the order of turns.
    pub(crate) fn last_mover(&self) -> Player {
        self.rules.turn_after(self.move_count() + self.rules.player_count() - 1)
    }

    /// The move that a column stands for; `None` without gravity.
    ///
    /// A column that is full or off the board gives its top cell, so that playing it says why not.
    pub(crate) fn drop_into(&self, col: usize) -> Option<Cell> {
        if !self.rules.variant().has_gravity() {
            return None;
        }
        let top = Cell::new(0, col);
        if col >= self.rules.size().cols() {
            return Some(top);
        }
        Some(landing(self.rules, &self.grid, col).unwrap_or(top))
    }

    /// Where the player to move may play, row by row; nowhere when the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        let size = self.rules.size();
        self.legal_cells().into_iter().map(move |index| size.cell(index))
    }

    /// [`Board::legal_moves`] as a set of indices.
    pub(crate) fn legal_cells(&self) -> Bits<MAX_WORDS> {
        let Some(mover) = self.next_player() else { return Bits::EMPTY };
        legal_among(self.rules, &self.grid, mover, self.holding(None), Bits::FULL)
    }

    /// Each legal move with the board that it gives, row by row.
    pub(crate) fn successors(&self) -> impl Iterator<Item = (Cell, Self)> {
        self.legal_moves().filter_map(|cell| Some((cell, self.play_next(cell).ok()?)))
    }

    /// The rotation or reflection of this board whose board line sorts first, so that boards
    /// which are alike become equal.
    ///
    /// ```
    /// # use ttt::Board;
    /// let corner: Board = ".../.../..X".parse()?;
    /// assert_eq!(corner.canonical(), "X../.../...".parse()?);
    /// # Ok::<(), ttt::ParseError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        let least = Symmetry::all(self.rules).min_by(|one, &other| one.compare(other, &self.grid));
        self.turned(least.expect("there is always the identity"))
    }

    pub(super) fn turned(&self, symmetry: Symmetry) -> Self {
        Self { grid: symmetry.image(&self.grid), ..self.clone() }
    }

    /// Every cell of every run that ended the game, row by row; under misère these are the loser's.
    /// It is empty unless the game is won.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let Some(winner) = self.winner() else { return Vec::new() };
        let size = self.rules.size();
        let lines = Lines::new(self.rules);
        let maker = self.rules.winner_by_line_of(winner);
        let cells: Bits<MAX_WORDS> = lines.made(maker, self.holding(Some(maker))).sum();
        cells.into_iter().map(|index| size.cell(index)).collect()
    }

    /// The board after the player to move marks `cell`.
    ///
    /// ```
    /// # use ttt::{Board, Cell, Rules};
    /// let board = Board::new(Rules::default()).play_next(Cell::new(1, 1))?;
    /// assert_eq!(board.to_string(), "_ _ _ _ 1 _ _ _ _");
    /// # Ok::<(), ttt::IllegalMove>(())
    /// ```
    pub fn play_next(&self, cell: Cell) -> Result<Self, IllegalMove> {
        self.play(self.turn()?, cell)
    }

    /// The board after `player` marks `cell`.
    pub fn play(&self, player: Player, cell: Cell) -> Result<Self, IllegalMove> {
        let mut after = self.clone();
        after.advance(player, cell)?;
        Ok(after)
    }

    /// [`Board::play`] in place. An illegal move changes nothing.
    pub(super) fn advance(&mut self, player: Player, cell: Cell) -> Result<(), IllegalMove> {
        let next = self.turn()?;
        if player.number() > self.rules.player_count() {
            return Err(IllegalMove::NoSuchPlayer(self.rules.player_count()));
        }
        if player != next {
            return Err(IllegalMove::WrongTurn(next));
        }
        check_move(self.rules, &self.grid, player, cell)?;
        self.grid.set(self.rules.size().index(cell), Some(player));
        let is_own = |index: usize| self.grid.get(index) == Some(player);
        let has_line = completes_line(self.rules, player, cell, is_own);
        let moves = self.standing.moves + 1;
        self.standing = Standing::after(self.rules, &self.grid, moves, player, has_line);
        Ok(())
    }

    /// Takes back the move that led to this board, which was on `cell`.
    pub(super) fn retreat(&mut self, cell: Cell) {
        self.grid.set(self.rules.size().index(cell), None);
        self.standing = Standing { moves: self.standing.moves - 1, outcome: None };
    }
}
