//! What `bench` and `report` say beyond the scores: who decided, and why runs gave up.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::json;

use super::{Desk, RESULTS_V1, results, with_fields};
use crate::support::SAMPLE;

/// The encoder sees that the first is too far. The last, a hole, is left to the solver.
const CASES: &str = "2 3 1\nS..\n.XD\n2 2 2\nS.\n.D\n3 3 4\nS.D\n.X.\n...\n";

/// The columns of `r.csv` that the first release lacks, for each line.
fn added_columns(desk: &Desk) -> Vec<String> {
    let mut csv = csv::Reader::from_path(desk.path("r.csv")).unwrap();
    let lines = csv.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    lines.map(|it| format!("{},{},{}", it["decided_by"], it["walls"], it["shortest"])).collect()
}

#[test]
fn the_encoder_s_nos_are_marked_wherever_they_go() {
    let desk = Desk::with(&[("a.in", CASES)]);
    let note = "sat: NOs from the encoder, not the solver: 1 of 2";
    assert!(desk.expect(0, "bench a.in -b dfs -b sat --timeout 60s").stderr.contains(note));
    desk.expect(0, "report --csv r.csv --markdown r.md --html r.html --svg .").says(note);
    assert!(desk.read("r.html").contains(note));
    let expected = [",1,3", "encoder,1,3", ",0,2", "solver,0,2", ",1,2", "solver,1,2"];
    assert_eq!(added_columns(&desk), expected);
    let table = desk.read("r.md");
    for line in
        ["| NO | by encoder |", "| sat | 3 | 3 | 1 | 2 | 1 |", "| dfs | 3 | 3 | 1 | 2 | - |"]
    {
        assert!(table.contains(line), "{table}");
    }
    for plot in ["cactus.svg", "size.svg", "scatter-dfs-vs-sat.svg"] {
        let plot = desk.read(plot);
        assert!(plot.contains("hollow: a NO from") && plot.contains("sat: NO from the encoder"));
    }
    let by_steps = desk.expect(0, "report --by steps").stdout;
    assert!(by_steps.lines().last().unwrap().ends_with("0 of 1"), "{by_steps}");
}

#[test]
fn runs_that_gave_up_are_explained_once_for_each_reason() {
    let desk = Desk::with(&[("a.in", &CASES.repeat(2))]);
    for line in ["bench a.in -b sat:prune=off --max-clauses 3 --timeout 60s", "report"] {
        let notes = desk.expect(0, line).stderr;
        let [refusal] = notes.lines().filter(|note| note.contains("refused")).collect_vec()[..]
        else {
            panic!("{notes}")
        };
        assert!(refusal.starts_with("note: sat:prune=off: refused on a.in case "), "{notes}");
        assert!(refusal.contains(" more: ") && refusal.contains("over the limit of 3"), "{notes}");
    }
}

#[test]
fn rows_of_the_first_release_resume_and_get_their_maze_s_figures() {
    let desk = Desk::with(&[("results.jsonl", RESULTS_V1), ("sample.in", SAMPLE)]);
    desk.run("bench sample.in -b dfs -b sat --timeout 1s").says("has 4 of the runs; 0 left");
    assert_eq!(desk.read("results.jsonl"), RESULTS_V1);

    desk.expect(1, "report --csv r.csv").says("do not tell the encoder's from the solver's");
    assert_eq!(added_columns(&desk)[0], ",3,7");
}

#[test]
fn a_no_from_the_sat_of_auto_is_not_taken_for_an_older_row() {
    let rows = with_fields(&results([(1, "auto", "NO", 1.0)]), |_| json!({ "method": "sat" }));
    let run = Desk::with(&[("results.jsonl", &rows)]).expect(0, "report");
    assert!(!run.stderr.contains("older rows"), "{run:?}");
}

#[test]
fn an_older_row_without_its_maze_is_left_out_of_a_sweep_over_walls() {
    let (first, _) = RESULTS_V1.split_once(",\"maze\"").unwrap();
    let desk = Desk::with(&[("results.jsonl", &format!("{first}}}\n"))]);
    desk.expect(0, "report --by walls --html r.html").prints("").says("walls were not stored: 1");
}
