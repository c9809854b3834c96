//! [`Parts`]: the reductions of a question, one after the other or joined into one.

use std::ops::RangeInclusive;

use itertools::Itertools;
use tempter_engine::{self as engine, Edge};

use super::rules::is_reversible;
use super::tours::Tours;
use super::{Coverage, Part, Purpose, Reduction, open};
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Graph, Maze};

/// Reductions that together hold the walks whose lengths are in a range. Only tours need more than
/// one. They are made one by one, as there may be as many as the graph has vertices.
pub(crate) struct Parts {
    graph: Graph,
    /// A piece of `graph` that is known to hold all those walks.
    piece: Option<Graph>,
    range: RangeInclusive<u64>,
    purpose: Purpose,
    has_begun: bool,
    tours: Option<Tours>,
}

impl Parts {
    pub fn new(graph: &Graph, range: RangeInclusive<u64>, purpose: Purpose) -> Self {
        let (least, most) =
            graph.weights().map_or((0, u64::MAX), |it| it.steps.clone().into_inner());
        let range = graph.fewest_steps().max(least).max(*range.start())..=most.min(*range.end());
        Self { graph: graph.clone(), piece: None, range, purpose, has_begun: false, tours: None }
    }

    /// The parts that decide whether there is a walk of `steps` moves or, with `None`, of each length.
    pub fn deciding(graph: &Graph, steps: Option<u64>) -> Self {
        Self::new(graph, steps.map_or(0..=u64::MAX, |steps| steps..=steps), Purpose::Decide)
    }

    /// The same for a formula that a proof rests on. It uses T only where it must: tours of any length
    /// take a copy of the graph for each vertex, and a T of 0 would pass for a walk.
    pub fn unpruned(graph: &Graph, steps: Option<u64>) -> Self {
        let ends = graph.ends();
        let is_needed = |&steps: &u64| ends.pair().is_none() && (ends.is_tour() || steps == 0);
        Self::deciding(graph, steps.filter(is_needed))
    }

    /// Looks only at `piece`, if there is one: the same maze, without some floor that is out of reach.
    pub fn keeping_to(self, piece: Option<Maze>) -> Self {
        Self { piece: piece.map(Graph::from), ..self }
    }

    /// From now on, the lengths that are `settled` are of no interest.
    pub fn skip_lengths(&mut self, settled: impl Fn(u64) -> bool) {
        let mut open = self.range.clone().filter(|&steps| !settled(steps));
        let least = open.next().unwrap_or(u64::MAX);
        self.range = least..=open.next_back().unwrap_or(least).min(*self.range.end());
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Part>, SolveError> {
        let graph = self.piece.as_ref().unwrap_or(&self.graph);
        if self.range.is_empty() {
            return Ok(None);
        }
        if !self.has_begun {
            // A grid has two edges for each cell at most, and is slow to count them.
            let (vertices, is_grid) = (graph.vertex_count(), graph.size().is_some());
            let edges = if is_grid { 2 * vertices } else { graph.edge_count() };
            budget.afford(4 * graph.vertex_bound() as u64 + 20 * vertices + 8 * edges)?;
            if !graph.ends().is_tour() {
                let mut part = open::reduce(graph, &self.range, self.purpose, edges, budget)?;
                if self.piece.is_some() {
                    part.reduction.graph = self.graph.clone();
                    part.reduction.coverage = Coverage::InReach;
                }
                self.has_begun = true;
                return Ok(Some(part));
            }
            self.tours = Some(Tours::new(graph, &self.range, self.purpose, budget)?);
            self.has_begun = true;
        }
        self.tours.as_mut().map_or(Ok(None), |tours| tours.next(&self.range, budget))
    }

    /// All parts as one graph, for a formula. They lie side by side between a new start and a new
    /// door, so a path that enters one can only leave it by its door.
    pub fn joined(mut self, budget: &Budget) -> Result<Part, SolveError> {
        let mut whole = Reduction::empty(&self.graph, self.range.clone(), Coverage::Some);
        let ([start, door], mut edges) = ([(); 2].map(|()| whole.add(None)), Vec::new());
        let (mut is_directed, mut weights, mut groups, mut entries) =
            (false, vec![], vec![], vec![]);
        let mut parts = std::iter::from_fn(|| self.next(budget).transpose()).peekable();
        while let Some(Part { graph, reduction }) = parts.next().transpose()? {
            // A required place is the only anchor, so those that follow have no requirement but groups.
            if edges.is_empty() && parts.peek().is_none() {
                return Ok(Part { graph, reduction });
            }
            // A list that grows is held three times over for a moment, beside the next part.
            budget.afford(4 * (whole.bytes() + size_of_val(&edges[..]) as u64))?;
            if edges.len() + graph.edge_count() > Graph::MAX_EDGES as usize {
                return Err(Stop::Memory.into());
            }
            let (first, first_edge) = (whole.origins.len(), edges.len());
            let moved = |vertex: engine::Vertex| engine::Vertex::new(first + vertex.index());
            edges.extend(graph.edges().map(|edge| graph.ends(edge).map(moved)));
            entries.push(Edge::new(edges.len()));
            edges.extend([[start, moved(graph.start)], [moved(graph.door), door]]);
            if graph.is_weighted() {
                weights.resize(first_edge, 0);
                weights.extend(graph.edges().map(|edge| graph.weight(edge)));
            }
            for group in &graph.requirements.edges {
                let moved = group.iter().map(|edge| Edge::new(first_edge + edge.index()));
                groups.push((entries.len() - 1, moved.collect_vec()));
            }
            whole.origins.extend(reduction.origins);
            (whole.shift, is_directed) = (reduction.shift + 2, graph.is_directed);
        }
        let size = edges.len() + groups.len() * entries.len() / 8;
        budget.afford(engine::Region::bytes_for(whole.origins.len() as u64, size as u64))?;
        weights.resize(if whole.graph.weights().is_some() { edges.len() } else { 0 }, 0);
        let mut graph =
            engine::Graph::between(whole.origins.len(), edges, start, door).with_weights(weights);
        graph.is_directed = is_directed;
        graph.requirements.moves = whole.moves().filter(|_| graph.is_weighted());
        // A group binds only the paths through its own part.
        let or_elsewhere =
            |(own, group): (usize, Vec<_>)| [&group, &entries[..own], &entries[own + 1..]].concat();
        graph.requirements.edges = groups.into_iter().map(or_elsewhere).collect();
        Ok(Part { graph: whole.drawn(graph), reduction: whole })
    }

    /// The whole graph with no ends, for the engine's search of any cycle, unless there is an
    /// anchor to begin from, or tours of two moves count.
    pub fn any_cycle(&self, budget: &Budget) -> Result<Option<Part>, SolveError> {
        let Self { graph, range: lengths, .. } = self;
        let is_free = graph.ends().is_tour() && graph.anchor().is_none() && !graph.has_visits();
        if !is_free || !(3..graph.vertex_count()).contains(lengths.start()) || lengths.is_empty() {
            return Ok(None);
        }
        let mut whole = Reduction::empty(graph, lengths.clone(), Coverage::Some);
        let numbers = whole.add_all(graph.vertices());
        let edges = graph.edges().map(|edge| edge.map(|end| numbers[end.index()])).collect();
        Ok(Some(whole.into_part(edges, Default::default(), !is_reversible(graph), budget)?))
    }
}
