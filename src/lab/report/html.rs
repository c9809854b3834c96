//! The report as one page, with no script and nothing to fetch.

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::plot::{MOST_SUITES, Plot, Topic};
use super::summary::{name_of, reproduction, statement, stored_case};
use super::{Report, Table, printable};
use crate::Drawing;
use crate::lab::results::Row;

/// Long lists come in folds of this many, so that a browser lays out only those it shows.
const FOLD: usize = 50;

const SECTIONS: [(Topic, &str, &str); 4] = [
    (
        Topic::Sweep,
        "Plots of the sweep",
        "Each mark is a line of the sweep's tables. A bar runs from the lower quartile to the upper.",
    ),
    (
        Topic::Cactus,
        "Cases solved",
        "Each curve holds a backend's solved cases, from its quickest to its slowest. Lower and \
         further right is better. Point at a mark to see its case.",
    ),
    (
        Topic::Scatter,
        "Backend against backend",
        "Each mark is a case. Above the diagonal, the backend along the bottom is the quicker.",
    ),
    (
        Topic::Size,
        "Time against size",
        "A maze's size is its rows times its columns, and a graph's its vertices.",
    ),
];

pub(crate) fn page(report: &Report, plots: &[Plot]) -> String {
    let is_short = report.suites.len() <= MOST_SUITES;
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "tempter benchmark report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Benchmark report" }
                @for origin in &report.origins {
                    p.aside { "tempter " (origin.version) " on " (origin.machine) }
                }
                @for (name, spec) in report.names.iter().zip(&report.backends) {
                    @if name != spec { p.aside { (printable(name)) " is " code { (printable(spec)) } } }
                }
                @for caveat in report.notes() { p.caveat { "Note: " (caveat) } }
                h2 { "Scores" }
                p.aside {
                    "PAR-2 is the mean time, with twice the time limit for each unsolved case. \
                     The virtual best takes the quickest backend on each case. \
                     A NO “by encoder” had a trivially false formula, which left a SAT solver no work. \
                     “Other” is a memory limit, a refusal, a crash or an invalid answer. \
                     Nodes and conflicts are means over all runs."
                }
                @if let Some((overall, each)) = report.scores(true).split_last() {
                    div.scores { (figures(overall)) (folded(each, "suites", is_short, figures)) }
                }
                @if let Some(sweep) = report.sweep {
                    h2 { "Sweep" }
                    (folded(&sweep.tables(report), "tables", is_short, figures))
                }
                h2 { "Disagreements" }
                @if report.disagreements.is_empty() { p { "None: no two runs contradict each other." } }
                (folded(&report.disagreements, "disagreements", true, |rows| disagreement(rows)))
                h2 { "Quantiles" }
                p.aside { "Each time is that within which this share of the runs solved their case." }
                (folded(&report.quantiles(), "tables", is_short && report.sweep.is_none(), figures))
                @for (topic, heading, help) in SECTIONS {
                    @let shown = plots.iter().filter(|plot| plot.topic == topic).collect_vec();
                    @if !shown.is_empty() {
                        h2 { (heading) }
                        p.aside { (help) }
                        div.plots { @for plot in shown { figure { (PreEscaped(&plot.svg)) } } }
                    }
                }
            }
        }
    }
    .into_string()
}

fn figures(table: &Table) -> Markup {
    html! {
        div.figures {
            table {
                caption { (table.title) }
                thead { tr { @for heading in &table.headings { th scope="col" { (heading) } } } }
                tbody {
                    @for line in &table.lines {
                        tr { th scope="row" { (line[0]) } @for figure in &line[1..] { td { (figure) } } }
                    }
                }
            }
        }
    }
}

/// Shows each item, in folds that are named and styled after `noun`.
fn folded<T>(items: &[T], noun: &str, starts_open: bool, show: impl Fn(&T) -> Markup) -> Markup {
    html! {
        @if starts_open && items.len() <= FOLD {
            div class=(noun) { @for item in items { (show(item)) } }
        } @else {
            @for (first, fold) in (1..).step_by(FOLD).zip(items.chunks(FOLD)) {
                details open[starts_open && first == 1] {
                    summary { (noun) " " (first) " to " (first + fold.len() - 1) " of " (items.len()) }
                    div class=(noun) { @for item in fold { (show(item)) } }
                }
            }
        }
    }
}

fn disagreement(rows: &[&Row]) -> Markup {
    html! {
        article {
            h3 { (name_of(rows[0])) }
            @if let Some(case) = stored_case(rows) {
                @if let Some(grid) = Drawing::of(&case.graph, None) { (PreEscaped(grid.svg(""))) }
                // The picture of a plain maze says it all.
                @if rows[0].ends.is_some() { pre { (reproduction(&case)) } }
            } @else {
                p.aside { "The case is too large to be stored. Its input file has it." }
            }
            ul { @for row in rows { li { (statement(row)) } } }
        }
    }
}
