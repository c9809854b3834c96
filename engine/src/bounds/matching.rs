//! The matching bound: the most edges that can be chosen with at most two at each vertex, and one at
//! the start and the door. A walk is such a choice.
//!
//! In a bipartite graph this is a maximum flow from black vertices to white ones, found by
//! push-relabel (Goldberg and Tarjan, 1988). The bound is read off a cut, not off the flow: every
//! cut is sound, so a fault in the flow could only make it weaker.
//!
//! Any other graph is first doubled: each vertex gets a black and a white copy, and each way along an
//! edge leads from a black copy to a white one. A directed walk takes one edge at each copy. An
//! undirected one is gone along both ways, and so takes two, and twice its moves.

use std::borrow::Cow;
use std::collections::VecDeque;

use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Region, Vertex};
use crate::halt::Result;

/// The height of a vertex from which no white vertex with room can be reached.
const CUT_OFF: u32 = u32::MAX;

/// A choice of edges on its way to being the largest, as a preflow.
pub struct TwoMatching<'a> {
    /// The bipartite graph, and the one that it is made of.
    graph: Cow<'a, Graph>,
    original: &'a Graph,
    /// How many edges each vertex can hold.
    ports: Vec<i8>,
    is_black: Vec<bool>,
    chosen: Vec<bool>,
    /// Units waiting at a vertex. Negative at a white vertex that has room.
    excess: Vec<i32>,
    /// A lower bound on the steps from a vertex to one that has room.
    heights: Vec<u32>,
}

impl<'a> TwoMatching<'a> {
    /// Starts from the edges of `walk`. The longer that is, the less is left to do. `None` if the
    /// region is not bipartite.
    pub fn new(region: &'a Region, walk: &[Edge]) -> Option<Self> {
        let graph = &region.graph;
        let colours = region.colouring.as_ref()?.0.iter();
        let is_black: Vec<bool> =
            colours.map(|&colour| Some(colour? == 0)).collect::<Option<_>>()?;
        let ports = graph.vertices().map(|vertex| graph.ports(vertex)).collect();
        Some(Self::of(Cow::Borrowed(graph), graph, ports, is_black, walk))
    }

    /// As [`new`](Self::new), for any graph.
    pub fn doubled(original: &'a Graph, walk: &[Edge]) -> Self {
        let (count, ways) = (original.vertex_count(), 2 - usize::from(original.is_directed));
        let white = |vertex: Vertex| Vertex::new(count + vertex.index());
        let edges = original.edges().flat_map(|edge| {
            let [a, b] = original.ends(edge);
            [[a, white(b)], [b, white(a)]].into_iter().take(ways)
        });
        let graph = Graph::between(2 * count, edges.collect(), Vertex(0), Vertex(0));
        let ports = original.vertices().map(|vertex| original.ports(vertex).min(ways as i8));
        let is_black = graph.vertices().map(|copy| copy.index() < count).collect();
        let copies = |edge: &Edge| (ways * edge.index()..).take(ways).map(Edge::new);
        let walk: Vec<_> = walk.iter().flat_map(copies).collect();
        Self::of(Cow::Owned(graph), original, ports.clone().chain(ports).collect(), is_black, &walk)
    }

    fn of(
        graph: Cow<'a, Graph>,
        original: &'a Graph,
        ports: Vec<i8>,
        is_black: Vec<bool>,
        walk: &[Edge],
    ) -> Self {
        let chosen = graph.mark(walk);
        let excess = |vertex| {
            let used = graph.incident(vertex).iter().filter(|&&edge| chosen[edge]).count();
            (i32::from(ports[vertex]) - used as i32) * if is_black[vertex] { 1 } else { -1 }
        };
        let (excess, heights) =
            (graph.vertices().map(excess).collect(), vec![0; graph.vertex_count()]);
        Self { graph, original, ports, is_black, chosen, excess, heights }
    }

    /// The edges here for each of the original's.
    fn copies(&self) -> usize {
        self.graph.edge_count().checked_div(self.original.edge_count()).unwrap_or(1)
    }

    /// No walk has more moves than this. Once it is clear whether the bound is below `wanted`, it is
    /// not made any tighter.
    pub fn bound(&mut self, wanted: Option<u32>, budget: &Budget) -> Result<u32> {
        let mut pace = Pace::new(budget);
        loop {
            self.measure_heights(&mut pace)?;
            let copies = self.copies() as u32;
            let cut = self.cut() / copies;
            let is_clear =
                wanted.is_some_and(|wanted| cut < wanted || self.arrived() / copies >= wanted);
            if is_clear || !self.push_downhill(&mut pace)? {
                return Ok(cut);
            }
        }
    }

    /// The edges chosen so far, first those that were chosen both ways. A vertex may have more than it
    /// has room for.
    pub fn into_edges(self) -> Vec<Edge> {
        let copies = self.copies();
        let times = self.chosen.chunks(copies).map(|ways| ways.iter().filter(|&&it| it).count());
        let chosen =
            |wanted| self.original.edges().zip(times.clone()).filter(move |it| it.1 == wanted);
        (1..=copies).rev().flat_map(chosen).map(|(edge, _)| edge).collect()
    }

    /// After [`bound`](Self::bound), what one more edge at each vertex would add, if a vertex that is
    /// visited counts 1: a half where its colour is scarce, minus a half where that is in surplus.
    pub fn prices(&self) -> Vec<f32> {
        let mut has_spare_blacks = vec![false; self.graph.vertex_count()];
        for first in self.graph.vertices().filter(|&at| self.excess[at] > 0) {
            self.graph
                .flood(first, &mut has_spare_blacks, |at, edge| self.can_leave(at, edge))
                .count();
        }
        let price = |vertex: Vertex| {
            let scarcity =
                i8::from(self.heights[vertex] != CUT_OFF) - i8::from(has_spare_blacks[vertex]);
            f32::from(scarcity) * if self.is_black[vertex] { 0.5 } else { -0.5 }
        };
        let count = self.original.vertex_count();
        let copies = |first| (first..self.graph.vertex_count()).step_by(count).map(Vertex::new);
        let mean = |first| copies(first).map(price).sum::<f32>() / copies(first).len() as f32;
        (0..count).map(mean).collect()
    }

    /// A unit leaves a black vertex by choosing an edge, and a white one by giving an edge up.
    fn can_leave(&self, vertex: Vertex, edge: Edge) -> bool {
        self.is_black[vertex] != self.chosen[edge]
    }

    fn measure_heights(&mut self, pace: &mut Pace) -> Result<()> {
        self.heights.fill(CUT_OFF);
        let mut queue: VecDeque<_> =
            self.graph.vertices().filter(|&at| self.excess[at] < 0).collect();
        queue.iter().for_each(|&vertex| self.heights[vertex] = 0);
        while let Some(here) = queue.pop_front() {
            pace.spend(2)?;
            for (edge, next) in self.graph.links(here) {
                if self.heights[next] == CUT_OFF && !self.can_leave(here, edge) {
                    self.heights[next] = self.heights[here] + 1;
                    queue.push_back(next);
                }
            }
        }
        Ok(())
    }

    /// Moves waiting units until the heights are stale. False if none could move.
    fn push_downhill(&mut self, pace: &mut Pace) -> Result<bool> {
        let is_active =
            |&vertex: &Vertex| self.excess[vertex] > 0 && self.heights[vertex] != CUT_OFF;
        let mut active: VecDeque<_> = self.graph.vertices().filter(is_active).collect();
        let any_active = !active.is_empty();
        for _ in 0..self.graph.vertex_count() {
            let Some(here) = active.pop_front() else { break };
            while self.excess[here] > 0 && self.heights[here] != CUT_OFF {
                pace.spend(self.graph.degree(here).max(4))?;
                let exits = self.graph.links(here).filter(|&(edge, _)| self.can_leave(here, edge));
                let lowest = exits.map(|(_, next)| self.heights[next]).min().unwrap_or(CUT_OFF);
                self.heights[here] = lowest.saturating_add(1);
                // All that are as low get a unit, or a hub would be looked through once for each.
                for (edge, next) in self.graph.links(here).take_while(|_| lowest != CUT_OFF) {
                    if self.excess[here] > 0
                        && self.heights[next] == lowest
                        && self.can_leave(here, edge)
                    {
                        self.chosen[edge] ^= true;
                        self.excess[here] -= 1;
                        self.excess[next] += 1;
                        active.extend((self.excess[next] == 1).then_some(next));
                    }
                }
            }
        }
        Ok(any_active)
    }

    /// The units that have found room.
    fn arrived(&self) -> u32 {
        let whites = self.graph.vertices().filter(|&vertex| !self.is_black[vertex]);
        whites.map(|at| (i32::from(self.ports[at]) + self.excess[at].min(0)) as u32).sum()
    }

    /// Whether the last bound counted the edges at `vertex` by what it can hold.
    pub fn covers(&self, vertex: Vertex) -> bool {
        self.is_black[vertex] == (self.heights[vertex] != CUT_OFF)
    }

    /// Covers the edges with some vertices, and counts what those vertices can hold plus the edges left.
    fn cut(&self) -> u32 {
        let (graph, covers) = (&self.graph, |vertex| self.covers(vertex));
        let held = graph.vertices().filter(|&at| covers(at)).map(|at| self.ports[at] as u32);
        let left = graph.edges().filter(|&edge| !graph.ends(edge).into_iter().any(covers));
        held.sum::<u32>() + left.count() as u32
    }
}

/// No walk of `graph`, whose edges are single moves, has more of them.
pub(crate) fn matching_bound(graph: &Graph, budget: &Budget) -> Result<u32> {
    TwoMatching::doubled(graph, &[]).bound(None, budget)
}
