//! Derives that the edges outside the blocks are unused.
//!
//! They form dead ends, each joined to the blocks at one vertex or none. A walk could enter one
//! only by both edges of that vertex, and then nothing would enter the two together.

use rustc_hash::FxHashSet;

use super::model::Model;
use super::sum::{ConstraintId, Sum};
use super::writer::Writer;
use crate::graph::{Block, Edge, Vertex};
use crate::halt::Result;

/// For each edge of the model that is known to be unused, the unit clause that says so.
pub(super) type Unused = Vec<Option<ConstraintId>>;

/// Vertices outside the blocks, connected by edges that are not yet known to be unused.
struct DeadEnd {
    vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    /// The vertex of a block that some of the edges lead to.
    mouth: Option<Vertex>,
}

/// Completes `unused` with the edges outside `blocks`, of which there are some.
pub(super) fn close(
    model: &Model,
    blocks: &[Block],
    unused: &mut Unused,
    out: &mut Writer,
) -> Result<()> {
    let graph = &model.graph;
    let mut is_seen = vec![false; graph.vertex_count()];
    for block in blocks {
        let edges: Vec<_> = block.graph.edges().collect();
        block.lift(&edges).flat_map(|edge| graph.ends(edge)).for_each(|end| is_seen[end] = true);
    }
    let is_in_block = is_seen.clone();
    for first in graph.vertices() {
        if is_seen[first] {
            continue;
        }
        let dead_end = DeadEnd::around(first, model, unused, &is_in_block, &mut is_seen);
        // Unit propagation empties a tree from its leaves.
        if dead_end.edges.len() >= dead_end.vertices.len() + usize::from(dead_end.mouth.is_some()) {
            dead_end.seal(model, out)?;
        }
        for edge in dead_end.edges {
            unused[edge] = Some(out.clause([!model.edge(edge)])?);
        }
    }
    Ok(())
}

/// Derives a contradiction if the `unused` edges cut the door off from the start.
pub(super) fn refute_cut_off(model: &Model, unused: &Unused, out: &mut Writer) -> Result<()> {
    let none = vec![false; model.graph.vertex_count()];
    let dead_end = DeadEnd::around(model.graph.door, model, unused, &none, &mut none.clone());
    out.refute(&model.inflow(&dead_end.vertices, &[]))
}

impl DeadEnd {
    fn around(
        first: Vertex,
        model: &Model,
        unused: &Unused,
        is_in_block: &[bool],
        is_seen: &mut [bool],
    ) -> Self {
        let mut this = Self { vertices: vec![first], edges: Vec::new(), mouth: None };
        is_seen[first] = true;
        let mut explored = 0;
        while let Some(&here) = this.vertices.get(explored) {
            for (edge, next) in model.graph.links(here).filter(|&(edge, _)| unused[edge].is_none())
            {
                if is_in_block[next] {
                    this.mouth = Some(next);
                } else if !std::mem::replace(&mut is_seen[next], true) {
                    this.vertices.push(next);
                }
                this.edges.extend((is_in_block[next] || here < next).then_some(edge));
            }
            explored += 1;
        }
        this
    }

    /// Derives rows from which unit propagation empties the dead end.
    fn seal(&self, model: &Model, out: &mut Writer) -> Result<()> {
        out.sum(&model.inflow(&self.vertices, &[]))?;
        let Some(mouth) = self.mouth else { return Ok(()) };
        let own: FxHashSet<_> = self.edges.iter().collect();
        let others = model.graph.incident(mouth).iter().filter(|edge| !own.contains(edge));
        let others = others.map(|&edge| model.edge(edge));
        // At most one edge of the mouth leads into the dead end,
        let at_most_one = if model.graph.is_terminal(mouth) {
            others.collect()
        } else {
            out.sum(&model.inflow(&[&self.vertices[..], &[mouth]].concat(), &[]))?;
            let unvisited = !model.visit(mouth);
            Sum::of(out.clause(others.chain([unvisited]))?).plus(1, unvisited)
        };
        let at_most_one = at_most_one.plus_equation(-1, model.degree(mouth));
        // and the dead end's degrees make the number even.
        let even = at_most_one.plus(1, model.degrees(1, &self.vertices)).rounded(2);
        out.sum(&even.plus(1, model.degrees(-1, &self.vertices))).map(drop)
    }
}
