//! Which columns of a table may hold the board.

use std::collections::BTreeSet;

use super::trial::{Note, Trial};
use crate::formats::json;
use crate::formats::marks::{Marks, counts_up, is_number};
use crate::formats::plan::{EmptyRows, Order, Plan};
use crate::formats::table::column_list::ColumnList;
use crate::formats::table::titles::{families, in_board_order, is_label};
use crate::notation::parse::find_size;
use crate::rules::Size;

/// With this many rows, a column does not lack a mark by chance.
const MANY_ROWS: usize = 30;

/// The sample of a table, to be looked at column by column.
pub(super) struct Survey<'a> {
    pub plan: &'a Plan,
    pub marks: &'a Marks,
    /// A title for each column; empty if the table has no titles.
    pub titles: &'a [String],
    /// The first rows of data, all of the table's width.
    pub rows: Vec<&'a [&'a str]>,
}

impl Survey<'_> {
    /// `layout`, with each choice of columns.
    pub fn suggest(&self, layout: &Plan) -> Vec<Trial> {
        let width = layout.fields.unwrap_or(0);
        if let Some(stated) = &self.plan.columns {
            return match stated.pick(width) {
                Ok(columns) => self.trials(layout, &columns, &[]),
                Err(cause) => vec![Trial::failed(layout.clone(), layout.start.unwrap_or(1), cause)],
            };
        }
        let mark_columns = self.mark_columns(width);
        let least_cells = self.plan.size().unwrap_or_default().area();
        let runs = mark_columns
            .chunk_by(|one, next| one + 1 == *next)
            .filter(|run| run.len() >= least_cells);
        let mut choices =
            Vec::from_iter(runs.flat_map(|run| self.boards_within(run)).map(Vec::from));
        if width > 1 {
            choices.extend(self.board_columns(width).into_iter().map(|at| vec![at]));
        }
        let has_rival_columns =
            choices.iter().filter(|columns| self.could_be_board(columns)).count() > 1;
        let trials = choices.iter().flat_map(|columns| self.trials(layout, columns, &mark_columns));
        trials.map(|trial| Trial { has_rival_columns, ..trial }).collect()
    }

    /// `layout` with these columns, once for each thing that a row of empty fields may be.
    fn trials(&self, layout: &Plan, columns: &[usize], mark_columns: &[usize]) -> Vec<Trial> {
        let list = ColumnList::of(columns);
        let lost = self.left_out(columns, mark_columns);
        let mut note = None;
        if !lost.is_empty() {
            let lost = ColumnList::of(&lost);
            let text = format!("took columns {list}, and left out the marks in column {lost}");
            note = Some(Note { line: layout.start.unwrap_or(1), text });
        }
        let plan = Plan { columns: Some(list), order: Some(self.order(columns)), ..layout.clone() };
        let trial = |way: EmptyRows| {
            let plan = Plan { empty_rows: Some(way), ..plan.clone() };
            Trial { note: note.clone(), ..Trial::of(plan) }
        };
        self.empty_rows(columns, layout.fields.unwrap_or(0)).into_iter().map(trial).collect()
    }

    /// The stated order; or else that of the titles, if the titles reorder the cells or show a
    /// board that is not square.
    fn order(&self, columns: &[usize]) -> Order {
        if let Some(stated) = self.plan.order {
            return stated;
        }
        if self.plan.columns.is_some() || columns.len() <= 1 || self.titles.is_empty() {
            return Order::Rows;
        }
        let Some(placed) = in_board_order(self.titles, columns, self.plan.size()) else {
            return Order::Rows;
        };
        let is_oblong = placed.size.is_some_and(|size| !size.is_square());
        if placed.columns != columns || is_oblong { Order::Titles } else { Order::Rows }
    }

    /// The `mark_columns` that are not among `columns`, and whose loss the user should hear of.
    fn left_out(&self, columns: &[usize], mark_columns: &[usize]) -> Vec<usize> {
        // Beside a column of whole boards, a number is a label.
        let may_be_cell =
            |field: &str| !field.is_empty() && (columns.len() > 1 || !is_number(field));
        let is_lost = |at: &usize| !columns.contains(at) && self.column(*at).any(may_be_cell);
        mark_columns.iter().copied().filter(is_lost).collect()
    }

    /// What a row of empty fields may be. It can be a board only if some cells are empty fields, and
    /// no other column is filled in every row.
    fn empty_rows(&self, columns: &[usize], width: usize) -> Vec<EmptyRows> {
        if let Some(stated) = self.plan.empty_rows {
            return vec![stated];
        }
        let has_gaps = |at: usize| self.column(at).any(str::is_empty);
        let mut others = (0..width).filter(|at| !columns.contains(at));
        if columns.iter().any(|&at| has_gaps(at)) && others.all(has_gaps) {
            vec![EmptyRows::Board, EmptyRows::Skip]
        } else {
            vec![EmptyRows::Skip]
        }
    }

    /// The columns that mostly hold marks. A slip must give an error on its line, not move the board sideways.
    fn mark_columns(&self, width: usize) -> Vec<usize> {
        let is_named =
            |field: &&str| field.starts_with(char::is_alphanumeric) && self.marks.is_mark(field);
        let columns_with = |is_of_kind: fn(&str) -> bool| {
            (0..width).filter(|&at| self.column(at).filter(is_named).any(is_of_kind)).count()
        };
        // Beside letters, a column of small numbers is an index or a label.
        let are_marks_unstated = self.plan.marks.is_none() && self.plan.settings.symbols.is_none();
        let has_letters =
            are_marks_unstated && columns_with(|field| !is_number(field)) > columns_with(is_number);
        let is_mark = |field: &str| self.marks.is_mark(field) && !(has_letters && is_number(field));
        let is_labelled = |at: usize| self.titles.get(at).is_some_and(|title| is_label(title));
        let is_mark_column = |&at: &usize| !is_labelled(at) && self.mostly(at, is_mark);
        // A column of unknown marks is part of the board if it lies between columns of marks, or if
        // the usual board lacks just one column.
        let found = Vec::from_iter((0..width).filter(is_mark_column));
        let lacks_one_column = found.len() + 1 == Size::default().area();
        let is_within =
            |at: usize| matches!(found[..], [first, .., last] if first < at && at < last);
        let is_needed = |at: usize| lacks_one_column || is_within(at);
        let is_short =
            |at: usize| self.mostly(at, |field| field.chars().count() <= 2 && !is_number(field));
        let joins = |at: usize| is_needed(at) && is_short(at) && !is_labelled(at);
        (0..width).filter(|&at| found.contains(&at) || joins(at)).collect()
    }

    /// The ways in which a run of columns of marks holds one board.
    fn boards_within<'r>(&self, run: &'r [usize]) -> Vec<&'r [usize]> {
        let size = self.plan.size();
        let fits = |columns: &[usize]| self.fits(columns);
        let has_size = |columns| {
            in_board_order(self.titles, columns, size).is_some_and(|placed| placed.size.is_some())
        };
        let mut titled = families(self.titles, run);
        titled.retain(|columns| fits(columns) || has_size(columns));
        if !titled.is_empty() {
            return titled;
        }
        let may_have_empty_cells = self.may_have_empty_cells(run);
        if may_have_empty_cells && !fits(run) && self.could_fill_rectangle(run) {
            return vec![run];
        }
        let run = self.trimmed(run, may_have_empty_cells);
        if self.could_fill_rectangle(run) {
            return vec![run];
        }
        let boards = self.without_a_label(run);
        if boards.is_empty() { vec![run] } else { boards }
    }

    /// Whether empty fields in this run may be cells, and not just a spreadsheet's margins.
    fn may_have_empty_cells(&self, run: &[usize]) -> bool {
        let filled = Vec::from_iter(run.iter().copied().filter(|&at| !self.is_empty(at)));
        filled.len() < Size::default().area()
            || filled.windows(2).any(|pair| pair[0] + 1 != pair[1])
            || filled.iter().any(|&at| self.column(at).any(str::is_empty))
    }

    /// Cuts empty margins off a run, unless they may be cells. A run that fits no board also loses
    /// an index column at either end.
    fn trimmed<'r>(&self, mut run: &'r [usize], may_have_empty_cells: bool) -> &'r [usize] {
        let area = self.plan.size().unwrap_or_default().area();
        let is_extra = |run: &[usize], at: usize| {
            let title = self.titles.get(at);
            let is_margin = self.is_empty(at) && title.is_none_or(String::is_empty);
            if self.fits(run) {
                return is_margin && !may_have_empty_cells;
            }
            let is_counter = self.rows.len() > 1 && counts_up(self.column(at));
            let is_index = is_counter || title.is_some_and(String::is_empty);
            is_margin || is_index
        };
        while run.len() > area {
            run = match run {
                [rest @ .., last] if is_extra(run, *last) => rest,
                [first, rest @ ..] if is_extra(run, *first) => rest,
                _ => break,
            };
        }
        run
    }

    /// The boards that are left if the column at one end of a run is a label. A column with a dot
    /// is no label.
    fn without_a_label<'r>(&self, run: &'r [usize]) -> Vec<&'r [usize]> {
        let last = run.len() - 1;
        if !self.fits(&run[..last]) {
            return Vec::new();
        }
        if self.ends_in_class(run) {
            return vec![&run[..last]];
        }
        let has_dot = |at: usize| self.column(at).any(|field| matches!(field, "." | "_" | "·"));
        let mut boards = Vec::new();
        if !has_dot(run[last]) {
            boards.push(&run[..last]);
        }
        if !has_dot(run[0]) {
            boards.push(&run[1..]);
        }
        boards
    }

    /// The columns that mostly hold whole boards or games. Beside a line that states its settings,
    /// bare pairs of numbers are a list of cells, such as a winning line.
    fn board_columns(&self, width: usize) -> Vec<usize> {
        let mut columns = Vec::from_iter(
            (0..width).filter(|&at| self.mostly(at, |field| self.holds_board(field))),
        );
        let has_settings = |at: usize| self.mostly(at, |field| field.contains('='));
        let is_pairs = |field: &str| {
            json::in_string(field, self.plan).is_ok_and(|record| record.marks.is_empty())
        };
        if columns.iter().any(|&at| has_settings(at)) {
            columns.retain(|&at| has_settings(at) || !self.mostly(at, is_pairs));
        }
        columns
    }

    /// Whether these columns have a board's shape, and hold marks or boards in more than half of
    /// the rows.
    fn could_be_board(&self, columns: &[usize]) -> bool {
        if let [only] = *columns {
            return !self.mostly(only, |field| !self.holds_board(field));
        }
        let is_words = |&at: &usize| self.mostly(at, |field| !self.marks.is_mark(field));
        (self.fits(columns) || self.could_fill_rectangle(columns)) && !columns.iter().any(is_words)
    }

    /// Whether these columns are as many as the cells of the stated size, or else of a square.
    fn fits(&self, columns: &[usize]) -> bool {
        find_size(1, columns.len(), self.plan.size()).is_ok()
    }

    /// Whether no size is stated, and these columns could all be the cells of some board.
    fn could_fill_rectangle(&self, columns: &[usize]) -> bool {
        let cells = columns.len();
        let has_rows =
            |rows: usize| cells.is_multiple_of(rows) && Size::new(rows, cells / rows).is_ok();
        self.plan.size().is_none() && (Size::MIN_SIDE..=Size::MAX_SIDE).any(has_rows)
    }

    /// Whether the last column holds just two values, where each of the others shows both players and a blank.
    fn ends_in_class(&self, run: &[usize]) -> bool {
        let values = |at: usize| BTreeSet::from_iter(self.column(at)).len();
        let [cells @ .., last] = run else { return false };
        self.rows.len() >= MANY_ROWS && values(*last) <= 2 && cells.iter().all(|&at| values(at) > 2)
    }

    /// Whether a field is a whole board, or a game. One pair of numbers alone may be anything.
    pub fn holds_board(&self, field: &str) -> bool {
        if field.len() <= 3 {
            return false;
        }
        let Ok(record) = json::in_string(field, self.plan) else { return false };
        let has_cells = !record.marks.is_empty() && record.size(self.plan.size()).is_ok();
        record.moves.len() > 1
            || record.is_explicit
            || (has_cells && self.marks.resemble(record.marks.iter()))
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row[at])
    }

    fn is_empty(&self, at: usize) -> bool {
        self.column(at).all(str::is_empty)
    }

    /// Whether at least half of a column's fields pass the test.
    fn mostly(&self, at: usize, test: impl Fn(&str) -> bool) -> bool {
        !self.rows.is_empty()
            && 2 * self.column(at).filter(|field| test(field)).count() >= self.rows.len()
    }
}
