//! The longest walk and the list of lengths, from any backend that can decide one length.

use super::Backend;
use crate::Progress;
use crate::answer::{Reason, Standing, Verdict};
use crate::budget::Budget;
use crate::error::{SolveError, invariant};
use crate::maze::{Graph, GraphCase, Walk};

/// The most moves that a walk of fewer than `steps` can have, given why none has `steps`.
fn most_below(steps: u64, reason: Reason) -> u64 {
    match reason {
        Reason::Unreachable | Reason::TooFar(_) => 0,
        Reason::NoneLongerThan(most) => most.min(steps - 1),
        _ => steps - 1,
    }
}

/// Tries each length from the top, as a NO says nothing of longer walks. With a free end it does,
/// and the range is halved.
pub(super) fn longest(
    backend: &(impl Backend + ?Sized),
    graph: &Graph,
    budget: &Budget,
) -> Result<Standing, SolveError> {
    let (mut walk, mut most, mut method) = (None, graph.steps_over_all(), "bounds");
    let stop = loop {
        let found = walk.as_ref().map_or(0, Walk::steps);
        if found >= most {
            break None;
        }
        let steps = if graph.has_free_end() { (found + most).div_ceil(2) } else { most };
        let answer = match backend.find(&GraphCase { graph: graph.clone(), steps }, budget) {
            Err(SolveError::Stopped(stop)) => break Some(stop),
            answer => answer?,
        };
        method = answer.method;
        if let Verdict::No(reason) = answer.verdict {
            most = most_below(steps, reason);
            invariant!(most >= found, "{reason}, but there is one of {found} moves");
            budget.report(Progress::Bound { moves: most, method });
        } else if let Verdict::Yes(longer) = answer.verdict {
            walk = Some(longer);
            budget.report(Progress::Walk { moves: steps, method });
        }
    };
    Ok(Standing { stop, method, ..Standing::new(walk, most as i64) })
}

pub(super) fn lengths(
    backend: &(impl Backend + ?Sized),
    graph: &Graph,
    budget: &Budget,
) -> Result<Vec<u64>, SolveError> {
    let (mut lengths, mut steps) = (Vec::new(), graph.steps_over_all());
    while steps > 0 {
        steps = match backend.find(&GraphCase { graph: graph.clone(), steps }, budget)?.verdict {
            Verdict::No(reason) => most_below(steps, reason),
            _ => {
                lengths.push(steps);
                steps - 1
            }
        };
    }
    lengths.reverse();
    Ok(lengths)
}
