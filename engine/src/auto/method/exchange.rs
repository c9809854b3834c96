//! Exchanges, which lengthen the best walk.

use super::is_large;
use crate::auto::schedule::{Step, Worker};
use crate::auto::task::Task;
use crate::budget::Budget;
use crate::halt::{Result, started};
use crate::method::Method;
use crate::primal::exchange::Exchange;

/// Whether T is nearer to the best walk than to the bound. Exchanges then mostly reach it before
/// patching would be done.
pub fn is_goal_near(task: &Task) -> bool {
    is_large(task) && task.goal() < task.record.lower().midpoint(task.record.upper() + 1)
}

pub fn lengthen_quickly(task: &Task, budget: &Budget) -> Result<()> {
    let mut exchange = from_best(task, task.settings.seed, budget)?;
    let outcome = exchange.lengthen_quickly(task.goal(), budget);
    offer(task, &exchange)?;
    outcome
}

/// Runs exchanges for as long as they gain, and takes over any longer walk of another method.
pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    let graph = &task.region.graph;
    // With its work when it last gained.
    let mut current: Option<(Exchange, u64)> = None;
    Box::new(move |budget: &Budget| {
        if !task.is_bracketed() {
            return Ok(Step::Done);
        }
        current.take_if(|(exchange, _)| exchange.weight() < task.record.lower());
        let start = || Ok((from_best(task, !task.settings.seed, budget)?, 0));
        let (exchange, last_gain) = started(&mut current, start)?;
        let (before, pass) =
            (exchange.weight(), budget.params.exchange_pass * graph.vertex_count() as u64);
        let outcome = exchange.lengthen(task.goal(), pass, budget);
        offer(task, exchange)?;
        if exchange.weight() >= task.goal() {
            // Or it breaks a requirement that exchanges do not see.
            return Ok(Step::Done);
        } else if exchange.weight() > before {
            *last_gain = exchange.work();
        } else if exchange.work() > *last_gain + budget.params.idle_exchange_passes * pass {
            return Ok(Step::Done);
        }
        outcome.map(|()| Step::Continue)
    })
}

/// Starts from the best walk or, if there is none yet, from any path: exchanges work their way to what is required.
fn from_best<'a>(task: &Task<'a>, seed: u64, budget: &Budget) -> Result<Exchange<'a>> {
    let (graph, best) = (&task.region.graph, task.record.walk());
    let path = if best.is_empty() { graph.direct_walk(budget)? } else { best };
    Ok(Exchange::new(graph, &path, budget)?.seeded(seed))
}

fn offer(task: &Task, exchange: &Exchange) -> Result<()> {
    let walk = || exchange.walk().unwrap_or_default();
    task.offer_if_better(Method::Exchange, exchange.weight(), walk)
}
