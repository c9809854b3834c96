//! Dynamic programming over a decomposition of the graph, after Fieger, Balyo, Schulz and Schreiber,
//! "Finding Optimal Longest Paths by Dynamic Programming in Parallel" (SoCS 2019).
//!
//! A branch `Decomposition` is a binary tree over a block's edges. The table of a node holds each
//! way in which a walk can meet the node's boundary, with the lengths inside as a value of a
//! `Semiring`. Nothing is pruned, so the root's table tells of every walk.

mod acyclic;
mod anneal;
mod cost;
mod count;
mod decomposition;
mod draft;
mod heaviest;
mod join;
mod length_set;
mod length_tables;
mod semiring;
mod table;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use acyclic::Acyclic;
pub use count::below;
pub(crate) use count::{Sweep, count_walks, estimate_count, sample_walks};
pub(crate) use decomposition::Decomposition;
use heaviest::{ByLength, MaxPlus, Weighing};
pub(crate) use length_tables::LengthTables;
use tables::{Keep, Tables};

use crate::answer::{Answer, Decision};
use crate::budget::Budget;
use crate::graph::{Edge, Graph, Region};
use crate::halt::Result;
use crate::method::Method;
use crate::reason::Reason;

/// Whether the tables can keep the rules of `graph`. A state knows nothing of order and times, nor of
/// the edges that another node has taken.
pub fn suits(graph: &Graph) -> bool {
    !graph.requirements.are_timed() && graph.requirements.edges.iter().all(|group| group.len() <= 1)
}

/// Whether `graph` has a walk of `steps` moves, by its table of all lengths alone.
pub fn decide(graph: Graph, steps: u64, budget: &Budget) -> Result<Answer> {
    let Some(region) = Region::of(graph, budget)? else {
        return Ok(Answer::new(Method::Dp, Decision::No(Reason::Unreachable)));
    };
    let budget = &budget.without(region.graph.bytes());
    let blocks = region.blocks(budget)?;
    let mut tables = LengthTables::new(&blocks, 0, budget)?;
    tables.fill(budget)?;
    let decision = match tables.walk(steps, budget)? {
        Some(edges) => Decision::Yes(region.path(&edges)?),
        None => Decision::No(Reason::not_among(&tables.lengths(), steps)),
    };
    Ok(Answer { decision, method: Method::Dp, nodes: tables.states() })
}

/// The tables for a heaviest walk of one block, on their way to being filled.
pub(crate) trait HeaviestWalk: Send {
    /// The edges of the walk, or none if there is no walk. After the end of a turn, another call goes
    /// on from there.
    fn find(&mut self, budget: &Budget) -> Result<Vec<Edge>>;

    fn bytes(&self) -> u64;
}

/// With no table filled yet.
pub(crate) fn heaviest_walk<'a>(decomposition: Decomposition<'a>) -> Box<dyn HeaviestWalk + 'a> {
    let keep = Keep::Checkpoints { bytes_beside: 0 };
    match decomposition.graph.requirements.moves.clone() {
        Some(moves) => Box::new(Tables::new(decomposition, ByLength(moves), keep)),
        None => Box::new(Tables::new(decomposition, MaxPlus, keep)),
    }
}

impl<T: Weighing + Send> HeaviestWalk for Tables<'_, T> {
    fn find(&mut self, budget: &Budget) -> Result<Vec<Edge>> {
        self.fill(budget, drop)?;
        let total = self.total()?.and_then(|value| self.semiring.heaviest(value));
        total.map_or(Ok(Vec::new()), |total| budget.past_turn(|budget| self.walk(total, budget)))
    }

    fn bytes(&self) -> u64 {
        Tables::bytes(self) as u64
    }
}
