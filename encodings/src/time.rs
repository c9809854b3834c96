//! The `time` encoding: x(v, t) says that the path is on vertex v after t edges.
//!
//! The start holds at time 0, and a true x(v, t) needs a true neighbour at t + 1, so every time has
//! a vertex. At most one vertex a time and one time a vertex make these a simple path, and the end
//! holds at the last time.
//!
//! Pruning drops x(v, t) if v is more than t from the start, or further from the end than the
//! edges left; and, in a bipartite graph, if t has the wrong parity for v's side.

use std::io;

use crate::at_most_one::{self, AtMostOne};
use crate::cnf::{Builder, Lit, Size};
use crate::graph::{FAR, Problem, Vertex};
use crate::options::{Encoding, Options};
use crate::plan::{Meaning, Model, Plan, Planned};

pub(crate) const TIME: Encoding =
    Encoding { name: "time", is_lazy: false, at_most_one: at_most_one::BIMANDER, plan };

/// The times at which the path may be on one vertex. Their variables are consecutive.
#[derive(Clone, Copy, Default)]
struct Visits {
    earliest: u32,
    count: u32,
    first_variable: usize,
}

struct Time {
    problem: Problem,
    options: Options,
    visits: Vec<Visits>,
    /// From one possible time of a vertex to the next.
    stride: u32,
}

fn plan(problem: Problem, options: Options, _max_clauses: u64) -> Planned {
    let (stride, mut visits) = if options.prune {
        pruned_visits(&problem)
    } else {
        let always = Visits { count: problem.length as u32 + 1, ..Visits::default() };
        (1, vec![always; problem.graph.len()])
    };
    let mut variables = 0;
    for visits in &mut visits {
        visits.first_variable = variables;
        variables += visits.count as usize;
    }
    let is_possible = visits[problem.end.index()].count > 0;
    Ok(is_possible.then(|| Box::new(Time { problem, options, visits, stride }) as _))
}

fn pruned_visits(problem: &Problem) -> (u32, Vec<Visits>) {
    let (graph, length) = (&problem.graph, problem.length as u32);
    let [before, after] = problem.distances();
    // An edge joins equal parities only in an odd cycle, or at the end, where the search stopped.
    let is_bipartite = graph.vertices().filter(|v| before[v.index()] != FAR).all(|vertex| {
        let reached = graph.neighbours(vertex).iter().map(|next| before[next.index()]);
        reached.filter(|&other| other != FAR).all(|other| (other ^ before[vertex.index()]) & 1 == 1)
    });
    let stride = if is_bipartite { 2 } else { 1 };
    let visits = graph.vertices().map(|vertex| {
        let (earliest, left) = (before[vertex.index()], after[vertex.index()]);
        match length.checked_sub(earliest).and_then(|rest| rest.checked_sub(left)) {
            Some(slack) if slack % stride == 0 => {
                let (earliest, count) = match vertex {
                    _ if vertex == problem.start => (0, 1),
                    _ if vertex == problem.end => (length, 1),
                    _ => (earliest, slack / stride + 1),
                };
                Visits { earliest, count, first_variable: 0 }
            }
            _ => Visits::default(),
        }
    });
    (stride, visits.collect())
}

impl Time {
    fn length(&self) -> u32 {
        self.problem.length as u32
    }

    /// x(vertex, time), unless it was pruned.
    fn at(&self, vertex: Vertex, time: u32) -> Option<Lit> {
        let visits = self.visits[vertex.index()];
        let delay = time.checked_sub(visits.earliest)?;
        let place = delay / self.stride;
        (delay % self.stride == 0 && place < visits.count)
            .then(|| Lit::variable(visits.first_variable + place as usize))
    }

    fn times(&self, vertex: Vertex) -> impl Iterator<Item = (u32, Lit)> {
        let Visits { earliest, count, first_variable } = self.visits[vertex.index()];
        (0..count).map(move |place| {
            (earliest + place * self.stride, Lit::variable(first_variable + place as usize))
        })
    }

    fn emit_ends(&self, cnf: &mut Builder) -> io::Result<()> {
        for (vertex, wanted) in [(self.problem.start, 0), (self.problem.end, self.length())] {
            for (time, lit) in self.times(vertex) {
                cnf.clause(&[if time == wanted { lit } else { !lit }])?;
            }
        }
        Ok(())
    }

    /// Each x(v, t) needs a neighbour at the time `beside(t)`, if there is such a time.
    fn emit_steps(&self, cnf: &mut Builder, beside: impl Fn(u32) -> Option<u32>) -> io::Result<()> {
        let mut clause = Vec::new();
        for vertex in self.problem.graph.vertices() {
            let neighbours = self.problem.graph.neighbours(vertex);
            for (time, lit) in self.times(vertex) {
                let Some(other_time) = beside(time) else { continue };
                clause.clear();
                clause.push(!lit);
                clause.extend(neighbours.iter().filter_map(|&next| self.at(next, other_time)));
                cnf.clause(&clause)?;
            }
        }
        Ok(())
    }

    /// Sweeps over time with the vertices that are possible then, so that the work follows the
    /// number of variables and not vertices times length.
    fn emit_one_vertex_a_time(&self, cnf: &mut Builder) -> io::Result<()> {
        let visits = |vertex: Vertex| self.visits[vertex.index()];
        let mut waiting: Vec<_> =
            self.problem.graph.vertices().filter(|&vertex| visits(vertex).count > 0).collect();
        waiting.sort_by_key(|&vertex| visits(vertex).earliest);
        let mut waiting = waiting.into_iter().peekable();
        let mut by_parity = vec![Vec::new(); self.stride as usize];
        let mut lits = Vec::new();
        for time in 0..=self.length() {
            let possible = &mut by_parity[(time % self.stride) as usize];
            possible
                .extend(std::iter::from_fn(|| waiting.next_if(|&v| visits(v).earliest == time)));
            lits.clear();
            possible.retain(|&vertex| self.at(vertex, time).map(|lit| lits.push(lit)).is_some());
            self.options.at_most_one.emit(cnf, &lits)?;
        }
        Ok(())
    }

    fn variables(&self) -> u64 {
        self.visits.iter().map(|visits| u64::from(visits.count)).sum()
    }

    /// The number of possible vertices at each time.
    fn widths(&self) -> Vec<u32> {
        let stride = self.stride as usize;
        let mut widths = vec![0u32; self.length() as usize + 1 + stride];
        for visits in &self.visits {
            let first = visits.earliest as usize;
            let past = first + visits.count as usize * stride;
            widths[first] = widths[first].wrapping_add(1);
            widths[past] = widths[past].wrapping_sub(1);
        }
        for time in stride..widths.len() {
            widths[time] = widths[time].wrapping_add(widths[time - stride]);
        }
        widths
    }
}

impl Plan for Time {
    fn estimate(&self) -> Size {
        let at_most_one: AtMostOne = self.options.at_most_one;
        let groups = self.visits.iter().map(|visits| visits.count).chain(self.widths());
        let steps = self.variables() * if self.options.prune { 2 } else { 1 };
        Size::new(self.variables(), steps) + groups.map(|n| at_most_one.size(n.into())).sum()
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        cnf.begin("path variables");
        cnf.reserve(self.variables() as usize);
        cnf.begin("ends");
        self.emit_ends(cnf)?;
        cnf.begin("step forward");
        self.emit_steps(cnf, |time| (time < self.length()).then_some(time + 1))?;
        if self.options.prune {
            // Implied, but it lets the solver reason back from the end.
            cnf.begin("step back");
            self.emit_steps(cnf, |time| time.checked_sub(1))?;
        }
        cnf.begin("one place at a time");
        self.emit_one_vertex_a_time(cnf)?;
        cnf.begin("no place twice");
        let mut lits = Vec::new();
        self.problem.graph.vertices().try_for_each(|vertex| {
            lits.clear();
            lits.extend(self.times(vertex).map(|(_, lit)| lit));
            self.options.at_most_one.emit(cnf, &lits)
        })
    }

    fn meanings(&self) -> Box<dyn Iterator<Item = (Lit, Meaning)> + '_> {
        Box::new(self.problem.graph.vertices().flat_map(|vertex| {
            self.times(vertex).map(move |(time, lit)| (lit, Meaning::At(vertex, time)))
        }))
    }

    fn read(&self, model: &Model, _cuts: &mut Builder) -> io::Result<Option<Vec<Vertex>>> {
        let mut path = vec![self.problem.start];
        for time in 1..=self.length() {
            let neighbours = self.problem.graph.neighbours(path[path.len() - 1]);
            match neighbours.iter().find(|&&next| self.at(next, time).is_some_and(model)) {
                Some(&next) => path.push(next),
                None => break,
            }
        }
        Ok(Some(path))
    }
}
