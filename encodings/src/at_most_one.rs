//! Ways to say that at most one of some literals is true.

use std::io;

use strum::{IntoStaticStr, VariantArray};

use crate::cnf::{Builder, Lit, Size, spell};
use crate::graph::LOW_DEGREE;

/// The literals under one commander.
const GROUP: u64 = 3;

/// A way to write "at most one of these literals is true" as clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum AtMostOne {
    /// A clause against each pair. It needs no new variable, but is quadratic.
    Pairwise,
    /// The sequential counter: a new variable after each literal says "one so far is true", and
    /// forbids the next literal.
    Ladder,
    /// Groups of three, pairwise within each. A new variable is true when one of its group is, and
    /// at most one of those is true, in the same way.
    Commander,
    /// Groups of two, with a clause against each pair, and bitwise among the groups.
    Bimander,
    /// A true literal writes its index in binary into a register of new variables, which cannot
    /// hold two.
    Bitwise,
    /// The literals fill a square, and a true one selects its row and its column. At most one row
    /// and one column are selected, in the same way. It has the fewest clauses.
    Product,
}

impl AtMostOne {
    /// Every such encoding: `pairwise`, `ladder`, `commander`, `bimander`, `bitwise`, `product`.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name, such as `ladder`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn emit(self, cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
        match self.for_count(lits.len() as u64) {
            Self::Pairwise => pairwise(cnf, lits),
            Self::Ladder => ladder(cnf, lits),
            Self::Commander => commander(cnf, lits),
            Self::Bimander => {
                lits.chunks(2).try_for_each(|pair| pairwise(cnf, pair))?;
                bitwise(cnf, lits, 2)
            }
            Self::Bitwise => bitwise(cnf, lits, 1),
            Self::Product => product(cnf, lits),
        }
    }

    /// The exact size for `count` literals.
    pub(crate) fn size(self, count: u64) -> Size {
        let pairs = |count: u64| count * count.saturating_sub(1) / 2;
        match self.for_count(count) {
            Self::Pairwise => Size::new(0, pairs(count)),
            Self::Ladder => Size::new(count - 2, 3 * count - 5),
            Self::Commander => {
                let commanders = count.div_ceil(GROUP);
                let within = count / GROUP * pairs(GROUP) + pairs(count % GROUP);
                Size::new(commanders, within + count + commanders) + self.size(commanders)
            }
            Self::Bimander => Size::new(0, count / 2) + bitwise_size(count, 2),
            Self::Bitwise => bitwise_size(count, 1),
            Self::Product => {
                let [rows, columns] = rows_and_columns(count);
                Size::new(rows + columns, 2 * count) + self.size(rows) + self.size(columns)
            }
        }
    }

    /// The encoding for the edges of a vertex. `pairwise` gives way to `ladder` at a high degree,
    /// so that a formula stays linear in the graph.
    pub(crate) fn for_degree(self, degree: usize) -> Self {
        if self == Self::Pairwise && degree > LOW_DEGREE { Self::Ladder } else { self }
    }

    /// For a few literals pairwise has the fewest clauses. Two need one, which no helper variable
    /// can improve on.
    fn for_count(self, count: u64) -> Self {
        let few = match self {
            Self::Commander => GROUP,
            Self::Product => 6,
            _ => 2,
        };
        if count <= few { Self::Pairwise } else { self }
    }
}

fn pairwise(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    for (index, &later) in lits.iter().enumerate() {
        lits[..index].iter().try_for_each(|&earlier| cnf.clause(&[!earlier, !later]))?;
    }
    Ok(())
}

/// For three literals or more, which [`AtMostOne::for_count`] sees to.
fn ladder(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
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

fn commander(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    let groups = lits.chunks(GROUP as usize);
    let commanders = cnf.variables(groups.len());
    for (group, &commander) in groups.zip(&commanders) {
        pairwise(cnf, group)?;
        group.iter().try_for_each(|&lit| cnf.clause(&[!lit, commander]))?;
        cnf.clause(&[group, &[!commander]].concat())?;
    }
    AtMostOne::Commander.emit(cnf, &commanders)
}

/// At most one run of `group` literals has any that are true.
fn bitwise(cnf: &mut Builder, lits: &[Lit], group: u64) -> io::Result<()> {
    let register = cnf.variables(bitwise_size(lits.len() as u64, group).variables as usize);
    for (index, &lit) in (0..).zip(lits) {
        spell(&register, index / group).try_for_each(|bit| cnf.clause(&[!lit, bit]))?;
    }
    Ok(())
}

fn bitwise_size(count: u64, group: u64) -> Size {
    let bits = u64::from(count.div_ceil(group).next_power_of_two().ilog2());
    Size::new(bits, count * bits)
}

fn product(cnf: &mut Builder, lits: &[Lit]) -> io::Result<()> {
    let [rows, columns] = rows_and_columns(lits.len() as u64).map(|n| cnf.variables(n as usize));
    for (line, &row) in lits.chunks(columns.len()).zip(&rows) {
        for (&lit, &column) in line.iter().zip(&columns) {
            cnf.clause(&[!lit, row])?;
            cnf.clause(&[!lit, column])?;
        }
    }
    AtMostOne::Product.emit(cnf, &rows)?;
    AtMostOne::Product.emit(cnf, &columns)
}

fn rows_and_columns(count: u64) -> [u64; 2] {
    [count.isqrt(), count.div_ceil(count.isqrt())]
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::cnf::tests::satisfiability;

    #[test]
    fn each_allows_none_or_one_and_no_pair_at_the_size_it_states() {
        for (encoding, count) in AtMostOne::ALL.iter().cartesian_product(0..40) {
            let lits: Vec<_> = (0..count).map(Lit::variable).collect();
            let mut allows = satisfiability(count, |cnf| {
                encoding.emit(cnf, &lits).unwrap();
                assert_eq!(cnf.total(), encoding.size(count as u64), "{encoding:?} {count}");
            });
            // The index `count` stands for no literal.
            for (first, second) in (0..=count).flat_map(|a| (0..=a).map(move |b| (a, b))) {
                let signed = |index: usize| lits[index].being(index == first || index == second);
                let assumed = (0..count).map(signed).collect();
                let is_allowed = first == second || first == count;
                assert_eq!(allows(assumed), is_allowed, "{encoding:?} {count}");
            }
        }
    }
}
