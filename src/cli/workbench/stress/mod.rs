//! `tempter stress`.

mod explain;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;
use humantime::format_duration;

use super::SeedArgs;
use crate::cli::Status;
use crate::cli::input::{name_of, open_bytes};
use crate::cli::limits::LimitArgs;
use crate::cli::output::{eprint_line, note, print, write_text};
use crate::cli::progress::Progress;
use crate::cli::solving::backend_help;
use crate::generate::Size;
use crate::lab::Reproduction;
use crate::lab::cross_check::{Claim, disagree};
use crate::lab::stress::{
    Failure, Fault, Interruption, Layout, PATIENCE, Slowest, Solution, any_case, diagnose,
    find_slowest, judge_file, rounds_for, shrink,
};
use crate::{Case, GraphCase, Limits, Reader, SolveError, Solver};

/// Find a small input on which a contest solution fails, or backends disagree
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tempter stress --time 30s -- ./a.out > failing.in")]
#[command(mut_arg("timeout", |timeout| timeout.default_value("1s")
    .help("The time limit for a solution on one file, or for a backend on one case")))]
#[command(mut_arg("memory", |memory| memory.help("The memory limit for one run")))]
pub(in crate::cli) struct Args {
    /// A backend to test; give it once for each. One alone is tested against auto
    #[arg(short, long = "backend", value_name = "SPEC", default_values = ["dfs", "sat"])]
    #[arg(conflicts_with = "solution")]
    #[arg(long_help = backend_help("A backend to test; give it once for each"))]
    backends: Vec<Solver>,

    /// The largest maze to test backends on; a graph has at most as many vertices as it has cells
    #[arg(long, value_name = "RxC", default_value_t = Size::JUDGE, conflicts_with = "solution")]
    size: Size,

    /// How long to look for a failure
    #[arg(long, value_name = "TIME", default_value = "10s")]
    #[arg(value_parser = humantime::parse_duration)]
    time: Duration,

    #[command(flatten)]
    seed: SeedArgs,

    /// Also send each file with CRLF line ends, and with a blank at the end of each line
    #[arg(long, conflicts_with_all = ["backends", "size"])]
    untidy: bool,

    /// Begin with this judge input, and shrink it if it fails
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    input: Option<PathBuf>,

    /// If the solution passes, save the slowest legal case that was found here
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["backends", "size"])]
    slowest: Option<PathBuf>,

    /// A solution that lacks its `--`, taken only to say so
    #[arg(hide = true)]
    misplaced: Option<OsString>,

    #[arg(hide = true, allow_hyphen_values = true)]
    misplaced_arguments: Vec<OsString>,

    /// The command that runs a contest solution
    #[arg(last = true, value_name = "SOLUTION")]
    solution: Vec<OsString>,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        if self.misplaced.is_some() {
            let words = self.misplaced.iter().chain(&self.misplaced_arguments);
            let command = shell_words::join(words.map(|word| word.to_string_lossy()));
            bail!("the solution comes last, after `--`: tempter stress -- {command}");
        }
        let limits = self.limits.limits();
        if !self.solution.is_empty() {
            let layouts = if self.untidy { &Layout::ALL[..] } else { &[Layout::Tidy] };
            return self.test_solution(&Solution {
                command: self.solution.clone(),
                limits,
                layouts,
            });
        }
        ensure!(!self.untidy, "--untidy needs a solution: tempter stress --untidy -- ./a.out");
        if self.slowest.is_some() {
            bail!("--slowest needs a solution: tempter stress --slowest slow.in -- ./a.out");
        }
        self.test_backends(&limits)
    }

    /// The bytes and the cases of `--input`.
    fn given(&self) -> anyhow::Result<(Vec<u8>, Vec<Case>)> {
        let Some(path) = &self.input else { return Ok(Default::default()) };
        let (mut bytes, failed) = (Vec::new(), || format!("cannot read {}", name_of(path)));
        open_bytes(path)?.read_to_end(&mut bytes).with_context(failed)?;
        let cases: Vec<_> = Reader::new(&*bytes).collect::<Result<_, _>>().with_context(failed)?;
        ensure!(!cases.is_empty(), "{} has no case", name_of(path));
        Ok((bytes, cases))
    }

    fn test_solution(&self, solution: &Solution) -> anyhow::Result<Status> {
        let (bytes, given) = self.given()?;
        let (passed, slowest) = match self.examine(solution, &bytes, &given) {
            Ok(outcome) => outcome,
            Err(Interruption::Failed(found)) => return report_failure(solution, *found, &bytes),
            Err(Interruption::Error(error)) => return Err(error.into()),
        };
        eprint_line(format_args!("passed: no failure in {passed} cases"));
        explain::slowest(&slowest, self.limits.timeout.unwrap_or_default());
        if let Some(path) = &self.slowest {
            write_text(path, format_args!("{}{}", slowest.case, Case::TERMINATOR))?;
        }
        Ok(Status::Done)
    }

    /// The number of cases that passed, and the slowest. Half of the time goes to each.
    fn examine(
        &self,
        solution: &Solution,
        bytes: &[u8],
        given: &[Case],
    ) -> Result<(usize, Slowest), Interruption> {
        if !given.is_empty() {
            solution.try_file(bytes, given)?;
        }
        let (seed, mut passed) = (self.seed.given_or_new(), given.len());
        let progress = Progress::new("cases", None);
        for cases in rounds_for(self.time / 2).map(|round| judge_file(seed, round)) {
            solution.try_cases(&cases)?;
            passed += cases.len();
            progress.advance(cases.len() as u64);
        }
        Ok((passed, find_slowest(solution, given, seed, self.time / 2)?))
    }

    fn test_backends(&self, limits: &Limits) -> anyhow::Result<Status> {
        let rival = (self.backends.len() == 1).then(Solver::default);
        let solvers = Vec::from_iter(self.backends.iter().cloned().chain(rival));
        let solve_with_each = |case: &GraphCase| -> Result<Vec<_>, _> {
            let outcomes = solvers.iter().map(|solver| match solver.solve_graph(case, limits) {
                Err(error @ SolveError::Io { .. }) => Err(error),
                outcome => Ok(outcome),
            });
            outcomes.collect()
        };
        let (given, seed) = (self.given()?.1, self.seed.given_or_new());
        let drawn = rounds_for(self.time).map(|round| any_case(seed, round, self.size));
        let (mut passed, mut answered) = (0, vec![0; solvers.len()]);
        let progress = Progress::new("cases", None);
        for mut case in given.into_iter().map(GraphCase::from).chain(drawn) {
            let mut outcomes = solve_with_each(&case)?;
            if disagree(outcomes.iter().map(Claim::of)) {
                shrink(vec![case.clone()], PATIENCE, |smaller| {
                    let new = solve_with_each(&smaller[0])?;
                    let fails = disagree(new.iter().map(Claim::of));
                    Ok(fails.then(|| (case, outcomes) = (smaller[0].clone(), new)).is_some())
                })?;
                drop(progress);
                let file = Reproduction(&case);
                print_input("disagreement", file.to_string().as_bytes())?;
                file.options().inspect(|options| eprint_line(format_args!("options: {options}")));
                for (solver, outcome) in solvers.iter().zip(&outcomes) {
                    explain::outcome(solver, &case.graph, outcome);
                }
                return Ok(Status::Wrong);
            }
            for (count, outcome) in answered.iter_mut().zip(&outcomes) {
                *count += u64::from(Claim::of(outcome).is_answer());
            }
            passed += 1;
            progress.advance(1);
        }
        eprint_line(format_args!("no disagreement in {passed} cases"));
        for (solver, count) in solvers.iter().zip(&answered) {
            eprint_line(format_args!("  {solver} answered {count}"));
        }
        if answered.contains(&0) {
            note("a backend that answered nothing was not tested; `solve --show` says why");
            return Ok(Status::Unknown);
        }
        Ok(Status::Done)
    }
}

/// Shrinks the failure first. `given` is the file of `--input`.
fn report_failure(solution: &Solution, found: Failure, given: &[u8]) -> anyhow::Result<Status> {
    let ((failure, slowness), limits) = (diagnose(solution, found)?, &solution.limits);
    let headline = match failure.fault {
        Fault::WrongAnswer => "wrong answer".into(),
        Fault::Crash(status) => format!("crash: it ended with {status}"),
        Fault::TooMuchMemory => format!("too much memory: more than {}", ByteSize(limits.memory)),
        Fault::TooSlow => {
            let limit = format_duration(limits.timeout.unwrap_or_default());
            format!("too slow: still running after {limit}")
        }
    };
    match failure.layout {
        Layout::Given => print_input(&headline, given)?,
        layout => print_input(&headline, &layout.write(&failure.cases))?,
    }
    explain::failure(&failure, slowness);
    Ok(Status::Wrong)
}

fn print_input(headline: &str, input: &[u8]) -> anyhow::Result<()> {
    let style = anstyle::AnsiColor::Red.on_default().bold();
    let place = if io::stdout().is_terminal() { "" } else { " on standard output" };
    eprint_line(format_args!("{style}{headline}{style:#}\ninput:{place}"));
    print(input)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::input::{InputArgs, Wanted};

    #[derive(Parser)]
    struct Reading {
        #[command(flatten)]
        input: InputArgs,
    }

    #[test]
    fn each_drawn_case_is_printed_so_that_tempter_reads_the_same_question() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for case in (0..3000).map(|round| any_case(1, round, Size::square(4))) {
            let (text, options) = (Reproduction(&case).to_string(), Reproduction(&case).options());
            std::fs::write(&file, &text).unwrap();
            let words = options.iter().flat_map(|it| it.split(' '));
            let line = ["tempter", file.path().to_str().unwrap()].into_iter().chain(words);
            let input = Reading::parse_from(line).input.open(Wanted::Steps);
            let read = input.and_then(|mut cases| cases.next().unwrap());
            assert_eq!(read.map_err(|error| error.to_string()), Ok(case), "{text}{options:?}");
        }
    }
}
