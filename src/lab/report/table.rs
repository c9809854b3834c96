//! A table in no format yet, and the tables of scores.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use super::score::{Score, VIRTUAL_BEST, best_of};
use super::summary::{Selection, by_backend, is_starved};
use super::{Report, format_seconds, printable};

const HEADINGS: [&str; 10] = [
    "backend",
    "runs",
    "solved",
    "YES",
    "NO",
    "by encoder",
    "time-outs",
    "other",
    "PAR-2",
    "median",
];
const ENCODER_COLUMN: usize = 5;

/// The first column holds names and the others figures. No cell has a control character.
pub(crate) struct Table {
    pub(super) title: String,
    pub(super) headings: Vec<String>,
    pub(super) lines: Vec<Vec<Entry>>,
}

/// A cell of a table. A time stays a number, so that a format can give its column one unit.
#[derive(Clone)]
pub(super) enum Entry {
    Text(String),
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

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.pad(text),
            Self::Seconds(seconds) => f.pad(&format_seconds(*seconds)),
        }
    }
}

impl Report<'_> {
    /// A table for each suite, and one for all if there are several. The best backend comes first,
    /// and the virtual best last.
    pub fn scores(&self) -> Vec<Table> {
        let table = |selection: &Selection| {
            self.table(selection, selection.rows().any(|row| row.measured.decided_by.is_some()))
        };
        self.selections().iter().map(table).collect()
    }

    /// The scores in the columns that scripts read from standard output, which never change.
    pub fn fixed_scores(&self) -> Vec<Table> {
        self.selections().iter().map(|selection| self.table(selection, false)).collect()
    }

    fn table(&self, selection: &Selection, shows_encoder: bool) -> Table {
        let cases = &selection.cases;
        let scores = by_backend(cases).into_iter();
        let scores = scores.map(|(backend, rows)| (self.names[backend], Score::of(&rows)));
        let best = Score::of(&cases.iter().map(|runs| best_of(runs)).collect_vec());
        let best = (scores.len() > 1).then_some((VIRTUAL_BEST, best));
        let ranked = scores.sorted_by(|(_, a), (_, b)| a.rank(b)).chain(best);
        let hidden = (!shows_encoder).then_some(ENCODER_COLUMN);
        Table {
            title: self.title(selection),
            headings: without(HEADINGS.map(String::from), hidden),
            lines: ranked.map(|(name, score)| without(line(name, &score), hidden)).collect(),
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

fn without<T>(cells: [T; 10], hidden: Option<usize>) -> Vec<T> {
    (0..).zip(cells).filter(|&(column, _)| Some(column) != hidden).map(|(_, cell)| cell).collect()
}

fn line(name: &str, score: &Score) -> [Entry; 10] {
    let Score { runs, yes, no, timeouts, .. } = *score;
    [
        Entry::text(printable(name)),
        Entry::text(runs),
        Entry::text(score.solved()),
        Entry::text(yes),
        Entry::text(no),
        Entry::text_or_dash(score.by_encoder),
        Entry::text(timeouts),
        Entry::text(runs - score.solved() - timeouts),
        Entry::Seconds(score.par2),
        Entry::seconds_or_dash(score.median_time()),
    ]
}
