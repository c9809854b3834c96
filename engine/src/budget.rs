//! What a run may spend, and the check that every long loop makes.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::time::Instant;

use crate::control::{Observer, Progress};
use crate::halt::{Halt, Result, Stop};
use crate::params::Params;

/// The limits of a run with the clock running, and the tuning that says how to spend them. One is
/// passed down through every call.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    /// When the time is up.
    pub deadline: Option<Instant>,
    /// The bytes of working memory that are left.
    pub memory: u64,
    /// The cores that may be used.
    pub threads: usize,
    /// The largest formula that may be built.
    pub max_clauses: u64,
    /// The bytes that the proof files of one case may take.
    pub proof_limit: u64,
    /// Set when the answer is no longer wanted.
    pub cancelled: Option<&'a AtomicBool>,
    /// Who is told of progress.
    pub observer: Option<&'a Observer>,
    /// The work that is left of the current turn.
    pub quota: Option<&'a Quota<'a>>,
    /// The tuning values.
    pub params: &'a Params,
}

/// One thread, 2 GiB and no deadline.
impl Default for Budget<'_> {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl<'a> Budget<'a> {
    pub(crate) const DEFAULT: Self = Self {
        deadline: None,
        memory: 2 << 30,
        threads: 1,
        max_clauses: 50_000_000,
        proof_limit: 1 << 30,
        cancelled: None,
        observer: None,
        quota: None,
        params: &Params::DEFAULT,
    };

    /// Starts the clock on a caller's limits.
    pub fn start(limits: impl Into<Self>) -> Self {
        limits.into()
    }

    /// Fails once the time is up or the work is called off.
    pub fn check(&self) -> std::result::Result<(), Stop> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Time);
        }
        let is_cancelled = self.cancelled.is_some_and(|flag| flag.load(Relaxed));
        if is_cancelled { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// As [`check`](Self::check), and also fails at the end of a turn. It reads the clock, so a hot
    /// loop goes through a [`Pace`].
    pub fn poll(&self) -> Result<()> {
        self.check()?;
        if self.quotas().any(Quota::is_spent) { Err(Halt::EndOfTurn) } else { Ok(()) }
    }

    /// Counts `work` steps of some nanoseconds each.
    pub fn charge(&self, work: u64) {
        self.quotas().for_each(|quota| _ = quota.left.fetch_sub(work as i64, Relaxed));
    }

    fn quotas(&self) -> impl Iterator<Item = &Quota<'a>> {
        std::iter::successors(self.quota, |quota| quota.outer)
    }

    /// The work of the current turn so far.
    pub(crate) fn used(&self) -> u64 {
        self.quota.map_or(0, Quota::used)
    }

    /// Runs `work` in a turn of its own of this `length`, within the current one.
    pub(crate) fn in_turn_of<T>(&self, length: u64, work: impl FnOnce(&Budget) -> T) -> T {
        work(&Budget { quota: Some(&Quota::within(self, length)), ..*self })
    }

    /// The same, but `None` if a turn ends first.
    pub(crate) fn try_for<T>(
        &self,
        length: u64,
        work: impl FnOnce(&Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.in_turn_of(length, work) {
            Err(Halt::EndOfTurn) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Runs `work` to its end even if the turn ends first, for work that could not be taken up again.
    /// It is still charged, and every other limit holds.
    pub(crate) fn past_turn<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        let Some(turn) = self.quota else { return work(self) };
        let overtime = Quota::within(&Self { quota: turn.outer, ..*self }, u64::MAX);
        let outcome = work(&Budget { quota: Some(&overtime), ..*self });
        turn.left.fetch_sub(overtime.used() as i64, Relaxed);
        outcome
    }

    /// Tells the observer, if there is one.
    pub fn report(&self, progress: Progress) {
        if let Some(observer) = self.observer {
            observer.tell(progress);
        }
    }

    /// What is left while `bytes` are held elsewhere.
    pub fn without(&self, bytes: u64) -> Self {
        Self { memory: self.memory.saturating_sub(bytes), ..*self }
    }

    /// Fails if a method that holds `bytes` in all would pass the memory limit.
    pub fn afford(&self, bytes: u64) -> std::result::Result<(), Stop> {
        if bytes > self.memory { Err(Stop::Memory) } else { Ok(()) }
    }
}

/// An allowance of work, after which [`Budget::poll`] gives [`Halt::EndOfTurn`]. Methods take turns by
/// work and not by the clock, so that a run on one thread repeats.
#[derive(Debug)]
pub struct Quota<'a> {
    allowance: i64,
    left: AtomicI64,
    /// The quota that this one is carved out of.
    outer: Option<&'a Quota<'a>>,
}

impl<'a> Quota<'a> {
    /// So much `work`, which also counts against any quota of `budget`.
    pub fn within(budget: &Budget<'a>, work: u64) -> Self {
        let allowance = work.try_into().unwrap_or(i64::MAX);
        Self { allowance, left: AtomicI64::new(allowance), outer: budget.quota }
    }

    /// The work so far, unless the quota was revoked.
    pub(crate) fn used(&self) -> u64 {
        self.allowance.abs_diff(self.left.load(Relaxed))
    }

    fn is_spent(&self) -> bool {
        self.left.load(Relaxed) < 0
    }

    pub(crate) fn revoke(&self) {
        self.left.store(-1, Relaxed);
    }
}

/// Counts the work of a loop whose rounds are too short to poll the budget in each.
pub struct Pace<'a> {
    pub(crate) budget: &'a Budget<'a>,
    work: usize,
    interval: usize,
}

impl<'a> Pace<'a> {
    /// With no work done yet.
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, work: 0, interval: budget.params.poll_interval }
    }

    /// Counts `work` steps of some nanoseconds each.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work < self.interval { Ok(()) } else { self.settle() }
    }

    #[cold]
    fn settle(&mut self) -> Result<()> {
        self.budget.charge(std::mem::take(&mut self.work) as u64);
        self.budget.poll()
    }
}

impl Drop for Pace<'_> {
    fn drop(&mut self) {
        self.budget.charge(self.work as u64);
    }
}
