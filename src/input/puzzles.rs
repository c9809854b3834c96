//! [`Puzzles`]: the mazes or the graph of a file in any format, each with its ends.

use std::io::Read;
use std::{mem, vec};

use super::source::{Judge, Source};
use super::{Map, MapError, Notation, ReadError, invalid};
use crate::maze::{Case, Door, Ends, Graph, Link, Maze, Weight};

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
        let graph = &self.graph;
        graph.as_maze().cloned().ok_or_else(|| {
            let what = match graph.ends() {
                _ if graph.size().is_none() => "a graph",
                _ if graph.has_thin_walls() => "thin walls",
                _ if graph.is_directed() => "arrows",
                _ if graph.has_visits() => "places to visit",
                Ends { door: Door::OneOf(_), .. } => "several doors",
                Ends { door: Door::Tour, .. } => "a tour",
                _ => "a free end",
            };
            invalid(format!("judge input and a `Maze` cannot hold {what}"))
        })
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
        match self.source.next_case(false).transpose() {
            Some(case) => Some(case.and_then(|case| self.of_case(case))),
            None => self.waiting.next().map(Ok),
        }
    }

    /// What the user should know of the text that was skipped since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        mem::take(&mut self.source.notes)
    }

    /// Hands over the judge's cases that have arrived, unless their ends are to be replaced. It is
    /// quicker than making a puzzle of each.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn take_cases(&mut self, mut take: impl FnMut(Case)) -> Result<(), ReadError> {
        while self.keeps_ends
            && let Some(case) = self.source.next_case(false)?
        {
            take(case);
        }
        Ok(())
    }

    #[inline]
    fn of_case(&mut self, case: Case) -> Result<Puzzle, ReadError> {
        if !self.keeps_ends {
            return self.of_map(self.source.map_of(case));
        }
        let (graph, steps) = (case.maze.into(), Some(case.steps));
        Ok(Puzzle { graph, steps, most_steps: None, weights: Vec::new() })
    }

    fn of_map(&mut self, map: Map) -> Result<Puzzle, ReadError> {
        map.into_puzzle(&self.source.notation).map_err(|error| self.source.fail(error))
    }

    /// A maze with no end may be the lost half of the one before, so all are checked first.
    fn wait(&mut self) -> Result<Option<Puzzle>, ReadError> {
        let puzzles = self.source.next()?.into_iter().map(|map| self.of_map(map));
        self.waiting = puzzles.collect::<Result<Vec<_>, _>>()?.into_iter();
        Ok(self.waiting.next())
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Puzzle, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_at_hand().or_else(|| self.wait().transpose())
    }
}
