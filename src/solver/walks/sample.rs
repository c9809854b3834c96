//! [`sample_walks`] and its iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::Question;
use crate::budget::Limits;
use crate::error::SolveError;
use crate::maze::{Case, Walk};

/// The walks drawn from one filling of the tables have about this many moves in all.
const BATCH_MOVES: u64 = 1 << 23;
/// The memory of a move in a batch, and of a walk apart from its moves.
const BYTES_PER_MOVE: u64 = 10;
const BYTES_PER_WALK: u64 = 200;

/// `count` walks of the case, each drawn uniformly and on its own, so that they may repeat. There
/// are none if the case has no walk. The same arguments give the same walks.
///
/// ```
/// use tempter::Limits;
///
/// let case = "3 3 4 S.. ... ..D".parse()?;
/// let walks = tempter::sample_walks(&case, 10, 7, &Limits::default());
/// assert_eq!(walks.collect::<Result<Vec<_>, _>>()?.len(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sample_walks(case: &Case, count: u64, seed: u64, limits: &Limits) -> Samples {
    Samples {
        question: Question::new(case, limits),
        random: fastrand::Rng::with_seed(seed),
        left: count,
        source: None,
    }
}

/// The walks that [`sample_walks`] draws.
///
/// An error is its last item. That is [`SolveError::Stopped`] at a limit, or if the maze is too wide
/// to count and has over a thousand such walks.
///
/// ```
/// use tempter::{Limits, Samples};
///
/// let case = "2 2 3 S. .D".parse()?;
/// let mut samples: Samples = tempter::sample_walks(&case, 5, 0, &Limits::default());
/// assert!(samples.next().is_none(), "no walk has 3 moves");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Samples {
    question: Question,
    random: fastrand::Rng,
    left: u64,
    source: Option<Source>,
}

enum Source {
    /// Drawn already, and yet to be handed out.
    Batch(Vec<Walk>),
    /// Every walk of the case.
    All(Vec<Walk>),
}

impl Samples {
    fn draw(&mut self) -> Result<Option<Walk>, SolveError> {
        self.question.budget().check()?;
        match &mut self.source {
            Some(Source::All(walks)) => return Ok(self.random.choice(&*walks).cloned()),
            Some(Source::Batch(walks)) if !walks.is_empty() => return Ok(walks.pop()),
            None if !self.question.has_walk()? => return Ok(None),
            _ => {}
        }
        self.source = Some(match self.batch() {
            Ok(walks) => Source::Batch(walks),
            Err(failure) => {
                // The order of a listing may depend on threads, which a sample must not.
                let mut walks = self.question.list_instead(failure)?;
                walks.sort_by_cached_key(Walk::to_string);
                Source::All(walks)
            }
        });
        self.draw()
    }

    fn batch(&mut self) -> Result<Vec<Walk>, SolveError> {
        let case = &self.question.case;
        let bytes_per_walk = BYTES_PER_WALK + BYTES_PER_MOVE * case.steps;
        let count = (BATCH_MOVES * BYTES_PER_MOVE / bytes_per_walk).clamp(1, self.left);
        let ((floor, graph), budget) = (self.question.floor()?, self.question.budget());
        let count = count.min(budget.memory / 4 / bytes_per_walk).max(1);
        let budget = &budget.without(count * bytes_per_walk);
        let paths = tempter_engine::sample(
            graph,
            case.steps as u32,
            count as usize,
            &mut self.random,
            budget,
        )?;
        paths.into_iter().map(|path| floor.walk(case, &path)).collect()
    }
}

impl Iterator for Samples {
    type Item = Result<Walk, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.left == 0 {
            return None;
        }
        let item = self.draw().map_err(|error| error.on(&self.question.case.maze)).transpose();
        self.left = if matches!(item, Some(Ok(_))) { self.left - 1 } else { 0 };
        item
    }
}

impl FusedIterator for Samples {}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("left", &self.left).finish_non_exhaustive()
    }
}
