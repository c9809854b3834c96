//! What a run may spend, and the check that every long loop makes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The limits on solving one case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall time; `None`, the default, waits for the answer.
    pub timeout: Option<Duration>,
    /// Bytes of working memory; 2 GiB by default.
    pub memory: u64,
    /// The cores that `auto` may race its methods on; 1 by default.
    pub threads: usize,
    /// The largest formula that `sat` will build; 50 million clauses by default.
    pub max_clauses: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: None, memory: 2 << 30, threads: 1, max_clauses: 50_000_000 }
    }
}

/// Why a backend stopped without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// [`Limits::timeout`] was reached.
    #[error("the time limit was reached")]
    Time,
    /// [`Limits::memory`] would have been passed.
    #[error("the memory limit was reached")]
    Memory,
    /// The method cannot take this case, or an outside program crashed or gave up.
    #[error("{0}")]
    GaveUp(String),
}

/// [`Limits`] with the clock running.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget<'a> {
    pub deadline: Option<Instant>,
    pub memory: u64,
    pub threads: usize,
    pub max_clauses: u64,
    /// Set when the answer is no longer wanted, as when a rival method has found it.
    pub cancelled: Option<&'a AtomicBool>,
}

impl Budget<'_> {
    pub fn start(limits: &Limits) -> Self {
        Self {
            deadline: limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            memory: limits.memory,
            threads: limits.threads.max(1),
            max_clauses: limits.max_clauses,
            cancelled: None,
        }
    }

    /// Fails once the time is up or the run is cancelled. It reads the clock, so a hot loop calls
    /// it every so many rounds.
    pub fn check(&self) -> Result<(), Stop> {
        let cancelled = self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed));
        if cancelled || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Time);
        }
        Ok(())
    }

    /// What is left while `bytes` are held elsewhere.
    pub fn without(&self, bytes: u64) -> Self {
        Self { memory: self.memory.saturating_sub(bytes), ..*self }
    }

    /// Fails if a method that holds `bytes` in all would pass the memory limit.
    pub fn afford(&self, bytes: u64) -> Result<(), Stop> {
        if bytes > self.memory { Err(Stop::Memory) } else { Ok(()) }
    }
}

/// Spreads [`Budget::check`] over a loop whose rounds are too short to read the clock in each.
pub(crate) struct Pace<'a> {
    budget: &'a Budget<'a>,
    work: usize,
}

impl<'a> Pace<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, work: 0 }
    }

    /// Counts `work` steps of some nanoseconds each.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work < 1 << 13 {
            return Ok(());
        }
        self.work = 0;
        self.budget.check()
    }
}
