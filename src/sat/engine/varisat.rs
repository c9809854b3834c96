//! varisat, the default engine.
//!
//! It has no call that stops a search, but it gives up when its proof cannot be written. So it
//! always writes one, if only to nowhere, through a writer that fails when the budget runs out.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use tempter_encodings::Lit;
use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::embedded::{Embedded, Library, Task};
use crate::budget::Budget;
use crate::sat::model::Model;
use crate::sat::proof_files::Capped;
use crate::sat::within::Within;

pub(super) const VARISAT: Embedded =
    Embedded { start, bytes_per_variable: 200, bytes_per_clause: 25 };

struct Varisat<'a> {
    solver: Solver<'a>,
    clause: Vec<varisat::Lit>,
    proof: Option<Shared>,
}

/// The proof's file, which the solver writes and this module ends.
#[derive(Clone)]
struct Shared(Rc<RefCell<Capped>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

fn start<'a>(budget: &'a Budget<'a>, task: Task) -> Box<dyn Library + 'a> {
    let (mut solver, mut proof) = (Solver::new(), None);
    match task {
        Task::Decide => solver.write_proof(Within(budget, io::sink()), ProofFormat::BinaryDrat),
        // The DRAT writers panic if a clause is added after a search.
        Task::Refine => solver.write_proof(Within(budget, io::sink()), ProofFormat::Varisat),
        Task::Prove(file) => {
            let file = proof.insert(Shared(Rc::new(file.into()))).clone();
            solver.write_proof(Within(budget, file), ProofFormat::Drat);
        }
    }
    Box::new(Varisat { solver, clause: Vec::new(), proof })
}

impl Library for Varisat<'_> {
    fn add(&mut self, clause: &[Lit]) {
        let convert = |lit: &Lit| varisat::Lit::from_dimacs(lit.to_dimacs() as isize);
        self.clause.clear();
        self.clause.extend(clause.iter().map(convert));
        self.solver.add_clause(&self.clause);
    }

    fn solve(&mut self) -> io::Result<Option<Model>> {
        match self.solver.solve() {
            Ok(true) => {
                let model = self.solver.model().unwrap_or_default();
                Ok(Some(model.into_iter().map(|lit| lit.to_dimacs() as i32).collect()))
            }
            // A conflict among the formula's own units leaves the empty clause unwritten.
            Ok(false) => {
                self.proof.as_mut().map_or(Ok(()), |file| file.write_all(b"0\n"))?;
                Ok(None)
            }
            Err(SolverError::ProofIoError { cause }) => Err(cause),
            Err(other) => Err(io::Error::other(other.to_string())),
        }
    }
}
