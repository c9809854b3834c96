use itertools::Itertools;

use super::*;
use crate::maze::{Case, Cell, Maze, Walk};
use crate::oracle;
use crate::solver::Solver;
use tempter_engine::Cancel;

fn open_floor(side: u32, door: Cell, steps: u64) -> Case {
    Case { maze: Maze::new(side, side, Cell::new(0, 0), door, |_| true).unwrap(), steps }
}

fn letters(walks: impl Iterator<Item = Result<Walk, SolveError>>) -> Vec<String> {
    walks.map(|walk| walk.unwrap().to_string()).collect()
}

/// Walks are verified, so distinct ones of the right number are all of them.
#[test]
fn listings_and_counts_are_those_of_brute_force() {
    let limits = &Limits::default();
    for maze in oracle::varied_mazes(8).take(150).chain(oracle::every_maze(2, 3)) {
        for (steps, expected) in (0..).zip(oracle::walk_counts(&maze)) {
            let case = &Case { maze: maze.clone(), steps };
            let walks = letters(Solver::default().walks(case, limits));
            assert!(walks.len() as u64 == expected && walks.iter().all_unique(), "{case}");
            assert_eq!(count_walks(case, limits).unwrap(), expected.into(), "{case}");
        }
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
    const DRAWS_PER_WALK: u64 = 60;
    let chain: Case = "3 11 22 S..X...X... ........... ...X...X..D".parse().unwrap();
    let walled: Case = "5 6 15 ...... .S.X.. ...... ..X.D. ......".parse().unwrap();
    for (seed, case) in (1..).zip([open_floor(5, Cell::new(4, 4), 16), chain, walled]) {
        let walks = oracle::walk_counts(&case.maze)[case.steps as usize];
        let samples = sample_walks(&case, DRAWS_PER_WALK * walks, seed, &Limits::default());
        let tally = letters(samples).into_iter().counts();
        assert!(walks > 50 && tally.len() as u64 == walks, "{walks} walks\n{case}");
        let mean = DRAWS_PER_WALK as f64;
        let statistic: f64 = tally.values().map(|&seen| (seen as f64 - mean).powi(2) / mean).sum();
        let freedom = walks as f64 - 1.0;
        assert!((statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{statistic}\n{case}");
    }
}

#[test]
fn samples_follow_from_the_seed_and_go_on_past_a_batch() {
    let case = &open_floor(5, Cell::new(4, 4), 16);
    let limits = &Limits { memory: 1 << 20, ..Limits::default() };
    let [one, again, other] = [1, 1, 2].map(|seed| letters(sample_walks(case, 2000, seed, limits)));
    assert!(one.len() == 2000 && one == again && one != other);
}
