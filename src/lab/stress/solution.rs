//! A contest solution under test, run as a judge would run it.

use std::ffi::OsString;
use std::process::{Command, ExitStatus};

use itertools::Itertools;

use super::Layout;
use crate::budget::Budget;
use crate::process::signals::{noting_suspension, tells_of_termination};
use crate::process::{Finished, first_bytes, run};
use crate::{Case, Limits, SolveError, Solver, Stop, Verdict};

pub(crate) struct Solution {
    /// The program and its arguments. Never empty.
    pub command: Vec<OsString>,
    /// The limits on one file of cases.
    pub limits: Limits,
    /// Each file is sent in these, in turn.
    pub layouts: &'static [Layout],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    WrongAnswer,
    TooSlow,
    TooMuchMemory,
    Crash(ExitStatus),
}

/// An input, and how the solution fails on it.
pub(crate) struct Failure {
    pub cases: Vec<Case>,
    pub fault: Fault,
    pub layout: Layout,
    pub expected: Vec<Verdict>,
    pub output: String,
    /// The start and the end of standard error.
    pub errors: String,
}

impl Failure {
    /// What is wrong with a run on `cases`, if anything.
    pub(super) fn of(
        cases: &[Case],
        layout: Layout,
        finished: Finished<Vec<u8>>,
    ) -> Result<Option<Self>, SolveError> {
        let (reference, mut expected) = (Solver::default(), Vec::new());
        for (copies, case) in cases.iter().dedup_with_count() {
            match reference.solve(case, &Limits::default())?.verdict {
                Verdict::Unknown(undecided) => return Err(undecided.stop.into()),
                verdict => expected.extend(std::iter::repeat_n(verdict, copies)),
            }
        }
        let failure = Self {
            fault: match finished.exit {
                Err(Stop::Memory) => Fault::TooMuchMemory,
                Err(_) => Fault::TooSlow,
                Ok(status) if status.success() => Fault::WrongAnswer,
                Ok(status) => Fault::Crash(status),
            },
            layout,
            cases: cases.into(),
            expected,
            output: String::from_utf8_lossy(&finished.output).into_owned(),
            errors: finished.errors,
        };
        Ok(Some(failure)
            .filter(|it| it.fault != Fault::WrongAnswer || it.first_difference().is_some()))
    }

    /// The first line of output, from 0, that is wrong, missing or extra. Lines must match exactly,
    /// but may end in CRLF, which is what a C program prints on Windows.
    pub fn first_difference(&self) -> Option<usize> {
        let expected = self.expected.iter().map(Verdict::word);
        let pairs = expected.zip_longest(self.output.lines());
        pairs.map(|pair| pair.left_and_right()).position(|(expected, actual)| expected != actual)
    }
}

/// Why a search ended early.
#[derive(derive_more::From)]
pub(crate) enum Interruption {
    Failed(Box<Failure>),
    Error(SolveError),
}

impl Solution {
    /// Ends the search if it fails on `cases` in one of its layouts.
    pub fn try_cases(&self, cases: &[Case]) -> Result<(), Interruption> {
        self.test(cases, self.layouts)?.map_or(Ok(()), |it| Err(Interruption::Failed(it.into())))
    }

    /// The same for the user's own file, which holds `cases`.
    pub fn try_file(&self, bytes: &[u8], cases: &[Case]) -> Result<(), Interruption> {
        let Some(as_given) = Failure::of(cases, Layout::Given, self.run(bytes)?)? else {
            return Ok(());
        };
        // Only cases can be shrunk, so it takes a known layout in which they fail too.
        Err(Interruption::Failed(self.test(cases, &Layout::ALL)?.unwrap_or(as_given).into()))
    }

    /// The failure in the first of `layouts` that has one.
    pub(super) fn test(
        &self,
        cases: &[Case],
        layouts: &[Layout],
    ) -> Result<Option<Failure>, SolveError> {
        let judge = |&layout: &Layout| Failure::of(cases, layout, self.run(&layout.write(cases))?);
        layouts.iter().map(judge).flatten_ok().next().transpose()
    }

    /// What Ctrl-Z or a scheduler did to a run is not its fault, so such a run is done again, once.
    pub(super) fn run(&self, input: &[u8]) -> Result<Finished<Vec<u8>>, SolveError> {
        // A right answer is shorter than its case.
        let room = input.len() as u64 + (1 << 16);
        let attempt = || {
            let mut command = Command::new(&self.command[0]);
            command.args(&self.command[1..]);
            run(command, input, &Budget::start(&self.limits), first_bytes(room))
        };
        let (finished, was_suspended) = noting_suspension(attempt);
        let finished = finished?;
        let was_terminated = tells_of_termination(&finished.failure("it").to_string());
        Ok(if was_suspended || was_terminated { attempt()? } else { finished })
    }
}
