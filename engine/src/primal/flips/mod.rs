//! Finds a long walk of a kernel by simulated annealing.
//!
//! To *flip* a face is to use its unused edges and give up its used ones. That takes a walk and some
//! cycles to another such cover, and what it gains is seen from the face alone. Each cycle costs a
//! penalty, which rises as the temperature falls, and [`merge_cycles`] takes in those that are left.
//! The method finds walks and proves nothing.

mod loops;
mod perimeters;

use super::exchange::merge_cycles;
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Face, Graph};
use crate::halt::Result;
use loops::Loops;

/// The memory of the faces, the loops and the merging.
const BYTES_PER_EDGE: u64 = 80;

/// One run of annealing. Each pair is the value at its start and at its end, in corridors of mean
/// length.
pub(crate) struct Cooling {
    /// How often each face is tried.
    passes: u32,
    temperatures: [f32; 2],
    /// What a cycle costs.
    penalties: [f32; 2],
}

/// The first is short, so that there is soon a long walk. The second mends what merging has lost.
pub(crate) const COOLINGS: [Cooling; 2] = [
    Cooling { passes: 30, temperatures: [0.55, 0.2], penalties: [0.55, 1.4] },
    Cooling { passes: 150, temperatures: [0.45, 0.1], penalties: [0.8, 1.8] },
];

/// The walk that `cover`, a walk and some cycles, has become after one `cooling`. Each edge has two
/// `faces` beside it.
pub(crate) fn anneal(
    graph: &Graph,
    faces: &[[Face; 2]],
    cover: &[Edge],
    cooling: &Cooling,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Edge>> {
    budget.afford(BYTES_PER_EDGE * graph.edge_count() as u64)?;
    let (mut pace, mut random) = (Pace::new(budget), fastrand::Rng::with_seed(seed));
    let perimeters = perimeters::of(graph, faces, &mut pace)?;
    let mut loops = Loops::new(graph, cover);
    let corridor = graph.total_length(cover) as f32 / cover.len() as f32;
    // The rule of Metropolis: a flip may lose the temperature times an exponential variate.
    let variates: [f32; 256] = std::array::from_fn(|at| -((at as f32 + 0.5) / 256.0).ln());
    for pass in 1..=cooling.passes {
        let share = pass as f32 / cooling.passes as f32;
        let now = |[first, last]: [f32; 2]| corridor * (first + share * (last - first));
        let (temperature, penalty) = (now(cooling.temperatures), now(cooling.penalties));
        for face in perimeters.iter() {
            let leeway = temperature * variates[usize::from(random.u8(..))];
            loops.try_flip(face, leeway, penalty);
            pace.spend(3 * face.len())?;
        }
    }
    merge_cycles(graph, &loops.edges(), seed, budget)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Kernel;
    use crate::oracle::{self, BUDGET};

    #[test]
    fn from_a_shortest_walk_it_gives_a_walk_and_mostly_a_longest() {
        let (mut tried, mut reached) = (0, 0);
        for (maze, region) in oracle::regions(oracle::random_mazes(32, 5, 6, 5..=20).take(100)) {
            let mut length = 0;
            for block in region.blocks(BUDGET).unwrap() {
                let kernel = Kernel::of(&region, &block, true, BUDGET).unwrap();
                let direct = kernel.graph.direct_walk(BUDGET).unwrap();
                let walk =
                    anneal(&kernel.graph, &kernel.faces, &direct, &COOLINGS[0], 0, BUDGET).unwrap();
                kernel.graph.check_walk(&walk).unwrap();
                length += kernel.graph.total_length(&walk);
            }
            tried += 1;
            reached += usize::from(oracle::lengths(&maze).last() == Some(&length));
        }
        assert!(reached * 4 > tried * 3, "{reached} of {tried}");
    }
}
