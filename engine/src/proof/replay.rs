//! Runs branch and cut on one block, and retraces its tree.
//!
//! A certificate is one sum: the assumed length, less the duals' multiples of the rows. Unit
//! propagation on it makes the node's reduced-cost fixings, or finds the conflict that closes the
//! node. So a closed node is one clause, which denies its decisions.

use std::slice::from_ref;

use super::bounds::{self, AtLeast};
use super::cuts::Cuts;
use super::presolve::BlockRows;
use super::sum::{ConstraintId, Literal, Sum};
use super::writer::Writer;
use crate::bounds::Period;
use crate::branch_and_cut::{BranchAndCut, Duals, Inference};
use crate::budget::Budget;
use crate::graph::Edge;
use crate::halt::Result;

/// Derives a contradiction from the `assumed` weight of a block, starting from `walk`. False, with
/// nothing of use written, if the block has so heavy a walk.
pub(super) fn refute(
    rows: &BlockRows,
    assumed: AtLeast,
    walk: Vec<Edge>,
    seed: u64,
    out: &mut Writer,
    budget: &Budget,
) -> Result<bool> {
    let graph = &rows.block.graph;
    if !walk.is_empty() && graph.total_weight(&walk) >= assumed.weight {
        return Ok(false);
    }
    let period = if rows.model.is_plain() { Period::of(graph, budget)?.all } else { 1 };
    let cutoff = bounds::round_up(assumed, from_ref(rows), from_ref(&walk), period, out)?;
    let mut search = BranchAndCut::new(graph, walk, seed, budget)?.with_journal();
    let mut cuts = Cuts::new(rows);
    for vertex in &graph.requirements.visits {
        cuts.fix(graph.edge_count() + vertex.index(), 1, out)?;
    }
    let mut replay = Replay { rows, cutoff: cutoff.id, cuts, path: Vec::new(), root: Vec::new() };
    loop {
        out.charge(budget)?;
        search.advance(cutoff.weight, &budget.without(replay.cuts.bytes))?;
        if search.weight() >= cutoff.weight {
            return Ok(false);
        }
        for inference in search.take_inferences() {
            if replay.retrace(inference, out)? {
                return Ok(true);
            }
        }
        if search.is_done() {
            // It needed no relaxation: the costs of all columns together fall short.
            let none = Duals { scale: 2, given: vec![0; graph.vertex_count()], cuts: Vec::new() };
            replay.certificate(&none, out)?;
            return out.contradiction().map(|()| true);
        }
    }
}

struct Replay<'a> {
    rows: &'a BlockRows<'a>,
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
            Inference::Leaf(apart) => {
                let denial = self.path.iter().map(|&(decision, _)| !decision);
                let clause = self.rows.subtour(&apart, denial.collect(), out)?;
                self.derived_here().push(clause);
            }
        }
        Ok(false)
    }

    fn derived_here(&mut self) -> &mut Vec<ConstraintId> {
        self.path.last_mut().map_or(&mut self.root, |(_, derived)| derived)
    }

    fn certificate(&mut self, duals: &Duals, out: &mut Writer) -> Result<ConstraintId> {
        let mut sum = Sum::default();
        // Without weights, the relaxation's objective is the length less half of every degree row.
        let half = if self.rows.model.graph.is_weighted() { 0 } else { duals.scale / 2 };
        for (row, dual) in duals.given.iter().enumerate() {
            match row.checked_sub(self.rows.degrees.len()) {
                None => sum.add_equation(-dual - half, self.rows.degrees[row]),
                Some(side_row) => sum.add_equation(-dual, self.rows.model.side_row(side_row)),
            }
        }
        // A positive dual is on a cut's upper bound, which the columns' own bounds imply.
        for &(number, dual) in duals.cuts.iter().filter(|&&(_, dual)| dual < 0) {
            sum.add(-dual, self.cuts.id(number, out)?);
        }
        out.sum(&Sum::of(sum).plus(duals.scale, self.cutoff))
    }
}
