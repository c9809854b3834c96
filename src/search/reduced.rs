//! Asks the engine about a graph with any ends, one part of its reduction after the other.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tempter_engine::auto::Known;
use tempter_engine::{self as engine, Decision};

use crate::answer::{Answer, Reason, Undecided, Verdict};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{GraphCase, Walk};
use crate::reduction::{self, Part, Parts, Reduction};
use crate::{Observer, Progress};

/// What the bare grid shows of a maze that has a walk.
pub(super) struct Widened {
    /// A shortest walk, widened by detours.
    pub walk: Walk,
    pub shortest: u32,
    pub upper_bound: u32,
}

/// What is `widened`, as the engine knows it in `part`.
pub(super) fn known(widened: Option<&Widened>, part: &Reduction) -> Known<'static> {
    let (shortest, upper_bound) = widened.map(|it| (it.shortest, it.upper_bound)).unzip();
    Known { path: widened.and_then(|it| part.path(&it.walk)), shortest, upper_bound, beside: None }
}

/// Passes on the engine's news in the lengths and weights of the user's walks.
#[derive(Default)]
pub(super) struct Relay {
    /// The longest walk that was told of, in any part.
    best: Arc<AtomicU64>,
    observer: Option<Observer>,
}

impl Relay {
    /// The budget for the work on `part`. Its bounds are news only if it `covers_all` that is asked about.
    pub fn on<'a>(
        &'a mut self,
        part: &Reduction,
        covers_all: bool,
        budget: &Budget<'a>,
    ) -> Budget<'a> {
        let (best, shift, fewest) = (Arc::clone(&self.best), part.length(0), part.fewest_steps());
        let unit = part.graph.weights().map_or(1.0, |weights| weights.total(1).to_f64());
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
                    Progress::Total { total, .. } | Progress::TotalBound { total, .. } => {
                        *total *= unit;
                        true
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
    mut parts: Parts,
    name: &'static str,
    budget: &Budget,
    decide: impl Fn(engine::Graph, &Reduction, &Budget) -> Result<engine::Answer, SolveError>,
) -> Result<Answer, SolveError> {
    let (mut answer, mut last_no) = (Answer::new(name, Verdict::No(Reason::Exhausted)), None);
    let mut relay = Relay::default();
    while let Some(Part { graph, reduction: part }) = parts.next(budget)? {
        let found = decide(graph, &part, &relay.on(&part, part.covers_all(), budget))?;
        answer.counters.nodes += found.nodes;
        answer.method = found.method.name();
        match found.decision {
            Decision::Yes(path) => {
                answer.verdict = Verdict::Yes(part.walk(&path)?);
                return Ok(answer);
            }
            Decision::No(reason) => last_no = Some((part, reason)),
            // A later part may still have a walk, if this one only lacked memory.
            Decision::Unknown { stop, longest_found, upper_bound } => {
                let in_steps = |length: Option<u32>| {
                    let steps = u64::from(length?).checked_sub(part.length(0));
                    steps.filter(|&it| it >= part.fewest_steps())
                };
                let upper_bound = in_steps(upper_bound).filter(|_| part.covers_all());
                let longest_found = in_steps(longest_found);
                answer.method = name;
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
