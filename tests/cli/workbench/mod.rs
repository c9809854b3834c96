//! `gen`, `stress`, `bench` and `report`.

mod accounts;
mod bench;
mod browser;
#[cfg(target_os = "linux")]
mod changes;
mod experiments;
mod generate;
mod graphs;
mod latex;
#[cfg(target_os = "linux")]
mod processes;
mod report;
mod stress;

use serde_json::{Value, json};

use crate::support::{Desk, Run, feed, parse_rows};

const RESULTS: &str = "results.jsonl";
const RESULTS_V1: &str = include_str!("../../fixtures/results-v1.jsonl");

/// Runs tempter with no input and no files. It must end with `code`.
#[track_caller]
fn expect(code: i32, line: &str) -> Run {
    feed(line, "").exits(code)
}

/// Results with a time limit of 10 s, from each run's case, backend, verdict and seconds.
fn results<'a>(runs: impl IntoIterator<Item = (u32, &'a str, &'a str, f64)>) -> String {
    let row = parse_rows(RESULTS_V1).remove(0);
    let changes = runs.into_iter().map(|(case, backend, verdict, seconds)| {
        let ending = if verdict == "UNKNOWN" { "timeout" } else { "answered" };
        json!({
            "suite": "a.in", "case": case, "backend": backend, "verdict": verdict, "ending": ending,
            "wall_seconds": seconds, "cpu_seconds": seconds, "timeout_ms": 10_000,
        })
    });
    changes.map(|fields| changed(&row, fields)).collect()
}

/// The rows of [`results`], each with the fields that `change` gives for its case.
fn with_fields(rows: &str, change: impl Fn(u64) -> Value) -> String {
    parse_rows(rows).iter().map(|row| changed(row, change(row["case"].as_u64().unwrap()))).collect()
}

/// The line of `row` with these `fields`.
fn changed(row: &Value, fields: Value) -> String {
    let both = [row, &fields].into_iter().flat_map(|it| it.as_object().unwrap().clone());
    format!("{}\n", Value::Object(both.collect()))
}
