//! Refutes a length by branch and cut. A length in a hole passes that. Then each edge at one end of
//! a block is assumed in turn, which leaves a smaller graph for all the same steps.

use itertools::Itertools;
use num_integer::Integer;

use super::bounds::AtLeast;
use super::presolve::first_edge;
use super::refutation::{Refutation, Rest};
use super::replay;
use super::sum::Sum;
use super::writer::Writer;
use crate::branch_and_cut::heaviest_walk;
use crate::halt::{Halt, Result, invariant};

/// Keeps the recursion, here and in the checker, within a thread's stack.
const MOST_NESTED_CASES: usize = 400;

impl Refutation<'_> {
    /// Derives a contradiction, under `depth` assumptions.
    pub fn by_cuts(&self, rest: &Rest, depth: usize, out: &mut Writer) -> Result<()> {
        if self.by_longest_walks(rest, out)? { Ok(()) } else { self.by_cases(rest, depth, out) }
    }

    /// Bounds each block but the largest by its longest walk, and refutes what that leaves for the
    /// largest. False, with nothing written, if a walk has the `wanted` moves or more.
    pub fn by_longest_walks(&self, rest: &Rest, out: &mut Writer) -> Result<bool> {
        let (wanted, mark) = (rest.wanted, out.mark());
        let mut by_size = rest.presolve.blocks.iter().zip(rest.walks.clone()).collect_vec();
        by_size.sort_by_key(|(rows, _)| rows.block.graph.edge_count());
        let (largest, its_walk) = by_size.pop().expect("a presolve has a block");
        let (mut bounds, mut left) = (Sum::default(), wanted.weight);
        for (rows, mut walk) in by_size {
            let graph = &rows.block.graph;
            if graph.edge_count() == 1 {
                bounds.add(graph.total_length(&walk).into(), rows.degrees[graph.start].at_most);
                left -= graph.total_weight(&walk);
                continue;
            }
            if self.longest.is_none() {
                walk = heaviest_walk(graph, walk, self.seed, self.budget)?;
            }
            let longest = graph.total_length(&walk);
            let id = out.assume_above(rows.length(), longest.into())?;
            let longer = AtLeast { id, weight: (longest + 1).into() };
            let holds = replay::refute(rows, longer, walk, self.seed, out, self.budget)?;
            invariant!(holds, "the proof found a block's walk of more than {longest} moves");
            bounds.add(1, out.discharge()?);
            left -= i64::from(longest);
        }
        let rest = AtLeast { id: out.sum(&bounds.plus(1, wanted.id))?, weight: left };
        let holds = replay::refute(largest, rest, its_walk, self.seed, out, self.budget)?;
        if holds { Ok(true) } else { out.rewind(mark).map(|()| false) }
    }

    /// Splits the block whose period is the rarest, since the others may then have one in common.
    /// The first and the last edge decide most about a block's period, so its ends take turns.
    pub fn by_cases(&self, rest: &Rest, depth: usize, out: &mut Writer) -> Result<()> {
        let Rest { presolve, periods, .. } = rest;
        if !self.model.is_plain() && self.at_most.is_some() {
            return Err(Halt::gave_up("the cases take no account of rules"));
        }
        let counts = periods.iter().counts();
        let open = presolve.blocks.iter().zip(periods).filter(|&(_, &period)| period > 0);
        let rarest = open.min_by_key(|&(_, period)| (counts[period], period));
        let (Some((rows, _)), Some(_)) = (rarest, self.at_most) else {
            let moves = self.at_least.weight;
            return Err(Halt::internal(format!("the proof found a walk that reaches {moves}")));
        };
        if depth == MOST_NESTED_CASES {
            return Err(Halt::gave_up("the proof would need too many nested cases"));
        }
        let graph = &rows.block.graph;
        let ways = graph.incident(if depth.is_even() { graph.start } else { graph.door });
        self.budget.afford((depth as u64 + 1) * self.model.bytes())?;
        for &way in ways {
            out.charge(self.budget)?;
            out.assume_above([(1, rows.column(way.index()))], 0)?;
            let mut unused = presolve.unused.clone();
            for &other in ways.iter().filter(|&&other| other != way) {
                let unit = out.clause([!rows.column(other.index())])?;
                unused[first_edge(&rows.block, other)] = Some(unit);
            }
            if let Some(rest) = self.prepare(unused, out)? {
                self.by_cuts(&rest, depth + 1, out)?;
            }
            out.discharge()?;
        }
        out.contradiction()
    }
}
