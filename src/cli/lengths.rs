//! `tempter lengths`.

use std::io::Write;

use itertools::Itertools;

use super::Status;
use super::input::InputArgs;
use super::limits::ThreadedLimitArgs;
use super::pipeline;
use crate::backend::Budget;
use crate::dispatch::lengths;
use crate::maze::Maze;

/// List every T that each maze has a walk for, or `none`; the input's own T is ignored
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("max_clauses", |unused| unused.hide(true)))]
#[command(after_help = "Example:\n  tempter lengths --longest --timeout 10s mazes.in")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Print T:walks pairs, with the exact number of walks of each length
    #[arg(long)]
    count: bool,

    /// Print only the largest T
    #[arg(long)]
    longest: bool,

    #[command(flatten)]
    limits: ThreadedLimitArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let limits = self.limits.limits();
        pipeline::run(self.input.open()?, limits, move |number, case, budget, out| {
            let (line, status) = match self.line(&case.maze, budget) {
                Ok(line) if line.is_empty() => ("none".into(), Status::Done),
                Ok(line) => (line, Status::Done),
                Err(reason) => {
                    out.notes.push(format!("case {number}: {reason}"));
                    ("UNKNOWN".into(), Status::Unknown)
                }
            };
            writeln!(out.text, "{line}")?;
            Ok(status)
        })
    }

    /// The line for one maze, or why it is not known.
    fn line(&self, maze: &Maze, budget: &Budget) -> Result<String, String> {
        if self.count {
            let counts = lengths::count(maze, budget).map_err(|stop| stop.to_string())?;
            let skipped = if self.longest { counts.len().saturating_sub(1) } else { 0 };
            Ok(counts[skipped..]
                .iter()
                .map(|(length, walks)| format!("{length}:{walks}"))
                .join(" "))
        } else if self.longest {
            Ok(lengths::longest(maze, budget).map_err(|known| known.to_string())?.iter().join(" "))
        } else {
            Ok(lengths::all(maze, budget).map_err(|stop| stop.to_string())?.iter().join(" "))
        }
    }
}
