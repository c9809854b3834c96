//! [`Trail`]: the literals that are true, in the order in which they became so.

use super::clauses::ClauseId;
use super::lit::Lit;

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was decided, or holds at level 0.
    None,
    /// The other literal of a binary clause is false.
    Binary(Lit),
    Clause(ClauseId),
    /// The theory explains it when asked.
    Theory,
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub level: u32,
    pub reason: Reason,
}

#[derive(Default)]
pub(crate) struct Trail {
    /// For each literal.
    values: Vec<Option<bool>>,
    /// For each variable that has a value.
    pub(super) origins: Vec<Origin>,
    pub(super) lits: Vec<Lit>,
    /// Where each decision stands in `lits`.
    pub(super) decisions: Vec<usize>,
}

impl Trail {
    pub(super) fn add_variable(&mut self) {
        self.values.extend([None; 2]);
        self.origins.push(Origin { level: 0, reason: Reason::None });
    }

    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values[lit.index()]
    }

    pub fn is_true(&self, lit: Lit) -> bool {
        self.value(lit) == Some(true)
    }

    pub fn is_false(&self, lit: Lit) -> bool {
        self.value(lit) == Some(false)
    }

    /// Whether `lit` is true whatever is decided.
    pub fn is_fixed(&self, lit: Lit) -> bool {
        self.is_true(lit) && self.level_of(lit) == 0
    }

    pub fn lits(&self) -> &[Lit] {
        &self.lits
    }

    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    pub fn level_of(&self, lit: Lit) -> u32 {
        self.origins[lit.variable()].level
    }

    /// Makes an open literal true on the theory's word.
    pub fn imply(&mut self, lit: Lit) {
        self.assign(lit, Reason::Theory);
    }

    pub(super) fn assign(&mut self, lit: Lit, reason: Reason) {
        self.values[lit.index()] = Some(true);
        self.values[(!lit).index()] = Some(false);
        self.origins[lit.variable()] = Origin { level: self.level(), reason };
        self.lits.push(lit);
    }

    /// Takes back all above `level`, and tells `undone` of each literal.
    pub(super) fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Lit)) {
        for lit in self.lits.drain(self.decisions[level as usize]..) {
            self.values[lit.index()] = None;
            self.values[(!lit).index()] = None;
            undone(lit);
        }
        self.decisions.truncate(level as usize);
    }
}
