//! The table of backends, and [`Solver`], which a spec picks from it.

mod best;
mod explain;
mod program;
#[cfg(test)]
mod tests;
mod walks;

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use crate::answer::{Answer, Longest};
use crate::backend::{Backend, Kind};
use crate::budget::{Budget, Limits};
use crate::error::SolveError;
use crate::maze::{Case, Graph, GraphCase, Maze};
use crate::sat;
use crate::search::{auto, classic, dfs, dp};
use crate::spec::{Options, SpecError, look_up};
pub use explain::Explanation;
pub use walks::{Samples, Walks, count_by_length, count_in, count_walks, sample_in, sample_walks};

/// Every backend. The spec parser, the help text and the shared tests all read this table.
pub(crate) fn kinds() -> impl Iterator<Item = &'static Kind> {
    [&auto::KIND, &dfs::KIND, &classic::KIND, &dp::KIND, &sat::KIND, &program::KIND].into_iter()
}

/// A backend with its options, parsed from a spec such as `dfs` or `sat:encoding=edge`.
///
/// It displays as that spec.
#[derive(Clone, derive_more::Display, derive_more::Debug)]
#[display("{spec}")]
#[debug("Solver({spec:?})")]
pub struct Solver {
    spec: String,
    pub(crate) name: &'static str,
    backend: Arc<dyn Backend>,
}

impl Solver {
    /// The name of each backend, with what it is and what its options take.
    ///
    /// ```
    /// assert!(tempter::Solver::backends().any(|(name, _)| name == "dfs"));
    /// ```
    pub fn backends() -> impl Iterator<Item = (&'static str, &'static str)> {
        kinds().map(|kind| (kind.name, kind.summary))
    }

    /// Answers one case. Running out of time or memory is an answer too:
    /// [`Verdict::Unknown`](crate::Verdict::Unknown).
    ///
    /// # Errors
    ///
    /// If the case is past a stated limit, an outside program cannot be run, or the backend is
    /// caught making a false claim.
    pub fn solve(&self, case: &Case, limits: &Limits) -> Result<Answer, SolveError> {
        let answer = self.backend.solve_maze(case, &Budget::start(limits));
        answer.or_else(|error| self.conclude(&case.maze.clone().into(), error))
    }

    /// As [`solve`](Self::solve), and for a NO writes a formula and its refutation, for an outside
    /// checker. Their names are `stem` with the extensions of their formats.
    ///
    /// ```
    /// use tempter::{Limits, Solver};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let stem = folder.path().join("ring");
    /// let solver: Solver = "sat".parse()?;
    /// let answer = solver.prove(&"3 3 4 S.D .X. ...".parse()?, &Limits::default(), &stem)?;
    /// assert_eq!(answer.verdict.word(), "NO");
    /// assert!(stem.with_extension("cnf").exists() && stem.with_extension("drat").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `solve`; and if the backend writes no proofs, or a file cannot be written.
    pub fn prove(&self, case: &Case, limits: &Limits, stem: &Path) -> Result<Answer, SolveError> {
        self.prove_graph(&case.clone().into(), limits, stem)
    }

    /// As [`solve`](Self::solve), for any graph and any ends.
    ///
    /// # Errors
    ///
    /// As for `solve`; and from `classic` and `program`, unless the graph is a maze.
    pub fn solve_graph(&self, case: &GraphCase, limits: &Limits) -> Result<Answer, SolveError> {
        let answer = self.backend.solve(case, &Budget::start(limits));
        answer.or_else(|error| self.conclude(&case.graph, error))
    }

    /// As [`prove`](Self::prove), for any graph and any ends.
    pub fn prove_graph(
        &self,
        case: &GraphCase,
        limits: &Limits,
        stem: &Path,
    ) -> Result<Answer, SolveError> {
        let answer = self.backend.prover()?.prove(case, &Budget::start(limits), stem);
        answer.or_else(|error| self.conclude(&case.graph, error))
    }

    /// Tells beforehand whether [`prove`](Self::prove) can work.
    ///
    /// ```
    /// assert!("dfs".parse::<tempter::Solver>()?.check_can_prove().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why this backend writes no proofs.
    pub fn check_can_prove(&self) -> Result<(), SpecError> {
        self.backend.prover().map(drop)
    }

    /// A longest walk. At a limit, it gives the best walk found and an upper bound.
    ///
    /// ```
    /// use tempter::{Case, Limits, Solver};
    ///
    /// let Case { maze, .. } = "2 3 0 SD. ...".parse()?;
    /// let longest = Solver::default().longest(&maze, &Limits::default())?;
    /// assert_eq!(longest.walk.unwrap().to_string(), "DRRUL");
    /// assert_eq!((longest.upper_bound, longest.stop), (Some(5), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn longest(&self, maze: &Maze, limits: &Limits) -> Result<Longest, SolveError> {
        self.longest_in(&maze.clone().into(), limits)
    }

    /// As [`longest`](Self::longest), and unless it stops early, writes `stem.opb` and `stem.pbp`,
    /// from which VeriPB confirms that no walk is longer.
    ///
    /// ```
    /// use tempter::{Case, Limits, Solver};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let stem = folder.path().join("ring");
    /// let Case { maze, .. } = "3 3 0 S.D .X. ...".parse()?;
    /// let longest = Solver::default().prove_longest(&maze, &Limits::default(), &stem)?;
    /// assert_eq!((longest.upper_bound, longest.stop), (Some(6), None));
    /// assert!(stem.with_extension("opb").exists() && stem.with_extension("pbp").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `longest`; and if the backend is not `auto`, or a file cannot be written.
    pub fn prove_longest(
        &self,
        maze: &Maze,
        limits: &Limits,
        stem: &Path,
    ) -> Result<Longest, SolveError> {
        self.prove_longest_in(&maze.clone().into(), limits, stem)
    }

    /// Every T that has a walk, ascending.
    ///
    /// ```
    /// use tempter::{Case, Limits, Solver};
    ///
    /// let Case { maze, .. } = "3 3 0 S.D .X. ...".parse()?;
    /// assert_eq!(Solver::default().lengths(&maze, &Limits::default())?, [2, 6]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError::Stopped`] at a limit; otherwise as for [`longest`](Self::longest).
    pub fn lengths(&self, maze: &Maze, limits: &Limits) -> Result<Vec<u64>, SolveError> {
        self.lengths_in(&maze.clone().into(), limits)
    }

    /// As [`longest`](Self::longest), for any graph and any ends.
    ///
    /// # Errors
    ///
    /// As for [`solve_graph`](Self::solve_graph).
    pub fn longest_in(&self, graph: &Graph, limits: &Limits) -> Result<Longest, SolveError> {
        let best = self.backend.best(graph, &[], &Budget::start(limits));
        Ok(best.map_err(|error| error.on(graph))?.into_longest())
    }

    /// As [`prove_longest`](Self::prove_longest), for any graph and any ends.
    pub fn prove_longest_in(
        &self,
        graph: &Graph,
        limits: &Limits,
        stem: &Path,
    ) -> Result<Longest, SolveError> {
        let best = self.backend.prover()?.prove_best(graph, &Budget::start(limits), stem);
        Ok(best.map_err(|error| error.on(graph))?.into_longest())
    }

    /// As [`lengths`](Self::lengths), for any graph and any ends.
    pub fn lengths_in(&self, graph: &Graph, limits: &Limits) -> Result<Vec<u64>, SolveError> {
        if !graph.has_free_end() {
            let lengths = self.backend.lengths(graph, &Budget::start(limits));
            return lengths.map_err(|error| error.on(graph));
        }
        // The longest walk can be cut down to any length at its free end.
        let Longest { walk, stop, .. } = self.longest_in(graph, limits)?;
        match stop {
            Some(stop) => Err(stop.into()),
            None => Ok((1..=walk.map_or(0, |walk| walk.steps())).collect()),
        }
    }

    /// A limit that was reached is an answer, and no error.
    fn conclude(&self, graph: &Graph, error: SolveError) -> Result<Answer, SolveError> {
        match error {
            SolveError::Stopped(stop) => Ok(Answer::new(self.name, stop.into())),
            error => Err(error.on(graph)),
        }
    }
}

/// `auto`.
impl Default for Solver {
    fn default() -> Self {
        let name = auto::KIND.name;
        Self { spec: name.into(), name, backend: Arc::new(auto::Auto::default()) }
    }
}

impl FromStr for Solver {
    type Err = SpecError;

    fn from_str(spec: &str) -> Result<Self, SpecError> {
        let (name, options) = Options::split_spec(spec);
        let kind = look_up("backend", name, kinds().map(|kind| (kind.name, kind)))?;
        let backend = (kind.build)(&Options::parse(kind.name, options, kind.keys)?)?;
        Ok(Self { spec: spec.to_owned(), name: kind.name, backend: backend.into() })
    }
}
