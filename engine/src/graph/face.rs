//! The faces of a block of a grid. Its edges cut the plane into pieces: each is a square between four
//! vertices, a hole in the grid, or all that is outside.

use super::{Block, Edge, Face, Region};
use crate::budget::Pace;
use crate::halt::Result;

/// The two faces beside each edge of `block`. The region must be a grid, and the block one of its own.
pub(crate) fn faces_beside(
    region: &Region,
    block: &Block,
    pace: &mut Pace,
) -> Result<Vec<[Face; 2]>> {
    let points = region.graph.points();
    let graph = &block.graph;
    let mut clockwise = Vec::with_capacity(graph.vertex_count());
    for vertex in graph.vertices() {
        pace.spend(12)?;
        let origin = block.origins[vertex];
        let heading = |edge: &Edge| {
            let parent_edges = block.parent_edges(*edge);
            let first = parent_edges[graph.side_of(*edge, vertex) * (parent_edges.len() - 1)];
            let (here, next) = (points[origin], points[region.graph.across(first, origin)]);
            // Up, right, down, left.
            [next.row < here.row, next.column > here.column, next.row > here.row, true]
                .iter()
                .position(|&is_so| is_so)
        };
        let mut exits = smallvec::SmallVec::<[Edge; 4]>::from_slice(graph.incident(vertex));
        exits.sort_by_key(heading);
        clockwise.push(exits);
    }
    // A round that always takes the next exit clockwise keeps one face to its left.
    const UNSEEN: Face = Face::new(u32::MAX as usize);
    let mut faces = vec![[UNSEEN; 2]; graph.edge_count()];
    let mut count = 0;
    for first in graph.edges() {
        for mut from in graph.ends(first) {
            let (mut edge, face) = (first, Face::new(count));
            while let left @ &mut UNSEEN = &mut faces[edge][graph.side_of(edge, from)] {
                pace.spend(4)?;
                (*left, count) = (face, face.index() + 1);
                from = graph.across(edge, from);
                let exits = &clockwise[from];
                let entrance = exits.iter().take_while(|&&exit| exit != edge).count();
                edge = exits[(entrance + 1) % exits.len()];
            }
        }
    }
    Ok(faces)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::oracle::{self, BUDGET};

    #[test]
    fn the_faces_obey_euler_s_formula() {
        for (_, region) in oracle::regions(oracle::varied_grids(31).take(300)) {
            for block in region.blocks(BUDGET).unwrap() {
                let faces = faces_beside(&region, &block, &mut Pace::new(BUDGET)).unwrap();
                let count = faces.iter().flatten().unique().count();
                let graph = &block.graph;
                assert_eq!(graph.vertex_count() + count, graph.edge_count() + 2, "{graph:?}");
            }
        }
    }
}
