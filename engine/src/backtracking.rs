//! Plain backtracking, with one rule: a vertex is entered only if its distance from the door, in the
//! whole graph, fits the moves that are left. A node then costs next to nothing. That suits short
//! walks in a wide graph, where the walk so far is seldom in its own way.

use std::ops::RangeInclusive;

use crate::budget::{Budget, Pace};
use crate::graph::{Graph, UNREACHED, Vertex, Way};
use crate::halt::Result;

/// The walks of some lengths, in a graph whose edges are single moves.
pub(crate) struct Backtracking<'a> {
    graph: &'a Graph,
    lengths: RangeInclusive<u32>,
    distances: Vec<u32>,
    /// A distance of this much is only a lower bound. That prunes less, and is as sound.
    horizon: u32,
}

impl<'a> Backtracking<'a> {
    /// The distances are worked out until a level is wider than `widest`.
    pub fn new(
        graph: &'a Graph,
        lengths: RangeInclusive<u32>,
        widest: usize,
        budget: &Budget,
    ) -> Result<Self> {
        budget.afford(12 * graph.vertex_count() as u64)?;
        let (distances, horizon) = graph.distances_near(Way::To, &[graph.door], widest, budget)?;
        Ok(Self { graph, lengths, distances, horizon })
    }

    /// The moves of a shortest walk, if there is one and they are known.
    pub fn shortest(&self) -> Option<u32> {
        Some(self.distances[self.graph.start]).filter(|&moves| moves < self.horizon)
    }

    /// Calls `is_enough` with the vertices before the door of each walk, until it says so. Then
    /// that walk is returned.
    pub fn run(
        self,
        budget: &Budget,
        mut is_enough: impl FnMut(&[Vertex]) -> bool,
    ) -> Result<Option<Vec<Vertex>>> {
        let Self { graph, lengths, mut distances, horizon } = self;
        let (mut pace, is_plain) = (Pace::new(budget), graph.is_plain());
        // A vertex of the trail counts as unreachable. Its true distance is kept here, with how many
        // of its neighbours were tried.
        let mut frames = vec![(std::mem::replace(&mut distances[graph.start], UNREACHED), 0)];
        let mut trail = vec![graph.start];
        while let (Some(&here), Some((own, tried))) = (trail.last(), frames.last_mut()) {
            pace.spend(1)?;
            // The neighbours are gone through twice. Those nearer to the door come last, so that
            // spare moves are used up far from it, and the way there stays open.
            let (around, moves) = (graph.neighbours(here), trail.len() as u32);
            let is_last_round = *tried >= around.len();
            let place = *tried - if is_last_round { around.len() } else { 0 };
            let Some(&next) = around.get(place) else {
                distances[here] = *own;
                trail.pop();
                frames.pop();
                continue;
            };
            *tried += 1;
            let left = distances[next];
            if left == UNREACHED || (left < *own) != is_last_round || moves + left > *lengths.end()
            {
                continue;
            }
            let is_passed = |vertex| trail.contains(&vertex);
            if graph.is_directed
                && !(graph.leaves(graph.incident(here)[place], here)
                    && graph.requirements.admit(next, moves, is_passed))
            {
                continue;
            }
            if is_plain && horizon > 1 && left == 1 && moves + 1 == *lengths.end() {
                // Only the move to the door is left, so there is no need to look around.
                trail.push(next);
                if is_enough(&trail) {
                    return Ok(Some([trail, vec![graph.door]].concat()));
                }
                trail.pop();
            } else if next != graph.door {
                distances[next] = UNREACHED;
                trail.push(next);
                frames.push((left, 0));
            } else if moves >= *lengths.start()
                && (is_plain || graph.is_met_by(trail.iter().copied().chain([next])))
                && is_enough(&trail)
            {
                trail.push(next);
                return Ok(Some(trail));
            }
        }
        Ok(None)
    }
}
