//! The tests that every backend must pass. A new one joins through its row in [`kinds`].

use std::sync::atomic::AtomicBool;

use itertools::{Itertools, iproduct};

use super::{Explanation, Solver, kinds};
use crate::answer::{Best, Undecided, Verdict};
use crate::budget::{Budget, Limits, Stop};
use crate::error::SolveError;
use crate::maze::{Case, Cell, Graph, GraphCase, Maze, Walk};
use crate::oracle::{self, all_graphs, generalised_petersen};
use crate::{Observer, Progress};

fn solvers() -> Vec<Solver> {
    kinds().flat_map(|kind| (kind.tested_specs)()).map(|spec| solver(&spec)).collect()
}

fn solver(spec: &str) -> Solver {
    spec.parse().unwrap()
}

/// The solver of each kind's first tested spec, for tests that take longer.
fn one_of_each_kind() -> Vec<Solver> {
    let specs = kinds().filter_map(|kind| (kind.tested_specs)().into_iter().next());
    specs.map(|spec| spec.parse().unwrap()).collect()
}

/// Only `dp` may refuse a graph, and only for some rules.
fn is_refused<T>(solver: &Solver, graph: &Graph, outcome: &Result<T, SolveError>) -> bool {
    let may_refuse = solver.name == "dp" && (graph.has_visits() || graph.fewest_steps() == 2);
    may_refuse && matches!(outcome, Err(SolveError::Unsupported(_)))
}

/// Holds each verdict, with its reason, against brute force.
fn assert_right(solvers: &[Solver], graph: &Graph, all_steps: &[u64]) {
    let lengths = oracle::lengths(graph);
    for (solver, &steps) in solvers.iter().cartesian_product(all_steps) {
        let case = GraphCase { graph: graph.clone(), steps };
        let outcome = solver.solve_graph(&case, &Limits::default());
        if !is_refused(solver, graph, &outcome) {
            let verdict =
                outcome.unwrap_or_else(|error| panic!("{solver}: {error}\n{case:?}")).verdict;
            assert!(oracle::is_true(&verdict, steps, &lengths), "{solver}: {verdict:?}\n{case:?}");
        }
    }
}

fn every_t(graph: &Graph) -> Vec<u64> {
    let huge = [u64::from(u32::MAX), (1 << 32) + 1, (1 << 32) + 2, u64::MAX - 1, u64::MAX];
    (0..=graph.vertex_count() + 1).chain(huge).collect()
}

#[test]
fn every_backend_decides_every_length_of_a_maze() {
    let smallest = [(1, 2), (3, 1), (2, 2)].into_iter().flat_map(|(n, m)| oracle::every_maze(n, m));
    let sizes = [(3, 4), (2, 7), (4, 4), (5, 4)].into_iter();
    let seeded = sizes.flat_map(|(n, m)| oracle::random_mazes(11, n, m, 0..=30).take(12));
    let with_holes =
        ["S.D .X. ...", "S.... .X.X. ..... .X.X. ..D..", "S....X .X.X.X ...X.D XXXX.."];
    let solvers = solvers();
    for graph in smallest.chain(seeded).chain(with_holes.map(oracle::maze)).map(Graph::from) {
        assert_right(&solvers, &graph, &every_t(&graph));
    }
}

/// The searches see every graph. The SAT backends are many and slower, so they take turns.
#[test]
fn every_backend_decides_every_length_with_a_true_reason() {
    let solvers = solvers().into_iter().filter(|it| it.name != "classic");
    let (formulas, searches): (Vec<_>, Vec<_>) = solvers.partition(|it| it.name == "sat");
    let graphs = all_graphs(5, 7).take(200).chain(all_graphs(6, 10).take(30)).collect_vec();
    assert!(graphs.len() >= formulas.len());
    for (graph, formula) in graphs.iter().zip(formulas.chunks(1).cycle()) {
        assert_right(&[&searches[..], formula].concat(), graph, &every_t(graph));
    }
}

#[test]
fn every_backend_finds_the_longest_walk_and_all_lengths() {
    let solvers = ["auto", "auto:tuning=random", "dfs", "dp", "sat"].map(solver);
    for graph in all_graphs(7, 8).take(2000) {
        let lengths = oracle::lengths(&graph);
        let (most, mut limits) = (lengths.last().copied(), Limits::default());
        let possible = lengths.clone();
        limits.observer = Some(Observer::new(move |news| match news {
            Progress::Walk { moves, .. } => assert!(possible.contains(&moves)),
            Progress::Bound { moves, .. } => assert!(Some(moves) >= most),
            _ => {}
        }));
        for solver in &solvers {
            let (longest, all) =
                (solver.longest_in(&graph, &limits), solver.lengths_in(&graph, &limits));
            if is_refused(solver, &graph, &all) {
                continue;
            }
            let longest = longest.unwrap_or_else(|error| panic!("{solver}: {error}\n{graph:?}"));
            let found = (longest.walk.as_ref().map(Walk::steps), longest.upper_bound, longest.stop);
            assert_eq!(found, (most, most, None), "{solver}\n{graph:?}");
            assert_eq!(all.unwrap(), lengths, "{solver}\n{graph:?}");
        }
    }
}

#[test]
fn a_ranking_begins_with_the_best_walks_of_brute_force() {
    let solvers = ["auto", "auto:tuning=random"].map(solver);
    let objectives = oracle::objectives(1, 7).take(1200).chain(oracle::objectives(2, 10).take(80));
    for ((objective, totals), solver) in
        objectives.zip(solvers.iter().flat_map(|it| [it; 2]).cycle())
    {
        let limits = &Limits::default();
        let ranking: Result<Vec<_>, _> = solver.ranking(&objective, limits).take(5).collect();
        let ranking = ranking.unwrap_or_else(|error| panic!("{error}\n{objective:?}"));
        let is_settled = |best: &Best| best.stop.is_none() && best.bound == best.total;
        assert!(ranking.iter().all(is_settled), "{objective:?}");
        assert!(ranking.iter().map(|best| format!("{:?}", best.walk)).all_unique());
        let found = ranking.into_iter().filter_map(|best| best.total).collect_vec();
        assert_eq!(found, totals[..totals.len().min(5)], "{objective:?}");
    }
}

#[test]
fn at_a_limit_the_bound_on_the_longest_walk_holds() {
    for (graph, memory) in
        all_graphs(8, 8).zip((0..30).map(|step| 40 * step * step).cycle()).take(300)
    {
        let limits = &Limits { memory, ..Limits::default() };
        for solver in ["auto", "dp"].map(solver) {
            let outcome = solver.longest_in(&graph, limits);
            if is_refused(&solver, &graph, &outcome) {
                continue;
            }
            let (longest, most) = (outcome.unwrap(), oracle::lengths(&graph).pop());
            match longest.stop {
                Some(_) => assert!(longest.upper_bound >= most, "{graph:?}"),
                None => assert_eq!(longest.walk.as_ref().map(Walk::steps), most, "{graph:?}"),
            }
        }
    }
}

#[test]
fn the_nearest_length_is_that_of_brute_force() {
    for graph in all_graphs(11, 7).take(200) {
        let lengths = oracle::lengths(&graph);
        for steps in 0..=graph.vertex_count() + 2 {
            let (case, limits) = (&GraphCase { graph: graph.clone(), steps }, &Limits::default());
            let verdict = Solver::default().solve_graph(case, limits).unwrap().verdict;
            let Verdict::No(reason) = verdict else { continue };
            let nearest = lengths.iter().copied().min_by_key(|length| length.abs_diff(steps));
            assert_eq!(Explanation::of(case, reason, limits).unwrap().nearest, nearest, "{case:?}");
        }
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
    for solver in ["classic", "program:exec=true"].map(solver) {
        let outcome = solver.solve_graph(&case, &Limits::default());
        assert!(matches!(outcome, Err(SolveError::Unsupported(_))));
    }
}

#[test]
fn sizes_on_both_sides_of_a_word() {
    let solvers = one_of_each_kind();
    let thin = [(1, 62), (1, 63), (1, 64), (32, 1), (33, 1)].map(|size| (size, 0..=1));
    let broad = [(8, 7), (7, 8), (8, 8), (4, 15), (4, 16), (16, 3)].map(|size| (size, 28..=34));
    for ((rows, columns), walls) in thin.into_iter().chain(broad) {
        for maze in oracle::random_mazes(12, rows, columns, walls).take(6) {
            let longest = oracle::lengths(&maze).pop().unwrap_or(9);
            let near = [longest.saturating_sub(2), longest, longest + 1, longest + 2];
            assert_right(&solvers, &maze.into(), &near);
        }
    }
}

#[test]
fn a_long_corridor_overflows_no_stack() {
    let maze = Maze::new(1, 200_000, Cell::new(0, 0), Cell::new(0, 199_999), |_| true).unwrap();
    let case = Case { maze, steps: 199_999 };
    for solver in one_of_each_kind().iter().filter(|solver| solver.name != "sat") {
        let answer = solver.solve(&case, &Limits::default()).unwrap();
        assert_eq!(answer.verdict.is_yes(), Some(true), "{solver}");
    }
}

/// Both have a walk, which no backend finds before its first look at the budget.
#[test]
fn a_spent_budget_gives_unknown_and_never_a_guess() {
    let maze = Maze::new(301, 301, Cell::new(0, 0), Cell::new(300, 300), |_| true).unwrap();
    let hall = GraphCase { graph: maze.into(), steps: 301 * 301 - 1 };
    let tours = GraphCase { graph: generalised_petersen(600, 2), steps: 1000 };
    let unlimited = Budget { max_clauses: u64::MAX, ..Budget::default() };
    let budgets = [
        (Budget { cancelled: Some(&AtomicBool::new(true)), ..unlimited }, Stop::Cancelled),
        (Budget { deadline: Some(std::time::Instant::now()), ..unlimited }, Stop::Time),
        (Budget { memory: 1000, ..unlimited }, Stop::Memory),
    ];
    for (solver, case, (budget, wanted)) in iproduct!(solvers(), [&hall, &tours], &budgets) {
        match solver.backend.solve(case, budget).map(|answer| answer.verdict) {
            Ok(Verdict::Unknown(Undecided { stop, .. })) | Err(SolveError::Stopped(stop)) => {
                assert_eq!(stop, *wanted, "{solver}")
            }
            Err(SolveError::Refused(_)) if *case == hall => {}
            Err(SolveError::Unsupported(_)) if solver.name == "classic" && *case == tours => {}
            other => panic!("{solver}: {:?}", other.map(|verdict| verdict.word())),
        }
    }
}

#[test]
fn a_misspelt_name_or_key_lists_the_valid_ones() {
    let error = |spec: &str| spec.parse::<Solver>().unwrap_err().to_string();
    for kind in kinds() {
        assert!(error("dsf").contains(kind.name));
        let message = error(&format!("{}:colour=red", kind.name));
        assert!(kind.keys.iter().all(|key| message.contains(key)), "{message}");
    }
}
