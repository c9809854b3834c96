//! Bitwise, or binary: a true literal writes its index into a register of new variables, which
//! cannot hold two.

use std::io;

use super::AtMostOne;
use crate::cnf::{Builder, Lit, Size};

pub(super) const BITWISE: AtMostOne = AtMostOne {
    name: "bitwise",
    emit: |cnf, lits| emit_groups(cnf, lits, 1),
    size: |count| size_of_groups(count, 1),
};

/// At most one run of `group` literals has any that are true.
pub(super) fn emit_groups(cnf: &mut Builder, lits: &[Lit], group: usize) -> io::Result<()> {
    let register =
        cnf.variables(size_of_groups(lits.len() as u64, group as u64).variables as usize);
    for (index, &lit) in lits.iter().enumerate() {
        for (place, &bit) in register.iter().enumerate() {
            let is_set = (index / group) >> place & 1 == 1;
            cnf.clause(&[!lit, if is_set { bit } else { !bit }])?;
        }
    }
    Ok(())
}

pub(super) fn size_of_groups(count: u64, group: u64) -> Size {
    let bits = u64::from(count.div_ceil(group).next_power_of_two().ilog2());
    Size::new(bits, count * bits)
}
