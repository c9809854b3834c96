//! The heaviest cycle anywhere in a graph.
//!
//! A cycle lies in one biconnected component, and either passes a chosen *anchor* of it or lies in a
//! component of what is left without that. The cycles through the anchor are walks, for all methods.
//! Meanwhile one [`CycleBound`] works on what is left, and mostly shows that no other anchor is needed.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use num_integer::Integer;
use parking_lot::Mutex;

use super::{Known, Settings, heaviest};
use crate::answer::Heaviest;
use crate::bounds::{cycle_period, matching_bound};
use crate::branch_and_cut::CycleBound;
use crate::budget::{Budget, Quota};
use crate::control::{Observer, Progress};
use crate::graph::{DepthFirst, Graph, Vertex, Weight};
use crate::halt::{Halt, Result, started};
use crate::method::Method;
use crate::reason::Reason;

/// A biconnected component whose cycles are still to be searched.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    /// None of them is heavier.
    upper: Weight,
    /// As vertices of the whole graph, ascending.
    members: Vec<Vertex>,
    anchor: Option<Vertex>,
    /// It divides the weight of each of them.
    period: Weight,
}

impl Piece {
    fn tighten(&mut self, upper: Weight) {
        self.upper = self.upper.min(upper).div_euclid(self.period) * self.period;
    }
}

/// As [`heaviest`], for any cycle of three edges or more in `graph`, whose start and door mean nothing.
/// The path ends with its first vertex again.
pub fn heaviest_cycle(
    graph: &Graph,
    wanted: RangeInclusive<Weight>,
    settings: Settings,
    budget: &Budget,
) -> Result<Heaviest> {
    let mut best = Heaviest::none(settings.credit(Method::Bounds));
    let all =
        Piece { upper: Weight::MAX, members: graph.vertices().collect(), anchor: None, period: 1 };
    let mut pieces = BinaryHeap::from(components(graph, &all, budget)?);
    while let Some(piece) = pieces.pop() {
        let least = (best.weight + 1).max(*wanted.start());
        if piece.upper < least || best.weight >= *wanted.end() || best.stop.is_some() {
            best.upper_bound = best.upper_bound.max(piece.upper);
            break;
        }
        let upper = piece.upper.max(best.upper_bound);
        budget.report(Progress::of_bound(upper, graph.is_weighted(), Method::Bounds.name()));
        match search(graph, &piece, least..=*wanted.end(), &mut best, settings, budget) {
            Ok(rest) => pieces.extend(rest),
            Err(Halt::Stopped(stop)) => {
                (best.stop, best.upper_bound) = (Some(stop), best.upper_bound.max(piece.upper))
            }
            Err(halt) => return Err(halt),
        }
    }
    Ok(best)
}

/// Searches the cycles through one anchor of `piece`, and gives the pieces that are left.
fn search(
    whole: &Graph,
    piece: &Piece,
    wanted: RangeInclusive<Weight>,
    best: &mut Heaviest,
    settings: Settings,
    budget: &Budget,
) -> Result<Vec<Piece>> {
    let graph = among(whole, &piece.members);
    let hinted = piece.anchor.and_then(|anchor| piece.members.binary_search(&anchor).ok());
    let anchor = hinted.map_or_else(|| busiest(&graph), Vertex::new);
    let mut rest = components(&graph.without(graph.incident(anchor)), piece, budget)?;
    rest.sort_unstable();
    let largest = rest.last().map(|it| among(whole, &it.members).without_ends());
    let largest = largest.filter(|_| settings.allows(Method::BranchAndCut));
    let bound = Mutex::new(None::<CycleBound>);
    let lower_bound = |least: Weight, budget: &Budget| {
        let Some(largest) = &largest else { return Ok(false) };
        started(&mut bound.lock(), || CycleBound::new(largest, settings.seed, budget))?
            .advance(least, budget)
    };

    // The bounds of one anchor say nothing of the others.
    let observer = budget.observer.cloned().map(|outer| {
        Observer::new(move |news| match news {
            Progress::Bound { .. } | Progress::TotalBound { .. } => {}
            _ => outer.tell(news),
        })
    });
    let meter = Quota::within(budget, u64::MAX);
    let metered = &Budget { observer: observer.as_ref(), quota: Some(&meter), ..*budget };
    let known = Known { beside: Some(&lower_bound), ..Known::default() };
    let possible = *wanted.start()..=piece.upper.min(*wanted.end());
    let found = heaviest(graph.split_at(anchor), possible, known, settings, metered)?;
    if let Some(path) = found.path.filter(|_| found.weight > best.weight) {
        let origin = |at: Vertex| *piece.members.get(at.index()).unwrap_or(&piece.members[anchor]);
        best.path = Some(path.into_iter().map(origin).collect());
        (best.weight, best.method, best.bounder) = (found.weight, found.method, found.bounder);
    }
    best.upper_bound = best.upper_bound.max(found.upper_bound.min(piece.upper));
    best.stop = found.stop;

    // Another anchor would cost about as much as this one, so the bound gets that much.
    let least = (best.weight + 1).max(*wanted.start());
    let is_open = best.weight < *wanted.end() && rest.last().is_some_and(|it| it.upper >= least);
    let outcome = budget.in_turn_of(meter.used(), |turn| {
        while is_open && turn.poll().and_then(|()| lower_bound(least, turn))? {}
        Ok(())
    });
    if let Err(fault @ Halt::Internal(_)) = outcome {
        return Err(fault);
    }
    if let Some((piece, bound)) = rest.last_mut().zip(bound.into_inner()) {
        piece.tighten(bound.upper());
        piece.anchor = bound.anchor.map(|anchor| piece.members[anchor]);
    }
    Ok(rest)
}

/// The part of `graph` among `members`. Its start and door mean nothing.
fn among(graph: &Graph, members: &[Vertex]) -> Graph {
    graph.induced(members, [members[0]; 2])
}

/// The vertex that the heaviest cycle is most likely to pass: one with many edges, whose neighbours have few.
fn busiest(graph: &Graph) -> Vertex {
    let key = |&vertex: &Vertex| {
        let needy = graph.neighbours(vertex).iter().filter(|&&next| graph.degree(next) == 2);
        (graph.degree(vertex), needy.count())
    };
    graph.vertices().max_by_key(key).unwrap_or_default()
}

/// The pieces of `graph`, which has the vertices of `parent` and some of its edges.
fn components(graph: &Graph, parent: &Piece, budget: &Budget) -> Result<Vec<Piece>> {
    let components = DepthFirst::of(graph, graph.vertices(), |_| true, budget)?.components();
    let piece = |mut members: Vec<Vertex>| {
        members.sort_unstable();
        let (mut upper, mut period) = (graph.room_among(&members), parent.period);
        if !graph.is_weighted() && 2 * members.len() > graph.vertex_count() {
            let part = among(graph, &members);
            upper = upper.min(Weight::from(matching_bound(&part.without_ends(), budget)?) - 1);
            period = cycle_period(&part, budget)?.max(1).into();
        }
        let members = members.into_iter().map(|it| parent.members[it]).collect();
        let mut piece = Piece { upper: parent.upper, members, anchor: None, period };
        piece.tighten(upper);
        Ok(piece)
    };
    components.into_iter().filter(|it| it.len() > 2).map(piece).collect()
}

/// Why no cycle of `graph` can have `steps` moves, if the period of each component shows that.
pub fn off_period(graph: &Graph, steps: u64, budget: &Budget) -> Result<Option<Reason>> {
    let mut common = 0;
    for mut members in DepthFirst::of(graph, graph.vertices(), |_| true, budget)?.components() {
        members.sort_unstable();
        let period = match members.len() {
            ..3 => continue,
            count if (count as u64) < steps && common == 1 => continue,
            _ => cycle_period(&among(graph, &members), budget)?.into(),
        };
        if members.len() as u64 >= steps && steps.is_multiple_of(period) {
            return Ok(None);
        }
        common = period.gcd(&common);
    }
    Ok(Some(match common {
        0 => Reason::Unreachable,
        2 if steps % 2 == 1 => Reason::Parity,
        _ if steps.is_multiple_of(common) => Reason::Exhausted,
        period => Reason::Period(period),
    }))
}
