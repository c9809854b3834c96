//! What the solvers that are linked into this program have in common.

use std::path::Path;

use tempter_encodings::Lit;

use super::{Session, find_walk};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::Walk;
use crate::sat::instance::Instance;
use crate::sat::meter::Meter;
use crate::sat::model::Model;
use crate::sat::proof_files::Capped;
use crate::sat::within::{cannot_write, failed};

/// A row of the table of embedded solvers.
#[derive(Clone, Copy)]
pub(in crate::sat) struct Embedded {
    pub(super) start: for<'a> fn(&'a Budget<'a>, Task) -> Box<dyn Library + 'a>,
    /// What it holds once a formula is loaded, as measured.
    pub(super) bytes_per_variable: u64,
    pub(super) bytes_per_clause: u64,
}

/// What a solver must know before its first clause.
pub(super) enum Task {
    /// One formula.
    Decide,
    /// A formula that is given more clauses between calls.
    Refine,
    /// One formula, with a proof as text DRAT.
    Prove(Capped),
}

/// A solver's own interface.
pub(super) trait Library {
    fn add(&mut self, clause: &[Lit]);

    /// A model, or `None` if there is none. [`failed`] reads the error.
    fn solve(&mut self) -> std::io::Result<Option<Model>>;

    /// The conflicts so far, or 0 if the library does not tell them.
    fn conflicts(&self) -> u64 {
        0
    }
}

impl Embedded {
    pub(super) fn solve(
        self,
        instance: &mut dyn Instance,
        budget: &Budget,
        proof: Option<&Path>,
        meter: &Meter,
    ) -> Result<Option<Walk>, SolveError> {
        let size = instance.estimate();
        let variables = size.variables.saturating_mul(self.bytes_per_variable);
        budget
            .afford(variables.saturating_add(size.clauses.saturating_mul(self.bytes_per_clause)))?;

        let start = |task| Linked { library: (self.start)(budget, task), budget };
        let prove =
            |path| Capped::create(path, budget).map(Task::Prove).map_err(cannot_write(path));
        if !instance.is_lazy() {
            let task = proof.map_or(Ok(Task::Decide), prove)?;
            return find_walk(&mut start(task), instance, meter);
        }
        let walk = find_walk(&mut start(Task::Refine), instance, meter)?;
        // DRAT cannot add clauses half way, so the finished formula is refuted once more.
        if let Some(path) = proof.filter(|_| walk.is_none()) {
            let mut session = start(prove(path)?);
            session.load(instance)?;
            if session.solve(instance)?.is_some() {
                let claim = "the solver found a model of a formula that it had refuted";
                return Err(SolveError::FalseClaim(claim.into()));
            }
        }
        Ok(walk)
    }
}

struct Linked<'a> {
    library: Box<dyn Library + 'a>,
    budget: &'a Budget<'a>,
}

impl Session for Linked<'_> {
    fn load(&mut self, instance: &dyn Instance) -> Result<(), SolveError> {
        let loaded = instance.emit_within(self.budget, &mut |clause| {
            self.library.add(clause);
            Ok(())
        });
        loaded.map_err(|error| failed("cannot load the formula", error))
    }

    fn add_cuts(&mut self, _: &dyn Instance, cuts: &[Vec<Lit>]) -> Result<(), SolveError> {
        cuts.iter().for_each(|cut| self.library.add(cut));
        Ok(self.budget.check()?)
    }

    fn solve(&mut self, _: &dyn Instance) -> Result<Option<Model>, SolveError> {
        self.library.solve().map_err(|error| failed("cannot write the proof", error))
    }

    fn conflicts(&self) -> u64 {
        self.library.conflicts()
    }
}
