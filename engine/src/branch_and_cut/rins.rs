//! Relaxation induced neighbourhood search (after Danna, Rothberg and Le Pape, 2005): solves a part
//! of the block exactly while the incumbent outside it stays as it is. The part follows the edges on
//! which the relaxation and the incumbent disagree, since that is where something can be gained.

use super::branch_and_bound::BranchAndBound;
use super::focus::Advice;
use super::relaxation::Relaxation;
use crate::budget::Budget;
use crate::graph::{Block, Edge, Graph, Vertex};
use crate::halt::Result;

#[derive(Default)]
pub(super) struct Rins {
    pub work: u64,
    pub tried: u64,
    pub won: u64,
    /// How many doublings a neighbourhood may be past its first size.
    growth: f64,
}

impl Rins {
    /// A walk that is at least as heavy as the incumbent. `None` if there is no neighbourhood to
    /// try, or if RINS has had its share of the work, which follows its success.
    pub fn improve(
        &mut self,
        search: &BranchAndBound,
        budget: &Budget,
    ) -> Result<Option<Vec<Edge>>> {
        let graph = search.tree.relaxation.graph;
        let share = (4.0 * (self.won + 1) as f64 / (self.tried + 1) as f64).clamp(0.1, 1.0);
        let has_had_share = self.work as f64 >= share * search.tree.work() as f64;
        let is_small =
            graph.vertex_count() / budget.params.rins_least_ratio < budget.params.rins_first_size;
        if search.incumbent.is_empty() || has_had_share || is_small {
            return Ok(None);
        }
        let used = graph.mark(&search.incumbent);
        let Some(inside) = self.choose(&search.tree.relaxation, &used) else {
            return Ok(None);
        };
        self.tried += 1;
        self.work += 10 * graph.vertex_count() as u64;
        budget.charge(10 * graph.vertex_count() as u64);

        let is_open = |edge| used[edge] || graph.ends(edge).iter().all(|&end| inside[end]);
        let (mut walk, mut is_solved) = (Vec::new(), true);
        // A tour is opened at whichever of its two edges at the start lies further from the neighbourhood.
        let lasts = graph.links(graph.start).filter(|link| graph.is_tour() && used[link.0]);
        let opened = lasts.min_by_key(|link| inside[link.1]).map(|(last, _)| graph.opened(&[last]));
        for block in Block::split(opened.as_ref().unwrap_or(graph), is_open, budget)? {
            let mut part = block.project(&used);
            if block.graph.edge_count() > 1 {
                let inner = solve(&block.graph, part, search.tree.relaxation.seed, budget)?;
                is_solved &= inner.is_done();
                self.work += inner.tree.work();
                part = inner.incumbent;
            }
            walk.extend(block.lift(&part));
        }
        if graph.total_weight(&walk) > search.weight {
            self.won += 1;
        } else {
            self.growth = (self.growth + if is_solved { 0.1 } else { -0.3 }).clamp(0.0, 6.0);
        }
        Ok(Some(walk))
    }

    /// Marks a neighbourhood around a vertex or a corridor that the relaxation visits and the walk misses.
    fn choose(&self, relaxation: &Relaxation, used: &[bool]) -> Option<Vec<bool>> {
        let graph = relaxation.graph;
        let most = graph.vertex_count() / relaxation.params.rins_least_ratio;
        let mut random = relaxation.random(self.tried);
        let size = relaxation.params.rins_first_size as f64 * (self.growth * random.f64()).exp2();
        let size = most.min(size as usize);
        let is_used = |edge: Edge| used[edge];
        let differs = |edge| (relaxation.usage(edge) - f64::from(is_used(edge))).abs() > 0.1;
        let is_missed = |&vertex: &Vertex| {
            relaxation.visits(vertex) > 0.1 && !graph.incident(vertex).iter().copied().any(is_used)
        };
        let corridors = graph.edges().filter(|&edge| graph.length(edge) > 1);
        let missed = corridors.filter(|&edge| !is_used(edge) && differs(edge));
        let seeds = graph.vertices().filter(is_missed).chain(missed.map(|at| graph.ends(at)[0]));
        let seed = random.choice(seeds.collect::<Vec<_>>())?;

        let mut inside: Vec<_> = graph.vertices().map(|vertex| vertex == seed).collect();
        let mut members = vec![seed];
        grow(graph, &mut members, &mut inside, size * random.usize(4..=9) / 10, differs);
        let size = size.min(4 * members.len() + 30);
        grow(graph, &mut members, &mut inside, size, |_| true);
        Some(inside)
    }
}

fn solve<'a>(
    graph: &'a Graph,
    walk: Vec<Edge>,
    seed: u64,
    budget: &Budget,
) -> Result<BranchAndBound<'a>> {
    let mut search =
        BranchAndBound::new(graph, walk, budget.params.rins_stall_rounds, seed, budget)?;
    for _ in 0..budget.params.rins_rounds {
        budget.poll()?;
        if let Some(certificate) = search.bound(budget)? {
            search.refine(&certificate, Advice::default(), budget)?;
        }
    }
    Ok(search)
}

/// Takes in the nearest vertices along `passable` edges, up to `size` in all.
fn grow(
    graph: &Graph,
    members: &mut Vec<Vertex>,
    inside: &mut [bool],
    size: usize,
    passable: impl Fn(Edge) -> bool,
) {
    let mut explored = 0;
    while let Some(&here) = members.get(explored).filter(|_| members.len() < size) {
        // A free end is beside everything.
        let is_near = graph.is_free == [false; 2] || !graph.is_terminal(here);
        for (edge, next) in graph.links(here).take_while(|_| is_near) {
            if passable(edge) && !std::mem::replace(&mut inside[next], true) {
                members.push(next);
            }
        }
        explored += 1;
    }
}
