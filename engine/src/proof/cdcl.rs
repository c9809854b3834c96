//! Proves what SAT finds: runs the engine's [`Search`] with a trace, and writes the part of it that
//! the refutation rests on.
//!
//! Each clause that the solver was given is derived from the model, and each that it learnt follows by
//! unit propagation from its hints. A clause is deleted after its last use.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Threshold;
use super::loss::{Length, Loss};
use super::presolve::Presolve;
use super::sum::{ConstraintId, Literal, Sum};
use super::writer::Writer;
use crate::budget::Budget;
use crate::graph::{Edge, Vertex, breadth_first};
use crate::halt::{Halt, Result, invariant};
use crate::sat::{Formula, Ground, Half, Lit, Meaning, Plan, Row, Search, Trace};

/// Derives a contradiction from the assumed `length`.
pub(super) fn refute(
    presolve: &Presolve,
    length: Length,
    out: &mut Writer,
    budget: &Budget,
) -> Result<()> {
    let (blocks, moves) = (&presolve.blocks, length.at_least.moves());
    let graphs = blocks.iter().map(|rows| &rows.block.graph).collect();
    let (plan, mut losses) = (Plan::new(graphs, moves, length.at_most.is_some()), Vec::new());
    for pricing in &plan.pricings {
        let Some(loss) = Loss::derive(pricing, blocks, length, out)? else { return Ok(()) };
        losses.push(loss);
    }
    plan.work(budget)?;
    let mut search = Search::new(plan, &[], Some(Trace::default()), 0, budget)?;
    let found = search.find(moves, budget)?;
    invariant!(found.is_none(), "the proof's SAT solver found a walk that it was to refute");

    let trace = search.formula.solver.trace.take().unwrap_or_default();
    let (formula, thresholds) = (&search.formula, FxHashMap::default());
    let mut translation = Translation { presolve, formula, losses, thresholds };
    let (uses, mut ids) = (trace.last_uses(), vec![ConstraintId(0); trace.clauses.len()]);
    let needed =
        (0u32..).zip(&trace.clauses).filter(|&(number, _)| uses[number as usize].is_some());
    // The given clauses come first: they need the checker to propagate, and the others do not.
    for (number, clause) in needed.clone().filter(|(_, clause)| clause.hints.is_empty()) {
        budget.check()?;
        ids[number as usize] =
            translation.derive(&clause.lits, formula.grounds.get(&number), out)?;
    }
    for (number, clause) in needed.filter(|(_, clause)| !clause.hints.is_empty()) {
        budget.check()?;
        let literals: Vec<_> =
            clause.lits.iter().map(|&lit| translation.literal(lit, out)).try_collect()?;
        let hints = clause.hints.iter().map(|&hint| ids[hint as usize]).collect_vec();
        ids[number as usize] = out.hinted_clause(literals.into_iter().map(|it| it.0), &hints)?;
        let has_served = |hint: &&u32| {
            uses[**hint as usize] == Some(number)
                && !matches!(formula.grounds.get(hint), Some(Ground::Row(_)))
        };
        let served = clause.hints.iter().filter(has_served).map(|&hint| ids[hint as usize]);
        out.delete(&served.collect_vec())?;
    }
    out.contradiction()
}

/// From the solver's variables and clauses to the proof's.
struct Translation<'a> {
    presolve: &'a Presolve<'a>,
    formula: &'a Formula,
    losses: Vec<Loss>,
    /// By the solver's variables. Each is defined when a clause first needs it.
    thresholds: FxHashMap<usize, Threshold>,
}

impl Translation<'_> {
    /// The proof's literal. For a threshold, also the half of its definition that applies if the
    /// literal is false.
    fn literal(&mut self, lit: Lit, out: &mut Writer) -> Result<(Literal, Option<ConstraintId>)> {
        let (variable, value) = (lit.variable(), lit.is_positive());
        let (literal, half) = match self.formula.meanings[variable] {
            Meaning::Column(block, column) => (self.presolve.blocks[block].column(column), None),
            Meaning::Label(label) => (self.presolve.model.literal(Lit::new(label, true)), None),
            Meaning::Other => return Err(Halt::internal("a proof has no word for a variable")),
            Meaning::Reaches(sum, least) => {
                if !self.thresholds.contains_key(&variable) {
                    let mut terms = Vec::new();
                    for (factor, lit) in self.formula.terms(sum) {
                        terms.push((factor, self.literal(lit, out)?.0));
                    }
                    self.thresholds.insert(variable, Threshold::define(&terms, least, out)?);
                }
                let Threshold { reached, if_true, if_false } = self.thresholds[&variable];
                (reached, Some(if value { if_false } else { if_true }))
            }
        };
        Ok((literal.being(value), half))
    }

    fn id(&self, half: Half) -> Option<ConstraintId> {
        let degree = |block: usize, vertex: Vertex| self.presolve.blocks[block].degrees[vertex];
        match half {
            Half::AtLeast(Row::Degree(block, vertex)) => Some(degree(block, vertex).at_least),
            Half::AtMost(Row::Degree(block, vertex)) => Some(degree(block, vertex).at_most),
            Half::AtLeast(Row::Rule(number)) | Half::AtMost(Row::Rule(number)) => {
                Some(self.presolve.model.rule(number))
            }
            Half::AtLeast(Row::Loss(number)) => self.losses[number].at_least,
            Half::AtMost(Row::Loss(number)) => Some(self.losses[number].at_most),
        }
    }

    /// A constraint that propagates as the given clause does.
    fn derive(
        &mut self,
        lits: &[Lit],
        ground: Option<&Ground>,
        out: &mut Writer,
    ) -> Result<ConstraintId> {
        let literals: Vec<_> = lits.iter().map(|&lit| self.literal(lit, out)).try_collect()?;
        match ground {
            Some(&Ground::Row(half)) => {
                self.id(half).ok_or_else(|| Halt::internal("a row is missing"))
            }
            Some(Ground::Definitions(half)) => {
                let row = half.and_then(|half| self.id(half));
                out.sum(&literals.iter().filter_map(|it| it.1).chain(row).collect::<Sum>())
            }
            None => self.derive_cut(literals.iter().map(|it| it.0).collect(), out),
        }
    }

    /// A cut says that the walk takes one of some edges, or else leaves out a vertex behind them. If it
    /// names none, that is the door. Without those edges, no flow gets there.
    fn derive_cut(&self, cut: Vec<Literal>, out: &mut Writer) -> Result<ConstraintId> {
        let Presolve { model, unused, .. } = self.presolve;
        let exits: FxHashSet<_> =
            cut.iter().filter(|it| it.is_positive).map(|it| it.number).collect();
        let is_open =
            |edge: Edge| unused[edge].is_none() && !exits.contains(&model.edge(edge).number);
        let skip = cut.iter().find(|literal| !literal.is_positive);
        let last = skip.map_or(model.graph.door, |&literal| model.vertex_of(literal));
        let onward = |here| model.graph.links(here).filter(|link| is_open(link.0)).map(|it| it.1);
        let mut seen = FxHashSet::default();
        let behind = breadth_first(last, onward, |at, _| seen.insert(at)).map(|(at, _)| at);
        out.clause_by(&model.inflow(&behind.collect_vec(), &[]), cut)
    }
}
