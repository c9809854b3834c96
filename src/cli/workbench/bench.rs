//! `tempter bench`, and the hidden command that is its child process.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use itertools::Itertools;

use crate::Solver;
use crate::cli::Status;
use crate::cli::input::{QuestionArgs, Wanted, name_of};
use crate::cli::limits::{LimitArgs, processes_at_once};
use crate::cli::output::{note, print};
use crate::cli::progress::Progress;
use crate::cli::solving::backend_help;
use crate::lab::bench::{Bench, Experiment, Job, Outdated, Shard, measure};
use crate::lab::names::printable;
use crate::lab::report::Report;
use crate::lab::results::Journal;

/// Time every backend on every case; the same command resumes
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  \
    tempter bench data/small.in --backend dfs --backend sat:encoding=edge --timeout 1s")]
#[command(mut_arg("timeout", |timeout| timeout.help(
    "Stop a run after this much wall time [default: 10s, or ten times --cpu-limit if that is more]")))]
pub(in crate::cli) struct Args {
    /// Mazes or a graph, in any format; each file is one suite, and `-` is standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// A backend to time; give it once for each
    #[arg(short, long = "backend", value_name = "SPEC", default_values = ["dfs", "sat"])]
    #[arg(long_help = backend_help("A backend to time; give it once for each"))]
    backends: Vec<Solver>,

    /// The file that rows are added to
    #[arg(short, long, value_name = "FILE", default_value = "results.jsonl")]
    out: PathBuf,

    /// The runs to do at a time
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,

    /// Do only every Nth case, from the Kth on
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,

    #[command(flatten)]
    limits: LimitArgs,

    /// Stop a run after this much CPU time, its programs' included, and score it by CPU time
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    cpu_limit: Option<Duration>,

    #[command(flatten)]
    question: QuestionArgs,
}

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut limits = self.limits.limits();
        // Beside a CPU limit, the one on wall time is only for a program that waits forever.
        let patience = self.cpu_limit.unwrap_or_default().saturating_mul(10);
        limits.timeout.get_or_insert(USUAL_TIMEOUT.max(patience));
        let at_once = processes_at_once(self.jobs.into(), &limits);
        let backends = self.backends.iter().map(Solver::to_string).unique().collect();
        let jobs = self.plan(&Experiment { backends, limits, cpu_limit: self.cpu_limit })?;
        let (out, planned) = (self.out.display(), jobs.len());
        let (mut journal, earlier) =
            Journal::open(&self.out).with_context(|| format!("cannot add to {out}"))?;
        if earlier.torn_bytes > 0 {
            note(format_args!("{out}: dropped a last row that was cut off"));
        }
        let bench = Bench::resume(jobs, earlier.rows)?;
        for (Outdated { backend, files, is_planned }, runs) in &bench.outdated {
            let (backend, files) = (printable(backend), files.join(", "));
            let fate = if *is_planned { "runs to do again" } else { "runs left out of the table" };
            note(format_args!("{backend}: {} changed; {fate}: {runs}", printable(&files)));
        }
        let left = bench.left.len();
        if left < planned {
            note(format_args!("{out} has {} of the runs; {left} left", planned - left));
        }
        if at_once < self.jobs.into() {
            note(format_args!("there is memory for {at_once} at a time; lower --memory for more"));
        }
        let progress = Progress::new("runs", Some(left as u64));
        let rows = bench.run(at_once, &mut journal, || progress.advance(1))?;
        drop(progress);
        let report = Report::new(&rows);
        super::report::print_report(&report, &report.scores(false))
    }

    fn plan(&self, experiment: &Experiment) -> anyhow::Result<Vec<Job>> {
        // It counts over all suites, so that many files of one case still spread over the shards.
        let (mut jobs, mut index) = (Vec::new(), 0);
        for path in self.files.iter().unique_by(|path| suite_name(path)) {
            for (number, case) in (1..).zip(self.question.open(path, Wanted::Steps)?) {
                let case = case?;
                if self.shard.holds(index) {
                    jobs.extend(experiment.jobs(&suite_name(path), number, case));
                }
                index += 1;
            }
        }
        Ok(jobs)
    }
}

/// `./a.in` and `a.in` are one suite.
fn suite_name(path: &Path) -> String {
    name_of(path.strip_prefix(".").unwrap_or(path))
}

/// The child process of one run.
pub(in crate::cli) fn run_child() -> anyhow::Result<Status> {
    let (run, graph) = serde_json::from_reader(io::stdin().lock())?;
    print(serde_json::to_string(&measure(&run, graph)?)?).map(|()| Status::Done)
}
