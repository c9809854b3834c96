//! Literals, and the builder that every encoding writes its clauses into.

use std::io;
use std::ops::{Add, Not};

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit(i32);

impl Lit {
    /// The variable with this index, counted from 0.
    pub(crate) fn variable(index: usize) -> Self {
        Self(index as i32 + 1)
    }

    /// The literal that DIMACS writes as `number`. `None` for 0, and for `i32::MIN`.
    ///
    /// ```
    /// let lit = tempter_encodings::Lit::from_dimacs(7).unwrap();
    /// assert_eq!((!lit).to_dimacs(), -7);
    /// ```
    pub fn from_dimacs(number: i32) -> Option<Self> {
        (number != 0 && number != i32::MIN).then_some(Self(number))
    }

    /// The variable's number, counted from 1, with a minus sign for a negation.
    pub fn to_dimacs(self) -> i32 {
        self.0
    }

    /// The literal that says that this one has `value`.
    pub(crate) fn being(self, value: bool) -> Self {
        if value { self } else { !self }
    }
}

/// The literals that say that `bits` hold `value`, with the first bit lowest.
pub(crate) fn spell(bits: &[Lit], value: u64) -> impl Iterator<Item = Lit> {
    bits.iter().enumerate().map(move |(place, bit)| bit.being(value >> place & 1 == 1))
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// A literal, or a truth value that is known while encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bit {
    Known(bool),
    Open(Lit),
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(!value),
            Self::Open(lit) => Self::Open(!lit),
        }
    }
}

/// How large a formula is, or a part of one. Sums saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Sum)]
#[non_exhaustive]
pub struct Size {
    /// The variables that it introduces.
    pub variables: u64,
    /// Its clauses.
    pub clauses: u64,
}

impl Size {
    pub(crate) const fn new(variables: u64, clauses: u64) -> Self {
        Self { variables, clauses }
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            variables: self.variables.saturating_add(other.variables),
            clauses: self.clauses.saturating_add(other.clauses),
        }
    }
}

/// Takes each clause. An error stops the encoding.
pub(crate) type Sink<'a> = dyn FnMut(&[Lit]) -> io::Result<()> + 'a;

/// Hands out variables, passes clauses on without keeping them, and counts both by constraint.
pub(crate) struct Builder<'a> {
    sink: &'a mut Sink<'a>,
    variables: usize,
    tally: Vec<(&'static str, Size)>,
    /// The row of `tally` that is being added to.
    current: usize,
    /// The first constraint that had an empty clause.
    pub falsified: Option<&'static str>,
}

impl<'a> Builder<'a> {
    /// A builder whose variables follow `variables` that exist already.
    pub fn new(sink: &'a mut Sink<'a>, variables: usize) -> Self {
        Self { sink, variables, tally: Vec::new(), current: 0, falsified: None }
    }

    /// The size of what `write` adds to `variables` that exist already.
    pub fn measure(variables: usize, write: impl FnOnce(&mut Builder) -> io::Result<()>) -> Size {
        let mut discard = |_: &[Lit]| Ok(());
        let mut cnf = Builder::new(&mut discard, variables);
        cnf.begin("");
        write(&mut cnf).expect("only a sink can fail");
        cnf.total()
    }

    /// Names the constraint that the next variables and clauses belong to.
    pub fn begin(&mut self, constraint: &'static str) {
        let row = self.tally.iter().position(|&(name, _)| name == constraint);
        self.current = row.unwrap_or_else(|| {
            self.tally.push((constraint, Size::default()));
            self.tally.len() - 1
        });
    }

    /// Takes `count` variables, and returns the index of the first.
    pub fn reserve(&mut self, count: usize) -> usize {
        self.tally[self.current].1.variables += count as u64;
        self.variables += count;
        self.variables - count
    }

    pub fn variable(&mut self) -> Lit {
        Lit::variable(self.reserve(1))
    }

    pub fn variables(&mut self, count: usize) -> Vec<Lit> {
        (self.reserve(count)..).take(count).map(Lit::variable).collect()
    }

    /// Adds a clause over different variables. Some proof checkers reject an empty one, so that is
    /// written as a new variable and its negation.
    #[inline]
    pub fn clause(&mut self, lits: &[Lit]) -> io::Result<()> {
        if lits.is_empty() {
            self.falsified.get_or_insert(self.tally[self.current].0);
            let absurd = self.variable();
            return [absurd, !absurd].into_iter().try_for_each(|unit| self.clause(&[unit]));
        }
        self.tally[self.current].1.clauses += 1;
        (self.sink)(lits)
    }

    pub fn clause_of(&mut self, lits: impl Iterator<Item = Lit>) -> io::Result<()> {
        self.clause(&Vec::from_iter(lits))
    }

    /// Adds a short clause that may hold known values, a repeat or a tautology.
    #[inline]
    pub fn any_of<const N: usize>(&mut self, bits: [Bit; N]) -> io::Result<()> {
        let (mut lits, mut length) = ([Lit(0); N], 0);
        for bit in bits {
            match bit {
                Bit::Known(true) => return Ok(()),
                Bit::Open(lit) if lits.contains(&!lit) => return Ok(()),
                Bit::Open(lit) if !lits.contains(&lit) => {
                    lits[length] = lit;
                    length += 1;
                }
                _ => {}
            }
        }
        self.clause(&lits[..length])
    }

    pub fn total(&self) -> Size {
        self.tally.iter().map(|&(_, size)| size).sum()
    }

    pub fn finish(self) -> Vec<(&'static str, Size)> {
        self.tally
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use varisat::{ExtendFormula, Solver};

    use super::*;

    /// A test of whether some literals can all hold with the clauses that `write` makes.
    pub fn satisfiability(
        variables: usize,
        write: impl FnOnce(&mut Builder),
    ) -> Box<dyn FnMut(Vec<Lit>) -> bool> {
        let convert = |lit: &Lit| varisat::Lit::from_dimacs(lit.to_dimacs() as isize);
        let mut solver = Solver::new();
        let mut load = |clause: &[Lit]| {
            solver.add_clause(&clause.iter().map(convert).collect::<Vec<_>>());
            Ok(())
        };
        let mut cnf = Builder::new(&mut load, variables);
        cnf.begin("test");
        write(&mut cnf);
        Box::new(move |assumed| {
            solver.assume(&assumed.iter().map(convert).collect::<Vec<_>>());
            solver.solve().unwrap()
        })
    }

    #[test]
    fn clauses_are_simplified_and_counted_under_their_constraint() {
        let mut clauses = Vec::new();
        let mut keep = |clause: &[Lit]| {
            clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect::<Vec<_>>());
            Ok(())
        };
        let mut cnf = Builder::new(&mut keep, 2);
        let [a, b] = [0, 1].map(|index| Bit::Open(Lit::variable(index)));
        let (yes, no) = (Bit::Known(true), Bit::Known(false));
        for (constraint, bits) in [
            ("first", [a, !b, a]),
            ("second", [a, b, !a]),
            ("second", [a, b, yes]),
            ("first", [no, no, no]),
        ] {
            cnf.begin(constraint);
            cnf.any_of(bits).unwrap();
        }
        assert_eq!(cnf.falsified, Some("first"));
        assert_eq!(cnf.finish(), [("first", Size::new(1, 3)), ("second", Size::new(0, 0))]);
        assert_eq!(clauses, [&[1, -2][..], &[3], &[-3]]);
    }
}
