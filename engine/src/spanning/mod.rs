//! A *spanning* walk, which visits every vertex: a Hamiltonian path, or a tour whose start was split.
//!
//! That no vertex may be left out forces edges, and makes narrow parts of the graph cheap to solve.
//! The two take turns until they have the walk, a contradiction, or a [`Core`] that is left to SAT.

mod core;
mod elimination;
mod forced;
mod pieces;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::core::Core;
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph};
use crate::halt::{Result, started};
use crate::sat::Choice;
use forced::Forced;
use pieces::Pieces;

pub(crate) enum Outcome {
    Walk(Vec<Edge>),
    NoWalk,
    Open(Box<Core>),
}

/// The work on one graph of single moves.
pub(crate) struct Spanning<'a> {
    graph: &'a Graph,
    forced: Option<Forced>,
    pieces: Option<Pieces>,
}

impl<'a> Spanning<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, forced: None, pieces: None }
    }

    pub fn bytes(&self) -> u64 {
        self.pieces.as_ref().map_or(0, |pieces| pieces.bytes as u64)
    }

    /// After the end of a turn it goes on.
    pub fn reduce(&mut self, budget: &Budget) -> Result<Outcome> {
        let graph = self.graph;
        if self.forced.is_none() {
            self.forced = Forced::of(graph, &mut Pace::new(budget))?;
        }
        while let Some(forced) = &self.forced {
            if let Some(walk) = forced.walk(graph) {
                return Ok(Outcome::Walk(walk));
            }
            let pieces = started(&mut self.pieces, || Pieces::new(graph, forced, budget))?;
            if !pieces.fill(budget)? {
                break;
            }
            let pace = &mut Pace::new(budget);
            let mut choices = pieces.choices(pace)?;
            let is_new = |&(edge, _): &(Edge, bool)| forced.values[edge].is_none();
            let facts: Vec<_> = choices.iter().flat_map(unanimous).filter(is_new).collect();
            // With fewer edges, more of the graph may be narrow.
            let is_worth_a_round =
                facts.len() * budget.params.least_piece_yield > graph.edge_count();
            self.forced = forced.clone().with(graph, facts, pace)?;
            self.pieces = None;
            if let Some(forced) = self.forced.as_ref().filter(|it| it.walk(graph).is_none())
                && !is_worth_a_round
            {
                choices.retain(|choice| choice.edges.len() >= budget.params.least_piece);
                return Ok(Outcome::Open(Box::new(Core::new(graph, forced, &choices))));
            }
        }
        Ok(Outcome::NoWalk)
    }
}

/// The edges on which all ways agree, and whether they take them.
fn unanimous(Choice { edges, ways }: &Choice) -> impl Iterator<Item = (Edge, bool)> {
    let agreed =
        (0..edges.len()).filter(|&place| ways.iter().all(|way| way[place] == ways[0][place]));
    agreed.map(|place| (edges[place], ways[0][place]))
}
