//! Rows grouped by suite and case, with what a reader must know to trust them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;

use super::{Sweep, printable};
use crate::lab::Reproduction;
use crate::lab::cross_check::{Claim, disagree};
use crate::lab::results::{Ending, Origin, Row, Run};
use crate::{Case, GraphCase};

pub(crate) struct Report<'a> {
    /// In order of first appearance. Elsewhere a backend is its index here.
    pub(super) backends: Vec<&'a str>,
    /// What tables and plots call each backend.
    pub(super) names: Vec<&'a str>,
    pub(super) suites: Vec<Suite<'a>>,
    /// What the times are: "time" or "CPU time".
    pub(super) clock: &'static str,
    pub(super) origins: BTreeSet<&'a Origin>,
    pub sweep: Option<Sweep>,
    /// All rows of each case on which some row must be wrong.
    pub disagreements: Vec<Vec<&'a Row>>,
    /// What a reader must know to trust the tables: a count, and what it counts.
    pub caveats: Vec<(usize, &'static str)>,
}

pub(super) struct Suite<'a> {
    pub name: &'a str,
    pub cases: Vec<Runs<'a>>,
}

/// The cases of one table or plot.
pub(super) struct Selection<'a> {
    pub name: &'a str,
    pub cases: Vec<&'a Runs<'a>>,
    /// The mazes of different suites may have nothing in common, so no line joins them.
    pub is_one_suite: bool,
}

/// The last row of each backend that ran one case. Never empty.
pub(super) type Runs<'a> = BTreeMap<usize, &'a Row>;

impl<'a> Report<'a> {
    pub fn new(rows: &'a [Row]) -> Self {
        let backends = rows.iter().map(|row| &*row.run.backend).unique().collect_vec();
        let index: HashMap<_, _> = backends.iter().copied().zip(0..).collect();
        let mut by_case = BTreeMap::<_, Vec<_>>::new();
        for row in rows {
            by_case.entry(row.run.case_key()).or_default().push(row);
        }
        let mut retracted = 0;
        for rows in by_case.values_mut() {
            let was_disputed = is_disputed(rows);
            drop_replaced_builds(rows);
            retracted += usize::from(was_disputed && !is_disputed(rows));
        }
        let last_rows = |rows: &Vec<&'a Row>| -> Runs {
            rows.iter().map(|&row| (index[&*row.run.backend], row)).collect()
        };
        let suites = (by_case.iter().chunk_by(|((suite, ..), _)| *suite).into_iter())
            .map(|(name, cases)| Suite { name, cases: cases.map(|it| last_rows(it.1)).collect() })
            .collect_vec();

        let all_runs = suites.iter().flat_map(|suite| &suite.cases);
        let counted = all_runs.flat_map(Runs::values).copied().collect_vec();
        let edited = by_case.keys().tuple_windows().filter(|(a, b)| (a.0, a.1) == (b.0, b.1));
        let edited = edited.count();
        let disagreements = by_case.into_values().filter(|rows| is_disputed(rows));
        let disagreements = disagreements.collect_vec();
        let uneven = suites.iter().filter(|suite| !suite.is_even()).count();
        let has_waited = |row: &&Row| row.run.cpu_limit_ms.is_none() && row.measured.waited();
        let waited = rows.iter().filter(has_waited).count();
        // `auto` has a method of that name too, with no encoder to tell apart.
        let is_unattributed = |Row { run, measured, .. }: &&Row| {
            (&*measured.method, measured.verdict, measured.decided_by) == ("sat", Claim::No, None)
                && !run.backend.starts_with("auto")
        };
        let unattributed = counted.iter().copied().filter(is_unattributed).count();
        let starved = counted.iter().filter(|row| is_starved(row)).count();
        let builds =
            counted.iter().flat_map(|it| Some((&it.run.backend, it.fingerprint.as_ref()?)));
        let mixed = builds.unique().map(|(backend, _)| backend).duplicates().count();
        let replaced = rows.len() - counted.len();
        let caveats = vec![
            (unattributed, "NOs in older rows, which do not tell the encoder's from the solver's"),
            (waited, "runs that spent over a third of their time waiting, as on a busy machine"),
            (starved, "time-outs that had less than this CPU time"),
            (replaced, "rows left out for a later one of the same backend and case"),
            (mixed, "backends whose rows are from before and after a change to their programs"),
            (retracted, "disagreements that went away when a changed program was run again"),
            (edited, "cases that changed between runs, and count once in each form"),
            (uneven, "suites whose backends did not all have the same cases and time limit"),
            (disagreements.len(), "disagreements, whose wrong answers count as solved"),
        ];
        Self {
            names: backends.clone(),
            backends,
            suites,
            clock: rows.iter().map(|row| row.run.clock()).all_equal_value().unwrap_or("time"),
            origins: rows.iter().map(|row| &row.origin).dedup().collect(),
            sweep: None,
            disagreements,
            caveats,
        }
    }

    /// Has tables and plots show `name` in the place of the backend `spec`.
    pub fn label(&mut self, spec: &str, name: &'a str) -> anyhow::Result<()> {
        self.find(spec).map(|backend| self.names[backend] = name)
    }

    /// The backend with this spec or, failing that, this label.
    pub fn find(&self, spec: &str) -> anyhow::Result<usize> {
        let among = |names: &[&str]| names.iter().position(|&known| known == spec);
        among(&self.backends).or_else(|| among(&self.names)).ok_or_else(|| {
            let valid = self.backends.iter().map(|known| printable(known)).join("`, `");
            anyhow::anyhow!("no row has the backend `{spec}`; valid: `{valid}`")
        })
    }

    /// Each suite, and then all together if there are several.
    pub(super) fn selections(&self) -> Vec<Selection<'_>> {
        let each = self.suites.iter().map(|suite| Selection {
            name: suite.name,
            cases: suite.cases.iter().collect(),
            is_one_suite: true,
        });
        let all = (self.suites.len() > 1).then(|| Selection {
            name: "all suites",
            cases: self.cases(),
            is_one_suite: false,
        });
        each.chain(all).collect()
    }

    pub(super) fn cases(&self) -> Vec<&Runs<'a>> {
        self.suites.iter().flat_map(|suite| &suite.cases).collect()
    }
}

impl<'a> Selection<'a> {
    /// What the size of these cases counts.
    pub fn size_unit(&self) -> &'static str {
        let mut units = self.rows().map(|row| if row.run.rows == 0 { "vertices" } else { "cells" });
        units.all_equal_value().unwrap_or("cells or vertices")
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.cases.iter().flat_map(|runs| runs.values().copied())
    }
}

impl Suite<'_> {
    fn is_even(&self) -> bool {
        let rows = self.cases.iter().flat_map(|runs| runs.values());
        self.cases.iter().tuple_windows().all(|(a, b)| a.keys().eq(b.keys()))
            && rows.map(|row| (row.run.clock(), row.run.limit_ms())).all_equal()
    }
}

/// Whether a run that is scored by CPU time was stopped by some other limit before that one.
pub(super) fn is_starved(row: &Row) -> bool {
    let is_timeout = row.run.cpu_limit_ms.is_some() && row.measured.ending == Ending::Timeout;
    is_timeout && row.seconds() < row.run.timeout()
}

fn is_disputed(rows: &[&Row]) -> bool {
    disagree(rows.iter().map(|row| row.claim()))
}

/// Drops the rows of one case whose backend was changed and run again. What a program said before
/// it was mended is not held against it.
fn drop_replaced_builds(rows: &mut Vec<&Row>) {
    let last: HashMap<_, _> =
        rows.iter().map(|&row| (&row.run.backend, &row.fingerprint)).collect();
    rows.retain(|row| match (&row.fingerprint, last[&row.run.backend]) {
        (Some(own), Some(last)) => own == last,
        _ => true,
    });
}

pub(super) fn by_backend<'a>(cases: &[&Runs<'a>]) -> BTreeMap<usize, Vec<&'a Row>> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for (&backend, &row) in cases.iter().copied().flatten() {
        rows.entry(backend).or_default().push(row);
    }
    rows
}

/// What these runs of one case say together. It is `Invalid` if they disagree.
pub(super) fn answer_of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Claim {
    rows.into_iter().map(Row::claim).fold(Claim::Unknown, Claim::and)
}

/// The cases with this answer. A run that did not solve its case counts with what the others say.
pub(super) fn with_answer<'a, 'r>(cases: &[&'a Runs<'r>], answer: Claim) -> Vec<&'a Runs<'r>> {
    cases.iter().copied().filter(|runs| answer_of(runs.values().copied()) == answer).collect()
}

/// The name of a case, for a label.
pub(super) fn name_of(row: &Row) -> String {
    let Run { suite, case, steps, .. } = &row.run;
    let ends = String::from_iter(row.ends.iter().chain(&row.rules).map(|it| format!(", {it}")));
    printable(&format!("{suite} case {case} ({}{ends}, T = {steps})", row.size_name())).into()
}

/// The case of these rows, if one of them holds it.
pub(super) fn stored_case(rows: &[&Row]) -> Option<GraphCase> {
    let graph = rows.iter().find_map(|row| row.stored_graph())?;
    Some(GraphCase { graph, steps: rows[0].run.steps })
}

/// A case as a file, with the options that it needs.
pub(super) fn reproduction(case: &GraphCase) -> String {
    let file = Reproduction(case);
    match file.options() {
        Some(options) => format!("{file}with {options}\n"),
        None => file.to_string().replace(Case::TERMINATOR, ""),
    }
}

/// What a row says, with the reason.
pub(super) fn statement(row: &Row) -> String {
    let (backend, detail) = (printable(&row.run.backend), printable(&row.measured.detail));
    let separator = if detail.is_empty() { "" } else { ": " };
    format!("{backend} says {}{separator}{detail}", row.claim().word())
}
