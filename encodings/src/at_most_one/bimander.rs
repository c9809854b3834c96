//! Bimander: groups of two, with a clause against each pair, and bitwise among the groups.

use std::io;

use super::{AtMostOne, PAIRWISE, bitwise};
use crate::cnf::{Builder, Lit, Size};

pub(crate) const BIMANDER: AtMostOne = AtMostOne { name: "bimander", emit, size };

fn emit(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    lits.chunks(2).try_for_each(|pair| PAIRWISE.emit(cnf, pair))?;
    bitwise::emit_groups(cnf, lits, 2)
}

fn size(count: u64) -> Size {
    Size::new(0, count / 2) + bitwise::size_of_groups(count, 2)
}
