//! [`RuleClauses`]: direction and requirements as clauses. SAT, the encodings and the model of a proof
//! each add them to their own clauses for "the edges form a path".
//!
//! Order and times need labels on the vertices. A label passes along the edges that the walk takes, so
//! it can only have the value that it has on the walk.

use itertools::Itertools;
use smallvec::SmallVec;

use super::cdcl::Lit;
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::Result;

/// The first variables say that the walk takes each edge, and the next that it visits each vertex.
/// The [`moves`](crate::Requirements::moves) are left to a counter.
#[derive(Default)]
pub struct RuleClauses {
    /// Their number, with the labels.
    pub variables: usize,
    /// One may be empty.
    pub clauses: Vec<SmallVec<[Lit; 4]>>,
    /// Places of the order, each with the first of the labels that say of a vertex "here or later".
    stages: Vec<(Vertex, usize)>,
    /// For each time, the vertices that the walk may then be on, ascending, and the label of the first.
    layers: Vec<(Vec<Vertex>, usize)>,
}

struct Builder<'a> {
    graph: &'a Graph,
    made: RuleClauses,
    helps: bool,
    pace: Pace<'a>,
}

impl RuleClauses {
    /// About the memory of a clause.
    pub const BYTES: u64 = 64;

    /// No clause and no pruning but what it takes to state the rules.
    pub(crate) fn bare(graph: &Graph, budget: &Budget) -> Result<Self> {
        Self::new(graph, false, None, budget)
    }

    /// With implied clauses that help a solver, for walks of any length or of so many `moves`.
    pub fn for_solver(graph: &Graph, moves: Option<u32>, budget: &Budget) -> Result<Self> {
        Self::new(graph, true, moves, budget)
    }

    fn new(graph: &Graph, helps: bool, moves: Option<u32>, budget: &Budget) -> Result<Self> {
        let made = Self { variables: graph.edge_count() + graph.vertex_count(), ..Self::default() };
        let mut builder = Builder { graph, made, helps, pace: Pace::new(budget) };
        for &vertex in &graph.requirements.visits {
            builder.add([builder.visits(vertex)])?;
        }
        for group in &graph.requirements.edges {
            builder.add(group.iter().map(|&edge| takes(edge)))?;
        }
        graph.vertices().filter(|_| graph.is_directed).try_for_each(|at| builder.pass(at))?;
        builder.keep_order()?;
        builder.keep_times(moves)?;
        Ok(builder.made)
    }

    /// That the walk is on `vertex` after so many moves, unless it cannot be.
    fn at(&self, vertex: Vertex, time: usize) -> Option<Lit> {
        let (layer, first) = self.layers.get(time)?;
        layer.binary_search(&vertex).ok().map(|place| Lit::new(first + place, true))
    }

    /// The labels of [`bare`](Self::bare) clauses that are true of `path`.
    pub(crate) fn labels(&self, path: &[Vertex]) -> Vec<usize> {
        let later = self.stages.iter().flat_map(|(place, first)| {
            path.iter().skip_while(move |&at| at != place).map(move |at| first + at.index())
        });
        let times = path.iter().enumerate().filter_map(|(time, &vertex)| self.at(vertex, time));
        later.chain(times.map(Lit::variable)).collect()
    }
}

/// The first variables are the edges.
pub(super) fn takes(edge: Edge) -> Lit {
    Lit::new(edge.index(), true)
}

impl Builder<'_> {
    fn visits(&self, vertex: Vertex) -> Lit {
        Lit::new(self.graph.edge_count() + vertex.index(), true)
    }

    fn reserve(&mut self, count: usize) -> usize {
        self.made.variables += count;
        self.made.variables - count
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) -> Result<()> {
        self.made.clauses.push(clause.into_iter().collect());
        self.pace.budget.afford(RuleClauses::BYTES * self.made.clauses.len() as u64)?;
        self.pace.spend(10)
    }

    /// By a chain of variables that say that one of the earlier `lits` is true.
    fn at_most_one(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<()> {
        let mut lits = lits.into_iter().peekable();
        let Some(mut earlier) = lits.next() else { return Ok(()) };
        while let Some(lit) = lits.next() {
            self.add([!earlier, !lit])?;
            if lits.peek().is_some() {
                let so_far = Lit::new(self.reserve(1), true);
                [earlier, lit].into_iter().try_for_each(|cause| self.add([!cause, so_far]))?;
                earlier = so_far;
            }
        }
        Ok(())
    }

    /// Of the two edges at a visited vertex, one leads in and one out.
    fn pass(&mut self, vertex: Vertex) -> Result<()> {
        let graph = self.graph;
        for (is_out, end) in [(false, graph.start), (true, graph.door)] {
            let edges = graph.incident(vertex).iter().copied();
            let edges = edges.filter(|&edge| graph.leaves(edge, vertex) == is_out).map(takes);
            if vertex != end {
                self.add(edges.clone().chain([!self.visits(vertex)]))?;
            }
            self.at_most_one(edges.filter(|_| self.helps).collect_vec())?;
        }
        for (edge, next) in graph.exits(vertex) {
            if let Some(back) = graph.edge_between(next, vertex).filter(|_| vertex < next) {
                self.add([!takes(edge), !takes(back)])?;
            }
        }
        Ok(())
    }

    fn keep_order(&mut self) -> Result<()> {
        let (graph, order) = (self.graph, &self.graph.requirements.order);
        for (stage, &place) in order.iter().enumerate().filter(|&it| it != (0, &graph.start)) {
            let first = self.reserve(graph.vertex_count());
            let is_past = |vertex: Vertex| Lit::new(first + vertex.index(), true);
            let (before, after) = order.split_at(stage);
            before.iter().chain([&graph.start]).try_for_each(|&at| self.add([!is_past(at)]))?;
            after.iter().try_for_each(|&at| self.add([is_past(at)]))?;
            for edge in graph.edges() {
                let [from, to] = graph.ends(edge);
                self.add([!takes(edge), !is_past(from), is_past(to)])?;
                if to != place {
                    self.add([!takes(edge), is_past(from), !is_past(to)])?;
                }
            }
            if let Some(&(_, before)) = self.made.stages.last() {
                let was_past = |vertex: Vertex| Lit::new(before + vertex.index(), true);
                graph.vertices().try_for_each(|at| self.add([!is_past(at), was_past(at)]))?;
            }
            self.made.stages.push((place, first));
        }
        Ok(())
    }

    /// The start has time 0, and the two ends of an edge that is taken have times that are one apart.
    fn keep_times(&mut self, moves: Option<u32>) -> Result<()> {
        let (graph, mut times) = (self.graph, self.graph.requirements.times.clone());
        let Some(&(last, _)) = times.last() else { return Ok(()) };
        // If most of the walk has labels, all of it should: then each visited vertex needs one.
        times.extend(moves.filter(|&it| last < it && it / 2 <= last).map(|it| (it, graph.door)));
        for layer in self.layers(&times)? {
            let first = self.reserve(layer.len());
            self.made.layers.push((layer, first));
        }
        for &(time, vertex) in times.iter().chain(&[(0, graph.start)]) {
            self.add(self.made.at(vertex, time as usize))?;
        }
        let mut labels = vec![Vec::new(); graph.vertex_count()];
        for (time, (layer, first)) in self.made.layers.clone().into_iter().enumerate() {
            let lits = (first..first + layer.len()).map(|label| Lit::new(label, true));
            self.at_most_one(lits.clone().filter(|_| self.helps).collect_vec())?;
            for (vertex, lit) in layer.into_iter().zip(lits) {
                labels[vertex].push(lit);
                if let Some(before) = time.checked_sub(1) {
                    self.step(lit, graph.entrances(vertex), before)?;
                }
                if time + 1 < self.made.layers.len() {
                    self.step(lit, graph.exits(vertex), time + 1)?;
                }
            }
        }
        let is_all_timed = times.last().is_some_and(|&(_, vertex)| vertex == graph.door);
        let helps = self.helps;
        for (vertex, labels) in graph.vertices().zip(labels).filter(|_| helps) {
            labels.iter().try_for_each(|&lit| self.add([!lit, self.visits(vertex)]))?;
            if is_all_timed {
                self.add(labels.iter().copied().chain([!self.visits(vertex)]))?;
            }
            self.at_most_one(labels)?;
        }
        Ok(())
    }

    /// If `here` holds, the far end of the one of `links` that the walk takes has this `time`.
    fn step(
        &mut self,
        here: Lit,
        links: impl Iterator<Item = (Edge, Vertex)>,
        time: usize,
    ) -> Result<()> {
        let mut ways = vec![!here];
        for (edge, far) in links {
            let there = self.made.at(far, time);
            self.add([!here, !takes(edge)].into_iter().chain(there))?;
            ways.extend(there);
        }
        if self.helps { self.add(ways) } else { Ok(()) }
    }

    /// The vertices that the walk may be on at each time, up to the last of `times`. Pruned, those are
    /// the ones that lie so many moves from the timed vertices before and after.
    fn layers(&mut self, times: &[(u32, Vertex)]) -> Result<Vec<Vec<Vertex>>> {
        let (graph, mut layers) = (self.graph, vec![vec![self.graph.start]]);
        let mut is_timed = vec![false; graph.vertex_count()];
        times.iter().for_each(|&(_, vertex)| is_timed[vertex] = true);
        let mut labels = 0;
        for time in 1..=times[times.len() - 1].0.min(graph.vertex_count() as u32) {
            let onward = layers[layers.len() - 1].iter().flat_map(|&at| graph.exits(at));
            let timed = times.binary_search_by_key(&time, |it| it.0).ok().map(|it| times[it].1);
            let fits = |&next: &Vertex| {
                next != graph.start && timed.map_or(!is_timed[next], |timed| timed == next)
            };
            let layer: Vec<_> = match self.helps {
                true => onward.map(|it| it.1).filter(fits).sorted_unstable().dedup().collect(),
                false => graph.vertices().filter(fits).collect(),
            };
            labels += layer.len() as u64;
            self.pace.budget.afford(16 * labels)?;
            self.pace.spend(20 * layer.len())?;
            layers.push(layer);
        }
        for time in (1..layers.len()).rev().filter(|_| self.helps) {
            let [layer, next] = layers.get_disjoint_mut([time - 1, time]).expect("they differ");
            layer.retain(|&at| graph.exits(at).any(|(_, to)| next.binary_search(&to).is_ok()));
        }
        Ok(layers)
    }
}
