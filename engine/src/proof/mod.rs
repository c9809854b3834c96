//! Proofs in cutting planes, which VeriPB checks against a plain [`Model`] of the graph.
//! `docs/proofs.md` explains the model and each step.
//!
//! `auto` first finds the verdict, and names the method that showed it. This module then derives the
//! verdict, beginning with that method. [`refutation`] is where to start reading, and only
//! [`writer`] knows the format.
#![allow(rustdoc::private_intra_doc_links)]

mod bounds;
mod cases;
mod cdcl;
mod congruence;
mod cuts;
mod dead_ends;
mod definition;
mod distance;
mod loss;
mod model;
mod presolve;
mod refutation;
mod replay;
mod sum;
mod sweep;
#[cfg(test)]
mod tests;
mod writer;

use crate::budget::Budget;
use crate::graph::{MOST_WEIGHT, Vertex, Weight};
use crate::halt::{Result, invariant};
use crate::method::Method;
use bounds::AtLeast;
pub use model::{Goal, Model};
use refutation::{Refutation, Strategy};
use sum::{Equation, Sum};
pub use writer::Output;
use writer::{Conclusion, Writer};

/// What is to be proved about a [`Model`], and how it was found.
#[derive(Clone, Copy, Debug)]
pub struct Finding<'a> {
    /// For [`Goal::Longest`], a longest walk if there is any. Otherwise the model has no solution.
    pub longest: Option<&'a [Vertex]>,
    /// The method of `auto` that gave the NO, or the bound.
    pub method: Method,
    /// For the random choices of branch and cut.
    pub seed: u64,
}

/// The memory of a model's graph and one presolve of it, for a graph of this size.
pub fn bytes_for(vertices: u64, edges: u64) -> u64 {
    400 * vertices + 200 * edges
}

/// Writes the proof of a finding to `output`.
///
/// # Errors
///
/// At a limit; and [`Halt::Internal`](crate::Halt::Internal) if the finding is false.
pub fn prove(
    model: &Model,
    finding: Finding,
    output: &mut dyn Output,
    budget: &Budget,
) -> Result<()> {
    prove_by(Strategy::for_method(finding.method, model), model, finding, output, budget)
}

fn prove_by(
    strategies: &[Strategy],
    model: &Model,
    finding: Finding,
    output: &mut dyn Output,
    budget: &Budget,
) -> Result<()> {
    let (graph, mut out) = (&model.graph, Writer::new(output, model)?);
    let budget = &budget.without(model.bytes());
    let refute = |id, weight: Weight, at_most, longest, out: &mut Writer| {
        if !graph.is_weighted() && !(1..=graph.edge_count() as Weight).contains(&weight) {
            return out.contradiction();
        }
        let at_least = AtLeast { id, weight };
        Refutation { model, at_least, at_most, longest, seed: finding.seed, budget }
            .run(strategies, out)
    };
    let moves = |moves: u64| moves.min(MOST_WEIGHT as u64) as Weight;
    match (model.goal, finding.longest) {
        (Goal::Length(length), _) => {
            let row = Equation::ending_at(model.last_id());
            refute(row.at_least, moves(length), Some(row.at_most), None, &mut out)?;
            out.conclude(Conclusion::Unsatisfiable, [])
        }
        (Goal::Longest { least, .. }, None) => {
            match least {
                ..=1 if model.is_plain() => {
                    dead_ends::refute_cut_off(model, &vec![None; graph.edge_count()], &mut out)?
                }
                ..=1 => {
                    // Every walk has an edge, and weighs as much as all that are negative or more.
                    let terms = graph.edges().map(|edge| (graph.weight(edge), model.edge(edge)));
                    let lightest = graph.weight_range()[0];
                    refute(out.follows(terms, lightest)?, lightest, None, None, &mut out)?
                }
                _ => refute(model.last_id(), moves(least), None, None, &mut out)?,
            }
            out.conclude(Conclusion::Optimum(None), [])
        }
        (Goal::Longest { shift, .. }, Some(path)) => {
            let edges = graph.edges_along(path);
            invariant!(edges.len() + 1 == path.len(), "a walk leaves the model");
            let (edges, length) = (graph.check_walk(&edges)?, graph.total_weight(&edges));
            let solution = model.solution(&edges);
            let better = out.solution(model.deciding(&edges, solution.clone()))?;
            let longer = out.sum(&Sum::of(better).plus(shift.into(), model.start_row()))?;
            refute(longer, length + 1, None, Some(&graph.mark(&edges)), &mut out)?;
            out.conclude(Conclusion::Optimum(Some(length - moves(shift))), solution)
        }
    }
}
