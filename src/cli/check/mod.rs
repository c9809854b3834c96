//! `tempter check`.

mod answers;

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use itertools::{Itertools, izip};
use parking_lot::Mutex;

use super::Status;
use super::input::{InputArgs, Wanted, is_stdin};
use super::limits::ThreadedLimitArgs;
use super::output::print;
use super::pipeline::{self, Printout};
use super::solving::backend_help;
use crate::lab::Reproduction;
use crate::lab::cross_check::{Claim, disagree};
use crate::{Answer, GraphCase, Limits, SolveError, Solver, Verdict};
use answers::Answers;

/// Run several backends on every case, and show where they disagree
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tempter check -b dfs -b sat:encoding=edge --answers mazes.ans mazes.in"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// A method to run; repeat it for each
    #[arg(short, long = "backend", value_name = "SPEC", default_values = ["dfs", "sat"])]
    #[arg(long_help = backend_help("A method to run; repeat it for each"))]
    backends: Vec<Solver>,

    /// Judge output to compare with as well; moves after a YES are replayed
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answers: Option<PathBuf>,

    #[command(flatten)]
    limits: ThreadedLimitArgs,
}

/// What the threads share.
struct Check {
    backends: Vec<Solver>,
    answers: Option<Mutex<Answers>>,
    summary: Mutex<Summary>,
}

struct Summary {
    /// For each backend, how often it made each [`Claim`], and its time.
    tallies: Vec<([u64; 4], Duration)>,
    cases: u64,
    disagreements: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let both_stdin = is_stdin(&self.input.file) && self.answers == Some("-".into());
        anyhow::ensure!(!both_stdin, "the cases and the answers cannot both be standard input");
        let answers = self.answers.as_deref().map(Answers::open).transpose()?.map(Mutex::new);
        let tallies = vec![Default::default(); self.backends.len()];
        let summary = Mutex::new(Summary { tallies, cases: 0, disagreements: 0 });
        let check = Arc::new(Check { backends: self.backends, answers, summary });
        let outcome = pipeline::run(self.input.open(Wanted::Steps)?, self.limits.limits(), {
            let check = Arc::clone(&check);
            move |number, item, limits, out| check.case(number, &item.case(), limits, out)
        });
        if outcome.is_ok() || check.summary.lock().cases > 0 {
            print(check.table()?)?;
        }
        let status = outcome?;
        check.answers.iter().try_for_each(|answers| answers.lock().expect_end()).map(|()| status)
    }
}

impl Check {
    fn case(
        &self,
        number: u64,
        case: &GraphCase,
        limits: &Limits,
        out: &mut Printout,
    ) -> anyhow::Result<Status> {
        let expected =
            self.answers.as_ref().map(|it| it.lock().expect(number, case)).transpose()?;
        let (mut outcomes, mut times) = (Vec::new(), Vec::new());
        for solver in &self.backends {
            let started = Instant::now();
            let outcome = solver.solve_graph(case, limits);
            times.push(started.elapsed());
            if let Err(error @ (SolveError::Io { .. } | SolveError::Unsupported(_))) = outcome {
                return Err(error).context(solver.to_string());
            } else if Claim::of(&outcome) == Claim::Unknown {
                out.notes.push(format!("case {number}: {solver}: {}", describe(&outcome)));
            }
            outcomes.push(outcome);
        }
        // After an error in another case, this one was called off and is not to be counted.
        anyhow::ensure!(!limits.cancel.iter().any(|it| it.is_cancelled()), "cancelled");
        let claims = outcomes.iter().map(Claim::of);
        let is_disputed = disagree(claims.clone().chain(expected.iter().map(|it| it.0)));
        let mut summary = self.summary.lock();
        summary.cases += 1;
        summary.disagreements += u64::from(is_disputed);
        for ((counts, total), claim, time) in izip!(&mut summary.tallies, claims, times) {
            counts[claim as usize] += 1;
            *total += time;
        }
        if !is_disputed {
            let is_open = outcomes.iter().any(|it| Claim::of(it) == Claim::Unknown);
            return Ok(if is_open { Status::Unknown } else { Status::Done });
        }
        let mut report = heading(number, case);
        for (solver, outcome) in self.backends.iter().zip(&outcomes) {
            writeln!(report, "  {solver}: {}", describe(outcome))?;
        }
        if let Some((answers, (_, said))) = self.answers.as_ref().zip(expected) {
            writeln!(report, "  {}: {said}", answers.lock().name)?;
        }
        out.text.extend((report + "\n").bytes());
        Ok(Status::Wrong)
    }

    fn table(&self) -> Result<String, std::fmt::Error> {
        let spec_widths = self.backends.iter().map(|solver| solver.to_string().chars().count());
        let width = spec_widths.fold("backend".len(), usize::max).min(200);
        let mut table =
            format!("{:width$}      YES       NO  UNKNOWN  INVALID       time\n", "backend");
        let Summary { tallies, cases, disagreements } = &*self.summary.lock();
        for (solver, (counts, time)) in self.backends.iter().zip(tallies) {
            writeln!(table, "{solver:width$} {:8} {time:>10.1?}", counts.iter().format(" "))?;
        }
        let noun = if *cases == 1 { "case" } else { "cases" };
        match disagreements {
            0 => writeln!(table, "no disagreement in {cases} {noun}")?,
            count => writeln!(table, "disagreement in {count} of {cases} {noun}")?,
        }
        Ok(table)
    }
}

/// A maze is printed, as its file may hold thousands. A graph's file is the case already.
fn heading(number: u64, case: &GraphCase) -> String {
    if case.graph.size().is_none() {
        return format!("case {number} is in dispute, with T = {}:\n", case.steps);
    }
    let input = Reproduction(case);
    let options = input.options().map(|options| format!(", with {options}")).unwrap_or_default();
    format!("case {number} is in dispute{options}:\n{input}")
}

/// A verdict with its evidence.
fn describe(outcome: &Result<Answer, SolveError>) -> String {
    let word = Claim::of(outcome).word();
    match outcome.as_ref().map(|answer| &answer.verdict) {
        Ok(Verdict::Yes(walk)) => format!("{word} {walk} (verified)"),
        Ok(Verdict::ClaimedYes) => word.into(),
        Ok(Verdict::No(reason)) => format!("{word} ({reason})"),
        Ok(Verdict::Unknown(undecided)) => format!("{word} ({undecided})"),
        Err(error) => format!("{word} ({error})"),
    }
}
