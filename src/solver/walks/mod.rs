//! The questions about all walks of some lengths: to list them, count them and draw from them.

mod count;
mod list;
mod sample;
#[cfg(test)]
mod tests;

use std::ops::{RangeBounds, RangeInclusive};
use std::time::Instant;

use crate::budget::{Budget, Limits, Stop};
use crate::error::SolveError;
use crate::maze::{Graph, inclusive};
use crate::reduction::{Parts, Purpose};
use crate::search::within_reach;
pub use count::{count_by_length, count_in, count_walks};
pub use list::Walks;
pub use sample::{Samples, sample_in, sample_walks};

/// A graph and the lengths that are asked about, with the limits on all the work on them.
#[derive(Clone)]
struct Question {
    graph: Graph,
    /// Only lengths that the number of vertices allows.
    steps: RangeInclusive<u64>,
    limits: Limits,
    deadline: Option<Instant>,
}

impl Question {
    fn new(graph: &Graph, steps: impl RangeBounds<u64>, limits: &Limits) -> Self {
        let (least, most) = inclusive(steps).into_inner();
        Self {
            graph: graph.clone(),
            steps: least.max(graph.fewest_steps())..=most.min(graph.steps_over_all()),
            limits: limits.clone(),
            deadline: Budget::start(limits).deadline,
        }
    }

    fn budget(&self) -> Budget<'_> {
        Budget { deadline: self.deadline, ..Budget::start(&self.limits) }
    }

    /// The one length, if there is only one.
    fn only_length(&self) -> Option<u64> {
        (self.steps.start() == self.steps.end()).then_some(*self.steps.start())
    }

    /// How to reduce it for a count. With [`Purpose::Compare`] each tour is two paths, one for each
    /// way round. That takes one part for each anchor, and not one for each of its edges.
    fn purpose(&self) -> Purpose {
        let is_plain = !self.graph.is_directed() && !self.graph.has_visits();
        if is_plain && self.graph.ends().is_tour() { Purpose::Compare } else { Purpose::Count }
    }

    /// The parts that hold the walks of these lengths. A single length must have a walk.
    fn parts(&self, steps: RangeInclusive<u64>, purpose: Purpose) -> Result<Parts, SolveError> {
        // A huge maze is cut down on the bare grid, as all of it might not fit in memory as a graph.
        let maze = self.graph.as_maze().filter(|_| steps.start() == steps.end());
        let near = maze.map(|maze| within_reach(maze, *steps.end() as u32, &self.budget()));
        Ok(Parts::new(&self.graph, steps, purpose).keeping_to(near.transpose()?.flatten()))
    }
}

/// Whether the tables failed for want of room, so that listing the walks may still work.
fn is_too_wide(failure: &SolveError) -> bool {
    matches!(failure, SolveError::Stopped(Stop::Memory | Stop::GaveUp(_)))
}
