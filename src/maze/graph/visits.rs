//! [`Visits`]: the places that a walk must visit.

use itertools::Itertools;

use super::{Graph, GraphError, Start, Vertex};

/// What a walk must do on its way. The default is nothing.
///
/// A tour that goes both ways keeps these if it or its reverse does. One with a free start may begin
/// anywhere, so its order is a cyclic one.
///
/// ```
/// use tempter::{Graph, Limits, Solver, Vertex, Visits};
///
/// let mut visits = Visits::default();
/// visits.at.push((1, Vertex(0)));
/// let path = Graph::grid(1, 3, |_| true)?.with_visits(visits)?;
/// assert_eq!(Solver::default().lengths_in(&path, &Limits::default())?, [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Visits {
    /// It visits these.
    pub via: Vec<Vertex>,
    /// Whether it visits [`via`](Self::via) in that order.
    pub in_order: bool,
    /// It stands on each of these after so many moves.
    pub at: Vec<(u64, Vertex)>,
    /// It takes these edges: a two-way one either way, and an arc from the first vertex to the second.
    pub edges: Vec<[Vertex; 2]>,
}

impl Visits {
    pub(super) const NONE: &Self =
        &Self { via: Vec::new(), in_order: false, at: Vec::new(), edges: Vec::new() };

    /// Every vertex that they name.
    pub fn places(&self) -> impl Iterator<Item = Vertex> {
        let timed = self.at.iter().map(|&(_, place)| place);
        self.via.iter().copied().chain(timed).chain(self.edges.iter().flatten().copied())
    }

    /// These in their one standard form, if `graph` can have them.
    pub(super) fn checked(mut self, graph: &Graph) -> Result<Self, GraphError> {
        let name = |vertex| graph.name(vertex).to_string();
        if let Some(vertex) = self.places().find(|&vertex| !graph.contains(vertex)) {
            return Err(GraphError::NoSuchVertex(vertex));
        }
        if let Some(edge) = self.edges.iter().find(|&&[from, to]| !graph.has_edge(from, to)) {
            return Err(GraphError::NoSuchEdge(name(edge[0]), name(edge[1])));
        }
        if !self.at.is_empty() && graph.ends().is_tour() && graph.ends().start == Start::Any {
            return Err(GraphError::TimeWithoutStart);
        }
        self.at = self.at.into_iter().sorted().dedup().collect();
        if let Some((one, other)) = self.at.iter().tuple_windows().find(|(a, b)| a.0 == b.0) {
            return Err(GraphError::SameMove(one.0, name(one.1), name(other.1)));
        }
        if !self.in_order {
            self.via.sort_unstable();
        }
        self.via.dedup();
        self.in_order &= self.via.len() > 1;
        let two_way = self.edges.iter_mut().filter(|it| graph.ways(it[0], it[1]).is_edge);
        two_way.for_each(|edge| edge.sort());
        Ok(Self { edges: self.edges.into_iter().sorted().dedup().collect(), ..self })
    }
}

impl Graph {
    /// Replaces what a walk must visit.
    ///
    /// # Errors
    ///
    /// If a place or an edge is not in the graph, two places have the same move, or a tour has times but
    /// no start. Rules that no walk can keep are no error.
    pub fn with_visits(mut self, visits: Visits) -> Result<Self, GraphError> {
        let visits = visits.checked(&self)?;
        self.visits = (visits != *Visits::NONE).then(|| visits.into());
        Ok(self)
    }

    /// What a walk must visit.
    pub fn visits(&self) -> &Visits {
        self.visits.as_deref().unwrap_or(Visits::NONE)
    }

    pub(crate) fn has_visits(&self) -> bool {
        self.visits.is_some()
    }

    /// The places whose order matters. A tour begins and ends at its start, or else at the first of them,
    /// and passes any one other place between the two.
    pub(crate) fn order(&self) -> &[Vertex] {
        let (visits, is_tour) = (self.visits(), self.ends().is_tour());
        let order = if visits.in_order { &visits.via[..] } else { &[] };
        let Some(anchor) = self.anchor().filter(|_| is_tour) else { return order };
        let order = order.strip_prefix(&[anchor]).unwrap_or(order);
        match order.strip_suffix(&[anchor]).unwrap_or(order) {
            [_] => &[],
            between => between,
        }
    }

    /// The vertex from which a tour is given, if its start or its order fixes one.
    pub(crate) fn anchor(&self) -> Option<Vertex> {
        let first = self.visits().via.first().filter(|_| self.visits().in_order);
        self.ends().fixed_start().or(first.copied())
    }

    /// Whether it matters when a walk is where.
    pub(crate) fn is_timed(&self) -> bool {
        !(self.order().is_empty() && self.visits().at.is_empty())
    }
}
