//! Bytes a second for the reader of judge input, on tidy and untidy files.

use std::fs;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
use tempter::Reader;

fn data(file: &str) -> String {
    fs::read_to_string(format!("{}/data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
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
        let read = || Reader::new(&bytes[..]).for_each(|case| drop(black_box(case.unwrap())));
        group.bench_function(name, |bencher| bencher.iter(read));
    }
    group.finish();
    criterion.final_summary();
}
