//! The degree clauses: the path takes one corridor at an end of a component, two at a junction
//! that it visits, and none at any other.

use std::io;

use super::component::Component;
use super::totalizer::{Span, Term, Tree, Unary};
use crate::at_most_one::AtMostOne;
use crate::cnf::{Bit, Builder, Lit, Size};
use crate::graph::LOW_DEGREE;

/// About what [`count_two`] spends on each corridor.
const COUNTER: Size = Size::new(2, 10);

pub(super) fn emit(cnf: &mut Builder, component: &Component, amo: AtMostOne) -> io::Result<()> {
    let mut lits = Vec::new();
    for junction in component.graph.vertices() {
        lits.clear();
        lits.extend(component.graph.incident(junction).iter().map(|&way| component.takes(way)));
        match component.visits(junction) {
            Bit::Known(_) => {
                cnf.clause(&lits)?;
                amo.for_degree(lits.len()).emit(cnf, &lits)?;
            }
            Bit::Open(visited) if lits.len() <= LOW_DEGREE => spell_two(cnf, &mut lits, visited)?,
            Bit::Open(visited) => count_two(cnf, &lits, visited)?,
        }
    }
    Ok(())
}

/// Two of `lits` hold if `visited` does, and else none. It needs no new variable, but a clause for
/// each triple.
fn spell_two(cnf: &mut Builder, lits: &mut [Lit], visited: Lit) -> io::Result<()> {
    if lits.is_empty() {
        cnf.clause(&[!visited])?;
    }
    for index in 0..lits.len() {
        // At least two: whichever one is set aside, another is taken.
        let taken = std::mem::replace(&mut lits[index], !visited);
        cnf.clause(lits)?;
        lits[index] = taken;
        cnf.clause(&[!taken, visited])?;
        for second in 0..index {
            for &third in &lits[..second] {
                cnf.clause(&[!taken, !lits[second], !third])?;
            }
        }
    }
    Ok(())
}

/// As [`spell_two`], with a totalizer that counts to two, whose size is linear.
fn count_two(cnf: &mut Builder, lits: &[Lit], visited: Lit) -> io::Result<()> {
    let terms = lits.iter().map(|&lit| Term { bit: Bit::Open(lit), weight: 1 });
    let leaves = terms.map(|term| (Unary::of(term), Span::of(term)));
    let taken = Tree::balanced(lits.len()).add(cnf, leaves, Span::new(0, 2, 1))?;
    taken.equate(cnf, &Unary::of(Term { bit: Bit::Open(visited), weight: 2 }))
}

/// The size of the degree clauses, with the component's own variables.
pub(super) fn estimate(component: &Component, amo: AtMostOne) -> Size {
    let junctions = component.graph.vertices().map(|junction| {
        let degree = component.graph.degree(junction);
        let n = degree as u64;
        if component.graph.is_terminal(junction) {
            amo.for_degree(degree).size(n) + Size::new(0, 1)
        } else if degree <= LOW_DEGREE {
            Size::new(0, 2 * n + n * n.saturating_sub(1) * n.saturating_sub(2) / 6)
        } else {
            Size::new(n * COUNTER.variables, n * COUNTER.clauses)
        }
    });
    Size::new(component.variables() as u64, 0) + junctions.sum()
}
