//! Splits the question for one T by the edge that the walk takes at one end of a block, where that
//! edge decides the remainder of its length. Each case is a question of its own, with a period of its
//! own: most are refuted at once, and in the rest every walk has the remainder of T.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::answer::Decision;
use crate::auto::schedule::{Step, Worker};
use crate::auto::task::{Finding, Known, Task};
use crate::budget::Budget;
use crate::graph::Edge;
use crate::method::Method;
use crate::reason::Reason;

/// The cases multiply, so there must be few such ends.
pub fn applies(task: &Task) -> bool {
    let ends = task.residues.get().map_or(0, |residues| residues.deciding_ends.len());
    task.target().is_some() && (1..=task.params.most_deciding_ends).contains(&ends)
}

pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    let graph = &task.region.graph;
    // For each case that is not yet refuted, the edges that it closes.
    let mut open: Option<VecDeque<Vec<Edge>>> = None;
    Box::new(move |budget: &Budget| {
        let Some(&(number, end)) = task.residues.get().and_then(|it| it.deciding_ends.first())
        else {
            return Ok(Step::Done);
        };
        let block = &task.blocks(budget)?[number];
        let ways = block.graph.incident(end);
        let others = |way| {
            block.lift(&ways.iter().copied().filter(|&other| other != way).collect_vec()).collect()
        };
        let open = open.get_or_insert_with(|| ways.iter().copied().map(others).collect());
        // A case starts again in each turn, and the next turn goes to another.
        open.rotate_left(1);
        let (case, unwatched) = (graph.without(&open[0]), Budget { observer: None, ..*budget });
        let steps = task.goal_moves().into();
        let answer = crate::auto::decide(case, steps, Known::default(), task.settings, &unwatched)?;
        match answer.decision {
            Decision::Yes(path) => {
                task.settle(answer.method, Finding::Walk(graph.edges_along(&path)))?
            }
            Decision::Unknown { stop, .. } => return Err(stop.into()),
            Decision::No(_) if open.len() == 1 => task.refute(Method::Bounds, Reason::Exhausted)?,
            Decision::No(_) => {
                open.pop_front();
                return Ok(Step::Continue);
            }
        }
        Ok(Step::Done)
    })
}
