//! VCF, victory by continuous fours: the quiescence search at the leaves.

use super::alpha_beta::AlphaBeta;
use super::contract::{FORCED, Score};
use crate::engine::Meter;
use crate::engine::boards::Threat;

/// The most fours in a VCF.
const VCF_LENGTH: u32 = 10;

impl<const W: usize> AlphaBeta<W> {
    /// The score of a win in which every move forces the reply, if one is found.
    /// After the first, each four lies in line with the one before, at `last`.
    pub(super) fn vcf(
        &mut self,
        ply: usize,
        last: Option<usize>,
        length: u32,
        meter: &mut Meter,
    ) -> Option<Score> {
        let blocks = self.patterns.others(Threat::Win);
        let fours = self.patterns.own(Threat::Four);
        for cell in if blocks.is_empty() { fours } else { fours & blocks } {
            // A four that makes no three leads nowhere, unless its block is a foul.
            let leads_on = self.patterns.codes(cell)[self.patterns.mover()].has_three()
                && last.is_none_or(|last| self.patterns.are_in_line(last, cell));
            let may_trap = length < 2 && self.patterns.other_has_fouls();
            if length == VCF_LENGTH || !(leads_on || blocks.contains(cell) || may_trap) {
                continue;
            }
            meter.nodes += 2;
            self.patterns.play(cell);
            let mut score = self.decided(ply + 1).map(|score| -score);
            if let (None, Some(block)) = (score, self.patterns.others(Threat::Win).first()) {
                self.patterns.play(block);
                let decided = self.decided(ply + 2);
                score = decided.or_else(|| self.vcf(ply + 2, Some(cell), length + 1, meter));
                self.patterns.undo();
            }
            self.patterns.undo();
            if score > Some(FORCED) {
                return score;
            }
            // A long hunt ends once the meter is spent; the next node notices.
            if length == 3 && meter.is_spent() {
                break;
            }
        }
        None
    }
}
