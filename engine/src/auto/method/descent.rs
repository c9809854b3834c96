//! Finds all lengths in a graph that is too wide for a table of them: a longest walk is shortened step
//! by step. A length that this skips is asked for as a question of its own, never assumed.

use crate::answer::Decision;
use crate::auto::schedule::{Step, Worker};
use crate::auto::task::{Finding, Task};
use crate::auto::{Known, decide_in};
use crate::budget::Budget;
use crate::halt::{invariant, started};
use crate::method::Method;
use crate::primal::reroute::Reroute;

pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    let (region, settings) = (task.region, task.settings);
    // The walk, and the length to be settled next.
    let mut current: Option<(Reroute, u32)> = None;
    let mut lengths = Vec::new();
    Box::new(move |budget: &Budget| {
        if task.is_bracketed() {
            return Ok(Step::Wait);
        }
        if task.record.upper() < task.least() {
            let bounder = task.record.best().bounder;
            return task.settle(bounder, Finding::Lengths(Vec::new())).map(|()| Step::Done);
        }
        let (walk, steps) = started(&mut current, || {
            let walk = Reroute::new(&region.graph, &task.record.walk(), settings.seed, budget)?;
            Ok((walk, task.record.moves()))
        })?;
        // Rerouting checks each change that it makes, so each length that it reaches has a walk.
        if !walk.approach(*steps, budget.params.shortening_patience, budget)? {
            let unwatched = Budget { observer: None, ..*budget };
            let known = Known {
                path: Some(region.path(&task.record.walk())?),
                shortest: Some(task.shortest),
                upper_bound: Some(task.record.moves()),
                beside: None,
            };
            match decide_in(region, (*steps).into(), known, settings, &unwatched)?.decision {
                Decision::Unknown { stop, .. } => return Err(stop.into()),
                Decision::Yes(path) => walk.restart(&region.edges_along(&path)?, budget)?,
                Decision::No(_) => invariant!(
                    *steps > task.shortest || !region.graph.is_plain(),
                    "the descent missed the shortest walk"
                ),
            }
        }
        lengths.extend((walk.length() == *steps).then_some(*steps));
        if *steps > task.shortest {
            *steps = task.round_down(*steps - 1).max(task.shortest);
            return Ok(Step::Continue);
        }
        let last = region.graph.check_walk(&walk.edges())?;
        invariant!(last.len() == walk.length() as usize, "the descent lost count of its moves");
        lengths.reverse();
        let all = Finding::Lengths(std::mem::take(&mut lengths));
        task.settle(settings.credit(Method::Reroute), all).map(|()| Step::Done)
    })
}
