//! Derives that the edges outside the blocks are unused.
//!
//! They form dead ends, each joined to the blocks at one cell or none. A walk could enter one
//! only by both edges of that cell, and then nothing would enter the two together.

use super::floor::{Floor, Unused};
use super::sum::Sum;
use super::writer::Writer;
use crate::error::SolveError;
use tempter_engine::graph::{Block, Edge, Vertex};

/// Cells outside the blocks, connected by edges that are not yet known to be unused.
struct DeadEnd {
    cells: Vec<Vertex>,
    edges: Vec<Edge>,
    /// The cell of a block that some of the edges lead to.
    mouth: Option<Vertex>,
}

/// Completes `unused` with the edges outside `blocks`, of which there are some.
pub(super) fn close(
    floor: &Floor,
    blocks: &[Block],
    unused: &mut Unused,
    out: &mut Writer,
) -> Result<(), SolveError> {
    let graph = &floor.graph;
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
        let dead_end = DeadEnd::around(first, floor, unused, &is_in_block, &mut is_seen);
        // Unit propagation empties a tree from its leaves.
        if dead_end.edges.len() >= dead_end.cells.len() + usize::from(dead_end.mouth.is_some()) {
            dead_end.seal(floor, out)?;
        }
        for edge in dead_end.edges {
            unused[edge] = Some(out.clause([!floor.edge(edge)])?);
        }
    }
    Ok(())
}

/// Derives a contradiction if the `unused` edges cut the door off from the start.
pub(super) fn refute_cut_off(
    floor: &Floor,
    unused: &Unused,
    out: &mut Writer,
) -> Result<(), SolveError> {
    let none = vec![false; floor.graph.vertex_count()];
    let dead_end = DeadEnd::around(floor.graph.door, floor, unused, &none, &mut none.clone());
    out.sum(&floor.inflow(&dead_end.cells))?;
    out.contradiction()
}

impl DeadEnd {
    fn around(
        first: Vertex,
        floor: &Floor,
        unused: &Unused,
        is_in_block: &[bool],
        is_seen: &mut [bool],
    ) -> Self {
        let mut this = Self { cells: vec![first], edges: Vec::new(), mouth: None };
        is_seen[first] = true;
        let mut explored = 0;
        while let Some(&here) = this.cells.get(explored) {
            for (edge, next) in floor.graph.links(here).filter(|&(edge, _)| unused[edge].is_none())
            {
                if is_in_block[next] {
                    this.mouth = Some(next);
                } else if !std::mem::replace(&mut is_seen[next], true) {
                    this.cells.push(next);
                }
                this.edges.extend((is_in_block[next] || here < next).then_some(edge));
            }
            explored += 1;
        }
        this
    }

    /// Derives rows from which unit propagation empties the dead end.
    fn seal(&self, floor: &Floor, out: &mut Writer) -> Result<(), SolveError> {
        out.sum(&floor.inflow(&self.cells))?;
        let Some(mouth) = self.mouth else { return Ok(()) };
        let others = floor.graph.incident(mouth).iter().filter(|edge| !self.edges.contains(edge));
        let others = others.map(|&edge| floor.edge(edge));
        // At most one edge of the mouth leads into the dead end,
        let at_most_one = if floor.graph.is_terminal(mouth) {
            others.collect()
        } else {
            out.sum(&floor.inflow(&[&self.cells[..], &[mouth]].concat()))?;
            let unvisited = !floor.visit(mouth);
            Sum::of(out.clause(others.chain([unvisited]))?).plus(1, unvisited)
        };
        let at_most_one = at_most_one.plus_equation(-1, floor.degree(mouth));
        // and the dead end's degrees make the number even.
        let even = at_most_one.plus(1, floor.degrees(1, &self.cells)).rounded(2);
        out.sum(&even.plus(1, floor.degrees(-1, &self.cells))).map(drop)
    }
}
