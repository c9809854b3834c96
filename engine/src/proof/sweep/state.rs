//! [`State`]: what the edges behind the cut mean for those ahead, and how a step changes that.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::order::Step;
use crate::graph::Edge;
use crate::proof::loss::Loss;

/// Behind the cut, a walk is some paths that end in edges of the cut, or at the start or the door.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The used edges of the cut, ascending, each with its mate: the edge at the other end of its
    /// path. That is the edge itself if the path ends at the start or the door.
    used: SmallVec<[[Edge; 2]; 6]>,
    /// Whether the start and the door have their edge. False again once all their edges are decided.
    pub has_edge: [bool; 2],
}

/// The edges that a step takes, of those that it decides.
pub(super) type Choice = SmallVec<[Edge; 2]>;

/// A walk's passage through a vertex, where that links two edges of the cut or closes a cycle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Passage {
    /// The two edges at the vertex.
    pub edges: [Edge; 2],
    /// The mate of each, or the edge itself if this step decided it.
    pub ends: [Edge; 2],
}

impl Passage {
    pub fn is_cycle(self) -> bool {
        self.ends[0] == self.edges[1]
    }
}

impl State {
    pub fn uses(&self, edge: Edge) -> bool {
        self.used.iter().any(|&[own, _]| own == edge)
    }

    /// The pairs of mates, lower edge first.
    pub fn pairs(&self) -> impl Iterator<Item = [Edge; 2]> {
        self.used.iter().copied().filter(|[edge, mate]| edge < mate)
    }

    fn arrivals(&self, step: &Step) -> impl Iterator<Item = [Edge; 2]> {
        let arrives = |&[edge, _]: &[Edge; 2]| step.vertex.is_some_and(|at| step.touches(edge, at));
        self.used.iter().copied().filter(arrives)
    }

    /// The choices that give the step's vertex two edges or none, in order, with the empty one last.
    pub fn choices(&self, step: &Step) -> SmallVec<[Choice; 4]> {
        let (edges, none) = (step.edges.iter().copied(), [Choice::new()]);
        match (step.vertex, self.arrivals(step).count()) {
            (None, _) => edges.map(|edge| smallvec![edge]).chain(none).collect(),
            (_, 0) => {
                edges.array_combinations().map(|[a, b]| smallvec![a, b]).chain(none).collect()
            }
            (_, 1) => edges.map(|edge| smallvec![edge]).collect(),
            (_, 2) => none.into_iter().collect(),
            _ => SmallVec::new(),
        }
    }

    pub fn cost(&self, step: &Step, choice: &Choice, loss: &Loss) -> i64 {
        let cost = |column, value| loss.cost(step.block, column, value);
        let edges = step.edges.iter().map(|edge| cost(edge.index(), choice.contains(edge)));
        let is_visited = !choice.is_empty() || self.arrivals(step).next().is_some();
        let visit = step.vertex.map(|at| cost(step.graph.edge_count() + at.index(), is_visited));
        edges.chain(visit).sum()
    }

    /// The state after a choice, unless that closes a cycle or gives the start or the door a wrong degree.
    pub fn after(&self, step: &Step, choice: &Choice) -> (Option<Self>, Option<Passage>) {
        let mut next = self.clone();
        for (side, terminal) in step.terminals().into_iter().enumerate() {
            let taken = choice.iter().filter(|&&edge| step.touches(edge, terminal)).count();
            next.has_edge[side] =
                match (taken + usize::from(self.has_edge[side]), step.completes[side]) {
                    (2.., _) | (0, true) => return (None, None),
                    (degree, is_complete) => degree == 1 && !is_complete,
                };
        }
        // Each edge at the vertex, with the edge of the new cut that its path leads to, if any.
        let arrivals =
            self.arrivals(step).map(|[edge, mate]| (edge, (mate != edge).then_some(mate)));
        let departures =
            choice.iter().map(|&edge| (edge, (!step.is_at_terminal(edge)).then_some(edge)));
        let Some(((first, one), (second, other))) = arrivals.chain(departures).collect_tuple()
        else {
            return (Some(next), None);
        };
        let passage =
            one.zip(other).map(|ends| Passage { edges: [first, second], ends: ends.into() });
        if passage.is_some_and(Passage::is_cycle) {
            return (None, passage);
        }
        next.used.retain(|&mut [edge, _]| {
            ![Some(first), Some(second), one, other].contains(&Some(edge))
        });
        for (end, mate) in [(one, other), (other, one)] {
            next.used.extend(end.map(|end| [end, mate.unwrap_or(end)]));
        }
        next.used.sort_unstable();
        (Some(next), passage)
    }
}
