//! Local search for a walk of a given length: replaces a stretch of the walk by a detour over free
//! vertices whenever that takes the length no further from the goal.
//!
//! Detours of equal length matter as much as longer ones, since they shuffle lone free vertices until
//! two meet. The method finds walks and proves nothing.

use std::collections::VecDeque;

use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Requirements, Vertex};
use crate::halt::{Result, invariant};
use crate::params::Params;

const BACK: usize = 0;
const ON: usize = 1;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The vertices before and after this one, if it is on the walk. An end is its own neighbour.
    along: Option<[Vertex; 2]>,
    /// The last attempt that looked at this vertex.
    attempt: u32,
    /// In that attempt, the moves along the walk from the anchor to here.
    offset: i32,
    /// Whether it must stay on the walk.
    is_required: bool,
    /// Whether the edge on from it must stay too.
    is_locked: bool,
}

/// A node of the search tree for a detour.
#[derive(Clone, Copy)]
struct Probe {
    vertex: Vertex,
    parent: usize,
    moves: i32,
}

/// A walk through a graph whose edges are single moves, and the means to change it.
pub(crate) struct Reroute<'a> {
    graph: &'a Graph,
    slots: Vec<Slot>,
    length: u32,
    /// The greatest length that the walk has had.
    longest: u32,
    /// Vertices that have just joined the walk, where a detour is most likely.
    fresh: VecDeque<Vertex>,
    /// Where the pass over all vertices has got to.
    cursor: usize,
    attempt: u32,
    random: fastrand::Rng,
    probes: Vec<Probe>,
    pending: Vec<Probe>,
}

impl<'a> Reroute<'a> {
    pub fn new(graph: &'a Graph, walk: &[Edge], seed: u64, budget: &Budget) -> Result<Self> {
        let mut pace = Pace::new(budget);
        let mut this = Self {
            graph,
            slots: vec![Slot::default(); graph.vertex_count()],
            length: walk.len() as u32,
            longest: walk.len() as u32,
            fresh: VecDeque::new(),
            cursor: 0,
            attempt: 0,
            random: fastrand::Rng::with_seed(seed),
            probes: Vec::new(),
            pending: Vec::new(),
        };
        let used = graph.mark(walk);
        let mut before = graph.start;
        let Requirements { visits, edges, times, .. } = &graph.requirements;
        visits.iter().for_each(|&vertex| this.slots[vertex].is_required = true);
        // A detour keeps the order of what stays on the walk, but would change the times after it.
        let (is_wanted, timed) = (graph.mark(&edges.concat()), times.last().map_or(0, |it| it.0));
        for (time, (edge, vertex)) in (0..).zip(graph.follow(|edge| used[edge])) {
            pace.spend(2)?;
            this.slots[before].is_locked = time < timed || is_wanted[edge];
            this.link(before, ON, vertex);
            this.fresh.push_back(vertex);
            before = vertex;
        }
        Ok(this)
    }

    /// Goes on from another walk.
    pub fn restart(&mut self, walk: &[Edge], budget: &Budget) -> Result<()> {
        let fresh = Self::new(self.graph, walk, self.random.u64(..), budget)?;
        *self = Self { longest: self.longest.max(fresh.longest), ..fresh };
        Ok(())
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    pub fn longest(&self) -> u32 {
        self.longest
    }

    pub fn edges(&self) -> Vec<Edge> {
        let mut here = self.graph.start;
        let step = || {
            let next = self.slots[here].along?[ON];
            let (edge, _) = self.graph.exits(here).find(|&(_, end)| end == next)?;
            here = next;
            Some(edge)
        };
        std::iter::from_fn(step).collect()
    }

    /// Works towards `goal` moves, and says whether it got there. It gives up after `patience`
    /// passes over all vertices in a row have brought it no closer.
    pub fn approach(&mut self, goal: u32, patience: usize, budget: &Budget) -> Result<bool> {
        let mut pace = Pace::new(budget);
        let mut idle = 0;
        while self.length != goal && idle < patience * self.slots.len() {
            let distance = self.length.abs_diff(goal);
            self.step(goal, &mut pace)?;
            idle = if self.length.abs_diff(goal) < distance { 0 } else { idle + 1 };
        }
        Ok(self.length == goal)
    }

    /// Works towards `goal` moves for as long as it gains fast enough to be there soon, and says
    /// whether it got there.
    pub fn approach_quickly(&mut self, goal: u32, budget: &Budget) -> Result<bool> {
        let mut pace = Pace::new(budget);
        loop {
            let before = self.length.abs_diff(goal);
            let mut anchors = self.slots.len();
            while anchors > 0 && self.length != goal {
                anchors -= usize::from(self.fresh.is_empty());
                self.step(goal, &mut pace)?;
            }
            let left = self.length.abs_diff(goal);
            if left == 0 || budget.params.quick_reroute_passes * (before - left) < left {
                return Ok(left == 0);
            }
        }
    }

    fn step(&mut self, goal: u32, pace: &mut Pace) -> Result<()> {
        let anchor = self.fresh.pop_front().unwrap_or_else(|| {
            self.cursor = (self.cursor + 1) % self.slots.len();
            Vertex::new(self.cursor)
        });
        let work = self.try_detour(anchor, goal, pace.budget.params)?;
        pace.spend(1 + work)
    }

    /// Takes the best detour from `anchor` that a short search finds. Returns the work done.
    fn try_detour(&mut self, anchor: Vertex, goal: u32, params: &Params) -> Result<usize> {
        let is_free = |&vertex: &Vertex| self.slots[vertex].along.is_none();
        let wanted = goal as i32 - self.length as i32;
        if is_free(&anchor) || wanted > 0 && !self.graph.neighbours(anchor).iter().any(is_free) {
            return Ok(0);
        }
        let mut effort = params.least_detour_effort;
        while effort < params.most_detour_effort && self.random.usize(..params.doubling_odds) == 0 {
            effort *= 2;
        }
        self.attempt = self.attempt.checked_add(1).unwrap_or_else(|| {
            self.slots.iter_mut().for_each(|slot| slot.attempt = 0);
            1
        });
        self.measure_stretch(anchor, effort);
        if let Some((last, end)) = self.search(anchor, effort, wanted) {
            self.take_detour(anchor, last, end)?;
            // A long detour may gain little. Trying all of each again would take quadratic time.
            let gain = wanted.unsigned_abs().saturating_sub(goal.abs_diff(self.length)) as usize;
            if gain > 0 {
                let parent = |&at: &usize| (at > 0).then(|| self.probes[at].parent);
                let fresh =
                    std::iter::successors(Some(last), parent).take(gain * params.fresh_per_gain);
                self.fresh.extend(fresh.map(|at| self.probes[at].vertex));
            }
        }
        Ok(3 * effort + self.pending.len() / 4)
    }

    /// Marks the walk for `reach` moves both ways from `anchor`, as far as a detour may replace it.
    fn measure_stretch(&mut self, anchor: Vertex, reach: usize) {
        let ways = if self.graph.is_directed { 1 } else { 2 };
        for (way, sign) in [(ON, 1), (BACK, -1)].into_iter().take(ways) {
            let mut here = anchor;
            for moves in 0..=reach as i32 {
                let slot = &mut self.slots[here];
                (slot.attempt, slot.offset) = (self.attempt, sign * moves);
                let next = slot.along.map_or(here, |along| along[way]);
                let is_kept = moves > 0 && slot.is_required;
                let first = if way == ON { here } else { next };
                if next == here || is_kept || self.slots[first].is_locked {
                    break;
                }
                here = next;
            }
        }
    }

    /// Searches depth first over free vertices, in random order, for a way back to the marked stretch
    /// that changes the length by about `wanted`. Returns its last probe and the vertex it ends on.
    fn search(&mut self, anchor: Vertex, effort: usize, wanted: i32) -> Option<(usize, Vertex)> {
        let (mut best, mut least_miss) = (None, wanted.abs());
        self.probes.clear();
        self.pending.clear();
        self.pending.push(Probe { vertex: anchor, parent: 0, moves: 0 });
        while let Some(probe) = self.pending.pop().filter(|_| self.probes.len() <= effort) {
            let seen = std::mem::replace(&mut self.slots[probe.vertex].attempt, self.attempt);
            if seen == self.attempt && probe.moves > 0 {
                continue;
            }
            let at = self.probes.len();
            self.probes.push(probe);
            let siblings = self.pending.len();
            for (_, next) in self.graph.exits(probe.vertex) {
                let slot = self.slots[next];
                let moves = probe.moves + 1;
                if slot.along.is_none() && slot.attempt != self.attempt {
                    self.pending.push(Probe { vertex: next, parent: at, moves });
                } else if slot.along.is_some() && slot.attempt == self.attempt && next != anchor {
                    let miss = (wanted - (moves - slot.offset.abs())).abs();
                    let is_new = moves > 1 || slot.offset.abs() > 1;
                    let wins_tie = miss == least_miss && (best.is_none() || self.random.bool());
                    if is_new && (miss < least_miss || wins_tie) {
                        (best, least_miss) = (Some((at, next)), miss);
                    }
                }
            }
            self.random.shuffle(&mut self.pending[siblings..]);
        }
        best
    }

    /// Each change is checked as it is made, apart from the search that proposed it. So the walk is
    /// known to be one, of its stated length, at no cost that grows with that length.
    fn take_detour(&mut self, anchor: Vertex, last: usize, end: Vertex) -> Result<()> {
        let way = if self.slots[end].offset > 0 { ON } else { BACK };
        let mut left = self.slots[anchor].along.map(|along| along[way]);
        self.length -= 1;
        while let Some(vertex) = left.filter(|&vertex| vertex != end) {
            left = self.slots[vertex].along.take().map(|along| along[way]);
            self.length -= 1;
        }
        invariant!(left == Some(end), "a detour does not come back to the walk");
        let (mut at, mut after) = (last, end);
        while after != anchor {
            let Probe { vertex, parent, .. } = self.probes[at];
            let is_free = vertex == anchor || self.slots[vertex].along.is_none();
            let is_joined = self.graph.edge_between(vertex, after).is_some();
            invariant!(is_free && is_joined, "a detour jumps, or crosses the walk");
            self.link(vertex, way, after);
            (at, after, self.length) = (parent, vertex, self.length + 1);
        }
        self.longest = self.longest.max(self.length);
        Ok(())
    }

    fn link(&mut self, from: Vertex, way: usize, to: Vertex) {
        self.slots[from].along.get_or_insert([from; 2])[way] = to;
        self.slots[to].along.get_or_insert([to; 2])[1 - way] = from;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{self, BUDGET};

    #[test]
    fn the_walk_stays_a_walk_and_reaches_most_lengths() {
        let (mut goals, mut reached) = (0, 0);
        for (maze, region) in oracle::regions(oracle::varied_graphs(5).take(300)) {
            let (graph, direct) = (&region.graph, region.graph.direct_walk(BUDGET).unwrap());
            let mut walk = Reroute::new(graph, &direct, 0, BUDGET).unwrap();
            let lengths = oracle::lengths(&maze);
            for &goal in lengths.iter().chain(lengths.iter().rev()) {
                goals += 1;
                reached += usize::from(walk.approach(goal, 20, BUDGET).unwrap());
                assert_eq!(graph.check_walk(&walk.edges()).unwrap().len() as u32, walk.length());
            }
        }
        assert!(reached * 10 > goals * 8, "{reached} of {goals}");
    }
}
