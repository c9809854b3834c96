//! The variables that count what lies behind the cut: the loss so far, and the edges of the start and
//! the door.

use rustc_hash::FxHashMap;

use super::order::Step;
use crate::halt::Result;
use crate::proof::definition::{Threshold, binary};
use crate::proof::loss::Loss;
use crate::proof::presolve::BlockRows;
use crate::proof::sum::{ConstraintId, Equation, Literal, Sum, Term};
use crate::proof::writer::Writer;

/// The loss before one step, as a binary number.
pub(super) struct LossSoFar {
    bits: Vec<Term>,
    /// That this number is the one before, plus the costs of the step between.
    pub growth: Equation,
    /// That it is the total at most.
    pub within_total: ConstraintId,
    thresholds: FxHashMap<i64, Threshold>,
}

impl LossSoFar {
    /// One for each step, and one for after the last.
    pub fn define(
        blocks: &[BlockRows],
        steps: &[Step],
        loss: &Loss,
        out: &mut Writer,
    ) -> Result<Vec<Self>> {
        let costs = |step: &Step| -> Vec<Term> {
            let visit = step.vertex.map(|vertex| step.graph.edge_count() + vertex.index());
            let columns = step.edges.iter().map(|edge| edge.index()).chain(visit);
            columns.filter_map(|column| loss.term(blocks, step.block, column)).collect()
        };
        let (mut all, mut most) = (Vec::<Self>::new(), 0);
        for mut terms in [Vec::new()].into_iter().chain(steps.iter().map(costs)) {
            // Until the second loop, `within_total` only says that the number is `most` at most.
            let mut bound: Sum =
                all.last().map(|earlier| earlier.within_total).into_iter().collect();
            terms.iter().for_each(|&(cost, literal)| bound.add(cost.into(), !literal));
            let bound = out.sum(&bound)?;
            most += terms.iter().map(|&(cost, _)| cost).sum::<i64>();
            terms.extend(all.last().iter().flat_map(|earlier| &earlier.bits));
            let (bits, growth) = binary(&terms, most, bound, out)?;
            let within_total = out.sum(&Sum::of(bound).plus(1, growth.at_most))?;
            all.push(Self { bits, growth, within_total, thresholds: FxHashMap::default() });
        }
        let mut bound: Sum = all.iter().map(|it| it.growth.at_most).chain([loss.at_most]).collect();
        for (later, step) in all[1..].iter_mut().zip(steps).rev() {
            later.within_total = out.sum(&bound)?;
            bound = Sum::of(later.within_total).plus(1, later.growth.at_least);
            costs(step).into_iter().for_each(|(cost, literal)| bound.add(cost.into(), literal));
        }
        Ok(all)
    }

    /// That the number is at least `value`.
    pub fn reaches(&mut self, value: i64, out: &mut Writer) -> Result<Threshold> {
        if let Some(&known) = self.thresholds.get(&value) {
            return Ok(known);
        }
        let defined = Threshold::define(&self.bits, value, out)?;
        self.thresholds.insert(value, defined);
        Ok(defined)
    }

    pub fn ids(&self) -> impl Iterator<Item = ConstraintId> {
        self.thresholds.values().flat_map(|threshold| threshold.ids()).chain([self.within_total])
    }
}

/// What one step needs to know of the start and the door.
#[derive(Default)]
pub(super) struct Terminals {
    /// That each has its edge before the step. `None` if none of its edges is decided, or all.
    pub has_edge: [Option<Literal>; 2],
    /// The rows that carry that across the step, or refuse a wrong degree.
    pub hints: Vec<ConstraintId>,
}

impl Terminals {
    /// One for each step.
    pub fn define(blocks: &[BlockRows], steps: &[Step], out: &mut Writer) -> Result<Vec<Self>> {
        let mut all: Vec<_> = steps.iter().map(|_| Self::default()).collect();
        for side in 0..2 {
            let (mut decided, mut before) = (Vec::new(), None::<Threshold>);
            for (step, this) in steps.iter().zip(&mut all) {
                let (rows, terminal, count) =
                    (&blocks[step.block], step.terminals()[side], decided.len());
                this.has_edge[side] = before.map(|it| it.reached);
                let edges = step.edges.iter().filter(|&&edge| step.touches(edge, terminal));
                decided.extend(edges.map(|edge| (1, rows.column(edge.index()))));
                if decided.len() == count {
                    continue;
                }
                let degree = rows.degrees[terminal];
                let after = (!step.completes[side])
                    .then(|| Threshold::define(&decided, 1, out))
                    .transpose()?;
                let some_edge = after.map_or(degree.at_least, |it| it.if_true);
                this.hints.extend([degree.at_most].into_iter().chain(after.map(|it| it.if_false)));
                match before {
                    None => this.hints.push(some_edge),
                    Some(before) => {
                        let keeps = after.map(|it| [before.if_true, it.if_false]);
                        let sums = [[before.if_true, degree.at_most], [before.if_false, some_edge]];
                        for ids in sums.into_iter().chain(keeps) {
                            this.hints.push(out.sum(&ids.into_iter().collect())?);
                        }
                    }
                }
                before = after;
                if after.is_none() {
                    decided.clear();
                }
            }
        }
        Ok(all)
    }
}
