//! [`Flood`]: the vertices that a trail has left free, and what a flood from the door says of them.

use smallvec::SmallVec;

use crate::budget::Budget;
use crate::graph::{Graph, Region, Vertex, Way};
use crate::halt::Result;

/// Some neighbours of a vertex.
pub(super) type Choices = SmallVec<[Vertex; 4]>;

pub(super) struct Flood {
    pub free: Vec<bool>,
    /// No way to the door is shorter.
    least: Vec<u32>,
    /// Whether the vertices at an odd and at an even distance from the door can be counted apart.
    is_bipartite: bool,
    /// So few moves are quicker tried than flooded.
    unflooded: usize,
    /// The vertices of the last flood, in the order reached.
    flooded: Vec<Vertex>,
    is_flooded: Vec<bool>,
}

impl Flood {
    pub const BYTES_PER_VERTEX: u64 = 10;

    pub fn of(Region { graph, colouring, .. }: &Region, budget: &Budget) -> Result<Self> {
        Ok(Self {
            free: vec![true; graph.vertex_count()],
            least: graph.distances(Way::To, &[graph.door], budget)?,
            is_bipartite: colouring.as_ref().is_some_and(|colours| colours.0[graph.door].is_some()),
            unflooded: budget.params.unflooded_moves,
            flooded: Vec::new(),
            is_flooded: vec![false; graph.vertex_count()],
        })
    }

    /// The neighbours of `head`, but for `taken`, that may begin a way to the door of exactly `left`
    /// moves, with the walk's move of this `time`. Also returns the work. Each test is one that the free vertices of such a way would pass.
    pub fn sift(
        &mut self,
        graph: &Graph,
        head: Vertex,
        (time, left): (u32, usize),
        taken: Option<Vertex>,
    ) -> (Choices, usize) {
        let fits = |&next: &Vertex| {
            self.free[next]
                && Some(next) != taken
                && (self.least[next] as usize) < left
                && (next == graph.door) == (left == 1)
                && (!graph.is_directed || graph.requirements.admit(next, time, |at| !self.free[at]))
        };
        let mut choices = Choices::new();
        graph.exits(head).map(|(_, next)| next).filter(fits).for_each(|next| choices.push(next));
        choices.reverse();
        // A forced move is not worth a flood: the next choice will get one.
        if choices.len() < 2 || left <= self.unflooded {
            return (choices, 1);
        }
        // Counted back from the door, the way takes vertices of the two colours in turn.
        let mut lacking =
            if self.is_bipartite { [(left - 1) / 2, left / 2] } else { [left - 1, 0] };
        self.spread(graph, left - 1, |this, ring, distance| {
            // The way enters and leaves each vertex but the door.
            let is_passable = |&&vertex: &&Vertex| {
                let around = graph.neighbours(vertex).iter();
                around.filter(|&&next| this.free[next] | (next == head)).nth(1).is_some()
            };
            let lack = &mut lacking[distance % 2 * usize::from(this.is_bipartite)];
            *lack -= ring.iter().filter(is_passable).take(*lack).count();
            lacking == [0, 0] && choices.iter().all(|&next| this.is_flooded[next])
        });
        choices.retain(|next| lacking == [0, 0] && self.is_flooded[*next]);
        (choices, self.flooded.len())
    }

    /// `head` and the free vertices within `left` moves of the door, ascending.
    pub fn rest(&mut self, graph: &Graph, head: Vertex, left: usize) -> Vec<Vertex> {
        self.spread(graph, left - 1, |_, _, _| false);
        let mut members = [&self.flooded[..], &[head]].concat();
        members.sort_unstable();
        members
    }

    /// Floods the free vertices ring by ring from the door, until a ring at some distance `is_enough`.
    fn spread(
        &mut self,
        graph: &Graph,
        radius: usize,
        mut is_enough: impl FnMut(&Self, &[Vertex], usize) -> bool,
    ) {
        self.flooded.drain(..).for_each(|vertex| self.is_flooded[vertex] = false);
        self.flooded.push(graph.door);
        self.is_flooded[graph.door] = true;
        let mut ring = 0..1;
        for distance in 1..=radius {
            for index in ring.clone() {
                for (_, next) in graph.entrances(self.flooded[index]) {
                    if self.free[next] & !self.is_flooded[next] {
                        self.is_flooded[next] = true;
                        self.flooded.push(next);
                    }
                }
            }
            ring = ring.end..self.flooded.len();
            if ring.is_empty() || is_enough(self, &self.flooded[ring.clone()], distance) {
                return;
            }
        }
    }
}
