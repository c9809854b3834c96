//! SAT for a walk whose length lies in a range.
//!
//! The clauses are those of the `lazy` encoding: the degrees, and a counter of the vertices that are
//! left out. [`Cycles`] adds what they lack. One solver serves while the range shrinks.

mod cdcl;
mod cycles;
#[cfg(test)]
mod tests;

use std::io;
use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use tempter_encodings as encodings;

use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::{Halt, Result, invariant};
use cdcl::{Lit, Solver};
use cycles::{Cycles, takes};

/// The work of planning a formula, for each move of the graph.
const PLANNING_WORK: u64 = 200;
/// The work of making a clause and giving it to the solver.
const CLAUSE_WORK: u64 = 30;

/// A few ways to take some edges. If there is a walk, there is one that agrees with one of the ways.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub edges: Vec<Edge>,
    /// For each way, whether it takes each of the edges.
    pub ways: Vec<Vec<bool>>,
}

/// A formula whose size is known, but whose clauses have not been made.
pub(crate) struct Plan {
    formula: encodings::Formula,
    /// The formula's graph has a vertex at each move. This finds an edge by its first move.
    edges: FxHashMap<[encodings::Vertex; 2], Edge>,
    is_spanning: bool,
}

impl Plan {
    /// What [`Plan::new`] takes. It cannot be cut short.
    pub fn work_for(graph: &Graph) -> u64 {
        PLANNING_WORK * (graph.edge_count() as u64 + u64::from(graph.most_moves()))
    }

    pub fn new(graph: &Graph, lengths: RangeInclusive<u32>, budget: &Budget) -> Result<Self> {
        budget.afford(Self::work_for(graph))?;
        let convert = |vertex: Vertex| encodings::Vertex(vertex.index() as u32);
        let (mut count, mut moves) = (graph.vertex_count() as u32, Vec::new());
        let mut edges = FxHashMap::default();
        for edge in graph.edges() {
            invariant!(graph.length(edge) > 0, "an edge has no length");
            let (ends, inner) = (graph.ends(edge).map(convert), graph.length(edge) - 1);
            let onward = (count..count + inner).map(encodings::Vertex).chain([ends[1]]);
            let first = moves.len();
            moves.extend([ends[0]].into_iter().chain(onward).tuple_windows::<(_, _)>());
            // Of two single moves between the same vertices, either will do.
            edges.insert(sorted(moves[first].into()), edge);
            count += inner;
        }
        let [start, door] = [graph.start, graph.door].map(convert);
        let (least, most) = (u64::from(*lengths.start()), u64::from(*lengths.end()));
        let problem =
            encodings::Problem::new(encodings::Graph::new(count, moves), start, door, most);
        let most_clauses = budget.max_clauses.min(budget.params.most_clauses);
        let formula = encodings::Formula::at_least(problem, least, most_clauses)
            .map_err(|size| Halt::gave_up(&size.to_string()))?;
        Ok(Self { formula, edges, is_spanning: *lengths.start() == graph.most_moves() })
    }

    /// About what [`Search::new`] takes.
    pub fn work(&self) -> u64 {
        CLAUSE_WORK * self.formula.estimate().clauses
    }
}

fn sorted([one, other]: [encodings::Vertex; 2]) -> [encodings::Vertex; 2] {
    [one.min(other), one.max(other)]
}

/// The solver's literal for each variable of a formula that has been met.
#[derive(Default)]
struct Names(Vec<Option<Lit>>);

impl Names {
    /// A variable that is new becomes what `name` gives.
    fn of(&mut self, lit: encodings::Lit, name: impl FnOnce() -> Lit) -> Lit {
        let variable = lit.to_dimacs().unsigned_abs() as usize;
        self.0.resize(self.0.len().max(variable + 1), None);
        let named = *self.0[variable].get_or_insert_with(name);
        if lit.to_dimacs() > 0 { named } else { !named }
    }

    fn in_solver(&mut self, solver: &mut Solver<Cycles>, lit: encodings::Lit) -> Lit {
        self.of(lit, || solver.add_variable(false))
    }
}

pub(crate) struct Search {
    solver: Solver<Cycles>,
    /// The lengths that a walk may have, ascending, each but the first with "it is at least so long".
    thresholds: Vec<(u32, Option<Lit>)>,
}

impl Search {
    /// Makes the clauses of a `plan` for `graph`.
    pub fn new(
        graph: &Graph,
        plan: &Plan,
        choices: &[Choice],
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut solver = Solver::new(Cycles::new(graph.clone(), plan.is_spanning));
        solver.wanderer = (!plan.is_spanning).then(|| Rng::with_seed(seed));
        let mut names = Names::default();
        graph.edges().for_each(|_| _ = solver.add_variable(true));
        let mut is_usable = vec![false; graph.edge_count()];
        for (lit, meaning) in plan.formula.meanings() {
            if let encodings::Meaning::Edge(from, to) = meaning
                && let Some(&edge) = plan.edges.get(&sorted([from, to]))
            {
                is_usable[edge] = true;
                solver.equate(names.of(lit, || takes(edge)), takes(edge));
            }
        }
        // The formula has left out the edges that are on no walk.
        graph
            .edges()
            .filter(|&edge| !is_usable[edge])
            .for_each(|it| solver.add_clause(&[!takes(it)]));
        choices.iter().for_each(|choice| add_choice(&mut solver, choice));

        let (mut clause, mut pace) = (Vec::new(), Pace::new(budget));
        let mut outcome = Ok(());
        // The sink's only error is the one in `outcome`.
        _ = plan.formula.emit(&mut |lits| {
            clause.clear();
            clause.extend(lits.iter().map(|&lit| names.in_solver(&mut solver, lit)));
            solver.add_clause(&clause);
            outcome =
                pace.spend(CLAUSE_WORK as usize).and_then(|()| Ok(budget.afford(solver.bytes())?));
            if outcome.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
        });
        outcome?;
        for (encodings::Vertex(vertex), lit) in plan.formula.visits() {
            let lit = names.in_solver(&mut solver, lit);
            if let Some(visits) = solver.theory.visits.get_mut(vertex as usize) {
                *visits = Some(lit);
            }
        }
        let mut convert = |(length, lit): (u64, Option<_>)| {
            (length as u32, lit.map(|lit| names.in_solver(&mut solver, lit)))
        };
        let thresholds = plan.formula.thresholds().into_iter().map(&mut convert).collect();
        Ok(Self { solver, thresholds })
    }

    pub fn bytes(&self) -> u64 {
        self.solver.bytes()
    }

    /// "The walk has at least so many `moves`", or whether that holds if it needs no literal.
    fn reaches(&self, moves: u32) -> std::result::Result<Lit, bool> {
        let next = self.thresholds.iter().find(|(length, _)| *length >= moves);
        next.ok_or(false)?.1.ok_or(true)
    }

    /// From now on, only walks of these `lengths` count.
    pub fn narrow(&mut self, lengths: RangeInclusive<u32>) {
        let too_long = self.reaches(lengths.end() + 1);
        let short_enough = too_long.map(|lit| !lit).map_err(|holds| !holds);
        for wanted in [self.reaches(*lengths.start()), short_enough] {
            if wanted != Err(true) {
                self.solver.add_clause(wanted.ok().as_slice());
            }
        }
    }

    /// A walk that counts and has at least so many `moves`, if there is one. After the end of a turn
    /// it goes on.
    pub fn find(&mut self, moves: u32, budget: &Budget) -> Result<Option<Vec<Edge>>> {
        let wanted = self.reaches(moves);
        let exists = wanted != Err(false) && self.solver.solve(wanted.ok(), budget)?;
        let is_taken = |&edge: &Edge| self.solver.trail.is_true(takes(edge));
        Ok(exists.then(|| self.solver.theory.graph.edges().filter(is_taken).collect()))
    }
}

/// Each way gets a variable. Edges that are taken in the same ways are equal, so one stands for all.
fn add_choice(solver: &mut Solver<Cycles>, Choice { edges, ways }: &Choice) {
    let chosen = ways.iter().map(|_| solver.add_variable(false)).collect_vec();
    solver.add_clause(&chosen);
    let mut known = FxHashMap::default();
    for (place, &edge) in edges.iter().enumerate() {
        let as_in_first = Lit::new(edge.index(), ways[0][place]);
        let agrees = ways.iter().map(|way| way[place] == ways[0][place]).collect_vec();
        if let Some(&equal) = known.get(&agrees) {
            solver.equate(equal, as_in_first);
            continue;
        }
        for (value, lit) in [(true, as_in_first), (false, !as_in_first)] {
            let supports = chosen.iter().zip(&agrees).filter(|&(_, &agrees)| agrees == value);
            let supports = supports.map(|(&way, _)| way).collect_vec();
            supports.iter().for_each(|&way| solver.add_clause(&[!way, lit]));
            solver.add_clause(&[&[!lit], &supports[..]].concat());
        }
        known.insert(agrees, as_in_first);
    }
}
