//! Reads a set of edges as a walk, and checks that it is one.

use super::{Edge, Graph, Vertex};
use crate::halt::{Result, invariant};

impl Graph {
    /// For each edge of the graph, whether it is one of `edges`.
    pub fn mark(&self, edges: &[Edge]) -> Vec<bool> {
        let mut marked = vec![false; self.edge_count()];
        edges.iter().for_each(|&edge| marked[edge] = true);
        marked
    }

    /// Follows `used` edges from the start for as long as they lead to new vertices, up to the
    /// door. Yields each edge with the vertex that it leads to.
    pub fn follow(&self, used: impl Fn(Edge) -> bool) -> impl Iterator<Item = (Edge, Vertex)> {
        let mut visited = vec![false; self.vertex_count()];
        let (mut here, mut last) = (self.start, None);
        std::iter::from_fn(move || {
            // A tour is at its door before its first move, and comes back to it.
            let is_over = std::mem::replace(&mut visited[here], true)
                || here == self.door && here != self.start;
            let mut onward = self.exits(here).filter(|&(edge, next)| {
                used(edge) && (!visited[next] || next == self.door && Some(edge) != last)
            });
            let (edge, next) = onward.next().filter(|_| !is_over)?;
            (here, last) = (next, Some(edge));
            Some((edge, next))
        })
    }

    /// The walk that the `used` edges lead along from the start, if they lead along one.
    pub(crate) fn walk_along(&self, used: impl Fn(Edge) -> bool) -> Option<Vec<Edge>> {
        let (walk, vertices): (Vec<_>, Vec<_>) = self.follow(used).unzip();
        (vertices.last() == Some(&self.door) && self.is_met_along(&walk)).then_some(walk)
    }

    /// The vertices along `edges`, which must be a walk in any order.
    pub(crate) fn path(&self, edges: &[Edge]) -> Result<Vec<Vertex>> {
        let mut path = vec![self.start];
        for edge in self.check_walk(edges)? {
            path.push(self.across(edge, path[path.len() - 1]));
        }
        Ok(path)
    }

    /// Puts `edges` in order. Fails unless they are a walk.
    pub(crate) fn check_walk(&self, edges: &[Edge]) -> Result<Vec<Edge>> {
        let (used, mut end) = (self.mark(edges), self.start);
        let steps = self.follow(|edge| used[edge]).inspect(|&(_, vertex)| end = vertex);
        let walk: Vec<_> = steps.map(|(edge, _)| edge).collect();
        let is_whole = end == self.door && walk.len() == edges.len();
        invariant!(is_whole, "a method took edges for a walk that are none");
        invariant!(self.is_met_along(&walk), "a method's walk breaks a requirement");
        Ok(walk)
    }
}
