//! What a fact about a reduction's paths says of the user's walks.

use super::{Reduction, is_bipartite};
use crate::answer::Reason;
use crate::budget::Budget;
use crate::maze::Graph;

/// Which walks, of any length, a reduction has paths for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    All,
    /// Those whose ends have the colours that a walk of T moves needs.
    OneParity,
    /// Those that keep to the cells that T moves can reach.
    InReach,
    /// Some of the tours.
    Some,
}

impl Reduction {
    /// Why there is no walk of `steps` moves, given why there is no path for it. A reason may speak
    /// of other lengths, and is then kept only if it holds for the walks that were left out too.
    pub fn reason(&self, reason: Reason, steps: u64) -> Reason {
        let graph = &self.graph;
        match (self.coverage, reason) {
            _ if steps < graph.fewest_steps() => Reason::TooFar(graph.fewest_steps()),
            (_, Reason::Unsatisfiable | Reason::Claimed) => reason,
            // The path's length was cut off at the largest number, which may have changed its parity.
            _ if steps.checked_add(self.shift).is_none() => Reason::TooFewCells,
            (Coverage::All, Reason::TooFar(least)) => {
                Reason::TooFar(least.saturating_sub(self.shift))
            }
            (Coverage::All, Reason::NoneLongerThan(most)) => {
                Reason::NoneLongerThan(most.saturating_sub(self.shift))
            }
            (Coverage::All, _) => reason,
            (Coverage::InReach, _) => reason.within_reach(),
            (Coverage::Some, _) => no_tour(&self.graph, steps, reason),
            // A longer walk could be cut down to T moves at its free end.
            (_, Reason::TooFewCells | Reason::TooFewOfOneColour) if graph.has_free_end() => reason,
            _ if graph.has_free_end() => Reason::NoneLongerThan(steps - 1),
            (_, Reason::Unreachable) if !graph.has_visits() && !graph.is_directed() => {
                Reason::Parity
            }
            _ => Reason::Exhausted,
        }
    }
}

/// Why there is no walk of `steps` moves, if [`Parts`](super::Parts) had none for it.
pub(crate) fn reason_without_parts(graph: &Graph, steps: u64) -> Reason {
    Reduction::empty(graph, steps..=steps, Coverage::Some).reason(Reason::Exhausted, steps)
}

/// Why there is no tour of `steps` moves, given why the last part had none.
fn no_tour(graph: &Graph, steps: u64, reason: Reason) -> Reason {
    match reason {
        _ if steps > graph.vertex_count() => Reason::TooFewCells,
        _ if steps % 2 == 1 && is_bipartite(graph, &Budget::default()).unwrap_or(false) => {
            Reason::Parity
        }
        _ if steps < graph.vertex_count() => Reason::Exhausted,
        Reason::TooFewCells | Reason::TooFewOfOneColour | Reason::Exhausted => reason,
        _ => Reason::NoneLongerThan(steps - 1),
    }
}
