//! [`Sum`]: a derivation in cutting planes, which adds up constraints and divides.

use std::ops::Not;

/// The number that VeriPB gives an inequality, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ConstraintId(pub u64);

/// VeriPB reads an equation as two inequalities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Equation {
    pub at_least: ConstraintId,
    pub at_most: ConstraintId,
}

impl Equation {
    /// A row of the model, by its second half.
    pub fn ending_at(at_most: ConstraintId) -> Self {
        Self { at_least: ConstraintId(at_most.0 - 1), at_most }
    }

    /// The inequality that is this equation times a number of this `sign`.
    pub fn half(self, sign: i128) -> ConstraintId {
        if sign > 0 { self.at_least } else { self.at_most }
    }
}

/// A variable or its negation. As a premise, it is the axiom that it is at least 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Literal {
    /// The variable is written as `x` and this.
    pub number: u64,
    pub is_positive: bool,
}

/// A literal with its coefficient.
pub(super) type Term = (i64, Literal);

#[derive(derive_more::From)]
pub(super) enum Premise {
    Constraint(ConstraintId),
    Axiom(Literal),
    /// A sum over a divisor, with its coefficients and its bound rounded up.
    Quotient(Sum, i128),
}

/// Positive multiples of premises. The empty sum is 0 ≥ 0.
#[derive(Default)]
pub(super) struct Sum(pub Vec<(i128, Premise)>);

impl Sum {
    pub fn of(premise: impl Into<Premise>) -> Self {
        Self::default().plus(1, premise)
    }

    pub fn add(&mut self, factor: i128, premise: impl Into<Premise>) {
        let premise = premise.into();
        if factor != 0 && !matches!(&premise, Premise::Quotient(sum, _) if sum.0.is_empty()) {
            self.0.push((factor, premise));
        }
    }

    pub fn plus(mut self, factor: i128, premise: impl Into<Premise>) -> Self {
        self.add(factor, premise);
        self
    }

    /// Adds any multiple of an equation, negative ones too.
    pub fn add_equation(&mut self, factor: i128, equation: Equation) {
        self.add(factor.abs(), equation.half(factor));
    }

    pub fn plus_equation(mut self, factor: i128, equation: Equation) -> Self {
        self.add_equation(factor, equation);
        self
    }

    pub fn over(self, divisor: i128) -> Self {
        Self::of(Premise::Quotient(self, divisor))
    }

    /// Rounds the coefficients and the bound up to multiples of `modulus`.
    pub fn rounded(self, modulus: i128) -> Self {
        Self::default().plus(modulus, Premise::Quotient(self, modulus))
    }
}

impl<P: Into<Premise>> FromIterator<P> for Sum {
    fn from_iter<I: IntoIterator<Item = P>>(premises: I) -> Self {
        premises.into_iter().fold(Self::default(), |sum, premise| sum.plus(1, premise))
    }
}

impl From<Sum> for Premise {
    fn from(sum: Sum) -> Self {
        Self::Quotient(sum, 1)
    }
}

impl Literal {
    pub fn variable(number: u64) -> Self {
        Self { number, is_positive: true }
    }

    /// The literal that says that this one has `value`.
    pub fn being(self, value: bool) -> Self {
        if value { self } else { !self }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_positive: !self.is_positive, ..self }
    }
}
