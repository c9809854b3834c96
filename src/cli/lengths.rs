//! `tempter lengths`.

use anyhow::ensure;
use itertools::Itertools;

use super::Status;
use super::format::{Finding, time_left, verdict_of};
use super::input::{InputArgs, Wanted};
use super::pipeline;
use super::reversal::Reversal;
use super::solving::SolvingArgs;
use super::watch::watch_count;
use crate::{Verdict, count_in};

/// List every T that each maze has a walk for, or `none`; the input's own T is ignored
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_group("Format", |format| format.requires("longest").conflicts_with("count")))]
#[command(mut_arg("path", |path| path.help("Print the walk after the length, as in `4 RRDD`")))]
#[command(mut_arg("show", |show| show.help("Draw the longest walk, or at a limit the longest found")))]
#[command(mut_arg("backend", |backend| backend.conflicts_with("count")))]
#[command(mut_arg("proof", |proof| proof.requires("longest").conflicts_with("count")))]
#[command(mut_arg("proof", |proof| proof.help("Write case-K.opb and case-K.pbp here, a proof for VeriPB that no walk is longer")))]
#[command(mut_arg("steps", |unused| unused.hide(true)))]
#[command(after_help = "Example:\n  tempter lengths --longest --show --timeout 10s mazes.in")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Print T:walks pairs, with the exact number of walks of each length
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    reversal: Reversal,

    /// Print only the largest T
    #[arg(long)]
    longest: bool,

    #[command(flatten)]
    solving: SolvingArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let has_steps = self.input.question.steps.is_some();
        ensure!(!has_steps, "`lengths` looks at every T, so it takes no --steps");
        let input = self.input.open(Wanted::Mazes)?;
        self.solving.prepare()?;
        pipeline::run(input, self.solving.limits.limits(), move |number, item, limits, out| {
            let SolvingArgs { backend, format, verbose, .. } = &self.solving;
            let graph = &item.case().graph;
            let line = if self.count {
                self.reversal.accept(graph)?;
                count_in(graph, .., &watch_count(number, limits)).map(|counts| {
                    let skipped = if self.longest { counts.len().saturating_sub(1) } else { 0 };
                    let pair =
                        |(steps, walks)| format!("{steps}:{}", self.reversal.count(graph, walks));
                    counts.into_iter().skip(skipped).map(pair).join(" ")
                })
            } else if self.longest {
                format.accept(graph)?;
                let (left, limits) = (time_left(limits), &verbose.watch(number, limits));
                let longest = match self.solving.proof_stem(number) {
                    Some(stem) => backend.prove_longest_in(graph, limits, &stem),
                    None => backend.longest_in(graph, limits),
                }?;
                let walk = &longest.walk;
                let verdict =
                    &longest.undecided().map_or_else(|| verdict_of(walk), Verdict::Unknown);
                let found = Finding::new(number, graph, verdict, longest.method);
                return format.write(out, &Finding { best: walk.as_ref(), ..found }, left);
            } else {
                let lengths = backend.lengths_in(graph, &verbose.watch(number, limits));
                lengths.map(|lengths| lengths.iter().join(" "))
            };
            out.answer(number, line.map(|line| if line.is_empty() { "none".into() } else { line }))
        })
    }
}
