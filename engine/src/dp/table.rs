//! [`Table`]: the states of one node, made by joining those of its children.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cost::work;
use super::decomposition::{Decomposition, NodeId, Outline};
use super::join::{HashJoin, Join, State};
use super::semiring::Semiring;
use crate::budget::{Budget, Pace};
use crate::graph::Edge;
use crate::halt::Result;

/// The states that a node can be in, each with its value.
#[derive(Clone)]
pub(super) struct Table<V> {
    pub node: NodeId,
    pub outline: Outline,
    pub states: Vec<State>,
    pub values: Vec<V>,
    pub bytes: usize,
}

impl<V: Default> Table<V> {
    /// An edge is used or, unless it is required, unused.
    pub fn leaf(
        decomposition: &Decomposition,
        semiring: &impl Semiring<Value = V>,
        edge: Edge,
    ) -> Self {
        let graph = decomposition.graph;
        let unused = Some((State::EMPTY, semiring.single(0)));
        let unused =
            unused.filter(|_| graph.requirements.edges.iter().all(|group| *group != [edge]));
        let used = (State::linked(graph, graph.ends(edge)), semiring.edge(graph, edge));
        let (states, values) = unused.into_iter().chain([used]).unzip();
        Self { node: edge.index(), outline: decomposition.leaf(edge), states, values, bytes: 0 }
    }
}

/// The tables of two siblings, ready to be joined.
pub(super) struct Siblings<'a, V> {
    /// The one of fewer states is second.
    pub tables: [&'a Table<V>; 2],
    pub join: Join,
    outline: Outline,
}

impl<'a, V: Default> Siblings<'a, V> {
    pub fn new(decomposition: &Decomposition, mut tables: [&'a Table<V>; 2]) -> Result<Self> {
        tables.sort_by_key(|table| Reverse(table.states.len()));
        let outline = decomposition.union(&tables[0].outline, &tables[1].outline);
        let boundaries = tables.map(|table| &table.outline.boundary);
        let join = Join::new(decomposition.graph, boundaries, &outline.boundary)?;
        Ok(Self { tables, join, outline })
    }

    /// The table of their parent, which is `node`.
    pub fn joined<T: Semiring<Value = V>>(
        self,
        node: NodeId,
        semiring: &T,
        budget: &Budget,
        pace: &mut Pace,
    ) -> Result<Table<V>> {
        pace.spend(work::NODE)?;
        let [first, second] = self.tables;
        let hashed_bytes = second.states.len() * HashJoin::BYTES_PER_STATE;
        budget.afford(hashed_bytes as u64)?;
        let hashed = self.join.hashed(&second.states);
        let is_large = first.states.len() * second.states.len() >= budget.params.sharded_pairs;
        let mut index = Index { shards: vec![FxHashMap::default(); if is_large { 64 } else { 1 }] };
        let (mut states, mut values) = (Vec::new(), Vec::new());
        let mut bytes = 2 * size_of::<Table<V>>();
        for (&state, value) in first.states.iter().zip(&first.values) {
            let mut work = work::STATE;
            let tried = hashed.for_each_fit(state, |other, joined| {
                let at = index.place_of(joined, states.len());
                if at == states.len() {
                    states.push(joined);
                    values.push(V::default());
                    bytes += size_of::<(State, V)>() + T::heap_bytes(&values[at]);
                }
                work += T::work(value, &second.values[other]);
                bytes -= T::heap_bytes(&values[at]);
                semiring.add_product(&mut values[at], value, &second.values[other]);
                bytes += T::heap_bytes(&values[at]);
            });
            budget.afford((bytes + hashed_bytes + states.len() * Index::BYTES_PER_STATE) as u64)?;
            pace.spend(work + tried * work::PAIR)?;
        }
        Ok(Table { node, outline: self.outline, states, values, bytes })
    }
}

/// Finds a state's place in its table. It is many maps, so that growing one is never a long pause.
struct Index {
    shards: Vec<FxHashMap<State, u32>>,
}

impl Index {
    const BYTES_PER_STATE: usize = 2 * size_of::<(State, u32)>();

    /// The place of `state`, which is `next` if it is new.
    fn place_of(&mut self, state: State, next: usize) -> usize {
        let shard = (FxBuildHasher.hash_one(state) >> 40) as usize & (self.shards.len() - 1);
        *self.shards[shard].entry(state).or_insert(next as u32) as usize
    }
}
