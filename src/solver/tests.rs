//! The tests that every backend must pass. A new one joins through its row in [`kinds`].

use std::sync::atomic::AtomicBool;

use itertools::Itertools;

use super::{Solver, kinds};
use crate::answer::Verdict;
use crate::budget::{Budget, Limits, Stop};
use crate::maze::{Case, Cell, Maze};
use crate::oracle;

pub(super) fn solvers() -> Vec<Solver> {
    kinds().flat_map(|kind| (kind.tested_specs)()).map(|spec| spec.parse().unwrap()).collect()
}

/// The solver of each kind's first tested spec, for tests that take longer.
fn one_of_each_kind() -> Vec<Solver> {
    let specs = kinds().filter_map(|kind| (kind.tested_specs)().into_iter().next());
    specs.map(|spec| spec.parse().unwrap()).collect()
}

fn assert_agree_with_brute_force(solvers: &[Solver], maze: &Maze, all_steps: &[u64]) {
    let counts = oracle::walk_counts(maze);
    let lengths = counts.iter().positions(|&count| count > 0).map(|t| t as u64).collect_vec();
    for (solver, &steps) in solvers.iter().cartesian_product(all_steps) {
        let case = Case { maze: maze.clone(), steps };
        let verdict = solver.solve(&case, &Limits::default()).unwrap().verdict;
        assert_eq!(verdict.is_yes(), Some(lengths.contains(&steps)), "{solver} on\n{case}");
        assert!(oracle::is_true(&verdict, steps, &lengths), "{solver} says {verdict:?} of\n{case}");
    }
}

fn every_t(maze: &Maze) -> Vec<u64> {
    (0..=maze.floor_count()).collect()
}

#[test]
fn the_smallest_mazes_with_every_t() {
    let solvers = solvers();
    for maze in [(1, 2), (3, 1), (2, 2)].into_iter().flat_map(|(n, m)| oracle::every_maze(n, m)) {
        let huge = [u64::from(u32::MAX), (1 << 32) + 1, (1 << 32) + 2, u64::MAX - 1, u64::MAX];
        assert_agree_with_brute_force(&solvers, &maze, &[&every_t(&maze)[..], &huge].concat());
    }
}

#[test]
fn seeded_mazes_with_every_t() {
    let solvers = solvers();
    for (rows, columns) in [(3, 4), (2, 7), (4, 4), (5, 4)] {
        for maze in oracle::random_mazes(11, rows, columns, 0..=30).take(12) {
            assert_agree_with_brute_force(&solvers, &maze, &every_t(&maze));
        }
    }
}

#[test]
fn mazes_with_holes_in_their_lengths() {
    for rows in ["S.D .X. ...", "S.... .X.X. ..... .X.X. ..D..", "S....X .X.X.X ...X.D XXXX.."] {
        let maze = oracle::maze(rows);
        assert_agree_with_brute_force(&solvers(), &maze, &every_t(&maze));
    }
}

#[test]
fn sizes_on_both_sides_of_a_word() {
    let solvers = one_of_each_kind();
    let thin = [(1, 62), (1, 63), (1, 64), (32, 1), (33, 1)].map(|size| (size, 0..=1));
    let broad = [(8, 7), (7, 8), (8, 8), (4, 15), (4, 16), (16, 3)].map(|size| (size, 28..=34));
    for ((rows, columns), walls) in thin.into_iter().chain(broad) {
        for maze in oracle::random_mazes(12, rows, columns, walls).take(6) {
            let counts = oracle::walk_counts(&maze);
            let longest = counts.iter().rposition(|&count| count > 0).unwrap_or(9) as u64;
            let near = [longest.saturating_sub(2), longest, longest + 1, longest + 2];
            assert_agree_with_brute_force(&solvers, &maze, &near);
        }
    }
}

#[test]
fn a_long_corridor_overflows_no_stack() {
    let maze = Maze::new(1, 200_000, Cell::new(0, 0), Cell::new(0, 199_999), |_| true).unwrap();
    let case = Case { maze, steps: 199_999 };
    for solver in one_of_each_kind().iter().filter(|solver| !solver.to_string().starts_with("sat"))
    {
        let answer = solver.solve(&case, &Limits::default()).unwrap();
        assert_eq!(answer.verdict.is_yes(), Some(true), "{solver}");
    }
}

/// The maze has a walk, which no backend finds before its first look at the budget.
#[test]
fn a_spent_budget_gives_unknown_and_never_a_guess() {
    let maze = Maze::new(301, 301, Cell::new(0, 0), Cell::new(300, 300), |_| true).unwrap();
    let case = Case { maze, steps: 301 * 301 - 1 };
    let unlimited = Budget { max_clauses: u64::MAX, ..Budget::default() };
    let cancelled = Budget { cancelled: Some(&AtomicBool::new(true)), ..unlimited };
    let late = Budget { deadline: Some(std::time::Instant::now()), ..unlimited };
    let starved = Budget { memory: 1000, ..unlimited };
    for (solver, budget) in solvers().iter().cartesian_product([cancelled, late, starved]) {
        match solver.backend.solve(&case, &budget).map(|answer| answer.verdict) {
            Ok(Verdict::Unknown(known)) if budget.memory == 1000 => {
                assert_ne!(known.stop, Stop::Time, "{solver}");
            }
            Ok(Verdict::Unknown(_))
            | Err(crate::SolveError::Refused(_) | crate::SolveError::Stopped(_)) => {}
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
