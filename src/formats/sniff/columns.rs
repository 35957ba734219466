//! Which columns of a table hold the board.

use std::ops::Range;

use crate::formats::error::Problem;
use crate::formats::marks::{Marks, is_number};
use crate::formats::titles;
use crate::rules::Size;

/// The first rows of a table, from which its board columns are found.
pub(super) struct Survey<'a> {
    pub header: Option<&'a [String]>,
    /// Rows of data, all of one length. There is at least one.
    pub rows: &'a [&'a [String]],
    pub marks: &'a Marks,
}

impl Survey<'_> {
    /// Finds the first run of neighbouring columns of marks that can hold a board.
    pub fn find(&self, size: Option<Size>) -> Result<Range<usize>, Problem> {
        let least = size.unwrap_or_default().area();
        let fits = |columns: &Range<usize>| match size {
            Some(size) => columns.len() == size.area(),
            None => Size::square_of(columns.len()).is_some(),
        };
        if let Some(board) = self.header.and_then(|header| titles::numbered_runs(header).find(fits))
        {
            return Ok(board);
        }
        let no_columns =
            || Problem::new(format_args!("found no {least} neighbouring columns of marks"));
        let run = self.first_run(least).ok_or_else(no_columns)?;
        let trim = |mut columns: Range<usize>, is_extra: &dyn Fn(usize) -> bool| {
            while !fits(&columns) && columns.len() > least && is_extra(columns.end - 1) {
                columns.end -= 1;
            }
            while !fits(&columns) && columns.len() > least && is_extra(columns.start) {
                columns.start += 1;
            }
            columns
        };
        // A run that is too long loses a spreadsheet's empty margins, then its index and labels.
        let run = trim(run, &|at| {
            self.column(at).all(str::is_empty) && self.title(at).is_none_or(str::is_empty)
        });
        let mut board = trim(run.clone(), &|at| {
            self.is_index(at)
                || self.is_named_label(at)
                || self.header.is_some_and(|header| titles::is_odd_one_out(header, &run, at))
        });
        if !fits(&board) && (size.is_some() || board.len() == least + 1) {
            board.end = board.start + least;
        }
        if !fits(&board) {
            return Err(Problem::new(format_args!(
                "columns {} to {} hold marks, which make no square: give --size or --columns",
                board.start + 1,
                board.end
            )));
        }
        // A label among the cells means that a column of cells was taken for something else.
        if board.clone().any(|at| {
            self.is_named_label(at) && self.title(at).is_some_and(|title| title.len() > 1)
        }) {
            return Err(no_columns());
        }
        Ok(board)
    }

    /// The columns outside the board that hold something like its marks, or a board or a move.
    pub fn left_out(&self, board: &[usize], holds_board: &dyn Fn(&str) -> bool) -> Vec<usize> {
        let has_numbers = board.len() > 1 && board.iter().any(|&at| self.column(at).any(is_number));
        let is_mark = |field: &str| {
            self.marks.is_mark(field)
                && if is_number(field) { has_numbers } else { !field.is_empty() }
        };
        let is_data = |at: &usize| {
            !board.contains(at)
                && !self.is_index(*at)
                && self.column(*at).any(|field| is_mark(field) || holds_board(field))
        };
        (0..self.rows[0].len()).filter(is_data).collect()
    }

    fn first_run(&self, least: usize) -> Option<Range<usize>> {
        let width = self.rows[0].len();
        // Beside letters, a column of small numbers is an index or a label.
        let is_letter = |field: &str| {
            !is_number(field) && !self.marks.is_blank(field) && self.marks.is_mark(field)
        };
        let count = |test: &dyn Fn(&str) -> bool| {
            (0..width).filter(|&at| self.column(at).any(test)).count()
        };
        let lettered =
            count(&is_letter) > count(&|field| is_number(field) && self.marks.is_mark(field));
        let is_mark = |field: &&str| {
            self.marks.is_mark(field)
                && !(lettered && is_number(field) && !self.marks.are_numbers())
        };

        // Half is enough: a slip must give an error on its line, not move the board sideways.
        let is_filled_enough =
            |at: usize| 2 * self.column(at).filter(is_mark).count() >= self.rows.len();
        // Where empty cells have a mark of their own, a column with nothing in it is a margin.
        let spells_blanks =
            count(&|field| !field.is_empty() && is_mark(&field) && self.marks.is_blank(field)) > 1;
        let holds_marks = |at: usize| {
            is_filled_enough(at) && !(spells_blanks && self.column(at).all(str::is_empty))
        };
        let mut start = 0;
        for at in 0..=width {
            if at == width || !holds_marks(at) {
                if at - start >= least {
                    return Some(start..at);
                }
                start = at + 1;
            }
        }
        // With no other columns to confuse it, even a file of one row has its slip named.
        (width == least).then_some(0..width)
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row[at].as_str())
    }

    fn title(&self, at: usize) -> Option<&str> {
        self.header?.get(at).map(String::as_str)
    }

    fn is_index(&self, at: usize) -> bool {
        let numbers: Option<Vec<u64>> = self.column(at).map(|field| field.parse().ok()).collect();
        let rising = numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b));
        at == 0 && rising && (self.rows.len() >= 3 || self.is_named_label(at))
    }

    fn is_named_label(&self, at: usize) -> bool {
        self.title(at).is_some_and(titles::is_label)
    }
}
