//! The backends side by side on the suites in `data/`, and the reader on tidy and untidy input.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use itertools::Itertools;
use tempter::{Case, Limits, Reader, Solver};

/// Each suite, with the share of its cases that is run: one in so many.
const SUITES: [(&str, usize); 6] =
    [("judge", 10), ("judge-worst", 30), ("small", 7), ("gaps", 7), ("open", 11), ("dense", 11)];
const BACKENDS: [&str; 6] = ["auto", "classic", "dfs", "dp", "sat", "sat:encoding=edge"];
/// A case that takes longer counts as this long, and the bench says how many did.
const TIMEOUT: Duration = Duration::from_millis(250);

fn data(file: &str) -> String {
    fs::read_to_string(format!("{}/data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Checks every verdict, and counts the cases that have none.
fn unsolved(solver: &Solver, cases: &[(Case, bool)]) -> usize {
    let mut limits = Limits::default();
    limits.timeout = Some(TIMEOUT);
    let is_unsolved = |(case, is_yes): &&(Case, bool)| {
        let said = match solver.solve(case, &limits) {
            Err(tempter::SolveError::Refused(_)) => None,
            outcome => outcome.unwrap().verdict.is_yes(),
        };
        assert_ne!(said, Some(!is_yes), "{solver} on\n{case}");
        said.is_none()
    };
    cases.iter().filter(is_unsolved).count()
}

fn backends(criterion: &mut Criterion) {
    for (suite, one_in) in SUITES {
        let (input, answers) = (data(&format!("{suite}.in")), data(&format!("{suite}.ans")));
        let cases = Reader::new(input.as_bytes()).map(Result::unwrap);
        let cases = cases.zip_eq(answers.lines().map(|line| line == "YES"));
        let cases = cases.step_by(one_in).collect_vec();
        let mut group = criterion.benchmark_group(suite);
        group
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(cases.len() as u64));
        for spec in BACKENDS {
            let (solver, mut missed) = (spec.parse().unwrap(), 0);
            group.bench_function(spec, |bencher| {
                bencher.iter(|| missed = unsolved(&solver, &cases))
            });
            if missed > 0 {
                println!("{suite}/{spec} left {missed} of {} cases unsolved\n", cases.len());
            }
        }
    }
}

fn reader(criterion: &mut Criterion) {
    let judge = data("judge.in");
    let utf16 = format!("\u{FEFF}{judge}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut group = criterion.benchmark_group("read");
    for (name, bytes) in [
        ("judge-crlf", judge.replace('\n', "\r\n").into_bytes()),
        ("judge-utf16", utf16),
        ("judge", judge.into_bytes()),
        ("dense", data("dense.in").into_bytes()),
    ] {
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function(name, |bencher| {
            bencher
                .iter(|| Reader::new(&bytes[..]).for_each(|case| drop(black_box(case.unwrap()))));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    reader(&mut criterion);
    backends(&mut criterion);
    criterion.final_summary();
}
