//! Turns every kind of end into the one question that the methods know: a simple path between two
//! different vertices. The paths are mapped back, and verified on the graph that the user gave.
//!
//! [`open`] has the walks that end elsewhere than they begin, and [`tours`] those that come back. Both
//! see only which vertices are neighbours, and [`rules`] adds the rest.

mod open;
mod parts;
mod reason;
mod rules;
#[cfg(test)]
mod tests;
mod tours;

use std::ops::RangeInclusive;

use tempter_engine::{self as engine, Point, colour_from};

use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Door, Graph, Place, Start, Vertex, Walk, WalkError};
pub(crate) use parts::Parts;
use reason::Coverage;
pub(crate) use reason::reason_without_parts;
pub(crate) use tours::standardise;

/// In the place of an origin, or of a vertex's new number: there is none.
const NONE: u32 = u32::MAX;

/// The engine's graph, whose simple paths from its start to its door stand for walks of a [`Graph`].
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub graph: engine::Graph,
    pub reduction: Reduction,
}

/// The way back from the paths of a [`Part`] to the user's walks.
#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    /// The user's vertex that each one stands for, or [`NONE`].
    origins: Vec<u32>,
    /// A path has this many more edges than its walk.
    shift: u64,
    pub graph: Graph,
    /// The lengths of the walks that it stands for. Its other paths mean nothing.
    pub lengths: RangeInclusive<u64>,
    coverage: Coverage,
}

impl Reduction {
    /// With no vertex yet.
    fn empty(graph: &Graph, lengths: RangeInclusive<u64>, coverage: Coverage) -> Self {
        Self { origins: Vec::new(), shift: 0, graph: graph.clone(), lengths, coverage }
    }

    fn add(&mut self, origin: Option<Vertex>) -> engine::Vertex {
        self.origins.push(origin.map_or(NONE, |vertex| vertex.0));
        engine::Vertex::new(self.origins.len() - 1)
    }

    /// Adds a vertex for each of `origins`, and gives the table of their numbers.
    fn add_all(&mut self, origins: impl Iterator<Item = Vertex>) -> Vec<engine::Vertex> {
        let mut numbers = vec![engine::Vertex::default(); self.graph.vertex_bound()];
        origins.for_each(|origin| numbers[origin.index()] = self.add(Some(origin)));
        numbers
    }

    /// Joins the vertices that were added, and imposes the rules.
    fn into_part(
        self,
        edges: Vec<[engine::Vertex; 2]>,
        [start, door]: [engine::Vertex; 2],
        is_directed: bool,
        budget: &Budget,
    ) -> Result<Part, Stop> {
        let edges = if is_directed { self.arcs(edges, [start, door]) } else { edges };
        budget.afford(engine::Region::bytes_for(self.origins.len() as u64, edges.len() as u64))?;
        let mut graph = engine::Graph::between(self.origins.len(), edges, start, door);
        let (ends, is_tour) = (self.graph.ends(), self.graph.ends().is_tour());
        graph.is_directed = is_directed;
        let is_free = [
            ends.start == Start::Any && ends.doors().len() < 2 && !is_tour,
            ends.door == Door::Any,
        ];
        graph.is_free = is_free.map(|it| it && self.covers_all());
        graph.is_split = is_free == [true; 2] || is_tour && self.fewest_steps() > 2;
        if self.graph.has_visits() {
            graph.requirements = self.requirements(&graph);
        }
        if self.fewest_steps() == 2 {
            graph.requirements.edges.extend(self.no_way_back(&graph));
        }
        if self.graph.weights().is_some() {
            let gain =
                |edge| self.origins_of(&graph, edge).map_or(0, |(a, b)| self.graph.gain(a, b));
            let weights = graph.edges().map(gain).collect();
            graph = graph.with_weights(weights);
            graph.requirements.moves = self.moves().filter(|_| graph.is_weighted());
        }
        Ok(Part { graph: self.drawn(graph), reduction: self })
    }

    /// On a grid, a vertex that has no origin is drawn in the first cell.
    fn drawn(&self, graph: engine::Graph) -> engine::Graph {
        let cells =
            graph.vertices().map_while(|at| self.graph.cell(self.origin(at).unwrap_or_default()));
        let points: Vec<_> =
            cells.map(|cell| Point { row: cell.row, column: cell.column }).collect();
        if points.is_empty() { graph } else { graph.with_points(points) }
    }

    /// The edges that a path may have, unless every walk has a length that is asked for.
    fn moves(&self) -> Option<RangeInclusive<u32>> {
        let usual = if self.graph.ends().is_tour() { 3 } else { 1 };
        let is_narrower =
            *self.lengths.start() > usual || *self.lengths.end() < self.graph.steps_over_all();
        is_narrower.then(|| self.path_lengths())
    }

    /// The edges of the paths that stand for walks.
    pub fn path_lengths(&self) -> RangeInclusive<u32> {
        let edges = |&steps| self.length(steps).try_into().unwrap_or(u32::MAX);
        edges(self.lengths.start())..=edges(self.lengths.end())
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.origins[..]) as u64
    }

    /// The edges of the path that stands for a walk of `steps` moves.
    pub fn length(&self, steps: u64) -> u64 {
        steps.saturating_add(self.shift)
    }

    /// The moves of the walk that a path of `length` edges stands for. `None` if there is none.
    pub fn steps(&self, length: u64) -> Option<u64> {
        length.checked_sub(self.shift).filter(|steps| self.lengths.contains(steps))
    }

    /// The user's vertex that `vertex` stands for. `None` for one that was added.
    pub fn origin(&self, vertex: engine::Vertex) -> Option<Vertex> {
        Some(Vertex(self.origins[vertex])).filter(|origin| origin.0 != NONE)
    }

    /// The same, as text refers to it.
    pub fn place(&self, vertex: engine::Vertex) -> Option<Place> {
        let origin = self.origin(vertex)?;
        Some(self.graph.cell(origin).map_or(Place::Number(origin.0), Place::Cell))
    }

    /// Whether it has a path for every walk of every length, so that its bounds hold for them.
    pub fn covers_all(&self) -> bool {
        self.coverage == Coverage::All
    }

    /// A shorter path is no walk.
    pub fn fewest_steps(&self) -> u64 {
        if self.graph.ends().is_tour() { 3.min(*self.lengths.start()) } else { 1 }
    }

    /// The path that stands for `walk`, if the graph has one start and one door.
    pub fn path(&self, walk: &Walk) -> Option<Vec<engine::Vertex>> {
        self.graph.ends().pair()?;
        let mut numbers = vec![0u32; self.graph.vertex_bound()];
        (0..).zip(&self.origins).for_each(|(number, &origin)| numbers[origin as usize] = number);
        Some(walk.vertices(&self.graph).map(|at| engine::Vertex(numbers[at.index()])).collect())
    }

    /// The walk that a path from the start to the door stands for, verified on the user's graph.
    pub fn walk(&self, path: &[engine::Vertex]) -> Result<Walk, WalkError> {
        let mut vertices = Vec::with_capacity(path.len());
        vertices.extend(path.iter().filter_map(|&at| self.origin(at)));
        standardise(&mut vertices, &self.graph);
        let steps = single(&self.lengths).unwrap_or(vertices.len().saturating_sub(1) as u64);
        Walk::along(&self.graph, steps, vertices)
    }
}

/// For some vertices 0 or 1, such that every move changes colour.
type Colouring = Vec<Option<u8>>;

/// Colours all that can be reached from `roots`. The first root has 0. `None` if they reach an odd cycle.
fn colours(
    graph: &Graph,
    roots: impl IntoIterator<Item = Vertex>,
    budget: &Budget,
) -> Result<Option<Colouring>, SolveError> {
    let convert = |vertex: Vertex| engine::Vertex(vertex.0);
    let links =
        |here: engine::Vertex| graph.neighbours(Vertex(here.0)).map(move |it| (convert(it), true));
    Ok(colour_from(graph.vertex_bound(), roots.into_iter().map(convert), links, budget)?)
}

pub(crate) fn is_bipartite(graph: &Graph, budget: &Budget) -> Result<bool, SolveError> {
    Ok(colours(graph, graph.vertices(), budget)?.is_some())
}

/// What the paths of the [`Parts`] must be good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A length has a walk exactly if some part has a path for it.
    Decide,
    /// The same, where other lengths help too. The two ends of a tour have like edges, and a free end
    /// keeps both colours.
    Compare,
    /// Each walk is one path of one part.
    Count,
}

fn single(range: &RangeInclusive<u64>) -> Option<u64> {
    (range.start() == range.end()).then_some(*range.start())
}
