//! The questions about all walks of one length: to list them, count them and draw from them.

mod sample;
#[cfg(test)]
mod tests;

use std::fmt;
use std::iter::FusedIterator;
use std::time::Instant;

use num_bigint::BigUint;
use tempter_engine::Listing;

use super::Solver;
use crate::answer::Verdict;
use crate::budget::{Budget, Limits, Stop};
use crate::error::{SolveError, invariant};
use crate::maze::{Case, Walk};
use crate::search::{Floor, within_reach};
pub use sample::{Samples, sample_walks};

/// A case that is too wide for tables is still counted and sampled if it has no more walks.
const MOST_LISTED: usize = 1000;

/// A case with the limits on all the work on it.
#[derive(Clone)]
struct Question {
    case: Case,
    limits: Limits,
    deadline: Option<Instant>,
}

impl Question {
    fn new(case: &Case, limits: &Limits) -> Self {
        Self {
            case: case.clone(),
            limits: limits.clone(),
            deadline: Budget::start(limits).deadline,
        }
    }

    fn budget(&self) -> Budget<'_> {
        Budget { deadline: self.deadline, ..Budget::start(&self.limits) }
    }

    fn has_walk(&self) -> Result<bool, SolveError> {
        Ok(Solver::default().find(&self.case, &self.budget())?.is_some())
    }

    /// The cells that are near enough for a walk, of which there must be one.
    fn floor(&self) -> Result<(Floor, tempter_engine::Graph), SolveError> {
        let near = within_reach(&self.case.maze, self.case.steps as u32, &self.budget())?;
        Floor::of(near.as_ref().unwrap_or(&self.case.maze), &self.budget())
    }

    /// Every walk, if tables failed for want of room and the walks are few. Otherwise `failure`.
    fn list_instead(&self, failure: SolveError) -> Result<Vec<Walk>, SolveError> {
        if !matches!(failure, SolveError::Stopped(Stop::Memory | Stop::GaveUp(_))) {
            return Err(failure);
        }
        let most = MOST_LISTED.min((self.limits.memory / 4 / self.case.steps) as usize);
        let walks =
            Walks { solver: Solver::default(), question: self.clone(), stage: Stage::Fresh };
        let walks = walks.take(most + 1).collect::<Result<Vec<_>, _>>()?;
        if walks.len() > most { Err(failure) } else { Ok(walks) }
    }
}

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
        Walks { solver: self.clone(), question: Question::new(case, limits), stage: Stage::Fresh }
    }

    /// A walk of `case`, if it has one. The case may be a part of the user's, so nobody is told.
    fn find(&self, case: &Case, budget: &Budget) -> Result<Option<Walk>, SolveError> {
        match self.backend.solve(case, &Budget { observer: None, ..*budget })?.verdict {
            Verdict::Yes(walk) => Ok(Some(walk)),
            Verdict::No(_) => Ok(None),
            Verdict::Unknown(undecided) => Err(undecided.stop.into()),
            Verdict::ClaimedYes => {
                Err(SolveError::Refused(format!("`{self}` gave a YES without its walk")))
            }
        }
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
pub struct Walks {
    solver: Solver,
    question: Question,
    stage: Stage,
}

enum Stage {
    Fresh,
    After(Walk),
    Listing(Floor, Box<Listing>),
    Over,
}

impl Walks {
    fn advance(&mut self) -> Result<Option<Walk>, SolveError> {
        let (case, budget) = (&self.question.case, &self.question.budget());
        let (floor, mut listing) = match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Fresh => {
                let first = self.solver.find(case, budget)?;
                return Ok(first.inspect(|first| self.stage = Stage::After(first.clone())));
            }
            Stage::After(first) => {
                let (floor, graph) = self.question.floor()?;
                let listing = Listing::after(graph, &floor.path(&case.maze, &first), budget)?;
                (floor, Box::new(listing))
            }
            Stage::Listing(floor, listing) => (floor, listing),
            Stage::Over => return Ok(None),
        };
        budget.check()?;
        let walk = listing.next(budget)?.map(|path| floor.walk(case, &path)).transpose()?;
        Ok(walk.inspect(|_| self.stage = Stage::Listing(floor, listing)))
    }
}

impl Iterator for Walks {
    type Item = Result<Walk, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().map_err(|error| error.on(&self.question.case.maze)).transpose()
    }
}

impl FusedIterator for Walks {}

impl fmt::Debug for Walks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walks").field("case", &self.question.case).finish_non_exhaustive()
    }
}

/// The exact number of walks of the case.
///
/// ```
/// use tempter::Limits;
///
/// let count = tempter::count_walks(&"3 3 4 S.. ... ..D".parse()?, &Limits::default())?;
/// assert_eq!(count, 6u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SolveError::Stopped`] at a limit, or if the maze is too wide to count and has over a thousand
/// such walks.
pub fn count_walks(case: &Case, limits: &Limits) -> Result<BigUint, SolveError> {
    let question = Question::new(case, limits);
    let count = || {
        if !question.has_walk()? {
            return Ok(BigUint::ZERO);
        }
        let counted = question.floor().and_then(|(_, graph)| {
            let steps = case.steps;
            let mut counts = tempter_engine::count(graph, steps..=steps, &question.budget())?;
            invariant!(counts.len() == 1, "dp counted no walk of {steps} moves, but there is one");
            Ok(counts.remove(0).1)
        });
        counted.or_else(|failure| Ok(question.list_instead(failure)?.len().into()))
    };
    count().map_err(|error: SolveError| error.on(&case.maze))
}
