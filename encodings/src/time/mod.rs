//! The `time` encoding: x(v, t) says that the path is on vertex v after t edges.
//!
//! The start holds at time 0, and a true x(v, t) needs a true neighbour at t + 1, so every time has
//! a vertex. At most one vertex a time and one time a vertex make these a simple path, and the end
//! holds at the last time.

mod implied;
mod rules;
mod windows;

use std::io;

use implied::Redundant;
use windows::Windows;

use crate::cnf::{Builder, Lit, Size};
use crate::encoder::{Encoder, Fitted, Meaning, Model, TooLarge};
use crate::graph::{Problem, Vertex};
use crate::options::{Implied, Options};
use crate::route::{Route, ShortCycles};

struct Time {
    problem: Problem,
    options: Options,
    windows: Windows,
    redundant: Option<Redundant>,
}

pub(crate) fn fit(problem: Problem, options: Options, max_clauses: u64) -> Fitted {
    let route = (options.implied != Implied::None).then(|| Route::new(&problem, options));
    let route = route.transpose()?;
    let windows = Windows::new(&problem, options.prune, route.as_ref())?;
    let mut time = Time { problem, options, windows, redundant: None };
    if let Some(route) = route {
        TooLarge::check(time.estimate(), max_clauses)?;
        let has_degrees = options.implied == Implied::Degree;
        let cycles = has_degrees.then(|| ShortCycles::of(route.components()));
        time.redundant = Some(Redundant { route, cycles });
    }
    Ok(Box::new(time))
}

impl Time {
    fn length(&self) -> u32 {
        self.problem.length as u32
    }

    fn emit_ends(&self, cnf: &mut Builder) -> io::Result<()> {
        for (vertex, wanted) in [(self.problem.start, 0), (self.problem.end, self.length())] {
            for (time, lit) in self.windows.times(vertex) {
                cnf.clause(&[lit.being(time == wanted)])?;
            }
        }
        Ok(())
    }

    /// Each x(v, t) needs a neighbour at the time `beside(t)`, if there is such a time.
    fn emit_steps(&self, cnf: &mut Builder, beside: impl Fn(u32) -> Option<u32>) -> io::Result<()> {
        let mut clause = Vec::new();
        for vertex in self.problem.graph.vertices() {
            let neighbours = self.problem.graph.neighbours(vertex);
            for (time, lit) in self.windows.times(vertex) {
                let Some(other_time) = beside(time) else { continue };
                clause.clear();
                clause.push(!lit);
                let is_move = |&&next: &&Vertex| match other_time > time {
                    true => self.problem.allows(vertex, next),
                    false => self.problem.allows(next, vertex),
                };
                let beside = neighbours.iter().filter(is_move);
                clause.extend(beside.filter_map(|&next| self.windows.at(next, other_time)));
                cnf.clause(&clause)?;
            }
        }
        Ok(())
    }

    /// Sweeps over time with the vertices that are possible then, so that the work follows the
    /// number of variables and not vertices times length.
    fn emit_one_vertex_a_time(&self, cnf: &mut Builder) -> io::Result<()> {
        let window = |vertex: Vertex| self.windows.of(vertex);
        let mut waiting: Vec<_> =
            self.problem.graph.vertices().filter(|&vertex| window(vertex).count > 0).collect();
        waiting.sort_by_key(|&vertex| window(vertex).earliest);
        let mut waiting = waiting.into_iter().peekable();
        let mut by_parity = vec![Vec::new(); self.windows.stride as usize];
        let mut lits = Vec::new();
        for time in 0..=self.length() {
            let possible = &mut by_parity[(time % self.windows.stride) as usize];
            possible
                .extend(std::iter::from_fn(|| waiting.next_if(|&v| window(v).earliest == time)));
            lits.clear();
            possible.retain(|&vertex| {
                self.windows.at(vertex, time).map(|lit| lits.push(lit)).is_some()
            });
            self.options.at_most_one.emit(cnf, &lits)?;
        }
        Ok(())
    }
}

impl Encoder for Time {
    fn estimate(&self) -> Size {
        let variables = self.windows.variables();
        let steps = variables * if self.options.prune { 2 } else { 1 };
        let groups = self.windows.counts().chain(self.windows.widths(self.length()));
        let at_most_ones = groups.map(|count| self.options.at_most_one.size(count.into()));
        let redundant = self.redundant.iter().map(|redundant| redundant.estimate(&self.windows));
        Size::new(variables, steps) + at_most_ones.chain(redundant).sum()
    }

    fn emit(&self, cnf: &mut Builder) -> io::Result<()> {
        cnf.begin("path variables");
        cnf.reserve(self.redundant.as_ref().map_or(0, |redundant| redundant.route.variables()));
        cnf.reserve(self.windows.variables() as usize);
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
            lits.extend(self.windows.times(vertex).map(|(_, lit)| lit));
            self.options.at_most_one.emit(cnf, &lits)
        })?;
        self.problem.ruled.iter().try_for_each(|graph| rules::emit(cnf, graph, &self.windows))?;
        self.redundant.iter().try_for_each(|redundant| redundant.emit(cnf, &self.windows))
    }

    fn meanings(&self) -> Box<dyn Iterator<Item = (Lit, Meaning)> + '_> {
        Box::new(self.problem.graph.vertices().flat_map(|vertex| {
            self.windows.times(vertex).map(move |(time, lit)| (lit, Meaning::At(vertex, time)))
        }))
    }

    fn read(&self, model: &Model, _cuts: &mut Builder) -> io::Result<Option<Vec<Vertex>>> {
        let mut path = vec![self.problem.start];
        for time in 1..=self.length() {
            let neighbours = self.problem.graph.neighbours(path[path.len() - 1]);
            match neighbours.iter().find(|&&next| self.windows.at(next, time).is_some_and(model)) {
                Some(&next) => path.push(next),
                None => break,
            }
        }
        Ok(Some(path))
    }
}
