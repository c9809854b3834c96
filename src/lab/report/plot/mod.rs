//! Which plots a report has, and their names.

mod axis;
mod chart;
mod groups;
mod runs;
mod style;

use itertools::Itertools;

use super::Report;
use super::score::Score;
use super::summary::{Runs, Selection, by_backend, with_answer};
use crate::lab::cross_check::Claim;
use crate::lab::results::Row;

/// With more suites than this, only the plots of all suites together are drawn.
pub(super) const MOST_SUITES: usize = 12;
/// With more backends than this, only the best is plotted against each other one.
const MOST_FOR_ALL_PAIRS: usize = 8;
const MOST_PAIRS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Sweep,
    Cactus,
    Scatter,
    Size,
}

pub(crate) struct Plot {
    pub(super) topic: Topic,
    /// Unique in the report, and safe as a file name.
    pub name: String,
    pub svg: String,
}

/// `compared` are the pairs of backends that get a scatter plot. Without any, the report chooses.
pub(crate) fn plots(report: &Report, compared: &[[usize; 2]]) -> Vec<Plot> {
    let selections = report.selections();
    let Some((all, each)) = selections.split_last() else { return Vec::new() };
    let each = each.iter().filter(|_| each.len() <= MOST_SUITES);
    let each = each.map(|suite| (suite, format!("-{}", slug(suite.name))));
    let mut plots = Vec::new();
    let mut add = |topic, name: String, svg| {
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let is_free = |name: &String| plots.iter().all(|plot: &Plot| plot.name != *name);
        let name = [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        plots.push(Plot { topic, name, svg });
    };
    for (selection, suffix) in [(all, String::new())].into_iter().chain(each) {
        add(Topic::Cactus, format!("cactus{suffix}"), runs::cactus(report, selection, "Cases"));
        add(Topic::Size, format!("size{suffix}"), runs::by_size(report, selection));
        let Some(sweep) = report.sweep else { continue };
        for (figure, svg) in groups::plots(report, selection, sweep) {
            add(Topic::Sweep, format!("by-{}-{figure}{suffix}", sweep.parameter.word()), svg);
        }
    }
    let answers = [Claim::Yes, Claim::No].map(|answer| (answer, with_answer(&all.cases, answer)));
    if answers.iter().all(|(_, cases)| !cases.is_empty()) {
        for (answer, cases) in answers {
            let (word, selection) = (answer.word(), Selection { cases, ..*all });
            let svg = runs::cactus(report, &selection, &format!("{word} cases"));
            add(Topic::Cactus, format!("cactus-{}", word.to_lowercase()), svg);
        }
    }
    for pair in if compared.is_empty() { pairs(&all.cases) } else { compared.to_vec() } {
        let [x, y] = pair.map(|backend| slug(report.backends[backend]));
        let (name, both) = (format!("scatter-{x}-vs-{y}"), runs::both(pair, &all.cases));
        if both.is_empty() {
            continue;
        }
        add(Topic::Scatter, name.clone(), runs::scatter(report, pair, &both, runs::answer_mark));
        if (2..=MOST_SUITES).contains(&report.suites.len()) {
            let svg = runs::scatter(report, pair, &both, |[Row { run, .. }, _]| {
                (report.suites.partition_point(|suite| suite.name < &run.suite), &run.suite)
            });
            add(Topic::Scatter, name + "-by-suite", svg);
        }
    }
    plots
}

fn pairs(cases: &[&Runs]) -> Vec<[usize; 2]> {
    let scores = by_backend(cases).into_iter().map(|(index, rows)| (index, Score::of(&rows)));
    let scores = scores.collect_vec();
    if scores.len() <= MOST_FOR_ALL_PAIRS {
        return (0..scores.len()).array_combinations().collect();
    }
    let ranked = scores.iter().sorted_by(|a, b| a.1.rank(&b.1)).map(|score| score.0).collect_vec();
    ranked[1..].iter().take(MOST_PAIRS).map(|&other| [ranked[0], other]).collect()
}

/// The last letters and digits of a name, in lower case and joined by hyphens.
fn slug(name: &str) -> String {
    let name = name.strip_suffix(".in").unwrap_or(name).to_ascii_lowercase();
    let words = name.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    let joined = words.filter(|word| !word.is_empty()).join("-");
    joined[joined.len().saturating_sub(60)..].into()
}
