//! The `edge` encoding: the [`Route`] clauses, with every stray cycle forbidden beforehand.
//!
//! Each taken corridor gets a direction, with at most one into and one out of a junction, so a
//! stray cycle is a directed cycle. Those are forbidden by vertex elimination (Rankooh and
//! Rintanen, AAAI 2022): junctions are removed one by one, and u → v → w through the removed v
//! implies a shortcut u → w. A cycle shrinks by one at each of its junctions until it is
//! u → v → u, which a clause forbids. Removing the junction with the fewest neighbours first keeps
//! the shortcuts few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;

use itertools::Itertools;

use crate::at_most_one::AtMostOne;
use crate::cnf::{Bit, Builder, Lit, Size};
use crate::encoder::{Encoder, Fitted, Meaning, Model, TooLarge};
use crate::graph::{Graph, Problem, Vertex};
use crate::options::Options;
use crate::route::{Component, Junction, Route};
use crate::rules::impose;

struct Edge {
    route: Route,
    /// One for each component.
    eliminations: Vec<Elimination>,
    estimate: Size,
    /// Whether soft clauses ask for a long path, in the place of a length.
    is_maxsat: bool,
}

pub(crate) fn fit(problem: Problem, options: Options, max_clauses: u64) -> Fitted {
    impose(fit_to(Route::new(&problem, options)?, false, max_clauses)?, problem, max_clauses)
}

pub(crate) fn fit_any_length(problem: Problem, options: Options, max_clauses: u64) -> Fitted {
    let mut route = Route::of_any_length(&problem, options)?;
    if let Some(moves) = problem.ruled.as_ref().and_then(|it| it.requirements.moves.clone()) {
        route.keep_within(moves)?;
    }
    impose(fit_to(route, true, max_clauses)?, problem, max_clauses)
}

fn fit_to(route: Route, is_maxsat: bool, max_clauses: u64) -> Fitted {
    let directions = route.components().flat_map(|component| {
        component.graph.vertices().map(|junction| {
            let degree = component.graph.degree(junction);
            let one_way = route.at_most_one.for_degree(degree).size(degree as u64);
            // A corridor has two variables and six clauses, of which each end pays for half.
            one_way + one_way + Size::new(degree as u64, 3 * degree as u64)
        })
    });
    let mut estimate = route.degrees_size + route.length_size() + directions.sum();
    let eliminations =
        route.components().map(|it| Elimination::new(&it.graph, &mut estimate, max_clauses));
    let eliminations = eliminations.collect::<Result<_, _>>()?;
    Ok(Box::new(Edge { route, eliminations, estimate, is_maxsat }))
}

/// For each junction, the sorted neighbours that it had when it was removed.
struct Elimination {
    neighbours: Vec<Vec<Junction>>,
    /// The place of each junction in the order of removal.
    turns: Vec<u32>,
}

impl Elimination {
    /// The work follows the number of clauses, so this adds them to `size` as it goes and gives up
    /// at the limit.
    fn new(graph: &Graph, size: &mut Size, max_clauses: u64) -> Result<Self, TooLarge> {
        TooLarge::check(*size, max_clauses)?;
        // An end has only one corridor taken, so it is on no cycle.
        let inner_neighbours = |at: Junction| {
            let is_inner = |&to: &Junction| !graph.is_terminal(to) && !graph.is_terminal(at);
            graph
                .neighbours(at)
                .iter()
                .copied()
                .filter(is_inner)
                .sorted_unstable()
                .dedup()
                .collect()
        };
        let mut neighbours: Vec<Vec<_>> = graph.vertices().map(inner_neighbours).collect();
        let mut queue: BinaryHeap<_> =
            graph.vertices().map(|at| Reverse((neighbours[at].len() as u32, at))).collect();
        let mut degrees: u64 = neighbours.iter().map(|list| list.len() as u64).sum();
        let mut merged = Vec::new();
        const WAITING: u32 = u32::MAX;
        let (mut turns, mut turn) = (vec![WAITING; neighbours.len()], 0);
        while let Some(Reverse((degree, removed))) = queue.pop() {
            let is_current = neighbours[removed].len() == degree as usize;
            if !is_current || turns[removed] != WAITING {
                continue;
            }
            // The pairs that exist now are each paid for by one of the junctions that are left, and
            // a sum of squares is least when they share equally.
            let to_come = (degrees / 2).pow(2) / (neighbours.len() as u64 - u64::from(turn));
            TooLarge::check(*size + Size::new(0, to_come), max_clauses)?;
            (turns[removed], turn) = (turn, turn + 1);
            *size = *size + Size::new(2 * u64::from(degree), u64::from(degree).pow(2));
            degrees -= u64::from(degree);
            let around = std::mem::take(&mut neighbours[removed]);
            for &other in &around {
                let list = &mut neighbours[other];
                merged.clear();
                let union = list.iter().merge(&around).dedup();
                merged.extend(union.filter(|&&it| it != removed && it != other));
                degrees = degrees + merged.len() as u64 - list.len() as u64;
                if merged.len() != list.len() {
                    queue.push(Reverse((merged.len() as u32, other)));
                }
                list.clone_from(&merged);
            }
            neighbours[removed] = around;
        }
        Ok(Self { neighbours, turns })
    }

    /// `directions` has, for each corridor, the variables for "from its first end" and "to it".
    fn emit(&self, cnf: &mut Builder, graph: &Graph, directions: &[[Lit; 2]]) -> io::Result<()> {
        let firsts: Vec<_> =
            self.neighbours.iter().map(|list| cnf.reserve(2 * list.len())).collect();
        // The two variables of a pair belong to the junction that was removed first.
        let pair = |owner: Junction, place: usize| {
            [0, 1].map(|inwards| Lit::variable(firsts[owner] + 2 * place + inwards))
        };
        let leads = |from: Junction, to: Junction| {
            let inwards = self.turns[to] < self.turns[from];
            let (owner, other) = if inwards { (to, from) } else { (from, to) };
            let place = self.neighbours[owner].partition_point(|&next| next < other);
            pair(owner, place)[usize::from(inwards)]
        };
        for (corridor, &[forward, backward]) in graph.edges().zip(directions) {
            let [first, second] = graph.ends(corridor);
            if !graph.is_terminal(first) {
                cnf.clause(&[!forward, leads(first, second)])?;
                cnf.clause(&[!backward, leads(second, first)])?;
            }
        }
        for (removed, around) in graph.vertices().zip(&self.neighbours) {
            for (from_place, &from) in around.iter().enumerate() {
                let [_, into] = pair(removed, from_place);
                for (to_place, &to) in around.iter().enumerate() {
                    let [out, _] = pair(removed, to_place);
                    if from == to {
                        cnf.clause(&[!into, !out])?;
                    } else {
                        cnf.clause(&[!into, !out, leads(from, to)])?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// For each corridor, the variables for its two directions.
fn direct(cnf: &mut Builder, component: &Component, amo: AtMostOne) -> io::Result<Vec<[Lit; 2]>> {
    let graph = &component.graph;
    let mut directions = Vec::with_capacity(graph.edge_count());
    for taken in graph.edges().map(|corridor| component.takes(corridor)) {
        let (forward, backward) = (cnf.variable(), cnf.variable());
        cnf.clause(&[!taken, forward, backward])?;
        cnf.clause(&[!forward, taken])?;
        cnf.clause(&[!backward, taken])?;
        cnf.clause(&[!forward, !backward])?;
        directions.push([forward, backward]);
    }
    let mut lits = Vec::new();
    for junction in graph.vertices() {
        for (inwards, barred_end) in [(true, graph.start), (false, graph.door)] {
            let side = |to| usize::from((junction < to) == inwards);
            lits.clear();
            lits.extend(graph.links(junction).map(|(corridor, to)| directions[corridor][side(to)]));
            if junction == barred_end {
                lits.iter().try_for_each(|&lit| cnf.clause(&[!lit]))?;
            } else {
                amo.for_degree(lits.len()).emit(cnf, &lits)?;
            }
        }
    }
    Ok(directions)
}

impl Encoder for Edge {
    fn estimate(&self) -> Size {
        self.estimate
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        self.route.emit(cnf)?;
        self.route.components().zip(&self.eliminations).try_for_each(|(component, elimination)| {
            cnf.begin("directions");
            let directions = direct(cnf, component, self.route.at_most_one)?;
            cnf.begin("no cycles");
            elimination.emit(cnf, &component.graph, &directions)
        })
    }

    fn meanings(&self) -> Box<dyn Iterator<Item = (Lit, Meaning)> + '_> {
        Box::new(self.route.meanings())
    }

    /// The weights are on vertices and not on edges, so that the best cost is small: a solver that
    /// works by cores raises its bound one step at a time.
    fn soft_clauses(&self) -> Vec<(u64, Lit)> {
        let components = self.route.components().filter(|_| self.is_maxsat);
        let visits = components.flat_map(|component| component.vertices()).map(|(_, bit)| bit);
        let weighed = visits.dedup_with_count().filter_map(|(count, bit)| match bit {
            Bit::Open(lit) => Some((count as u64, lit)),
            Bit::Known(_) => None,
        });
        weighed.collect()
    }

    fn read(&self, model: &Model, _cuts: &mut Builder) -> io::Result<Option<Vec<Vertex>>> {
        Ok(Some(self.route.follow(self.route.taken(model))))
    }
}
