//! [`Trace`]: the clauses that the solver learns, each with those that unit propagation needs for it.

use varisat::Lit;
use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};

use crate::budget::Budget;
use crate::halt::{Halt, Result};

/// The work of learning a clause, for each clause that it follows from.
const WORK_PER_HINT: u64 = 100;

pub(super) enum Clause {
    /// The formula's clause of this number.
    Given(usize),
    Learnt {
        lits: Box<[Lit]>,
        hints: Box<[u32]>,
    },
}

pub(super) struct Trace<'a> {
    /// By the solver's numbers. The last is empty once the formula is refuted.
    pub clauses: Vec<Clause>,
    given: usize,
    bytes: u64,
    budget: Budget<'a>,
    /// Why the solver was stopped.
    pub halt: Option<Halt>,
}

impl Clause {
    pub fn hints(&self) -> &[u32] {
        match self {
            Self::Given(_) => &[],
            Self::Learnt { hints, .. } => hints,
        }
    }
}

impl<'a> Trace<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { clauses: Vec::new(), given: 0, bytes: 0, budget, halt: None }
    }

    fn record(&mut self, step: &CheckedProofStep, data: CheckerData) -> Result<()> {
        if matches!(self.clauses.last(), Some(Clause::Learnt { lits, .. }) if lits.is_empty()) {
            return Ok(());
        }
        let (id, clause) = match *step {
            CheckedProofStep::AddClause { id, .. }
            | CheckedProofStep::DuplicatedClause { id, .. }
            | CheckedProofStep::TautologicalClause { id, .. } => {
                self.given += 1;
                (id, Clause::Given(self.given - 1))
            }
            CheckedProofStep::AtClause { id, clause, propagations, .. } => {
                self.bytes += 200 + 12 * clause.len() as u64 + 4 * propagations.len() as u64;
                self.budget.charge(WORK_PER_HINT * propagations.len() as u64);
                self.budget.afford(self.bytes)?;
                self.budget.poll()?;
                let named =
                    |lit: &Lit| Some(data.user_from_proof_var(lit.var())?.lit(lit.is_positive()));
                let lits = clause.iter().map(named).collect::<Option<_>>();
                let lits =
                    lits.ok_or_else(|| Halt::internal("the SAT solver made up a variable"))?;
                (
                    id,
                    Clause::Learnt {
                        lits,
                        hints: propagations.iter().map(|&id| id as u32).collect(),
                    },
                )
            }
            _ => return Ok(()),
        };
        // A number that the solver skips is never a hint.
        self.clauses.resize_with(id as usize, || Clause::Given(usize::MAX));
        self.clauses.push(clause);
        Ok(())
    }

    /// For each clause that the last one rests on, the last clause that has it as a hint.
    pub fn last_uses(&self) -> Vec<Option<u32>> {
        let mut uses = vec![None; self.clauses.len()];
        for (number, clause) in self.clauses.iter().enumerate().rev() {
            if number + 1 == uses.len() {
                uses[number] = Some(u32::MAX);
            }
            if uses[number].is_some() {
                clause
                    .hints()
                    .iter()
                    .for_each(|&hint| _ = uses[hint as usize].get_or_insert(number as u32));
            }
        }
        uses
    }
}

impl ProofProcessor for Trace<'_> {
    fn process_step(&mut self, step: &CheckedProofStep, data: CheckerData) -> anyhow::Result<()> {
        Ok(self.record(step, data).inspect_err(|halt| self.halt = Some(halt.clone()))?)
    }
}
