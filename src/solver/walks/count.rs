//! Counts walks.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Question, is_too_wide};
use crate::budget::{Budget, Limits};
use crate::error::{SolveError, invariant};
use crate::maze::{Case, Graph, Maze};
use crate::reduction::{Part, Purpose};

/// If the engine cannot count them, so many walks of one length are still counted by listing them.
const MOST_LISTED: usize = 1000;

/// Each T that has a walk, ascending, with the exact number of such walks.
///
/// ```
/// use tempter::{Case, Limits};
///
/// let Case { maze, .. } = "2 3 0 S.. ..D".parse()?;
/// let counts = tempter::count_by_length(&maze, &Limits::default())?;
/// assert_eq!(counts, [(3, 3u8.into()), (5, 1u8.into())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SolveError::Stopped`] at a limit, or if the maze is wide and its walks are many.
pub fn count_by_length(maze: &Maze, limits: &Limits) -> Result<Vec<(u64, BigUint)>, SolveError> {
    count_in(&maze.clone().into(), .., limits)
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
/// As for [`count_by_length`].
pub fn count_walks(case: &Case, limits: &Limits) -> Result<BigUint, SolveError> {
    let counts = count_in(&case.maze.clone().into(), case.steps..=case.steps, limits)?;
    Ok(counts.into_iter().map(|(_, walks)| walks).sum())
}

/// As [`count_by_length`], for any graph and the lengths in `steps`.
///
/// ```
/// use tempter::{Door, Ends, Graph, Limits, Start};
///
/// let tours = Graph::grid(2, 3, |_| true)?.with_ends(Ends { start: Start::Any, door: Door::Tour })?;
/// assert_eq!(tempter::count_in(&tours, .., &Limits::default())?, [(4, 2u8.into()), (6, 1u8.into())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for `count_by_length`.
pub fn count_in(
    graph: &Graph,
    steps: impl RangeBounds<u64>,
    limits: &Limits,
) -> Result<Vec<(u64, BigUint)>, SolveError> {
    Question::new(graph, steps, limits).count().map_err(|error| error.on(graph))
}

impl Question {
    /// Whether there is no length, or one that has no walk. That is often far easier to see than a count.
    pub(super) fn is_refuted(&self) -> Result<bool, SolveError> {
        let is_single = self.only_length().is_some();
        Ok(self.steps.is_empty() || is_single && self.list().next().transpose()?.is_none())
    }

    pub(super) fn count(&self) -> Result<Vec<(u64, BigUint)>, SolveError> {
        if self.is_refuted()? {
            return Ok(Vec::new());
        }
        let (mut counts, budget) = (BTreeMap::<u64, BigUint>::new(), &self.budget());
        let counted = self.parts(self.steps.clone(), self.purpose()).and_then(|mut parts| {
            while let Some(part) = parts.next(budget)? {
                for (steps, walks) in count_part(part, budget)? {
                    *counts.entry(steps).or_default() += walks;
                }
            }
            Ok(())
        });
        let (is_single, has_visits) = (self.only_length().is_some(), self.graph.has_visits());
        match counted {
            // Required places often leave few walks, and tables cannot keep all of those rules.
            Err(failure) if is_too_wide(&failure) && (is_single || has_visits) => {
                let most = if has_visits { usize::MAX } else { MOST_LISTED };
                let lengths = self.list().take(most.saturating_add(1)).map_ok(|walk| walk.steps());
                let counts = lengths.process_results(|all| all.dedup_with_count().collect_vec())?;
                if matches!(counts[..], [(walks, _)] if walks > most) {
                    return Err(failure);
                }
                let by_length = counts.into_iter().map(|(walks, steps)| (steps, walks.into()));
                return Ok(by_length.collect());
            }
            counted => counted?,
        }
        invariant!(!is_single || counts.len() == 1, "no walk was counted, but there is one");
        let copies = 1 + u8::from(self.purpose() == Purpose::Compare);
        Ok(counts.into_iter().map(|(steps, paths)| (steps, paths / copies)).collect())
    }
}

pub(super) fn count_part(part: Part, budget: &Budget) -> Result<Vec<(u64, BigUint)>, SolveError> {
    let Part { graph, reduction: part } = part;
    let lengths = part.length(*part.lengths.start())..=part.length(*part.lengths.end());
    let counts = tempter_engine::count(graph, lengths, budget)?.into_iter();
    Ok(counts.map(|(length, walks)| (u64::from(length) - part.length(0), walks)).collect())
}
