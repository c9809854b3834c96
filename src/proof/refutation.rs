//! Drives a proof: reduces the maze, and tries the bounds and then branch and cut. A length in a
//! hole passes them all. Then each edge at one end of a block is assumed in turn, which leaves a
//! smaller maze for the same steps.

use itertools::Itertools;
use num_integer::Integer;

use super::bounds::{self, AtLeast};
use super::distance::Distances;
use super::floor::{Floor, Unused};
use super::reduction::{Reduction, Stage, first_edge};
use super::sum::Sum;
use super::tree;
use super::writer::Writer;
use crate::budget::{Budget, Stop};
use crate::error::{SolveError, invariant};
use crate::sat::opb::ConstraintId;
use tempter_engine::bounds::Period;
use tempter_engine::branch_and_cut::BranchAndCut;
use tempter_engine::graph::{Edge, Graph};

/// Keeps the recursion, here and in the checker, within a thread's stack.
const MOST_NESTED_CASES: usize = 400;

pub(super) struct Refutation<'a> {
    pub floor: &'a Floor,
    /// The length to be refuted, over all edges of the floor.
    pub at_least: AtLeast,
    pub claim: Claim,
    pub seed: u64,
    pub budget: &'a Budget<'a>,
}

/// Why that length is thought to be impossible.
pub(super) enum Claim {
    /// This constraint makes it the exact length, which no walk has.
    NotExactly(ConstraintId),
    /// The walk with these edges is a longest one.
    Longest(Vec<bool>),
}

impl Refutation<'_> {
    /// Derives a contradiction, given the `unused` edges, under `depth` assumptions.
    pub fn refute(&self, unused: Unused, depth: usize, out: &mut Writer) -> Result<(), SolveError> {
        self.budget.check()?;
        let Some(reduction) = self.reduce(unused, out)? else { return Ok(()) };
        let stages = &reduction.stages;
        let walks: Vec<_> = stages.iter().map(|stage| self.first_walk(stage)).try_collect()?;
        let period = |stage: &Stage| Period::of(&stage.block.graph, self.budget).map(|it| it.all);
        let periods: Vec<u32> = stages.iter().map(period).try_collect()?;

        let id = out.sum(&Sum::of(self.at_least.id).plus(1, reduction.contraction(1)))?;
        let period = periods.iter().fold(0, |all: u32, own| all.gcd(own));
        let contracted = AtLeast { id, ..self.at_least };
        let wanted = bounds::round_up(contracted, stages, &lengths(stages, &walks), period, out)?;
        if let Some(conflict) = self.by_bounds(&reduction, wanted)? {
            out.sum(&conflict)?;
            return out.contradiction();
        }
        let mark = out.mark();
        if self.by_longest_walks(stages, wanted, walks, out)? {
            return Ok(());
        }
        out.rewind(mark)?;
        self.by_cases(&reduction, &periods, depth, out)
    }

    /// The blocks of the cells in reach. `None`, after a contradiction, if the door is not.
    fn reduce(
        &self,
        mut unused: Unused,
        out: &mut Writer,
    ) -> Result<Option<Reduction<'_>>, SolveError> {
        while let Some(reduction) = Reduction::derive(self.floor, unused, out, self.budget)? {
            let Claim::NotExactly(at_most) = self.claim else { return Ok(Some(reduction)) };
            let distances = Distances::of(&reduction);
            if distances.shortest > self.at_least.moves {
                let bound = distances.progress_bound(out)?;
                out.sum(&bound.plus(1, at_most))?;
                out.contradiction()?;
                break;
            }
            match distances.close_beyond_reach(self.at_least.moves, at_most, out)? {
                Some(more) => unused = more,
                None => return Ok(Some(reduction)),
            }
        }
        Ok(None)
    }

    fn first_walk(&self, stage: &Stage) -> tempter_engine::Result<Vec<Edge>> {
        match &self.claim {
            Claim::NotExactly(_) => stage.block.graph.direct_walk(self.budget),
            Claim::Longest(used) => Ok(stage.block.project(used)),
        }
    }

    /// A sum that conflicts with the unused edges, if a bound rules the length out.
    fn by_bounds(&self, reduction: &Reduction, wanted: AtLeast) -> Result<Option<Sum>, SolveError> {
        let over_all_edges = || Sum::of(wanted.id).plus(1, reduction.contraction(-1));
        if let Claim::NotExactly(at_most) = self.claim
            && wanted.moves > self.at_least.moves
        {
            return Ok(Some(over_all_edges().plus(1, at_most)));
        }
        let cover = bounds::matching(self.floor, wanted.moves, self.budget)?;
        Ok(cover.map(|cover| cover.plus(1, over_all_edges())))
    }

    /// Bounds each block but the largest by its longest walk, and refutes what that leaves for the
    /// largest. False, with nothing of use written, if a walk has the `wanted` moves or more.
    fn by_longest_walks(
        &self,
        stages: &[Stage],
        wanted: AtLeast,
        walks: Vec<Vec<Edge>>,
        out: &mut Writer,
    ) -> Result<bool, SolveError> {
        let mut by_size = stages.iter().zip(walks).collect_vec();
        by_size.sort_by_key(|(stage, _)| stage.block.graph.edge_count());
        let (largest, its_walk) = by_size.pop().expect("a reduction has a block");
        let (mut bounds, mut left) = (Sum::default(), wanted.moves);
        for (stage, mut walk) in by_size {
            let graph = &stage.block.graph;
            if graph.edge_count() == 1 {
                bounds.add(graph.total_length(&walk).into(), stage.degrees[graph.start].at_most);
                left = left.saturating_sub(graph.total_length(&walk));
                continue;
            }
            if let Claim::NotExactly(_) = self.claim {
                walk = longest_walk(graph, walk, self.seed, self.budget)?;
            }
            let longest = graph.total_length(&walk);
            let id = out.assume_above(stage.length(), longest.into())?;
            let longer = AtLeast { id, moves: longest + 1 };
            let holds = tree::refute(self.floor, stage, longer, walk, self.seed, out, self.budget)?;
            invariant!(holds, "the proof found a block's walk of more than {longest} moves");
            bounds.add(1, out.discharge()?);
            left = left.saturating_sub(longest);
        }
        let rest = AtLeast { id: out.sum(&bounds.plus(1, wanted.id))?, moves: left };
        tree::refute(self.floor, largest, rest, its_walk, self.seed, out, self.budget)
    }

    /// Splits the block whose period is the rarest, since the others may then have one in common.
    /// The first and the last edge decide most about a block's period, so its ends take turns.
    fn by_cases(
        &self,
        reduction: &Reduction,
        periods: &[u32],
        depth: usize,
        out: &mut Writer,
    ) -> Result<(), SolveError> {
        let counts = periods.iter().counts();
        let open = reduction.stages.iter().zip(periods).filter(|&(_, &period)| period > 0);
        let rarest = open.min_by_key(|&(_, period)| (counts[period], period));
        let (Some((stage, _)), Claim::NotExactly(_)) = (rarest, &self.claim) else {
            let moves = self.at_least.moves;
            return Err(SolveError::internal(format!(
                "the proof found a walk that reaches {moves}"
            )));
        };
        if depth == MOST_NESTED_CASES {
            return Err(Stop::GaveUp("the proof would need too many nested cases".into()).into());
        }
        let graph = &stage.block.graph;
        let ways = graph.incident(if depth.is_even() { graph.start } else { graph.door });
        self.budget.afford((depth as u64 + 1) * self.floor.bytes())?;
        for &way in ways {
            out.assume_above([(1, stage.column(way.index()))], 0)?;
            let mut unused = reduction.unused.clone();
            for &other in ways.iter().filter(|&&other| other != way) {
                let unit = out.clause([!stage.column(other.index())])?;
                unused[first_edge(&stage.block, other)] = Some(unit);
            }
            self.refute(unused, depth + 1, out)?;
            out.discharge()?;
        }
        out.contradiction()
    }
}

fn lengths(stages: &[Stage], walks: &[Vec<Edge>]) -> Vec<u32> {
    stages.iter().zip(walks).map(|(stage, walk)| stage.block.graph.total_length(walk)).collect()
}

fn longest_walk(
    graph: &Graph,
    walk: Vec<Edge>,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Edge>, SolveError> {
    let mut search = BranchAndCut::new(graph, walk, seed, budget)?;
    while graph.total_length(search.best()) < search.upper() {
        budget.check()?;
        search.advance(0, budget)?;
    }
    Ok(search.best().to_vec())
}
