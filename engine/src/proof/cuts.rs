//! Derives the cuts of branch and cut, each when a bound first rests on it.
//!
//! A cut's [`Origin`] gives it with a bound that is too low by less than its step, and a
//! [`Congruence`] rounds that up. The arithmetic is done here too, so a false cut is an error.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::congruence::Congruence;
use super::presolve::BlockRows;
use super::sum::{ConstraintId, Sum};
use super::writer::Writer;
use crate::branch_and_cut::{Cut, Origin};
use crate::graph::Vertex;
use crate::halt::{Result, invariant};
use crate::lp::Variable;

pub(super) struct Cuts<'a> {
    rows: &'a BlockRows<'a>,
    entries: Vec<Entry>,
    fixings: Vec<Option<RootFixing>>,
    /// Roughly what `entries` holds.
    pub bytes: u64,
}

struct Entry {
    cut: Cut,
    id: Option<ConstraintId>,
}

#[derive(Clone, Copy)]
struct RootFixing {
    value: i64,
    unit: ConstraintId,
    /// The number of the first cut that could rely on it.
    since: usize,
}

/// A sum on its way to cut `number`, and the inequality that it comes to.
struct Derivation<'a> {
    cuts: &'a Cuts<'a>,
    number: usize,
    sum: Sum,
    terms: FxHashMap<Variable, i64>,
    least: i64,
}

impl<'a> Cuts<'a> {
    pub fn new(rows: &'a BlockRows) -> Self {
        let columns = rows.block.graph.edge_count() + rows.block.graph.vertex_count();
        Self { rows, entries: Vec::new(), fixings: vec![None; columns], bytes: 0 }
    }

    pub fn push(&mut self, cut: Cut) {
        let origin = match &cut.origin {
            Origin::Subtour { set, .. } => 4 * set.len(),
            Origin::Parity | Origin::Requirement => 0,
            Origin::Gomory { multiples, .. } => 16 * multiples.len(),
        };
        self.bytes += (2 * size_of::<Entry>() + 8 * cut.terms.len() + origin) as u64;
        self.entries.push(Entry { cut, id: None });
    }

    /// Derives a fixing that unit propagation already makes.
    pub fn fix(&mut self, column: Variable, value: i32, out: &mut Writer) -> Result<()> {
        let unit = out.clause([self.rows.column(column).being(value == 1)])?;
        self.fixings[column] =
            Some(RootFixing { value: value.into(), unit, since: self.entries.len() });
        Ok(())
    }

    /// The constraint of a cut. It is derived now if need be, after those that it rests on.
    pub fn id(&mut self, number: usize, out: &mut Writer) -> Result<ConstraintId> {
        let mut pending = Vec::new();
        loop {
            let next = pending.last().copied().unwrap_or(number);
            let mut parents = self.parents(next).iter().map(|&(parent, _)| parent);
            if let Some(id) = self.entries[next].id {
                if pending.pop().is_none() {
                    return Ok(id);
                }
            } else if let Some(parent) = parents.find(|&parent| self.entries[parent].id.is_none()) {
                pending.push(parent);
            } else {
                self.entries[next].id = Some(self.derive(next, out)?);
            }
        }
    }

    fn parents(&self, number: usize) -> &[(usize, i64)] {
        match &self.entries[number].cut.origin {
            Origin::Gomory { multiples, .. } => multiples,
            _ => &[],
        }
    }

    fn derive(&self, number: usize, out: &mut Writer) -> Result<ConstraintId> {
        let cut = &self.entries[number].cut;
        let (sum, terms) = (Sum::default(), FxHashMap::default());
        let mut derivation = Derivation { cuts: self, number, sum, terms, least: 0 };
        let mut divisor = 1;
        match &cut.origin {
            Origin::Subtour { set, member, within } => {
                derivation.enter(set, *member, out)?;
                within.iter().for_each(|&vertex| derivation.add_degree(vertex, -1));
                divisor += i64::from(!within.is_empty());
            }
            Origin::Requirement => {
                return out
                    .clause(cut.terms.iter().map(|&(edge, _)| !self.rows.column(edge as usize)));
            }
            Origin::Parity => {}
            Origin::Gomory { multiples, divisor: own } => {
                multiples.iter().for_each(|&(parent, factor)| derivation.add_cut(parent, factor));
                divisor = *own;
            }
        }
        derivation.weaken_to(cut, divisor);
        derivation.divide(divisor)?;
        if derivation.least < cut.least.into() {
            derivation.round_up(cut)?;
        }
        invariant!(derivation.least >= cut.least.into(), "a cut does not follow: {cut:?}");
        out.sum(&derivation.sum)
    }
}

impl Derivation<'_> {
    fn fixing(&self, column: Variable) -> Option<RootFixing> {
        self.cuts.fixings[column].filter(|fixing| fixing.since <= self.number)
    }

    fn add_term(&mut self, column: Variable, factor: i64) {
        *self.terms.entry(column).or_default() += factor;
    }

    /// Adds that an edge into `set` is used if `visited`, a member of it, is visited.
    fn enter(&mut self, set: &[Vertex], visited: Vertex, out: &mut Writer) -> Result<()> {
        let rows = self.cuts.rows;
        let (graph, members) = (&rows.block.graph, set.iter().collect::<FxHashSet<_>>());
        let links = set.iter().flat_map(|&member| graph.links(member));
        let around = links.filter(|(_, next)| !members.contains(next)).collect_vec();
        let ways_in = around.iter().map(|(edge, _)| rows.column(edge.index()));
        self.sum.add(1, rows.subtour(set, ways_in.chain([!rows.visit(visited)]).collect(), out)?);
        around.iter().for_each(|(edge, _)| self.add_term(edge.index(), 1));
        self.add_term(graph.edge_count() + visited.index(), -1);
        Ok(())
    }

    fn add_cut(&mut self, number: usize, factor: i64) {
        let Entry { cut, id } = &self.cuts.entries[number];
        self.sum.add(factor.into(), id.expect("parents are derived first"));
        self.least += factor * i64::from(cut.least);
        cut.terms.iter().for_each(|&(at, own)| self.add_term(at as usize, factor * i64::from(own)));
    }

    fn add_degree(&mut self, vertex: Vertex, factor: i64) {
        let rows = self.cuts.rows;
        let graph = &rows.block.graph;
        self.sum.add_equation(factor.into(), rows.degrees[vertex]);
        graph.incident(vertex).iter().for_each(|edge| self.add_term(edge.index(), factor));
        if graph.is_terminal(vertex) {
            self.least += factor;
        } else {
            self.add_term(graph.edge_count() + vertex.index(), -2 * factor);
        }
    }

    /// Adds `factor` times a column, by its bounds or, at no loss, by its fixing.
    fn add_column(&mut self, column: Variable, factor: i64) {
        let worst = i64::from(factor < 0);
        match self.fixing(column).filter(|fixing| fixing.value != worst) {
            Some(fixing) => {
                self.sum.add(factor.abs().into(), fixing.unit);
                self.least += factor * fixing.value;
            }
            None => {
                self.sum.add(factor.abs().into(), self.cuts.rows.column(column).being(factor > 0));
                self.least += factor * worst;
            }
        }
        self.add_term(column, factor);
    }

    /// Makes the terms `scale` times those of `cut`.
    fn weaken_to(&mut self, cut: &Cut, scale: i64) {
        let mut missing: FxHashMap<_, _> =
            self.terms.iter().map(|(&at, &has)| (at, -has)).collect();
        for &(column, factor) in &cut.terms {
            *missing.entry(column as usize).or_default() += scale * i64::from(factor);
        }
        missing.into_iter().for_each(|(column, factor)| self.add_column(column, factor));
        self.terms.retain(|_, factor| *factor != 0);
    }

    fn divide(&mut self, divisor: i64) -> Result<()> {
        let cut = &self.cuts.entries[self.number].cut;
        let is_exact = self.terms.values().all(|factor| factor % divisor == 0);
        invariant!(is_exact, "a cut does not move in steps: {cut:?}");
        self.terms.values_mut().for_each(|factor| *factor /= divisor);
        self.least = -(-self.least).div_euclid(divisor);
        self.sum = std::mem::take(&mut self.sum).over(divisor.into());
        Ok(())
    }

    fn multiply(&mut self, factor: i64) {
        self.terms.values_mut().for_each(|own| *own *= factor);
        self.least *= factor;
        self.sum = Sum::default().plus(factor.into(), std::mem::take(&mut self.sum));
    }

    /// Raises the bound on the terms of `cut` to the next step.
    fn round_up(&mut self, cut: &Cut) -> Result<()> {
        let congruence = Congruence {
            graph: &self.cuts.rows.block.graph,
            terms: self.terms.clone(),
            residue: cut.least.into(),
            step: cut.step.into(),
            value_of: |column| self.fixing(column).map(|fixing| fixing.value),
        };
        let (multiples, modulus) = (congruence.multiples(), 2 * i64::from(cut.step));
        self.multiply(2);
        multiples.iter().for_each(|&(vertex, factor)| self.add_degree(vertex, factor));
        let is_fixed = |&(&column, _): &(&Variable, &i64)| self.fixing(column).is_some();
        let fixed: Vec<_> =
            self.terms.iter().filter(is_fixed).map(|(&at, &has)| (at, has)).collect();
        fixed.into_iter().for_each(|(column, has)| self.add_column(column, -has));
        self.divide(modulus)?;
        self.multiply(modulus);
        multiples.iter().for_each(|&(vertex, factor)| self.add_degree(vertex, -factor));
        self.weaken_to(cut, 2);
        self.divide(2)
    }
}
