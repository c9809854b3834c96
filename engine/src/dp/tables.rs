//! Fills the tables of a decomposition from the edges up, and reads walks back down.
//!
//! The way down needs every table again. Where there are many, only checkpoints are kept, and the
//! tables between two of them are filled anew when they are reached. A checkpoint is set once the
//! tables dropped below it outweigh all checkpoints so far, so `n` tables need room for about `√n`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::cost::work;
use super::decomposition::{Decomposition, NodeId};
use super::join::State;
use super::semiring::{Semiring, Traceable};
use super::table::{Siblings, Table};
use crate::budget::{Budget, Pace};
use crate::graph::Edge;
use crate::halt::{Halt, Result, invariant};

/// Tables larger than this are freed on another thread.
const FREE_ASIDE_BYTES: usize = 32 << 20;

/// Which tables outlive the join of their parent.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    Root,
    /// All while there is memory to spare, and checkpoints from then on. The tables of other blocks
    /// hold `bytes_beside`.
    Checkpoints {
        bytes_beside: usize,
    },
}

/// Tables by their nodes.
struct Store<V: Send + 'static> {
    tables: FxHashMap<NodeId, Table<V>>,
    bytes: usize,
}

impl<V: Send> Store<V> {
    fn new() -> Self {
        Self { tables: FxHashMap::default(), bytes: 0 }
    }

    fn insert(&mut self, mut table: Table<V>) {
        // Its place in the map, while that grows.
        table.bytes += 4 * size_of::<Table<V>>();
        self.bytes += table.bytes;
        self.tables.insert(table.node, table);
    }

    /// Returns the memory that this frees.
    fn remove(&mut self, node: NodeId) -> Option<usize> {
        self.tables.remove(&node).map(|table| table.bytes).inspect(|bytes| self.bytes -= bytes)
    }
}

/// Freeing gigabytes takes longer than a time-out may be late, so it happens on the side.
impl<V: Send> Drop for Store<V> {
    fn drop(&mut self) {
        if self.bytes > FREE_ASIDE_BYTES {
            let tables = std::mem::take(&mut self.tables);
            let _ = std::thread::Builder::new().spawn(move || drop(tables));
        }
    }
}

pub(super) struct Tables<'a, T: Semiring> {
    decomposition: Decomposition<'a>,
    pub semiring: T,
    kept: Store<T::Value>,
    /// The states of all tables that were made.
    pub states: u64,
    keep: Keep,
    /// The joins that are still to be made. The last is next.
    pending: Vec<NodeId>,
    /// For each table that awaits its parent's join, the memory of those dropped below it.
    dropped_below: FxHashMap<NodeId, usize>,
    largest_bytes: usize,
    checkpoint_bytes: usize,
}

impl<'a, T: Semiring> Tables<'a, T> {
    /// With no join made yet.
    pub fn new(decomposition: Decomposition<'a>, semiring: T, keep: Keep) -> Self {
        let (root, mut kept) = (decomposition.root(), Store::new());
        if decomposition.children(root).is_none() {
            kept.insert(Table::leaf(&decomposition, &semiring, Edge::new(root)));
        }
        let mut pending = decomposition.joins_below(root, |_| false);
        pending.reverse();
        let (states, dropped_below, largest_bytes, checkpoint_bytes) = Default::default();
        Self {
            decomposition,
            semiring,
            kept,
            states,
            keep,
            pending,
            dropped_below,
            largest_bytes,
            checkpoint_bytes,
        }
    }

    /// Makes the joins that are left, and tells `advanced` of the estimated work of each. The end of
    /// a turn loses only the join that was under way.
    pub fn fill(&mut self, budget: &Budget, mut advanced: impl FnMut(f64)) -> Result<()> {
        let (mut pace, params, none) = (Pace::new(budget), budget.params, Store::new());
        while let Some(&node) = self.pending.last() {
            let table = self.join(node, &none, budget, &mut pace)?;
            self.pending.pop();
            advanced(table.outline.cost);
            self.states += table.states.len() as u64;
            self.largest_bytes = self.largest_bytes.max(table.bytes);
            let spare = params.spare_table_bytes + params.spare_tables * self.largest_bytes;
            let mut dropped = 0;
            for child in self.decomposition.children(node).into_iter().flatten() {
                let Some(below) = self.dropped_below.remove(&child) else { continue };
                match self.keep {
                    Keep::Checkpoints { bytes_beside }
                        if bytes_beside + self.kept.bytes
                            <= spare.min(budget.memory as usize / 2) => {}
                    Keep::Checkpoints { .. }
                        if below > self.checkpoint_bytes.max(params.least_checkpoint_gap) =>
                    {
                        self.checkpoint_bytes += self.kept.tables[&child].bytes;
                    }
                    _ => dropped += below + self.kept.remove(child).unwrap_or(0),
                }
            }
            self.dropped_below.insert(node, dropped);
            self.kept.insert(table);
        }
        Ok(())
    }

    /// The memory that the tables hold.
    pub fn bytes(&self) -> usize {
        self.kept.bytes + self.decomposition.bytes()
    }

    /// The value of the walks of the whole graph, if it has any. A plain block must.
    pub fn total(&self) -> Result<Option<&T::Value>> {
        let (root, graph) =
            (&self.kept.tables[&self.decomposition.root()], self.decomposition.graph);
        let at = root.states.iter().position(|&state| state == State::whole(graph));
        invariant!(at.is_some() || !graph.is_plain(), "dp found no walk across a block");
        Ok(at.map(|at| &root.values[at]))
    }

    /// The tables of the children of `node`, each of which is a leaf, kept or `refilled`.
    fn children<'t>(
        &'t self,
        node: NodeId,
        refilled: &'t Store<T::Value>,
    ) -> [Cow<'t, Table<T::Value>>; 2] {
        let Self { decomposition, semiring, kept, .. } = self;
        decomposition.children(node).expect("only joins are asked for").map(|child| {
            if decomposition.children(child).is_none() {
                return Cow::Owned(Table::leaf(decomposition, semiring, Edge::new(child)));
            }
            Cow::Borrowed(kept.tables.get(&child).unwrap_or_else(|| &refilled.tables[&child]))
        })
    }

    fn join(
        &self,
        node: NodeId,
        refilled: &Store<T::Value>,
        budget: &Budget,
        pace: &mut Pace,
    ) -> Result<Table<T::Value>> {
        let [one, other] = self.children(node, refilled);
        let left = budget.without((self.bytes() + refilled.bytes) as u64);
        let siblings = Siblings::new(&self.decomposition, [&one, &other])?;
        siblings.joined(node, &self.semiring, &left, pace)
    }

    /// Hands what is `wanted` of the root down to the edges. At each join, `split` says what that
    /// asks of each child, in the order of [`Siblings::tables`], or `None` if it asks for no edge.
    pub fn descend<W>(
        &self,
        wanted: W,
        mut split: impl FnMut(&Siblings<T::Value>, W, &mut Pace) -> Result<[Option<W>; 2]>,
        mut reached: impl FnMut(Edge, W),
        budget: &Budget,
    ) -> Result<()> {
        let mut pace = Pace::new(budget);
        let mut refilled = Store::new();
        let mut stack = vec![(self.decomposition.root(), Some(wanted))];
        while let Some((node, wanted)) = stack.pop() {
            let was_refilled = refilled.remove(node).is_some();
            match (self.decomposition.children(node), wanted) {
                (None, Some(wanted)) => reached(Edge::new(node), wanted),
                (Some(children), None) if was_refilled => {
                    stack.extend(children.map(|child| (child, None)))
                }
                (_, None) => {}
                (Some(children), Some(wanted)) => {
                    for child in children {
                        // A table that was dropped is made again, from the checkpoints below it.
                        let stores = [&self.kept.tables, &refilled.tables];
                        let is_known = |node| stores.iter().any(|it| it.contains_key(&node));
                        for join in self.decomposition.joins_below(child, is_known) {
                            refilled.insert(self.join(join, &refilled, budget, &mut pace)?);
                        }
                    }
                    let [one, other] = self.children(node, &refilled);
                    let siblings = Siblings::new(&self.decomposition, [&one, &other])?;
                    pace.spend(work::NODE)?;
                    let [first, second] = split(&siblings, wanted, &mut pace)?;
                    // The smaller child is taken first, so that the stack stays low.
                    let is_in_order = siblings.tables[0].node == children[0];
                    let shares = if is_in_order { [first, second] } else { [second, first] };
                    stack.extend(children.into_iter().zip(shares));
                }
            }
        }
        Ok(())
    }
}

/// What a node has to contribute to a walk that is being traced.
type Share<T> = (State, <T as Traceable>::Total);

impl<T: Traceable> Tables<'_, T> {
    /// The edges of a walk with this `total`, which must be in [`Tables::total`].
    pub fn walk(&self, total: T::Total, budget: &Budget) -> Result<Vec<Edge>> {
        let (graph, mut edges) = (self.decomposition.graph, Vec::new());
        self.descend(
            (State::whole(graph), total),
            |siblings, wanted, pace| self.split(siblings, wanted, pace),
            |edge, _| edges.push(edge),
            budget,
        )?;
        let traced = T::total(graph, &edges);
        invariant!(traced == total, "dp traced a walk of {traced:?} for one of {total:?}");
        Ok(edges)
    }

    /// A state and a total for each child that together make `state` and `total`.
    fn split(
        &self,
        siblings: &Siblings<T::Value>,
        (state, total): Share<T>,
        pace: &mut Pace,
    ) -> Result<[Option<Share<T>>; 2]> {
        let [first, second] = siblings.tables;
        let hashed = siblings.join.hashed(&second.states);
        let mut found = None;
        for (&own, value) in first.states.iter().zip(&first.values) {
            let tried = hashed.for_each_fit(own, |other, joined| {
                if joined == state
                    && let Some([ours, theirs]) =
                        self.semiring.share(total, value, &second.values[other])
                {
                    found = Some([(own, ours), (second.states[other], theirs)]);
                }
            });
            pace.spend((1 + tried) * work::PAIR / 2)?;
            if let Some(found) = found {
                return Ok(found.map(|share| Some(share).filter(|share| share.0 != State::EMPTY)));
            }
        }
        Err(Halt::internal(format!("dp cannot trace {total:?} back through a join")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dp::HeaviestWalk;
    use crate::dp::heaviest::{Heaviest, MaxPlus};
    use crate::graph::Graph;
    use crate::oracle::{self, BUDGET};

    const TRACEABLE: Keep = Keep::Checkpoints { bytes_beside: 0 };

    /// The tables of `graph`, filled within `budget`, and the longest walk that they give.
    fn solved<'a>(
        graph: &'a Graph,
        keep: Keep,
        budget: &Budget,
    ) -> (Tables<'a, MaxPlus>, Vec<Edge>) {
        let decomposition = Decomposition::of(graph, 0, BUDGET).unwrap();
        let mut tables = Tables::new(decomposition, MaxPlus, keep);
        let walk = tables.find(budget).unwrap();
        (tables, walk)
    }

    /// The error of reading the longest walk once `damage` has been at the root's table.
    fn fault_after(maze: &str, damage: fn(&mut Table<Heaviest>)) -> String {
        let block = oracle::blocks([oracle::maze(maze)]).next().unwrap();
        let (mut tables, _) = solved(&block, TRACEABLE, BUDGET);
        damage(tables.kept.tables.get_mut(&tables.decomposition.root()).unwrap());
        match tables.find(BUDGET) {
            Err(Halt::Internal(fault)) => fault,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_total_that_is_missing_or_that_no_walk_has_is_an_internal_error() {
        let fault = fault_after("S.. ... ..D", |root| root.states.clear());
        assert!(fault.contains("no walk across"), "{fault}");
        let fault = fault_after("S.. ... ..D", |root| root.values.fill(Heaviest(10)));
        assert!(fault.contains("cannot trace 10"), "{fault}");
        let fault = fault_after("S..D", |root| root.values.fill(Heaviest(5)));
        assert!(fault.contains("of 3 for one of 5"), "{fault}");
    }

    #[test]
    fn a_strip_is_traced_in_a_fraction_of_the_memory_of_its_tables() {
        let maze = oracle::open_floor(5, 2001);
        let region = oracle::region(&maze).unwrap();
        let blocks = region.blocks(BUDGET).unwrap();
        let budget = &Budget { memory: 2 << 20, ..*BUDGET };
        let (tables, edges) = solved(&blocks[0].graph, TRACEABLE, budget);
        assert!(tables.states * size_of::<(State, Heaviest)>() as u64 > 2 * budget.memory);
        let edges: Vec<_> = blocks[0].lift(&edges).collect();
        assert!(oracle::is_walk(&maze, &region.path(&edges).unwrap(), 5 * 2001 - 1));
    }

    #[test]
    fn walks_are_traced_with_only_the_root_kept() {
        for (maze, region) in oracle::regions(oracle::varied_graphs(7).take(120)) {
            let mut edges = Vec::new();
            for block in region.blocks(BUDGET).unwrap() {
                let (tables, walk) = solved(&block.graph, Keep::Root, BUDGET);
                assert_eq!(tables.kept.tables.len(), 1);
                edges.extend(block.lift(&walk));
            }
            let steps = *oracle::lengths(&maze).last().unwrap();
            assert!(oracle::is_walk(&maze, &region.path(&edges).unwrap(), steps));
        }
    }
}
