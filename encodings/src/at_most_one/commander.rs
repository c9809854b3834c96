//! Commander: groups of three, pairwise within each. A new variable is true when one of its group
//! is, and at most one of those is true, in the same way.

use std::io;

use super::{AtMostOne, PAIRWISE};
use crate::cnf::{Builder, Lit, Size};

pub(super) const COMMANDER: AtMostOne = AtMostOne { name: "commander", emit, size };

const GROUP: usize = 3;

fn emit(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    if lits.len() <= GROUP {
        return PAIRWISE.emit(cnf, lits);
    }
    let commanders = cnf.variables(lits.len().div_ceil(GROUP));
    for (group, &commander) in lits.chunks(GROUP).zip(&commanders) {
        PAIRWISE.emit(cnf, group)?;
        group.iter().try_for_each(|&lit| cnf.clause(&[!lit, commander]))?;
        cnf.clause(&[group, &[!commander]].concat())?;
    }
    emit(cnf, &commanders)
}

fn size(count: u64) -> Size {
    let group = GROUP as u64;
    if count <= group {
        return PAIRWISE.size(count);
    }
    let commanders = count.div_ceil(group);
    let pairs = count / group * PAIRWISE.size(group).clauses;
    Size::new(commanders, pairs + count + commanders)
        + PAIRWISE.size(count % group)
        + size(commanders)
}
