//! What the formats share that declare each vertex, and give edges the ids of their ends.

use itertools::Itertools;

use super::{Collector, Names, Way};
use crate::input::{Found, Map, MapError, Notation, invalid, quote};

pub(super) struct Nodes {
    ids: Names,
    /// `None` for a vertex that only an edge has named so far.
    labels: Vec<Option<String>>,
    pub collector: Collector,
}

impl Nodes {
    pub fn new(notation: &Notation) -> Self {
        Self { ids: Names::default(), labels: Vec::new(), collector: Collector::new(notation) }
    }

    pub fn declare(&mut self, id: Option<&str>, label: Option<&str>) -> Result<(), String> {
        let id = id.ok_or("a node has no `id`")?;
        let vertex = self.ids.vertex(id)?;
        self.labels.resize(self.ids.count() as usize, None);
        match self.labels[vertex.index()].replace(label.unwrap_or(id).into()) {
            Some(_) => Err(format!("two nodes have the id {}", quote(id))),
            None => Ok(()),
        }
    }

    pub fn join(&mut self, ids: [Option<&str>; 2], way: Way) -> Result<(), String> {
        let [Some(source), Some(target)] = ids else {
            return Err("an edge has no `source` or no `target`".into());
        };
        self.collector.push([self.ids.vertex(source)?, self.ids.vertex(target)?], way)
    }

    /// The vertices go by their labels, unless two of those are alike.
    pub fn finish(mut self, found: &mut Found) -> Result<(), MapError> {
        self.labels.resize(self.ids.count() as usize, None);
        if let Some((id, _)) = self.ids.all().zip(&self.labels).find(|(_, label)| label.is_none()) {
            return Err(invalid(format!("an edge ends at {}, which no node is", quote(id))));
        }
        let map = self.collector.finish(self.ids.count(), found)?;
        let graph = match self.labels.iter().all_unique() {
            true => map.graph.named(self.labels.iter().flatten())?,
            false => map.graph.named(self.ids.all())?,
        };
        found.maps.push(Map { graph, ..map });
        Ok(())
    }
}
