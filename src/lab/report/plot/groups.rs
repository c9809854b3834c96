//! The plots of a sweep, in which a mark is a group of cases.

use itertools::Itertools;

use super::axis::{Axis, Scale};
use super::chart::{Chart, Mark, Series};
use super::style::Style;
use crate::lab::cross_check::Claim;
use crate::lab::report::score::Score;
use crate::lab::report::summary::{Selection, by_backend, with_answer};
use crate::lab::report::sweep::{Group, percent};
use crate::lab::report::{Parameter, Report, Sweep};
use crate::lab::results::Row;

/// Each plot, with the word for what it shows.
pub(super) fn plots(
    report: &Report,
    selection: &Selection,
    sweep: Sweep,
) -> Vec<(&'static str, String)> {
    let groups = sweep.groups(selection);
    let heading = sweep.parameter.heading();
    let (label, scale) = match sweep.parameter {
        Parameter::Steps => ("moves, T", Scale::Count),
        Parameter::Share => {
            ("T, as a share of the way from the shortest walk to the longest", Scale::Percent)
        }
        Parameter::Walls => ("walls, as a share of the cells", Scale::Percent),
        Parameter::Size => (selection.size_unit(), Scale::Cells),
    };
    let x = Axis::new(label, scale, groups.iter().map(|group| group.position));

    let mark = |group: &Group, height| {
        let subject = format!("{heading} {}; cases: {}", group.name, group.cases.len());
        Mark::new((group.position, height), subject)
    };
    let series = |name: &str, style, figure: &dyn Fn(&Group) -> Option<Mark<String>>| {
        let marks = groups.iter().filter_map(figure).collect_vec();
        let line = marks.iter().map(|mark| mark.at).filter(|_| selection.is_one_suite).collect();
        (!marks.is_empty()).then(|| Series { name: name.into(), style: Some(style), marks, line })
    };
    let each_backend = |figure: &dyn Fn(&Group, usize) -> Option<Mark<String>>| {
        let each = report.names.iter().enumerate().filter_map(|(backend, name)| {
            series(name, Style(backend), &|group| figure(group, backend))
        });
        each.collect_vec()
    };
    let plot = |word, subject: &str, y: Axis, series: Vec<Series<String>>| {
        let title = format!("{subject} against {heading}: {}", selection.name);
        let chart = Chart { title, x: x.clone(), y, has_diagonal: false, series };
        (!chart.series.is_empty()).then(|| (word, chart.svg(String::clone)))
    };

    let label = format!("median {}, with quartiles", report.clock);
    let time = Axis::time(&label, selection.rows());
    let median = |group: &Group, score: &Score| {
        let height = |percent| score.quantile_time(percent).unwrap_or(time.most);
        let is_hollow = score.quantile(50).is_some_and(Row::is_solved_by_encoder);
        Mark { spread: Some([25, 75].map(height)), is_hollow, ..mark(group, height(50)) }
    };
    let medians = each_backend(&|group, backend| Some(median(group, group.scores.get(&backend)?)));
    let [medians_of_yes, medians_of_no] = [Claim::Yes, Claim::No].map(|answer| {
        each_backend(&|group, backend| {
            let rows = by_backend(&with_answer(&group.cases, answer)).remove(&backend)?;
            Some(median(group, &Score::of(&rows)))
        })
    });
    let share_of_runs = |count: fn(&Score) -> Option<usize>| {
        each_backend(&|group, backend| {
            let score = group.scores.get(&backend)?;
            Some(mark(group, percent(count(score)?, score.runs)))
        })
    };
    let solved = share_of_runs(|score| Some(score.solved()));
    let encoder = share_of_runs(|score| score.by_encoder);
    let yes = series("YES", Style(0), &|group| Some(mark(group, group.percent_yes()?)));
    let share = |label| Axis::new(label, Scale::Percent, [0.0, 100.0]);
    let plots = [
        plot("time", "Time", time.clone(), medians),
        plot("yes-time", "Time for a YES", time.clone(), medians_of_yes),
        plot("no-time", "Time for a NO", time.clone(), medians_of_no),
        plot("solved", "Share solved", share("cases solved"), solved),
        plot("yes", "Share of YES", share("YES, of the cases answered"), Vec::from_iter(yes)),
        plot("encoder", "The encoder's NOs", share("cases that the encoder decided"), encoder),
    ];
    plots.into_iter().flatten().collect()
}
