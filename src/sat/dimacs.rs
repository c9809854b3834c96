//! Writes clauses as DIMACS CNF or as WCNF.
//!
//! Strict solvers want every comment before the header and the header's counts exact, so the
//! clauses are made twice, once to count them, and never held.

use std::io::{self, Write};

use super::encoded::Encoded;
use super::instance::Instance;

pub(super) fn write_cnf(instance: &dyn Instance, out: &mut impl Write) -> io::Result<()> {
    let size = instance.size();
    writeln!(out, "p cnf {} {}", size.variables, size.clauses)?;
    instance.emit(&mut |clause| write_clause(out, clause.iter().map(|lit| lit.to_dimacs())))
}

/// The formula of a proof, with its legend. If it is trivially false, a comment says so.
pub(super) fn write_refuted_cnf(instance: &dyn Instance, out: &mut impl Write) -> io::Result<()> {
    instance.write_legend(out)?;
    if let Some(why) = instance.contradiction() {
        writeln!(out, "c trivially false: {why}")?;
    }
    write_cnf(instance, out)
}

/// The format of the MaxSAT Evaluation since 2022: no header, and `h` before a hard clause.
pub(super) fn write_wcnf(encoded: &Encoded, out: &mut impl Write) -> io::Result<()> {
    encoded.emit(&mut |clause| {
        out.write_all(b"h ")?;
        write_clause(out, clause.iter().map(|lit| lit.to_dimacs()))
    })?;
    let soft = encoded.formula.soft_clauses();
    soft.iter().try_for_each(|(weight, lit)| writeln!(out, "{weight} {} 0", lit.to_dimacs()))
}

/// Writes a line of DIMACS or of text DRAT.
#[inline]
pub(super) fn write_clause(
    out: &mut impl Write,
    literals: impl Iterator<Item = i32>,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for literal in literals {
        out.write_all(digits.format(literal).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}
