//! What is of use only if the walk has to visit every vertex.

use super::is_open_floor;
use crate::auto::schedule::{Step, Worker};
use crate::auto::task::Task;
use crate::budget::Budget;
use crate::halt::Result;
use crate::method::Method;
use crate::reason::Reason;
use crate::spanning::{Outcome, Spanning};

/// Whether the goal is a walk through every vertex. A vast or open grid is left to the methods that use its faces.
pub fn applies(task: &Task) -> bool {
    let vertices = task.region.graph.vertex_count();
    let is_vast_grid = task.region.is_grid && vertices > task.params.many_vertices;
    task.is_bracketed()
        && task.goal_moves() as usize + 1 == vertices
        && !is_vast_grid
        && !is_open_floor(task)
}

/// Records that no walk has so many `moves`.
pub fn rule_out(task: &Task, method: Method, moves: u32) -> Result<()> {
    if moves as usize + 1 == task.region.graph.vertex_count() {
        task.tighten(method, moves - 1)
    } else {
        task.refute(method, Reason::Exhausted)
    }
}

pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    Box::new(Reduction { task, spanning: Spanning::new(&task.region.graph) })
}

struct Reduction<'a> {
    task: &'a Task<'a>,
    spanning: Spanning<'a>,
}

impl Worker for Reduction<'_> {
    fn step(&mut self, budget: &Budget) -> Result<Step> {
        let task = self.task;
        if applies(task) {
            match self.spanning.reduce(budget)? {
                Outcome::Walk(walk) => task.offer(Method::Dp, &walk)?,
                Outcome::NoWalk => rule_out(task, Method::Dp, task.region.graph.most_moves())?,
                Outcome::Open(core) => _ = task.core.set(*core),
            }
        }
        Ok(Step::Done)
    }

    fn bytes(&self) -> u64 {
        self.spanning.bytes()
    }
}
