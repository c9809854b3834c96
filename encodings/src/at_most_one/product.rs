//! Product: the literals fill a square, and a true one selects its row and its column. At most one
//! row and one column are selected, in the same way. It has the fewest clauses.

use std::io;

use super::{AtMostOne, PAIRWISE};
use crate::cnf::{Builder, Lit, Size};

pub(super) const PRODUCT: AtMostOne = AtMostOne { name: "product", emit, size };

/// Up to here, pairwise has fewer clauses.
const FEW: u64 = 6;

fn rows_and_columns(count: u64) -> [u64; 2] {
    [count.isqrt(), count.div_ceil(count.isqrt())]
}

fn emit(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    if lits.len() as u64 <= FEW {
        return PAIRWISE.emit(cnf, lits);
    }
    let [rows, columns] = rows_and_columns(lits.len() as u64).map(|n| cnf.variables(n as usize));
    for (line, &row) in lits.chunks(columns.len()).zip(&rows) {
        for (&lit, &column) in line.iter().zip(&columns) {
            cnf.clause(&[!lit, row])?;
            cnf.clause(&[!lit, column])?;
        }
    }
    emit(cnf, &rows)?;
    emit(cnf, &columns)
}

fn size(count: u64) -> Size {
    if count <= FEW {
        return PAIRWISE.size(count);
    }
    let [rows, columns] = rows_and_columns(count);
    Size::new(rows + columns, 2 * count) + size(rows) + size(columns)
}
