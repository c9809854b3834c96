//! [`Rotations`]: grows a path from the start, and turns its tail round when it is stuck (Pósa, 1976).
//!
//! If the *head* of the path has an edge to an earlier vertex, the part after that one can be walked
//! backwards, which gives the same vertices another head. In a graph that mixes well, some head soon
//! has a way on. Now and then the head is given up, ever more rarely, as in simulated annealing. That
//! frees a vertex for a better place. The method finds walks and proves nothing.

use fastrand::Rng;

use super::path::Path;
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::Result;

pub(crate) struct Rotations<'a> {
    graph: &'a Graph,
    /// It never holds the door.
    path: Path,
    /// For each vertex, its neighbours that could still be added.
    ways_on: Vec<u32>,
    is_by_door: Vec<bool>,
    /// For each vertex, the last step in which it was the head, and the first in which it may be added.
    times: Vec<[u64; 2]>,
    /// The steps in a row whose head was the head shortly before.
    stale: u64,
    /// The vertices before the door of the longest walk so far.
    best: Vec<Vertex>,
    pub steps: u64,
    /// The steps for each vertex that count as taken already. A given walk would melt in the first heat.
    age: f64,
    random: Rng,
}

impl<'a> Rotations<'a> {
    /// Begins with the path of `walk`, which is in order and may be empty. The graph's edges must be single moves.
    pub fn new(graph: &'a Graph, walk: &[Edge], seed: u64, budget: &Budget) -> Result<Self> {
        budget.afford(48 * graph.vertex_count() as u64)?;
        let mut is_by_door = vec![false; graph.vertex_count()];
        graph.neighbours(graph.door).iter().for_each(|&vertex| is_by_door[vertex] = true);
        let ways_on = |vertex| graph.degree(vertex) as u32 - u32::from(is_by_door[vertex]);
        let mut this = Self {
            graph,
            path: Path::new(graph.vertex_count()),
            ways_on: graph.vertices().map(ways_on).collect(),
            is_by_door,
            times: vec![[0; 2]; graph.vertex_count()],
            stale: 0,
            best: Vec::new(),
            steps: 0,
            age: if walk.is_empty() { 1.0 } else { budget.params.rotation_age },
            random: Rng::with_seed(seed),
        };
        this.push(graph.start);
        for &edge in &walk[..walk.len().saturating_sub(1)] {
            this.push(graph.across(edge, this.path.head()));
        }
        Ok(this)
    }

    /// The moves of the longest walk so far.
    pub fn length(&self) -> u32 {
        self.best.len() as u32
    }

    pub fn walk(&self) -> Vec<Edge> {
        self.graph.edges_along(&[&self.best[..], &[self.graph.door]].concat())
    }

    /// Takes so many `steps`, or fewer if it gets to a walk of `goal` moves.
    pub fn approach(&mut self, goal: usize, steps: u64, budget: &Budget) -> Result<()> {
        let (count, mut pace) = (self.graph.vertex_count(), Pace::new(budget));
        // A walk through every vertex has none to spare.
        let heat = if goal + 1 < count { budget.params.rotation_heat } else { 0.0 };
        let chance = heat / (self.age + self.steps as f64 / count as f64).sqrt();
        let (end, mut next_copy) = (self.steps + steps, self.steps + steps / 16);
        while self.steps < end && self.best.len() != goal {
            let (head, length) = (self.path.head(), self.path.len());
            let is_new = length == goal || length > self.best.len() && self.steps >= next_copy;
            if self.is_by_door[head] && is_new {
                self.best = self.path.vertices().to_vec();
                next_copy = self.steps + length as u64 / 4;
            }
            // Each call ends cold, where the path is at its longest.
            let warmth = ((end - self.steps) as f64 / steps as f64).powi(2);
            let work = self.step(goal, chance * warmth, budget.params.rotation_memory);
            pace.spend(work)?;
        }
        Ok(())
    }

    /// Moves the head, and returns the work.
    fn step(&mut self, goal: usize, chance: f64, memory: u64) -> usize {
        let (graph, head, now) = (self.graph, self.path.head(), self.steps + 1);
        let last = std::mem::replace(&mut self.times[head][0], now);
        (self.steps, self.stale) = (now, if now - last < memory { self.stale + 1 } else { 0 });
        // The head is caught in a dead end. It goes back out, and may not return at once.
        if self.stale > memory / 3 {
            while self.path.len() > 1 && now - self.times[self.path.head()][0] < memory / 3 {
                self.pop(now + memory);
            }
            self.stale = 0;
        }
        let (head, near) = (self.path.head(), graph.neighbours(self.path.head()));
        let (before, after) = near.split_at(self.random.usize(..near.len()));
        if self.ways_on[head] > 0 && self.path.len() < goal {
            let is_free =
                |&at: &Vertex| !self.path.has(at) && self.times[at][1] <= now && at != graph.door;
            let mut free = after.iter().chain(before).copied().filter(is_free);
            // The vertex with the fewest ways on would be the hardest to reach later.
            let is_greedy = chance == 0.0 || now < graph.vertex_count() as u64;
            let next =
                if is_greedy { free.min_by_key(|&at| self.ways_on[at]) } else { free.next() };
            if let Some(next) = next {
                self.push(next);
                return 10 + graph.degree(next);
            }
        }
        if self.path.len() > 1 && (self.path.len() > goal || self.random.f64() < chance) {
            self.pop(now + 3);
            return 10 + near.len();
        }
        10 + if self.path.has(after[0]) { self.path.turn_after(after[0]) } else { 0 }
    }

    fn push(&mut self, vertex: Vertex) {
        self.path.push(vertex);
        self.graph.neighbours(vertex).iter().for_each(|&next| self.ways_on[next] -= 1);
    }

    /// Gives up the head, and bars it until the step `until`.
    fn pop(&mut self, until: u64) {
        let head = self.path.pop();
        self.times[head][1] = until;
        self.graph.neighbours(head).iter().for_each(|&next| self.ways_on[next] += 1);
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::oracle::BUDGET;

    #[test]
    fn it_spans_random_graphs_from_sparse_to_complete() {
        let mut random = Rng::with_seed(1);
        for (count, degree) in [(5, 5), (60, 60), (300, 100), (2000, 20)] {
            let pairs = (0..count).map(Vertex::new).array_combinations();
            let edges = pairs.filter(|_| random.usize(..count) < degree).collect();
            let graph = Graph::between(count, edges, Vertex::new(0), Vertex::new(1));
            for moves in [count / 2, count - 1] {
                let mut rotations = Rotations::new(&graph, &[], 0, BUDGET).unwrap();
                rotations.approach(moves, 100 * count as u64, BUDGET).unwrap();
                assert_eq!(graph.check_walk(&rotations.walk()).unwrap().len(), moves);
            }
        }
    }
}
