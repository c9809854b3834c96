//! Passes on the news of a running case: `--verbose`, and the share of a count that is done.

use std::borrow::Cow;
use std::fmt::{Arguments, Display};
use std::sync::Once;
use std::time::Instant;

use super::output::eprint_line;
use super::progress;
use crate::{Answer, Effort, Limits, Observer, Progress};

#[derive(clap::Args)]
pub(super) struct VerboseArgs {
    /// Report each new best walk and upper bound on standard error, with its time and method, and at the end what each method did
    #[arg(short, long)]
    verbose: bool,
}

impl VerboseArgs {
    /// The limits for the case of this number, which starts now.
    #[inline]
    pub fn watch<'a>(&self, number: u64, limits: &'a Limits) -> Cow<'a, Limits> {
        match self.verbose {
            true => Cow::Owned(observed(number, limits, true)),
            false => Cow::Borrowed(limits),
        }
    }

    /// Reports the effort of an answer, as far as its backend counts it.
    #[inline]
    pub fn conclude(&self, number: u64, Answer { counters, method, .. }: &Answer) {
        for (count, things) in [(counters.nodes, "nodes"), (counters.conflicts, "conflicts")] {
            if self.verbose && count > 0 {
                eprint_line(format_args!("case {number}: {count} {things}, by {method}"));
            }
        }
    }
}

/// The limits for a count, which shows how far it is beside the progress bar.
pub(super) fn watch_count(number: u64, limits: &Limits) -> Limits {
    observed(number, limits, false)
}

fn observed(number: u64, limits: &Limits, is_verbose: bool) -> Limits {
    let (started, share) = (Instant::now(), progress::Share::of_case(number));
    let heading = Once::new();
    let observe = move |news| {
        let line = |text: Arguments| eprint_line(format_args!("case {number}: {text}"));
        let gain = |what: &str, figure: &dyn Display, method: &str| {
            let seconds = started.elapsed().as_secs_f64();
            line(format_args!("{seconds:.3}s: {what} {figure}, by {method}"));
        };
        match news {
            Progress::Counted(done) => share.set(done),
            _ if !is_verbose => {}
            Progress::Walk { moves, method } => gain("walk", &moves, method),
            Progress::Bound { moves, method } => gain("upper bound", &moves, method),
            Progress::Total { total, method } => gain("total", &total, method),
            Progress::TotalBound { total, method } => gain("bound", &total, method),
            Progress::Spent(Effort { method, turns, work, walks, bounds, .. }) => {
                heading.call_once(|| {
                    line(format_args!("{:28}  turns        work  walks  bounds", "method"))
                });
                line(format_args!("{method:28}{turns:7}{work:12}{walks:7}{bounds:8}"));
            }
            _ => {}
        }
    };
    Limits { observer: Some(Observer::new(observe)), ..limits.clone() }
}
