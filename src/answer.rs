//! What a backend says about a case.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
pub use tempter_engine::Reason;
use tempter_engine::{MOST_WEIGHT, Method};

use crate::budget::Stop;
use crate::maze::{Objective, Walk, Weight};

/// The answer to one case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// There is a walk, and this is one.
    Yes(Walk),
    /// An outside program printed `YES`. Judge output holds no walk, so nothing was verified.
    /// Only the `program` backend gives this.
    ClaimedYes,
    /// There is no walk.
    No(Reason),
    /// The backend stopped before it knew.
    Unknown(Undecided),
}

impl Verdict {
    /// Whether there is a walk, or `None` if that is not known.
    pub fn is_yes(&self) -> Option<bool> {
        match self {
            Self::Yes(_) | Self::ClaimedYes => Some(true),
            Self::No(_) => Some(false),
            Self::Unknown(_) => None,
        }
    }

    /// `YES`, `NO` or `UNKNOWN`.
    pub fn word(&self) -> &'static str {
        match self.is_yes() {
            Some(true) => "YES",
            Some(false) => "NO",
            None => "UNKNOWN",
        }
    }
}

impl From<Stop> for Verdict {
    fn from(stop: Stop) -> Self {
        Self::Unknown(Undecided { stop, longest_found: None, upper_bound: None })
    }
}

/// What was known when a backend stopped. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// Why it stopped.
    pub stop: Stop,
    /// The moves of the longest walk from start to door that it found. If that is longer than the
    /// T that was asked for, it says nothing of T, and neither it nor the bound is given.
    pub longest_found: Option<u64>,
    /// No walk has more moves than this.
    pub upper_bound: Option<u64>,
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.stop)?;
        if let Some(found) = self.longest_found {
            write!(f, "; the longest walk found has {found} moves")?;
        }
        if let Some(bound) = self.upper_bound {
            write!(f, "; {}", Reason::NoneLongerThan(bound))?;
        }
        Ok(())
    }
}

/// A verdict, and how it was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// YES, NO or UNKNOWN.
    pub verdict: Verdict,
    /// The method that decided: the backend's name, or for `auto` the one it chose.
    pub method: &'static str,
    /// The work that it took.
    pub counters: Counters,
    /// For a YES or a NO from a SAT backend, whether it needed the solver.
    pub decided_by: Option<DecidedBy>,
}

/// Which half of a SAT backend settled a case. It displays as `solver` or `encoder`.
///
/// ```
/// use tempter::{DecidedBy, Limits, Solver};
///
/// let wrong_parity = "2 2 3 S. .D".parse()?;
/// let answer = "sat".parse::<Solver>()?.solve(&wrong_parity, &Limits::default())?;
/// assert_eq!(answer.decided_by, Some(DecidedBy::Encoder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DecidedBy {
    /// The solver found a model, or refuted the formula.
    Solver,
    /// The formula was trivially false: the encoder had already found that there is no walk.
    Encoder,
}

impl Answer {
    pub(crate) fn new(method: &'static str, verdict: Verdict) -> Self {
        Self { verdict, method, counters: Counters::default(), decided_by: None }
    }
}

/// A backend's own measures of its work. Each leaves at zero those it does not keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Search nodes, or the states of a dynamic program.
    pub nodes: u64,
    /// The variables of the formula.
    pub variables: u64,
    /// The clauses of the formula, with those added between rounds.
    pub clauses: u64,
    /// Calls to an incremental solver.
    pub rounds: u64,
    /// The time spent on building the formula.
    pub encoding_time: Duration,
    /// The time spent in the SAT solver.
    pub solving_time: Duration,
    /// The SAT solver's conflicts, if it tells them.
    pub conflicts: u64,
    /// The size of the proof of a NO, without its formula.
    pub proof_bytes: u64,
    /// The time that `certify=on` spent on checking that proof.
    pub checking_time: Duration,
}

/// The longest walk of a maze, or what was known of it at a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest {
    /// The longest walk found. `None` without a [`stop`](Self::stop) means that there is no walk.
    pub walk: Option<Walk>,
    /// No walk has more moves than this.
    pub upper_bound: Option<u64>,
    /// Why the search stopped early. `None` if no walk is longer than [`walk`](Self::walk).
    pub stop: Option<Stop>,
    /// The method that closed the gap between the walk and the bound.
    pub method: &'static str,
}

impl Longest {
    /// What was known at the limit, if one was reached.
    pub fn undecided(&self) -> Option<Undecided> {
        let longest_found = self.walk.as_ref().map(Walk::steps);
        Some(Undecided { stop: self.stop.clone()?, longest_found, upper_bound: self.upper_bound })
    }
}

/// The best walk by an [`Objective`], or what was known of it at a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The best walk found. `None` without a [`stop`](Self::stop) means that there is no walk.
    pub walk: Option<Walk>,
    /// The sum of its weights, added up along the verified walk.
    pub total: Option<Weight>,
    /// No walk has a better total, if that much is known.
    pub bound: Option<Weight>,
    /// Why the search stopped early. `None` if no walk is better than [`walk`](Self::walk).
    pub stop: Option<Stop>,
    /// The method that closed the gap between the walk and the bound.
    pub method: &'static str,
}

/// What a backend knows of the best walk. A walk's gain is the sum that is to be greatest: without
/// weights, its moves.
pub(crate) struct Standing {
    pub walk: Option<Walk>,
    /// No walk gains more.
    pub bound: i64,
    pub stop: Option<Stop>,
    pub method: &'static str,
    /// The method of `auto` that gave the bound.
    pub bounder: Method,
}

impl Standing {
    /// Before any method has run.
    pub fn new(walk: Option<Walk>, bound: i64) -> Self {
        Self { walk, bound, stop: None, method: "auto", bounder: Method::Bounds }
    }

    pub fn into_longest(self) -> Longest {
        let Self { walk, bound, stop, method, .. } = self;
        let upper_bound = (walk.is_some() || stop.is_some()).then_some(bound.max(0) as u64);
        Longest { walk, upper_bound, stop, method }
    }

    pub fn into_best(self, objective: &Objective) -> Best {
        let Self { walk, bound, stop, method, .. } = self;
        let is_bounded = (walk.is_some() || stop.is_some()) && bound.abs() < MOST_WEIGHT;
        let bound = is_bounded.then(|| objective.weights().total(bound));
        Best { total: walk.as_ref().map(|it| objective.total(it)), walk, bound, stop, method }
    }
}
