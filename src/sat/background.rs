//! Keeps to the budget through steps that cannot look at it.
//!
//! Planning a formula, a pass of a solver over its clauses and freeing them can each take a second
//! on a large maze, and no solver counts its bytes. So that work runs on a thread of its own. When
//! the budget runs out the caller returns at once, and the thread, told to stop, ends at its next
//! check.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::budget::{Budget, Stop};
use crate::error::SolveError;

/// Up to this many cells and clauses, a thread would cost a good part of the answer's time.
const SMALL_AREA: usize = 64;
const SMALL_FORMULA: u64 = 4096;
/// What a solver learns from such a formula comes to tens of megabytes, so this needs no watch.
const AMPLE_MEMORY: u64 = 256 << 20;
/// Past this many cells, planning can outlast a short time-out, and holds megabytes.
const LARGE_AREA: usize = 1 << 14;
pub(super) const TICK: Duration = Duration::from_millis(5);

thread_local! {
    /// The threads that this caller gave up on, which may not have ended yet, and the bytes of each.
    static ABANDONED: RefCell<Vec<(JoinHandle<()>, u64)>> = const { RefCell::new(Vec::new()) };
}

/// Runs the steps of one case, which share one memory limit.
pub(super) struct Background {
    area: usize,
    memory: Option<MemoryWatch>,
}

impl Background {
    /// For a maze of `area` cells, or a graph with that many vertices or edges.
    pub fn new(area: usize) -> Self {
        Self { area, memory: None }
    }

    /// Runs `work` on about this many `clauses`, and waits for it no longer than the budget lasts.
    pub fn run<T: Send + 'static>(
        &mut self,
        clauses: u64,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> Result<T, SolveError> + Send + 'static,
    ) -> Result<T, SolveError> {
        budget.check()?;
        if self.area <= SMALL_AREA && clauses <= SMALL_FORMULA && budget.memory >= AMPLE_MEMORY {
            return work(budget);
        }
        // Their memory would add to this case's, and that of a large case may still be growing.
        let is_in_the_way = |bytes| self.area > LARGE_AREA || bytes > budget.memory / 16;
        while abandoned_bytes().is_some_and(is_in_the_way) {
            thread::sleep(TICK);
            budget.check()?;
        }
        let watch = self.memory.get_or_insert_with(MemoryWatch::start);
        let is_abandoned = Arc::new(AtomicBool::new(false));
        let (sender, receiver) = mpsc::channel();
        let Budget { deadline, memory, threads, max_clauses, proof_limit, .. } = *budget;
        let limits =
            Budget { deadline, memory, threads, max_clauses, proof_limit, ..Budget::default() };
        let worker = thread::Builder::new().spawn({
            let is_abandoned = Arc::clone(&is_abandoned);
            move || {
                let (cancelled, started) = (Some(&*is_abandoned), Instant::now());
                let outcome = work(&Budget { cancelled, ..limits });
                // What the allocator kept would not be seen to grow in the next case, and so add to its peak.
                #[cfg(all(target_os = "linux", target_env = "gnu"))]
                if started.elapsed() > TICK {
                    crate::process::unix::release_free_memory();
                }
                sender.send(outcome).ok();
            }
        });
        let worker = worker.or(Err(Stop::Memory))?;
        loop {
            match receiver.recv_timeout(TICK) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let bytes = watch.bytes();
            if let Err(stop) = budget.check().and_then(|()| budget.afford(bytes)) {
                is_abandoned.store(true, Relaxed);
                ABANDONED.with_borrow_mut(|threads| threads.push((worker, bytes)));
                return Err(stop.into());
            }
        }
    }
}

/// The memory of those that have not ended, if there are any.
fn abandoned_bytes() -> Option<u64> {
    ABANDONED.with_borrow_mut(|threads| {
        threads.retain(|(thread, _)| !thread.is_finished());
        threads.iter().map(|&(_, bytes)| bytes).reduce(u64::saturating_add)
    })
}

/// The cases being watched, which share the process's memory.
static WATCHES: AtomicU64 = AtomicU64::new(0);

/// Measures how the process has grown, and charges each case an equal share of that.
struct MemoryWatch {
    least: u64,
    most_watches: u64,
}

impl MemoryWatch {
    fn start() -> Self {
        Self { least: resident_bytes(), most_watches: WATCHES.fetch_add(1, Relaxed) + 1 }
    }

    fn bytes(&mut self) -> u64 {
        let now = resident_bytes();
        self.least = self.least.min(now);
        self.most_watches = self.most_watches.max(WATCHES.load(Relaxed));
        (now - self.least) / self.most_watches
    }
}

impl Drop for MemoryWatch {
    fn drop(&mut self) {
        WATCHES.fetch_sub(1, Relaxed);
    }
}

fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_maze_waits_for_an_abandoned_thread_that_holds_little() {
        static CANCELLED: AtomicBool = AtomicBool::new(false);
        let patient = Budget::default();
        let (release, released) = mpsc::channel::<()>();
        let has_ended = Arc::new(AtomicBool::new(false));
        let deaf = {
            let has_ended = Arc::clone(&has_ended);
            move |_: &Budget| {
                CANCELLED.store(true, Relaxed);
                released.recv().ok();
                thread::sleep(10 * TICK);
                has_ended.store(true, Relaxed);
                Ok(())
            }
        };
        let hasty = Budget { cancelled: Some(&CANCELLED), ..patient };
        assert!(Background::new(LARGE_AREA + 1).run(0, &hasty, deaf).is_err());

        let starts_after_its_end = |area| {
            let has_ended = Arc::clone(&has_ended);
            Background::new(area).run(0, &patient, move |_| Ok(has_ended.load(Relaxed))).unwrap()
        };
        assert!(!starts_after_its_end(LARGE_AREA));
        drop(release);
        assert!(starts_after_its_end(LARGE_AREA + 1));
    }
}
