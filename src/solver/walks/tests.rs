use itertools::Itertools;
use num_bigint::BigUint;

use super::*;
use crate::maze::{Case, Cell, Door, Ends, Maze, Start, Vertex, Walk};
use crate::oracle::{self, all_graphs, generalised_petersen, tours};
use crate::solver::Solver;
use tempter_engine::Cancel;

fn open_floor(side: u32, door: Cell, steps: u64) -> Case {
    Case { maze: Maze::new(side, side, Cell::new(0, 0), door, |_| true).unwrap(), steps }
}

fn letters(walks: impl Iterator<Item = Result<Walk, SolveError>>) -> Vec<String> {
    walks.map(|walk| walk.unwrap().to_string()).collect()
}

#[test]
fn counts_listings_and_samples_are_those_of_brute_force() {
    let limits = &Limits::default();
    for graph in all_graphs(9, 10).take(300) {
        let counts = (0..).zip(oracle::walk_counts(&graph)).filter(|&(_, walks)| walks > 0);
        let wanted = counts.map(|(length, walks)| (length, walks.into())).collect_vec();
        assert_eq!(count_in(&graph, .., limits).unwrap(), wanted, "{graph:?}");
    }
    let mazes = oracle::varied_mazes(8).take(150).chain(oracle::every_maze(2, 3)).map(Graph::from);
    let mazes =
        mazes.flat_map(|maze| (0..=maze.vertex_count()).map(move |t| (maze.clone(), t..=t)));
    let ranges = [0..=99, 2..=4, 4..=4, 5..=5, 6..=6].into_iter().cycle();
    for (graph, range) in all_graphs(10, 6).take(4000).zip(ranges).chain(mazes) {
        let mut wanted = oracle::walks(&graph);
        wanted.retain(|walk| range.contains(&(walk.len() as u64 - 1)));
        wanted.sort();
        let vertices = |walk: Result<Walk, _>| walk.unwrap().vertices(&graph).collect_vec();
        let listed =
            Solver::default().walks_in(&graph, range.clone(), limits).map(vertices).collect_vec();
        assert!(listed.is_sorted_by_key(Vec::len));
        assert_eq!(listed.into_iter().sorted().collect_vec(), wanted, "{graph:?}");
        let counts = count_in(&graph, range.clone(), limits).unwrap().into_iter().map(|it| it.1);
        assert_eq!(counts.sum::<BigUint>(), wanted.len().into(), "{graph:?}");
        let drawn = sample_in(&graph, range, 5, 0, limits).map(vertices);
        let known = drawn.inspect(|walk| assert!(wanted.binary_search(walk).is_ok()));
        assert_eq!(known.count(), 5 * usize::from(!wanted.is_empty()));
    }
}

/// The last is from The On-Line Encyclopedia of Integer Sequences, A003763.
#[test]
fn the_published_numbers_of_tours_come_out() {
    let squares = (0..36u32).cartesian_product(0..36u32);
    let leaps = squares.filter(|(a, b)| (a / 6).abs_diff(b / 6) * (a % 6).abs_diff(b % 6) == 2);
    let knight = tours(36, leaps.map(Into::into));
    let board = Graph::grid(8, 8, |_| true).unwrap();
    let board = board.with_ends(Ends { start: Start::Any, door: Door::Tour }).unwrap();
    let dodecahedron = generalised_petersen(10, 2);
    for (graph, count) in [(dodecahedron, 30u32), (knight, 9862), (board, 4_638_576)] {
        let all = graph.steps_over_all();
        assert_eq!(count_in(&graph, all..=all, &Limits::default()).unwrap(), [(all, count.into())]);
    }
}

#[test]
fn a_maze_too_wide_for_tables_is_listed_and_its_few_walks_are_counted() {
    let limits = &Limits { memory: 8 << 20, ..Limits::default() };
    let many = &open_floor(60, Cell::new(59, 59), 1000);
    assert_eq!(letters(Solver::default().walks(many, limits).take(50)).iter().unique().count(), 50);
    assert!(matches!(count_walks(many, limits), Err(SolveError::Stopped(_))));
    let samples = sample_walks(many, 3, 0, limits).collect_vec();
    assert!(matches!(samples[..], [Err(SolveError::Stopped(_))]), "{samples:?}");

    let few = &open_floor(60, Cell::new(2, 3), 5);
    assert_eq!(count_walks(few, limits).unwrap(), 10u8.into());
    assert_eq!(letters(sample_walks(few, 200, 0, limits)).iter().unique().count(), 10);
}

#[test]
fn a_stop_is_the_last_item() {
    let cancel = Cancel::new();
    let limits = &Limits { cancel: Some(cancel.clone()), ..Limits::default() };
    let mut walks = Solver::default().walks(&open_floor(6, Cell::new(5, 5), 20), limits);
    assert_eq!(letters(walks.by_ref().take(5)).len(), 5);
    cancel.cancel();
    let rest = walks.collect_vec();
    assert!(matches!(rest[..], [Err(SolveError::Stopped(Stop::Cancelled))]), "{rest:?}");
}

/// Pearson's statistic has a mean of `n - 1` and a variance of twice that, for `n` walks.
#[test]
fn samples_are_uniform() {
    let complete = tours(34, (0..34).array_combinations());
    let too_wide =
        complete.with_ends(Ends { start: Start::At(Vertex(0)), door: Door::At(Vertex(1)) });
    let doors = Ends { start: Start::Any, door: Door::OneOf(vec![Vertex(0), Vertex(5)]) };
    for (graph, range) in [
        (open_floor(5, Cell::new(4, 4), 0).maze.into(), 16..=16),
        (oracle::maze("S..X...X... ........... ...X...X..D").into(), 22..=22),
        (oracle::maze("...... .S.X.. ...... ..X.D. ......").into(), 15..=15),
        (generalised_petersen(5, 2), 0..=99),
        (Graph::grid(3, 3, |_| true).unwrap().with_ends(doors).unwrap(), 0..=99),
        (too_wide.unwrap(), 0..=2),
        (generalised_petersen(4, 1).with_ends(Ends::FREE).unwrap(), 4..=4),
    ] {
        let limits = &Limits::default();
        let total = Solver::default().walks_in(&graph, range.clone(), limits).count();
        let tally =
            letters(sample_in(&graph, range, 60 * total as u64, 1, limits)).into_iter().counts();
        assert!(total > 30 && tally.len() == total, "{total} in {graph:?}");
        let statistic: f64 = tally.values().map(|&seen| (seen as f64 - 60.0).powi(2) / 60.0).sum();
        let freedom = total as f64 - 1.0;
        let deviation = (2.0 * freedom).sqrt();
        assert!((statistic - freedom).abs() < 4.0 * deviation, "{statistic} in {graph:?}");
    }
}

#[test]
fn samples_follow_from_the_seed_and_go_on_past_a_batch() {
    let case = &open_floor(5, Cell::new(4, 4), 16);
    let limits = &Limits { memory: 1 << 20, ..Limits::default() };
    let [one, again, other] = [1, 1, 2].map(|seed| letters(sample_walks(case, 2000, seed, limits)));
    assert!(one.len() == 2000 && one == again && one != other);
}
