//! `bench`, `report` and `stress` on graphs, and on grids with any ends.

use itertools::Itertools;

use super::{Desk, RESULTS, expect};
use crate::support::{has_tool, project_text};

/// A square with one diagonal. Its names are markup and a formula.
const SQUARE: &str = "<b>& =1+1\n=1+1 c\nc d\nd <b>&\n<b>& c\n";
const ROOMS: &str = "+--+--+--+\n|S    |  |\n+--+  +  +\n|D      D|\n+--+--+--+\n";

#[test]
fn each_kind_of_end_or_rule_is_a_run_of_its_own_and_resumes() {
    let desk = Desk::with(&[("a.edges", SQUARE), ("a.txt", "S.D\n..D\n")]);
    let questions = [
        ("a.edges --tour --steps all-vertices", "YES", "a tour from any"),
        ("a.edges --start '<b>&' --door c --steps 3", "NO", "from <b>& to c"),
        ("a.edges --start '<b>&' --door any --steps 3", "YES", "from <b>& to any"),
        ("a.txt --steps 5", "NO", "from 0,0 to one of 2 doors"),
        ("a.txt --start any --door 0,1 --steps all-cells", "YES", "from any to 0,1"),
        ("a.edges --start d --door c --steps 1", "YES", "from d to c"),
        ("a.edges --start d --door c --steps 1 --directed", "NO", "from d to c"),
        ("a.edges --start d --door c --steps 1 --via =1+1", "NO", "from d to c"),
    ];
    for (number, (question, verdict, ends)) in (1..).zip(questions) {
        let line = format!("bench {question} -b dfs -b dp -b sat --timeout 60s");
        desk.expect(0, &line);
        assert!(desk.expect(0, &line).stderr.contains("has 3 of the runs; 0 left"));
        let rows = desk.rows(RESULTS);
        assert_eq!(rows.len(), 3 * number);
        let is_right = |row: &serde_json::Value| row["verdict"] == verdict && row["ends"] == ends;
        assert!(rows.iter().rev().take(3).all(is_right), "{rows:?}");
        assert_eq!(rows[rows.len() - 1]["format"], if number > 6 { 2 } else { 1 });
    }
}

#[test]
fn stored_graphs_give_every_report_and_names_stay_text() {
    let desk = Desk::with(&[(RESULTS, &project_text("tests/fixtures/results-v1-graphs.jsonl"))]);
    let by_size = desk.expect(0, "report --by size --csv r.csv --html r.html").stdout;
    assert!(by_size.contains("\n  4 vertices ") && by_size.contains("\n  2x3 "), "{by_size}");
    assert!(desk.read("r.csv").contains(",4,5,from <b>& to c,\n"));
    let page = desk.read("r.html");
    assert!(page.contains("from &lt;b&gt;&amp; to c") && !page.contains("<b>"));

    // From corner to corner the lengths are 1 and 2, so T = 3 is at 200%.
    desk.expect(0, "report --by share").shows("\n  200% ");
}

/// They are done again, as after any change of build. Rows that were not recognised would instead
/// be counted beside the new ones.
#[test]
fn released_rows_are_recognised_by_their_digests() {
    let released = project_text("tests/fixtures/results-v1-digests.jsonl");
    let files =
        [("a.edges", SQUARE), ("rooms.txt", ROOMS), ("a.txt", "S.X\n..D"), (RESULTS, &released)];
    for cases in ["a.edges rooms.txt --tour --start any --steps 4", "a.txt rooms.txt --steps 3"] {
        let run = Desk::with(&files).expect(0, &format!("bench {cases} -b dfs --memory 100MB"));
        assert!(run.stderr.contains("build changed; runs to do again: 2"), "{run:?}");
    }
}

#[test]
fn a_disputed_case_is_printed_so_that_tempter_reads_it_back() {
    let desk = Desk::with(&[("a.edges", SQUARE), ("a.txt", "S.D\nX.D\n"), ("rooms.txt", ROOMS)]);
    desk.write("arrows.txt", ROOMS.replace("|S    |", "|S  v |"));
    let questions = [
        "a.edges --start c --tour",
        "a.edges --start any --door any --directed --via d --at 1=c",
        "a.txt",
        "a.txt --start any --door 0,1",
        "rooms.txt",
        "arrows.txt --arrows --via-edge 0,1 1,1",
    ];
    for question in questions {
        desk.write(RESULTS, "");
        desk.expect(0, &format!("bench {question} --steps 3 -b dfs --timeout 60s"));
        let mut liar = desk.rows(RESULTS).remove(0);
        (liar["backend"], liar["verdict"]) = ("liar".into(), "INVALID".into());
        desk.write("liar.jsonl", liar.to_string());
        let report = desk.expect(1, "report results.jsonl liar.jsonl --html r.html").stdout;
        let page = desk.read("r.html");
        assert!(page.contains("with --start ") && !page.contains("<b>"));

        let shown = report.split_once("T = 3)\n").unwrap().1;
        let (file, rest) = shown.split_once("with ").unwrap();
        desk.write("again", file);
        let ends = rest.split_once(" --steps").unwrap().0;
        let counts = [format!("again {ends}"), question.into()]
            .map(|case| desk.expect(0, &format!("lengths --count {case}")).stdout);
        assert!(counts.iter().all_equal(), "{report}{counts:?}");
    }
}

#[cfg(unix)]
#[test]
fn an_outside_program_gets_the_rules_or_is_refused() {
    let desk = Desk::with(&[("a.in", "2 2 2 S. .D")]);
    for spec in ["program:exec=false", "sat:encoder=false"] {
        desk.refuses(&format!("check a.in --via 0,1 -b {spec}"), "takes only a plain maze");
        desk.expect(0, &format!("bench a.in --via 0,1 -b {spec}"));
        assert_eq!(desk.rows(RESULTS).pop().unwrap()["ending"], "refused");
    }
    if has_tool("cadical") {
        assert_eq!(desk.expect(0, "a.in --via 0,1 --via 1,0 -b sat:exec=cadical").stdout, "NO\n");
    }
}

#[test]
fn stress_gives_backends_graphs_as_well_as_mazes() {
    let said =
        expect(0, "stress -b dfs -b dp -b classic --size 5x5 --time 1s --timeout 60s").stderr;
    let counts = said.split_whitespace().flat_map(str::parse::<u64>).collect_vec();
    let [.., cases, dfs, dp, classic] = counts[..] else { panic!("{said}") };
    assert!(dfs == cases && classic < dp && dp <= cases, "{said}");
}
