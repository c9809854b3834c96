//! Proves what SAT finds: solves the `lazy` encoding of the blocks, and writes the part of the
//! solver's reasoning that its refutation rests on.
//!
//! Each clause of the [`formula`] is derived from the model, and each learnt clause follows by unit
//! propagation from the clauses that the [`trace`] names. A clause is deleted after its last use.

mod encoding;
mod formula;
mod trace;

use itertools::Itertools;
use varisat::{ExtendFormula, Solver};

use super::loss::{Length, Pricing};
use super::model::Model;
use super::presolve::BlockRows;
use super::sum::{ConstraintId, Sum};
use super::writer::Writer;
use crate::budget::Budget;
use crate::halt::{Halt, Result, invariant};
use formula::{Formula, Reason};
use trace::{Clause, Trace};

/// The work of loading a clause, and of going over it for each model.
const WORK_PER_CLAUSE: [u64; 2] = [200, 20];

/// Derives a contradiction from the assumed `length`.
pub(super) fn refute(
    model: &Model,
    blocks: &[BlockRows],
    length: Length,
    out: &mut Writer,
    budget: &Budget,
) -> Result<()> {
    let mut formula = Formula::new(blocks);
    blocks.iter().try_for_each(|rows| encoding::degrees(&mut formula, rows, budget))?;
    for prices in encoding::colour_prices(blocks) {
        let Some(loss) = Pricing::new(blocks, length, prices).derive(blocks, length, out)? else {
            return Ok(());
        };
        encoding::counter(&mut formula, blocks, &loss, budget)?;
    }
    let mut trace = Trace::new(budget.without(formula.bytes()));
    let solved = solve(&mut formula, blocks, &mut trace, budget);
    trace.halt.take().map_or(solved, Err)?;

    // The formula's clauses come first: they need the checker to propagate, and the others do not.
    let (uses, mut ids) = (trace.last_uses(), vec![ConstraintId(0); trace.clauses.len()]);
    let needed = trace.clauses.iter().enumerate().filter(|&(number, _)| uses[number].is_some());
    for (number, clause) in needed.clone() {
        if let Clause::Given(given) = *clause {
            budget.check()?;
            ids[number] = derive(&mut formula, given, model, blocks, out)?;
        }
    }
    for (number, clause) in needed {
        let Clause::Learnt { lits, hints } = clause else { continue };
        budget.check()?;
        let literals: Vec<_> =
            lits.iter().map(|&lit| formula.literal(lit, out).map(|it| it.0)).try_collect()?;
        ids[number] = out
            .hinted_clause(literals, &hints.iter().map(|&hint| ids[hint as usize]).collect_vec())?;
        let is_own = |hint: usize| match trace.clauses[hint] {
            Clause::Given(given) => !matches!(formula.clauses[given].1, Reason::Row(_)),
            Clause::Learnt { .. } => true,
        };
        let ended = hints
            .iter()
            .map(|&hint| hint as usize)
            .filter(|&hint| uses[hint] == Some(number as u32));
        out.delete(
            &ended.filter(|&hint| is_own(hint)).unique().map(|hint| ids[hint]).collect_vec(),
        )?;
    }
    out.contradiction()
}

/// Cuts off the stray cycles of each model, until there is no model.
fn solve(
    formula: &mut Formula,
    blocks: &[BlockRows],
    trace: &mut Trace,
    budget: &Budget,
) -> Result<()> {
    let (mut solver, mut loaded) = (Solver::new(), 0);
    solver.add_proof_processor(trace);
    loop {
        for clauses in formula.clauses[loaded..].chunks(1024) {
            budget.charge(clauses.len() as u64 * WORK_PER_CLAUSE[0]);
            budget.poll()?;
            clauses.iter().for_each(|(lits, _)| solver.add_clause(lits));
        }
        loaded = formula.clauses.len();
        if !solver
            .solve()
            .map_err(|error| Halt::internal(format!("the SAT solver failed: {error}")))?
        {
            return Ok(());
        }
        budget.charge(loaded as u64 * WORK_PER_CLAUSE[1]);
        let model = solver.model().unwrap_or_default();
        let holds = |lit: varisat::Lit| model.get(lit.index()) == Some(&lit);
        let cut = blocks
            .iter()
            .enumerate()
            .filter(|&(block, rows)| encoding::cut_cycles(formula, block, rows, holds));
        invariant!(cut.count() > 0, "the proof's SAT solver found a walk that it was to refute");
    }
}

/// A constraint that propagates as the formula's clause of this number does.
fn derive(
    formula: &mut Formula,
    number: usize,
    model: &Model,
    blocks: &[BlockRows],
    out: &mut Writer,
) -> Result<ConstraintId> {
    let lits = formula.clauses[number].0.clone();
    let literals: Vec<_> = lits.into_iter().map(|lit| formula.literal(lit, out)).try_collect()?;
    match &formula.clauses[number].1 {
        Reason::Row(row) => Ok(*row),
        Reason::Definitions(row) => {
            out.sum(&literals.iter().filter_map(|it| it.1).chain(*row).collect::<Sum>())
        }
        Reason::Subtour(block, set) => {
            blocks[*block].subtour(model, set, literals.iter().map(|it| it.0), out)
        }
    }
}
