//! [`Loss`]: derives what a [`Pricing`] says.

use super::bounds::AtLeast;
use super::presolve::BlockRows;
use super::sum::{ConstraintId, Sum, Term};
use super::writer::Writer;
use crate::bounds::Pricing;
use crate::budget::Budget;
use crate::graph::Graph;
use crate::halt::Result;
use crate::lp::{LinearProgram, Variable};

/// What is assumed of the moves in all blocks together.
#[derive(Clone, Copy)]
pub(super) struct Length {
    pub at_least: AtLeast,
    /// That there are no more, if the length is exact.
    pub at_most: Option<ConstraintId>,
}

pub(super) struct Loss {
    /// For each column of each block, its cost if it is true or, if negative, if it is false.
    costs: Vec<Vec<i64>>,
    /// The costs add up to this at most, and for an exact length to this.
    pub total: i64,
    pub at_most: ConstraintId,
    pub at_least: Option<ConstraintId>,
}

impl Loss {
    /// `None`, after a contradiction, if no sum of the costs can be the total.
    pub fn derive(
        pricing: &Pricing,
        blocks: &[BlockRows],
        length: Length,
        out: &mut Writer,
    ) -> Result<Option<Self>> {
        let mut restate = |id: ConstraintId, sign: i64| {
            let mut sum = Sum::default().plus(2, id);
            for (rows, prices) in blocks.iter().zip(&pricing.prices) {
                for (&degree, &price) in rows.degrees.iter().zip(prices) {
                    sum.add_equation((-sign * price).into(), degree);
                }
            }
            out.sum(&sum.over(pricing.unit.into()))
        };
        let long_enough = restate(length.at_least.id, 1)?;
        let (at_most, at_least) = match length.at_most.map(|id| restate(id, -1)).transpose()? {
            Some(short_enough) if pricing.counts_up => (short_enough, Some(long_enough)),
            short_enough => (long_enough, short_enough),
        };
        if !pricing.is_possible(at_least.is_some()) {
            return out.refute(&at_least.into_iter().chain([at_most]).collect()).map(|()| None);
        }
        Ok(Some(Self { costs: pricing.costs.clone(), total: pricing.total(0), at_most, at_least }))
    }

    /// What a column of the `block`-th block costs if it has `value`.
    pub fn cost(&self, block: usize, column: Variable, value: bool) -> i64 {
        (self.costs[block][column] * if value { 1 } else { -1 }).max(0)
    }

    /// The cost of a column, with the literal that incurs it. `None` if it is free.
    pub fn term(&self, blocks: &[BlockRows], block: usize, column: Variable) -> Option<Term> {
        let cost = self.costs[block][column];
        (cost != 0).then(|| (cost.abs(), blocks[block].column(column).being(cost > 0)))
    }
}

/// The prices that leave the least total: the duals of the longest fractional choice of edges with
/// the right degrees. They are multiples of a half.
pub(super) fn best_prices(graph: &Graph, budget: &Budget) -> Result<Vec<i64>> {
    let columns = graph.edge_count() + graph.vertex_count();
    budget.afford(500 * columns as u64)?;
    let mut program = LinearProgram::new(vec![[0, 1]; columns]);
    for vertex in graph.vertices() {
        let edges = graph.incident(vertex).iter().map(|edge| (edge.index() as u32, 1));
        match graph.is_terminal(vertex) {
            true => program.add_row(edges.collect(), [1, 1]),
            false => {
                let visit = (graph.edge_count() + vertex.index()) as u32;
                program.add_row(edges.chain([(visit, -2)]).collect(), [0, 0]);
            }
        }
    }
    let lengths = graph.edges().map(|edge| graph.length(edge).into());
    program.set_costs(lengths.chain(graph.vertices().map(|_| 0.0)).collect());
    program.solve(f64::NEG_INFINITY, 20 * columns as u64, budget)?;
    let most = 2.0 * f64::from(graph.most_moves());
    Ok(program.duals().iter().map(|dual| (2.0 * dual).round().clamp(-most, most) as i64).collect())
}
