//! Reading the steps and conclusions of version 1.

use super::inference::{Answer, Checker, Claim, Goal, Ground, Verdict, ensure};
use super::steps::{Checked, Steps};
use crate::rules::{Bits, Board, Outcome, Player, PositionalRules};

pub(super) struct Reader<const W: usize> {
    area: usize,
    checker: Checker<W>,
    steps: Checked<Claim<W>>,
}

impl<const W: usize> Steps for Reader<W> {
    fn count(&self) -> usize {
        self.steps.count()
    }

    fn make_room(&mut self, memory: usize) -> bool {
        self.steps.make_room(memory)
    }

    fn step(&mut self, goal: &str, cells: &str, answers: &[&str]) -> Verdict<()> {
        let goal = match goal {
            "win" => Goal::Win,
            "hold" => Goal::Hold,
            "block" => Goal::Block,
            _ => return Err("a step claims win, hold or block"),
        };
        ensure(cells.len() == self.area, "the step's cells do not fit the board")?;
        let mut claim = Claim { goal, own: Bits::EMPTY, other: Bits::EMPTY, empty: Bits::EMPTY };
        for (cell, letter) in cells.bytes().enumerate() {
            match letter {
                b'o' => claim.own.insert(cell),
                b'x' => claim.other.insert(cell),
                b'.' => claim.empty.insert(cell),
                // The cell is closed to both.
                b'#' => {}
                _ => return Err("a step's cells are o, x, . and #"),
            }
        }
        let answers: Vec<Answer<W>> =
            answers.iter().map(|text| self.answer(text, claim.empty)).collect::<Verdict<_>>()?;
        self.checker.step(&claim, &answers)?;
        self.steps.push(claim);
        Ok(())
    }

    fn conclude(
        &self,
        board: &Board,
        player: Player,
        claimed: Outcome,
        answer: &str,
    ) -> Verdict<()> {
        let goal = if claimed == Outcome::Draw { Goal::Hold } else { Goal::Win };
        let claim = Claim {
            goal,
            own: board.holding(Some(player)),
            other: board.holding(Some(player.rival())),
            empty: board.holding(None),
        };
        let answer = self.answer(answer, claim.empty)?;
        let is_their_turn = board.next_player() == Some(player);
        self.checker.root(&claim, is_their_turn, &answer)
    }
}

impl<const W: usize> Reader<W> {
    pub fn new(rules: PositionalRules) -> Self {
        Self { area: rules.size().area(), checker: Checker::new(rules), steps: Checked::new() }
    }

    /// Reads `REPLY,A+B,...,GROUND`, whose cells must be among the `empty` ones.
    fn answer(&self, text: &str, empty: Bits<W>) -> Verdict<Answer<W>> {
        let cell = |text: &str| match text.parse() {
            Ok(cell) if cell < self.area && empty.contains(cell) => Ok(cell),
            _ => Err("an answer names something that is no empty cell"),
        };
        let mut parts = text.split(',').peekable();
        let last = parts.next_back().unwrap_or_default();
        let ground = self
            .ground(last)
            .ok_or("an answer ends in line, fork, sum, or @ and the number of an earlier step")?;
        let reply = parts.next_if(|part| !part.contains('+')).map(cell).transpose()?;
        let pair = |part: &str| {
            let (one, other) =
                part.split_once('+').ok_or("an answer has one reply, before its pairs")?;
            let pair = Bits::single(cell(one)?) | Bits::single(cell(other)?);
            ensure(pair.has_several(), "a pair has two different cells")?;
            Ok(pair)
        };
        let pairs = parts.map(pair).collect::<Verdict<_>>()?;
        Ok(Answer { reply, pairs, ground })
    }

    /// Reads `line`, `fork`, `sum` or `@N`.
    fn ground(&self, text: &str) -> Option<Ground<W>> {
        match text {
            "line" => Some(Ground::Line),
            "fork" => Some(Ground::Fork),
            "sum" => Some(Ground::Sum),
            _ => self.steps.cited(text).copied().map(Ground::Step),
        }
    }
}
