//! Which columns of a table may hold the board.

use super::trial::Trial;
use crate::formats::json;
use crate::formats::marks::{Marks, counts_up, is_number};
use crate::formats::plan::{Order, Plan};
use crate::formats::table::column_list::ColumnList;
use crate::formats::table::titles::{families, in_board_order, is_label};
use crate::rules::Size;

pub(super) struct Survey<'a> {
    pub plan: &'a Plan,
    pub marks: &'a Marks,
    /// One for each column, or none.
    pub titles: &'a [String],
    /// The first rows of data, all of the table's width.
    pub rows: Vec<&'a [String]>,
}

impl Survey<'_> {
    /// `layout`, with each choice of columns.
    pub fn suggest(&self, layout: &Plan) -> Vec<Trial> {
        let (width, line) = (layout.fields.unwrap_or(0), layout.start.unwrap_or(1));
        let of_marks = self.mark_columns(width);
        let runs = of_marks
            .chunk_by(|one, next| one + 1 == *next)
            .filter(|run| run.len() >= self.plan.size().unwrap_or_default().area());
        let mut choices = Vec::from_iter(runs.flat_map(|run| self.boards_within(run)));
        if choices.is_empty() && width > 1 {
            let holds_board = |&at: &usize| self.mostly(at, |field| self.holds_board(field));
            choices.extend((0..width).filter(holds_board).map(|at| vec![at]));
        }
        let choices = match &self.plan.columns {
            None => choices,
            Some(list) => match list.pick(width) {
                Ok(columns) => vec![columns],
                Err(cause) => return vec![Trial::failed(layout.clone(), line, cause)],
            },
        };
        choices.iter().flat_map(|columns| self.trials(layout, columns, &of_marks)).collect()
    }

    fn trials(&self, layout: &Plan, columns: &[usize], of_marks: &[usize]) -> Vec<Trial> {
        let (list, is_found) = (ColumnList::of(columns), self.plan.columns.is_none());
        let placed = (is_found && columns.len() > 1 && !self.titles.is_empty())
            .then(|| in_board_order(self.titles, columns, self.plan.size()))
            .flatten();
        let is_titled = placed.is_some_and(|(ordered, size)| {
            ordered != columns || size.is_some_and(|size| !size.is_square())
        });
        let order = self.plan.order.unwrap_or(if is_titled { Order::Titles } else { Order::Rows });
        let left_out = ColumnList::of(&Vec::from_iter(of_marks.iter().copied().filter(|at| {
            !columns.contains(at)
                && self
                    .column(*at)
                    .any(|field| !field.is_empty() && (columns.len() > 1 || !is_number(field)))
        })));
        let note =
            Some(format!("took columns {list}, and left out the marks in column {left_out}"))
                .filter(|_| is_found && !left_out.to_string().is_empty());
        // A row of empty fields can be a board only where cells are empty so, and nothing else is in every row.
        let has_gaps = |at: usize| self.column(at).any(str::is_empty);
        let may_be_board = columns.iter().any(|&at| has_gaps(at))
            && (0..self.rows.first().map_or(0, |row| row.len()))
                .all(|at| columns.contains(&at) || has_gaps(at));
        let trial = |empty_rows: bool| {
            let plan = Plan {
                columns: Some(list.clone()),
                order: Some(order),
                empty_rows: Some(empty_rows),
                ..layout.clone()
            };
            Trial {
                notes: Vec::from_iter(note.clone().map(|note| (plan.start.unwrap_or(1), note))),
                ..Trial::of(plan)
            }
        };
        self.plan
            .empty_rows
            .map_or(if may_be_board { vec![true, false] } else { vec![false] }, |stated| {
                vec![stated]
            })
            .into_iter()
            .map(trial)
            .collect()
    }

    /// The columns that mostly hold marks. A slip must give an error on its line, not move the board sideways.
    fn mark_columns(&self, width: usize) -> Vec<usize> {
        let count = |is_numeric: bool| {
            let is_of_kind = |field: &str| {
                field.starts_with(char::is_alphanumeric)
                    && is_number(field) == is_numeric
                    && self.marks.is_mark(field)
            };
            (0..width).filter(|&at| self.column(at).any(is_of_kind)).count()
        };
        // Beside letters, a column of small numbers is an index or a label.
        let has_letters = count(false) > count(true)
            && self.plan.marks.is_none()
            && self.plan.settings.symbols.is_none();
        let is_mark = |field: &str| self.marks.is_mark(field) && !(has_letters && is_number(field));
        let is_labelled = |at: usize| self.titles.get(at).is_some_and(|title| is_label(title));
        let is_mark_column = |&at: &usize| !is_labelled(at) && self.mostly(at, is_mark);
        // A column of unknown marks is part of the board if it lies within it, or is needed to make it whole.
        let found = Vec::from_iter((0..width).filter(is_mark_column));
        let is_needed = |at: usize| {
            (found.first() < Some(&at) && Some(&at) < found.last())
                || found.len() + 1 == Size::default().area()
        };
        let is_short =
            |at: usize| self.mostly(at, |field| field.chars().count() <= 2 && !is_number(field));
        (0..width)
            .filter(|at| {
                found.contains(at) || (is_needed(*at) && is_short(*at) && !is_labelled(*at))
            })
            .collect()
    }

    /// The ways in which a run of columns of marks holds one board.
    fn boards_within(&self, run: &[usize]) -> Vec<Vec<usize>> {
        let fits = |columns: &[usize]| {
            self.plan.size().map_or(Size::square_of(columns.len()).is_some(), |size| {
                size.area() == columns.len()
            })
        };
        let is_board = |columns: &&[usize]| {
            fits(columns)
                || in_board_order(self.titles, columns, self.plan.size())
                    .is_some_and(|placed| placed.1.is_some())
        };
        let titled = Vec::from_iter(
            families(self.titles, run).into_iter().filter(is_board).map(<[usize]>::to_vec),
        );
        if !titled.is_empty() {
            return titled;
        }
        // A run loses a spreadsheet's empty margins, unless they may be cells; and, if too long, an index.
        let has_gaps = run
            .iter()
            .any(|&at| self.column(at).any(str::is_empty) && !self.column(at).all(str::is_empty));
        let (mut run, area) = (run, self.plan.size().unwrap_or_default().area());
        let is_extra = |run: &[usize], at: usize| {
            let is_margin = self.column(at).all(str::is_empty)
                && self.titles.get(at).is_none_or(String::is_empty);
            let is_index = self.titles.get(at).is_some_and(String::is_empty)
                || (self.rows.len() > 1 && counts_up(self.column(at)));
            run.len() > area
                && if fits(run) { is_margin && !has_gaps } else { is_margin || is_index }
        };
        loop {
            run = match run {
                [rest @ .., last] if is_extra(run, *last) => rest,
                [first, rest @ ..] if is_extra(run, *first) => rest,
                _ => break,
            };
        }
        // One column too many may be a label, at either end. No label is a dot.
        let ends = [(run[run.len() - 1], &run[..run.len() - 1]), (run[0], &run[1..])];
        let is_label = |at: usize| !self.column(at).any(|field| matches!(field, "." | "_" | "·"));
        let boards = Vec::from_iter(
            ends.iter()
                .filter(|(end, rest)| fits(rest) && is_label(*end))
                .map(|end| end.1.to_vec()),
        );
        if boards.is_empty() { vec![run.to_vec()] } else { boards }
    }

    /// Whether a field is a whole board, or a game. One pair of numbers alone may be anything.
    pub fn holds_board(&self, field: &str) -> bool {
        let record = (field.len() > 3).then(|| json::in_string(field, self.plan).ok()).flatten();
        record.is_some_and(|record| {
            record.moves.len() > 1
                || record.is_explicit
                || (record.size(self.plan.size()).is_ok()
                    && !record.marks.is_empty()
                    && self.marks.resemble(&record.marks))
        })
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| &*row[at])
    }

    fn mostly(&self, at: usize, test: impl Fn(&str) -> bool) -> bool {
        !self.rows.is_empty()
            && 2 * self.column(at).filter(|field| test(field)).count() >= self.rows.len()
    }
}
