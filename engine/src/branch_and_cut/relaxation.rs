//! The linear relaxation of "a heaviest walk", and its pool of cuts.
//!
//! There is a column for each edge, 1 if the walk uses it, and one for each vertex, 1 if the walk
//! visits it. A visited vertex has two used edges, or one if it is the start or the door. Those rows
//! come first, then the graph's [side rows](Graph::side_rows), and then the cuts.

use itertools::izip;
use rustc_hash::FxHashSet;

use super::journal::{Duals, Inference, Journal, Origin};
use super::tolerance::{INTEGRALITY_TOLERANCE, LEAST_LOSS, LEAST_VIOLATION, PERTURBATION};
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, SideRow, Vertex, Weight};
use crate::halt::{Result, invariant};
use crate::lp::{self, Certificate, LinearProgram, Terms, Variable};
use crate::params::Params;

/// For every walk, the sum of the terms is `least` plus a multiple, 0 or more, of `step`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    pub terms: Terms,
    pub least: i32,
    pub step: i32,
    pub origin: Origin,
}

impl Cut {
    pub fn sum(&self, values: &[f64]) -> f64 {
        lp::sum(&self.terms, values)
    }
}

/// What the linear program does not know of a row.
#[derive(Default)]
pub(super) struct Row {
    /// As [`Cut::step`]; zero for an equation.
    pub step: i32,
    /// The journal knows a cut by how many were added before it.
    pub number: usize,
    /// The rounds for which it has been slack.
    age: usize,
}

pub(super) struct Relaxation<'a> {
    pub graph: &'a Graph,
    pub params: Params,
    pub lp: LinearProgram,
    /// They add up to a walk's weight. The linear program has them divided by `unit`.
    pub costs: Vec<Weight>,
    pub unit: Weight,
    /// If the solutions are not walks but cycles anywhere, the least weight of one that matters.
    pub least_cycle: Option<Weight>,
    /// The rows that are no cuts.
    pub given_rows: usize,
    pub rows: Vec<Row>,
    /// This many rows are never dropped.
    pub root_rows: usize,
    /// The columns that were fixed before any decision, and so for good.
    pub is_fixed_at_root: Vec<bool>,
    perturbations: Vec<f64>,
    pub seed: u64,
    pub journal: Journal,
    cuts_added: usize,
}

impl<'a> Relaxation<'a> {
    /// Roughly, the memory of a search of `graph` before its first cut.
    pub fn bytes(graph: &Graph) -> u64 {
        700 * graph.vertex_count() as u64 + 400 * graph.edge_count() as u64
    }

    /// Without weights, a move is paid at the vertex it leaves, so that the first point of the simplex
    /// method can be the incumbent.
    pub fn new(graph: &'a Graph, seed: u64, budget: &Budget) -> Result<Self> {
        let (mut pace, paid) = (Pace::new(budget), Weight::from(!graph.is_weighted()));
        let visits =
            graph.vertices().map(|at| if at == graph.door && !graph.is_tour() { 0 } else { paid });
        let costs = graph.edges().map(|edge| graph.weight(edge) - paid).chain(visits).collect();
        let mut lp = LinearProgram::new(vec![[0, 1]; graph.edge_count() + graph.vertex_count()]);
        for &vertex in graph.requirements.visits.iter().chain(&[graph.start, graph.door]) {
            lp.set_bounds(visit_column(graph, vertex) as usize, [1, 1]);
        }
        for vertex in graph.vertices() {
            pace.spend(40 + 3 * graph.degree(vertex))?;
            let edges = graph.incident(vertex).iter().map(|edge| (edge.index() as u32, 1));
            let degree = i32::from(graph.ports(vertex));
            lp.add_row(edges.chain([(visit_column(graph, vertex), -degree)]).collect(), [0, 0]);
        }
        let mut rows: Vec<_> = graph.vertices().map(|_| Row::default()).collect();
        for SideRow { terms, range } in graph.side_rows() {
            pace.spend(3 * terms.len())?;
            rows.push(Row { step: (range[0] < range[1]).into(), ..Row::default() });
            lp.add_row(terms.into_iter().map(|(edge, factor)| (edge.0, factor)).collect(), range);
        }
        let (mut random, unit) = (fastrand::Rng::with_seed(seed), graph.weight_unit());
        let columns = 0..lp.column_count();
        let share = PERTURBATION / (columns.len() as f64 * unit as f64);
        Ok(Self {
            is_fixed_at_root: columns.clone().map(|at| lp.bounds(at) != [0, 1]).collect(),
            perturbations: columns.map(|_| share * (1.0 + random.f64()) / 2.0).collect(),
            seed,
            journal: Journal::default(),
            cuts_added: 0,
            graph,
            params: *budget.params,
            lp,
            costs,
            unit,
            least_cycle: None,
            given_rows: rows.len(),
            root_rows: rows.len(),
            rows,
        })
    }

    /// Breaks ties in favour of `walk`. On open floor countless points are optimal, and without
    /// this each cut would only send the solution to the next.
    pub fn perturb_towards(&mut self, walk: &[Edge]) {
        let columns = izip!(&self.costs, &self.perturbations, self.point_of(walk));
        let costs = columns.map(|(&cost, &perturbation, used)| {
            cost as f64 / self.unit as f64 + if used > 0.5 { perturbation } else { -perturbation }
        });
        self.lp.set_costs(costs.collect());
    }

    /// Random numbers that follow from the seed, and differ with the `occasion`.
    pub fn random(&self, occasion: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ occasion)
    }

    /// The value of a column that is fixed for good, from its integer bounds.
    pub fn root_value(&self, column: Variable) -> Result<Option<i32>> {
        let ([least, most], is_fixed) = (self.lp.bounds(column), self.is_fixed_at_root[column]);
        invariant!(!is_fixed || least == most, "column {column} counts as fixed, but is free");
        Ok(is_fixed.then_some(least))
    }

    pub fn substitute_root_values(&self, cut: &mut Cut) -> Result<()> {
        for &(column, factor) in &cut.terms {
            cut.least -= factor * self.root_value(column as usize)?.unwrap_or(0);
        }
        cut.terms.retain(|&(column, _)| !self.is_fixed_at_root[column as usize]);
        Ok(())
    }

    pub fn usage(&self, edge: Edge) -> f64 {
        self.lp.values()[edge.index()].clamp(0.0, 1.0)
    }

    pub fn visits(&self, vertex: Vertex) -> f64 {
        self.lp.values()[visit_column(self.graph, vertex) as usize]
    }

    pub fn is_fractional(&self, column: Variable) -> bool {
        (INTEGRALITY_TOLERANCE..1.0 - INTEGRALITY_TOLERANCE).contains(&self.lp.values()[column])
    }

    /// Whether a column may still take either value.
    pub fn is_free(&self, column: Variable) -> bool {
        self.lp.bounds(column) == [0, 1]
    }

    /// The terms of each cut, with its dual.
    pub fn cuts(&self) -> impl Iterator<Item = (&Terms, &f64)> {
        self.lp.rows().iter().zip(self.lp.duals()).skip(self.given_rows)
    }

    /// The vertex of a column, or an end of its edge.
    pub fn vertex_at(&self, column: Variable) -> Vertex {
        match column.checked_sub(self.graph.edge_count()) {
            Some(vertex) => Vertex::new(vertex),
            None => self.graph.ends(Edge::new(column))[0],
        }
    }

    pub fn is_integral(&self) -> bool {
        !(0..self.lp.column_count()).any(|column| self.is_fractional(column))
    }

    /// The value of each column for `walk`.
    pub fn point_of(&self, walk: &[Edge]) -> Vec<f64> {
        let mut values = vec![0.0; self.lp.column_count()];
        for &edge in walk {
            let visits = self.graph.ends(edge).map(|end| visit_column(self.graph, end) as usize);
            visits.into_iter().chain([edge.index()]).for_each(|column| values[column] = 1.0);
        }
        values
    }

    /// The vertices at which a walk with these `values` breaks complementary slackness. By duality,
    /// what it loses there adds up to the whole gap.
    pub fn slackness_violations(&self, values: &[f64]) -> Vec<Vertex> {
        let lp = &self.lp;
        let loses = |variable: Variable, value: f64| {
            ((value - lp.values()[variable]) * lp.reduced_costs()[variable]).abs() > LEAST_LOSS
        };
        let mut columns: Vec<_> = (0..values.len()).filter(|&at| loses(at, values[at])).collect();
        for (row, terms) in lp.rows().iter().enumerate().skip(self.given_rows) {
            if loses(values.len() + row, lp::sum(terms, values)) {
                let differs = |&at: &usize| (values[at] - lp.values()[at]).abs() > LEAST_LOSS;
                columns.extend(terms.iter().map(|&(at, _)| at as usize).filter(differs));
            }
        }
        columns.into_iter().map(|column| self.vertex_at(column)).collect()
    }

    pub fn is_violated(&self, cut: &Cut) -> bool {
        cut.sum(self.lp.values()) < f64::from(cut.least) - LEAST_VIOLATION
    }

    /// Reports a certificate of the current rows.
    pub fn note_bound(&mut self, certificate: &Certificate) {
        let (given, cuts) = certificate.duals.split_at(self.given_rows);
        let cuts = self.rows[given.len()..].iter().map(|row| row.number).zip(cuts.iter().copied());
        let scale = certificate.scale;
        self.journal.note(|| {
            Inference::Bound(Duals { scale, given: given.to_vec(), cuts: cuts.collect() })
        });
    }

    /// Adds `cuts`, and drops aged ones.
    pub fn add(&mut self, mut cuts: Vec<Cut>) {
        self.drop_aged_rows();
        cuts.iter_mut().for_each(|cut| cut.terms.sort_unstable());
        let present: FxHashSet<&Terms> = self.cuts().map(|(terms, _)| terms).collect();
        cuts.retain(|cut| self.is_violated(cut) || !present.contains(&cut.terms));
        cuts.sort_unstable();
        cuts.dedup_by(|a, b| (&a.terms, a.least, a.step) == (&b.terms, b.least, b.step));
        cuts.into_iter().for_each(|cut| self.add_row(cut));
    }

    fn add_row(&mut self, cut: Cut) {
        self.journal.note(|| Inference::Cut(cut.clone()));
        self.rows.push(Row { step: cut.step, number: self.cuts_added, age: 0 });
        self.cuts_added += 1;
        let Cut { terms, least, .. } = cut;
        let most: i32 = terms.iter().map(|&(_, factor)| factor.max(0)).sum();
        self.lp.add_row(terms, [least, most.max(least)]);
    }

    fn drop_aged_rows(&mut self) {
        let first = self.lp.column_count();
        for (row, Row { age, .. }) in self.rows.iter_mut().enumerate().skip(self.root_rows) {
            *age = if self.lp.is_basic(first + row) { *age + 1 } else { 0 };
        }
        let kept: Vec<_> = self.rows.iter().map(|row| row.age < self.params.most_cut_age).collect();
        if kept.contains(&false) {
            self.lp.retain_rows(&kept);
            self.rows.retain(|row| row.age < self.params.most_cut_age);
        }
    }
}

pub(super) fn visit_column(graph: &Graph, vertex: Vertex) -> u32 {
    (graph.edge_count() + vertex.index()) as u32
}
