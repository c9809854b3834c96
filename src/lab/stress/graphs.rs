//! The random graphs, and grids with any rules, that backends are tested on.

use itertools::Itertools;

use crate::generate::{Dice, Share, Size};
use crate::{Door, Ends, Graph, GraphCase, Link, Move, Start, Vertex, Visits};

/// Up to this many vertices, a graph may be as dense as a complete one and still be answered.
const MOST_DENSE_VERTICES: u32 = 10;

/// A case that is no larger than a grid of `size`, unless its ends clash.
pub(super) fn draw(dice: &mut Dice, size: Size) -> Option<GraphCase> {
    let one_way = Share::percent(if dice.below(3) == 0 { dice.within(10..=100) } else { 0 });
    let graph = match dice.below(4) {
        0 => {
            let walls = Share::percent(dice.within(0..=30));
            let grid = Graph::grid(size.rows, size.columns, |_| !dice.chance(walls)).ok()?;
            grid.with_arrows(|_| dice.pick(&Move::ALL).filter(|_| dice.chance(one_way)))
        }
        1 => {
            let walls = Share::percent(dice.within(0..=40));
            let grid = Graph::grid(size.rows, size.columns, |_| true).ok()?;
            grid.with_thin_walls(|_, _| dice.chance(walls))
        }
        _ => network(dice, size.rows * size.columns, one_way)?,
    };
    let vertices = graph.vertices().collect_vec();
    let [start, door, second, third] = [(); 4].map(|()| dice.pick(&vertices));
    // Places that are picked blindly leave hardly any walk, so they lie on one.
    let trail = if dice.below(3) == 0 { trail(dice, &graph, start?) } else { Vec::new() };
    let door = trail.last().copied().or(door);
    let door = match dice.below(4) {
        0 => Door::Any,
        1 => Door::Tour,
        2 => Door::OneOf(vec![door?, second?, third?]),
        _ => Door::At(door?),
    };
    let start = if dice.below(3) == 0 { Start::Any } else { Start::At(start?) };
    let graph =
        graph.with_ends(Ends { start, door }).ok()?.with_visits(visits(dice, &trail)).ok()?;
    // Bounds go wrong near the longest walk, and reductions at the shortest.
    let all = graph.steps_over_all() as u32;
    let steps = match dice.below(4) {
        0 | 1 if !trail.is_empty() => trail.len() as u32 - 1,
        0 => dice.within(0..=all + 1),
        1 => dice.within(all / 2..=all),
        2 => all.saturating_sub(dice.below(3)),
        _ => dice.within(1..=4),
    };
    Some(GraphCase { graph, steps: steps.into() })
}

/// A random walk from `start`, for as long as it can go on.
fn trail(dice: &mut Dice, graph: &Graph, start: Vertex) -> Vec<Vertex> {
    let (mut trail, mut next) = (Vec::new(), Some(start));
    while let Some(here) = next {
        trail.push(here);
        let open =
            graph.neighbours(here).filter(|&to| graph.has_edge(here, to) && !trail.contains(&to));
        next = dice.pick(&open.collect_vec());
    }
    trail
}

/// Rules that `trail` keeps, each kind alone and together.
fn visits(dice: &mut Dice, trail: &[Vertex]) -> Visits {
    let [via, at, edges] = [(); 3].map(|()| {
        let share = Share::percent(30 * dice.below(2));
        (0..trail.len()).filter(|_| dice.chance(share)).collect_vec()
    });
    Visits {
        via: via.into_iter().map(|time| trail[time]).collect(),
        in_order: dice.below(2) == 0,
        at: at.into_iter().map(|time| (time as u64, trail[time])).collect(),
        edges: edges.into_iter().filter_map(|it| Some([trail[it], *trail.get(it + 1)?])).collect(),
    }
}

/// A third are bipartite. Half begin with a tree, so that even a sparse one is connected.
fn network(dice: &mut Dice, most: u32, one_way: Share) -> Option<Graph> {
    let count = dice.within(most.div_ceil(2)..=most);
    let (is_bipartite, has_tree) = (dice.below(3) == 0, dice.below(2) == 0);
    let mut edges = Vec::new();
    if has_tree {
        // An odd difference joins an even number to an odd one, and so suits a bipartite graph too.
        let branch = |child: u32| [child, child - 1 - 2 * dice.below(child.div_ceil(2))];
        edges.extend((1..count).map(branch));
    }
    let tries = if count <= MOST_DENSE_VERTICES { 2 * count * count } else { 2 * count };
    let tries = dice.within(0..=tries).min(dice.within(count..=tries));
    let pairs = (0..tries).map(|_| [dice.below(count), dice.below(count)]);
    edges.extend(pairs.filter(|[a, b]| !is_bipartite || (a + b) % 2 == 1));
    let link = |[from, to]: [u32; 2]| match dice.chance(one_way) {
        true => Link::arc(Vertex(to), Vertex(from)),
        false => Link::edge(Vertex(from), Vertex(to)),
    };
    let links = edges.into_iter().map(link).collect_vec();
    Some(Graph::from_links(count, &links).ok()?.numbered_from(1))
}
