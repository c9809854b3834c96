//! [`Formula`]: a solver's clauses over a chain of blocks, with what each variable means and why each
//! clause holds.
//!
//! A variable is an edge, a vertex, or says that a sum of those reaches some value. So a proof can
//! derive a clause of a counter by adding up the definitions of its variables, as in Gocht, Martins,
//! Nordström and Oertel, "Certified CNF Translations for Pseudo-Boolean Solving" (SAT 2022).

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::cdcl::{Lit, Solver};
use super::cycles::Cycles;
use super::rules::takes;
use crate::budget::Pace;
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::Result;
use crate::lp::Variable;

/// The work of making a clause and giving it to the solver.
pub(super) const CLAUSE_WORK: u64 = 30;

/// An equation or a bound that every walk meets.
#[derive(Clone, Copy)]
pub(crate) enum Row {
    /// The edges at a vertex of the block of this number.
    Degree(usize, Vertex),
    /// The loss by the pricing of this number.
    Loss(usize),
    /// The one of this number among the [clauses of the rules](super::RuleClauses).
    Rule(usize),
}

/// One half of a [`Row`].
#[derive(Clone, Copy)]
pub(crate) enum Half {
    AtLeast(Row),
    AtMost(Row),
}

/// Why a clause holds.
#[derive(Clone, Copy)]
pub(crate) enum Ground {
    /// This propagates as the clause does.
    Row(Half),
    /// The sum of its variables' definitions does, with this if there is one.
    Definitions(Option<Half>),
}

/// What a variable says if it is true.
#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    /// The walk has this edge or vertex of the block of this number.
    Column(usize, Variable),
    /// The sum of this number reaches a value.
    Reaches(usize, i64),
    /// This variable of the [clauses of the rules](super::RuleClauses) is true.
    Label(usize),
    /// Nothing that a proof needs.
    Other,
}

/// A sum, as a node of a tree.
enum Addend {
    Term(i64, Lit),
    Sum([usize; 2]),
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

pub(crate) struct Formula {
    pub solver: Solver<Cycles>,
    /// By variable.
    pub meanings: Vec<Meaning>,
    /// By the numbers of the solver's trace, if it keeps one. A clause that is not here is a cut.
    pub grounds: FxHashMap<u32, Ground>,
    /// For each block, that the walk has each of its edges, and then each of its vertices.
    pub(super) columns: Vec<Vec<Lit>>,
    addends: Vec<Addend>,
}

impl Formula {
    /// The variables of the blocks' columns. The theory sees the blocks as one graph, with an edge
    /// from each door to the next start.
    pub(super) fn new(blocks: &[&Graph], looks_ahead: bool) -> Self {
        let (mut ends, mut meanings, mut terminals) = (Vec::new(), Vec::new(), Vec::new());
        let (mut columns, mut count) = (Vec::new(), 0);
        for (block, graph) in blocks.iter().enumerate() {
            let moved = |vertex: Vertex| Vertex::new(count + vertex.index());
            let edges = (ends.len()..).take(graph.edge_count()).map(Edge::new);
            columns.push(edges.map(takes).collect_vec());
            ends.extend(graph.edges().map(|edge| graph.ends(edge).map(moved)));
            meanings.extend((0..graph.edge_count()).map(|edge| Meaning::Column(block, edge)));
            terminals.extend([graph.start, graph.door].map(moved));
            count += graph.vertex_count();
        }
        let joints = ends.len()..ends.len() + blocks.len() - 1;
        ends.extend(terminals[1..].as_chunks().0);
        meanings.resize(ends.len(), Meaning::Other);
        let chain = Graph::between(count, ends, terminals[0], terminals[terminals.len() - 1]);
        let mut solver = Solver::new(Cycles::new(chain, looks_ahead));
        meanings.iter().for_each(|_| _ = solver.add_variable(true));
        // Without its joints the chain would have cuts that no model breaks.
        joints.for_each(|joint| solver.add_clause(&[takes(Edge::new(joint))]));
        let (grounds, addends) = Default::default();
        let mut this = Self { solver, meanings, grounds, columns, addends };
        for (block, graph) in blocks.iter().enumerate() {
            for vertex in graph.vertices() {
                let meaning = Meaning::Column(block, graph.edge_count() + vertex.index());
                // A hard walk visits most vertices.
                let visit = this.variable(meaning, true);
                this.columns[block].push(visit);
                this.solver.theory.visits.push((!graph.is_terminal(vertex)).then_some(visit));
            }
        }
        this
    }

    pub(super) fn variable(&mut self, meaning: Meaning, phase: bool) -> Lit {
        self.meanings.push(meaning);
        self.solver.add_variable(phase)
    }

    pub(super) fn add(&mut self, lits: impl IntoIterator<Item = Lit>, ground: Ground) {
        let lits: smallvec::SmallVec<[Lit; 8]> = lits.into_iter().collect();
        if let Some(trace) = &mut self.solver.trace {
            self.grounds.entry(trace.number(&lits)).or_insert(ground);
        }
        self.solver.add_clause(&lits);
    }

    /// Charges for so many clauses, and fails if the solver has grown too large.
    pub(super) fn pay(&self, clauses: usize, pace: &mut Pace) -> Result<()> {
        pace.budget.afford(self.solver.bytes())?;
        pace.spend(CLAUSE_WORK as usize * clauses)
    }

    /// The sum that is `value` if `lit` is true, and else 0.
    pub(super) fn term(&mut self, value: i64, lit: Lit) -> Unary {
        self.addends.push(Addend::Term(value, lit));
        Unary { addend: self.addends.len() - 1, most: value, levels: vec![(value, lit)] }
    }

    /// The terms of the sum of this number.
    pub fn terms(&self, sum: usize) -> Vec<(i64, Lit)> {
        let (mut terms, mut stack) = (Vec::new(), vec![sum]);
        while let Some(addend) = stack.pop() {
            match self.addends[addend] {
                Addend::Term(value, lit) => terms.push((value, lit)),
                Addend::Sum(parts) => stack.extend(parts),
            }
        }
        terms
    }

    /// One node of a totalizer, which counts up to `cap`. Its levels follow from those of its parts,
    /// and if it `is_exact` they also imply them.
    pub(super) fn sum(
        &mut self,
        [left, right]: [Unary; 2],
        cap: i64,
        is_exact: bool,
        pace: &mut Pace,
    ) -> Result<Unary> {
        self.pay(2 * (left.levels.len() + 1) * (right.levels.len() + 1), pace)?;
        let (addend, most) = (self.addends.len(), left.most + right.most);
        self.addends.push(Addend::Sum([left.addend, right.addend]));
        let level = |value| (value, self.variable(Meaning::Reaches(addend, value), false));
        let levels = (1..=most.min(cap)).map(level).collect_vec();
        let (reaches, ground) =
            (|value: i64| levels[value as usize - 1].1, Ground::Definitions(None));
        for (lower, higher) in levels.iter().tuple_windows() {
            self.add([!higher.1, lower.1], ground);
        }
        for ((a, one), (b, other)) in iproduct!(left.lower_bounds(), right.lower_bounds()).skip(1) {
            // Past the cap, a pair with a lower level of either part says as much.
            if a + b <= cap || left.levels.len().min(right.levels.len()) == 1 {
                self.add(one.into_iter().chain(other).chain([reaches(cap.min(a + b))]), ground);
            }
        }
        for ((a, one), (b, other)) in iproduct!(left.upper_bounds(), right.upper_bounds()) {
            if is_exact && a + b < levels.len() as i64 {
                self.add(one.into_iter().chain(other).chain([!reaches(a + b + 1)]), ground);
            }
        }
        Ok(Unary { addend, most, levels })
    }
}
