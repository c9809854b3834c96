//! Asks the engine about a graph with any ends, one part of its reduction after the other.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tempter_engine::{self as engine, Decision, Point};

use crate::answer::{Answer, Longest, Reason, Undecided, Verdict};
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Graph, GraphCase, Walk};
use crate::reduction::{self, Parts, Purpose, Reduction};
use crate::{Observer, Progress};

/// The engine's graph of `part`. It takes the edges, so that they are not held twice.
pub(crate) fn take_graph(part: &mut Reduction, budget: &Budget) -> Result<engine::Graph, Stop> {
    let (count, vertex) = (part.vertex_count, |number: u32| engine::Vertex::new(number as usize));
    budget.afford(engine::Region::bytes_for(count.into(), part.edges.len() as u64))?;
    let edges = std::mem::take(&mut part.edges).into_iter().map(|edge| edge.map(vertex)).collect();
    let graph = engine::Graph::new(count as usize, edges, vertex(part.start), vertex(part.door));
    let Some(cells) = part.cells() else { return Ok(graph) };
    Ok(graph.with_points(cells.map(|cell| Point { row: cell.row, column: cell.column }).collect()))
}

/// Hands the engine's `path` to the verifier.
pub(crate) fn verify(part: &Reduction, path: &[engine::Vertex]) -> Result<Walk, SolveError> {
    Ok(part.walk(path.iter().map(|vertex| vertex.index() as u32))?)
}

/// Passes on the engine's news in the lengths of the user's walks.
struct Relay {
    /// The longest walk that was told of, in any part.
    best: Arc<AtomicU64>,
    observer: Option<Observer>,
}

impl Relay {
    fn new() -> Self {
        Self { best: Arc::default(), observer: None }
    }

    /// The budget for the work on `part`.
    fn on<'a>(&'a mut self, part: &Reduction, budget: &Budget<'a>) -> Budget<'a> {
        let (best, covers_all) = (Arc::clone(&self.best), part.covers_all());
        let (shift, fewest) = (part.length(0), part.fewest_steps());
        self.observer = budget.observer.cloned().map(|outer| {
            Observer::new(move |mut news| {
                let is_news = match &mut news {
                    Progress::Walk { moves, .. } => {
                        *moves = moves.saturating_sub(shift);
                        *moves >= fewest && best.fetch_max(*moves, Relaxed) < *moves
                    }
                    Progress::Bound { moves, .. } => {
                        *moves = moves.saturating_sub(shift);
                        covers_all
                    }
                    _ => true,
                };
                Budget { observer: is_news.then_some(&outer), ..Budget::default() }.report(news);
            })
        });
        Budget { observer: self.observer.as_ref(), ..budget.without(part.bytes()) }
    }
}

pub(super) fn decide(
    GraphCase { graph, steps }: &GraphCase,
    name: &'static str,
    budget: &Budget,
    decide: impl Fn(engine::Graph, u64, &Budget) -> engine::Result<engine::Answer>,
) -> Result<Answer, SolveError> {
    let (mut parts, mut relay) =
        (Parts::new(graph, *steps..=*steps, Purpose::Decide), Relay::new());
    let (mut answer, mut last_no) = (Answer::new(name, Verdict::No(Reason::Exhausted)), None);
    while let Some(mut part) = parts.next(budget)? {
        let plain = take_graph(&mut part, budget)?;
        let found = decide(plain, part.length(*steps), &relay.on(&part, budget))?;
        answer.counters.nodes += found.nodes;
        answer.method = found.method;
        match found.decision {
            Decision::Yes(path) => {
                answer.verdict = Verdict::Yes(verify(&part, &path)?);
                return Ok(answer);
            }
            Decision::No(refutation) => last_no = Some((part, refutation.into())),
            // A later part may still have a walk, if this one only lacked memory.
            Decision::Unknown { stop, longest_found, upper_bound } => {
                let in_steps = |length: Option<u32>| part.steps(length?.into());
                let upper_bound = in_steps(upper_bound).filter(|_| part.covers_all());
                let longest_found = in_steps(longest_found);
                answer.verdict = Verdict::Unknown(Undecided { stop, longest_found, upper_bound });
                if budget.check().is_err() {
                    break;
                }
            }
        }
    }
    if let Verdict::No(reason) = &mut answer.verdict {
        *reason = match last_no {
            Some((part, reason)) => part.reason(reason, *steps),
            None => reduction::reason_without_parts(graph, *steps),
        };
    }
    Ok(answer)
}

pub(super) fn longest(
    graph: &Graph,
    name: &'static str,
    budget: &Budget,
    longest: impl Fn(engine::Graph, &Budget) -> engine::Result<engine::Longest>,
) -> Result<Longest, SolveError> {
    let (mut parts, mut relay) = (Parts::new(graph, 0..=u64::MAX, Purpose::Decide), Relay::new());
    let mut best = Longest { walk: None, upper_bound: None, stop: None, method: name };
    let mut search = || {
        while let Some(mut part) = parts.next(budget)? {
            let found = longest(take_graph(&mut part, budget)?, &relay.on(&part, budget))?;
            let steps = found.path.as_ref().and_then(|path| part.steps(path.len() as u64 - 1));
            if let Some((path, steps)) = found.path.zip(steps)
                && Some(steps) > best.walk.as_ref().map(Walk::steps)
            {
                best.walk = Some(verify(&part, &path)?);
                parts.skip_lengths_below(steps + 1);
            }
            best.method = found.method;
            if let Some(stop) = found.stop {
                let bound = found.upper_bound.filter(|_| part.covers_all());
                best.upper_bound = bound.and_then(|length| part.steps(length.into()));
                return Err(stop.into());
            }
        }
        Ok(())
    };
    let outcome = search();
    let found = best.walk.as_ref().map(Walk::steps);
    match outcome {
        Ok(()) => Ok(Longest { upper_bound: found, ..best }),
        Err(SolveError::Stopped(stop)) => {
            let upper_bound = best.upper_bound.or(found.max(Some(parts.most_steps())));
            Ok(Longest { upper_bound, stop: Some(stop), method: name, ..best })
        }
        Err(error) => Err(error),
    }
}

pub(super) fn lengths(
    graph: &Graph,
    budget: &Budget,
    lengths: impl Fn(engine::Graph, &Budget) -> engine::Result<Vec<u32>>,
) -> Result<Vec<u64>, SolveError> {
    let (mut parts, mut relay) = (Parts::new(graph, 0..=u64::MAX, Purpose::Decide), Relay::new());
    let (mut found, mut least_open) = (BTreeSet::new(), graph.ends().fewest_steps());
    while let Some(mut part) = parts.next(budget)? {
        let lengths = lengths(take_graph(&mut part, budget)?, &relay.on(&part, budget))?;
        found.extend(lengths.into_iter().filter_map(|length| part.steps(length.into())));
        while found.contains(&least_open) {
            least_open += 1;
        }
        parts.skip_lengths_below(least_open);
    }
    Ok(found.into_iter().collect())
}
