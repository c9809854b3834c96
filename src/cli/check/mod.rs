//! `tempter check`.

mod answers;

use std::fmt::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::Status;
use super::input::{Input, InputArgs};
use super::limits::LimitArgs;
use super::output::{note, print};
use super::spec::backend_help;
use crate::lab::Reproduction;
use crate::lab::cross_check::{Claim, disagree};
use crate::{Answer, GraphCase, SolveError, Solver, Verdict};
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
    limits: LimitArgs,
}

/// A row of the summary.
#[derive(Clone, Default)]
struct Tally {
    yes: u64,
    no: u64,
    unknown: u64,
    invalid: u64,
    time: Duration,
}

struct Summary {
    tallies: Vec<Tally>,
    cases: u64,
    disagreements: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let both_stdin = self.input.file.as_os_str() == "-" && self.answers == Some("-".into());
        anyhow::ensure!(!both_stdin, "the cases and the answers cannot both be standard input");
        let answers = self.answers.as_deref().map(Answers::open).transpose()?;
        let input = self.input.open()?;
        let tallies = vec![Tally::default(); self.backends.len()];
        let mut summary = Summary { tallies, cases: 0, disagreements: 0 };
        let outcome = self.check_all(input, answers, &mut summary);
        if outcome.is_ok() || summary.cases > 0 {
            print(self.table(&summary)?)?;
        }
        outcome?;
        Ok(match summary.disagreements {
            0 if summary.tallies.iter().all(|tally| tally.unknown == 0) => Status::Done,
            0 => Status::Unknown,
            _ => Status::Wrong,
        })
    }

    fn check_all(
        &self,
        input: Input,
        mut answers: Option<Answers>,
        summary: &mut Summary,
    ) -> anyhow::Result<()> {
        let progress = input.progress();
        for (number, case) in (1..).zip(input) {
            let case = case?;
            let expected = answers.as_mut().map(|answers| answers.expect_one(&case)).transpose()?;
            let outcomes = self.solve_with_each(number, &case, &mut summary.tallies)?;
            summary.cases += 1;
            if disagree(outcomes.iter().map(Claim::of).chain(expected.iter().map(|it| it.claim))) {
                summary.disagreements += 1;
                let mut report = heading(number, &case);
                for (solver, outcome) in self.backends.iter().zip(&outcomes) {
                    writeln!(report, "  {solver}: {}", describe(outcome))?;
                }
                if let Some((answers, expected)) = answers.as_ref().zip(expected) {
                    writeln!(report, "  {}: {}", answers.name, expected.description)?;
                }
                print(report + "\n")?;
            }
            progress.advance(1);
        }
        answers.as_mut().map_or(Ok(()), Answers::expect_end)
    }

    fn solve_with_each(
        &self,
        number: u64,
        case: &GraphCase,
        tallies: &mut [Tally],
    ) -> anyhow::Result<Vec<Result<Answer, SolveError>>> {
        let limits = self.limits.limits();
        let solve = |(solver, tally): (&Solver, &mut Tally)| {
            let started = Instant::now();
            let outcome = solver.solve_graph(case, &limits);
            tally.time += started.elapsed();
            if let Err(error @ (SolveError::Io { .. } | SolveError::Unsupported(_))) = outcome {
                return Err(error).with_context(|| format!("case {number}: {solver}"));
            }
            match Claim::of(&outcome) {
                Claim::Yes => tally.yes += 1,
                Claim::No => tally.no += 1,
                Claim::Invalid => tally.invalid += 1,
                Claim::Unknown => {
                    tally.unknown += 1;
                    note(format_args!("case {number}: {solver}: {}", describe(&outcome)));
                }
            }
            Ok(outcome)
        };
        self.backends.iter().zip(tallies).map(solve).collect()
    }

    fn table(&self, summary: &Summary) -> Result<String, std::fmt::Error> {
        let spec_widths = self.backends.iter().map(|solver| solver.to_string().chars().count());
        let width = spec_widths.fold("backend".len(), usize::max).min(200);
        let mut table =
            format!("{:width$}      YES       NO  UNKNOWN  INVALID       time\n", "backend");
        for (solver, tally) in self.backends.iter().zip(&summary.tallies) {
            let Tally { yes, no, unknown, invalid, time } = tally;
            writeln!(
                table,
                "{solver:width$} {yes:8} {no:8} {unknown:8} {invalid:8} {time:>10.1?}"
            )?;
        }
        let cases = if summary.cases == 1 { "case" } else { "cases" };
        match summary.disagreements {
            0 => writeln!(table, "no disagreement in {} {cases}", summary.cases)?,
            count => writeln!(table, "disagreement in {count} of {} {cases}", summary.cases)?,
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
