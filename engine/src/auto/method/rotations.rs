//! Rotations, which lengthen the best walk of a graph that is no grid.

use crate::auto::schedule::{Step, Worker};
use crate::auto::task::Task;
use crate::budget::Budget;
use crate::halt::{Result, started};
use crate::method::Method;
use crate::primal::rotations::Rotations;

/// On a grid a path walls itself in, and rotations seldom free it.
pub fn applies(task: &Task) -> bool {
    task.is_bracketed() && !task.region.is_grid
}

/// Grows a new path, for as long as that gains fast enough to reach the goal soon.
pub fn grow_quickly(task: &Task, budget: &Budget) -> Result<()> {
    let mut rotations = Rotations::new(&task.region.graph, &[], !task.settings.seed, budget)?;
    loop {
        let before = rotations.length();
        pass(task, &mut rotations, budget)?;
        let (gain, left) = (rotations.length() - before, task.goal_moves() - rotations.length());
        if !task.is_bracketed() || gain * budget.params.quick_rotation_passes < left {
            return Ok(());
        }
    }
}

/// They get more if the best walk was built by them. Other methods may have polished it since.
pub fn share(task: &Task) -> u64 {
    let efforts = task.efforts.lock();
    let has_found =
        |method: Method| efforts.iter().any(|it| it.method == method.name() && it.walks > 0);
    let is_ahead = has_found(Method::Rotations)
        && !has_found(Method::Patching)
        && !has_found(Method::Skeleton);
    if is_ahead { task.params.leading_rotations_share } else { task.params.rotations_share }
}

/// Goes on from the best walk, until that has long not been bettered by rotations.
pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    let (graph, mut current, mut last_gain) = (&task.region.graph, None, 0);
    Box::new(move |budget: &Budget| {
        if !task.is_bracketed() {
            return Ok(Step::Done);
        }
        let start = || Rotations::new(graph, &task.record.walk(), task.settings.seed, budget);
        let (rotations, before) = (started(&mut current, start)?, task.record.moves());
        let outcome = pass(task, rotations, budget);
        if rotations.length() > before {
            last_gain = rotations.steps;
        }
        let patience =
            3 * last_gain + budget.params.rotation_patience * graph.vertex_count() as u64;
        outcome.map(|()| if rotations.steps > patience { Step::Done } else { Step::Continue })
    })
}

fn pass(task: &Task, rotations: &mut Rotations, budget: &Budget) -> Result<()> {
    let steps = (2 * task.region.graph.vertex_count() as u64).max(rotations.steps / 8);
    let outcome = rotations.approach(task.goal_moves() as usize, steps, budget);
    task.offer_if_better(Method::Rotations, rotations.length(), || rotations.walk())?;
    outcome
}
