//! Chooses the route before filling the floor. Detours fill the rooms that a walk passes, but never
//! take it through others, so the route is what limits them.
//!
//! The skeleton is the medial axis of the floor: it has the same loops, and no open floor. With its
//! corridors contracted it is a small graph, in which a long walk passes most rooms. A sparse graph
//! without a drawing is its own skeleton. The method finds walks and proves nothing.

use std::collections::VecDeque;

use super::exchange::merge_cycles;
use super::patching;
use crate::budget::{Budget, Pace};
use crate::graph::{Block, Edge, Point, Region, Vertex};
use crate::halt::Result;

/// Up, down, left and right, as changes of row and column. Opposite ones differ in their last bit.
const HEADINGS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const DOWN: usize = 1;
const RIGHT: usize = 3;

/// A long walk along the skeleton of `region`. A graph that is no grid is its own, but a free end
/// stays where it is on the `known` walk: its edges to all vertices would leave no corridor.
pub(crate) fn walk(
    region: &Region,
    known: &[Edge],
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Edge>> {
    let (graph, mut walk) = (&region.graph, Vec::new());
    let mut is_kept =
        if region.is_grid { thin(region, budget)? } else { vec![true; graph.edge_count()] };
    for end in graph.free_ends() {
        graph.incident(end).iter().for_each(|&edge| is_kept[edge] = false);
    }
    for &edge in known.first().into_iter().chain(known.last()) {
        is_kept[edge] |= !region.is_grid;
    }
    for block in Block::split(&region.graph, |edge| is_kept[edge], budget)? {
        let cover = patching::cover_corridors(&block.graph, budget)?;
        let route = merge_cycles(&block.graph, &cover, seed, budget)?;
        walk.extend(block.lift(&route));
    }
    Ok(walk)
}

/// Whether each edge is on the skeleton. The walls grow at one speed, and each square of four cells
/// loses the side by which they first reach it. That side lay on a cycle, so no cell is cut off.
fn thin(region: &Region, budget: &Budget) -> Result<Vec<bool>> {
    let (graph, mut pace) = (&region.graph, Pace::new(budget));
    let link = |from: Vertex, heading: usize| {
        let (here, (down, right)) = (graph.points()[from], HEADINGS[heading]);
        let there = Point {
            row: here.row.wrapping_add_signed(down),
            column: here.column.wrapping_add_signed(right),
        };
        graph.links(from).find(|&(_, to)| graph.points()[to] == there)
    };
    // A square goes by its top left corner. Its sides are in the order of `HEADINGS`.
    let sides = |corner: Vertex| {
        let ((top, right), (left, below)) = (link(corner, RIGHT)?, link(corner, DOWN)?);
        Some([top, link(below, RIGHT)?.0, left, link(right, DOWN)?.0])
    };
    let mut is_square = Vec::with_capacity(graph.vertex_count());
    for corner in graph.vertices() {
        pace.spend(4)?;
        is_square.push(sides(corner).is_some());
    }
    let beyond =
        |corner, step| link(corner, step).map(|(_, next)| next).filter(|&next| is_square[next]);

    let mut queue = VecDeque::new();
    for corner in graph.vertices().filter(|&corner| is_square[corner]) {
        pace.spend(4)?;
        let outer = (0..HEADINGS.len()).find(|&step| beyond(corner, step).is_none());
        queue.extend(outer.map(|side| (corner, side)));
    }
    let (mut is_kept, mut is_reached) =
        (vec![true; graph.edge_count()], vec![false; graph.vertex_count()]);
    queue.iter().for_each(|&(corner, _)| is_reached[corner] = true);
    while let Some((corner, side)) = queue.pop_front() {
        pace.spend(8)?;
        sides(corner).into_iter().for_each(|sides| is_kept[sides[side]] = false);
        for step in 0..HEADINGS.len() {
            if let Some(next) = beyond(corner, step)
                && !std::mem::replace(&mut is_reached[next], true)
            {
                queue.push_back((next, step ^ 1));
            }
        }
    }
    Ok(is_kept)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{self, BUDGET};
    use crate::primal::first::deep_walk;

    #[test]
    fn the_skeleton_keeps_a_walk() {
        let large = oracle::random_mazes(23, 30, 30, 0..=30).take(20);
        for (_, region) in oracle::regions(oracle::varied_grids(23).take(300).chain(large)) {
            region.graph.check_walk(&walk(&region, &[], 0, BUDGET).unwrap()).unwrap();
        }
    }

    #[test]
    fn without_a_drawing_it_keeps_a_free_end_where_the_known_walk_has_it() {
        for mut graph in oracle::other_graphs(23).take(300) {
            graph.is_free[1] = graph.degree(graph.door) + 1 == graph.vertex_count();
            let Some(region) = oracle::region(&graph) else { continue };
            let known = deep_walk(&region.graph, BUDGET).unwrap();
            let known = region.graph.check_walk(&known).unwrap();
            let found = region.graph.check_walk(&walk(&region, &known, 0, BUDGET).unwrap());
            assert!(found.unwrap().last() == known.last() || !graph.is_free[1], "{graph:?}");
        }
    }

    #[test]
    fn it_has_one_loop_for_each_island_of_walls() {
        let maze = oracle::maze("S........ ......... ..X...XX. ......... ......... ........D");
        let region = oracle::region(&maze).unwrap();
        let edges = thin(&region, BUDGET).unwrap().into_iter().filter(|&is_kept| is_kept);
        assert_eq!(edges.count(), region.graph.vertex_count() - 1 + 2);
    }
}
