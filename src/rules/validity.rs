//! Whether legal play can reach a grid, and how the game then stands.

use super::bits::{Bits, with_words};
use super::runs::LineFinder;
use super::{Grid, Outcome, Player, Rules};

/// What follows from the marks of a valid board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub moves: u16,
    pub outcome: Option<Outcome>,
}

impl Standing {
    /// After `moves` moves, the last by `mover`, when no other player has a line.
    #[inline(always)]
    fn after(rules: Rules, moves: u16, mover: Player, has_line: bool) -> Self {
        let if_no_line = (usize::from(moves) == rules.size().area()).then_some(Outcome::Draw);
        Self { moves, outcome: if has_line { Some(Outcome::Won(mover)) } else { if_no_line } }
    }
}

/// Why no game leads to a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreachable {
    #[error("{}", describe_counts(*.rules, .counts))]
    Counts { rules: Rules, counts: [u16; Player::MAX] },
    #[error("players {0} and {1} both have a line, but the game ends at the first")]
    TwoWinners(Player, Player),
    #[error("player {mover} moved after player {winner} had won")]
    MoveAfterWin { winner: Player, mover: Player },
    #[error("player {0} has lines that no one move completes, so play went on after a win")]
    SeparateLines(Player),
}

fn describe_counts(rules: Rules, counts: &[u16; Player::MAX]) -> String {
    let has = |player: Player| format!("player {player} has {}", counts[player.index()]);
    let counts_text = rules.players().map(has).collect::<Vec<_>>().join(", ");
    let fits = |first: &Player| rules.with_first(*first).is_ok_and(|r| fit_turns(r, counts));
    let remedy = match rules.players().find(fits) {
        Some(first) => format!("; if player {first} began, say first={first}"),
        None => String::new(),
    };
    let first = rules.first();
    format!("the marks do not fit turns that start with player {first}: {counts_text}{remedy}")
}

/// In turn order, counts never rise, and the last is at most one below the first.
#[inline(always)]
fn fit_turns(rules: Rules, counts: &[u16; Player::MAX]) -> bool {
    let count = |turn: usize| counts[rules.turn_after(turn).index()];
    let mut fit = count(0) <= count(rules.player_count() - 1) + 1;
    for turn in 1..rules.player_count() {
        fit &= count(turn) <= count(turn - 1);
    }
    fit
}

/// How a game stands after a legal move, when only the mover can have a line.
#[inline(always)]
pub(super) fn judge_move(rules: Rules, grid: &Grid, mover: Player, before: Standing) -> Standing {
    let size = rules.size();
    let has_line =
        with_words!(size, W => LineFinder::<W>::new(rules).has_line(grid.marks(size, mover)));
    Standing::after(rules, before.moves + 1, mover, has_line)
}

/// Judges a grid that holds only marks of the players in `rules`.
///
/// The test is exact. A grid without a line can be filled in any order that fits
/// the turns. One with a line is one move on from such a grid just when the last
/// mover has a mark that lies on every line.
#[inline(always)]
pub(super) fn judge(rules: Rules, grid: &Grid) -> Result<Standing, Unreachable> {
    with_words!(rules.size(), W => judge_in::<W>(rules, grid))
}

#[inline(always)]
fn judge_in<const W: usize>(rules: Rules, grid: &Grid) -> Result<Standing, Unreachable> {
    let finder = LineFinder::<W>::new(rules);
    let mut counts = [0; Player::MAX];
    let mut moves = 0;
    let mut winners = Bits::<1>::EMPTY;
    for player in rules.players() {
        let (marks, count) = grid.counted_marks(rules.size(), player);
        counts[player.index()] = count;
        moves += count;
        winners.0[0] |= u64::from(finder.has_line(marks)) << player.index();
    }
    if !fit_turns(rules, &counts) {
        return Err(Unreachable::Counts { rules, counts });
    }

    let mover = rules.turn_after(usize::from(moves) + rules.player_count() - 1);
    if !winners.is_subset(Bits::single(mover.index())) {
        return Err(wrong_winners(winners, mover));
    }
    // Lines with no cell in common take 2k marks if two lie apart, and 3k - 3 as a triangle.
    // On a small board no player has so many turns.
    if rules.size().area().div_ceil(rules.player_count()) >= 2 * rules.k() && !winners.is_empty() {
        let marks = grid.marks(rules.size(), mover);
        let mut on_every_line = marks;
        finder.for_each_line(marks, |line| on_every_line &= line);
        if on_every_line.is_empty() {
            return Err(Unreachable::SeparateLines(mover));
        }
    }
    Ok(Standing::after(rules, moves, mover, !winners.is_empty()))
}

/// The fault when a player other than the last mover is among those with a line.
#[cold]
fn wrong_winners(winners: Bits<1>, mover: Player) -> Unreachable {
    let mut winners = winners.into_iter().map(Player::from_index);
    let winner = winners.next().expect("someone has a line");
    match winners.next() {
        Some(other) => Unreachable::TwoWinners(winner, other),
        None => Unreachable::MoveAfterWin { winner, mover },
    }
}
