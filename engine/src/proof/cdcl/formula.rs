//! [`Formula`]: the clauses of the `lazy` encoding over the blocks' columns, each with its derivation.
//!
//! Each variable that is not a column is a [`Threshold`] on a sum of columns. So a clause of a counter
//! follows by adding up the definitions of its variables, as in Gocht, Martins, Nordström and Oertel,
//! "Certified CNF Translations for Pseudo-Boolean Solving" (SAT 2022).

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use varisat::Lit;

use crate::budget::Budget;
use crate::graph::Vertex;
use crate::halt::{Halt, Result};
use crate::proof::definition::Threshold;
use crate::proof::presolve::BlockRows;
use crate::proof::sum::{ConstraintId, Literal, Term};
use crate::proof::writer::Writer;

/// What this, the solver and its checker hold for each clause.
const BYTES_PER_CLAUSE: u64 = 300;

/// Why a clause holds.
pub(super) enum Reason {
    /// This row propagates as the clause does.
    Row(ConstraintId),
    /// The sum of its variables' definitions does, with this row if there is one.
    Definitions(Option<ConstraintId>),
    /// A walk that visits these vertices of this block has come in from outside them.
    Subtour(usize, Vec<Vertex>),
}

/// A sum of terms, as a tree.
enum Addend {
    Term(Term),
    Sum(Vec<usize>),
}

enum Meaning {
    Column(Literal),
    /// An addend reaches a value. The proof defines it when a clause first needs it.
    Reaches(usize, i64, Option<Threshold>),
}

/// A sum in unary, up to some cap.
pub(super) struct Unary {
    addend: usize,
    /// The most that it can be.
    most: i64,
    /// Values, ascending, each with the literal that the sum reaches it. None lies between them.
    levels: Vec<(i64, Lit)>,
}

impl Unary {
    /// That the sum is at least `value`, if the counter has that level.
    pub fn reaches(&self, value: i64) -> Option<Lit> {
        self.levels.iter().find(|&&(level, _)| level >= value).map(|&(_, lit)| lit)
    }

    /// Each lower bound, with the literal that holds if the sum is less.
    fn lower_bounds(&self) -> impl Iterator<Item = (i64, Option<Lit>)> + Clone {
        [(0, None)].into_iter().chain(self.levels.iter().map(|&(value, lit)| (value, Some(!lit))))
    }

    /// Each upper bound, with the literal that holds if the sum is more.
    fn upper_bounds(&self) -> impl Iterator<Item = (i64, Option<Lit>)> + Clone {
        let below =
            self.lower_bounds().zip(&self.levels).map(|((value, _), &(_, lit))| (value, Some(lit)));
        below.chain([(self.most, None)])
    }
}

#[derive(Default)]
pub(super) struct Formula {
    pub clauses: Vec<(Vec<Lit>, Reason)>,
    meanings: Vec<Meaning>,
    /// The variable of each of the model's that is a column.
    columns: FxHashMap<u64, Lit>,
    addends: Vec<Addend>,
}

impl Formula {
    pub fn new(blocks: &[BlockRows]) -> Self {
        let mut this = Self::default();
        for rows in blocks {
            let graph = &rows.block.graph;
            // The solver tries "false" first, and a hard walk visits most vertices.
            let skips =
                graph.vertices().filter(|&at| !graph.is_terminal(at)).map(|at| !rows.visit(at));
            for literal in graph.edges().map(|edge| rows.column(edge.index())).chain(skips) {
                let lit = this.variable(Meaning::Column(literal));
                this.columns.insert(literal.number, lit ^ !literal.is_positive);
            }
        }
        this
    }

    pub fn bytes(&self) -> u64 {
        self.clauses.len() as u64 * BYTES_PER_CLAUSE
    }

    fn variable(&mut self, meaning: Meaning) -> Lit {
        self.meanings.push(meaning);
        Lit::from_index(self.meanings.len() - 1, true)
    }

    fn addend(&mut self, addend: Addend) -> usize {
        self.addends.push(addend);
        self.addends.len() - 1
    }

    /// The solver's literal for a column's.
    pub fn lit(&self, column: Literal) -> Lit {
        self.columns[&column.number] ^ !column.is_positive
    }

    pub fn add(&mut self, lits: impl IntoIterator<Item = Lit>, reason: Reason) {
        self.clauses.push((lits.into_iter().collect(), reason));
    }

    /// A new variable, which each of `columns` implies and which implies that one of them holds.
    pub fn any_of(&mut self, columns: &[Literal]) -> Lit {
        let terms = columns.iter().map(|&column| self.addend(Addend::Term((1, column)))).collect();
        let sum = self.addend(Addend::Sum(terms));
        let any = self.variable(Meaning::Reaches(sum, 1, None));
        columns.iter().for_each(|&it| self.add([!self.lit(it), any], Reason::Definitions(None)));
        any
    }

    pub fn term(&mut self, term: Term) -> Unary {
        Unary {
            addend: self.addend(Addend::Term(term)),
            most: term.0,
            levels: vec![(term.0, self.lit(term.1))],
        }
    }

    /// One node of a totalizer, which counts up to `cap`. Its levels follow from those of its parts,
    /// and if it `is_exact` they also imply them.
    pub fn sum(
        &mut self,
        parts: [Unary; 2],
        cap: i64,
        is_exact: bool,
        budget: &Budget,
    ) -> Result<Unary> {
        let [left, right] = &parts;
        let pairs = 2 * (left.levels.len() as u64 + 1) * (right.levels.len() as u64 + 1);
        if self.clauses.len() as u64 + pairs > budget.max_clauses {
            return Err(Halt::gave_up("the proof would need too large a formula"));
        }
        budget.afford(self.bytes() + pairs * BYTES_PER_CLAUSE)?;
        budget.charge(pairs * 100);
        budget.poll()?;

        let (addend, most) =
            (self.addend(Addend::Sum(vec![left.addend, right.addend])), left.most + right.most);
        let level = |value| (value, self.variable(Meaning::Reaches(addend, value, None)));
        let levels = (1..=most.min(cap)).map(level).collect_vec();
        let reaches = |value: i64| levels[value as usize - 1].1;
        for (lower, higher) in levels.iter().tuple_windows() {
            self.add([!higher.1, lower.1], Reason::Definitions(None));
        }
        for ((a, one), (b, other)) in iproduct!(left.lower_bounds(), right.lower_bounds()).skip(1) {
            self.add(
                one.into_iter().chain(other).chain([reaches(cap.min(a + b))]),
                Reason::Definitions(None),
            );
        }
        for ((a, one), (b, other)) in iproduct!(left.upper_bounds(), right.upper_bounds()) {
            if is_exact && a + b < levels.len() as i64 {
                self.add(
                    one.into_iter().chain(other).chain([!reaches(a + b + 1)]),
                    Reason::Definitions(None),
                );
            }
        }
        Ok(Unary { addend, most, levels })
    }

    /// The proof's literal for the solver's. For a threshold, also the half of its definition that
    /// applies if the literal is false.
    pub fn literal(
        &mut self,
        lit: Lit,
        out: &mut Writer,
    ) -> Result<(Literal, Option<ConstraintId>)> {
        let threshold = match &mut self.meanings[lit.index()] {
            Meaning::Column(column) => return Ok((column.being(lit.is_positive()), None)),
            Meaning::Reaches(.., Some(defined)) => *defined,
            Meaning::Reaches(addend, value, defined) => {
                let (mut terms, mut stack) = (Vec::new(), vec![*addend]);
                while let Some(addend) = stack.pop() {
                    match &self.addends[addend] {
                        Addend::Term(term) => terms.push(*term),
                        Addend::Sum(parts) => stack.extend(parts),
                    }
                }
                *defined.insert(Threshold::define(&terms, *value, out)?)
            }
        };
        let half = if lit.is_positive() { threshold.if_false } else { threshold.if_true };
        Ok((threshold.reached.being(lit.is_positive()), Some(half)))
    }
}
