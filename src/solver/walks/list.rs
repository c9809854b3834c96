//! [`Walks`]: lists the walks, the shortest first.

use std::iter::FusedIterator;
use std::ops::RangeBounds;

use tempter_engine::{Listing, auto};

use super::Question;
use crate::answer::{Reason, Verdict};
use crate::budget::{Budget, Limits};
use crate::error::SolveError;
use crate::maze::{Case, Graph, GraphCase, Walk};
use crate::reduction::{Part, Parts, Purpose, Reduction};
use crate::solver::Solver;

impl Solver {
    /// Every walk of the case, each once, found when it is asked for. The first is that of
    /// [`solve`](Self::solve), so the maze may be far too large to count. The time limit is for the
    /// whole listing, from this call on.
    ///
    /// ```
    /// use tempter::{Limits, Solver};
    ///
    /// let mut walks = Solver::default().walks(&"2 3 5 S.. ..D".parse()?, &Limits::default());
    /// assert_eq!(walks.next().unwrap()?.to_string(), "DRURD");
    /// assert!(walks.next().is_none(), "the walk is unique");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walks(&self, case: &Case, limits: &Limits) -> Walks {
        self.walks_in(&case.maze.clone().into(), case.steps..=case.steps, limits)
    }

    /// As [`walks`](Self::walks), for any graph and each length in `steps`, the shortest first.
    ///
    /// ```
    /// let square = tempter::Graph::grid(2, 2, |_| true)?;
    /// let walks = tempter::Solver::default().walks_in(&square, 2..=3, &Default::default());
    /// assert_eq!(walks.count(), 16);
    /// # Ok::<(), tempter::GraphError>(())
    /// ```
    pub fn walks_in(&self, graph: &Graph, steps: impl RangeBounds<u64>, limits: &Limits) -> Walks {
        Walks { solver: self.clone(), question: Question::new(graph, steps, limits), current: None }
    }
}

/// The walks of a case, from [`Solver::walks`]. Its memory does not grow with their number.
///
/// An error is its last item. At a limit that is [`SolveError::Stopped`], and more walks may exist.
///
/// ```
/// use tempter::{Limits, Solver, Walks};
///
/// let walks: Walks = Solver::default().walks(&"2 3 3 S.. ..D".parse()?, &Limits::default());
/// assert_eq!(std::thread::spawn(move || walks.count()).join().unwrap(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Walks {{ steps: {:?}, .. }}", question.steps)]
pub struct Walks {
    solver: Solver,
    /// Its lengths are those that are still to begin.
    question: Question,
    current: Option<OneLength>,
}

/// The rest of the walks of one length.
struct OneLength {
    /// The solver's, which was given already.
    first: Walk,
    /// Made only once a second walk is asked for.
    parts: Option<Parts>,
    listing: Option<(Reduction, Box<Listing>)>,
}

impl Question {
    pub(super) fn list(&self) -> Walks {
        Walks { solver: Solver::default(), question: self.clone(), current: None }
    }
}

impl Walks {
    fn advance(&mut self) -> Result<Option<Walk>, SolveError> {
        if let Some(mut current) = self.current.take() {
            while let Some(walk) = current.advance(&self.question)? {
                if walk != current.first {
                    self.current = Some(current);
                    return Ok(Some(walk));
                }
            }
        }
        while let Some(steps) = self.question.steps.next() {
            let case = GraphCase { graph: self.question.graph.clone(), steps };
            let budget = &Budget { observer: None, ..self.question.budget() };
            let most = *self.question.steps.end();
            match self.solver.backend.find(&case, budget)?.verdict {
                Verdict::Yes(first) => {
                    self.current =
                        Some(OneLength { first: first.clone(), parts: None, listing: None });
                    return Ok(Some(first));
                }
                Verdict::No(
                    Reason::Unreachable | Reason::NoneLongerThan(_) | Reason::TooFewCells,
                ) => break,
                Verdict::No(Reason::TooFar(least)) if least > steps => {
                    self.question.steps = least..=most
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

impl OneLength {
    /// The next walk, which may be `first` again.
    fn advance(&mut self, question: &Question) -> Result<Option<Walk>, SolveError> {
        let (budget, steps) = (&question.budget(), self.first.steps());
        let parts = match &mut self.parts {
            Some(parts) => parts,
            none => none.insert(question.parts(steps..=steps, Purpose::Count)?),
        };
        loop {
            budget.check()?;
            if let Some((part, listing)) = &mut self.listing
                && let Some(path) = listing.next(budget)?
            {
                return Ok(Some(part.walk(&path)?));
            }
            self.listing = None;
            let Some(Part { graph, reduction: part }) = parts.next(budget)? else {
                return Ok(None);
            };
            let known = part.path(&self.first).map(|path| Ok(Some(path)));
            let found =
                known.unwrap_or_else(|| auto::find(graph.clone(), part.length(steps), budget));
            let Some(path) = found? else { continue };
            let walk = part.walk(&path)?;
            self.listing = Some((part, Box::new(Listing::after(graph, &path, budget)?)));
            return Ok(Some(walk));
        }
    }
}

impl Iterator for Walks {
    type Item = Result<Walk, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.advance().map_err(|error| error.on(&self.question.graph)).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.question.steps.nth(usize::MAX);
        }
        item
    }
}

impl FusedIterator for Walks {}
