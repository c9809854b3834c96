//! Counts the walks of a block by frontier-based search, on many cores, or finds how long they get.
//!
//! A run of steps touches only some slots. In the others a path's end stays a path's end, so states
//! that differ there never meet. Each such group goes through the whole run by itself, in one
//! core's cache. The idea is from Jensen, "A parallel algorithm for the enumeration of self-avoiding
//! polygons on the square lattice" (2003). Any grouping gives the same counts.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use itertools::Itertools;
use parking_lot::Mutex;

use super::frontier::Slots;
use super::layer::{Layer, Workspace};
use super::outlook::Distances;
use super::polynomial::Polynomial;
use super::schedule::{Schedule, Step};
use crate::budget::{Budget, Pace};
use crate::dp::decomposition::too_wide;
use crate::graph::Graph;
use crate::halt::Result;
use crate::params::Params;

/// States with the same ends among some slots, in the pieces that earlier groups left.
type Group = Vec<Layer>;

/// The walks of a `wanted` length. `advanced` is told of the estimated work of each run of steps.
pub(super) fn count(
    mut schedule: Schedule,
    wanted: &RangeInclusive<u32>,
    budget: &Budget,
    advanced: impl FnMut(f64),
) -> Result<Polynomial> {
    let is_limited = schedule.steps.first().is_some_and(|it| *wanted.end() < it.outlook.moves);
    let distances = (schedule.steps.len() * size_of::<Distances>()) as u64;
    let mut budget = budget.without(size_of_val(&schedule.steps[..]) as u64);
    if is_limited && distances < budget.memory / 8 {
        schedule.find_distances(&mut Pace::new(&budget))?;
        budget = budget.without(distances);
    }
    let mut sweep = Sweep::new(schedule, Layer::first(1), wanted.clone());
    sweep.finish(&budget, advanced)?;
    let mut total = Polynomial::default();
    for counts in sweep.groups.iter().flatten().flat_map(Layer::finished) {
        total.add(&counts, 0);
    }
    Ok(total)
}

/// A sweep on its way across a graph.
pub(crate) struct Sweep {
    schedule: Schedule,
    /// The steps that are done.
    done: usize,
    wanted: RangeInclusive<u32>,
    groups: Vec<Group>,
    workspaces: Vec<Workspace>,
    /// The memory of all groups and workspaces.
    held: AtomicUsize,
    /// The lengths in the schedule are this many times the true ones.
    scale: u32,
}

impl Sweep {
    fn new(schedule: Schedule, first: Layer, wanted: RangeInclusive<u32>) -> Self {
        let (held, groups) = (AtomicUsize::new(first.bytes()), vec![vec![first]]);
        Self { schedule, done: 0, wanted, groups, workspaces: Vec::new(), held, scale: 1 }
    }

    /// A sweep that finds how long the walks of `graph` get, if they have `least` moves or more.
    pub fn for_longest(graph: &Graph, least: u32, budget: &Budget) -> Result<Self> {
        let (graphs, scale) = super::with_even_cycles([graph].into_iter(), budget)?;
        let schedule = Schedule::best(&graphs[0], budget)?.ok_or_else(too_wide)?;
        Ok(Self { scale, ..Self::new(schedule, Layer::first(0), scale * least..=u32::MAX) })
    }

    /// What [`longest`](Self::longest) is expected to [charge](Budget::charge).
    pub fn estimated_work(&self) -> u64 {
        self.schedule.work_without_counts()
    }

    /// The moves of the longest walk. After the end of a turn, another call goes on from there.
    pub fn longest(&mut self, budget: &Budget) -> Result<Option<u32>> {
        self.finish(budget, drop)?;
        let longest = self.groups.iter().flatten().filter_map(Layer::longest).max();
        Ok(longest.map(|moves| moves / self.scale))
    }

    pub fn bytes(&self) -> u64 {
        self.held.load(Relaxed) as u64
    }

    /// Takes the states through all steps that are left.
    fn finish(&mut self, budget: &Budget, mut advanced: impl FnMut(f64)) -> Result<()> {
        let Self { schedule, done, wanted, groups, workspaces, held, .. } = self;
        while *done < schedule.steps.len() {
            budget.poll()?;
            let ahead = &schedule.steps[*done..];
            let (steps, ahead) = ahead.split_at(next_run(ahead, budget.params).0);
            let shares = groups.iter().map(bytes_of).sum::<usize>() / budget.params.group_bytes;
            let group_by = if shares > 0 { next_run(ahead, budget.params).1 } else { 0 };
            let threads = budget.threads.min(groups.len()).min(shares).max(1);
            workspaces.resize_with(threads.max(workspaces.len()), Workspace::default);
            // A run uses up the states that it starts from. The largest group is last, and is taken first.
            let queue = Mutex::new(std::mem::take(groups));
            let work = |workspace: &mut Workspace, budget: &Budget| {
                let claim =
                    |bytes| Ok(budget.afford((held.fetch_add(bytes, Relaxed) + bytes) as u64)?);
                let (mut pace, mut pieces) = (Pace::new(budget), Vec::new());
                for group in std::iter::from_fn(|| queue.lock().pop()) {
                    let bytes = bytes_of(&group);
                    let layer = workspace.advance(group, steps, wanted, claim, &mut pace)?;
                    held.fetch_sub(bytes, Relaxed);
                    for (ends, piece) in layer.split(group_by) {
                        claim(piece.bytes())?;
                        pieces.push((ends, piece));
                    }
                }
                Ok(pieces)
            };
            let pieces = budget.past_turn(|budget| {
                in_parallel(&mut workspaces[..threads], |it| work(it, budget))
            })?;
            let by_ends = pieces.into_iter().into_group_map().into_iter();
            let by_size = by_ends.sorted_by_cached_key(|(ends, group)| (bytes_of(group), *ends));
            groups.extend(by_size.map(|(_, group)| group));
            *done += steps.len();
            advanced(steps.iter().map(|step| step.work).sum());
        }
        Ok(())
    }
}

/// How many of `steps` leave enough of the frontier untouched, and those slots.
fn next_run(steps: &[Step], params: &Params) -> (usize, Slots) {
    let Some(first) = steps.first() else { return (0, 0) };
    let frontier = first.frontier;
    let mut untouched = frontier & !first.touched();
    let least = (f64::from(frontier.count_ones()) * params.untouched_share) as u32;
    let mut length = 1;
    for step in steps.iter().take(params.longest_run).skip(1) {
        if (untouched & !step.touched()).count_ones() < least {
            break;
        }
        untouched &= !step.touched();
        length += 1;
    }
    (length, untouched)
}

fn bytes_of(group: &Group) -> usize {
    group.iter().map(Layer::bytes).sum()
}

/// All that `work` gives, with a thread for each workspace.
fn in_parallel<T: Send>(
    workspaces: &mut [Workspace],
    work: impl Fn(&mut Workspace) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let (own, others) = workspaces.split_at_mut(1);
    thread::scope(|scope| {
        // If a thread cannot be started, the rest do its share.
        let spawn = |space| thread::Builder::new().spawn_scoped(scope, || work(space)).ok();
        let threads = others.iter_mut().filter_map(spawn).collect_vec();
        let mut all = work(&mut own[0])?;
        for thread in threads {
            all.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(all)
    })
}
