//! Derives the degree rows of each block from those of the floor, with a corridor's first edge
//! standing for all of it.

use super::dead_ends;
use super::floor::{Floor, Unused};
use super::sum::{Literal, Sum};
use super::writer::Writer;
use crate::budget::Budget;
use crate::error::SolveError;
use crate::sat::opb::Equation;
use tempter_engine::graph::{Block, Edge, Vertex};
use tempter_engine::lp::Variable;

pub(super) struct Reduction<'a> {
    pub floor: &'a Floor,
    pub unused: Unused,
    /// For each edge of a corridor but the first: that it, less the first, is 0.
    ties: Vec<Option<Equation>>,
    pub stages: Vec<Stage>,
}

/// A block, as the proof knows it.
pub(super) struct Stage {
    pub block: Block,
    /// For each of the block's edges, and then each of its vertices, that the walk has it.
    columns: Vec<Literal>,
    /// For each vertex: its edges, less twice its visit, are 0. At the start and the door they are 1.
    pub degrees: Vec<Equation>,
}

impl<'a> Reduction<'a> {
    /// Reduces the floor without its `unused` edges. If that has no walk, this derives a
    /// contradiction and is `None`.
    pub fn derive(
        floor: &'a Floor,
        mut unused: Unused,
        out: &mut Writer,
        budget: &Budget,
    ) -> Result<Option<Self>, SolveError> {
        let blocks = Block::split(&floor.graph, |edge| unused[edge].is_none(), budget)?;
        if blocks.is_empty() {
            return dead_ends::refute_cut_off(floor, &unused, out).map(|()| None);
        }
        dead_ends::close(floor, &blocks, &mut unused, out)?;
        let mut this = Self { floor, ties: vec![None; unused.len()], unused, stages: Vec::new() };
        for block in &blocks {
            block.graph.edges().try_for_each(|edge| this.tie_corridor(block, edge, out))?;
        }
        for block in blocks {
            let stage = this.stage(block, out)?;
            this.stages.push(stage);
        }
        Ok(Some(this))
    }

    /// Adding this turns the sum of all edges, times `sign`, into that of the blocks' lengths.
    pub fn contraction(&self, sign: i128) -> Sum {
        self.floor.graph.edges().fold(Sum::default(), |sum, edge| self.contract(sum, sign, edge))
    }

    /// Replaces `sign` times `edge` by the first edge of its corridor, or by 0 if it is unused.
    fn contract(&self, sum: Sum, sign: i128, edge: Edge) -> Sum {
        match (self.unused[edge], self.ties[edge]) {
            (Some(unit), _) if sign > 0 => sum.plus(1, unit),
            (Some(_), _) => sum.plus(1, self.floor.edge(edge)),
            (None, Some(tie)) => sum.plus_equation(-sign, tie),
            (None, None) => sum,
        }
    }

    /// The degree row of a cell, times `sign`, contracted as far as is known.
    fn degree(&self, sign: i128, cell: Vertex) -> Sum {
        let row = Sum::default().plus_equation(sign, self.floor.degree(cell));
        self.floor
            .graph
            .incident(cell)
            .iter()
            .fold(row, |sum, &edge| self.contract(sum, sign, edge))
    }

    /// Either edge at a cell of a corridor implies the visit, and the visit implies the other.
    fn tie_corridor(
        &mut self,
        block: &Block,
        corridor: Edge,
        out: &mut Writer,
    ) -> Result<(), SolveError> {
        let (floor, corridor) = (self.floor, [corridor]);
        let first = floor.edge(first_edge(block, corridor[0]));
        for (before, edge) in block.lift(&corridor).zip(block.lift(&corridor).skip(1)) {
            let [one, other] = floor.graph.ends(edge);
            let cell = if floor.graph.ends(before).contains(&one) { one } else { other };
            let mut implying = |consequence: Literal| {
                let visit = self.degree(-1, cell).plus(1, consequence).rounded(2);
                out.sum(&visit.plus(1, self.degree(1, cell)))
            };
            let (at_least, at_most) = (implying(floor.edge(edge))?, implying(first)?);
            self.ties[edge] = Some(Equation { at_least, at_most });
        }
        Ok(())
    }

    fn stage(&self, block: Block, out: &mut Writer) -> Result<Stage, SolveError> {
        let (floor, graph) = (self.floor, &block.graph);
        let edges = graph.edges().map(|edge| floor.edge(first_edge(&block, edge)));
        let columns = edges.chain(block.origins.iter().map(|&cell| floor.visit(cell))).collect();
        let mut degrees = Vec::new();
        for &cell in &block.origins {
            let mut contracted = |sign| match self.degree(sign, cell) {
                row if row.0.len() == 1 => Ok(None),
                row => out.sum(&row).map(Some),
            };
            let plain = floor.degree(cell);
            let at_least = contracted(1)?.unwrap_or(plain.at_least);
            degrees.push(Equation { at_least, at_most: contracted(-1)?.unwrap_or(plain.at_most) });
        }
        let mut stage = Stage { block, columns, degrees };
        if let Some(earlier) = self.stages.last() {
            stage.enter_from(earlier, out)?;
        }
        if stage.block.origins[stage.block.graph.door] != floor.graph.door {
            self.leave(&mut stage, out)?;
        }
        Ok(stage)
    }

    /// Narrows the row of a joint to the block that it ends. The other rows of the block make the
    /// number of its edges there odd, and the joint's own makes it 2 at most.
    fn leave(&self, stage: &mut Stage, out: &mut Writer) -> Result<(), SolveError> {
        let (graph, floor) = (&stage.block.graph, self.floor);
        let (door, cell) = (graph.door, stage.block.origins[graph.door]);
        let others = |sign| {
            let others = graph.vertices().filter(|&vertex| vertex != door);
            others.fold(Sum::default(), |sum, at| sum.plus_equation(sign, stage.degrees[at]))
        };
        let own: Vec<_> = stage.block.lift(graph.incident(door)).collect();
        let onward = floor.graph.incident(cell).iter().filter(|&&edge| self.unused[edge].is_none());
        let mut at_most_two = Sum::of(stage.degrees[door].at_most).plus(2, !floor.visit(cell));
        for &edge in onward.filter(|edge| !own.contains(edge)) {
            at_most_two = self.contract(at_most_two.plus(1, floor.edge(edge)), 1, edge);
        }
        let at_least = out.sum(&others(1).rounded(2).plus(1, others(-1)))?;
        let at_most = out.sum(&at_most_two.plus(1, others(1)).rounded(2).plus(1, others(-1)))?;
        stage.degrees[door] = Equation { at_least, at_most };
        Ok(())
    }
}

impl Stage {
    /// That the walk has an edge or a vertex, by its column in the relaxation.
    pub fn column(&self, column: Variable) -> Literal {
        self.columns[column]
    }

    pub fn visit(&self, vertex: Vertex) -> Literal {
        self.columns[self.block.graph.edge_count() + vertex.index()]
    }

    /// The terms that add up to the moves in this block.
    pub fn length(&self) -> impl Iterator<Item = (i64, Literal)> {
        let graph = &self.block.graph;
        graph.edges().map(|edge| (graph.length(edge).into(), self.column(edge.index())))
    }

    /// Narrows the row of a joint to this block: of its two edges, one is in the `earlier`.
    fn enter_from(&mut self, earlier: &Self, out: &mut Writer) -> Result<(), SolveError> {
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

/// The edge of the floor that stands for a corridor.
pub(super) fn first_edge(block: &Block, corridor: Edge) -> Edge {
    block.lift(&[corridor]).next().expect("a corridor has an edge")
}
