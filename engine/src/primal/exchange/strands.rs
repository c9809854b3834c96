//! Tells which used edges close a cycle, in logarithmic time for each change.
//!
//! Each strand, a path or a cycle, is a splay tree of its vertices in order (Sleator and Tarjan,
//! 1985). A cycle is kept as a path, and the edge that closes it is set aside.

use crate::graph::{Edge, Graph, Vertex};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    children: [u32; 2],
    /// Whether this subtree is still to be mirrored.
    is_mirrored: bool,
}

pub(super) struct Strands<'a> {
    graph: &'a Graph,
    nodes: Vec<Node>,
    /// One edge of each cycle.
    closers: Vec<Edge>,
    /// For each edge, 1 plus its place among the closers, or 0.
    places: Vec<u32>,
}

impl<'a> Strands<'a> {
    /// With no edge used.
    pub fn new(graph: &'a Graph) -> Self {
        let alone = Node { parent: NONE, children: [NONE; 2], is_mirrored: false };
        let nodes = vec![alone; graph.vertex_count()];
        Self { graph, nodes, closers: Vec::new(), places: vec![0; graph.edge_count()] }
    }

    /// One edge of each cycle. A new one comes last.
    pub fn cycles(&self) -> &[Edge] {
        &self.closers
    }

    pub fn are_joined(&mut self, ends: [Vertex; 2]) -> bool {
        let [one, other] = ends.map(|end| end.0);
        self.splay(one);
        self.splay(other);
        self.node(one).parent != NONE
    }

    /// The edges at the start of a tour are left out, so that it counts as a path and not as a cycle.
    fn is_at_anchor(&self, edge: Edge) -> bool {
        self.graph.is_tour() && self.graph.ends(edge).contains(&self.graph.start)
    }

    /// Adds an edge between the ends of strands.
    pub fn link(&mut self, edge: Edge) {
        if self.is_at_anchor(edge) {
            return;
        }
        if self.are_joined(self.graph.ends(edge)) {
            self.closers.push(edge);
            self.places[edge] = self.closers.len() as u32;
            return;
        }
        let [last, first] = self.graph.ends(edge).map(|end| end.0);
        self.node(last).is_mirrored = self.node(last).children[1] != NONE;
        self.node(first).is_mirrored = self.node(first).children[0] != NONE;
        self.mirror(last);
        self.attach(last, 1, first);
    }

    pub fn unlink(&mut self, edge: Edge) {
        if self.is_at_anchor(edge) {
            return;
        }
        if self.places[edge] != 0 {
            return self.forget(edge);
        }
        let closer = self.closer_of(self.graph.ends(edge)[0]);
        let [mut below, root] = self.graph.ends(edge).map(|end| end.0);
        self.splay(below);
        self.splay(root);
        while self.node(below).parent != root {
            below = self.node(below).parent;
        }
        let side = self.side(below);
        self.node(root).children[side] = NONE;
        self.node(below).parent = NONE;
        if let Some(closer) = closer {
            self.forget(closer);
            self.link(closer);
        }
    }

    fn forget(&mut self, closer: Edge) {
        let place = std::mem::take(&mut self.places[closer]);
        self.closers.swap_remove(place as usize - 1);
        if let Some(&moved) = self.closers.get(place as usize - 1) {
            self.places[moved] = place;
        }
    }

    /// The edge set aside from the strand of `vertex`. It would be at the strand's first vertex.
    fn closer_of(&mut self, vertex: Vertex) -> Option<Edge> {
        self.closers.first()?;
        let mut first = vertex.0;
        self.splay(first);
        while self.node(first).children[0] != NONE {
            first = self.node(first).children[0];
            self.mirror(first);
        }
        self.splay(first);
        let edges = self.graph.incident(Vertex(first));
        edges.iter().copied().find(|&edge| self.places[edge] != 0)
    }

    fn node(&mut self, at: u32) -> &mut Node {
        &mut self.nodes[at as usize]
    }

    fn side(&mut self, child: u32) -> usize {
        let parent = self.node(child).parent;
        usize::from(self.node(parent).children[1] == child)
    }

    fn attach(&mut self, parent: u32, side: usize, child: u32) {
        self.node(parent).children[side] = child;
        if child != NONE {
            self.node(child).parent = parent;
        }
    }

    /// Hands a pending mirroring down to the children.
    fn mirror(&mut self, at: u32) {
        if std::mem::take(&mut self.node(at).is_mirrored) {
            self.node(at).children.reverse();
            for child in self.node(at).children.into_iter().filter(|&child| child != NONE) {
                self.node(child).is_mirrored ^= true;
            }
        }
    }

    fn rotate_up(&mut self, at: u32) {
        let parent = self.node(at).parent;
        let (side, above) = (self.side(at), self.node(parent).parent);
        if above == NONE {
            self.node(at).parent = NONE;
        } else {
            let side = self.side(parent);
            self.attach(above, side, at);
        }
        let inner = self.node(at).children[1 - side];
        self.attach(parent, side, inner);
        self.attach(at, 1 - side, parent);
    }

    /// Makes `at` the root of its tree, with no mirroring pending at it.
    fn splay(&mut self, at: u32) {
        while self.node(at).parent != NONE {
            let parent = self.node(at).parent;
            let above = self.node(parent).parent;
            if above != NONE {
                self.mirror(above);
            }
            self.mirror(parent);
            self.mirror(at);
            if above != NONE {
                let is_straight = self.side(at) == self.side(parent);
                self.rotate_up(if is_straight { parent } else { at });
            }
            self.rotate_up(at);
        }
        self.mirror(at);
    }
}
