//! The longest walk and the list of lengths, from any backend that can decide one length.

use super::Backend;
use crate::Progress;
use crate::answer::{Longest, Reason, Verdict};
use crate::budget::Budget;
use crate::error::{SolveError, invariant};
use crate::maze::{Graph, GraphCase, Walk};

/// A walk of `steps` moves, or why there is none, with the method that decided.
fn find(
    backend: &(impl Backend + ?Sized),
    graph: &Graph,
    steps: u64,
    budget: &Budget,
) -> Result<(Result<Walk, Reason>, &'static str), SolveError> {
    budget.check()?;
    let case = GraphCase { graph: graph.clone(), steps };
    let answer = backend.solve_graph(&case, &Budget { observer: None, ..*budget })?;
    match answer.verdict {
        Verdict::Yes(walk) => Ok((Ok(walk), answer.method)),
        Verdict::No(reason) => Ok((Err(reason), answer.method)),
        Verdict::Unknown(undecided) => Err(undecided.stop.into()),
        Verdict::ClaimedYes => {
            Err(SolveError::Refused("the program gave a YES without its walk".into()))
        }
    }
}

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
) -> Result<Longest, SolveError> {
    let (mut walk, mut most, mut method) = (None, graph.steps_over_all(), "bounds");
    let stop = loop {
        let found = walk.as_ref().map_or(0, Walk::steps);
        if found >= most {
            break None;
        }
        let steps = if graph.ends().has_free_end() { (found + most).div_ceil(2) } else { most };
        let outcome;
        (outcome, method) = match find(backend, graph, steps, budget) {
            Err(SolveError::Stopped(stop)) => break Some(stop),
            decided => decided?,
        };
        match outcome {
            Ok(longer) => {
                walk = Some(longer);
                budget.report(Progress::Walk { moves: steps, method });
            }
            Err(reason) => {
                most = most_below(steps, reason);
                invariant!(most >= found, "{reason}, but there is one of {found} moves");
                budget.report(Progress::Bound { moves: most, method });
            }
        }
    };
    let upper_bound = (walk.is_some() || stop.is_some()).then_some(most);
    Ok(Longest { walk, upper_bound, stop, method })
}

pub(super) fn lengths(
    backend: &(impl Backend + ?Sized),
    graph: &Graph,
    budget: &Budget,
) -> Result<Vec<u64>, SolveError> {
    let (mut lengths, mut steps) = (Vec::new(), graph.steps_over_all());
    while steps > 0 {
        steps = match find(backend, graph, steps, budget)?.0 {
            Ok(_) => {
                lengths.push(steps);
                steps - 1
            }
            Err(reason) => most_below(steps, reason),
        };
    }
    lengths.reverse();
    Ok(lengths)
}
