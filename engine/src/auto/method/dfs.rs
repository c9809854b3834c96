//! The depth-first search, as the method of last resort: it needs little memory, and ends on every graph.

use super::has_exact_method;
use crate::answer::Decision;
use crate::auto::schedule::{Step, Worker};
use crate::auto::task::{Finding, Task};
use crate::budget::Budget;
use crate::dfs::{Rules, Search};
use crate::halt::{Result, started};
use crate::method::Method;

/// Searches for a walk of T moves.
pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    Box::new(Dfs { task, search: None })
}

/// It decides one T. If no other exact method may run, it also finds the longest walk: it is asked
/// for a walk as long as the bound, which falls with each NO.
pub fn applies(task: &Task) -> bool {
    task.target().is_some() || task.is_bracketed() && !has_exact_method(task)
}

pub fn share(task: &Task) -> u64 {
    if task.target().is_some() { task.params.dfs_share } else { task.params.exact_share }
}

struct Dfs<'a> {
    task: &'a Task<'a>,
    /// With the length that it looks for.
    search: Option<(Search<'a>, u32)>,
}

impl Worker for Dfs<'_> {
    fn step(&mut self, budget: &Budget) -> Result<Step> {
        let (task, graph) = (self.task, &self.task.region.graph);
        let steps = task.target().unwrap_or_else(|| task.record.upper() as u32);
        if task.target().is_none() && !task.is_bracketed() {
            return Ok(Step::Done);
        }
        self.search.take_if(|(_, sought)| *sought != steps);
        let start = || Ok((Search::new(graph, steps, Rules::all(), budget)?, steps));
        let (search, _) = started(&mut self.search, start)?;
        let finding = match search.run(budget)? {
            Decision::Yes(path) => Finding::Walk(graph.edges_along(&path)),
            Decision::No(reason) => Finding::Refuted(reason),
            Decision::Unknown { stop, .. } => return Err(stop.into()),
        };
        match finding {
            finding if task.target().is_some() => task.settle(Method::Dfs, finding)?,
            Finding::Walk(edges) => task.offer(Method::Dfs, &edges)?,
            _ => return task.tighten(Method::Dfs, steps - 1).map(|()| Step::Continue),
        }
        Ok(Step::Done)
    }

    fn bytes(&self) -> u64 {
        self.search.as_ref().map_or(0, |(search, _)| search.bytes())
    }
}
