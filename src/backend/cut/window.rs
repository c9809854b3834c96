//! Finds longer walks by solving a window exactly while the walk outside it stays as it is. Windows
//! follow the edges on which the relaxation and the walk disagree (after Danna, Rothberg and Le Pape,
//! 2005), since that is where something can be gained.

use super::BranchAndCut;
use super::knob;
use super::relaxation::Relaxation;
use crate::backend::graph::{Block, Edge, Graph, Vertex};
use crate::backend::{Budget, Stop};

#[derive(Debug, Default)]
pub(super) struct Windows {
    pub work: u64,
    tried: u64,
    won: u64,
    unsolved: u64,
    growth: f64,
}

impl Windows {
    pub fn share(&self) -> f64 { ((self.won + 1) as f64 * 4.0 / (self.tried + 1) as f64).clamp(0.1, 1.0) }

    /// A walk that is at least as long as `walk`, or `None` if there is no window to try.
    pub fn improve(
        &mut self,
        relaxation: &Relaxation,
        walk: &[Edge],
        depth: u32,
        budget: &Budget,
    ) -> Result<Option<Vec<Edge>>, Stop> {
        let graph = relaxation.graph;
        let mut random = fastrand::Rng::with_seed(self.tried);
        let size = (knob("WIN", 60.0) * (self.growth * random.f64()).exp2()) as usize;
        if graph.vertex_count() < 200 || depth >= knob("DEPTH", 1.0) as u32 {
            return Ok(None);
        }
        let size = size.min(graph.vertex_count() / 3);
        let used = graph.mark(walk);
        let differs = |edge: Edge| (relaxation.usage(edge) - f64::from(used[edge])).abs() > 0.1;
        let is_missed = |&vertex: &Vertex| {
            relaxation.visits(vertex) > 0.1
                && !graph.incident(vertex).iter().any(|&edge| used[edge])
        };
        let mut seeds: Vec<Vertex> = graph.vertices().filter(is_missed).collect();
        seeds.extend(
            graph
                .edges()
                .filter(|&edge| graph.length(edge) > 1 && !used[edge] && differs(edge))
                .map(|edge| graph.ends(edge)[0]),
        );
        let Some(seed) = random.choice(seeds) else { return Ok(None) };
        self.tried += 1;

        let mut window =
            Window { graph, inside: vec![false; graph.vertex_count()], members: vec![seed] };
        window.inside[seed] = true;
        window.grow(size * random.usize(4..=9) / 10, differs);
        window.grow(size.min(4 * window.members.len() + 30), |_| true);
        let is_open =
            |edge: Edge| used[edge] || graph.ends(edge).iter().all(|&end| window.inside[end]);

        self.work += 10 * graph.vertex_count() as u64;
        let mut better = Vec::new();
        let mut solved = true;
        for block in Block::split(graph, is_open, budget)? {
            let mut part = block.project(&used);
            if block.graph.edge_count() > 1 {
                let mut search = BranchAndCut::new(&block.graph, part, depth + 1, budget)?;
                for _ in 0..knob("WROUNDS", 60.0) as usize {
                    search.advance(0, budget)?;
                }
                solved &= search.is_done();
                self.work += search.tree.work + search.windows.work;
                part = search.best;
            }
            better.extend(block.lift(&part));
        }
        let won = graph.total_length(&better) > graph.total_length(walk);
        self.won += u64::from(won);
        self.unsolved += u64::from(!solved);
        self.growth = (self.growth
            + if won {
                0.0
            } else if solved {
                0.1
            } else {
                -0.3
            })
        .clamp(0.0, 6.0);
        Ok(Some(better))
    }
}

struct Window<'a> {
    graph: &'a Graph,
    inside: Vec<bool>,
    members: Vec<Vertex>,
}

impl Window<'_> {
    /// Takes in the nearest vertices along `passable` edges, up to `size` in all.
    fn grow(&mut self, size: usize, passable: impl Fn(Edge) -> bool) {
        let mut explored = 0;
        while let Some(&here) = self.members.get(explored).filter(|_| self.members.len() < size) {
            for (edge, next) in self.graph.links(here) {
                if passable(edge) && !std::mem::replace(&mut self.inside[next], true) {
                    self.members.push(next);
                }
            }
            explored += 1;
        }
    }
}
