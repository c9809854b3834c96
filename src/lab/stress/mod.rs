//! Hunts for an input on which a contest solution fails or backends disagree, and shrinks it.

mod backends;
mod graphs;
mod layout;
mod rounds;
mod shrink;
mod simpler;
mod slowest;
mod slowness;
mod solution;

use std::time::{Duration, Instant};

pub(crate) use backends::Rivals;
pub(crate) use layout::Layout;
pub(crate) use slowest::{Interruption, Slowest, find_slowest};
pub(crate) use slowness::Slowness;
pub(crate) use solution::{Failure, Fault, Solution};

use crate::error::SolveError;
use crate::maze::GraphCase;

/// What is being tested.
pub(crate) trait Subject: Sized {
    /// The kind of case that it takes.
    type Case: Clone + Into<GraphCase>;
    /// What a failure looked like.
    type Evidence;

    /// The case in its own kind, if it takes it.
    fn accept(case: GraphCase) -> Option<Self::Case>;

    /// The cases to try together in a round. They depend on nothing but the arguments.
    fn input(&self, seed: u64, round: u64) -> Vec<Self::Case>;

    /// Runs it on `cases`, and says how it failed if it did.
    fn test(&self, cases: &[Self::Case]) -> Result<Option<Self::Evidence>, SolveError>;

    /// Whether two failures are of one kind, so that shrinking does not swap one for another.
    fn is_alike(_: &Self::Evidence, _: &Self::Evidence) -> bool {
        true
    }

    /// How long to go on shrinking.
    fn patience(&self, _: &Self::Evidence) -> Duration {
        PATIENCE
    }

    /// A smaller input that fails alike.
    fn shrink(&self, found: Counterexample<Self>) -> Result<Counterexample<Self>, SolveError> {
        shrink::shrink(self, found)
    }
}

const PATIENCE: Duration = Duration::from_secs(30);

/// An input, and how the subject fails on it.
pub(crate) struct Counterexample<S: Subject> {
    pub cases: Vec<S::Case>,
    pub evidence: S::Evidence,
}

/// Tries each of the `given` cases, and then rounds until one fails or `time` is up. It tells
/// `passed` the cases in each good round.
pub(crate) fn hunt<S: Subject>(
    subject: &S,
    given: &[S::Case],
    seed: u64,
    time: Duration,
    mut passed: impl FnMut(u64),
) -> Result<Option<Counterexample<S>>, SolveError> {
    let started = Instant::now();
    let rounds = (0..).take_while(|&round| round == 0 || started.elapsed() < time);
    let drawn = rounds.map(|round| subject.input(seed, round));
    for cases in given.chunks(1).map(<[_]>::to_vec).chain(drawn) {
        if let Some(evidence) = subject.test(&cases)? {
            return subject.shrink(Counterexample { cases, evidence }).map(Some);
        }
        passed(cases.len() as u64);
    }
    Ok(None)
}
