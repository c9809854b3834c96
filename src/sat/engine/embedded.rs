//! What the solvers that are linked into this program have in common.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::{Session, find_walk};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::Walk;
use crate::sat::instance::Instance;
use crate::sat::meter::Meter;
use crate::sat::proof_files::Capped;
use crate::sat::within::cannot_write;

/// A row of the table of embedded solvers.
#[derive(Clone, Copy)]
pub(in crate::sat) struct Embedded {
    pub(super) start: for<'a> fn(&'a Budget<'a>, Task) -> Box<dyn Session + 'a>,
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

        let start = |task, instance: &dyn Instance| {
            let mut session = (self.start)(budget, task);
            instance.each_clause(budget, &mut |clause| session.add(clause)).map(|()| session)
        };
        let prove =
            |path| Capped::create(path, budget).map(Task::Prove).map_err(cannot_write(path));
        let task = if instance.is_lazy() {
            Task::Refine
        } else {
            proof.map_or(Ok(Task::Decide), prove)?
        };
        let session = meter.encoding(|| start(task, instance))?;
        let walk = find_walk(session, instance, budget, meter)?;
        let Some(path) = proof.filter(|_| walk.is_none()) else { return Ok(walk) };
        // DRAT cannot add clauses half way, so the finished formula is refuted once more.
        if instance.is_lazy() && start(prove(path)?, instance)?.solve(instance)?.is_some() {
            let claim = "the solver found a model of a formula that it had refuted";
            return Err(SolveError::FalseClaim(claim.into()));
        }
        // A conflict among the formula's own units leaves the empty clause unwritten.
        let ended = File::options().append(true).open(path).and_then(|mut it| it.write_all(b"0\n"));
        ended.map(|()| None).map_err(cannot_write(path))
    }
}
