//! Runs every backend on every case. Each run is a child process, so a crash loses one row.

mod child;
mod experiment;
mod fingerprint;
mod measure;
mod retry;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

pub(crate) use child::CHILD_COMMAND;
pub(crate) use experiment::{Experiment, Job, Shard};
pub(crate) use measure::measure;
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::lab::cross_check::Claim;
use crate::lab::results::{Journal, Origin, Row, Run};
use crate::{SolveError, Stop};
use fingerprint::Fingerprints;

/// A maze of up to this many cells is stored in every row, and so is a graph of as many vertices and
/// edges. A larger plain maze is stored only in a row that disagrees with an earlier one.
const CELLS_ALWAYS_STORED: u64 = 64 * 64;

/// Why earlier rows no longer count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Outdated {
    pub backend: String,
    /// The names of the files that have changed.
    pub files: Vec<String>,
    /// Whether they are runs of this experiment, which does them again.
    pub is_planned: bool,
}

/// An experiment, and how much of it a results file already holds.
pub(crate) struct Bench {
    pub left: Vec<Job>,
    /// Each reason, with the number of runs.
    pub outdated: BTreeMap<Outdated, usize>,
    tempter: PathBuf,
    fingerprints: Fingerprints,
    /// Those on the experiment's cases, but for the outdated.
    rows: Vec<Row>,
    claims: Claims,
}

impl Bench {
    pub fn resume(mut jobs: Vec<Job>, mut rows: Vec<Row>) -> Result<Self, SolveError> {
        let tempter = std::env::current_exe().map_err(SolveError::cannot("find tempter itself"))?;
        let (mut fingerprints, mut claims) = (Fingerprints::new(&tempter), Claims::default());
        // Before any run, so that a file that is edited meanwhile counts as changed the next time.
        jobs.iter().for_each(|(run, _)| _ = fingerprints.of(&run.backend));
        rows.iter().for_each(|row| _ = claims.should_store(row));
        let planned: HashSet<&Run> = jobs.iter().map(|(run, _)| run).collect();
        let cases: HashSet<_> = planned.iter().map(|run| run.case_key()).collect();
        rows.retain(|row| cases.contains(&row.run.case_key()));

        // A report counts the last row of a backend and case, which must be the planned run's.
        rows.sort_by_key(|row| planned.contains(&row.run));
        let mut changes = |row: &Row| {
            let now = fingerprints.of(&row.run.backend);
            row.fingerprint.as_ref().map_or(Vec::new(), |then| then.differences(now))
        };
        let (mut outdated, mut done) = (BTreeMap::new(), HashSet::new());
        for (run, last) in HashMap::<_, _>::from_iter(rows.iter().map(|row| (&row.run, row))) {
            let (files, is_planned) = (changes(last), planned.contains(run));
            if !files.is_empty() {
                let reason = Outdated { backend: run.backend.clone(), files, is_planned };
                *outdated.entry(reason).or_default() += 1;
            } else if !retry::was_terminated(&last.measured) {
                done.insert(run);
            }
        }
        jobs.retain(|(run, _)| !done.contains(run));
        rows.retain(|row| changes(row).is_empty());
        Ok(Self { left: jobs, outdated, tempter, fingerprints, rows, claims })
    }

    /// Does the runs that are left, `at_once` at a time, and gives all rows on the experiment's cases.
    pub fn run(
        mut self,
        at_once: usize,
        journal: &mut Journal,
        on_row: impl Fn() + Sync,
    ) -> Result<Vec<Row>, SolveError> {
        let origin = Origin::here();
        let record = Mutex::new(|mut row: Row, graph| {
            row.describe(graph);
            row.fingerprint = Some(self.fingerprints.of(&row.run.backend).clone());
            if self.claims.should_store(&row) {
                row.store(graph);
            }
            journal.append(&row).map(|()| self.rows.push(row))
        });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(at_once).build();
        pool.or(Err(Stop::Memory))?.install(|| {
            // A bridge keeps the order, so a benchmark that is cut short compares like with like.
            self.left.iter().par_bridge().try_for_each(|(run, case)| {
                let attempt = || child::launch(&self.tempter, run, &case.graph);
                let row = Row::new(run.clone(), retry::until_undisturbed(attempt)?, origin.clone());
                record.lock()(row, &case.graph).map(|()| on_row())
            })
        })?;
        Ok(self.rows)
    }
}

/// What all rows so far say of the large mazes, by digest.
#[derive(Default)]
struct Claims(HashMap<String, Claim>);

impl Claims {
    /// Notes the row's claim, and says whether the row should hold its maze or graph.
    fn should_store(&mut self, row: &Row) -> bool {
        let edges = row.edges.filter(|_| row.run.rows == 0).unwrap_or(0);
        let is_small = row.size().saturating_add(edges) <= CELLS_ALWAYS_STORED;
        if is_small || row.ends.is_some() {
            return is_small;
        }
        let said = self.0.entry(row.run.digest.clone()).or_default();
        *said = said.and(row.claim());
        *said == Claim::Invalid
    }
}
