//! Finds the edges that lie on some walk, and the vertices that every walk passes.
//!
//! The biconnected components of a graph form a tree. A walk that enters a component off the tree's
//! path from the start to the door could leave it only through the vertex it came in by, so walks
//! keep to the components on that path. They are found by low points (Hopcroft and Tarjan, 1973).

use super::{Edge, Graph, Vertex};
use crate::budget::{Budget, Pace};
use crate::halt::Result;

const NONE: u32 = u32::MAX;

/// The blocks that every walk crosses in turn. A block is a biconnected component or a run of
/// bridges.
pub(super) struct Chain {
    /// Block `k` leads from joint `k` to joint `k + 1`.
    pub joints: Vec<Vertex>,
    /// The order in which the search reached each vertex.
    rank: Vec<u32>,
    /// By rank, the block of the edges from a vertex to those reached before it.
    block: Vec<u32>,
}

/// A vertex of the depth-first tree. Vertices are named by rank.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub vertex: Vertex,
    pub parent: u32,
    /// The lowest rank that an edge outside the tree reaches from this subtree.
    low: u32,
    /// `None` at a root.
    pub entered_by: Option<Edge>,
    links_tried: u32,
}

impl Visit {
    fn new(vertex: Vertex, rank: u32, parent: u32, entered_by: Option<Edge>) -> Self {
        Self { vertex, parent, low: rank, entered_by, links_tried: 0 }
    }
}

impl Chain {
    /// The chain of the graph with only its `open` edges, or `None` if that has no walk.
    pub fn find(
        graph: &Graph,
        open: impl Fn(Edge) -> bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let DepthFirst { rank, visits } = DepthFirst::of(graph, [graph.start], open, budget)?;
        if rank[graph.door] == NONE {
            return Ok(None);
        }
        let parent = |at: usize| visits[at].parent as usize;
        let opens_component = |at: usize| visits[at].low >= visits[at].parent;
        let is_bridge = |at: usize| visits[at].low > visits[at].parent;

        let to_root =
            std::iter::successors(Some(rank[graph.door] as usize), |&at| Some(parent(at)));
        let spine: Vec<usize> = to_root.take_while(|&at| at != 0).collect();
        let mut block = vec![NONE; visits.len()];
        let mut joints = Vec::new();
        let mut after_bridge = false;
        for &at in spine.iter().rev() {
            if opens_component(at) && !(after_bridge && is_bridge(at)) {
                joints.push(visits[parent(at)].vertex);
            }
            after_bridge = is_bridge(at);
            block[at] = joints.len() as u32 - 1;
        }
        joints.push(graph.door);
        for at in (1..visits.len()).filter(|&at| !opens_component(at)) {
            block[at] = block[parent(at)];
        }
        Ok(Some(Self { joints, rank, block }))
    }

    /// Whether some walk visits `vertex`.
    pub fn passes(&self, vertex: Vertex) -> bool {
        let rank = self.rank[vertex];
        rank == 0 || self.block.get(rank as usize).is_some_and(|&block| block != NONE)
    }

    /// The block that holds an open edge, or `None` if no walk uses the edge.
    pub fn block_of(&self, graph: &Graph, edge: Edge) -> Option<usize> {
        let [one, other] = graph.ends(edge).map(|end| self.rank[end]);
        let block = *self.block.get(one.max(other) as usize)?;
        (block != NONE).then_some(block as usize)
    }
}

/// A depth-first forest, with low points.
pub(crate) struct DepthFirst {
    /// The order in which the search reached each vertex, or [`NONE`].
    pub rank: Vec<u32>,
    /// By rank.
    pub visits: Vec<Visit>,
}

impl DepthFirst {
    /// Searches along the `open` edges, in either direction, from each of `roots` that is not yet
    /// reached. The tree itself is the stack.
    pub fn of(
        graph: &Graph,
        roots: impl IntoIterator<Item = Vertex>,
        open: impl Fn(Edge) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let mut pace = Pace::new(budget);
        let mut rank = vec![NONE; graph.vertex_count()];
        let mut visits = Vec::with_capacity(graph.vertex_count());
        for root in roots {
            if rank[root] != NONE {
                continue;
            }
            let mut at = visits.len();
            rank[root] = at as u32;
            visits.push(Visit::new(root, rank[root], rank[root], None));
            loop {
                pace.spend(1)?;
                let (visit, tried) = (visits[at], visits[at].links_tried as usize);
                let Some(&edge) = graph.incident(visit.vertex).get(tried) else {
                    if visit.entered_by.is_none() {
                        break;
                    }
                    at = visit.parent as usize;
                    visits[at].low = visits[at].low.min(visit.low);
                    continue;
                };
                let next = graph.neighbours(visit.vertex)[tried];
                visits[at].links_tried += 1;
                if !open(edge) || visit.entered_by == Some(edge) {
                    continue;
                }
                if rank[next] == NONE {
                    rank[next] = visits.len() as u32;
                    visits.push(Visit::new(next, rank[next], at as u32, Some(edge)));
                    at = visits.len() - 1;
                } else {
                    visits[at].low = visit.low.min(rank[next]);
                }
            }
        }
        Ok(Self { rank, visits })
    }

    /// The biconnected components, each after all that hang from it. The first vertex of each is the
    /// one that it hangs from itself.
    pub fn components(&self) -> Vec<Vec<Vertex>> {
        let (mut components, mut numbers) = (Vec::new(), vec![0; self.visits.len()]);
        for (at, visit) in self.visits.iter().enumerate().filter(|(_, it)| it.entered_by.is_some())
        {
            numbers[at] = numbers[visit.parent as usize];
            if visit.low >= visit.parent {
                numbers[at] = components.len();
                components.push(vec![self.visits[visit.parent as usize].vertex]);
            }
            components[numbers[at]].push(visit.vertex);
        }
        components.reverse();
        components
    }
}
