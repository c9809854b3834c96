//! [`Loss`]: the length of a walk, restated as a sum that must stay small.
//!
//! Give each vertex a price, and take that multiple of its degree row from the length. What is left
//! is a constant, less a cost for each edge or vertex that the walk takes or leaves against the sign
//! of its coefficient. Any prices give a true equation. Good ones leave a small total, which a
//! counter holds cheaply and which rules out most partial walks early.

use num_integer::Integer;

use super::bounds::AtLeast;
use super::presolve::BlockRows;
use super::sum::{ConstraintId, Sum, Term};
use super::writer::Writer;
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

/// Twice the price of each vertex, for each block.
pub(super) type Prices = Vec<Vec<i64>>;

pub(super) struct Loss {
    /// For each column of each block, its cost if it is true or, if negative, if it is false.
    costs: Vec<Vec<i64>>,
    /// The costs add up to this at most, and for an exact length to this.
    pub total: i64,
    pub at_most: ConstraintId,
    pub at_least: Option<ConstraintId>,
}

/// A [`Loss`] that is not yet derived, in half moves.
pub(super) struct Pricing {
    prices: Prices,
    costs: Vec<Vec<i64>>,
    pub total: i64,
    /// -1 if it counts up from the least that the terms can add up to, and not down from the most.
    sign: i64,
}

impl Pricing {
    pub fn new(blocks: &[BlockRows], length: Length, prices: Prices) -> Self {
        let mut wanted = 2 * i64::from(length.at_least.moves);
        let gains = blocks.iter().zip(&prices).map(|(rows, prices)| {
            let graph = &rows.block.graph;
            wanted -= prices[graph.start] + prices[graph.door];
            let edges = graph.edges().map(|edge| {
                2 * i64::from(graph.length(edge))
                    - graph.ends(edge).map(|end| prices[end]).iter().sum::<i64>()
            });
            let visit = |at| if graph.is_terminal(at) { 0 } else { 2 * prices[at] };
            edges.chain(graph.vertices().map(visit)).collect::<Vec<_>>()
        });
        let mut costs: Vec<_> = gains.collect();
        let total = |sign: i64| {
            costs.iter().flatten().map(|gain| (sign * gain).max(0)).sum::<i64>() - sign * wanted
        };
        let sign = if length.at_most.is_some() && total(-1) < total(1) { -1 } else { 1 };
        let total = total(sign);
        costs.iter_mut().flatten().for_each(|gain| *gain *= -sign);
        Self { prices, costs, total, sign }
    }

    /// `None`, after a contradiction, if no sum of the costs can be the total.
    pub fn derive(
        mut self,
        blocks: &[BlockRows],
        length: Length,
        out: &mut Writer,
    ) -> Result<Option<Loss>> {
        let unit = self.costs.iter().flatten().fold(0, |unit, cost| cost.gcd(&unit)).max(1);
        let mut restate = |id: ConstraintId, sign: i64| {
            let mut sum = Sum::default().plus(2, id);
            for (rows, prices) in blocks.iter().zip(&self.prices) {
                for (&degree, &price) in rows.degrees.iter().zip(prices) {
                    sum.add_equation((-sign * price).into(), degree);
                }
            }
            out.sum(&sum.over(unit.into()))
        };
        let long_enough = restate(length.at_least.id, 1)?;
        let (at_most, at_least) = match length.at_most.map(|id| restate(id, -1)).transpose()? {
            Some(short_enough) if self.sign < 0 => (short_enough, Some(long_enough)),
            short_enough => (long_enough, short_enough),
        };
        if self.total < 0 || at_least.is_some() && self.total % unit != 0 {
            out.sum(&at_least.into_iter().chain([at_most]).collect())?;
            return out.contradiction().map(|()| None);
        }
        self.costs.iter_mut().flatten().for_each(|cost| *cost /= unit);
        Ok(Some(Loss { costs: self.costs, total: self.total / unit, at_most, at_least }))
    }
}

impl Loss {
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
