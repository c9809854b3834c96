//! Every backend and every question against brute force, on graphs with every kind of end.

use itertools::Itertools;

use super::tests::solvers;
use super::{Explanation, Solver, count_in, sample_in};
use crate::answer::Verdict;
use crate::budget::{Limits, Stop};
use crate::error::SolveError;
use crate::maze::{Door, Ends, Graph, GraphCase, Start, Vertex, Walk};
use crate::oracle::graphs::{for_each_walk, random_graphs, walks};
use crate::{Observer, Progress, oracle};

fn counts(graph: &Graph) -> Vec<(u64, u64)> {
    let mut counts = vec![0; graph.vertex_count() as usize + 1];
    for_each_walk(graph, |walk| counts[walk.len() - 1] += 1);
    (0..).zip(counts).filter(|&(_, walks)| walks > 0).collect()
}

fn lengths(graph: &Graph) -> Vec<u64> {
    counts(graph).into_iter().map(|(length, _)| length).collect()
}

fn graph_solvers() -> Vec<Solver> {
    solvers().into_iter().filter(|solver| solver.name != "classic").collect()
}

fn tours(vertices: u32, edges: impl IntoIterator<Item = [u32; 2]>) -> Graph {
    let graph = Graph::new(vertices, edges.into_iter().map(|edge| edge.map(Vertex))).unwrap();
    graph.with_ends(Ends { start: Start::Any, door: Door::Tour }).unwrap()
}

fn generalised_petersen(ring: u32, skip: u32) -> Graph {
    let edges =
        |at| [[at, (at + 1) % ring], [at, ring + at], [ring + at, ring + (at + skip) % ring]];
    tours(2 * ring, (0..ring).flat_map(edges))
}

/// The searches see every graph. The SAT backends are many and slower, so they take turns.
#[test]
fn every_backend_decides_every_length_with_a_true_reason() {
    let (formulas, searches): (Vec<_>, Vec<_>) =
        graph_solvers().into_iter().partition(|solver| solver.name == "sat");
    let graphs = random_graphs(5, 7).take(500).chain(random_graphs(6, 10).take(150));
    for (graph, formula) in graphs.zip(formulas.iter().cycle()) {
        let lengths = lengths(&graph);
        for steps in (0..=graph.vertex_count() + 1).chain([u64::MAX]) {
            let case = GraphCase { graph: graph.clone(), steps };
            for solver in searches.iter().chain([formula]) {
                let outcome = solver.solve_graph(&case, &Limits::default());
                let verdict =
                    outcome.unwrap_or_else(|error| panic!("{solver}: {error}\n{case:?}")).verdict;
                assert!(
                    oracle::is_true(&verdict, steps, &lengths),
                    "{solver}: {verdict:?}\n{case:?}"
                );
            }
        }
    }
}

#[test]
fn every_backend_finds_the_longest_walk_and_all_lengths() {
    let solvers = ["auto", "auto:tuning=random", "dfs", "dp", "sat"]
        .map(|spec| spec.parse::<Solver>().unwrap());
    for graph in random_graphs(7, 8).take(250) {
        let lengths = lengths(&graph);
        let (most, mut limits) = (lengths.last().copied(), Limits::default());
        let possible = lengths.clone();
        limits.observer = Some(Observer::new(move |news| match news {
            Progress::Walk { moves, .. } => assert!(possible.contains(&moves)),
            Progress::Bound { moves, .. } => assert!(Some(moves) >= most),
            _ => {}
        }));
        for solver in &solvers {
            let longest = solver.longest_in(&graph, &limits).unwrap();
            let found = (longest.walk.as_ref().map(Walk::steps), longest.upper_bound, longest.stop);
            assert_eq!(found, (most, most, None), "{solver}\n{graph:?}");
            assert_eq!(solver.lengths_in(&graph, &limits).unwrap(), lengths, "{solver}\n{graph:?}");
        }
    }
}

#[test]
fn at_a_limit_the_bound_on_the_longest_walk_holds() {
    for (graph, memory) in
        random_graphs(8, 8).zip((0..30).map(|step| 40 * step * step).cycle()).take(300)
    {
        let limits = &Limits { memory, ..Limits::default() };
        for solver in ["auto", "dp"].map(|spec| spec.parse::<Solver>().unwrap()) {
            let (longest, most) =
                (solver.longest_in(&graph, limits).unwrap(), lengths(&graph).pop());
            match longest.stop {
                Some(_) => assert!(
                    longest.upper_bound.is_none_or(|bound| Some(bound) >= most),
                    "{graph:?}"
                ),
                None => assert_eq!(longest.walk.as_ref().map(Walk::steps), most, "{graph:?}"),
            }
        }
    }
}

#[test]
fn counts_and_listings_are_those_of_brute_force() {
    let limits = &Limits::default();
    for graph in random_graphs(9, 10).take(150) {
        let wanted = counts(&graph).into_iter().map(|(length, walks)| (length, walks.into()));
        assert_eq!(count_in(&graph, .., limits).unwrap(), wanted.collect_vec(), "{graph:?}");
    }
    for (graph, range) in
        random_graphs(10, 6).take(400).zip([0..=99, 2..=4, 4..=4, 5..=5, 6..=6].into_iter().cycle())
    {
        let mut wanted = walks(&graph);
        wanted.retain(|walk| range.contains(&(walk.len() as u64 - 1)));
        let vertices = |walk: Result<Walk, _>| walk.unwrap().vertices(&graph).collect_vec();
        let listed =
            Solver::default().walks_in(&graph, range.clone(), limits).map(vertices).collect_vec();
        assert!(listed.is_sorted_by_key(Vec::len));
        assert_eq!(
            listed.iter().sorted().collect_vec(),
            wanted.iter().sorted().collect_vec(),
            "{graph:?}"
        );
        let counted = count_in(&graph, range.clone(), limits).unwrap();
        assert_eq!(
            counted.into_iter().map(|(_, walks)| walks).sum::<num_bigint::BigUint>(),
            wanted.len().into()
        );
        let drawn = sample_in(&graph, range, 5, 0, limits).map(vertices).collect_vec();
        assert!(
            drawn.len() == 5 * usize::from(!wanted.is_empty())
                && drawn.iter().all(|it| wanted.contains(it))
        );
    }
}

/// Pearson's statistic has a mean of `n - 1` and a variance of twice that, for `n` walks.
#[test]
fn samples_are_uniform_over_lengths_and_parts() {
    let complete = |count: u32| {
        tours(count, (0..count).flat_map(|high| (0..high).map(move |low| [low, high])))
    };
    let doors = Ends { start: Start::Any, door: Door::OneOf(vec![Vertex(0), Vertex(5)]) };
    let too_wide =
        complete(34).with_ends(Ends { start: Start::At(Vertex(0)), door: Door::At(Vertex(1)) });
    let graphs = [
        generalised_petersen(5, 2),
        Graph::grid(3, 3, |_| true).unwrap().with_ends(doors).unwrap(),
    ];
    for (graph, most) in graphs.into_iter().map(|graph| (graph, 99)).chain([(too_wide.unwrap(), 2)])
    {
        let total = Solver::default().walks_in(&graph, ..=most, &Limits::default()).count() as u64;
        let samples = sample_in(&graph, ..=most, 60 * total, 1, &Limits::default());
        let tally = samples.map(|walk| walk.unwrap().to_string()).counts();
        assert!(total > 30 && tally.len() as u64 == total, "{total} in {graph:?}");
        let statistic: f64 = tally.values().map(|&seen| (seen as f64 - 60.0).powi(2) / 60.0).sum();
        let freedom = total as f64 - 1.0;
        assert!(
            (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{statistic} in {graph:?}"
        );
    }
}

#[test]
fn the_nearest_length_is_that_of_brute_force() {
    for graph in random_graphs(11, 7).take(200) {
        let lengths = lengths(&graph);
        for steps in 0..=graph.vertex_count() + 2 {
            let (case, limits) = (&GraphCase { graph: graph.clone(), steps }, &Limits::default());
            if let Verdict::No(reason) =
                Solver::default().solve_graph(case, limits).unwrap().verdict
            {
                let nearest = lengths.iter().copied().min_by_key(|length| length.abs_diff(steps));
                assert_eq!(
                    Explanation::of(case, reason, limits).unwrap().nearest,
                    nearest,
                    "{case:?}"
                );
            }
        }
    }
}

/// The last is from The On-Line Encyclopedia of Integer Sequences, A003763.
#[test]
fn the_published_numbers_of_tours_come_out() {
    let squares = (0..36u32).cartesian_product(0..36u32);
    let leaps = squares.filter(|(a, b)| (a / 6).abs_diff(b / 6) * (a % 6).abs_diff(b % 6) == 2);
    let board = Graph::grid(8, 8, |_| true)
        .unwrap()
        .with_ends(Ends { start: Start::Any, door: Door::Tour });
    let dodecahedron = generalised_petersen(10, 2);
    for (graph, count) in [
        (dodecahedron, 30u32),
        (tours(36, leaps.map(Into::into)), 9862),
        (board.unwrap(), 4_638_576),
    ] {
        let all = graph.steps_over_all();
        assert_eq!(count_in(&graph, all..=all, &Limits::default()).unwrap(), [(all, count.into())]);
    }
}

/// GP(n, 2) has a tour of all vertices unless n is 5 modulo 6.
#[test]
fn generalised_petersen_graphs_have_their_known_tours() {
    for ring in (5..=18).chain([599]) {
        let case = GraphCase { graph: generalised_petersen(ring, 2), steps: 2 * u64::from(ring) };
        let verdict = Solver::default().solve_graph(&case, &Limits::default()).unwrap().verdict;
        assert_eq!(verdict.is_yes(), Some(ring % 6 != 5), "GP({ring}, 2)");
    }
}

#[test]
fn only_a_plain_maze_goes_to_classic_and_program() {
    let case = GraphCase { graph: generalised_petersen(5, 2), steps: 5 };
    for solver in ["classic", "program:exec=true"].map(|spec| spec.parse::<Solver>().unwrap()) {
        assert!(matches!(
            solver.solve_graph(&case, &Limits::default()),
            Err(SolveError::Unsupported(_))
        ));
    }
}

#[test]
fn no_time_gives_unknown_and_never_a_guess() {
    let limits = &Limits { timeout: Some(std::time::Duration::ZERO), ..Limits::default() };
    let case = GraphCase { graph: generalised_petersen(600, 2), steps: 1000 };
    for solver in graph_solvers() {
        let verdict = solver.solve_graph(&case, limits).unwrap().verdict;
        assert!(matches!(verdict, Verdict::Unknown(known) if known.stop == Stop::Time), "{solver}");
    }
}
