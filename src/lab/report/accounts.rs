//! What the scores do not show: which NOs cost a solver nothing, and why runs gave up.

use std::cmp::Reverse;

use itertools::Itertools;

use super::score::Score;
use super::summary::by_backend;
use super::{Report, printable, shorten};
use crate::lab::results::{Ending, Row};

/// For one backend. An outside program may say something new on every run.
const MOST_REASONS: usize = 5;
const LONGEST_REASON: usize = 400;

impl Report<'_> {
    /// The caveats, and then the account of each backend.
    pub fn notes(&self) -> Vec<String> {
        let caveats = self.caveats.iter().filter(|(count, _)| *count > 0);
        let mut notes = caveats.map(|(count, what)| format!("{what}: {count}")).collect_vec();
        for (backend, rows) in by_backend(&self.cases()) {
            let name = printable(self.names[backend]);
            if let Score { by_encoder: Some(count @ 1..), no, .. } = Score::of(&rows) {
                notes
                    .push(format!("{name}: NOs from the encoder, not the solver: {count} of {no}"));
            }
            notes.extend(reasons(&rows).iter().map(|reason| format!("{name}: {reason}")));
        }
        notes
    }
}

/// Why runs ended with no answer before their time was up, the commonest reason first.
fn reasons(rows: &[&Row]) -> Vec<String> {
    let failed = rows.iter().filter_map(|&row| {
        // Reasons that differ only in their figures are one.
        let key =
            (failure(row.measured.ending)?, row.measured.detail.replace(char::is_numeric, ""));
        Some((key, row))
    });
    let alike = failed.into_group_map().into_iter();
    let alike = alike.sorted_by_key(|(key, rows)| (Reverse(rows.len()), key.clone())).collect_vec();
    let (shown, rest) = alike.split_at(alike.len().min(MOST_REASONS));
    let shown = shown.iter().map(|((failure, _), rows)| {
        let Row { run, measured, .. } = rows[0];
        let others =
            if rows.len() > 1 { format!(" and {} more", rows.len() - 1) } else { "".into() };
        let detail = shorten(&measured.detail.split_whitespace().join(" "), LONGEST_REASON);
        format!("{failure} on {} case {}{others}: {detail}", printable(&run.suite), run.case)
    });
    let rest: usize = rest.iter().map(|(_, rows)| rows.len()).sum();
    shown.chain((rest > 0).then(|| format!("runs that failed for other reasons: {rest}"))).collect()
}

fn failure(ending: Ending) -> Option<&'static str> {
    match ending {
        Ending::Answered | Ending::Timeout => None,
        Ending::Memory => Some("ran out of memory"),
        Ending::Refused => Some("refused"),
        Ending::GaveUp => Some("gave up"),
        Ending::Crash => Some("crashed"),
    }
}
