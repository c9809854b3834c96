//! Rounds the relaxation's solution without loss, or finds the parity cuts that prevent it.
//!
//! A column with a reduced cost keeps its value. Choosing the others so that each vertex has its
//! two edges or none is to find a [`Factor`], and the blossoms that prevent one are parity cuts.
//!
//! This is what pairs up vertices that the relaxation visits by halves, however far apart. Cuts
//! around the current solution would only chase each from one place to the next.

use super::parity;
use super::relaxation::{Cut, Relaxation, visit_column};
use super::tolerance::NEGLIGIBLE_COST;
use crate::budget::Pace;
use crate::graph::{Blossom, Edge, Factor};
use crate::halt::Result;

/// Rounds the current solution, starting from the `used` edges. Unless it gives cuts, those are then a
/// walk and some cycles. The cuts together rule out the solutions that agree in the columns that were kept.
///
/// The columns of a priced cut are kept with probability `strictness`, since changing them may or may
/// not cost something. So are all `frozen` edges.
pub(super) fn round(
    relaxation: &Relaxation,
    used: &mut [bool],
    strictness: f64,
    frozen: &[Edge],
    pace: &mut Pace,
) -> Result<Vec<Cut>> {
    let graph = relaxation.graph;
    pace.spend(20 * graph.vertex_count())?;
    let mut free = free_columns(relaxation, strictness);
    frozen.iter().for_each(|edge| free[edge.index()] = false);
    let is_optional = |vertex| free[visit_column(graph, vertex) as usize];
    let is_shut = |vertex| !is_optional(vertex) && relaxation.visits(vertex) <= 0.5;
    let is_free: Vec<bool> = graph
        .edges()
        .map(|edge| free[edge.index()] && !graph.ends(edge).into_iter().any(is_shut))
        .collect();

    let kept = graph.edges().filter(|&edge| !free[edge.index()] && relaxation.usage(edge) > 0.5);
    let preferred = graph.edges().filter(|&edge| is_free[edge] && used[edge]);
    let mut factor = Factor::new(graph, kept.chain(preferred), pace)?;
    let may_skip = |vertex| is_optional(vertex) || is_shut(vertex);
    let blossoms = factor.complete(|edge| is_free[edge], may_skip, pace)?.blossoms;

    graph.edges().for_each(|edge| used[edge] = factor.uses(edge));
    // The cut says that some node of the blossom has its mate outside.
    let cut = |blossom: &Blossom| {
        let members = factor.members(blossom);
        let is_chosen =
            |edge| if is_free[edge] { factor.straddles(blossom, edge) } else { used[edge] };
        let is_inside = |vertex| members.contains(&vertex);
        parity::cut_around(graph, members.iter().copied(), is_inside, is_chosen)
    };
    Ok(blossoms.iter().filter_map(cut).collect())
}

fn free_columns(relaxation: &Relaxation, strictness: f64) -> Vec<bool> {
    let lp = &relaxation.lp;
    let is_free = |at| relaxation.is_free(at) && lp.reduced_costs()[at].abs() < NEGLIGIBLE_COST;
    let mut free: Vec<bool> = (0..lp.column_count()).map(is_free).collect();
    let mut random = relaxation.random(lp.pivots);
    for (terms, dual) in relaxation.cuts() {
        if dual.abs() > NEGLIGIBLE_COST && random.f64() < strictness {
            terms
                .iter()
                .for_each(|&(at, _)| free[at as usize] &= relaxation.is_fractional(at as usize));
        }
    }
    free
}
