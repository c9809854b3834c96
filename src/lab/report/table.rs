//! A table in no format yet, and the tables of scores.

use std::collections::BTreeSet;

use itertools::{Itertools, chain};

use super::score::{Score, VIRTUAL_BEST, best_of};
use super::summary::{Selection, by_backend, is_starved};
use super::{Report, format_seconds, printable};

/// A heading, and the cell of a score that has one. A column with no cell is left out.
type Column = (&'static str, fn(&Score) -> Option<Entry>);

/// Scripts read these from standard output, so a new one comes last.
const COLUMNS: [Column; 11] = [
    ("runs", |score| Some(Entry::text(score.runs))),
    ("solved", |score| Some(Entry::text(score.solved()))),
    ("YES", |score| Some(Entry::text(score.yes))),
    ("NO", |score| Some(Entry::text(score.no))),
    (BY_ENCODER, |score| score.by_encoder.map(Entry::text)),
    ("time-outs", |score| Some(Entry::text(score.timeouts))),
    ("other", |score| Some(Entry::text(score.runs - score.solved() - score.timeouts))),
    ("PAR-2", |score| Some(Entry::Seconds(score.par2))),
    ("median", |score| Some(Entry::seconds_or_dash(score.median_time()))),
    ("nodes", |score| score.nodes.map(Entry::text)),
    ("conflicts", |score| score.conflicts.map(Entry::text)),
];
const BY_ENCODER: &str = "by encoder";

/// The first column holds names and the others figures. No cell has a control character.
pub(crate) struct Table {
    pub(super) title: String,
    pub(super) headings: Vec<String>,
    pub(super) lines: Vec<Vec<Entry>>,
}

/// A cell of a table. A time stays a number, so that a format can give its column one unit.
#[derive(Clone, derive_more::Display)]
pub(super) enum Entry {
    Text(String),
    #[display("{}", format_seconds(*_0))]
    Seconds(f64),
}

impl Entry {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn text_or_dash(text: Option<impl ToString>) -> Self {
        text.map_or(Self::text("-"), Self::text)
    }

    pub fn seconds_or_dash(seconds: Option<f64>) -> Self {
        seconds.map_or(Self::text("-"), Self::Seconds)
    }
}

impl Report<'_> {
    /// A table for each suite, and one for all if there are several. The best backend comes first,
    /// and the virtual best last. Standard output has no column for the encoder's NOs.
    pub fn scores(&self, shows_encoder: bool) -> Vec<Table> {
        self.selections().iter().map(|selection| self.table(selection, shows_encoder)).collect()
    }

    fn table(&self, selection: &Selection, shows_encoder: bool) -> Table {
        let cases = &selection.cases;
        let scores = by_backend(cases).into_iter();
        let scores = scores.map(|(backend, rows)| (self.names[backend], Score::of(&rows)));
        let mut best = Score::of(&cases.iter().map(|runs| best_of(runs)).collect_vec());
        // The counters of different backends do not add up.
        (best.nodes, best.conflicts) = (None, None);
        let best = (scores.len() > 1).then_some((VIRTUAL_BEST, best));
        let ranked = scores.sorted_by(|(_, a), (_, b)| a.rank(b)).chain(best).collect_vec();
        let columns = COLUMNS.iter().filter(|(heading, cell)| {
            (shows_encoder || *heading != BY_ENCODER)
                && ranked.iter().any(|it| cell(&it.1).is_some())
        });
        let line = |(name, score): &(&str, Score)| {
            let cells = columns.clone().map(|(_, cell)| cell(score).unwrap_or(Entry::text("-")));
            chain([Entry::text(printable(name))], cells).collect()
        };
        Table {
            title: self.title(selection),
            headings: chain(["backend"], columns.clone().map(|it| it.0)).map_into().collect(),
            lines: ranked.iter().map(line).collect(),
        }
    }

    pub(super) fn title(&self, selection: &Selection) -> String {
        let (name, count) = (printable(selection.name), selection.cases.len());
        let noun = if count == 1 { "case" } else { "cases" };
        let limits: BTreeSet<_> =
            selection.rows().map(|row| (row.run.clock(), row.run.limit_ms())).collect();
        let by_clock = limits.iter().chunk_by(|(clock, _)| clock);
        let mut limits = by_clock.into_iter().map(|(clock, limits)| {
            let mut limits = limits.map(|&(_, limit)| format_seconds(limit as f64 / 1000.0));
            format!("{clock} limit {}", limits.join(" or "))
        });
        let starved = selection.rows().filter(|row| is_starved(row)).map(|row| row.seconds());
        let exception = starved.min_by(f64::total_cmp).map_or(String::new(), |least| {
            format!(", but some runs were stopped after as little as {}", format_seconds(least))
        });
        format!("{name}: {count} {noun}, {}{exception}", limits.join(" or "))
    }
}
