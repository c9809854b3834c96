//! Derives the degree rows of each block from those of the model, with a corridor's first edge
//! standing for all of it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::dead_ends::{self, Unused};
use super::model::Model;
use super::sum::{ConstraintId, Equation, Literal, Sum, Term};
use super::writer::Writer;
use crate::budget::Budget;
use crate::graph::{Block, Edge, Vertex};
use crate::halt::Result;
use crate::lp::Variable;

pub(super) struct Presolve<'a> {
    pub model: &'a Model,
    pub unused: Unused,
    /// For each edge of a corridor but the first: that it, less the first, is 0.
    ties: Vec<Option<Equation>>,
    pub blocks: Vec<BlockRows<'a>>,
}

/// A block, as the proof knows it.
pub(super) struct BlockRows<'a> {
    pub model: &'a Model,
    pub block: Block,
    /// For each of the block's edges, and then each of its vertices, that the walk has it.
    columns: Vec<Literal>,
    /// For each vertex: its edges, less twice its visit, are 0. At the start and the door they are 1.
    pub degrees: Vec<Equation>,
}

impl<'a> Presolve<'a> {
    /// Reduces the model without its `unused` edges. If that has no walk, this derives a
    /// contradiction and is `None`.
    pub fn derive(
        model: &'a Model,
        mut unused: Unused,
        out: &mut Writer,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let blocks = Block::split(&model.graph, |edge| unused[edge].is_none(), budget)?;
        if blocks.is_empty() {
            return dead_ends::refute_cut_off(model, &unused, out).map(|()| None);
        }
        dead_ends::close(model, &blocks, &mut unused, out)?;
        let mut this = Self { model, ties: vec![None; unused.len()], unused, blocks: Vec::new() };
        for block in &blocks {
            block.graph.edges().try_for_each(|edge| this.tie_corridor(block, edge, out))?;
        }
        blocks.into_iter().try_for_each(|block| this.add_block(block, out))?;
        Ok(Some(this))
    }

    /// The model as one block, with nothing left out or joined.
    pub fn whole(model: &'a Model, out: &mut Writer) -> Result<Self> {
        let edges = model.graph.edge_count();
        let mut this =
            Self { model, unused: vec![None; edges], ties: vec![None; edges], blocks: Vec::new() };
        this.add_block(Block::whole(&model.graph, |_| true), out)?;
        Ok(this)
    }

    /// Adding this turns the sum of all edges, times `sign`, into that of the blocks' lengths.
    pub fn contraction(&self, sign: i128) -> Sum {
        self.model.graph.edges().fold(Sum::default(), |sum, edge| self.contract(sum, sign, edge))
    }

    /// Replaces `sign` times `edge` by the first edge of its corridor, or by 0 if it is unused.
    fn contract(&self, sum: Sum, sign: i128, edge: Edge) -> Sum {
        match (self.unused[edge], self.ties[edge]) {
            (Some(unit), _) if sign > 0 => sum.plus(1, unit),
            (Some(_), _) => sum.plus(1, self.model.edge(edge)),
            (None, Some(tie)) => sum.plus_equation(-sign, tie),
            (None, None) => sum,
        }
    }

    /// The degree row of a vertex, times `sign`, contracted as far as is known.
    fn degree(&self, sign: i128, vertex: Vertex) -> Sum {
        let row = Sum::default().plus_equation(sign, self.model.degree(vertex));
        let edges = self.model.graph.incident(vertex).iter();
        edges.fold(row, |sum, &edge| self.contract(sum, sign, edge))
    }

    /// Either edge at a vertex of a corridor implies the visit, and the visit implies the other.
    fn tie_corridor(&mut self, block: &Block, corridor: Edge, out: &mut Writer) -> Result<()> {
        let (model, corridor) = (self.model, [corridor]);
        let first = model.edge(first_edge(block, corridor[0]));
        for (before, edge) in block.lift(&corridor).zip(block.lift(&corridor).skip(1)) {
            let [one, other] = model.graph.ends(edge);
            let vertex = if model.graph.ends(before).contains(&one) { one } else { other };
            let mut implying = |consequence: Literal| {
                let visit = self.degree(-1, vertex).plus(1, consequence).rounded(2);
                out.sum(&visit.plus(1, self.degree(1, vertex)))
            };
            let (at_least, at_most) = (implying(model.edge(edge))?, implying(first)?);
            self.ties[edge] = Some(Equation { at_least, at_most });
        }
        Ok(())
    }

    fn add_block(&mut self, block: Block, out: &mut Writer) -> Result<()> {
        let (model, graph) = (self.model, &block.graph);
        let edges = graph.edges().map(|edge| model.edge(first_edge(&block, edge)));
        let columns =
            edges.chain(block.origins.iter().map(|&vertex| model.visit(vertex))).collect();
        let mut degrees = Vec::new();
        for &vertex in &block.origins {
            let mut half = |sign| match self.degree(sign, vertex) {
                row if row.0.len() == 1 => Ok(model.degree(vertex).half(sign)),
                row => out.sum(&row),
            };
            degrees.push(Equation { at_least: half(1)?, at_most: half(-1)? });
        }
        let mut rows = BlockRows { model, block, columns, degrees };
        if let Some(earlier) = self.blocks.last() {
            rows.enter_from(earlier, out)?;
        }
        if rows.block.origins[rows.block.graph.door] != model.graph.door {
            self.leave(&mut rows, out)?;
        }
        self.blocks.push(rows);
        Ok(())
    }

    /// Narrows the row of a cut vertex to the block that it ends. The other rows of the block make the
    /// number of its edges there odd, and the cut vertex's own makes it 2 at most.
    fn leave(&self, rows: &mut BlockRows, out: &mut Writer) -> Result<()> {
        let (graph, model) = (&rows.block.graph, self.model);
        let (door, vertex) = (graph.door, rows.block.origins[graph.door]);
        let others = |sign| {
            let others = graph.vertices().filter(|&vertex| vertex != door);
            others.fold(Sum::default(), |sum, at| sum.plus_equation(sign, rows.degrees[at]))
        };
        let own: FxHashSet<_> = rows.block.lift(graph.incident(door)).collect();
        let onward =
            model.graph.incident(vertex).iter().filter(|&&edge| self.unused[edge].is_none());
        let mut at_most_two = Sum::of(rows.degrees[door].at_most).plus(2, !model.visit(vertex));
        for &edge in onward.filter(|edge| !own.contains(edge)) {
            at_most_two = self.contract(at_most_two.plus(1, model.edge(edge)), 1, edge);
        }
        let at_least = out.sum(&others(1).rounded(2).plus(1, others(-1)))?;
        let at_most = out.sum(&at_most_two.plus(1, others(1)).rounded(2).plus(1, others(-1)))?;
        rows.degrees[door] = Equation { at_least, at_most };
        Ok(())
    }
}

impl BlockRows<'_> {
    /// That the walk has an edge or a vertex, by its column in the relaxation.
    pub fn column(&self, column: Variable) -> Literal {
        self.columns[column]
    }

    pub fn visit(&self, vertex: Vertex) -> Literal {
        self.columns[self.block.graph.edge_count() + vertex.index()]
    }

    /// The terms that add up to the moves in this block.
    pub fn length(&self) -> impl Iterator<Item = Term> {
        let graph = &self.block.graph;
        graph.edges().map(|edge| (graph.length(edge).into(), self.column(edge.index())))
    }

    /// Derives `clause`, which says that an edge into `set` is used if a member of it is visited.
    pub fn subtour(
        &self,
        set: &[Vertex],
        clause: Vec<Literal>,
        out: &mut Writer,
    ) -> Result<ConstraintId> {
        let (model, block, members) =
            (self.model, &self.block, set.iter().collect::<FxHashSet<_>>());
        let links = set.iter().flat_map(|&member| block.graph.links(member));
        let inner =
            links.filter(|(_, next)| members.contains(next)).map(|(edge, _)| edge).collect_vec();
        let vertices = block.lift(&inner).flat_map(|edge| model.graph.ends(edge));
        let vertices = vertices.chain(set.iter().map(|&member| block.origins[member]));
        out.clause_by(&model.inflow(&vertices.sorted_unstable().dedup().collect_vec(), &[]), clause)
    }

    /// Narrows the row of a cut vertex to this block: of its two edges, one is in the `earlier`.
    fn enter_from(&mut self, earlier: &Self, out: &mut Writer) -> Result<()> {
        let start = self.block.graph.start;
        let (both, first) = (self.degrees[start], earlier.degrees[earlier.block.graph.door]);
        let is_visited = out.clause([self.visit(start)])?;
        let at_least = Sum::of(both.at_least).plus(1, first.at_most).plus(2, is_visited);
        let at_most = Sum::of(both.at_most).plus(1, first.at_least).plus(2, !self.visit(start));
        self.degrees[start] =
            Equation { at_least: out.sum(&at_least)?, at_most: out.sum(&at_most)? };
        Ok(())
    }
}

/// The edge of the model that stands for a corridor.
pub(super) fn first_edge(block: &Block, corridor: Edge) -> Edge {
    block.lift(&[corridor]).next().expect("a corridor has an edge")
}
