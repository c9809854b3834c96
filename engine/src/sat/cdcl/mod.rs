//! A conflict-driven SAT solver that takes turns, and consults a [`Theory`] as it goes.
//!
//! It is not varisat, for two reasons. A method must stop after a given amount of work and go on later,
//! and varisat can only be stopped for good. And a cycle is best cut in the moment that it closes,
//! which needs a view of the partial assignment.

mod analyse;
mod clauses;
mod lit;
mod order;
mod search;
#[cfg(test)]
mod tests;
mod trace;
mod trail;

use analyse::Mark;
use clauses::{Clauses, KEPT};
use fastrand::Rng;
pub use lit::Lit;
use order::Order;
use search::Schedule;
pub(crate) use trace::Trace;
use trail::Reason;
pub(crate) use trail::Trail;

/// Constraints that are too many to write down. Whatever it says is a clause that holds for every
/// solution, and the solver learns only what follows from those and its own by unit propagation.
pub(crate) trait Theory: Default {
    /// Looks at what is new on the `trail`, on which the clauses imply no more, and may
    /// [imply](Trail::imply) literals. Returns a clause that is false, if it finds one.
    fn propagate(&mut self, trail: &mut Trail, work: &mut usize) -> Option<Vec<Lit>>;

    /// Appends the false literals that implied `lit`. They all precede it on the trail.
    fn explain(&mut self, lit: Lit, causes: &mut Vec<Lit>);

    /// Forgets all but the first `length` literals of the trail.
    fn backtrack(&mut self, length: usize);
}

#[derive(Default)]
pub(crate) struct Solver<T> {
    pub theory: T,
    /// After a search that succeeds, it is the model.
    pub trail: Trail,
    /// With this, the search now and then forgets the activities and starts from a random variable. It
    /// can otherwise stay long in a hard place while another has a short refutation.
    pub wanderer: Option<Rng>,
    /// With this, the solver says what it derives. The theory must then imply no literal.
    pub trace: Option<Trace>,
    clauses: Clauses,
    order: Order,
    /// For each variable, the value that it had last.
    phases: Vec<bool>,
    /// For each variable, its value on the longest trail of late that had no conflict.
    targets: Vec<bool>,
    /// How much of the trail the clauses have seen.
    propagated: usize,
    /// A false clause, on its way to becoming a learnt one.
    conflict: Vec<Lit>,
    marks: Vec<Mark>,
    marked: Vec<Lit>,
    /// Whether there is no model, whatever is assumed.
    is_refuted: bool,
    conflicts: u32,
    schedule: Schedule,
    /// What is yet to be charged, in steps of about 10 ns.
    work: usize,
}

impl<T: Theory> Solver<T> {
    pub fn new(theory: T) -> Self {
        Self { theory, ..Self::default() }
    }

    pub fn bytes(&self) -> u64 {
        let traced = self.trace.as_ref().map_or(0, |trace| trace.bytes);
        (self.clauses.bytes() + 250 * self.phases.len() + traced) as u64
    }

    /// A new variable, which is first tried with the value `phase`.
    pub fn add_variable(&mut self, phase: bool) -> Lit {
        self.trail.add_variable();
        self.clauses.add_variable();
        self.order.add_variable();
        self.phases.push(phase);
        self.targets.push(phase);
        self.marks.push(Mark::None);
        Lit::new(self.phases.len() - 1, true)
    }

    /// Adds a clause over different variables, for good.
    pub fn add_clause(&mut self, lits: &[Lit]) {
        if lits.iter().any(|&lit| self.trail.is_fixed(lit)) {
            return;
        }
        self.backtrack(0);
        self.take_in(lits);
        match self.conflict[..] {
            [] => self.is_refuted = true,
            [unit] => self.trail.assign(unit, Reason::None),
            _ => _ = self.clauses.add(&self.conflict, KEPT, 0),
        }
        self.conflict.clear();
    }

    pub fn equate(&mut self, one: Lit, other: Lit) {
        if one != other {
            self.add_clause(&[!one, other]);
            self.add_clause(&[one, !other]);
        }
    }

    /// Puts a clause in `self.conflict`, without the literals that are false for good.
    fn take_in(&mut self, lits: &[Lit]) {
        self.trace_units();
        self.trace.iter_mut().for_each(|trace| trace.strip(lits, &self.trail));
        self.conflict.extend(lits.iter().filter(|&&lit| !self.trail.is_fixed(!lit)));
    }

    /// Derives a unit clause for each literal that has become true for good.
    fn trace_units(&mut self) {
        let Some(trace) = &mut self.trace else { return };
        while let Some(&lit) =
            self.trail.lits.get(trace.units).filter(|&&it| self.trail.is_fixed(it))
        {
            match self.trail.origins[lit.variable()].reason {
                Reason::Binary(other) => trace.strip(&[lit, other], &self.trail),
                Reason::Clause(clause) => trace.strip(self.clauses.lits(clause), &self.trail),
                Reason::None | Reason::Theory => {}
            }
            trace.units += 1;
        }
    }

    /// Tells the trace that the clause being learnt rests on `lit` and `self.conflict[first..]`.
    fn trace_use(&mut self, lit: Option<Lit>, first: usize) {
        if let Some(trace) = &mut self.trace {
            trace.rest_on(&[lit.as_slice(), &self.conflict[first..]].concat(), &self.trail);
        }
    }

    fn trace_conflict(&mut self) {
        self.trace.iter_mut().for_each(|trace| trace.derive(&self.conflict));
    }

    fn backtrack(&mut self, level: u32) {
        let Some(&length) = self.trail.decisions.get(level as usize) else { return };
        self.theory.backtrack(length);
        self.work += 3 * (self.trail.lits.len() - length);
        self.trail.backtrack(level, |lit| {
            self.phases[lit.variable()] = lit.is_positive();
            self.order.insert(lit.variable());
        });
        self.propagated = self.propagated.min(length);
    }
}
