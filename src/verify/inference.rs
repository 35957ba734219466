//! The rules of inference. With the rules of the game, this is all that a proof asks you to trust.
//!
//! A position is seen as each side's gaps: for each line that the side can still complete, the
//! cells that it lacks. The first to mark all of one of their gaps wins, and a cell in no gap is
//! as good as a pass. A mark never hurts its owner, so where a strategy passes or names a cell that
//! is taken, any legal move does as well. Only the gaps matter, therefore, and not where they came from.

use crate::rules::{Bits, Lines, PositionalRules, Size, Symmetry};

/// What the prover can force.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Win,
    /// A win or a draw.
    Hold,
    /// The same, with the prover's own lines left out of account.
    Block,
}

/// A position with the opponent to move, and what the prover can force from it. The three sets are
/// disjoint, and a cell in none of them is closed to both.
#[derive(Clone, Copy)]
pub(super) struct Claim<const W: usize> {
    pub goal: Goal,
    pub own: Bits<W>,
    pub other: Bits<W>,
    pub empty: Bits<W>,
}

/// The prover's reply, if any; then pairs; then why the position that is left is good enough.
pub(super) struct Answer<const W: usize> {
    pub reply: Option<usize>,
    /// Each has two cells.
    pub pairs: Vec<Bits<W>>,
    pub ground: Ground<W>,
}

pub(super) enum Ground<const W: usize> {
    Line,
    Fork,
    Sum,
    /// A claim that has been checked.
    Step(Claim<W>),
}

pub(super) type Verdict<T> = Result<T, &'static str>;

/// Each with its whole line, by which its match in another position is mostly found at once.
#[derive(Clone)]
struct Gaps<const W: usize>(Vec<(Bits<W>, Bits<W>)>);

#[derive(Clone)]
struct Position<const W: usize> {
    own: Gaps<W>,
    other: Gaps<W>,
}

impl<const W: usize> Gaps<W> {
    fn iter(&self) -> impl Iterator<Item = Bits<W>> {
        self.0.iter().map(|&(_, gap)| gap)
    }

    /// Whether no gap lies strictly within this one. Only such gaps matter: the smaller one is
    /// complete no later, and whatever blocks it blocks the larger.
    fn is_minimal(&self, gap: Bits<W>) -> bool {
        !self.iter().any(|other| other != gap && other.is_subset(gap))
    }

    fn remove(&mut self, cells: Bits<W>) {
        self.0.iter_mut().for_each(|(_, gap)| *gap -= cells);
    }
}

pub(super) struct Checker<const W: usize> {
    lines: Vec<Bits<W>>,
    /// For each rotation, reflection and shift, the cell that each cell comes from.
    symmetries: Vec<Vec<usize>>,
}

impl<const W: usize> Checker<W> {
    pub fn new(rules: PositionalRules) -> Self {
        let lines = Lines::new(*rules).all().map(|line| line.cells().collect()).collect();
        Self { lines, symmetries: Symmetry::tables(*rules) }
    }

    fn gaps(&self, marks: Bits<W>, empty: Bits<W>) -> Gaps<W> {
        let live = self.lines.iter().filter(|line| line.is_subset(marks | empty));
        Gaps(live.map(|&line| (line, line & empty)).collect())
    }

    fn own_gaps(&self, claim: &Claim<W>) -> Gaps<W> {
        if claim.goal == Goal::Block { Gaps(Vec::new()) } else { self.gaps(claim.own, claim.empty) }
    }

    fn position(&self, claim: &Claim<W>) -> Position<W> {
        Position { own: self.own_gaps(claim), other: self.gaps(claim.other, claim.empty) }
    }

    /// A claim holds if the opponent cannot win at once, and every move has an answer.
    ///
    /// An answer with a reply is checked without the move, and serves for every move on a cell that
    /// it does not rely on: such a mark blocks no gap that it uses, and shortens none below the one
    /// that it accounts for. One without a reply shows the claim outright.
    pub fn step(&self, claim: &Claim<W>, answers: &[Answer<W>]) -> Verdict<()> {
        let position = self.position(claim);
        let is_quiet = position.other.iter().all(Bits::has_several);
        ensure(is_quiet, "the opponent has a line, or can make one at once")?;
        // Any answer serves for a pass, so there has to be one.
        ensure(!answers.is_empty(), "the step has no answer")?;
        let mut open = claim.empty;
        for answer in answers {
            let relied_on = self.answer(claim.goal, &position, answer)?;
            open &= if answer.reply.is_some() { relied_on } else { Bits::EMPTY };
        }
        // A move may mirror one that is dominated, or be dominated by one that mirrors another.
        for _ in 0..2 {
            open = self.without_mirror_images(claim, without_dominated(&position, open));
        }
        ensure(open.is_empty(), "a move of the opponent's has no answer")
    }

    /// The board that a proof is about, where `claim` may have the prover to move.
    pub fn root(&self, claim: &Claim<W>, is_provers_turn: bool, answer: &Answer<W>) -> Verdict<()> {
        ensure(is_provers_turn || answer.reply.is_none(), "it is not this player's turn")?;
        self.answer(claim.goal, &self.position(claim), answer).map(drop)
    }

    /// Checks that the prover reaches `goal` after this answer, with the opponent to move.
    /// Returns the cells that this relies on.
    fn answer(&self, goal: Goal, before: &Position<W>, answer: &Answer<W>) -> Verdict<Bits<W>> {
        let mut position = before.clone();
        // The reply fills the prover's gaps, and blocks the opponent's.
        let mut relied_on: Bits<W> = answer.reply.into_iter().collect();
        position.own.remove(relied_on);
        position.other.0.retain(|(_, gap)| !gap.intersects(relied_on));
        // A mark in a pair is answered with its partner, which costs the prover no turn. So no gap
        // that holds the whole pair is ever filled. In any other, the opponent may get either cell.
        for &pair in &answer.pairs {
            position.other.0.retain(|(_, gap)| !pair.is_subset(*gap));
            position.other.remove(pair);
            position.own.0.retain(|(_, gap)| !gap.intersects(pair));
            relied_on |= pair;
        }
        let cells = match &answer.ground {
            Ground::Line if position.own.iter().any(Bits::is_empty) => Bits::EMPTY,
            Ground::Line => return Err("the reply makes no line"),
            Ground::Fork => fork(&position)?,
            Ground::Sum if goal == Goal::Win => return Err("a sum shows no win"),
            Ground::Sum => sum(&position.other)?,
            Ground::Step(claim) => self.no_worse(goal, &position, claim)?,
        };
        Ok(relied_on | cells)
    }

    /// The prover can play as if in a position that is no better for them. If each of the opponent's
    /// real gaps holds one of that position's, the opponent completes no line sooner than there. If
    /// each of the prover's gaps there holds a real one, the prover completes none later.
    fn no_worse(&self, goal: Goal, real: &Position<W>, claim: &Claim<W>) -> Verdict<Bits<W>> {
        let is_enough = goal != Goal::Win || claim.goal == Goal::Win;
        ensure(is_enough, "the step that it cites shows no win")?;
        let is_within = |line: Bits<W>, gap: Bits<W>| {
            line.is_subset(claim.other | claim.empty) && (line & claim.empty).is_subset(gap)
        };
        let is_met = |&(line, gap): &(Bits<W>, Bits<W>)| {
            is_within(line, gap) || self.lines.iter().any(|&other| is_within(other, gap))
        };
        let are_met = real.other.0.iter().all(is_met);
        ensure(are_met, "the step that it cites leaves out a line of the opponent's")?;
        // Both lists are in the order of the lines, so the search goes on from the last match.
        let (mut rest, all) = (&real.own.0[..], &real.own.0[..]);
        for wanted in self.own_gaps(claim).iter() {
            let within = |gaps: &[(Bits<W>, Bits<W>)]| {
                gaps.iter().position(|(_, gap)| gap.is_subset(wanted))
            };
            let found = within(rest).map(|at| &rest[at..]).or_else(|| Some(&all[within(all)?..]));
            rest = found.ok_or("the step that it cites gives the prover a line that they lack")?;
        }
        Ok(claim.empty)
    }

    /// Where a position is its own mirror image, a move is as good as the one that mirrors it.
    fn without_mirror_images(&self, claim: &Claim<W>, mut open: Bits<W>) -> Bits<W> {
        for sources in &self.symmetries {
            let sets = [claim.own, claim.other, claim.empty];
            if !open.is_empty() && sets.iter().all(|set| set.is_kept_by(sources)) {
                open &= open.into_iter().map(|cell| sources[cell]).collect();
            }
        }
        open
    }
}

pub(super) fn ensure(holds: bool, otherwise: &'static str) -> Verdict<()> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// The prover has two cells to win on, and the opponent, who cannot win at once, blocks only one.
/// An earlier move saves the opponent only by taking one of just two, or by leaving a gap of one.
fn fork<const W: usize>(position: &Position<W>) -> Verdict<Bits<W>> {
    let in_gaps = |gaps: &Gaps<W>, size: usize| gaps.iter().filter(|gap| gap.len() == size).sum();
    let prongs: Bits<W> = in_gaps(&position.own, 1);
    let is_quiet = position.other.iter().all(Bits::has_several);
    ensure(prongs.has_several() && is_quiet, "this is no fork that wins")?;
    Ok(in_gaps(&position.other, 2) | if prongs.len() == 2 { prongs } else { Bits::EMPTY })
}

/// Erdős and Selfridge. Let a gap of n cells weigh 2 to the power of -n, and a cell as much as the
/// gaps that it is in. The opponent's mark adds its cell's weight to the sum of all gaps, and the
/// prover's takes its cell's weight away. A prover who always takes the heaviest cell never lets the
/// sum rise above what it was after the opponent's first move. A complete line alone would weigh 1.
fn sum<const W: usize>(gaps: &Gaps<W>) -> Verdict<Bits<W>> {
    const ONE: u64 = 1 << Size::MAX_SIDE;
    let mut counted: Vec<Bits<W>> = Vec::new();
    for gap in gaps.iter().filter(|&gap| gaps.is_minimal(gap)) {
        counted.extend((!counted.contains(&gap)).then_some(gap));
    }
    let weight = |within: Bits<W>| {
        let through = counted.iter().filter(|gap| within.is_subset(**gap));
        through.map(|gap| ONE >> gap.len()).sum::<u64>()
    };
    let cells: Bits<W> = counted.iter().copied().sum();
    let heaviest = cells.into_iter().map(|cell| weight(Bits::single(cell))).max().unwrap_or(0);
    let is_small = weight(Bits::EMPTY) + heaviest < ONE;
    ensure(is_small, "the pairs miss a line, and the sum of what is left is too large")?;
    Ok(cells)
}

/// If every gap of either side that holds b also holds a, then a does all that b does, to build and
/// to block. Exchanging the two turns any plan that starts with b into one that starts with a, so an
/// answer to a shows that b fails too.
fn without_dominated<const W: usize>(position: &Position<W>, open: Bits<W>) -> Bits<W> {
    let companions = |cell: usize| {
        let through = [&position.own, &position.other].into_iter().flat_map(|gaps| {
            gaps.iter().filter(move |&gap| gap.contains(cell) && gaps.is_minimal(gap))
        });
        through.reduce(|all, gap| all & gap)
    };
    // A cell in no gap is a pass.
    let stays = |&cell: &usize| companions(cell).is_some_and(|cells| cells.is_subset(open));
    open.into_iter().filter(stays).collect()
}
