//! `tempter best`.

use std::num::NonZeroUsize;

use itertools::Itertools;

use super::Status;
use super::format::{Finding, time_left, verdict_of};
use super::input::{InputArgs, Wanted};
use super::pipeline;
use super::reversal::Reversal;
use super::rules::WeightArgs;
use super::solving::SolvingArgs;
use crate::answer::Standing;
use crate::{Best, Objective, Verdict};

/// Print the total of the heaviest or the lightest walk in a graph with weights, or `none`
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_group("WeightArgs", |sense| sense.required(true)))]
#[command(mut_arg("path", |path| path.help("Print the walk after the total, as in `7.5 Ayr Bath Cork`")))]
#[command(mut_arg("show", |show| show.help("Print the best walk, or at a limit the best found")))]
#[command(mut_arg("backend", |backend| backend.help("The method, such as auto:methods=no-dp,seed=2")))]
#[command(mut_arg("proof", |proof| proof.help("Write case-K.opb and case-K.pbp here, a proof for VeriPB that no walk is better")))]
#[command(mut_arg("svg", |unused| unused.hide(true)))]
#[command(mut_arg("steps", |steps| steps.help("Only walks of so many moves: a number, all-vertices, A..B, A.. or ..B [default: any]")))]
#[command(after_help = "Examples:
  tempter best --heaviest km roads.csv --start any --door any --path
  tempter best --lightest error --steps 49 --top 3 chip.graphml --start any --door any")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    weights: WeightArgs,

    /// Print the K best walks, the best first, a line each
    #[arg(long, value_name = "K", conflicts_with = "proof")]
    top: Option<NonZeroUsize>,

    #[command(flatten)]
    reversal: Reversal,

    #[command(flatten)]
    solving: SolvingArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let input = self.input.open(Wanted::Best(self.weights.clone()))?;
        self.solving.prepare()?;
        pipeline::run(input, self.solving.limits.limits(), move |number, item, limits, out| {
            let SolvingArgs { backend, format, verbose, .. } = &self.solving;
            let objective = &Objective { graph: item.case().graph.clone() };
            let (graph, limits) = (&objective.graph(), &verbose.watch(number, limits));
            format.accept(graph)?;
            self.reversal.accept(graph)?;
            let is_kept = |best: &Best| {
                best.stop.is_some()
                    || best.walk.as_ref().is_none_or(|it| self.reversal.keeps(graph, it))
            };
            let mut found: Vec<_> = match (self.top, self.solving.proof_stem(number)) {
                (Some(top), _) => {
                    let ranking = backend.ranking(objective, limits);
                    ranking.filter_ok(is_kept).take(top.get()).try_collect()?
                }
                (None, Some(stem)) => vec![backend.prove_best(objective, limits, &stem)?],
                (None, None) => vec![backend.best(objective, limits)?],
            };
            // A ranking of no walks has no item that says so.
            if found.is_empty() {
                found.push(Standing::new(None, 0).into_best(objective));
            }
            found.iter().try_fold(Status::Done, |_, weighed @ Best { walk, stop, method, .. }| {
                let verdict = &stop.clone().map_or_else(|| verdict_of(walk), Verdict::from);
                let found = Finding::new(number, graph, verdict, method);
                let found = Finding { best: walk.as_ref(), weighed: Some(weighed), ..found };
                format.write(out, &found, time_left(limits))
            })
        })
    }
}
