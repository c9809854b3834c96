//! [`Step`]: the order in which the sweep decides the edges.

use itertools::Itertools;

use crate::budget::Pace;
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::{Halt, Result};
use crate::proof::presolve::BlockRows;

/// Each clause names every edge of the cut, so a wider one is of no use.
const WIDEST_CUT: usize = 100;
/// About the factor by which one more edge in the cut multiplies the states.
const GROWTH: f64 = 2.0;

/// Decides the edges of one vertex that are still open. The start and the door of a block get no
/// step: their edges are decided at their other ends, so that a free end does not widen the cut.
pub(super) struct Step<'a> {
    pub block: usize,
    pub graph: &'a Graph,
    /// `None` for an edge that joins the start to the door.
    pub vertex: Option<Vertex>,
    /// The edges that it decides.
    pub edges: Vec<Edge>,
    /// The decided edges that lead to this vertex or a later one, ascending.
    pub cut: Vec<Edge>,
    /// For the start and the door, whether this step decides the last of its edges.
    pub completes: [bool; 2],
}

impl Step<'_> {
    /// The start and the door.
    pub fn terminals(&self) -> [Vertex; 2] {
        [self.graph.start, self.graph.door]
    }

    pub fn touches(&self, edge: Edge, vertex: Vertex) -> bool {
        self.graph.ends(edge).contains(&vertex)
    }

    pub fn is_at_terminal(&self, edge: Edge) -> bool {
        self.terminals().into_iter().any(|terminal| self.touches(edge, terminal))
    }
}

/// The steps through all blocks, one block after the other.
pub(super) fn steps<'a>(blocks: &'a [BlockRows], pace: &mut Pace) -> Result<Vec<Step<'a>>> {
    let mut steps = Vec::new();
    for (block, graph) in blocks.iter().map(|rows| &rows.block.graph).enumerate() {
        let (mut is_decided, mut cut) = (vec![false; graph.edge_count()], Vec::new());
        let mut left = [graph.start, graph.door].map(|terminal| graph.degree(terminal));
        let direct = graph.links(graph.start).filter(|&(_, next)| next == graph.door);
        let inner = narrowest_order(graph, pace)?.into_iter().map(|vertex| {
            let is_open = |&edge: &Edge| !std::mem::replace(&mut is_decided[edge], true);
            (Some(vertex), graph.incident(vertex).iter().copied().filter(is_open).collect())
        });
        for (vertex, edges) in direct.map(|(edge, _)| (None, vec![edge])).chain(inner) {
            let mut step =
                Step { block, graph, vertex, edges, cut: cut.clone(), completes: [false; 2] };
            for (side, terminal) in step.terminals().into_iter().enumerate() {
                let decided =
                    step.edges.iter().filter(|&&edge| step.touches(edge, terminal)).count();
                left[side] -= decided;
                step.completes[side] = decided > 0 && left[side] == 0;
            }
            cut.retain(|&edge| vertex.is_none_or(|vertex| !step.touches(edge, vertex)));
            cut.extend(step.edges.iter().filter(|&&edge| !step.is_at_terminal(edge)));
            cut.sort_unstable();
            if cut.len() > WIDEST_CUT {
                return Err(Halt::gave_up(
                    "the graph is too wide for a proof by dynamic programming",
                ));
            }
            steps.push(step);
        }
    }
    Ok(steps)
}

/// The vertices but the start and the door, along the direction whose cuts are narrowest.
fn narrowest_order(graph: &Graph, pace: &mut Pace) -> Result<Vec<Vertex>> {
    let points = graph.sweep_points(pace)?;
    pace.spend(40 * graph.edge_count())?;
    let orders = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(down, right)| {
        let inner = graph.vertices().filter(|&vertex| !graph.is_terminal(vertex));
        let order = inner.sorted_by_key(|&vertex| {
            let point = points[vertex];
            (down * i64::from(point.row) + right * i64::from(point.column), point)
        });
        let (mut is_behind, mut width) = (vec![false; graph.vertex_count()], 0);
        let states = order.clone().map(|vertex| {
            is_behind[vertex] = true;
            let inner = graph.neighbours(vertex).iter().filter(|&&next| !graph.is_terminal(next));
            width += inner.map(|&next| if is_behind[next] { -1 } else { 1 }).sum::<i32>();
            GROWTH.powi(width)
        });
        (states.sum::<f64>(), order.collect())
    });
    Ok(orders.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1)
}
