//! Where to separate and to branch. On open floor the relaxation is full of cycles that would merge for nothing,
//! and cutting them only makes it slower. What holds the bound up is close to the few places where
//! the incumbent falls short of it, or where a cycle would not merge.

use super::relaxation::{Cut, Relaxation};
use crate::budget::Budget;
use crate::graph::{Graph, Vertex, Way};
use crate::halt::Result;
use crate::lp::Variable;

/// What a heuristic has found out about the current node. The default is nothing.
#[derive(Default)]
pub(super) struct Advice {
    pub cuts: Vec<Cut>,
    pub focus: Focus,
}

/// The default is everywhere at once.
#[derive(Default)]
pub(super) struct Focus {
    distances: Vec<u32>,
}

impl Focus {
    pub fn on(graph: &Graph, places: &[Vertex], budget: &Budget) -> Result<Self> {
        if places.is_empty() {
            return Ok(Self::default());
        }
        Ok(Self { distances: graph.distances(Way::From, places, budget)? })
    }

    /// The edges between a column and the nearest place.
    pub fn distance(&self, relaxation: &Relaxation, column: Variable) -> u32 {
        self.distances.get(relaxation.vertex_at(column).index()).copied().unwrap_or(0)
    }
}
