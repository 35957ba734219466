//! Reading the steps and conclusions of version 2.

use super::inference::{Verdict, ensure};
use super::steps::{Checked, Steps};
use super::zones::{Checker, Marks, Zones};
use crate::rules::{Bits, Board, Outcome, Player, PositionalRules};

pub(super) struct Reader<const W: usize> {
    area: usize,
    checker: Checker<W>,
    steps: Checked<(Marks<W>, Zones<W>)>,
}

impl<const W: usize> Steps for Reader<W> {
    fn count(&self) -> usize {
        self.steps.count()
    }

    fn make_room(&mut self, memory: usize) -> bool {
        self.steps.make_room(memory)
    }

    fn step(&mut self, goal: &str, cells: &str, answers: &[&str]) -> Verdict<()> {
        ensure(goal == "win", "a step of version 2 claims a win")?;
        ensure(cells.len() == self.area, "the step's cells do not fit the board")?;
        let mut marks = Marks { own: Bits::EMPTY, other: Bits::EMPTY };
        for (cell, letter) in cells.bytes().enumerate() {
            match letter {
                b'o' => marks.own.insert(cell),
                b'x' => marks.other.insert(cell),
                b'.' => {}
                _ => return Err("a step's cells are o, x and ."),
            }
        }
        let mut step = self.checker.begin(marks)?;
        for answer in answers {
            let (cell, answer) =
                answer.split_once(':').ok_or("an answer starts with its move and a colon")?;
            let cell = self.empty_cell(cell, marks)?;
            let after = Marks { other: marks.other | Bits::single(cell), ..marks };
            step.refute(cell, self.reply(after, answer)?);
        }
        let zones = step.finish()?;
        self.steps.push((marks, zones));
        Ok(())
    }

    fn conclude(
        &self,
        board: &Board,
        player: Player,
        claimed: Outcome,
        answer: &str,
    ) -> Verdict<()> {
        ensure(claimed == Outcome::Won(player), "version 2 shows only wins")?;
        let marks =
            Marks { own: board.holding(Some(player)), other: board.holding(Some(player.rival())) };
        if board.next_player() == Some(player) {
            self.reply(marks, answer)?;
        } else {
            self.ground(marks, answer)?;
        }
        Ok(())
    }
}

impl<const W: usize> Reader<W> {
    pub fn new(rules: PositionalRules) -> Self {
        Self { area: rules.size().area(), checker: Checker::new(rules), steps: Checked::new() }
    }

    /// Checks `REPLY,GROUND` where the prover is to move, and returns the zones of that position.
    fn reply(&self, marks: Marks<W>, text: &str) -> Verdict<Zones<W>> {
        let (reply, ground) = text.split_once(',').ok_or("an answer has a reply and a ground")?;
        let reply = Bits::single(self.empty_cell(reply, marks)?);
        Ok(self.ground(Marks { own: marks.own | reply, ..marks }, ground)?.with(reply))
    }

    /// Checks `line`, `fork` or `@N` where the opponent is to move.
    fn ground(&self, marks: Marks<W>, text: &str) -> Verdict<Zones<W>> {
        match text {
            "line" => self.checker.line(marks),
            "fork" => self.checker.begin(marks)?.finish(),
            _ => {
                let unknown =
                    "an answer ends in line, fork, or @ and the number of an earlier step";
                let &(cited, zones) = self.steps.cited(text).ok_or(unknown)?;
                ensure(cited == marks, "the step that it cites is of another position")?;
                Ok(zones)
            }
        }
    }

    fn empty_cell(&self, text: &str, marks: Marks<W>) -> Verdict<usize> {
        match text.parse() {
            Ok(cell) if cell < self.area && self.checker.empty(marks).contains(cell) => Ok(cell),
            _ => Err("an answer names something that is no empty cell"),
        }
    }
}
