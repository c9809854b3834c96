//! Every question keeps to its memory and its time on degenerate graphs. This is a program of its
//! own, with one test, so that the allocator and the clock count nothing else.

use std::time::Duration;

use cpu_time::ProcessTime;
use itertools::{Itertools, iproduct};
use tempter::{Door, Ends, Graph, GraphCase, Limits, SolveError, Solver, Start, Vertex};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// Of CPU time, which a busy machine does not add to. A question passes this only if it works that long
/// between two looks at its budget, as it does if it is quadratic in a hub's degree.
const MOST_WORK: Duration = Duration::from_millis(600);

#[test]
fn no_question_takes_more_memory_or_work_than_it_may() {
    let mut limits = Limits::default();
    (limits.memory, limits.threads) = (16 << 20, 1);
    limits.timeout = Some(Duration::from_millis(100));
    let limits = &limits;
    let shapes: [(&str, u32, Vec<[u32; 2]>); 6] = [
        ("hubs", 12_000, iproduct!(0..2, 2..12_000).map(Into::into).collect()),
        ("star", 30_000, (1..30_000).map(|leaf| [0, leaf]).collect()),
        ("path", 6000, (0..6000).array_windows().collect()),
        ("clique", 300, (0..300).array_combinations().collect()),
        ("windmill", 20_001, (1..20_001).flat_map(|at| [[0, at], [at, at + at % 2]]).collect()),
        ("no edges", 100_000, Vec::new()),
    ];
    let pairs = [0, 2].map(|at| (Start::At(Vertex(at)), Door::At(Vertex(at + 1))));
    let ends = pairs.into_iter().chain([Door::Any, Door::Tour].map(|door| (Start::Any, door)));
    let mut faults = Vec::new();
    for ((shape, vertices, edges), (start, door)) in iproduct!(&shapes, ends) {
        let edges = edges.iter().filter(|[a, b]| a != b).map(|edge| edge.map(Vertex));
        let graph = &Graph::new(*vertices, edges).unwrap().with_ends(Ends { start, door }).unwrap();
        let mut ask = |question: &str, answer: &dyn Fn() -> Option<SolveError>| {
            HEAP.reset_peak_usage();
            let (before, started, error) = (HEAP.current_usage(), ProcessTime::now(), answer());
            let (peak, work) = (HEAP.peak_usage().saturating_sub(before) as u64, started.elapsed());
            let is_fine =
                matches!(error, None | Some(SolveError::Stopped(_) | SolveError::Refused(_)));
            if !is_fine || peak > limits.memory || work > MOST_WORK {
                let ends = graph.ends();
                faults.push(format!("{question}, {shape}, {ends:?}: {peak} {work:?} {error:?}"));
            }
        };
        ask("count", &|| tempter::count_in(graph, .., limits).err());
        ask("sample", &|| tempter::sample_in(graph, 4..=4, 3, 0, limits).find_map(Result::err));
        // `classic` takes only mazes.
        for backend in ["auto", "dfs", "dp", "sat", "sat:encoding=lazy"] {
            let solver: Solver = backend.parse().unwrap();
            let case = &GraphCase { graph: graph.clone(), steps: 4 };
            ask(backend, &|| solver.solve_graph(case, limits).err());
            ask(backend, &|| solver.longest_in(graph, limits).err());
            ask(backend, &|| solver.lengths_in(graph, limits).err());
            ask(backend, &|| solver.walks_in(graph, .., limits).take(9).find_map(Result::err));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
