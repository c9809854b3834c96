//! `tempter walks`.

use std::io::Write;

use anyhow::Context;

use super::Status;
use super::input::InputArgs;
use super::limits::ThreadedLimitArgs;
use super::output::{note, print};
use super::pipeline;
use super::watch::watch_count;
use crate::{SolveError, Solver, Walk, count_walks, sample_walks};

/// List the walks of exactly T moves, one a line; a blank line ends each case
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("max_clauses", |unused| unused.hide(true)))]
#[command(after_help = "Examples:\n  \
    tempter walks --limit 2 puzzle.txt --steps all-cells   # is the solution unique?\n  \
    echo '3 3 6 S.. ... ..D' | tempter walks --count")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Stop after this many walks of a case
    #[arg(long, value_name = "N", conflicts_with_all = ["sample", "count"])]
    limit: Option<usize>,

    /// Print this many walks, each drawn uniformly; they may repeat
    #[arg(long, value_name = "N", conflicts_with = "count")]
    sample: Option<u64>,

    /// The seed of the samples [default: 0]
    #[arg(long, value_name = "S", requires = "sample", conflicts_with_all = ["limit", "count"])]
    seed: Option<u64>,

    /// Print only the number of walks, one line per case
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    limits: ThreadedLimitArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let (input, limits) = (self.input.open()?, self.limits.limits());
        if self.count {
            return pipeline::run(input, limits, |number, case, limits, out| {
                let case = &case.as_case().context("only mazes are counted")?;
                match count_walks(case, &watch_count(number, limits)) {
                    Err(SolveError::Stopped(stop)) => {
                        out.notes.push(format!("case {number}: {stop}"));
                        writeln!(out.text, "UNKNOWN")?;
                        Ok(Status::Unknown)
                    }
                    count => {
                        writeln!(out.text, "{}", count.with_context(|| format!("case {number}"))?)?;
                        Ok(Status::Done)
                    }
                }
            });
        }
        // A listing may never end, so it cannot wait in a buffer for the cases before it.
        (1..).zip(input).try_fold(Status::Done, |worst, (number, case)| {
            let case = case?.as_case().context("only mazes are listed")?;
            let status = match self.sample {
                Some(count) => {
                    print_walks(number, sample_walks(&case, count, self.seed.unwrap_or(0), &limits))
                }
                None => {
                    let walks = Solver::default().walks(&case, &limits);
                    print_walks(number, walks.take(self.limit.unwrap_or(usize::MAX)))
                }
            };
            Ok(worst.max(status?))
        })
    }
}

fn print_walks(
    number: u64,
    walks: impl Iterator<Item = Result<Walk, SolveError>>,
) -> anyhow::Result<Status> {
    let mut line = Vec::new();
    for walk in walks {
        if let Err(SolveError::Stopped(stop)) = walk {
            print("UNKNOWN\n\n")?;
            note(format_args!("case {number}: {stop}"));
            return Ok(Status::Unknown);
        }
        let walk = walk.with_context(|| format!("case {number}"))?;
        line.clear();
        line.extend(walk.moves().iter().map(|step| step.letter() as u8).chain([b'\n']));
        print(&line)?;
    }
    print("\n").map(|()| Status::Done)
}
