//! VCF, victory by continuous fours: the quiescence search at the leaves.

use super::alpha_beta::AlphaBeta;
use super::contract::{FORCED, Score};
use crate::engine::boards::Threat;
use crate::engine::meter::Meter;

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
        let (must_block, fours) =
            (self.patterns.others(Threat::Win), self.patterns.own(Threat::Four));
        for cell in if must_block.is_empty() { fours } else { fours & must_block } {
            // A four that makes no three leads nowhere, unless its block is a foul.
            let leads_on = self.patterns.codes(cell)[self.patterns.mover()].has_three()
                && last.is_none_or(|last| self.patterns.are_in_line(last, cell));
            if length == VCF_LENGTH
                || !(leads_on
                    || must_block.contains(cell)
                    || (length < 2 && self.patterns.other_has_fouls()))
            {
                continue;
            }
            meter.count(2);
            self.patterns.play(cell);
            let mut score = self.decided(ply + 1).map(|score| -score);
            if let (None, Some(block)) = (score, self.patterns.others(Threat::Win).first()) {
                self.patterns.play(block);
                score = self
                    .decided(ply + 2)
                    .or_else(|| self.vcf(ply + 2, Some(cell), length + 1, meter));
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
