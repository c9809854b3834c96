//! Where the vertices lie. That is optional: it gives faces if the graph is a grid, and otherwise
//! only suggests orders in which to sweep it.

use std::borrow::Cow;

use super::{Graph, Vertex};
use crate::budget::Pace;
use crate::halt::Result;

/// A position on a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    /// Counted downwards.
    pub row: u32,
    /// Counted to the right.
    pub column: u32,
}

impl Graph {
    /// Gives each vertex a position. Any will do for a vertex that has none of its own.
    pub fn with_points(self, points: Vec<Point>) -> Self {
        assert_eq!(points.len(), self.vertex_count(), "each vertex has one point");
        Self { points, ..self }
    }

    /// Puts each vertex where its origin is in `parent`, if that is drawn.
    pub(crate) fn with_points_of(self, parent: &Self, origins: &[Vertex]) -> Self {
        let points = origins.iter().filter_map(|origin| parent.points.get(origin.index()));
        Self { points: points.copied().collect(), ..self }
    }

    /// The position of each vertex. Empty if the graph is not drawn.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Whether the points differ and each edge joins two that lie side by side, so that no edges cross.
    pub(super) fn is_grid(&self) -> bool {
        let is_short = |[one, other]: [Point; 2]| {
            one.row.abs_diff(other.row) + one.column.abs_diff(other.column) == 1
        };
        !self.points.is_empty()
            && self.points.is_sorted_by(|one, other| one < other)
            && self.ends.iter().all(|ends| is_short(ends.map(|end| self.points[end])))
    }

    /// Whether `vertex` has so many edges that it is near everything, as the vertex for a free end is.
    /// A sweep has to keep it on its frontier throughout.
    #[inline]
    pub(crate) fn is_hub(&self, vertex: Vertex) -> bool {
        let degree = self.degree(vertex);
        degree > 4
            && (self.is_terminal(vertex) || degree * self.vertex_count() > 8 * self.edge_count())
    }

    /// The given points. If there are none, the ranks of each vertex in two breadth-first searches
    /// from opposite ends of the graph, after Cuthill and McKee (1969).
    pub(crate) fn sweep_points(&self, pace: &mut Pace) -> Result<Cow<'_, [Point]>> {
        if !self.points.is_empty() {
            return Ok(Cow::Borrowed(&self.points));
        }
        let (_, one_end) = self.ranks_from(self.start, pace)?;
        let (rows, other_end) = self.ranks_from(one_end, pace)?;
        let (columns, _) = self.ranks_from(other_end, pace)?;
        Ok(rows.into_iter().zip(columns).map(|(row, column)| Point { row, column }).collect())
    }

    /// The order in which a search that avoids hubs reaches the vertices, and the last of them.
    fn ranks_from(&self, source: Vertex, pace: &mut Pace) -> Result<(Vec<u32>, Vertex)> {
        let (mut ranks, mut order) = (vec![0; self.vertex_count()], Vec::new());
        let mut explored = 0;
        for root in std::iter::once(source).chain(self.vertices()) {
            let mut found = std::slice::from_ref(&root);
            loop {
                pace.spend(1 + found.len())?;
                for &next in found.iter().filter(|&&next| !self.is_hub(next)) {
                    if ranks[next] == 0 {
                        order.push(next);
                        ranks[next] = order.len() as u32;
                    }
                }
                let Some(&here) = order.get(explored) else { break };
                (found, explored) = (self.neighbours(here), explored + 1);
            }
        }
        Ok((ranks, order.pop().unwrap_or(source)))
    }
}
