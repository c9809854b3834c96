//! What the formats share whose header counts the vertices.

use std::ops::RangeInclusive;

use super::{Collector, Way};
use crate::input::{Found, Map, MapError, Notation, invalid, quote};
use crate::maze::{Graph, Vertex};

pub(super) struct Numbered {
    /// The numbers that the file gives its vertices.
    pub numbers: RangeInclusive<u32>,
    /// How many edges the header gives.
    pub stated: u64,
    pub collector: Collector,
}

impl Numbered {
    /// Vertices from 1. A header that is past the limits is refused before anything is allocated.
    pub fn new(vertices: &str, edges: &str, notation: &Notation) -> Result<Self, String> {
        let (vertices, stated) = (whole_number(vertices)?, whole_number(edges)?);
        Graph::check_size(vertices, stated).map_err(|why| why.to_string())?;
        Ok(Self { numbers: 1..=vertices as u32, stated, collector: Collector::new(notation) })
    }

    #[inline]
    pub fn vertex(&self, word: &str) -> Result<Vertex, String> {
        let (first, last) = (self.numbers.start(), self.numbers.end());
        match word.parse() {
            Ok(number) if self.numbers.contains(&number) => Ok(Vertex(number - first)),
            _ => Err(format!("{} is no vertex: they go from {first} to {last}", quote(word))),
        }
    }

    /// Adds the edge `U V` or `U V WEIGHT`.
    pub fn push<'a>(
        &mut self,
        mut words: impl Iterator<Item = &'a str>,
        way: Way,
    ) -> Result<(), String> {
        let mut end = || self.vertex(words.next().ok_or("an edge is two vertices")?);
        let ends = [end()?, end()?];
        if let Some(weight) = words.next() {
            self.collector.set("weight", weight)?;
        }
        self.collector.push(ends, way)
    }

    pub fn listed(&self) -> u64 {
        self.collector.edges.len() as u64
    }

    /// The fault of a file that does not have the edges that its header gives.
    pub fn miscount(&self) -> MapError {
        let (stated, listed) = (self.stated, self.listed());
        invalid(format!("the header gives {stated} edges, and the file lists {listed}"))
    }

    pub fn into_map(self, found: &mut Found) -> Result<Map, MapError> {
        let (first, last) = self.numbers.into_inner();
        let map = self.collector.finish(last + 1 - first, found)?;
        Ok(Map { graph: map.graph.numbered_from(first), ..map })
    }
}

pub(super) fn whole_number(word: &str) -> Result<u64, String> {
    word.parse().map_err(|_| format!("{} is not a whole number in range", quote(word)))
}
