//! Keeps to the budget through steps that cannot look at it.
//!
//! Planning a formula, a pass of a solver over its clauses and freeing them can each take a second
//! on a large maze. So that work runs on a thread of its own. When the budget runs out the caller
//! returns at once, and the thread, told to stop, ends at its next check.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use super::Halt;
use crate::backend::{Budget, Stop};
use crate::maze::Case;

/// Up to this many cells no step is long, and a thread would cost as much as the answer.
const SMALL_AREA: usize = 64;
pub(super) const TICK: Duration = Duration::from_millis(5);

/// The threads at work, which share the process's memory.
static WORKERS: AtomicU64 = AtomicU64::new(0);

/// Runs `work` for `case`, and waits for it no longer than the budget lasts.
pub(super) fn in_background<T: Send + 'static>(
    case: &Case,
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Halt> + Send + 'static,
) -> Result<T, Halt> {
    budget.check()?;
    if case.maze.area() <= SMALL_AREA {
        return work(budget);
    }
    let is_abandoned = Arc::new(AtomicBool::new(false));
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().spawn({
        let is_abandoned = Arc::clone(&is_abandoned);
        let Budget { deadline, memory, threads, max_clauses, .. } = *budget;
        move || {
            let cancelled = Some(&*is_abandoned);
            WORKERS.fetch_add(1, Relaxed);
            let outcome = work(&Budget { deadline, memory, threads, max_clauses, cancelled });
            WORKERS.fetch_sub(1, Relaxed);
            sender.send(outcome).ok();
        }
    });
    let worker = worker.map_err(|error| Halt::from_io("cannot start a thread", error))?;
    let mut memory = MemoryWatch::default();
    loop {
        match receiver.recv_timeout(TICK) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(stop) = budget.check().and_then(|()| memory.check(budget)) {
            is_abandoned.store(true, Relaxed);
            return Err(stop.into());
        }
    }
}

/// The solvers do not report what they have learnt in bytes, so this measures how the process has
/// grown, and gives each worker an equal share of that.
#[derive(Default)]
struct MemoryWatch {
    least: Option<u64>,
    most_workers: u64,
}

impl MemoryWatch {
    fn check(&mut self, budget: &Budget) -> Result<(), Stop> {
        let now = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64);
        let least = *self.least.insert(self.least.map_or(now, |least| least.min(now)));
        self.most_workers = self.most_workers.max(WORKERS.load(Relaxed)).max(1);
        budget.afford((now - least) / self.most_workers)
    }
}
