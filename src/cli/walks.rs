//! `tempter walks`.

use anyhow::Context;
use itertools::{Either, Itertools};

use super::Status;
use super::format::{Finding, Format};
use super::input::{InputArgs, Wanted};
use super::limits::ThreadedLimitArgs;
use super::output::{note, print_in_blocks};
use super::pipeline;
use super::reversal::Reversal;
use super::solving::backend_help;
use super::watch::watch_count;
use crate::{Graph, GraphCase, SolveError, Solver, Verdict, Walk, count_in, sample_in};

/// List the walks of T moves, or of a range of T, one a line; a blank line ends each case
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("proof_limit", |unused| unused.hide(true)))]
#[command(mut_arg("max_clauses", |unused| unused.hide(true)))]
#[command(mut_group("Format", |format| format.conflicts_with("count")))]
#[command(mut_arg("path", |unused| unused.hide(true)))]
#[command(mut_arg("show", |show| show.help("Draw each walk")))]
#[command(mut_arg("json", |json| json.help("Print one JSON object per walk")))]
#[command(mut_arg("svg", |svg| svg.help("Draw walk N of each maze as case-K-N.svg here")))]
#[command(after_help = "Examples:\n  \
    tempter walks --limit 2 puzzle.txt --steps all-cells   # is the solution unique?\n  \
    tempter walks --count --steps ..13 --start 1 --door 25 grid.col\n  \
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

    /// The method that finds the first walk of each length, such as dfs or sat
    #[arg(short, long, value_name = "SPEC", default_value = "auto")]
    #[arg(long_help = backend_help("The method"), conflicts_with_all = ["sample", "count"])]
    backend: Solver,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    reversal: Reversal,

    #[command(flatten)]
    limits: ThreadedLimitArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let (mut input, limits) = (self.input.open(Wanted::Range)?, self.limits.limits());
        let range = input.read_range()?;
        let up_to_reversal = self.reversal.up_to_reversal || input.is_all_pairs();
        let reversal = Reversal { up_to_reversal };
        let lengths = move |steps| range.clone().unwrap_or(steps..=steps);
        if self.count {
            return pipeline::run(input, limits, move |number, item, limits, out| {
                let GraphCase { graph, steps } = &*item.case();
                reversal.accept(graph)?;
                let counts = count_in(graph, lengths(*steps), &watch_count(number, limits));
                let total = counts.map(|all| all.into_iter().map(|(_, walks)| walks).sum());
                out.answer(number, total.map(|total| reversal.count(graph, total).to_string()))
            });
        }
        self.format.prepare()?;
        // A listing may never end, so it cannot wait in a buffer for the cases before it.
        (1..).zip(input).try_fold(Status::Done, |worst, (number, case)| {
            let GraphCase { graph, steps } = case?;
            reversal.accept(&graph)?;
            self.format.accept(&graph)?;
            let steps = lengths(steps);
            let walks = if let Some(count) = self.sample {
                let samples = sample_in(&graph, steps, count, self.seed.unwrap_or(0), &limits);
                Either::Left(samples.map(|walk| reversal.turn(&graph, walk?)))
            } else {
                let all = self.backend.walks_in(&graph, steps, &limits);
                let kept = all.filter_ok(|walk| reversal.keeps(&graph, walk));
                Either::Right(kept.take(self.limit.unwrap_or(usize::MAX)))
            };
            Ok(worst.max(self.print(number, &graph, walks)?))
        })
    }

    fn print(
        &self,
        number: u64,
        graph: &Graph,
        mut walks: impl Iterator<Item = Result<Walk, SolveError>>,
    ) -> anyhow::Result<Status> {
        let (mut text, mut stopped, method) = (Vec::new(), None, self.backend.name);
        print_in_blocks(|print| {
            for (place, walk) in (1..).zip(&mut walks) {
                let steps = walk.as_ref().ok().map(Walk::steps);
                let verdict = &match walk {
                    Err(SolveError::Stopped(stop)) => stopped.insert(stop).clone().into(),
                    walk => Verdict::Yes(walk.with_context(|| format!("case {number}"))?),
                };
                let found = Finding { steps, ..Finding::new(number, graph, verdict, method) };
                text.clear();
                self.format.write_listed(&mut text, &found, place)?;
                print(&text)?;
            }
            print(if self.format.json { b"" } else { b"\n" })
        })?;
        stopped.iter().for_each(|stop| note(format_args!("case {number}: {stop}")));
        Ok(if stopped.is_some() { Status::Unknown } else { Status::Done })
    }
}
