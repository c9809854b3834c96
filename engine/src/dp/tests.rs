use std::collections::BTreeSet;

use super::length_set::Sumsets;
use super::semiring::Semiring;
use super::*;
use crate::halt::{Halt, Stop};
use crate::oracle::{self, BUDGET};

#[test]
fn every_length_has_its_walk_and_no_other_has() {
    let mut mazes_with_holes = 0;
    for (maze, region) in oracle::regions(oracle::varied_graphs(3).take(600)) {
        let blocks = region.blocks(BUDGET).unwrap();
        let mut tables = LengthTables::new(&blocks, 0, BUDGET).unwrap();
        tables.fill(BUDGET).unwrap();
        let expected = oracle::lengths(&maze);
        mazes_with_holes += usize::from(expected.windows(2).any(|pair| pair[1] - pair[0] > 2));
        for steps in 0..=maze.vertex_count() as u32 {
            let walk = tables.walk(steps.into(), BUDGET).unwrap();
            assert_eq!(walk.is_some(), expected.contains(&steps), "{steps}\n{maze:?}");
            if let Some(edges) = walk {
                assert!(oracle::is_walk(&maze, &region.path(&edges).unwrap(), steps));
            }
        }
    }
    assert!(mazes_with_holes > 30, "{mazes_with_holes}");
}

#[test]
fn annealed_plans_count_the_same_walks() {
    for (maze, region) in oracle::regions(oracle::random_mazes(4, 11, 12, 10..=15).take(6)) {
        let mut longest = 0;
        for block in region.blocks(BUDGET).unwrap() {
            let mut decomposition = Decomposition::of(&block.graph, 1, BUDGET).unwrap();
            decomposition.improve(u64::MAX, BUDGET).unwrap();
            longest +=
                block.graph.total_length(&heaviest_walk(decomposition).find(BUDGET).unwrap());
        }
        let counts = count_walks(&region.blocks(BUDGET).unwrap(), 0..=u32::MAX, BUDGET).unwrap();
        assert_eq!(Some(longest), counts.last().map(|&(length, _)| length), "{maze:?}");
    }
}

#[test]
fn too_little_memory_is_unknown() {
    let answer = decide(oracle::open_floor(13, 13), 100, &Budget { memory: 1 << 20, ..*BUDGET });
    assert!(matches!(answer, Err(Halt::Stopped(Stop::Memory))), "{answer:?}");
}

/// The counts by length as a polynomial, at one point and modulo 2^64. A set of lengths would hide
/// most walks that a join loses or makes up; this hides none but by chance.
struct Fingerprint;

impl Semiring for Fingerprint {
    type Value = u64;

    fn single(&self, length: u32) -> u64 {
        1_000_003u64.wrapping_pow(length)
    }

    fn add_product(&self, sum: &mut u64, one: &u64, other: &u64) {
        *sum = sum.wrapping_add(one.wrapping_mul(*other));
    }
}

#[test]
fn joins_make_each_walk_once_and_nothing_else() {
    let mazes = oracle::random_mazes(1, 4, 5, 0..=12).take(25);
    let ruled = oracle::ruled_graphs(1).filter(suits).take(300);
    let others = oracle::other_graphs(1).take(100);
    for (maze, region) in oracle::regions(mazes.chain(others).chain(ruled)) {
        let mut product = 1u64;
        for block in region.blocks(BUDGET).unwrap() {
            let decomposition = Decomposition::of(&block.graph, 0, BUDGET).unwrap();
            let mut tables = Tables::new(decomposition, Fingerprint, Keep::Root);
            tables.fill(BUDGET, drop).unwrap();
            product = product.wrapping_mul(tables.total().unwrap().copied().unwrap_or(0));
        }
        let mut expected = 0;
        for (length, count) in (0..).zip(oracle::walk_counts(&maze)) {
            Fingerprint.add_product(&mut expected, &count, &Fingerprint.single(length));
        }
        assert_eq!(product, expected, "{maze:?}");
    }
}

#[test]
fn joins_of_runs_are_sums_of_sets() {
    let mut random = fastrand::Rng::with_seed(1);
    for stride in (2..6).cycle().take(200) {
        let semiring = Sumsets::with_stride(stride);
        let [known, one, other] = [(); 3]
            .map(|()| BTreeSet::from_iter((0..random.usize(1..8)).map(|_| random.u32(0..24))));
        let set_of = |set: &BTreeSet<u32>| semiring.set_of(&Vec::from_iter(set.clone()));
        let mut sum = set_of(&known);
        semiring.add_product(&mut sum, &set_of(&one), &set_of(&other));
        let sums = one.iter().flat_map(|a| other.iter().map(move |b| a + b));
        let expected = BTreeSet::from_iter(sums.chain(known));
        assert_eq!(semiring.ascending(&sum), Vec::from_iter(expected.clone()));
        for length in 0..50 {
            assert_eq!(semiring.contains(&sum, length), expected.contains(&length));
        }
    }
}

#[test]
fn joins_past_the_width_of_a_state_are_refused() {
    let graph = oracle::region(&oracle::open_floor(6, 6)).unwrap().graph;
    let is_refused = |width| {
        let boundary = graph.vertices().skip(1).take(width).map(|vertex| (vertex, 1)).collect();
        join::Join::new(&graph, [&boundary, &boundary], &boundary).is_err()
    };
    assert_eq!([24, 25, 26, 27].map(is_refused), [false, false, true, true]);
}
