//! Pairwise: a clause against each pair. It needs no new variable, but is quadratic.

use std::io;

use super::AtMostOne;
use crate::cnf::{Builder, Lit, Size};

pub(crate) const PAIRWISE: AtMostOne = AtMostOne { name: "pairwise", emit, size };

fn emit(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    for (index, &later) in lits.iter().enumerate() {
        lits[..index].iter().try_for_each(|&earlier| cnf.clause(&[!earlier, !later]))?;
    }
    Ok(())
}

fn size(count: u64) -> Size {
    Size::new(0, count * count.saturating_sub(1) / 2)
}
