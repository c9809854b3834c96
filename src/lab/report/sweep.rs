//! Cases grouped by one of their parameters, to show how hardness changes with it.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::score::Score;
use super::summary::{Runs, Selection, answer_of, by_backend};
use super::table::Entry;
use super::{Report, Table, printable};
use crate::lab::cross_check::Claim;
use crate::lab::results::{Row, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Parameter {
    /// T
    Steps,
    /// T's share of the way from the shortest walk to the longest
    Share,
    /// the share of the cells that are walls
    Walls,
    /// the cells or vertices
    Size,
}

#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub parameter: Parameter,
    /// With more values than this, neighbours share a group. At least 2.
    pub most_groups: usize,
}

/// The cases with one value of the parameter, or with neighbouring values.
pub(super) struct Group<'a> {
    pub name: String,
    /// The mean of the values.
    pub position: f64,
    pub cases: Vec<&'a Runs<'a>>,
    /// The cases that some run answered, with no other run against it.
    pub answered: usize,
    pub yes: usize,
    pub scores: BTreeMap<usize, Score<'a>>,
}

impl Parameter {
    pub(super) fn word(self) -> &'static str {
        ["steps", "share", "walls", "size"][self as usize]
    }

    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Steps => "T",
            Self::Share => "T's share",
            _ => self.word(),
        }
    }

    /// A maze's walls scatter round the share that was asked for, so they need wider groups.
    pub fn usual_groups(self) -> usize {
        if self == Self::Walls { 12 } else { 24 }
    }

    /// T, its share or that of the walls in percent, or the cells or vertices.
    pub(super) fn value(self, row: &Row) -> Option<i128> {
        let cells = row.size().max(1);
        match self {
            Self::Steps => Some(row.run.steps.into()),
            Self::Share => {
                let (shortest, longest) = (i128::from(row.shortest?), i128::from(row.longest?));
                // Rounded up, so that only a T that is past the longest walk is past 100%.
                let short_by = 100 * (longest - i128::from(row.run.steps));
                Some(100 - short_by.checked_div_euclid(longest - shortest)?)
            }
            Self::Walls => {
                row.walls.map(|walls| (100.0 * walls as f64 / cells as f64).round() as i128)
            }
            Self::Size => Some(cells.into()),
        }
    }

    /// The caveat on the rows that have no [`value`](Self::value).
    pub fn left_out(self, rows: &[Row]) -> (usize, &'static str) {
        let what = if self == Self::Share {
            "rows left out of the sweep, since their maze was not stored or has under two lengths"
        } else {
            "rows left out of the sweep, since they are of graphs or their walls were not stored"
        };
        (rows.iter().filter(|row| self.value(row).is_none()).count(), what)
    }

    /// Names the group that a case is in. Each `coarseness` about halves the number of groups.
    fn group(self, value: i128, run: &Run, coarseness: u32) -> (i128, u32) {
        let width = |digits: [i128; 3]| {
            10i128.saturating_pow(coarseness / 3).saturating_mul(digits[coarseness as usize % 3])
        };
        match (self, coarseness) {
            // Even widths take in as many odd values of T as even ones.
            (Self::Steps, _) => (value / width([1, 2, 4]), 0),
            // No group has cases from both sides of the longest walk, since the answer turns there.
            (Self::Share, _) => {
                let nearest =
                    |value: i128| (value + width([5, 10, 25]) / 2).div_euclid(width([5, 10, 25]));
                (if value > 100 { nearest(value).max(nearest(100) + 1) } else { nearest(value) }, 0)
            }
            // Round shares stand in the middle of their groups.
            (Self::Walls, _) => (value.saturating_add(width([1, 2, 5]) / 2) / width([1, 2, 5]), 0),
            (Self::Size, 0) => (value, run.rows),
            (Self::Size, _) => ((4.0 * (value as f64).log2()) as i128 / width([1, 2, 4]), 0),
        }
    }

    fn show(self, value: i128, row: &Row) -> String {
        match self {
            Self::Steps => value.to_string(),
            Self::Share | Self::Walls => format!("{value}%"),
            Self::Size => row.size_name(),
        }
    }
}

/// A case, with its value and one of its runs.
type Member<'a> = (i128, &'a Row, &'a Runs<'a>);

impl Sweep {
    /// In ascending order. A case whose value is not known is left out.
    pub(super) fn groups<'a>(self, selection: &Selection<'a>) -> Vec<Group<'a>> {
        let members = selection.cases.iter().filter_map(|&runs| {
            runs.values().find_map(|row| Some((self.parameter.value(row)?, *row, runs)))
        });
        let members = members.sorted_by_key(|&(value, row, _)| (value, row.run.rows)).collect_vec();
        let split = |coarseness| {
            let group =
                |&(value, row, _): &Member| self.parameter.group(value, &row.run, coarseness);
            members.chunk_by(|a, b| group(a) == group(b)).collect_vec()
        };
        let groups = (0..).map(split).find(|groups| groups.len() <= self.most_groups);
        groups.into_iter().flatten().map(|members| self.summarise(members)).collect()
    }

    fn summarise<'a>(self, members: &[Member<'a>]) -> Group<'a> {
        let cases = members.iter().map(|member| member.2).collect_vec();
        let answers = cases.iter().map(|runs| answer_of(runs.values().copied())).collect_vec();
        let count = |claim| answers.iter().filter(|&&answer| answer == claim).count();
        let ends = [members[0], members[members.len() - 1]].into_iter();
        let scores = by_backend(&cases).into_iter();
        Group {
            name: ends.map(|(value, row, _)| self.parameter.show(value, row)).dedup().join(" to "),
            position: members.iter().map(|member| member.0 as f64).sum::<f64>()
                / cases.len() as f64,
            answered: count(Claim::Yes) + count(Claim::No),
            yes: count(Claim::Yes),
            scores: scores.map(|(backend, rows)| (backend, Score::of(&rows))).collect(),
            cases,
        }
    }

    /// For each suite and for all: the median times, the shares solved and the encoder's NOs.
    pub fn tables(self, report: &Report) -> Vec<Table> {
        report.selections().iter().flat_map(|selection| self.tables_of(report, selection)).collect()
    }

    fn tables_of(self, report: &Report, selection: &Selection) -> Vec<Table> {
        let groups = self.groups(selection);
        // A table has a column for each backend with a score that is `shown`.
        let table = |subject: &str, shown: fn(&Score) -> bool, figure: fn(&Score) -> Entry| {
            let scores = groups.iter().flat_map(|group| &group.scores);
            let backends = BTreeSet::from_iter(scores.filter(|it| shown(it.1)).map(|it| *it.0));
            let headings = [self.parameter.heading(), "cases", "answered", "YES"].into_iter();
            let headings = headings.chain(backends.iter().map(|&backend| report.names[backend]));
            let line = |group: &Group| {
                let counts = [group.cases.len(), group.answered].map(Entry::text);
                let yes = Entry::text_or_dash(group.percent_yes().map(format_percent));
                let figures = backends.iter().map(|backend| group.scores.get(backend));
                let figures = figures.map(|score| score.map_or(Entry::text("not run"), figure));
                itertools::chain!([Entry::text(&group.name)], counts, [yes], figures).collect()
            };
            (!backends.is_empty()).then(|| Table {
                title: format!("{}; {subject}", report.title(selection)),
                headings: headings.map(|heading| printable(heading).into()).collect(),
                lines: groups.iter().map(line).collect(),
            })
        };
        let median = |score: &Score| Entry::seconds_or_dash(score.median_time());
        let solved = |it: &Score| Entry::text(format_percent(percent(it.solved(), it.runs)));
        let by_encoder = |score: &Score| {
            Entry::text_or_dash(score.by_encoder.map(|count| format!("{count} of {}", score.no)))
        };
        let tables = [
            table(&format!("median {}", report.clock), |_| true, median),
            table("share solved", |_| true, solved),
            table("NOs from the encoder", |score| score.by_encoder > Some(0), by_encoder),
        ];
        tables.into_iter().flatten().collect()
    }
}

impl Group<'_> {
    /// The share of YES among the cases that were answered.
    pub fn percent_yes(&self) -> Option<f64> {
        (self.answered > 0).then(|| percent(self.yes, self.answered))
    }
}

pub(super) fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

/// Only none is 0%, and only all is 100%.
fn format_percent(percent: f64) -> String {
    let is_partial = 0.0 < percent && percent < 100.0;
    format!("{}%", if is_partial { percent.round().clamp(1.0, 99.0) } else { percent })
}
