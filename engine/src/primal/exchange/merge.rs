//! Merges all the cycles of a cover into its walk, as Karp (1979) patches an assignment into a tour.
//!
//! Each edge between two strands is forced in, and a trail repairs the degrees. On open floor the
//! trail is the other three sides of a square.

use itertools::Itertools;

use super::cover::Item;
use super::trail::MOVE;
use super::trial::TrialWalk;
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Weight};
use crate::halt::Result;

/// The passes over all cycles: the steps of each search for a trail, and the corridors of mean length
/// that it may lose.
const MERGE_PASSES: [(usize, i32); 7] =
    [(24, 0), (100, 0), (400, 0), (50, 2), (100, 4), (400, 16), (1600, 1000)];
/// In a pass that may lose this many corridors or more, each item of a trail weighs as much as one.
const HASTY_LOSS: i32 = 8;
/// The mean length counts as at most this, which keeps a trail's toll within 32 bits.
const LONGEST_CORRIDOR: i32 = 64;

/// The walk that comes of `cover`, which is a walk and some cycles. A cycle is left out where
/// merging it would lose more than it brings.
pub(crate) fn merge_cycles(
    graph: &Graph,
    cover: &[Edge],
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Edge>> {
    let mut walk = TrialWalk::new(graph, cover, budget)?;
    walk.trails.random.seed(seed);
    let unit = walk.cover.unit;
    let corridor = (graph.total_weight(cover) / cover.len() as Weight / unit)
        .clamp(1, LONGEST_CORRIDOR.into()) as i32;
    for (position, (effort, corridors)) in MERGE_PASSES.into_iter().with_position() {
        let loss = corridors * corridor;
        walk.trails.haste = loss.min(HASTY_LOSS * corridor) * MOVE / HASTY_LOSS;
        while let count @ 1.. = walk.strands.cycles().len() {
            pass(&mut walk, effort, unit.saturating_mul(loss.into()), budget)?;
            let merged = count - walk.strands.cycles().len();
            // The last pass goes on to the end: the one cycle left over may be most of the cover.
            if merged == 0
                || !position.is_last() && merged * budget.params.least_merge_yield < count
            {
                break;
            }
        }
    }
    Ok(graph.follow(|edge| walk.cover.has(Item::Use(edge))).map(|(edge, _)| edge).collect())
}

/// A cycle as a pass found it.
#[derive(Clone, Copy)]
struct Cycle {
    weight: Weight,
    effort_left: usize,
}

/// Tries each edge that leaves a cycle.
fn pass(walk: &mut TrialWalk, effort: usize, loss: Weight, budget: &Budget) -> Result<()> {
    let (graph, mut pace) = (walk.cover.graph, Pace::new(budget));
    let mut cycles = Vec::new();
    let mut cycle_of = vec![u32::MAX; graph.vertex_count()];
    for &closer in walk.strands.cycles() {
        let (mut moves, mut weight) = (0, 0);
        for (edge, vertex) in walk.cover.round(closer) {
            pace.spend(2)?;
            cycle_of[vertex] = cycles.len() as u32;
            (moves, weight) = (moves + graph.length(edge), weight + graph.weight(edge));
        }
        let effort_left = budget.params.merge_effort_per_move * moves as usize;
        cycles.push(Cycle { weight, effort_left });
    }
    for edge in graph.edges() {
        pace.spend(1)?;
        let [one, other] = graph.ends(edge).map(|end| cycle_of[end] as usize);
        let size = |&cycle: &usize| cycles.get(cycle).map_or(Weight::MAX, |cycle| cycle.weight);
        let smaller = std::cmp::min_by_key(one, other, size);
        let Some(cycle) = cycles.get_mut(smaller) else { continue };
        let is_due = one != other && cycle.effort_left > 0 && !walk.cover.has(Item::Use(edge));
        if !is_due || walk.strands.are_joined(graph.ends(edge)) {
            continue;
        }
        let work = walk.trails.work;
        let is_merged = try_merge(walk, edge, effort, loss.min(cycle.weight - 1));
        let work = (walk.trails.work - work) as usize;
        cycle.effort_left = if is_merged { 0 } else { cycle.effort_left.saturating_sub(work) };
        pace.spend(4 * work)?;
    }
    Ok(())
}

fn try_merge(walk: &mut TrialWalk, edge: Edge, effort: usize, loss: Weight) -> bool {
    let count = walk.strands.cycles().len();
    let Some((trail, gain)) = walk.trails.close(&mut walk.cover, Item::Use(edge), -loss, effort)
    else {
        return false;
    };
    walk.flip(&trail);
    let is_merged = walk.strands.cycles().len() < count;
    // A change that costs nothing is kept, since it brings other edges side by side.
    if !is_merged && (gain < 0 || walk.strands.cycles().len() > count) {
        walk.flip(&trail);
    }
    is_merged
}
