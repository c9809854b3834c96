//! Ladder, or sequential counter: a new variable after each literal says "one so far is true", and
//! forbids the next literal.

use std::io;

use super::AtMostOne;
use crate::cnf::{Builder, Lit, Size};

pub(super) const LADDER: AtMostOne = AtMostOne { name: "ladder", emit, size };

fn emit(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    let mut seen = lits[0];
    for &lit in &lits[1..lits.len() - 1] {
        let seen_now = cnf.variable();
        cnf.clause(&[!seen, !lit])?;
        cnf.clause(&[!seen, seen_now])?;
        cnf.clause(&[!lit, seen_now])?;
        seen = seen_now;
    }
    cnf.clause(&[!seen, !lits[lits.len() - 1]])
}

fn size(count: u64) -> Size {
    Size::new(count - 2, 3 * count - 5)
}
