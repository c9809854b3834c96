//! Turns every kind of end into the one question that the methods know: a simple path between two
//! different vertices. The paths are mapped back, and verified on the graph that the user gave.
//!
//! [`open`] has the walks that end elsewhere than they begin, and [`tours`] those that come back.

mod colouring;
mod open;
mod reason;
#[cfg(test)]
mod tests;
mod tours;

use std::ops::RangeInclusive;

use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Cell, Graph, Vertex, Walk, WalkError};
use reason::Coverage;
pub(crate) use reason::reason_without_parts;
use tours::Tours;
pub(crate) use tours::standardise;

/// In the place of an origin, or of a vertex's new number: there is none.
const NONE: u32 = u32::MAX;

/// A plain graph whose simple paths from `start` to `door` stand for walks of a [`Graph`].
#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    pub vertex_count: u32,
    /// Without loops or repeats.
    pub edges: Vec<[u32; 2]>,
    pub start: u32,
    pub door: u32,
    /// The user's vertex that each one stands for, or [`NONE`].
    origins: Vec<u32>,
    /// A path has this many more edges than its walk.
    shift: u64,
    graph: Graph,
    /// The one T that it was made for, if any.
    steps: Option<u64>,
    coverage: Coverage,
}

impl Reduction {
    /// One graph that has a path of [`length(T)`](Self::length) exactly if `graph` has a walk of T
    /// moves. Given `steps`, that holds for this T alone; otherwise for each T that
    /// [`steps`](Self::steps) gives.
    pub fn of(graph: &Graph, steps: Option<u64>, budget: &Budget) -> Result<Self, SolveError> {
        let range = steps.map_or(0..=u64::MAX, |steps| steps..=steps);
        let mut parts = Parts::new(graph, range, Purpose::Decide);
        let first = parts.next(budget)?;
        let mut next = parts.next(budget)?;
        let mut whole = Self::empty(graph, steps, Coverage::Some);
        [whole.start, whole.door] = [(); 2].map(|()| whole.add(None));
        match first {
            Some(only) if next.is_none() => return Ok(only),
            Some(first) => whole.add_in_parallel(&first),
            None => {}
        }
        while let Some(part) = next {
            budget.afford(2 * (whole.bytes() + part.bytes()))?;
            if whole.edges.len() + part.edges.len() > Graph::MAX_EDGES as usize {
                return Err(Stop::Memory.into());
            }
            whole.add_in_parallel(&part);
            next = parts.next(budget)?;
        }
        Ok(whole)
    }

    /// As [`of`](Self::of), for a formula that a proof rests on. It uses T only where it must: tours
    /// of any length take a copy of the graph for each vertex, and a T of 0 would pass for a walk.
    pub fn unpruned(
        graph: &Graph,
        steps: Option<u64>,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let ends = graph.ends();
        let is_needed = |&steps: &u64| ends.pair().is_none() && (ends.is_tour() || steps == 0);
        Self::of(graph, steps.filter(is_needed), budget)
    }

    /// The caller adds the vertices, and sets both ends.
    fn empty(graph: &Graph, steps: Option<u64>, coverage: Coverage) -> Self {
        let (edges, origins, graph) = (Vec::new(), Vec::new(), graph.clone());
        Self {
            vertex_count: 0,
            edges,
            start: 0,
            door: 0,
            origins,
            shift: 0,
            graph,
            steps,
            coverage,
        }
    }

    fn add(&mut self, origin: Option<Vertex>) -> u32 {
        self.origins.push(origin.map_or(NONE, |vertex| vertex.0));
        self.vertex_count += 1;
        self.vertex_count - 1
    }

    /// Joins a copy of `part` to both ends. A path that enters it can only leave by its door.
    fn add_in_parallel(&mut self, part: &Self) {
        let first = self.vertex_count;
        self.origins.extend(&part.origins);
        self.vertex_count += part.vertex_count;
        self.edges.extend(part.edges.iter().map(|edge| edge.map(|end| first + end)));
        self.edges.extend([[self.start, first + part.start], [first + part.door, self.door]]);
        self.shift = part.shift + 2;
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.edges[..]) + size_of_val(&self.origins[..])) as u64
    }

    /// The edges of the path that stands for a walk of `steps` moves.
    pub fn length(&self, steps: u64) -> u64 {
        steps.saturating_add(self.shift)
    }

    /// The moves of the walk that a path of `length` edges stands for. `None` if it is too short
    /// to be one.
    pub fn steps(&self, length: u64) -> Option<u64> {
        length.checked_sub(self.shift).filter(|&steps| steps >= self.graph.ends().fewest_steps())
    }

    /// The user's vertex that `vertex` stands for. `None` for one that was added.
    pub fn origin(&self, vertex: u32) -> Option<Vertex> {
        self.origins.get(vertex as usize).copied().filter(|&origin| origin != NONE).map(Vertex)
    }

    /// Whether it has a path for every walk of every length, so that its bounds hold for them.
    pub fn covers_all(&self) -> bool {
        self.coverage == Coverage::All
    }

    pub fn fewest_steps(&self) -> u64 {
        self.graph.ends().fewest_steps()
    }

    /// On a grid, where each vertex lies. An added one is put in the first cell.
    pub fn cells(&self) -> Option<impl Iterator<Item = Cell>> {
        let cell = |number| self.graph.cell(self.origin(number).unwrap_or_default());
        self.graph.size().map(|_| (0..self.vertex_count).filter_map(cell))
    }

    /// The path that stands for `walk`, if the graph has one start and one door.
    pub fn path(&self, walk: &Walk) -> Option<impl Iterator<Item = u32>> {
        let number =
            |vertex: Vertex| self.origins.partition_point(|&origin| origin < vertex.0) as u32;
        self.graph.ends().pair().map(|_| walk.vertices(&self.graph).map(number))
    }

    /// The walk that a path from `start` to `door` stands for, verified on the user's graph.
    pub fn walk(&self, path: impl IntoIterator<Item = u32>) -> Result<Walk, WalkError> {
        let mut vertices: Vec<_> = path.into_iter().filter_map(|at| self.origin(at)).collect();
        if self.graph.ends().is_tour() {
            standardise(&mut vertices, self.graph.ends().fixed_start());
        }
        let steps = self.steps.unwrap_or(vertices.len().saturating_sub(1) as u64);
        Walk::along(&self.graph, steps, vertices)
    }
}

/// What the paths of the [`Parts`] must be good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A length has a walk exactly if some part has a path for it.
    Decide,
    /// Each walk is one path of one part.
    Count,
}

/// Reductions that together hold the walks whose lengths are in a range. Only tours need more than
/// one. They are made one by one, as there may be as many as the graph has vertices.
pub(crate) struct Parts {
    graph: Graph,
    /// A piece of `graph` that is known to hold all those walks.
    piece: Option<Graph>,
    range: RangeInclusive<u64>,
    purpose: Purpose,
    state: State,
}

enum State {
    Fresh,
    Tours(Tours),
    Over,
}

impl Parts {
    pub fn new(graph: &Graph, range: RangeInclusive<u64>, purpose: Purpose) -> Self {
        let range = graph.ends().fewest_steps().max(*range.start())..=*range.end();
        let state = if range.is_empty() { State::Over } else { State::Fresh };
        Self { graph: graph.clone(), piece: None, range, purpose, state }
    }

    /// Looks only at `piece`, a grid of the same size and ends with less floor.
    pub fn keeping_to(self, piece: Graph) -> Self {
        Self { piece: Some(piece), ..self }
    }

    /// From now on, walks of fewer than `steps` moves are of no interest.
    pub fn skip_lengths_below(&mut self, steps: u64) {
        self.range = steps.max(*self.range.start())..=*self.range.end();
    }

    /// No walk in the last part or a later one has more moves than this.
    pub fn most_steps(&self) -> u64 {
        match &self.state {
            State::Tours(tours) => tours.left,
            _ => self.graph.steps_over_all(),
        }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Reduction>, SolveError> {
        let Self { graph: whole, piece, range, purpose, state } = self;
        let graph = piece.as_ref().unwrap_or(whole);
        if matches!(state, State::Fresh) {
            // A reduction, and the tables by vertex that it is made with.
            budget.afford(
                4 * graph.vertex_bound() as u64
                    + 20 * graph.vertex_count()
                    + 8 * graph.edge_count(),
            )?;
            if !graph.ends().is_tour() {
                *state = State::Over;
                let part = open::reduce(graph, single(range), *purpose, budget)?;
                return Ok(Some(Reduction { graph: whole.clone(), ..part }));
            }
            *state = State::Tours(Tours::new(graph, range, *purpose, budget)?);
        }
        match state {
            State::Tours(tours) => tours.next(graph, range, *purpose, budget),
            _ => Ok(None),
        }
    }
}

fn single(range: &RangeInclusive<u64>) -> Option<u64> {
    (range.start() == range.end()).then_some(*range.start())
}
