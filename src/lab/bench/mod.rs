//! Runs every backend on every case. Each run is a child process, so a crash loses one row.

mod child;
mod cpu_limit;
mod experiment;
mod fingerprint;
mod measure;
mod retry;
mod usage;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::sync::{Mutex, mpsc};
use std::thread;

pub(crate) use child::CHILD_COMMAND;
pub(crate) use experiment::{Experiment, Shard};
pub(crate) use measure::measure;

use crate::error::SolveError;
use crate::lab::cross_check::{Claim, disagree};
use crate::lab::results::{Journal, Origin, Row, Run};
use crate::maze::GraphCase;
use child::Launcher;
use fingerprint::Fingerprints;

/// A maze of up to this many cells is stored in every row, and so is a graph of as many vertices and
/// edges. A larger plain maze is stored only in a row that disagrees with an earlier one.
const CELLS_ALWAYS_STORED: u64 = 64 * 64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BenchError {
    #[error(transparent)]
    Run(#[from] SolveError),
    #[error(transparent)]
    Write(io::Error),
}

/// Why earlier rows no longer count.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Outdated {
    pub backend: String,
    /// The names of the files that have changed.
    pub files: Vec<String>,
    /// Whether they are runs of this experiment, which does them again.
    pub is_planned: bool,
}

/// An experiment, and how much of it a results file already holds.
pub(crate) struct Bench<'a> {
    experiment: &'a Experiment,
    launcher: Launcher,
    fingerprints: Fingerprints,
    /// The earlier runs whose backend has changed since, each with how.
    outdated: HashMap<Run, Outdated>,
    /// The earlier rows that are runs of this experiment.
    finished: HashMap<Run, Row>,
    /// The other earlier rows on this experiment's cases, which its own are compared with.
    related: Vec<Row>,
    /// What all rows so far say of the large mazes, by digest.
    claims: HashMap<String, Vec<Claim>>,
}

impl<'a> Bench<'a> {
    pub fn resume(experiment: &'a Experiment, earlier: Vec<Row>) -> Result<Self, SolveError> {
        let launcher = Launcher::new()?;
        let mut fingerprints = Fingerprints::new(&launcher.tempter);
        // Before any run, so that a file that is edited meanwhile counts as changed the next time.
        experiment.backends.iter().for_each(|spec| _ = fingerprints.of(spec));
        let mut bench = Self {
            experiment,
            launcher,
            fingerprints,
            outdated: HashMap::new(),
            finished: HashMap::new(),
            related: Vec::new(),
            claims: HashMap::new(),
        };
        if earlier.is_empty() {
            return Ok(bench);
        }
        let planned: HashSet<Run> = experiment.runs().map(|(run, _)| run).collect();
        let cases: HashSet<_> = planned.iter().map(Run::case_key).collect();
        for row in earlier {
            bench.should_store(&row);
            if cases.contains(&row.run.case_key()) {
                let is_planned = planned.contains(&row.run);
                bench.take_over(row, is_planned);
            }
        }
        Ok(bench)
    }

    /// Sorts an earlier row on one of the experiment's cases. The last row of a run decides
    /// whether it is finished, since that is the row that a report counts.
    fn take_over(&mut self, row: Row, is_planned: bool) {
        let now = self.fingerprints.of(&row.run.backend);
        let files = row.fingerprint.as_ref().map_or(Vec::new(), |then| then.differences(now));
        if !files.is_empty() {
            self.finished.remove(&row.run);
            let outdated = Outdated { backend: row.run.backend.clone(), files, is_planned };
            self.outdated.insert(row.run, outdated);
            return;
        }
        self.outdated.remove(&row.run);
        if is_planned && !retry::was_terminated(&row.measured) {
            self.related.extend(self.finished.insert(row.run.clone(), row));
        } else {
            self.related.push(row);
        }
    }

    /// Each reason why earlier rows no longer count, with the number of runs.
    pub fn outdated(&self) -> BTreeMap<&Outdated, usize> {
        let mut counts = BTreeMap::new();
        self.outdated.values().for_each(|reason| *counts.entry(reason).or_default() += 1);
        counts
    }

    /// The runs that are finished, and those that are left.
    pub fn counts(&self) -> (usize, usize) {
        (self.finished.len(), self.experiment.runs().count() - self.finished.len())
    }

    /// Does the runs that are left, `jobs` at a time, and gives all rows on the experiment's cases.
    pub fn run(
        mut self,
        jobs: usize,
        journal: &mut Journal,
        on_row: impl Fn(),
    ) -> Result<Vec<Row>, BenchError> {
        let launcher = self.launcher.clone();
        let origin =
            Origin { version: env!("CARGO_PKG_VERSION").into(), machine: usage::machine() };
        let (experiment, done) =
            (self.experiment, self.finished.keys().cloned().collect::<HashSet<_>>());
        let queue = Mutex::new(experiment.runs().filter(|(run, _)| !done.contains(run)));
        let next = || queue.lock().expect("no worker panics").next();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(0);
            for sender in std::iter::repeat_n(sender, jobs) {
                let (next, launcher) = (&next, &launcher);
                scope.spawn(move || {
                    while let Some((run, case)) = next() {
                        let measured = retry::until_undisturbed(|| launcher.run(&run, case));
                        if sender.send((measured, run, case)).is_err() {
                            break;
                        }
                    }
                });
            }
            for (measured, run, case) in receiver {
                self.record(Row::new(run, measured?, origin.clone()), case, journal)?;
                on_row();
            }
            Ok::<_, BenchError>(())
        })?;
        // Of two rows for one backend and case, a report counts the later.
        self.related.extend(experiment.runs().filter_map(|(run, _)| self.finished.remove(&run)));
        Ok(self.related)
    }

    fn record(
        &mut self,
        mut row: Row,
        case: &GraphCase,
        journal: &mut Journal,
    ) -> Result<(), BenchError> {
        row.describe(&case.graph);
        row.fingerprint = Some(self.fingerprints.of(&row.run.backend).clone());
        if self.should_store(&row) {
            row.store(&case.graph);
        }
        journal.append(&row).map_err(BenchError::Write)?;
        self.finished.insert(row.run.clone(), row);
        Ok(())
    }

    /// Notes the row's claim, and says whether the row should hold its maze or graph.
    fn should_store(&mut self, row: &Row) -> bool {
        let edges = row.edges.filter(|_| row.run.rows == 0).unwrap_or(0);
        let is_small = row.size() + edges <= CELLS_ALWAYS_STORED;
        if is_small || row.ends.is_some() {
            return is_small;
        }
        let claims = self.claims.entry(row.run.digest.clone()).or_default();
        claims.push(row.claim());
        disagree(claims.iter().copied())
    }
}
