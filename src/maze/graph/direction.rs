//! One-way moves: the arcs of a network, and the arrows of a grid.

use std::sync::Arc;

use super::{Graph, GraphError, Shape, Vertex};
use crate::maze::{Cell, Move};

/// An edge that may be one-way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Link {
    /// Its first vertex.
    pub from: Vertex,
    /// Its second vertex.
    pub to: Vertex,
    /// Whether it is an arc, which leads only from the first to the second.
    pub is_one_way: bool,
}

impl Link {
    /// An edge that goes both ways.
    pub const fn edge(from: Vertex, to: Vertex) -> Self {
        Self { from, to, is_one_way: false }
    }

    /// An edge that goes one way.
    pub const fn arc(from: Vertex, to: Vertex) -> Self {
        Self { from, to, is_one_way: true }
    }
}

/// What joins a vertex to a neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ways {
    pub there: bool,
    pub back: bool,
    /// Whether these are one edge. Two opposite arcs are a tour, and an edge is none.
    pub is_edge: bool,
}

impl Ways {
    const EDGE: Self = Self { there: true, back: true, is_edge: true };

    pub fn is_tour(self) -> bool {
        self.there && self.back && !self.is_edge
    }
}

impl Graph {
    /// As [`new`](Self::new), with any mix of edges and arcs. An arc beside an edge adds nothing.
    ///
    /// ```
    /// use tempter::{Graph, Link, Vertex};
    ///
    /// let [a, b, c] = [0, 1, 2].map(Vertex);
    /// let graph = Graph::from_links(3, &[Link::edge(a, b), Link::arc(b, c)])?;
    /// assert!(graph.has_edge(b, a) && !graph.has_edge(c, b));
    /// # Ok::<(), tempter::GraphError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `new`.
    pub fn from_links(vertex_count: u32, links: &[Link]) -> Result<Self, GraphError> {
        let mut graph = Self::new(vertex_count, links.iter().map(|it| [it.from, it.to]))?;
        if let Shape::Network(network, _) = &mut graph.shape
            && let Some(network) = Arc::get_mut(network)
            && links.iter().any(|link| link.is_one_way)
        {
            let mut all = vec![Ways::default(); 2 * network.edge_count() as usize];
            for link in links {
                let slots = network.slot(link.from, link.to).zip(network.slot(link.to, link.from));
                let Some((there, back)) = slots else { continue };
                match link.is_one_way {
                    true => (all[there].there, all[back].back) = (true, true),
                    false => (all[there], all[back]) = (Ways::EDGE, Ways::EDGE),
                }
            }
            network.ways = if all.iter().all(|ways| ways.is_edge) { Vec::new() } else { all };
        }
        Ok(graph)
    }

    /// Lets a floor cell of a grid be left only by the move that `arrow` gives for it, if any. Other
    /// graphs stay as they are.
    pub fn with_arrows(mut self, mut arrow: impl FnMut(Cell) -> Option<Move>) -> Self {
        if let Shape::Grid(grid) = &mut self.shape {
            let on_floor = |cell| if grid.floor.is_floor(cell) { arrow(cell) } else { None };
            let arrows: Arc<[_]> = grid.floor.cells().map(on_floor).collect();
            grid.arrows = arrows.iter().any(Option::is_some).then_some(arrows);
        }
        self
    }

    /// The only move by which a vertex of a grid can be left, if it has an arrow.
    pub fn arrow(&self, vertex: Vertex) -> Option<Move> {
        *self.as_grid()?.arrows.as_ref()?.get(vertex.index())?
    }

    /// Whether it has arcs or arrows. A tour and its reverse are then two.
    #[inline]
    pub fn is_directed(&self) -> bool {
        match &self.shape {
            Shape::Grid(grid) => grid.arrows.is_some(),
            Shape::Network(network, _) => !network.ways.is_empty(),
        }
    }

    /// Whether one move leads from one vertex to the other.
    pub fn has_edge(&self, from: Vertex, to: Vertex) -> bool {
        self.ways(from, to).there
    }

    /// Every two-way edge and every arc once.
    pub fn links(&self) -> impl Iterator<Item = Link> + Clone {
        self.edges().flat_map(|[low, high]| {
            let Ways { there, back, is_edge } = self.ways(low, high);
            let first = there.then_some(Link { is_one_way: !is_edge, ..Link::edge(low, high) });
            first.into_iter().chain((back && !is_edge).then_some(Link::arc(high, low)))
        })
    }

    /// Every move that a walk may make.
    pub(crate) fn moves(&self) -> impl Iterator<Item = [Vertex; 2]> {
        self.edges()
            .flat_map(|[a, b]| [[a, b], [b, a]])
            .filter(|&[from, to]| self.has_edge(from, to))
    }

    pub(crate) fn ways(&self, from: Vertex, to: Vertex) -> Ways {
        let ways = match &self.shape {
            Shape::Grid(grid) => grid.move_between(from, to).map(|step| {
                let leaves = |cell, step| self.arrow(cell).is_none_or(|arrow| arrow == step);
                let (there, back) = (leaves(from, step), leaves(to, step.opposite()));
                Ways { there, back, is_edge: there && back }
            }),
            Shape::Network(network, _) => {
                network.slot(from, to).map(|slot| *network.ways.get(slot).unwrap_or(&Ways::EDGE))
            }
        };
        ways.unwrap_or_default()
    }
}
