//! Two colours for the vertices, such that every move changes colour.

use std::collections::VecDeque;

use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Graph, Vertex};

/// The colour of each vertex that was reached.
pub(super) struct Colouring(Vec<Option<bool>>);

impl Colouring {
    /// Colours all that can be reached from `roots`. `None` if that holds an odd cycle.
    pub fn from(
        graph: &Graph,
        roots: impl IntoIterator<Item = Vertex>,
        budget: &Budget,
    ) -> Result<Option<Self>, SolveError> {
        let mut colours = vec![None; graph.vertex_bound()];
        let (mut queue, mut pace) = (VecDeque::new(), Pace::new(budget));
        for root in roots {
            if colours[root.index()].is_none() {
                colours[root.index()] = Some(false);
                queue.push_back((root, false));
            }
            while let Some((here, colour)) = queue.pop_front() {
                for next in graph.neighbours(here) {
                    pace.spend(1)?;
                    match colours[next.index()].replace(!colour) {
                        None => queue.push_back((next, !colour)),
                        Some(other) if other == colour => return Ok(None),
                        Some(_) => {}
                    }
                }
            }
        }
        Ok(Some(Self(colours)))
    }

    /// The first root has `false`.
    pub fn of(&self, vertex: Vertex) -> Option<bool> {
        self.0[vertex.index()]
    }

    pub fn count(&self, colour: bool) -> u64 {
        self.0.iter().filter(|&&other| other == Some(colour)).count() as u64
    }
}
