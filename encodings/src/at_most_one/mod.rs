//! Ways to say that at most one of some literals is true, one to a file.

mod bimander;
mod bitwise;
mod commander;
mod ladder;
mod pairwise;
mod product;

use std::io;

pub(crate) use bimander::BIMANDER;
pub(crate) use pairwise::PAIRWISE;

use crate::cnf::{Builder, Lit, Size};
use crate::graph::LOW_DEGREE;

/// A way to write "at most one of these literals is true" as clauses.
#[derive(Clone, Copy, derive_more::Debug)]
#[debug("{name}")]
pub struct AtMostOne {
    name: &'static str,
    /// Both functions take three literals or more.
    emit: fn(&mut Builder, &[Lit]) -> io::Result<()>,
    size: fn(u64) -> Size,
}

impl AtMostOne {
    /// Every such encoding: `pairwise`, `ladder`, `commander`, `bimander`, `bitwise`, `product`.
    pub const ALL: &[Self] = &[
        PAIRWISE,
        ladder::LADDER,
        commander::COMMANDER,
        BIMANDER,
        bitwise::BITWISE,
        product::PRODUCT,
    ];

    /// Its name, such as `ladder`.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn emit(self, cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
        (self.for_count(lits.len() as u64).emit)(cnf, lits)
    }

    /// The exact size for `count` literals.
    pub(crate) fn size(self, count: u64) -> Size {
        (self.for_count(count).size)(count)
    }

    /// The encoding for the edges of a vertex. `pairwise` gives way to `ladder` at a high degree,
    /// so that a formula stays linear in the graph.
    pub(crate) fn for_degree(self, degree: usize) -> Self {
        if self.name == PAIRWISE.name && degree > LOW_DEGREE { ladder::LADDER } else { self }
    }

    /// Two literals need one clause, which no helper variable can improve on.
    fn for_count(self, count: u64) -> Self {
        if count <= 2 { PAIRWISE } else { self }
    }
}

#[cfg(test)]
mod tests {
    use varisat::{ExtendFormula, Solver};

    use super::*;

    #[test]
    fn each_allows_none_or_one_and_no_pair_at_the_size_it_states() {
        let convert = |lit: &Lit| varisat::Lit::from_dimacs(lit.to_dimacs() as isize);
        for (encoding, count) in AtMostOne::ALL.iter().flat_map(|e| (0..40).map(move |n| (e, n))) {
            let mut solver = Solver::new();
            let mut load = |clause: &[Lit]| {
                solver.add_clause(&clause.iter().map(convert).collect::<Vec<_>>());
                Ok(())
            };
            let lits: Vec<_> = (0..count).map(Lit::variable).collect();
            let mut cnf = Builder::new(&mut load, count);
            cnf.begin("at most one");
            encoding.emit(&mut cnf, &lits).unwrap();
            assert_eq!(cnf.finish()[0].1, encoding.size(count as u64), "{encoding:?} {count}");

            // The index `count` stands for no literal.
            for (first, second) in (0..=count).flat_map(|a| (0..=a).map(move |b| (a, b))) {
                let signed = |index| match index == first || index == second {
                    true => convert(&lits[index]),
                    false => !convert(&lits[index]),
                };
                solver.assume(&(0..count).map(signed).collect::<Vec<_>>());
                let is_allowed = first == second || first == count;
                assert_eq!(solver.solve().unwrap(), is_allowed, "{encoding:?} {count}");
            }
        }
    }
}
