//! [`Forced`]: the edges that a spanning walk must take, and those that it cannot.
//!
//! Each rule holds for every spanning walk:
//!
//! - A vertex with only as many edges left as it has ports takes them all.
//! - A vertex whose ports are taken takes no other edge.
//! - An edge between the two ends of a run of taken edges would close a cycle. One that links the
//!   start's run to the door's can only be the last.

use crate::budget::Pace;
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::Result;

/// What is known of each edge: taken, not taken, or open.
#[derive(Clone)]
pub(super) struct Forced {
    pub values: Vec<Option<bool>>,
    /// For each vertex, the edges that it must still take.
    lacking: Vec<u32>,
    /// For each vertex, its open edges.
    open: Vec<u32>,
    /// For each end of a run of taken edges, the other end. A vertex alone is its own.
    mates: Vec<Vertex>,
    /// The edges that the walk must still take.
    missing: usize,
}

impl Forced {
    /// Applies the rules until none gains. `None` if they show that there is no walk.
    pub fn of(graph: &Graph, pace: &mut Pace) -> Result<Option<Self>> {
        let mut mates: Vec<_> = graph.vertices().collect();
        // As if an edge joined them, so that no run links them before it has every vertex.
        (mates[graph.start], mates[graph.door]) = (graph.door, graph.start);
        let this = Self {
            values: vec![None; graph.edge_count()],
            lacking: graph.vertices().map(|vertex| graph.ports(vertex) as u32).collect(),
            open: graph.vertices().map(|vertex| graph.degree(vertex) as u32).collect(),
            mates,
            missing: graph.vertex_count() - 1,
        };
        this.with(graph, Vec::new(), pace)
    }

    /// The same, after each of `facts` has said whether an edge is taken.
    pub fn with(
        mut self,
        graph: &Graph,
        mut facts: Vec<(Edge, bool)>,
        pace: &mut Pace,
    ) -> Result<Option<Self>> {
        let mut changed: Vec<_> = graph.vertices().collect();
        loop {
            while let Some((edge, is_taken)) = facts.pop() {
                pace.spend(4)?;
                let known = self.values[edge];
                match known {
                    Some(known) if known == is_taken => {}
                    None if self.set(graph, edge, is_taken, &mut changed) => {}
                    _ => return Ok(None),
                }
            }
            let Some(vertex) = changed.pop() else { return Ok(Some(self)) };
            let (lacking, open) = (self.lacking[vertex], self.open[vertex]);
            if open < lacking {
                return Ok(None);
            }
            let is_open = |edge: Edge| self.values[edge].is_none();
            let links = graph.links(vertex).filter(|&(edge, _)| is_open(edge));
            if open > 0 && (lacking == 0 || lacking == open) {
                facts.extend(links.map(|(edge, _)| (edge, lacking > 0)));
            } else if lacking == 1 && self.missing > 1 {
                let closing = links.filter(|&(_, next)| next == self.mates[vertex]);
                facts.extend(closing.map(|(edge, _)| (edge, false)));
            } else {
                continue;
            }
            pace.spend(graph.degree(vertex))?;
        }
    }

    /// Settles an open edge, and says whether that breaks no rule.
    fn set(
        &mut self,
        graph: &Graph,
        edge: Edge,
        is_taken: bool,
        changed: &mut Vec<Vertex>,
    ) -> bool {
        let ends = graph.ends(edge);
        self.values[edge] = Some(is_taken);
        ends.iter().for_each(|&end| self.open[end] -= 1);
        if !is_taken {
            changed.extend(ends.iter().filter(|&&end| self.open[end] <= self.lacking[end]));
            return true;
        }
        let far = ends.map(|end| self.mates[end]);
        if ends.iter().any(|&end| self.lacking[end] == 0) || far[0] == ends[1] && self.missing > 1 {
            return false;
        }
        ends.iter().for_each(|&end| self.lacking[end] -= 1);
        (self.mates[far[0]], self.mates[far[1]]) = (far[1], far[0]);
        self.missing -= 1;
        changed.extend(ends);
        changed.extend(far.into_iter().min_by_key(|&end| graph.degree(end)));
        true
    }

    /// The taken edges, if they are the whole walk.
    pub fn walk(&self, graph: &Graph) -> Option<Vec<Edge>> {
        let taken = graph.edges().filter(|&edge| self.values[edge] == Some(true));
        (self.missing == 0).then(|| taken.collect())
    }
}
