//! [`Schedule`]: the order in which a sweep takes in a block's vertices, and the slot of each.

use std::f64::consts::LN_2;

use itertools::Itertools;
use smallvec::SmallVec;

use super::frontier::{End, Slots, SweptEdge, Twins, WIDEST, members};
use super::outlook::{Distances, FAR, Outlook};
use crate::budget::{Budget, Pace};
use crate::dp::cost::{estimate, work};
use crate::graph::{Graph, Vertex};
use crate::halt::Result;

/// Takes edges from the latest vertex to different ones before it.
#[derive(Default)]
pub(super) struct Step {
    pub edges: SmallVec<[SweptEdge; 2]>,
    /// The slots in use before the step.
    pub frontier: Slots,
    /// Those after the step, if they are worth sorting.
    pub twins: Option<Box<Twins>>,
    pub outlook: Outlook,
    /// As estimated.
    pub states: f64,
    /// As estimated, with the counts.
    pub work: f64,
}

impl Step {
    pub fn touched(&self) -> Slots {
        let ends = self.edges.iter().flat_map(|edge| edge.ends).map(|end| 1 << end.slot);
        let twins = self.twins.iter().flat_map(|all| **all).filter(|it| it.count_ones() > 1);
        ends.chain(twins).fold(0, |all, slots| all | slots)
    }
}

#[derive(Default)]
pub(super) struct Schedule {
    pub steps: Vec<Step>,
    order: Vec<Vertex>,
}

impl Schedule {
    /// The cheapest sweep along an axis or a diagonal, straight or [`bent`], or `None` if all are too wide.
    pub fn best(graph: &Graph, budget: &Budget) -> Result<Option<Self>> {
        let mut pace = Pace::new(budget);
        let mut best: Option<Self> = None;
        let points = graph.sweep_points(&mut pace)?;
        let directions = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        for (down, right) in directions {
            let line = graph.vertices().sorted_by_cached_key(|&vertex| {
                let at = points[vertex];
                // An edge is taken in with its later end, so a hub has to come first.
                (!graph.is_hub(vertex), down * i64::from(at.row) + right * i64::from(at.column), at)
            });
            let straight = Self::in_order(graph, line.clone(), &mut pace)?;
            if straight.as_ref().is_some_and(|it| it.is_cheap(budget)) {
                return Ok(straight);
            }
            best = Self::cheaper(best, straight);
            for is_greedy in [false, true] {
                let order = bent(graph, line.clone(), is_greedy);
                best = Self::cheaper(best, Self::in_order(graph, order, &mut pace)?);
            }
        }
        Ok(best)
    }

    fn cheaper(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        one.into_iter().chain(other).min_by(|a, b| a.work().total_cmp(&b.work()))
    }

    /// Moves a vertex beside one of its neighbours, again and again, unless that makes more work.
    pub fn improve(&mut self, graph: &Graph, most_work: u64, budget: &Budget) -> Result<()> {
        let (mut pace, mut random) = (Pace::new(budget), fastrand::Rng::with_seed(0));
        let (each, mut spent) = ((self.steps.len() * work::PLANNED_STEP) as u64, 0);
        while spent + each <= most_work.min(self.work() as u64 / budget.params.sweep_payoff) {
            let mut order = self.order.clone();
            let vertex = order.remove(random.usize(..order.len()));
            let neighbour = random.choice(graph.neighbours(vertex));
            let place = order.iter().position(|it| Some(it) == neighbour).unwrap_or(0);
            order.insert(place + random.usize(..2), vertex);
            let other = Self::in_order(graph, order.into_iter(), &mut pace)?;
            if let Some(other) = other.filter(|it| it.work() <= self.work()) {
                *self = other;
            }
            spent += each;
        }
        Ok(())
    }

    /// What a sweep for the longest walk alone is expected to [charge](Budget::charge).
    pub fn work_without_counts(&self) -> u64 {
        (self.steps.iter().map(|step| step.states).sum::<f64>() * work::SWEPT_STATE as f64) as u64
    }

    /// As estimated.
    pub fn work(&self) -> f64 {
        self.steps.iter().map(|step| step.work).sum()
    }

    /// Whether looking for a better way would take longer than sweeping.
    pub fn is_cheap(&self, budget: &Budget) -> bool {
        self.work() < budget.params.cheap_sweep_work * self.steps.len() as f64
    }

    fn in_order(
        graph: &Graph,
        order: impl Iterator<Item = Vertex>,
        pace: &mut Pace,
    ) -> Result<Option<Self>> {
        let mut slots: Vec<Option<u8>> = vec![None; graph.vertex_count()];
        let mut edges_ahead = [0; WIDEST];
        let mut this = Self::default();
        pace.spend(graph.edge_count() / 4)?;
        let unit = graph.edges().map(|edge| graph.length(edge)).min().unwrap_or(1);
        let excess: u32 = graph.edges().map(|edge| graph.length(edge) - unit).sum();
        let mut moves = unit * graph.vertex_count() as u32 + excess;
        let (mut frontier, mut crossable): (Slots, Slots) = (0, 0);
        // With both ends there from the beginning, a state shows all that is left to link.
        let ends = [graph.start, graph.door];
        for vertex in ends.into_iter().chain(order.filter(|it| !ends.contains(it))) {
            let own = frontier.trailing_ones() as u8;
            let Some(ahead) = edges_ahead.get_mut(usize::from(own)) else { return Ok(None) };
            (*ahead, slots[vertex]) = (graph.degree(vertex) as u32, Some(own));
            crossable |= Slots::from(!graph.is_terminal(vertex)) << own;
            moves -= unit;
            this.order.push(vertex);
            let behind =
                graph.links(vertex).filter_map(|(edge, other)| Some((edge, slots[other]?)));
            let mut behind = behind.peekable();
            loop {
                pace.spend(work::PLANNED_STEP)?;
                // Two schedules are compared at once, each with its twins and its room to grow.
                pace.budget.afford(6 * size_of_val(&this.steps[..]) as u64)?;
                let (mut step, mut linked) = (Step { frontier, ..Step::default() }, 0);
                frontier |= 1 << own;
                while let Some((edge, other)) = behind.next_if(|it| linked >> it.1 & 1 == 0) {
                    let ends = [own, other].map(|slot: u8| {
                        let ahead = &mut edges_ahead[usize::from(slot)];
                        *ahead -= 1;
                        frontier &= !(Slots::from(*ahead == 0) << slot);
                        crossable &= !(Slots::from(*ahead < 2) << slot);
                        End { slot, edges_ahead: *ahead }
                    });
                    step.edges.push(SweptEdge { ends, length: graph.length(edge) });
                    (linked, moves) = (linked | 1 << other, moves - (graph.length(edge) - unit));
                }
                step.outlook = Outlook { crossable, unit, moves, distances: None };
                this.steps.extend((vertex != graph.start).then_some(step));
                if behind.peek().is_none() {
                    break;
                }
            }
        }
        this.find_twins(pace.budget.params.least_twins);
        // Counts grow with the cycles, and hardly with the edges of a tree or those to a free end.
        let inner = graph.edges().filter(|&it| !graph.ends(it).iter().any(|at| ends.contains(at)));
        this.estimate((inner.count() + 3).saturating_sub(graph.vertex_count()) as u32);
        Ok(Some(this))
    }

    /// Works backwards: twins before a step are twins after it that it treats alike.
    fn find_twins(&mut self, least: usize) {
        let (mut twins, mut after) = ([0; WIDEST], 0);
        for step in self.steps.iter_mut().rev() {
            // The start and the door cannot be crossed, so they are no twins of a vertex that can.
            let crossable = step.outlook.crossable;
            for slot in members(after) {
                twins[slot] &= if crossable >> slot & 1 == 1 { crossable } else { !crossable };
            }
            let spare = members(after).filter(|&slot| twins[slot] >> slot > 1).count();
            step.twins = (spare >= least).then(|| Box::new(twins));
            let mut lengths = [0; WIDEST];
            for SweptEdge { ends: [own, other], length } in &step.edges {
                (lengths[own.slot as usize], lengths[other.slot as usize]) = (u32::MAX, *length);
            }
            let mut before = [0; WIDEST];
            for slot in members(step.frontier) {
                let peers = if after >> slot & 1 == 1 { twins[slot] } else { !after };
                let alike =
                    members(peers & step.frontier).filter(|&it| lengths[it] == lengths[slot]);
                before[slot] = alike.map(|it| 1 << it).sum();
            }
            (twins, after) = (before, step.frontier);
        }
    }

    fn estimate(&mut self, cycles: u32) {
        let (mut edges, mut log_size) = (0, 0.0);
        let afters = self.steps.iter().skip(1).map(|step| step.frontier).collect_vec();
        // The start and the door add no states until an edge reaches them, and some once they are passed.
        let (mut waiting, mut passed): (Slots, Slots) = (0b11, 0);
        for (step, after) in self.steps.iter_mut().zip(afters) {
            (waiting, passed) = (waiting & !step.touched(), passed | 0b11 & !after);
            let by_width = members(after & !waiting).map(|slot| {
                let is_crossable = step.outlook.crossable >> slot & 1 == 1;
                let alone = if is_crossable { estimate::CROSSABLE } else { estimate::OTHER };
                // Twins are a multiset of codes, and not a sequence.
                match step.twins.as_ref().map_or(1, |twins| (twins[slot] >> slot).count_ones()) {
                    1 => alone,
                    rank => ((alone.exp() - 1.0) / f64::from(rank)).ln_1p(),
                }
            });
            let taken = step.edges.len();
            edges += taken as u32;
            let by_ends = estimate::TERMINAL * f64::from(passed.count_ones());
            log_size = f64::min(by_width.sum::<f64>() + by_ends, log_size + LN_2 * taken as f64);
            step.states = log_size.exp();
            let each = work::SWEPT_STATE as f64
                + estimate::words(edges.min(4 * cycles)) / work::WORDS as f64;
            step.work = step.states * each * (taken * taken / 4).max(1) as f64;
        }
    }

    /// Gives the steps their [`Distances`], by Floyd and Warshall's method from the last step back.
    pub fn find_distances(&mut self, pace: &mut Pace) -> Result<()> {
        let mut distances: Distances = [[FAR; _]; _];
        let pass_through = |distances: &mut Distances, slot: usize| {
            let onward = distances[slot];
            for (from, row) in distances.iter_mut().enumerate() {
                *row = std::array::from_fn(|to| row[to].min(row[slot].saturating_add(onward[to])));
                row[from] = FAR;
            }
        };
        let mut edges = 0;
        for step in self.steps.iter_mut().rev() {
            pace.spend(work::PLANNED_STEP)?;
            members(step.outlook.crossable).for_each(|slot| pass_through(&mut distances, slot));
            // One step of few edges changes the bound too little to pay for working it out again.
            edges += step.edges.len();
            if edges >= pace.budget.params.edges_per_bound {
                (step.outlook.distances, edges) = (Some(Box::new(distances)), 0);
            }
            for SweptEdge { ends, length } in &step.edges {
                let [own, other] = ends.map(|end| usize::from(end.slot));
                let moves = distances[own][other].min(u8::try_from(*length).unwrap_or(FAR));
                (distances[own][other], distances[other][own]) = (moves, moves);
            }
            // Before its first step, the vertex's slot is another's.
            let own = step.frontier.trailing_ones() as usize;
            if own < WIDEST {
                pass_through(&mut distances, own);
                distances[own] = [FAR; _];
                distances.iter_mut().for_each(|row| row[own] = FAR);
            }
        }
        Ok(())
    }
}

/// `order`, except that a vertex or two neighbours go ahead if no more edges cross the frontier after
/// them. The frontier then runs through the gaps between walls, where a straight one would be wider.
/// If it `is_greedy`, so does the vertex that adds the fewest, which keeps a dense cluster together.
fn bent(
    graph: &Graph,
    mut order: impl Iterator<Item = Vertex>,
    is_greedy: bool,
) -> impl Iterator<Item = Vertex> {
    // For each vertex still to come, the crossing edges that taking it in would add.
    let mut growth = graph.vertices().map(|it| Some(graph.incident(it).len() as i32)).collect_vec();
    let mut fringe: Vec<Vertex> = Vec::new();
    std::iter::from_fn(move || {
        let is_free = |&vertex: &Vertex| growth[vertex].is_some_and(|edges| edges <= 0);
        // The edge between the two is counted at both, and crosses after neither.
        let is_free_in_a_pair = |&vertex: &Vertex| {
            let mut pairs =
                graph.links(vertex).filter_map(|(_, it)| growth[vertex].zip(growth[it]));
            growth[vertex] <= Some(2) && pairs.any(|(own, other)| own + other <= 2)
        };
        let next = (fringe.iter().copied().find(is_free))
            .or_else(|| fringe.iter().copied().find(is_free_in_a_pair))
            .or_else(|| fringe.iter().copied().filter(|_| is_greedy).min_by_key(|&it| growth[it]))
            .or_else(|| order.find(|&vertex| growth[vertex].is_some()))?;
        growth[next] = None;
        fringe.retain(|&vertex| vertex != next);
        for (_, neighbour) in graph.links(next) {
            if let Some(edges) = &mut growth[neighbour] {
                *edges -= 2;
                fringe
                    .extend((!graph.is_hub(next) && !graph.is_hub(neighbour)).then_some(neighbour));
            }
        }
        Some(next)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dp::count::{ANY_LENGTH, sweep};
    use crate::oracle::{self, BUDGET};

    /// The straight and the bent sweep down the rows of each block.
    fn sweeps(maze: &Graph) -> Vec<[Schedule; 2]> {
        let both = |graph: Graph| {
            let rows = graph.vertices().sorted_by_key(|&it| graph.points()[it]);
            let straight = Schedule::in_order(&graph, rows.clone(), &mut Pace::new(BUDGET));
            let bent =
                Schedule::in_order(&graph, bent(&graph, rows, false), &mut Pace::new(BUDGET));
            [straight, bent].map(|schedule| schedule.unwrap().unwrap())
        };
        oracle::blocks([maze.clone()]).map(both).collect()
    }

    #[test]
    fn a_bent_sweep_counts_what_a_straight_one_does() {
        for maze in oracle::varied_grids(9).take(300) {
            for both in sweeps(&maze) {
                let [straight, bent] = both.map(|schedule| {
                    let total = sweep::count(schedule, &ANY_LENGTH, BUDGET, drop).unwrap();
                    total.by_length().collect_vec()
                });
                assert_eq!(straight, bent, "{maze:?}");
            }
        }
    }

    #[test]
    fn a_sweep_is_less_work_if_it_meets_the_ends_late() {
        let work =
            |row| sweeps(&oracle::grid(12, 9, [(row, 2), (row, 6)], |_, _| true))[0][0].work();
        assert!(1.5 * work(10) < work(1), "{} against {}", work(10), work(1));
    }

    #[test]
    fn a_bent_sweep_is_less_work_between_slanting_rows_of_walls() {
        let is_floor = |row: u32, column: u32| !(2 * row + column).is_multiple_of(5);
        let maze = oracle::grid(25, 25, [(0, 1), (24, 24)], is_floor);
        let work = |side: usize| sweeps(&maze).iter().map(|both| both[side].work()).sum::<f64>();
        assert!(4.0 * work(1) < work(0), "{} against {}", work(1), work(0));
    }
}
