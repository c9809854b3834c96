//! The tables of how times spread, with the cases whose answer is YES apart from the NOs.

use itertools::{Itertools, chain};

use super::score::Score;
use super::summary::{Runs, Selection, by_backend, with_answer};
use super::table::Entry;
use super::{Report, Table, printable};
use crate::lab::cross_check::Claim;

const PERCENTS: [usize; 5] = [10, 25, 50, 75, 90];

impl Report<'_> {
    /// A table for each suite with a line for each backend. In a sweep it is a table for each
    /// backend too, with a line for each group.
    pub fn quantiles(&self) -> Vec<Table> {
        self.selections().iter().flat_map(|selection| self.quantiles_of(selection)).collect()
    }

    fn quantiles_of(&self, selection: &Selection) -> Vec<Table> {
        let title = format!("{}; quantiles of {}", self.title(selection), self.clock);
        let backends = by_backend(&selection.cases).into_keys();
        let name = |backend: usize| printable(self.names[backend]);
        let Some(sweep) = self.sweep else {
            let lines = backends.map(|backend| lines(&name(backend), &selection.cases, backend));
            return vec![table(title, "backend", lines.concat())];
        };
        let groups = sweep.groups(selection);
        let tables = backends.filter(|_| !groups.is_empty()).map(|backend| {
            let lines = groups.iter().map(|group| lines(&group.name, &group.cases, backend));
            let title = format!("{title} for {}", name(backend));
            table(title, sweep.parameter.heading(), lines.concat())
        });
        tables.collect()
    }
}

fn table(title: String, heading: &str, lines: Vec<Vec<Entry>>) -> Table {
    let quantiles = PERCENTS.map(|percent| format!("{percent}%"));
    let headings = chain([heading, "answer", "runs", "solved"].map(String::from), quantiles);
    Table { title, headings: headings.collect(), lines }
}

/// One backend's times on all of `cases`, and then on each answer, unless they all have the same.
fn lines(name: &str, cases: &[&Runs], backend: usize) -> Vec<Vec<Entry>> {
    let each = [Claim::Yes, Claim::No].map(|claim| (claim.word(), with_answer(cases, claim)));
    let is_mixed = each.iter().all(|(_, some)| some.len() < cases.len());
    let all = is_mixed.then(|| ("any", cases.to_vec()));
    let lines = chain(all, each).filter_map(|(answer, cases)| {
        let rows = cases.iter().filter_map(|runs| runs.get(&backend).copied()).collect_vec();
        let score = Some(Score::of(&rows)).filter(|score| score.runs > 0)?;
        let counts = [score.runs, score.solved()].map(Entry::text);
        let times = PERCENTS.map(|percent| Entry::seconds_or_dash(score.quantile_time(percent)));
        Some(chain!([name, answer].map(Entry::text), counts, times).collect())
    });
    lines.collect()
}
