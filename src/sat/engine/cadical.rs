//! CaDiCaL, behind the `cadical` feature.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer, Status, TerminateFlag};
use tempter_encodings::Lit;

use super::Session;
use super::embedded::{Embedded, Task};
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::process::watched;
use crate::sat::background::TICK;
use crate::sat::dimacs::write_clause;
use crate::sat::instance::Instance;
use crate::sat::model::Model;
use crate::sat::proof_files::Capped;

pub(super) const CADICAL: Embedded =
    Embedded { start, bytes_per_variable: 300, bytes_per_clause: 100 };

struct Cadical<'a> {
    solver: CaDiCal,
    budget: &'a Budget<'a>,
    stop: TerminateFlag,
    proof: Option<Rc<RefCell<Drat>>>,
}

fn start<'a>(budget: &'a Budget<'a>, task: Task) -> Box<dyn Session + 'a> {
    let (mut solver, stop, mut proof) = (CaDiCal::new(), TerminateFlag::new(), None);
    // The encodings are written for solvers that try "false" first.
    solver.set("phase", 0);
    solver.connect_terminator(stop.clone());
    if let Task::Prove(file) = task {
        let drat = Drat { out: BufWriter::new(file), outcome: Ok(()), stop: stop.clone() };
        solver.connect_proof_tracer1(
            proof.insert(Rc::new(RefCell::new(drat))).clone(),
            false,
            false,
        );
    }
    Box::new(Cadical { solver, budget, stop, proof })
}

impl Session for Cadical<'_> {
    fn add(&mut self, clause: &[Lit]) {
        clause.iter().for_each(|lit| self.solver.add(lit.to_dimacs()));
        self.solver.add(0);
    }

    fn solve(&mut self, _: &dyn Instance) -> Result<Option<Model>, SolveError> {
        // A terminator cannot borrow the budget, so another thread watches it and sets the flag.
        let (budget, stop) = (self.budget, &self.stop);
        let look = || budget.check().inspect_err(|_| stop.terminate()).ok().map(|()| TICK);
        let status = watched(TICK, look, || self.solver.solve())?;
        if let Some(proof) = &self.proof {
            let mut drat = proof.borrow_mut();
            let written = std::mem::replace(&mut drat.outcome, Ok(()));
            written
                .and_then(|()| drat.out.flush())
                .map_err(SolveError::cannot("write the proof"))?;
        }
        match status {
            Status::SATISFIABLE => Ok(Some(
                (1..=self.solver.vars()).map(|variable| self.solver.val(variable)).collect(),
            )),
            Status::UNSATISFIABLE => Ok(None),
            Status::UNKNOWN => Err(Stop::Time.into()),
        }
    }

    fn conflicts(&self) -> u64 {
        self.solver.get_statistic_value("conflicts").try_into().unwrap_or(0)
    }
}

/// Writes the proof here, since CaDiCaL's own writer does not report a full disk.
struct Drat {
    out: BufWriter<Capped>,
    outcome: io::Result<()>,
    stop: TerminateFlag,
}

impl Drat {
    fn write(&mut self, prefix: &[u8], literals: impl Iterator<Item = i32>) {
        if self.outcome.is_ok() {
            self.outcome =
                self.out.write_all(prefix).and_then(|()| write_clause(&mut self.out, literals));
        } else {
            self.stop.terminate();
        }
    }
}

impl ProofTracer for Drat {
    fn add_derived_clause(&mut self, _: i64, _: bool, witness: i32, clause: &[i32], _: &[i64]) {
        // DRAT wants the witness of a RAT clause first.
        let first = clause.iter().filter(|&&literal| literal == witness);
        self.write(b"", first.chain(clause.iter().filter(|&&literal| literal != witness)).copied());
    }

    fn delete_clause(&mut self, _: i64, _: bool, clause: &[i32]) {
        self.write(b"d ", clause.iter().copied());
    }

    fn add_original_clause(&mut self, _: i64, _: bool, _: &[i32], _: bool) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
