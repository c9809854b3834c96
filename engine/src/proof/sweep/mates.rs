//! [`Mates`]: the variables that tell the checker which edges of the cut a path joins.
//!
//! If a path behind the cut ends in the edges a and b, it takes in at least as much flow through
//! them as it gives out. That is the variable of the pair. It passes from pair to pair as paths are
//! joined, and it contradicts the balance of a vertex that would close the path to a cycle.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::order::Step;
use super::state::Passage;
use crate::graph::{Edge, Vertex};
use crate::halt::Result;
use crate::proof::definition::Threshold;
use crate::proof::presolve::BlockRows;
use crate::proof::sum::ConstraintId;
use crate::proof::writer::Writer;

/// Those of one block.
pub(super) struct Mates<'a> {
    rows: &'a BlockRows<'a>,
    /// For each edge, the vertex whose step decides it.
    deciders: Vec<Vertex>,
    pairs: FxHashMap<[Edge; 2], Threshold>,
    /// The clauses about the current step.
    passages: FxHashMap<Passage, ConstraintId>,
}

impl<'a> Mates<'a> {
    pub fn new(rows: &'a BlockRows, steps: &[Step]) -> Self {
        let mut deciders = vec![Vertex::default(); rows.block.graph.edge_count()];
        for step in steps {
            step.edges.iter().for_each(|&edge| deciders[edge] = step.vertex.unwrap_or_default());
        }
        Self { rows, deciders, pairs: FxHashMap::default(), passages: FxHashMap::default() }
    }

    /// Each of the model's edges along a corridor, with the vertex before it, towards the cut.
    fn arcs(&self, corridor: Edge) -> Vec<(Edge, Vertex)> {
        let (block, decider) = (&self.rows.block, self.deciders[corridor]);
        let mut edges = block.lift(&[corridor]).collect_vec();
        if block.graph.ends(corridor)[0] != decider {
            edges.reverse();
        }
        let mut here = block.origins[decider];
        let arcs = edges.into_iter().map(|edge| {
            let next = self.rows.model.graph.across(edge, here);
            (edge, std::mem::replace(&mut here, next))
        });
        arcs.collect()
    }

    /// The flow of a corridor is measured on its last arc.
    fn last_arc(&self, corridor: Edge) -> (Edge, Vertex) {
        self.arcs(corridor).pop().expect("a corridor has an edge")
    }

    pub fn pair(&mut self, [one, other]: [Edge; 2], out: &mut Writer) -> Result<Threshold> {
        let (model, key) = (self.rows.model, [one.min(other), one.max(other)]);
        if let Some(&known) = self.pairs.get(&key) {
            return Ok(known);
        }
        let inwards = key.into_iter().flat_map(|corridor| {
            let (edge, from) = self.last_arc(corridor);
            model.flow(-1, edge, from).chain(model.flow(1, edge, model.graph.across(edge, from)))
        });
        let defined = Threshold::define(&inwards.collect_vec(), 0, out)?;
        self.pairs.insert(key, defined);
        Ok(defined)
    }

    /// The clause that the passage's edges and their pairs give the new pair, or cannot all hold.
    pub fn passage(
        &mut self,
        vertex: Vertex,
        passage: Passage,
        out: &mut Writer,
    ) -> Result<ConstraintId> {
        if let Some(&known) = self.passages.get(&passage) {
            return Ok(known);
        }
        let (mut passed, mut old_pairs) = (vec![self.rows.block.origins[vertex]], Vec::new());
        for (edge, end) in passage.edges.into_iter().zip(passage.ends) {
            if edge == end {
                passed.extend(self.arcs(edge).into_iter().skip(1).map(|(_, inner)| inner));
            } else if old_pairs.is_empty() || !passage.is_cycle() {
                old_pairs.push(self.pair([edge, end], out)?);
            }
        }
        let measured = passage.edges.map(|edge| self.last_arc(edge).0);
        let mut sum = self.rows.model.inflow(&passed, &measured);
        let mut clause = passage.edges.map(|edge| !self.rows.column(edge.index())).to_vec();
        for old in old_pairs {
            sum.add(1, old.if_true);
            clause.push(!old.reached);
        }
        if !passage.is_cycle() {
            let new = self.pair(passage.ends, out)?;
            sum.add(1, new.if_false);
            clause.push(new.reached);
        }
        let id = out.clause_by(&sum, clause)?;
        self.passages.insert(passage, id);
        Ok(id)
    }

    /// Gives up what no step before this one needs.
    pub fn leave(&mut self, step: &Step) -> Vec<ConstraintId> {
        let ended =
            self.pairs.extract_if(|pair, _| pair.iter().any(|edge| step.edges.contains(edge)));
        let passages = self.passages.drain().map(|(_, id)| id);
        ended.flat_map(|(_, pair)| pair.ids()).chain(passages).collect()
    }
}
