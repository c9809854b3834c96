//! Runs branch and cut on one block, and retraces its tree.
//!
//! A certificate is one sum: the assumed length, less the duals' multiples of the rows. Unit
//! propagation on it makes the node's reduced-cost fixings, or finds the conflict that closes the
//! node. So a closed node is one clause, which denies its decisions.

use super::bounds::{self, AtLeast};
use super::cuts::Cuts;
use super::model::Model;
use super::presolve::BlockRows;
use super::sum::ConstraintId;
use super::sum::{Literal, Sum};
use super::writer::Writer;
use crate::bounds::Period;
use crate::branch_and_cut::{BranchAndCut, Duals, Inference};
use crate::budget::Budget;
use crate::graph::Edge;
use crate::halt::{Halt, Result};
use crate::lp::Certificate;

/// Derives a contradiction from the `assumed` length of a block, starting from `walk`. False, with
/// nothing of use written, if the block has so long a walk.
pub(super) fn refute(
    model: &Model,
    rows: &BlockRows,
    assumed: AtLeast,
    walk: Vec<Edge>,
    seed: u64,
    out: &mut Writer,
    budget: &Budget,
) -> Result<bool> {
    let graph = &rows.block.graph;
    let (period, length) = (Period::of(graph, budget)?.all, graph.total_length(&walk));
    if length >= assumed.moves {
        return Ok(false);
    }
    let cutoff = bounds::round_up(assumed, std::slice::from_ref(rows), &[length], period, out)?;
    let mut search = BranchAndCut::new(graph, walk, seed, budget)?.with_journal();
    let cuts = Cuts::new(model, rows);
    let mut replay = Replay { rows, cutoff: cutoff.id, cuts, path: Vec::new(), root: Vec::new() };
    loop {
        out.charge(budget)?;
        search.advance(cutoff.moves, &budget.without(replay.cuts.bytes))?;
        if graph.total_length(search.best()) >= cutoff.moves {
            return Ok(false);
        }
        for inference in search.take_inferences() {
            if replay.retrace(inference, out)? {
                return Ok(true);
            }
        }
        if search.is_done() {
            // It needed no relaxation: the costs of all columns together fall short.
            let none = Duals { degrees: vec![0; graph.vertex_count()], cuts: Vec::new() };
            replay.certificate(&none, out)?;
            return out.contradiction().map(|()| true);
        }
    }
}

struct Replay<'a> {
    rows: &'a BlockRows,
    cutoff: ConstraintId,
    cuts: Cuts<'a>,
    /// The decisions that lead to the current node, each with what was derived under it.
    path: Vec<(Literal, Vec<ConstraintId>)>,
    /// What was derived at the root, and has served once its fixings are unit clauses.
    root: Vec<ConstraintId>,
}

impl Replay<'_> {
    /// True once the root is refuted.
    fn retrace(&mut self, inference: Inference, out: &mut Writer) -> Result<bool> {
        match inference {
            Inference::Cut(cut) => self.cuts.push(cut),
            Inference::RootFixing(column, value) => self.cuts.fix(column, value, out)?,
            Inference::Bound(duals) => {
                out.delete(&std::mem::take(&mut self.root))?;
                let certificate = self.certificate(&duals, out)?;
                self.derived_here().push(certificate);
            }
            Inference::Decision(column, value) => {
                self.path.push((self.rows.column(column).being(value == 1), Vec::new()));
            }
            Inference::Backtrack => {
                let clause = out.clause(self.path.iter().map(|&(decision, _)| !decision))?;
                let Some((_, served)) = self.path.pop() else { return Ok(true) };
                out.delete(&served)?;
                self.derived_here().push(clause);
            }
            Inference::Leaf => {
                return Err(Halt::gave_up("rounding errors left a gap in the proof"));
            }
        }
        Ok(false)
    }

    fn derived_here(&mut self) -> &mut Vec<ConstraintId> {
        self.path.last_mut().map_or(&mut self.root, |(_, derived)| derived)
    }

    fn certificate(&mut self, duals: &Duals, out: &mut Writer) -> Result<ConstraintId> {
        let mut sum = Sum::default();
        // The relaxation's objective is the length, less half of every degree row.
        for (dual, &degree) in duals.degrees.iter().zip(&self.rows.degrees) {
            sum.add_equation(-dual - Certificate::SCALE / 2, degree);
        }
        // A positive dual is on a cut's upper bound, which the columns' own bounds imply.
        for &(number, dual) in duals.cuts.iter().filter(|&&(_, dual)| dual < 0) {
            sum.add(-dual, self.cuts.id(number, out)?);
        }
        out.sum(&Sum::of(sum).plus(Certificate::SCALE, self.cutoff))
    }
}
