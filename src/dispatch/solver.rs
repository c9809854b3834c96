//! The table of backends, and [`Solver`], which a spec picks from it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::backend::{self, Answer, Backend, Budget, Kind, Limits, Options, SolveError, SpecError};
use crate::maze::Case;

/// Every backend. The spec parser, the help text and the shared tests all read this table.
pub(crate) fn kinds() -> impl Iterator<Item = &'static Kind> {
    [&super::auto::KIND, &backend::search::KIND, &backend::classic::KIND, &backend::dp::KIND]
        .into_iter()
        .chain(backend::sat::KINDS)
        .chain(backend::outside::KINDS)
}

/// A backend with its options, parsed from a spec such as `dfs` or `sat:encoding=edge`.
///
/// It displays as that spec.
#[derive(Clone)]
pub struct Solver {
    spec: String,
    backend: Arc<dyn Backend>,
}

impl Solver {
    /// Answers one case. Running out of time or memory is an answer too:
    /// [`Verdict::Unknown`](crate::Verdict::Unknown).
    ///
    /// # Errors
    ///
    /// If the case is past a stated limit, an outside program cannot be run, or the backend is
    /// caught making a false claim.
    pub fn solve(&self, case: &Case, limits: &Limits) -> Result<Answer, SolveError> {
        self.backend.solve(case, &Budget::start(limits))
    }

    pub(crate) fn backend(&self) -> &dyn Backend {
        &*self.backend
    }
}

impl FromStr for Solver {
    type Err = SpecError;

    fn from_str(spec: &str) -> Result<Self, SpecError> {
        let (name, options) = Options::split_spec(spec);
        let kind = backend::look_up("backend", name, kinds().map(|kind| (kind.name, kind)))?;
        let backend = (kind.build)(&Options::parse(kind.name, options, kind.keys)?)?;
        Ok(Self { spec: spec.to_owned(), backend: backend.into() })
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spec)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.spec).finish()
    }
}
