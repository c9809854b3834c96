//! Writes a [`Model`] as OPB, with the header fields of the Pseudo-Boolean Competition of 2024.
//!
//! RoundingSat needs `#equal=` on the first line to log a proof, and reads that line in pairs of
//! words. clasp 3.3 fails on anything after `#constraint=` but a comment. So two stars come between.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Goal, Model};
use crate::proof::sum::{Literal, Term};
use crate::sat::Lit;

impl Model {
    /// Writes the file. `comments` may add lines after the header.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write<W: Write>(
        &self,
        out: &mut W,
        comments: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let (variables, rows, equations) = (self.variables(), self.rows(), self.equations());
        let bits = self.heaviest_row().ilog2() + 1;
        write!(out, "* #variable= {variables} #constraint= {rows} ")?;
        writeln!(out, "* * #equal= {equations} intsize= {bits}")?;
        comments(out)?;
        let moves = self.graph.edges().map(|edge| (1, self.edge(edge)));
        if let Goal::Longest { shift, .. } = self.goal {
            out.write_all(b"min: ")?;
            let constant = (shift > 0).then_some((shift as i64, self.visit(self.graph.start)));
            let weights =
                self.graph.edges().map(|edge| (-self.graph.weight(edge), self.edge(edge)));
            write_row(out, weights.chain(constant), "")?;
        }
        self.write_degrees(out)?;
        self.write_flows(out)?;
        self.write_rules(out)?;
        match self.goal {
            Goal::Length(length) => write_row(out, moves, &format!("= {length} ")),
            Goal::Longest { least: ..=1, .. } => Ok(()),
            Goal::Longest { least, .. } => write_row(out, moves, &format!(">= {least} ")),
        }
    }

    fn write_degrees(&self, out: &mut impl Write) -> io::Result<()> {
        let graph = &self.graph;
        for vertex in graph.vertices() {
            let edges = graph.incident(vertex).iter().map(|&edge| (1, self.edge(edge)));
            if graph.is_terminal(vertex) {
                write_row(out, edges, "= 1 ")?;
            } else {
                write_row(out, edges.chain([(-2, self.visit(vertex))]), "= 0 ")?;
            }
        }
        let ends = [graph.start, graph.door];
        ends.into_iter().try_for_each(|end| write_row(out, [(1, self.visit(end))], ">= 1 "))
    }

    fn write_flows(&self, out: &mut impl Write) -> io::Result<()> {
        let graph = &self.graph;
        for edge in graph.edges() {
            let [one, other] = graph.ends(edge);
            for from in [one.min(other), one.max(other)] {
                let room = std::iter::once((self.max_flow(), self.edge(edge)));
                write_row(out, room.chain(self.flow(-1, edge, from)), ">= 0 ")?;
            }
        }
        graph.vertices().filter(|&vertex| vertex != graph.start).try_for_each(|vertex| {
            let net = |(edge, next)| self.flow(1, edge, next).chain(self.flow(-1, edge, vertex));
            let terms = graph.links(vertex).flat_map(net).chain([(-1, self.visit(vertex))]);
            write_row(out, terms, ">= 0 ")
        })
    }

    fn write_rules(&self, out: &mut impl Write) -> io::Result<()> {
        for (row, (sign, end)) in self.side_rows.iter().cartesian_product([(1, 0), (-1, 1)]) {
            let terms = row.terms.iter().map(|&(edge, it)| ((sign * it).into(), self.edge(edge)));
            write_row(out, terms, &format!(">= {} ", sign * row.range[end]))?;
        }
        // Not every solver reads a negated variable, so that is written as 1 less the variable.
        self.rules.clauses.iter().try_for_each(|clause| {
            let least = 1 - clause.iter().filter(|lit| !lit.is_positive()).count() as i64;
            let term = |&lit: &Lit| (if lit.is_positive() { 1 } else { -1 }, self.literal(lit));
            write_row(out, clause.iter().map(term), &format!(">= {least} "))
        })
    }

    /// M, which is at least the number of vertices.
    fn max_flow(&self) -> i64 {
        (1 << self.bits()) - 1
    }

    /// The greatest sum of the absolute values of the numbers in one row, or in the objective.
    fn heaviest_row(&self) -> u128 {
        let balanced = self.graph.vertices().filter(|&vertex| vertex != self.graph.start);
        let widest = balanced.map(|vertex| self.graph.degree(vertex)).max().unwrap_or(0);
        let constant = match self.goal {
            Goal::Length(length) => length,
            Goal::Longest { least: ..=1, shift } => shift,
            Goal::Longest { least, shift } => least.max(shift),
        };
        let balance = widest as u128 * 2 * self.max_flow() as u128 + 1;
        let weight =
            |edge| if let Goal::Length(_) = self.goal { 1 } else { self.graph.weight(edge) };
        let weights = self.graph.edges().map(|edge| u128::from(weight(edge).unsigned_abs()));
        let rules = self.side_rows.iter().map(|row| row.terms.len() as u128 + row.range[1] as u128);
        let weights = weights.sum::<u128>() + u128::from(constant);
        // An end's row has two ones, and a label's clause five.
        let clause = if self.graph.is_plain() { 2 } else { 5 };
        rules.chain([balance, weights]).fold(clause, u128::max)
    }
}

/// The format has no empty sum, so that is written as `0 x1`.
fn write_row(
    out: &mut impl Write,
    terms: impl IntoIterator<Item = Term>,
    bound: &str,
) -> io::Result<()> {
    let (mut terms, mut digits) = (terms.into_iter(), itoa::Buffer::new());
    let first = terms.next().unwrap_or((0, Literal::variable(1)));
    for (weight, variable) in std::iter::once(first).chain(terms) {
        out.write_all(if weight < 0 { b"-" } else { b"+" })?;
        out.write_all(digits.format(weight.abs()).as_bytes())?;
        out.write_all(b" x")?;
        out.write_all(digits.format(variable.number).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(bound.as_bytes())?;
    out.write_all(b";\n")
}
