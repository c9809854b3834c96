//! Improves a decomposition by simulated annealing over tree rotations, as is done for tensor networks
//! (Kalachev, Panteleev and Yung, 2021). Any tree gives the same answer, only sooner or later.

use std::cmp::Reverse;

use fastrand::Rng;

use super::cost::work;
use super::decomposition::{Decomposition, NodeId, Outline};
use crate::budget::{Budget, Pace};
use crate::halt::Result;

/// At the start and at the end of a run.
const INVERSE_TEMPERATURES: [f64; 2] = [3.0, 15.0];
/// About the work of the first run, for each node.
const FIRST_RUN_PER_NODE: u64 = 1200;

impl Decomposition<'_> {
    /// Anneals in ever longer runs, until all of them together have taken a fair share of the
    /// decomposition's own estimated work, or about `most_work`.
    pub fn improve(&mut self, most_work: u64, budget: &Budget) -> Result<()> {
        let (mut pace, params) = (Pace::new(budget), budget.params);
        let first_run = FIRST_RUN_PER_NODE * self.root() as u64;
        let is_worthwhile = |tree: &Self| {
            tree.annealed.1 + first_run
                < most_work.min(tree.estimated_work() / params.annealing_payoff)
        };
        while is_worthwhile(self) {
            budget.afford((self.root() * size_of::<Outline>() + 2 * self.bytes()) as u64)?;
            let (runs, mut spent) = self.annealed;
            let temperatures =
                (0..runs).fold(params.first_temperatures, |count, _| count + count / 2);
            let mut run = Run::from(self, &mut pace)?;
            for step in 0..temperatures {
                let [first, last] = INVERSE_TEMPERATURES;
                let cooled = f64::from(step) / f64::from(temperatures);
                spent += run.rotate_at(first + (last - first) * cooled, &mut pace)?;
            }
            run.tree.cost = run.outlines.iter().map(|outline| outline.cost).sum();
            if run.tree.cost < self.cost {
                *self = run.tree;
            }
            (self.seed, self.annealed) = (run.random.get_seed(), (runs + 1, spent));
        }
        Ok(())
    }
}

/// One run, from hot to cold.
struct Run<'a> {
    tree: Decomposition<'a>,
    /// For each node.
    outlines: Vec<Outline>,
    random: Rng,
}

impl<'a> Run<'a> {
    fn from(tree: &Decomposition<'a>, pace: &mut Pace) -> Result<Self> {
        let mut outlines = Vec::with_capacity(tree.root() + 1);
        outlines.extend(tree.graph.edges().map(|edge| tree.leaf(edge)));
        outlines.resize(tree.root() + 1, outlines[0].clone());
        for node in tree.joins_below(tree.root(), |_| false) {
            pace.spend(work::UNION)?;
            if let Some([one, other]) = tree.children(node) {
                outlines[node] = tree.union(&outlines[one], &outlines[other]);
            }
        }
        Ok(Self { tree: tree.clone(), outlines, random: Rng::with_seed(tree.seed) })
    }

    /// Tries rotations at the joins that are not too cheap to matter. Returns the work.
    fn rotate_at(&mut self, inverse_temperature: f64, pace: &mut Pace) -> Result<u64> {
        let mut work = 0;
        let mut stack = Vec::new();
        for _ in 0..pace.budget.params.passes_per_temperature {
            stack.push(self.tree.root());
            while let Some(top) = stack.pop() {
                pace.spend(work::ROTATION)?;
                work += work::ROTATION as u64;
                self.try_rotation(top, inverse_temperature);
                let children = self.tree.children(top).into_iter().flatten();
                stack.extend(children.filter(|&child| {
                    self.outlines[child].edge_count > pace.budget.params.cheap_node_edges
                }));
            }
        }
        Ok(work)
    }

    /// Turns `((stays, leaves), enters)` into `((stays, enters), leaves)` if the dice allow.
    fn try_rotation(&mut self, top: NodeId, inverse_temperature: f64) {
        let Self { tree, outlines, random } = self;
        let mut either_way = |[a, b]: [NodeId; 2]| if random.bool() { [a, b] } else { [b, a] };
        let Some([middle, enters]) = tree.children(top).map(&mut either_way) else { return };
        let Some([stays, leaves]) = tree.children(middle).map(&mut either_way) else { return };
        let new_middle = tree.union(&outlines[stays], &outlines[enters]);
        let new_top = tree.union(&new_middle, &outlines[leaves]);
        let ratio = (outlines[middle].cost + outlines[top].cost) / (new_middle.cost + new_top.cost);
        if ratio >= 1.0 || random.f64() < ratio.powf(inverse_temperature) {
            (outlines[middle], outlines[top]) = (new_middle, new_top);
            for (node, mut children) in [(middle, [stays, enters]), (top, [middle, leaves])] {
                children.sort_by_key(|&child| Reverse(outlines[child].edge_count));
                tree.joins[node - tree.graph.edge_count()] = children;
            }
        }
    }
}
