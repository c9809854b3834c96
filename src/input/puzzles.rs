//! [`Puzzles`]: the mazes or the graph of a file in any format, each with its ends.

use std::io::Read;
use std::{mem, vec};

use itertools::Itertools;

use super::map::plain_maze;
use super::source::{Item, Judge, Source};
use super::{Map, MapError, Notation, ReadError};
use crate::maze::{Case, Graph, Link, Maze, Weight};

/// A maze or a graph with its ends, and what its file says of T.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The maze or the graph.
    pub graph: Graph,
    /// The T of a line `N M T`.
    pub steps: Option<u64>,
    /// The most edges that a walk may have, from a line `l L` of a DIMACS graph. If nothing
    /// names an end of such a graph, both are free.
    pub most_steps: Option<u64>,
    /// The weight of each edge, if the notation [names a column](Notation::weights). They are for an
    /// [`Objective`](crate::Objective).
    pub weights: Vec<(Link, Weight)>,
}

impl Puzzle {
    /// The plain maze that this is.
    ///
    /// # Errors
    ///
    /// If it is none. The message says what judge input cannot hold.
    pub fn maze(&self) -> Result<Maze, MapError> {
        plain_maze(&self.graph)
    }
}

/// Reads a file in any [`Format`](crate::Format), as an iterator that ends after an error.
///
/// Judge input is streamed, as by a [`Reader`](crate::Reader), and so is graph6. Any other file is
/// read and checked whole before its first puzzle is given.
///
/// ```
/// use tempter::{Notation, Puzzles};
///
/// let mut notation = Notation::default();
/// notation.tour = true;
/// let triangle = "p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n";
/// let puzzle = Puzzles::new(triangle.as_bytes(), &notation).next().unwrap()?;
/// assert_eq!((puzzle.graph.steps_over_all(), puzzle.steps), (3, None));
/// # Ok::<(), tempter::ReadError>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Puzzles {{ .. }}")]
pub struct Puzzles<R> {
    source: Source<R>,
    waiting: vec::IntoIter<Puzzle>,
    /// A case of judge input has the ends that it marks, and no rule.
    keeps_ends: bool,
}

impl<R: Read> Puzzles<R> {
    /// Nothing is read until the first puzzle is asked for.
    pub fn new(source: R, notation: &Notation) -> Self {
        Self::with(Source::new(source, notation, Judge::Streamed))
    }

    /// Refuses all that the judge's statement does not allow, its limits included.
    pub fn strict(source: R, notation: &Notation) -> Self {
        Self::with(Source::new(source, notation, Judge::Strict))
    }

    fn with(source: Source<R>) -> Self {
        let keeps_ends = source.notation.adds_nothing();
        Self { source, waiting: Vec::new().into_iter(), keeps_ends }
    }

    /// The next puzzle, if it can be had without waiting for input.
    #[inline]
    pub fn next_at_hand(&mut self) -> Option<Result<Puzzle, ReadError>> {
        match self.source.next_at_hand() {
            Some(Ok(case)) => Some(self.of_case(case)),
            Some(Err(error)) => Some(Err(error)),
            None => self.waiting.next().map(Ok),
        }
    }

    /// What the user should know of the text that was skipped since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.source.take_notes()
    }

    /// Hands over the judge's cases that have arrived, unless their ends are to be replaced. It is
    /// quicker than making a puzzle of each.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn take_cases(&mut self, mut take: impl FnMut(Case)) -> Result<(), ReadError> {
        while self.keeps_ends
            && let Some(case) = self.source.next_at_hand()
        {
            take(case?);
        }
        Ok(())
    }

    #[inline]
    fn of_case(&mut self, case: Case) -> Result<Puzzle, ReadError> {
        if self.keeps_ends {
            return Ok(Puzzle {
                graph: case.maze.into(),
                steps: Some(case.steps),
                most_steps: None,
                weights: Vec::new(),
            });
        }
        let map = Map::of_case(case, self.source.marked_ends());
        Ok(self.of_map(map).inspect_err(|_| self.source.finish())?)
    }

    fn of_map(&self, mut map: Map) -> Result<Puzzle, MapError> {
        let (steps, most_steps, weights) = (map.steps, map.most_steps, mem::take(&mut map.weights));
        Ok(Puzzle { graph: map.into_graph(&self.source.notation)?, steps, most_steps, weights })
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Puzzle, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let at_hand @ Some(_) = self.next_at_hand() {
            return at_hand;
        }
        match self.source.next()? {
            Ok(Item::Case(case)) => Some(self.of_case(case)),
            Ok(Item::Maps(maps)) => {
                // A maze with no end may be the lost half of the one before, so all are checked first.
                match maps.into_iter().map(|map| self.of_map(map)).try_collect::<_, Vec<_>, _>() {
                    Ok(puzzles) => self.waiting = puzzles.into_iter(),
                    Err(error) => {
                        self.source.finish();
                        return Some(Err((self.source.fault)(error)));
                    }
                }
                self.waiting.next().map(Ok)
            }
            Err(error) => Some(Err(error)),
        }
    }
}
