//! [`Factor`]: a choice of edges that gives each vertex two or none, and the start and the door one.
//! Such edges are a walk and some cycles.
//!
//! Finding one is a perfect matching (Tutte, 1954). A vertex has two port nodes, and an edge has a
//! node at each end. The nodes of a used edge are matched to ports. Those of an unused edge are
//! matched to each other, and so are the ports of a vertex that is left out.

use rustc_hash::FxHashSet;

use super::blossom::{Matching, Neighbours, Node};
use super::{Edge, Graph, Vertex};
use crate::budget::Pace;
use crate::halt::Result;

pub(crate) struct Factor<'a> {
    graph: &'a Graph,
    matching: Matching,
}

/// Why some vertices are still short of edges.
pub(crate) struct Shortfall {
    /// The vertices to which the shortfall could be moved, so that leaving them out costs least.
    pub movable_to: Vec<Vertex>,
    pub blossoms: Vec<Blossom>,
}

/// The nodes, ascending, of vertices that need an odd number of edges more than they can get among
/// themselves.
pub(crate) type Blossom = Vec<Node>;

impl<'a> Factor<'a> {
    /// The memory that a factor of `graph` takes.
    pub fn bytes(graph: &Graph) -> u64 {
        (node_count(graph) * Matching::BYTES_PER_NODE) as u64
    }

    /// Starts from as many of `edges`, in their order, as their ends have room for.
    pub fn new(
        graph: &'a Graph,
        edges: impl IntoIterator<Item = Edge>,
        pace: &mut Pace,
    ) -> Result<Self> {
        let mut this = Self { graph, matching: Matching::new(node_count(graph)) };
        for terminal in [graph.start, graph.door].into_iter().filter(|_| !graph.is_tour()) {
            let [_, spare] = ports(terminal);
            this.matching.pair(spare, spare);
        }
        for edge in graph.edges() {
            pace.spend(1)?;
            this.matching.pair(this.end(edge, 0), this.end(edge, 1));
        }
        for edge in edges {
            pace.spend(3)?;
            let free_port =
                |end| ports(end).into_iter().find(|&port| this.matching.mate(port).is_none());
            if let [Some(one), Some(other)] = graph.ends(edge).map(free_port) {
                this.matching.pair(this.end(edge, 0), one);
                this.matching.pair(this.end(edge, 1), other);
            }
        }
        Ok(this)
    }

    /// Gives as many vertices as it can their two edges or none. It changes only edges that are
    /// `is_free`, and leaves out only vertices that it `may_skip`.
    pub fn complete(
        &mut self,
        is_free: impl Fn(Edge) -> bool,
        may_skip: impl Fn(Vertex) -> bool,
        pace: &mut Pace,
    ) -> Result<Shortfall> {
        let graph = self.graph;
        for vertex in graph.vertices() {
            let [one, other] = ports(vertex);
            if self.matching.mate(one).or(self.matching.mate(other)).is_none() && may_skip(vertex) {
                self.matching.pair(one, other);
            }
        }
        let neighbours = |node: Node| {
            let mut neighbours = Neighbours::new();
            if let Some(vertex) = owner(graph, node) {
                for &edge in graph.incident(vertex).iter().filter(|&&edge| is_free(edge)) {
                    neighbours.push(end(graph, edge, graph.side_of(edge, vertex)));
                }
                if !graph.is_terminal(vertex) && may_skip(vertex) {
                    neighbours.push(node ^ 1);
                }
                return neighbours;
            }
            let (edge, side) =
                (Edge::new(node as usize / 2 - graph.vertex_count()), node as usize % 2);
            if is_free(edge) {
                let vertex = graph.ends(edge)[side];
                neighbours.push(node ^ 1);
                neighbours.extend_from_slice(&ports(vertex)[..graph.ports(vertex) as usize]);
            }
            neighbours
        };
        let barrier = self.matching.maximise(neighbours, pace)?;
        Ok(Shortfall {
            movable_to: barrier.inessential.iter().filter_map(|&node| owner(graph, node)).collect(),
            blossoms: barrier.blossoms,
        })
    }

    pub fn uses(&self, edge: Edge) -> bool {
        self.matching.mate(self.end(edge, 0)) != Some(self.end(edge, 1))
    }

    /// The vertices that have a port in `blossom`.
    pub fn members(&self, blossom: &Blossom) -> FxHashSet<Vertex> {
        blossom.iter().filter_map(|&node| owner(self.graph, node)).collect()
    }

    /// Whether just one of the nodes of `edge` is in `blossom`.
    pub fn straddles(&self, blossom: &Blossom, edge: Edge) -> bool {
        let has = |side| blossom.binary_search(&self.end(edge, side)).is_ok();
        has(0) != has(1)
    }

    fn end(&self, edge: Edge, side: usize) -> Node {
        end(self.graph, edge, side)
    }
}

fn node_count(graph: &Graph) -> usize {
    2 * (graph.vertex_count() + graph.edge_count())
}

fn ports(vertex: Vertex) -> [Node; 2] {
    [0, 1].map(|port| 2 * vertex.index() as Node + port)
}

fn end(graph: &Graph, edge: Edge, side: usize) -> Node {
    (2 * (graph.vertex_count() + edge.index()) + side) as Node
}

/// The vertex of a port. `None` for the end of an edge.
fn owner(graph: &Graph, node: Node) -> Option<Vertex> {
    Some(Vertex(node / 2)).filter(|vertex| vertex.index() < graph.vertex_count())
}
