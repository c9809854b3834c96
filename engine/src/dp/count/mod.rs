//! Counts walks by length. Each block is counted by a [`sweep`] or over a branch decomposition,
//! whichever is estimated to be less work, and the blocks' polynomials are multiplied.

mod frontier;
mod layer;
mod outlook;
mod polynomial;
mod sample;
mod schedule;
mod sweep;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigUint;

use super::cost::estimate;
use super::decomposition::{Decomposition, Products};
use super::semiring::Semiring;
use super::tables::{Keep, Tables};
use crate::budget::Budget;
use crate::control::Progress;
use crate::graph::{Block, Graph, two_colour};
use crate::halt::{Result, invariant, unless_local};
use polynomial::{Polynomial, Polynomials};
pub use sample::below;
pub(crate) use sample::sample_walks;
use schedule::Schedule;
pub(crate) use sweep::Sweep;

const ANY_LENGTH: RangeInclusive<u32> = 0..=u32::MAX;

/// Progress is reported in shares of at least this.
const REPORTED_SHARE: f64 = 0.005;

/// Each `wanted` length that a walk across `blocks` has, ascending, with the number of such walks.
pub(crate) fn count_walks(
    blocks: &[Block],
    wanted: RangeInclusive<u32>,
    budget: &Budget,
) -> Result<Vec<(u32, BigUint)>> {
    let (graphs, scale) = with_even_cycles(blocks.iter().map(|it| &it.graph), budget)?;
    // The blocks are held too, beside any copies of them.
    let budget =
        &budget.without(u64::from(scale) * graphs.iter().map(|it| it.bytes()).sum::<u64>());
    let [least, most] = [wanted.start(), wanted.end()].map(|moves| moves.saturating_mul(scale));
    let plans: Vec<_> = (graphs.iter())
        .map(|graph| Plan::of(graph, &wanted, budget.params.most_annealing, budget))
        .try_collect()?;
    let whole_work: f64 = plans.iter().map(Plan::work).sum();
    let (mut done, mut reported) = (0.0, 0.0);
    let mut advanced = |work: f64| {
        done += work / whole_work;
        if done >= reported + REPORTED_SHARE {
            reported = done;
            budget.report(Progress::Counted(done.min(1.0)));
        }
    };
    let all_moves: u32 = graphs.iter().map(|graph| graph.most_moves()).sum();
    let mut total = Polynomials.single(0);
    let fewest = |graph: &Graph| graph.direct_walk(budget).map(|walk| scale * walk.len() as u32);
    let mut moves_after = graphs.iter().map(|graph| fewest(graph)).sum::<Result<u32>>()?;
    for (graph, plan) in graphs.iter().zip(plans) {
        moves_after -= fewest(graph)?;
        let least = least.saturating_sub(all_moves - graph.most_moves());
        let own = least..=most.saturating_sub(total.shortest + moves_after);
        let left = budget.without(Polynomials::heap_bytes(&total) as u64);
        let counts = plan.count(&own, &left, &mut advanced)?;
        if counts.len() == 0 {
            return Ok(Vec::new());
        }
        total = total.times_within(&counts, budget)?;
    }
    budget.report(Progress::Counted(1.0));
    let counts = total.by_length().map(|(length, walks)| (length / scale, walks));
    Ok(counts.filter(|(length, _)| wanted.contains(length)).collect())
}

/// What [`count_walks`] is expected to charge for the `wanted` lengths, after so much `effort`
/// on each block's plan. It gives up if a block is too wide.
pub(crate) fn estimate_count(
    blocks: &[Block],
    wanted: &RangeInclusive<u32>,
    effort: u64,
    budget: &Budget,
) -> Result<u64> {
    let work =
        blocks.iter().map(|it| Plan::of(&it.graph, wanted, effort, budget).map(|it| it.work()));
    Ok(work.sum::<Result<f64>>()? as u64)
}

/// A [`Polynomial`] has only every other length, which needs all cycles to be even. If they are not,
/// each edge of all the `graphs` is doubled. Gives the factor by which that made the lengths grow.
fn with_even_cycles<'a>(
    graphs: impl Iterator<Item = &'a Graph> + Clone,
    budget: &Budget,
) -> Result<(Vec<Cow<'a, Graph>>, u32)> {
    for graph in graphs.clone() {
        if two_colour(graph, &[], |edge| graph.length(edge) % 2 == 1, budget)?.is_none() {
            return Ok((graphs.map(|graph| Cow::Owned(graph.doubled())).collect(), 2));
        }
    }
    Ok((graphs.map(Cow::Borrowed).collect(), 1))
}

/// How one block is counted.
enum Plan<'a> {
    Sweep(Schedule),
    Joins(Decomposition<'a>),
}

impl<'a> Plan<'a> {
    fn of(
        graph: &'a Graph,
        wanted: &RangeInclusive<u32>,
        most_annealing: u64,
        budget: &Budget,
    ) -> Result<Self> {
        // The states of a sweep know nothing of direction and requirements.
        let schedule = graph.is_plain().then(|| Schedule::best(graph, budget)).transpose()?;
        let Some(mut schedule) = schedule.flatten() else {
            return decompose(graph, most_annealing, budget).map(Self::Joins);
        };
        if schedule.is_cheap(budget) {
            return Ok(Self::Sweep(schedule));
        }
        // A sweep drops the states that cannot reach a wanted length, which tables do not.
        let vertices = graph.vertex_count() as u32;
        let leeway = vertices.abs_diff(*wanted.start()).min(*wanted.end());
        let share = (f64::from(leeway) / f64::from(vertices)).clamp(estimate::LEAST_KEPT, 1.0);
        if graph.points().is_empty() {
            schedule.improve(graph, (share * most_annealing as f64) as u64, budget)?;
        }
        schedule.steps.iter_mut().for_each(|step| step.work *= share);
        let effort = most_annealing.min(schedule.work() as u64 / budget.params.sweep_payoff);
        let tree = unless_local(decompose(graph, effort, budget))?;
        Ok(tree.filter(|it| it.cost < schedule.work()).map_or(Self::Sweep(schedule), Self::Joins))
    }

    fn work(&self) -> f64 {
        match self {
            Self::Sweep(schedule) => schedule.work(),
            Self::Joins(decomposition) => decomposition.cost,
        }
    }

    /// The counts are right for the `wanted` lengths. Others may be left out.
    fn count(
        self,
        wanted: &RangeInclusive<u32>,
        budget: &Budget,
        advanced: impl FnMut(f64),
    ) -> Result<Polynomial> {
        match self {
            Self::Sweep(schedule) => {
                let total = sweep::count(schedule, wanted, budget, advanced)?;
                let is_sound = total.len() > 0 || *wanted != ANY_LENGTH;
                invariant!(is_sound, "a sweep found no walk across a block");
                Ok(total)
            }
            Self::Joins(tree) => {
                let mut tables = Tables::new(tree, Polynomials, Keep::Root);
                tables.fill(budget, advanced)?;
                Ok(tables.total()?.cloned().unwrap_or_default())
            }
        }
    }
}

fn decompose<'a>(graph: &'a Graph, most_work: u64, budget: &Budget) -> Result<Decomposition<'a>> {
    let mut decomposition = Decomposition::draft(graph, Products::Dear, 0, budget)?;
    decomposition.improve(most_work, budget)?;
    Ok(decomposition)
}
