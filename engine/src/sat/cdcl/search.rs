//! The main loop: propagate, learn from a conflict or else decide, and now and then start again.

use super::clauses::KEPT;
use super::trail::Reason;
use super::{Lit, Solver, Theory};
use crate::budget::{Budget, Pace};
use crate::halt::Result;
use crate::params::Params;

/// When to restart and when to forget clauses, in conflicts.
#[derive(Default)]
pub(super) struct Schedule {
    restarts: u32,
    next_restart: u32,
    next_reordering: u32,
    reductions: u32,
    last_reduction: u32,
    /// The length of the trail that [`Solver::targets`] are from.
    target_length: usize,
}

/// 1, 1, 2, 1, 1, 2, 4, 1 and so on, from `index` 1 (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u32) -> u32 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl<T: Theory> Solver<T> {
    /// Whether there is a model in which the `assumption` holds. After the end of a turn, the next call
    /// goes on from where this one stopped.
    pub fn solve(&mut self, assumption: Option<Lit>, budget: &Budget) -> Result<bool> {
        let (mut pace, params) = (Pace::new(budget), budget.params);
        while !self.is_refuted {
            pace.spend(2 * std::mem::take(&mut self.work))?;
            if !self.propagate(params) {
                self.learn(params);
                continue;
            }
            let Schedule { reductions, last_reduction, .. } = self.schedule;
            let interval = params.reduction_interval.saturating_add(100 * reductions);
            let must_reduce = self.conflicts - last_reduction >= interval;
            let unmet = assumption.filter(|&lit| !self.trail.is_true(lit));
            if self.trail.level() > 0 && (must_reduce || unmet.is_some()) {
                self.backtrack(0);
            } else if must_reduce {
                self.trace_units();
                self.work += self.clauses.reduce(&self.trail, last_reduction, self.trace.as_mut());
                self.schedule.reductions += 1;
                (self.schedule.last_reduction, self.schedule.target_length) = (self.conflicts, 0);
                budget.afford(self.bytes())?;
            } else if let Some(lit) = unmet {
                if self.trail.is_false(lit) {
                    return Ok(false);
                }
                self.decide(lit);
            } else {
                let is_open = |variable| self.trail.value(Lit::new(variable, true)).is_none();
                let Some(variable) = self.order.best(is_open) else { return Ok(true) };
                if self.conflicts >= self.schedule.next_restart {
                    self.restart(variable, assumption.is_some().into(), params);
                    budget.afford(self.bytes())?;
                    continue;
                }
                // Targets lead to a model sooner, and the last values to a refutation.
                let phases = if reductions % 2 == 1 { &self.targets } else { &self.phases };
                self.decide(Lit::new(variable, phases[variable]));
            }
        }
        Ok(false)
    }

    fn decide(&mut self, lit: Lit) {
        self.work += 20;
        self.trail.decisions.push(self.trail.lits.len());
        self.trail.assign(lit, Reason::None);
    }

    /// Keeps the `assumed` levels, and those that would be decided again before the variable `next`.
    fn restart(&mut self, next: usize, assumed: usize, params: &Params) {
        self.schedule.restarts += 1;
        let interval = params.restart_interval.saturating_mul(luby(self.schedule.restarts));
        self.schedule.next_restart = self.conflicts.saturating_add(interval);
        if self.conflicts >= self.schedule.next_reordering.max(params.first_reordering)
            && let Some(random) = &mut self.wanderer
        {
            let growth = 1.0 + params.reordering_growth;
            self.schedule.next_reordering = (growth * f64::from(self.conflicts)).ceil() as u32;
            self.order.reset(random.usize(..self.phases.len()));
            self.work += self.phases.len();
            return self.backtrack(0);
        }
        let activity = |&at: &usize| self.order.activity(self.trail.lits[at].variable());
        let decisions = self.trail.decisions.iter().skip(assumed);
        let kept = decisions.take_while(|at| activity(at) > self.order.activity(next)).count();
        self.backtrack((assumed + kept) as u32);
    }

    /// Returns `false` with a false clause in `self.conflict`, or `true` once no more follows.
    fn propagate(&mut self, params: &Params) -> bool {
        loop {
            while let Some(&lit) = self.trail.lits.get(self.propagated) {
                self.propagated += 1;
                self.work += self.clauses.propagate(!lit, &mut self.trail, &mut self.conflict);
                if !self.conflict.is_empty() {
                    return false;
                }
            }
            if let Some(lemma) = self.theory.propagate(&mut self.trail, &mut self.work) {
                self.take_in(&lemma);
                self.put_latest_first();
                let length = self.conflict.len();
                if length > 1 {
                    let glue = if length > params.longest_kept_cut { length as u32 } else { KEPT };
                    self.clauses.add(&self.conflict, glue, self.conflicts);
                }
                return false;
            }
            if self.propagated == self.trail.lits.len() {
                return true;
            }
        }
    }

    /// Moves the two literals of the highest levels to the front of `self.conflict`, to be watched.
    fn put_latest_first(&mut self) {
        for first in 0..self.conflict.len().min(2) {
            let level = |&at: &usize| self.trail.level_of(self.conflict[at]);
            let latest = (first..self.conflict.len()).max_by_key(level);
            self.conflict.swap(first, latest.unwrap_or(first));
        }
    }

    /// Learns a clause from `self.conflict`, and goes back to where that implies a literal.
    fn learn(&mut self, params: &Params) {
        self.conflicts += 1;
        let level = self.conflict.iter().map(|&lit| self.trail.level_of(lit)).max().unwrap_or(0);
        self.trace_units();
        self.trace_use(None, 0);
        if level == 0 {
            self.is_refuted = true;
            self.conflict.clear();
            return self.trace_conflict();
        }
        let consistent = &self.trail.lits[..self.trail.decisions[level as usize - 1]];
        if consistent.len() > self.schedule.target_length {
            self.schedule.target_length = consistent.len();
            consistent.iter().for_each(|lit| self.targets[lit.variable()] = lit.is_positive());
        }
        self.backtrack(level);
        let glue = self.analyse();
        self.trace_conflict();
        self.put_latest_first();
        let reason = match self.conflict.get(1).map(|&lit| self.trail.level_of(lit)) {
            None => {
                self.backtrack(0);
                Reason::None
            }
            Some(jump) => {
                // A long jump undoes much of a large graph that had no part in the conflict (Nadel
                // and Ryvchin, SAT 2018). If the literal is then lost before its reason is, the clause
                // still watches it, and objects to the opposite value.
                let is_long = level - jump > params.longest_backjump;
                self.backtrack(if is_long { level - 1 } else { jump });
                self.clauses.add(&self.conflict, glue, self.conflicts)
            }
        };
        self.trail.assign(self.conflict[0], reason);
        self.conflict.clear();
        self.order.decay(params.activity_decay);
    }
}
