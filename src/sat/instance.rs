//! [`Instance`]: a case as clauses, whoever encoded it.

use std::io::{self, Write};

use tempter_encodings::{Lit, Size};

use super::model::Model;
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::Walk;

/// Clauses between two looks at the clock.
const CLAUSES_PER_CHECK: u32 = 1024;

/// Takes each clause. An error stops the encoding.
pub(super) type Sink<'a> = dyn FnMut(&[Lit]) -> io::Result<()> + 'a;

/// What a model comes to.
pub(super) enum Reading {
    Walk(Walk),
    /// Clauses that the model breaks and no walk does. The instance keeps them.
    Cuts(Vec<Vec<Lit>>),
}

/// No clause is empty or has a variable twice.
pub(super) trait Instance: Send + Sync {
    /// Writes the comments that [`Legend`](super::Legend) reads.
    fn write_legend(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Whether a model may lead to cuts.
    fn is_lazy(&self) -> bool {
        false
    }

    /// The size, near enough, at once.
    fn estimate(&self) -> Size {
        self.size()
    }

    /// The exact size. It is quick once the clauses have been made.
    fn size(&self) -> Size;

    /// Why it is trivially false, if it is. It is quick once the clauses have been made.
    fn contradiction(&self) -> Option<String>;

    fn emit(&self, sink: &mut Sink) -> io::Result<()>;

    fn read(&mut self, model: &Model) -> Result<Reading, SolveError>;

    /// Gives `take` every clause while the budget lasts.
    fn each_clause(&self, budget: &Budget, take: &mut dyn FnMut(&[Lit])) -> Result<(), SolveError> {
        let mut count = 0u32;
        let made = self.emit(&mut |clause| {
            count = count.wrapping_add(1);
            if count.is_multiple_of(CLAUSES_PER_CHECK) {
                budget.check().map_err(io::Error::other)?;
            }
            take(clause);
            Ok(())
        });
        made.map_err(SolveError::cannot("make the clauses"))
    }
}
