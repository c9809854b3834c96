//! `tempter solve`.

use super::Status;
use super::format::{Finding, time_left};
use super::input::{InputArgs, Wanted};
use super::item::Item;
use super::pipeline;
use super::solving::SolvingArgs;
use crate::{Answer, DecidedBy};

/// Answer each case: YES, NO, or UNKNOWN at a limit
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  tempter solve --path --timeout 10s mazes.in")]
pub(super) struct Args {
    #[command(flatten)]
    pub input: InputArgs,

    #[command(flatten)]
    solving: SolvingArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let input = self.input.open(Wanted::Steps)?;
        self.solving.prepare()?;
        pipeline::run(input, self.solving.limits.limits(), move |number, item, limits, out| {
            let SolvingArgs { backend, format, verbose, proof, .. } = &self.solving;
            if let Item::Graph(case) = item {
                format.accept(&case.graph)?;
            }
            let (left, limits) = (time_left(limits), &verbose.watch(number, limits));
            let answer = match self.solving.proof_stem(number) {
                Some(stem) => backend.prove_graph(&item.case(), limits, &stem),
                None => item.solve(backend, limits),
            }?;
            verbose.conclude(number, &answer);
            if proof.is_some() && answer.decided_by == Some(DecidedBy::Encoder) {
                out.notes.push(format!(
                    "case {number}: the encoder found the formula trivially false, \
                     so its proof says nothing of the maze"
                ));
            }
            if format.write_verdict_alone(out, &answer.verdict) {
                return Ok(Status::Done);
            }
            let case = item.case();
            let Answer { ref verdict, method, decided_by, .. } = answer;
            let found = Finding::new(number, &case.graph, verdict, method);
            format.write(out, &Finding { steps: Some(case.steps), decided_by, ..found }, left)
        })
    }
}
