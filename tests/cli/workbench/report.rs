//! `tempter report`.

use itertools::Itertools;
use serde_json::json;

use super::{Desk, RESULTS_V1, results, with_fields};

/// The results of version 1, under names that are markup and formulas.
pub fn results_with_awkward_names() -> String {
    RESULTS_V1.replace("sample.in", "<b>&.in").replace("\"dfs\"", "\"=1+1</title><i>\"")
}

#[test]
fn the_virtual_best_does_not_depend_on_the_order_of_rows() {
    let late = results([(1, "p", "UNKNOWN", 10.0)]);
    let refused = results([(1, "q", "UNKNOWN", 0.1)]).replace("\"timeout\"", "\"refused\"");
    let desk = Desk::with(&[("late", &late), ("refused", &refused)]);
    for line in ["report late refused", "report refused late"] {
        let table = desk.expect(0, line).stdout;
        let best = table.lines().last().unwrap().split_whitespace().join(" ");
        assert_eq!(best, "virtual best 1 0 0 0 1 0 20.0 s -", "{line}");
    }
}

#[test]
fn scores_are_those_worked_out_by_hand() {
    let runs = [
        (1, "p", "YES", 1.0),
        (2, "p", "NO", 3.0),
        (3, "p", "UNKNOWN", 10.0),
        (4, "p", "NO", 10.5),
        (1, "q", "YES", 2.0),
        (2, "q", "NO", 0.5),
        (3, "q", "YES", 7.5),
        (4, "q", "UNKNOWN", 10.0),
    ];
    let run = Desk::with(&[("results.jsonl", &results(runs))]).expect(0, "report");
    let expected = "\
a.in: 4 cases, time limit 10.0 s
  backend       runs  solved  YES  NO  time-outs  other   PAR-2  median
  q                4       3    2   1          1      0  7.50 s  2.00 s
  p                4       2    1   1          2      0  11.0 s  3.00 s
  virtual best     4       3    2   1          1      0  7.25 s  1.00 s
";
    assert_eq!((&*run.stdout, &*run.stderr), (expected, ""));
}

#[test]
fn a_busy_machine_is_noted_and_cpu_time_can_be_scored_instead() {
    let runs = [(1, "p", "YES", 1.0), (2, "p", "NO", 3.0), (3, "p", "UNKNOWN", 1.5)];
    let busy = results(runs).replace("\"wall_seconds\":1.", "\"wall_seconds\":9.");
    let desk = Desk::with(&[("results.jsonl", &busy)]);
    assert!(desk.expect(0, "report").stderr.ends_with("as on a busy machine: 2\n"));
    let run = desk.expect(0, "report --cpu-limit 2s");
    assert!(run.stdout.starts_with("a.in: 3 cases, CPU time limit 2.00 s"), "{run:?}");
    let scores = "3       1    1   0          2      0  3.00 s       -\n";
    assert!(run.stdout.ends_with(scores), "{run:?}");
    assert_eq!(run.stderr, "note: time-outs that had less than this CPU time: 1\n");
    run.shows("but some runs were stopped after as little as 1.50 s");

    desk.write("again", results([(3, "p", "UNKNOWN", 2.5)]));
    let run = desk.expect(0, "report results.jsonl again --cpu-limit 2s");
    assert!(!run.stderr.contains("less than this CPU time"), "{run:?}");
}

#[test]
fn a_run_counts_once_but_a_replaced_row_can_still_disagree() {
    let [old, new] = ["NO", "YES"].map(|verdict| results([(1, "p", verdict, 1.0)]));
    let run = Desk::with(&[("old", &old), ("new", &new)]).expect(1, "report old new");
    run.shows("  p           1       1    1   0").shows("  p says NO").says("rows left out");
}

#[test]
fn version_1_gives_every_output() {
    let desk = Desk::with(&[("results.jsonl", RESULTS_V1)]);
    let run = desk.expect(1, "report --html r.html --csv r.csv --svg plots");
    assert!(run.stdout.contains("disagreement on sample.in case 2 (3x4, T = 5)"), "{run:?}");
    assert_eq!(desk.read("r.csv").lines().count(), 1 + RESULTS_V1.lines().count());
    let files = desk.files("plots");
    for name in ["cactus.svg", "size.svg", "cactus-sample.svg", "scatter-dfs-vs-sat.svg"] {
        assert!(files.contains(&name.into()), "{files:?}");
    }
    let page = desk.read("r.html");
    assert!(files.iter().all(|name| page.contains(&desk.read(&format!("plots/{name}")))));
}

/// The scatter plot of one case, on which `p` says YES after 5 µs.
fn scatter_against(verdict: &str, seconds: f64) -> String {
    let runs = [(1, "p", "YES", 5e-6), (1, "q", verdict, seconds)];
    let desk = Desk::with(&[("results.jsonl", &results(runs))]);
    desk.run("report --svg plots");
    desk.read("plots/scatter-p-vs-q.svg")
}

#[test]
fn an_axis_reaches_the_time_limit_only_if_some_run_does() {
    let has_tick = |plot: &str, tick| plot.lines().contains(&tick);
    let quick = scatter_against("YES", 5e-4);
    assert!(has_tick(&quick, "1 ms") && !has_tick(&quick, "10 ms"), "{quick}");
    assert!(has_tick(&scatter_against("UNKNOWN", 10.0), "10 s"));
}

#[test]
fn a_disputed_case_is_plotted_as_neither_yes_nor_no() {
    for verdict in ["NO", "INVALID"] {
        let plot = scatter_against(verdict, 1.0);
        assert!(plot.contains(">disagreement (1)<") && !plot.contains(">YES (1)<"), "{plot}");
    }
    assert!(scatter_against("UNKNOWN", 10.0).contains(">YES (1)<"));
}

#[test]
fn names_stay_text_in_the_page_and_the_csv() {
    let desk = Desk::with(&[("results.jsonl", &results_with_awkward_names())]);
    desk.expect(1, "report --html r.html --csv r.csv");
    let page = desk.read("r.html");
    assert!(page.contains("&lt;b&gt;&amp;.in") && !page.contains("<b>") && !page.contains("<i>"));
    let mut csv = csv::Reader::from_path(desk.path("r.csv")).unwrap();
    let cells = csv.records().flat_map(|row| row.unwrap().iter().map(String::from).collect_vec());
    let cells = cells.collect_vec();
    assert!(cells.contains(&"<b>&.in".into()) && cells.contains(&"'=1+1</title><i>".into()));
    assert!(!cells.iter().any(|cell| cell.starts_with('=')));
}

#[test]
fn the_page_stays_small_however_many_rows_there_are() {
    let runs = itertools::iproduct!(0..10_000, [("p", 7919), ("q", 104_729)]);
    let spread = |number: u32| 10f64.powf(f64::from(number % 6007) / 1000.0 - 5.1);
    let runs = runs.map(|(case, (backend, prime))| (case, backend, "NO", spread(case * prime)));
    let desk = Desk::with(&[("results.jsonl", &results(runs))]);
    desk.expect(0, "report --html r.html");
    let page = desk.read("r.html");
    assert!(page.len() < 1 << 20 && page.contains("more here"), "{}", page.len());
}

#[test]
fn figures_that_no_run_could_give_cause_no_panic() {
    let desk = Desk::with(&[]);
    let (times, limits) = ([0.0, -1.0, 1e-300, 1e308], ["0", "10000", "18446744073709551615"]);
    for (seconds, limit) in itertools::iproduct!(times, limits) {
        let rows = results([(0, "", "YES", seconds), (0, "\u{1b}", "UNKNOWN", seconds)]);
        desk.write("results.jsonl", rows.replace(":10000", &format!(":{limit}")));
        for by in ["", "--by steps", "--by share", "--by walls", "--by size"] {
            let tables = desk.expect(0, &format!("report --html r.html --latex r.tex {by}")).stdout;
            assert!(!tables.contains('\u{1b}'));
        }
    }
}

#[test]
fn results_are_never_overwritten_and_an_unwritable_output_is_an_error() {
    let desk = Desk::with(&[("r", RESULTS_V1), ("empty", "")]);
    desk.refuses("report r --csv ./r", "holds results");
    desk.refuses("report r --svg r", "cannot create r");
    desk.refuses("report r --html no/such/r.html", "cannot write no/such/r.html");
    desk.refuses("report empty", "no rows");
    assert_eq!(desk.read("r"), RESULTS_V1);
    if cfg!(target_os = "linux") {
        desk.refuses("report r --csv /dev/full", "No space");
        desk.refuses("report r --html /dev/full", "No space");
    }
}

#[test]
fn effort_is_a_mean_over_the_runs_of_a_backend_that_counts_it() {
    let searched = results([1, 2].map(|case| (case, "p", "NO", 1.0)));
    let nodes = with_fields(&searched, |case| json!({ "nodes": 10 * case }));
    let conflicts = with_fields(&results([(1, "q", "NO", 2.0)]), |_| json!({ "conflicts": 7 }));
    let table = Desk::with(&[("r", &(nodes + &conflicts))]).expect(0, "report r").stdout;
    let ends = table.lines().skip(1).map(|line| line.split_whitespace().tail(2).join(" "));
    itertools::assert_equal(ends, ["nodes conflicts", "15 -", "- 7", "- -"]);
}
