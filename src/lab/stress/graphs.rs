//! The random graphs, and grids with any ends, that backends are tested on.

use itertools::Itertools;

use crate::generate::{Dice, Share, Size};
use crate::{Door, Ends, Graph, GraphCase, Start, Vertex};

/// Up to this many vertices, a graph may be as dense as a complete one and still be answered.
const MOST_DENSE_VERTICES: u32 = 10;

/// A case that is no larger than a grid of `size`, unless its ends clash.
pub(super) fn draw(dice: &mut Dice, size: Size) -> Option<GraphCase> {
    let graph = match dice.below(4) {
        0 => {
            let walls = Share::percent(dice.within(0..=30));
            Graph::grid(size.rows, size.columns, |_| !dice.chance(walls)).ok()?
        }
        1 => {
            let walls = Share::percent(dice.within(0..=40));
            let grid = Graph::grid(size.rows, size.columns, |_| true).ok()?;
            grid.with_thin_walls(|_, _| dice.chance(walls))
        }
        _ => network(dice, size.rows * size.columns)?,
    };
    let vertices = graph.vertices().collect_vec();
    let [start, door, second, third] = [(); 4].map(|()| dice.pick(&vertices));
    let door = match dice.below(4) {
        0 => Door::Any,
        1 => Door::Tour,
        // Only a grid's file can give several doors.
        2 if graph.size().is_some() => Door::OneOf(vec![door?, second?, third?]),
        _ => Door::At(door?),
    };
    let start = if dice.below(3) == 0 { Start::Any } else { Start::At(start?) };
    let graph = graph.with_ends(Ends { start, door }).ok()?;
    // Bounds go wrong near the longest walk, and reductions at the shortest.
    let all = graph.steps_over_all() as u32;
    let steps = match dice.below(4) {
        0 => dice.within(0..=all + 1),
        1 => dice.within(all / 2..=all),
        2 => all.saturating_sub(dice.below(3)),
        _ => dice.within(1..=4),
    };
    Some(GraphCase { graph, steps: steps.into() })
}

/// A third are bipartite. Half begin with a tree, so that even a sparse one is connected.
fn network(dice: &mut Dice, most: u32) -> Option<Graph> {
    let count = dice.within(most.div_ceil(2)..=most);
    let (is_bipartite, has_tree) = (dice.below(3) == 0, dice.below(2) == 0);
    let mut edges = Vec::new();
    if has_tree {
        // An odd difference joins an even number to an odd one, and so suits a bipartite graph too.
        edges
            .extend((1..count).map(|child| [child, child - 1 - 2 * dice.below(child.div_ceil(2))]));
    }
    let tries = if count <= MOST_DENSE_VERTICES { 2 * count * count } else { 2 * count };
    let tries = dice.within(0..=tries).min(dice.within(count..=tries));
    let pairs = (0..tries).map(|_| [dice.below(count), dice.below(count)]);
    edges.extend(pairs.filter(|[a, b]| !is_bipartite || (a + b) % 2 == 1));
    let edges = edges.into_iter().map(|edge| edge.map(Vertex));
    Some(Graph::new(count, edges).ok()?.numbered_from(1))
}
