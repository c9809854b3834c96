//! The plots in which a mark is a run, or two runs of one case.

use itertools::Itertools;

use super::axis::{Axis, Scale};
use super::chart::{Chart, Mark, Point, Series, Weight};
use super::style::Style;
use crate::lab::cross_check::Claim;
use crate::lab::report::score::{VIRTUAL_BEST, best_of};
use crate::lab::report::summary::{Runs, Selection, answer_of, by_backend, name_of};
use crate::lab::report::{Parameter, Report, Sweep, format_seconds, printable};
use crate::lab::results::Row;

/// The marks that show on a curve across a whole cactus plot. More would hide its dashes.
const MARKS_PER_CURVE: usize = 12;

fn mark_of(row: &Row, at: Point, weight: Weight) -> Mark<&Row> {
    Mark { weight, is_hollow: row.is_solved_by_encoder(), ..Mark::new(at, row) }
}

/// Each backend's solved cases, from its quickest to its slowest.
pub(super) fn cactus(report: &Report, selection: &Selection, subject: &str) -> String {
    let cases = &selection.cases;
    let backends = by_backend(cases);
    let best =
        (backends.len() > 1).then(|| (None, cases.iter().map(|runs| best_of(runs)).collect()));
    let curves = backends.into_iter().map(|(backend, rows)| (Some(backend), rows)).chain(best);
    let stride = cases.len().div_ceil(MARKS_PER_CURVE);
    let series = curves.map(|(backend, rows): (_, Vec<&Row>)| {
        let solved = rows.into_iter().filter_map(|row| Some((row.solved_in()?, row)));
        let solved = solved.sorted_by(|a, b| a.0.total_cmp(&b.0));
        let count = solved.len();
        let marks = solved.zip(1..).map(|((time, row), rank): (_, usize)| {
            let is_shown =
                backend.is_some_and(|index| rank == count || (rank + index) % stride == 0);
            let weight = if is_shown { Weight::Full } else { Weight::Unseen };
            mark_of(row, (rank as f64, time), weight)
        });
        let marks = marks.collect_vec();
        let name = backend.map_or(VIRTUAL_BEST, |backend| report.names[backend]);
        let name = match marks.iter().filter(|mark| mark.is_hollow).count() {
            0 => name.into(),
            hollow => format!("{name} ({hollow} by encoder)"),
        };
        let line = marks.iter().map(|mark| mark.at).collect();
        Series { name, style: backend.map(Style), line, marks }
    });
    let solved = format!("cases solved, of {}", cases.len());
    let x = Axis::new(&solved, Scale::Count, [0.0, cases.len() as f64]);
    let y = Axis::time(&format!("{} for one case", report.clock), selection.rows());
    let title = format!("{subject} solved: {}", selection.name);
    Chart { title, x, y, has_diagonal: false, series: series.collect() }.svg(|row| label(&[row]))
}

/// Every run by the area of its maze. In one suite, a line joins the medians of similar areas.
pub(super) fn by_size(report: &Report, selection: &Selection) -> String {
    let area = |row: &Row| Parameter::Size.value(row).unwrap_or(1) as f64;
    let y = Axis::time(&format!("{} for one case", report.clock), selection.rows());
    let top = y.most;
    let sweep = Sweep { parameter: Parameter::Size, most_groups: MARKS_PER_CURVE };
    let groups = Some(selection).filter(|one| one.is_one_suite).map(|suite| sweep.groups(suite));
    let groups = groups.filter(|groups| groups.len() > 1).unwrap_or_default();
    let weight = if groups.is_empty() { Weight::Full } else { Weight::Faint };
    let series = by_backend(&selection.cases).into_iter().map(|(backend, rows)| {
        let runs = rows.into_iter();
        let runs =
            runs.map(|row| mark_of(row, (area(row), row.solved_in().unwrap_or(top)), weight));
        let (mut marks, mut line) = (runs.collect_vec(), Vec::new());
        for group in &groups {
            let Some(score) = group.scores.get(&backend) else { continue };
            let at = (group.position, score.median_time().unwrap_or(top));
            marks.extend(score.quantile(50).map(|row| mark_of(row, at, Weight::Full)));
            line.push(at);
        }
        Series { name: report.names[backend].into(), style: Some(Style(backend)), marks, line }
    });
    let key = if groups.is_empty() { "" } else { " (lines join the medians)" };
    let unit = format!("{}{key}", selection.size_unit());
    let x = Axis::new(&unit, Scale::Cells, selection.rows().map(area));
    let title = format!("Time against size: {}", selection.name);
    Chart { title, x, y, has_diagonal: false, series: series.collect() }.svg(|row| label(&[row]))
}

/// The two runs of each case that both backends ran.
pub(super) fn both<'a>(pair: [usize; 2], cases: &[&Runs<'a>]) -> Vec<[&'a Row; 2]> {
    cases.iter().filter_map(|runs| Some([*runs.get(&pair[0])?, *runs.get(&pair[1])?])).collect()
}

/// Marks a case by its answer.
pub(super) fn answer_mark(rows: [&Row; 2]) -> (usize, &str) {
    match answer_of(rows) {
        Claim::Yes => (0, "YES"),
        Claim::No => (1, "NO"),
        Claim::Invalid => (6, "disagreement"),
        Claim::Unknown => (7, "UNKNOWN"),
    }
}

/// One backend's time against the other's. `kind` gives the style and the name of a case's mark.
pub(super) fn scatter<'a>(
    report: &Report,
    pair: [usize; 2],
    both: &[[&'a Row; 2]],
    kind: impl Fn([&'a Row; 2]) -> (usize, &'a str),
) -> String {
    let [x, y] = pair.map(|side| Axis::time(report.names[side], both.iter().flatten().copied()));
    let top = x.most;
    let kinds = both.iter().copied().into_group_map_by(|&rows| kind(rows));
    let series = kinds.into_iter().sorted_by_key(|it| it.0).map(|((style, name), cases)| {
        let marks = cases.iter().map(|&rows| Mark {
            is_hollow: rows.iter().any(|row| row.is_solved_by_encoder()),
            ..Mark::new(rows.map(|row| row.solved_in().unwrap_or(top)).into(), rows)
        });
        let name = format!("{name} ({})", cases.len());
        Series { name, style: Some(Style(style)), marks: marks.collect(), line: Vec::new() }
    });
    let title = format!("Each case's {}", report.clock);
    Chart { title, x, y, has_diagonal: true, series: series.collect() }.svg(|rows| label(rows))
}

/// The hover label of a mark that stands for these runs of one case.
fn label(rows: &[&Row]) -> String {
    let outcomes = rows.iter().map(|row| {
        let (backend, time) = (printable(&row.run.backend), row.seconds());
        let source = if row.is_solved_by_encoder() { " from the encoder" } else { "" };
        format!("{backend}: {}{source} after {}", row.claim().word(), format_seconds(time))
    });
    [name_of(rows[0])].into_iter().chain(outcomes).join("\n")
}
