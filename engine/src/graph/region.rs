//! [`Region`]: the vertices that matter.

use itertools::Itertools;

use super::chain::Chain;
use super::{Block, Colouring, Edge, Graph, UNREACHED, Vertex, Way};
use crate::budget::{Budget, Pace};
use crate::halt::{Halt, Result};
use crate::params::Params;

/// The part of a graph of single moves that lies on some walk, with the facts that methods may use.
pub struct Region {
    /// That part.
    pub graph: Graph,
    /// Whether it holds only the walks of up to some length, because the rest was out of their reach.
    pub is_partial: bool,
    /// The given graph's vertex for each of the region's, ascending.
    origins: Vec<Vertex>,
    pub(crate) colouring: Option<Colouring>,
    /// Whether it is drawn on a grid, and so has faces.
    pub(crate) is_grid: bool,
}

impl Region {
    /// The memory of the region of a graph of this size, with the tables that all methods share.
    pub fn bytes_for(vertices: u64, edges: u64) -> u64 {
        50 * vertices + 30 * edges
    }

    /// The region of `graph`, or `None` if that plainly has no walk.
    pub fn of(graph: Graph, budget: &Budget) -> Result<Option<Self>> {
        budget.afford(graph.bytes())?;
        // A directed walk can use only what the start leads to, and what leads to the door.
        let mut is_between = Vec::new();
        if graph.is_directed {
            let before = graph.distances(Way::From, &[graph.start], budget)?;
            let after = graph.distances(Way::To, &[graph.door], budget)?;
            is_between.extend(before.into_iter().zip(after).map(|(a, b)| a.max(b) != UNREACHED));
        }
        let is_open =
            |edge| !graph.is_directed || graph.ends(edge).iter().all(|&end| is_between[end]);
        let Some(chain) = Chain::find(&graph, is_open, budget)? else { return Ok(None) };
        let (mut pace, mut origins) = (Pace::new(budget), Vec::new());
        for vertex in graph.vertices() {
            pace.spend(3)?;
            origins.extend(chain.passes(vertex).then_some(vertex));
        }
        drop(chain);
        let graph = match origins.len() < graph.vertex_count() {
            true => graph.induced(&origins, [graph.start, graph.door]),
            false => graph,
        };
        if graph.requirements.edges.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        let is_grid = graph.is_grid();
        let colouring =
            if is_grid { Some(Colouring::of_grid(&graph)) } else { Colouring::of(&graph, budget)? };
        Ok(Some(Self { graph, is_partial: false, origins, colouring, is_grid }))
    }

    /// A region that holds every walk of up to `steps` moves, and a shortest one. Such a walk covers
    /// both the distance of each of its vertices from the start and the distance to the door.
    pub fn within_reach(graph: Graph, steps: u64, budget: &Budget) -> Result<Option<Self>> {
        let Some(whole) = Self::of(graph, budget)? else { return Ok(None) };
        let graph = &whole.graph;
        // A walk of half the vertices can reach too many of them for the two searches to pay.
        if steps >= graph.vertex_count() as u64 / 2 {
            return Ok(Some(whole));
        }
        let from_start = graph.distances(Way::From, &[graph.start], budget)?;
        let to_door = graph.distances(Way::To, &[graph.door], budget)?;
        let most = from_start[graph.door].max(steps as u32).min(UNREACHED - 1);
        let near =
            graph.vertices().filter(|&at| from_start[at] + to_door[at] <= most).collect_vec();
        if near.len() == graph.vertex_count() {
            return Ok(Some(whole));
        }
        // A required place that is out of reach still counts for longer walks.
        let Some(part) = Self::of(graph.induced(&near, [graph.start, graph.door]), budget)? else {
            return Ok(Some(whole));
        };
        let origins = part.origins.iter().map(|&at| whole.origins[near[at]]).collect();
        Ok(Some(Self { is_partial: true, origins, ..part }))
    }

    /// Whether it is more passages than open floor.
    pub(crate) fn is_narrow(&self, params: &Params) -> bool {
        let added: usize = self.graph.free_ends().map(|end| self.graph.degree(end)).sum();
        let edges = self.graph.edge_count().saturating_sub(added);
        (edges as f64) < params.narrow_density * self.graph.vertex_count() as f64
    }

    /// Whether all walks are even or all are odd, because every move changes colour.
    pub(crate) fn has_parity(&self) -> bool {
        let Graph { start, door, .. } = self.graph;
        self.colouring.as_ref().is_some_and(|it| it.parity_between(start, door).is_some())
    }

    /// The blocks that every walk crosses, in order.
    pub fn blocks(&self, budget: &Budget) -> Result<Vec<Block>> {
        Block::split(&self.graph, |_| true, budget)
    }

    /// The vertex of the given graph that `vertex` of the region is.
    pub fn origin(&self, vertex: Vertex) -> Vertex {
        self.origins[vertex]
    }

    /// The region's edges along `path`, a walk of the given graph.
    pub(crate) fn edges_along(&self, path: &[Vertex]) -> Result<Vec<Edge>> {
        let mut here = self.graph.start;
        let step = |&origin: &Vertex| {
            let (edge, next) =
                self.graph.exits(here).find(|&(_, at)| self.origins[at] == origin)?;
            here = next;
            Some(edge)
        };
        let edges: Option<_> = path.iter().skip(1).map(step).collect();
        edges.ok_or_else(|| Halt::internal("a walk leaves the region"))
    }

    /// The given graph's vertices along `edges`, which must be a walk of the region in any order.
    pub(crate) fn path(&self, edges: &[Edge]) -> Result<Vec<Vertex>> {
        Ok(self.graph.path(edges)?.into_iter().map(|at| self.origins[at]).collect())
    }
}
