//! What `report` makes for a paper: sweeps, labels, plots and exported tables.

use itertools::Itertools;
use serde_json::json;

use super::{Desk, results, with_fields};

/// Cases 1 and 2 have one T, size and share of walls, and cases 3 and 4 another.
fn two_groups() -> String {
    let runs = [
        (1, "p", "YES", 1.0),
        (2, "p", "YES", 3.0),
        (3, "p", "UNKNOWN", 10.0),
        (4, "p", "UNKNOWN", 10.0),
        (3, "q", "NO", 0.5),
        (4, "q", "UNKNOWN", 10.0),
    ];
    with_fields(&results(runs), |case| match case {
        ..=2 => json!({ "steps": 9, "rows": 5, "columns": 4, "walls": 2 }),
        _ => json!({ "steps": 30, "rows": 10, "columns": 10, "walls": 35 }),
    })
}

#[test]
fn a_sweep_s_tables_are_those_worked_out_by_hand() {
    let desk = Desk::with(&[("results.jsonl", &two_groups())]);
    let expected = "\
a.in: 4 cases, time limit 10.0 s; median time
  T   cases  answered   YES       p        q
  9       2         2  100%  1.00 s  not run
  30      2         1    0%       -   500 ms

a.in: 4 cases, time limit 10.0 s; share solved
  T   cases  answered   YES     p        q
  9       2         2  100%  100%  not run
  30      2         1    0%    0%      50%
";
    assert_eq!(desk.expect(0, "report --by steps").stdout, expected);
    for (by, names) in [("walls", ["10%", "35%"]), ("size", ["5x4", "10x10"])] {
        let tables = desk.expect(0, &format!("report --by {by} --svg .")).stdout;
        let lines = tables.lines().skip(2).take(2);
        itertools::assert_equal(lines.flat_map(|line| line.split_whitespace().next()), names);
        for (figure, lines) in [("time", 1), ("solved", 1), ("yes", 1)] {
            assert_eq!(curves(&desk.read(&format!("by-{by}-{figure}.svg"))), lines);
        }
    }
}

#[test]
fn many_values_are_joined_into_groups() {
    let rows = results((0..100).map(|case| (case, "p", "YES", 1.0)));
    let rows = with_fields(&rows, |case| json!({ "steps": case, "rows": case + 1, "walls": case }));
    let desk = Desk::with(&[("results.jsonl", &rows)]);
    let run = desk.expect(0, "report --by steps --groups 5");
    run.shows("\n  0 to 19 ").shows("\n  80 to 99     20 ");
    for by in ["steps", "walls", "size"] {
        let table = desk.expect(0, &format!("report --by {by} --groups 2")).stdout;
        assert!(table.split("\n\n").all(|table| table.lines().count() <= 4), "{table}");
    }
}

/// The lines of a plot's series, without the samples in its legend.
fn curves(plot: &str) -> usize {
    plot.matches("<polyline points=").count() - plot.matches("points=\"-16,0 16,0\"").count()
}

#[test]
fn no_line_joins_different_suites_and_a_scatter_plot_tells_them_apart() {
    let rows = two_groups() + &two_groups().replace("a.in", "b.in");
    let desk = Desk::with(&[("results.jsonl", &rows)]);
    desk.expect(0, "report --by size --svg .");
    let plots = ["size.svg", "by-size-time.svg", "size-a.svg", "by-size-time-b.svg"];
    assert_eq!(plots.map(|plot| curves(&desk.read(plot))), [0, 0, 1, 1]);
    let scatter = desk.read("scatter-p-vs-q-by-suite.svg");
    assert!([">a.in (2)<", ">b.in (2)<", "series c1"].iter().all(|it| scatter.contains(it)));
}

#[test]
fn each_series_has_its_own_marker_and_colour_and_the_limit_has_a_label() {
    let names = (0..12).map(|index| format!("b{index}")).collect_vec();
    let rows = results(names.iter().map(|name| (1, &**name, "YES", 9.0)));
    let desk = Desk::with(&[("results.jsonl", &rows)]);
    desk.expect(0, "report --svg .");
    let plot = desk.read("cactus.svg");
    let shapes = plot.split("class=\"mark\" d=\"").skip(1).map(|rest| rest.split('"').next());
    assert_eq!(shapes.unique().count(), 12);
    let themed = (0..12).filter(|index| plot.contains(&format!(".c{index} {{ color"))).count();
    let others = plot.split(" color=\"").skip(1).map(|rest| rest.split('"').next());
    assert_eq!(themed + others.unique().count(), 12);
    assert!(plot.contains(">time limit, 10 s<"));
}

#[test]
fn a_label_replaces_a_spec_but_not_in_file_names() {
    let desk = Desk::with(&[("results.jsonl", &two_groups())]);
    desk.expect(0, "report --label p 'Ours, k=2' --svg .").shows("  Ours, k=2  ");
    assert!(desk.read("cactus.svg").contains(">Ours, k=2<"));
    assert!(desk.read("scatter-p-vs-q.svg").contains("Ours, k=2"));
    desk.refuses("report --label r Theirs", "no row has the backend `r`; valid: `p`, `q`");
}

#[test]
fn names_stay_text_in_markdown() {
    let name = "[a|b]<i>*_\\x{$1}&#%~^--\n";
    let desk = Desk::with(&[("r", &results([(1, name, "YES", 2e-6)]))]);
    desk.expect(0, "report r --markdown r.md");
    let markdown = r"**a.in: 1 case, time limit 10.0 s**

| backend | runs | solved | YES | NO | time-outs | other | PAR-2 | median |
| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
| \[a\|b\]\<i\>\*\_\\x{\$1}\&#%\~^--� | 1 | 1 | 1 | 0 | 0 | 0 | 2.00 µs | 2.00 µs |
";
    assert_eq!(desk.read("r.md"), markdown);
    desk.refuses("report r --latex r", "holds results");
}

#[test]
fn a_sweep_by_share_puts_the_transition_at_100_percent_whatever_the_maze() {
    // The first maze has the lengths 2 and 6, and the second 1, 3 and 5. The last has only one.
    let ring = [2, 4, 6, 8].map(|steps| format!("3 3 {steps} S.D .X. ...\n")).concat();
    let room = [1, 3, 5, 7].map(|steps| format!("2 3 {steps} SD. ...\n")).concat();
    let desk = Desk::with(&[("a.in", &format!("{ring}{room}1 2 1 SD"))]);
    desk.expect(0, "bench a.in -b dfs --timeout 60s");
    let run = desk.expect(0, "report --by share --svg .").says("under two lengths: 1");
    let lines = run.stdout.lines().skip(2).take(4);
    let lines = lines.map(|line| line.split_whitespace().take(4).join(" "));
    itertools::assert_equal(lines, ["0% 2 2 100%", "50% 2 2 50%", "100% 2 2 100%", "150% 2 2 0%"]);
    for (plot, groups) in [("time", 4), ("yes-time", 3), ("no-time", 2)] {
        let plot = desk.read(&format!("by-share-{plot}.svg"));
        assert_eq!(plot.matches("\"spread\"").count(), groups);
    }
    desk.expect(0, "report --by share --groups 2").shows("\n  0% to 100% ");
}

#[test]
fn quantiles_are_those_worked_out_by_hand_and_keep_yes_apart_from_no() {
    let quick = (1..=8).map(|case| (case, "p", "YES", f64::from(case)));
    let slow = [(9, "p", "NO", 9.0), (10, "p", "UNKNOWN", 10.0), (10, "q", "NO", 0.5)];
    let desk = Desk::with(&[("results.jsonl", &results(quick.chain(slow)))]);
    let expected = "\
  backend  answer  runs  solved     10%     25%     50%     75%     90%
  p           any    10       9  1.00 s  3.00 s  5.00 s  8.00 s  9.00 s
  p           YES     8       8  1.00 s  2.00 s  4.00 s  6.00 s  8.00 s
  p            NO     2       1  9.00 s  9.00 s  9.00 s       -       -
";
    desk.expect(0, "report --quantiles --svg .").shows(expected);
    assert!(desk.read("cactus-no.svg").contains("cases solved, of 2"));
    assert!(desk.expect(0, "report --quantiles --by steps").stdout.contains("of time for q\n"));
}

#[test]
fn any_pair_can_be_compared_however_many_backends_there_are() {
    let names = (0..12).map(|index| format!("b{index}")).collect_vec();
    let desk = Desk::with(&[("r", &results(names.iter().map(|name| (1, &**name, "YES", 1.0))))]);
    desk.expect(0, "report r --label b3 Ours --compare b9 Ours --svg .");
    assert!(desk.read("scatter-b9-vs-b3.svg").contains("Ours"));
    assert!(!desk.path("scatter-b0-vs-b1.svg").exists());
    desk.refuses("report r --compare b1 c --svg .", "no row has the backend `c`");
}
