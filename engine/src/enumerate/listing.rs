//! Lists the walks of one length, each once, in memory that does not grow with their number.
//!
//! Given one walk, the others fall into classes by the move at which they first leave it (Lawler,
//! 1972). Each class is a smaller question: the shared vertices are gone, and the start has moved. The
//! classes are taken from the door backwards, so local changes come first and one trail is all that
//! is held. A short search settles most of them, and `auto` is asked about the rest.

use super::flood::{Choices, Flood};
use crate::auto;
use crate::budget::{Budget, Pace};
use crate::graph::{Graph, Region, Vertex};
use crate::halt::{Halt, Result};

/// A vertex of the trail.
struct Frame {
    vertex: Vertex,
    /// The neighbours that may lead to walks not yet listed. They are worked out when first needed.
    untried: Option<Choices>,
    /// The neighbour to which the trail went on last.
    taken: Option<Vertex>,
}

/// The walks that are as long as a given one.
pub struct Listing {
    region: Region,
    steps: usize,
    flood: Flood,
    /// The last walk, or the beginning of the next.
    trail: Vec<Frame>,
}

impl Listing {
    /// The walks of `graph` other than `first`.
    pub fn after(graph: Graph, first: &[Vertex], budget: &Budget) -> Result<Self> {
        let steps = first.len() - 1;
        let region = Region::within_reach(graph, steps as u64, budget)?;
        let region = region.ok_or_else(|| Halt::internal("there is no first walk"))?;
        let (edges, mut here) = (region.edges_along(first)?, region.graph.start);
        let mut this =
            Self { flood: Flood::of(&region, budget)?, region, steps, trail: Vec::new() };
        budget.afford(this.bytes())?;
        this.enter(here);
        for edge in edges {
            here = this.region.graph.across(edge, here);
            this.enter(here);
        }
        Ok(this)
    }

    fn bytes(&self) -> u64 {
        let flood = self.region.graph.vertex_count() as u64 * Flood::BYTES_PER_VERTEX;
        self.region.graph.bytes() + flood + (2 * self.steps * size_of::<Frame>()) as u64
    }

    /// The next walk, if there is one. After an error there must be no further call.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Vec<Vertex>>> {
        let budget = &Budget { observer: None, ..budget.without(self.bytes()) };
        let (mut pace, params) = (Pace::new(budget), budget.params);
        self.retreat();
        // The vertices shared with the last walk, and the work on the class that leaves it there.
        let (mut shared, mut work) = (self.trail.len(), 0);
        while self.trail.len() <= self.steps {
            let (depth, graph) = (self.trail.len(), &self.region.graph);
            let Some(Frame { vertex, untried, taken }) = self.trail.last_mut() else {
                return Ok(None);
            };
            let Some(untried) = untried else {
                let (choices, cost) =
                    self.flood.sift(graph, *vertex, (depth as u32, self.steps + 1 - depth), *taken);
                (*untried, work) = (Some(choices), work + cost);
                pace.spend(2 * cost)?;
                continue;
            };
            let Some(next) = untried.pop() else {
                self.retreat();
                shared = shared.min(self.trail.len());
                continue;
            };
            if depth == shared {
                work = 0;
            }
            if next == graph.door
                && !graph.is_met_by(self.trail.iter().map(|it| it.vertex).chain([next]))
            {
                continue;
            }
            let moves_left = self.steps + 1 - shared;
            if work <= params.listing_patience + params.listing_patience_per_move * moves_left {
                self.enter(next);
            } else {
                self.settle_class(shared, budget)?;
            }
        }
        Ok(Some(self.trail.iter().map(|frame| self.region.origin(frame.vertex)).collect()))
    }

    /// Asks `auto` about the class that begins one move past the `shared` vertices. No walk of it is
    /// listed yet, so what was tried in it may be forgotten.
    fn settle_class(&mut self, shared: usize, budget: &Budget) -> Result<()> {
        while self.trail.len() > shared + 1 {
            self.retreat();
        }
        let (graph, head, left) =
            (&self.region.graph, self.trail[shared].vertex, self.steps - shared);
        self.trail[shared] = Frame { vertex: head, untried: None, taken: None };
        let members = self.flood.rest(graph, head, left);
        let rest =
            graph.after(&self.trail.iter().map(|it| it.vertex).collect::<Vec<_>>(), &members);
        match auto::find(rest, left as u64, budget)? {
            Some(path) => path[1..].iter().for_each(|&vertex| self.enter(members[vertex])),
            None => self.retreat(),
        }
        Ok(())
    }

    fn enter(&mut self, vertex: Vertex) {
        if let Some(last) = self.trail.last_mut() {
            last.taken = Some(vertex);
        }
        self.flood.free[vertex] = false;
        self.trail.push(Frame { vertex, untried: None, taken: None });
    }

    fn retreat(&mut self) {
        if let Some(frame) = self.trail.pop() {
            self.flood.free[frame.vertex] = true;
        }
    }
}
