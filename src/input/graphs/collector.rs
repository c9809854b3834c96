//! [`Collector`]: where the edges of every format meet, and become a [`Graph`].

use itertools::Itertools;

use crate::input::{Found, Map, MapError, Notation, quote};
use crate::maze::{Graph, GraphError, Link, Vertex, Weight};

/// No more columns are remembered, since each edge may bring new ones.
pub(super) const MOST_COLUMNS: usize = 32;

/// Which way an edge can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// From either end.
    Both,
    /// Only from its first vertex to its second.
    Forward,
}

impl Way {
    /// The way of an edge that is, or is not, directed.
    pub fn of(is_directed: bool) -> Self {
        if is_directed { Self::Forward } else { Self::Both }
    }

    /// What a row's other field says: Gephi's `Type`, an arrow, or a column `directed`.
    pub fn of_field(column: &str, field: &str) -> Option<Self> {
        let is = |text: &str, word| text.eq_ignore_ascii_case(word);
        let is_yes = is(column, "directed") && ["true", "yes", "1"].iter().any(|it| is(field, it));
        let is_arrow = matches!(field, "->" | "-->" | "=>" | "→");
        (is_yes || is_arrow || is(field, "directed")).then_some(Self::Forward)
    }
}

/// The edges of one graph, in the order of its file.
#[derive(Debug, Default)]
pub struct Collector {
    /// What the user says of all edges. It counts before what the file says.
    pub way: Option<Way>,
    pub(super) edges: Vec<[Vertex; 2]>,
    /// Whether each is one-way. It ends with the last that is.
    are_arcs: Vec<bool>,
    /// What the edges have besides their ends.
    columns: Vec<String>,
    /// The column that holds the weights, if any are wanted.
    pub(super) weighed: Option<String>,
    weights: Vec<Weight>,
    /// That of the edge that is being read.
    weight: Option<Weight>,
}

impl Collector {
    pub(super) fn new(notation: &Notation) -> Self {
        let (way, weighed) = (notation.directed.map(Way::of), notation.weights.clone());
        Self { way, weighed, ..Self::default() }
    }

    /// Adds an edge, unless it is one too many or lacks a weight that is wanted.
    #[inline]
    pub fn push(&mut self, ends: [Vertex; 2], way: Way) -> Result<(), String> {
        Graph::check_size(1, self.edges.len() as u64 + 1).map_err(|why| why.to_string())?;
        if let Some(column) = &self.weighed {
            let weight = self.weight.take().ok_or_else(|| {
                format!("this edge has no weight {}; {}", quote(column), self.offered())
            })?;
            self.weights.push(weight);
        }
        if self.way.unwrap_or(way) == Way::Forward {
            self.are_arcs.resize(self.edges.len(), false);
            self.are_arcs.push(true);
        }
        self.edges.push(ends);
        Ok(())
    }

    /// Says that edges have this column or attribute.
    pub(super) fn offer(&mut self, column: &str) {
        if self.columns.len() < MOST_COLUMNS && !self.columns.iter().any(|it| it == column) {
            self.columns.push(column.into());
        }
    }

    /// Gives the next edge a value in a column. One that has no name is `weight`.
    pub(super) fn set(&mut self, column: &str, value: &str) -> Result<(), String> {
        self.offer(column);
        if self.weighed.as_deref() == Some(column) && !value.is_empty() {
            self.weight = Some(value.trim().parse().map_err(|_| {
                format!("the {} {} is no number; {}", quote(column), quote(value), self.offered())
            })?);
        }
        Ok(())
    }

    fn offered(&self) -> String {
        match &self.columns[..] {
            [] => "edges have only their ends".into(),
            columns => format!("edges have {}", columns.iter().map(|it| quote(it)).join(", ")),
        }
    }

    fn links(&self) -> impl Iterator<Item = Link> {
        let are_arcs = self.are_arcs.iter().copied().chain(std::iter::repeat(false));
        let link = |(&[from, to], is_one_way): (&[Vertex; 2], _)| Link { from, to, is_one_way };
        self.edges.iter().zip(are_arcs).map(link)
    }

    /// The graph of so many vertices, numbered from 0, with both ends free.
    pub fn into_graph(self, vertex_count: u32) -> Result<Graph, GraphError> {
        match self.are_arcs.is_empty() {
            true => Graph::new(vertex_count, self.edges),
            false => Graph::from_links(vertex_count, &self.links().collect_vec()),
        }
    }

    /// The same with its weights, and a note on what was left out.
    pub(super) fn finish(mut self, vertex_count: u32, found: &mut Found) -> Result<Map, MapError> {
        if !self.columns.is_empty() && self.weighed.is_none() {
            let reason = "T counts moves, and `best` adds up weights";
            found.note(format!("{}, which is not read: {reason}", self.offered()));
        }
        let weights = std::mem::take(&mut self.weights);
        let weights = self.links().zip(weights).collect();
        Ok(Map { weights, ..Map::new(self.into_graph(vertex_count)?) })
    }
}
