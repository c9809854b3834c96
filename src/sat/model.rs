//! [`Model`]: the truth values that a solver gave.

use num_bigint::BigUint;

/// A variable that the solver left out is false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Model {
    /// A bit for each variable's number.
    bits: BigUint,
    /// Whether its text broke off, so that a fault in it need not be the solver's.
    pub is_cut_off: bool,
}

impl Model {
    /// Makes a DIMACS literal true.
    pub fn set(&mut self, literal: i32) {
        self.bits.set_bit(literal.unsigned_abs().into(), literal > 0);
    }

    /// Whether a DIMACS literal is true.
    pub fn holds(&self, literal: i32) -> bool {
        self.bits.bit(literal.unsigned_abs().into()) == (literal > 0)
    }
}

impl FromIterator<i32> for Model {
    fn from_iter<I: IntoIterator<Item = i32>>(literals: I) -> Self {
        let mut model = Self::default();
        literals.into_iter().for_each(|literal| model.set(literal));
        model
    }
}
