use std::sync::mpsc;

use super::*;
use crate::control::Observer;
use crate::graph::Vertex;
use crate::halt::{Halt, Stop};
use crate::oracle::{self, BUDGET};
use crate::params::Params;

fn counts(
    maze: &Graph,
    wanted: RangeInclusive<u32>,
    budget: &Budget,
) -> Result<Vec<(u32, BigUint)>> {
    let Some(region) = oracle::region(maze) else { return Ok(Vec::new()) };
    count_walks(&region.blocks(budget)?, wanted, budget)
}

fn total(maze: &Graph, budget: &Budget) -> BigUint {
    counts(maze, ANY_LENGTH, budget).unwrap().into_iter().map(|(_, count)| count).sum()
}

#[test]
fn counts_are_those_of_brute_force() {
    for maze in oracle::varied_graphs(2).take(900).chain(oracle::every_maze(2, 4)) {
        let expected = (0..).zip(oracle::walk_counts(&maze)).filter(|&(_, count)| count > 0);
        let expected = expected.map(|(length, count)| (length, count.into())).collect_vec();
        assert_eq!(counts(&maze, ANY_LENGTH, BUDGET).unwrap(), expected, "{maze:?}");
    }
}

/// A path of cliques that lack a few edges has many twins, and some that are nearly so.
#[test]
fn the_count_of_one_length_is_that_of_brute_force() {
    let mut random = fastrand::Rng::with_seed(5);
    let cliques = (0..300).map(|seed| {
        let pairs = (0..9).array_combinations().filter(|[a, b]| b / 3 - a / 3 < 2 + seed % 2);
        let edges = pairs.filter(|_| random.u8(..8) > 0).map(|ends| ends.map(Vertex::new));
        Graph::between(9, edges.collect(), Vertex::new(seed % 8), Vertex::new(8))
    });
    for (maze, seed) in oracle::varied_graphs(5).interleave(cliques).take(600).zip(0..) {
        let params = Params { cheap_sweep_work: f64::MAX, ..Params::random(seed) };
        let budget = &Budget { params: &params, ..*BUDGET };
        for (steps, count) in (0..).zip(oracle::walk_counts(&maze)) {
            let expected = Vec::from_iter((count > 0).then(|| (steps, count.into())));
            assert_eq!(counts(&maze, steps..=steps, budget).unwrap(), expected, "{maze:?}");
        }
    }
}

#[test]
fn sweeps_on_three_threads_and_trees_count_the_same_walks() {
    let budget = &Budget { threads: 3, ..*BUDGET };
    let mazes = oracle::random_mazes(4, 8, 14, 0..=5).take(3);
    for (maze, region) in oracle::regions(mazes.chain(oracle::varied_graphs(6).take(300))) {
        for block in region.blocks(budget).unwrap() {
            let (graphs, scale) = with_even_cycles([&block.graph].into_iter(), budget).unwrap();
            let schedule = Schedule::best(&graphs[0], budget).unwrap().unwrap();
            let sweep_from = |least| Sweep::for_longest(&block.graph, least, budget);
            let from = |least| sweep_from(least).unwrap().longest(budget).unwrap();
            let longest = from(0).unwrap();
            assert_eq!([from(longest), from(longest + 1)], [Some(longest), None], "{maze:?}");
            let sweep = Plan::Sweep(schedule);
            let tree = Plan::Joins(decompose(&graphs[0], 1 << 20, budget).unwrap());
            let [swept, joined] = [sweep, tree].map(|plan| {
                plan.count(&ANY_LENGTH, budget, drop).unwrap().by_length().collect_vec()
            });
            assert_eq!(swept, joined, "{maze:?}");
            assert_eq!(joined.last().unwrap().0, scale * longest, "{maze:?}");
        }
    }
}

/// The On-Line Encyclopedia of Integer Sequences, A007764.
#[test]
fn the_ten_by_ten_grid_has_its_published_number_of_walks_and_tells_its_progress() {
    let (sender, news) = mpsc::channel();
    let observer = Observer::new(move |progress| sender.send(progress).unwrap());
    let limits = Budget { threads: 2, observer: Some(&observer), ..*BUDGET };
    assert_eq!(total(&oracle::open_floor(10, 10), &limits).to_string(), "41044208702632496804");
    let shares = news.try_iter().map(|progress| match progress {
        Progress::Counted(share) => share,
        other => panic!("{other:?}"),
    });
    let shares = shares.collect_vec();
    assert!(shares.is_sorted() && shares.len() > 10 && shares.last() == Some(&1.0), "{shares:?}");
}

/// Across two rows, each column but the last leaves a free choice of row.
#[test]
fn counts_grow_past_several_words() {
    assert_eq!(total(&oracle::open_floor(2, 400), BUDGET), BigUint::from(1u8) << 399);
}

#[test]
fn a_count_keeps_its_limits() {
    let stop = |limits| match counts(&oracle::open_floor(13, 13), ANY_LENGTH, &limits) {
        Err(Halt::Stopped(stop)) => stop,
        other => panic!("{other:?}"),
    };
    assert_eq!(stop(Budget { memory: 1 << 20, threads: 2, ..*BUDGET }), Stop::Memory);
    let deadline = Some(std::time::Instant::now() + std::time::Duration::from_millis(5));
    assert_eq!(stop(Budget { deadline, ..*BUDGET }), Stop::Time);
}

#[test]
fn a_sweep_that_finds_no_walk_is_an_internal_error() {
    let plan = Plan::Sweep(Schedule::default());
    let outcome = plan.count(&ANY_LENGTH, BUDGET, drop);
    assert!(matches!(outcome, Err(Halt::Internal(_))), "{outcome:?}");
}
