//! Every number and every shaded cell of an explanation, against brute force.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::*;
use crate::answer::Verdict;
use crate::maze::Maze;
use crate::oracle;
use crate::reduction::Parts;
use crate::solver::Solver;

fn cells_of_walks(maze: &Maze) -> Vec<Vec<Cell>> {
    let graph = &maze.clone().into();
    let walks = oracle::walks(graph).into_iter();
    walks.map(|walk| walk.into_iter().filter_map(|at| graph.cell(at)).collect()).collect()
}

/// The cells within `moves` of the start, by plain repetition.
fn within(maze: &Maze, moves: u64) -> BTreeSet<Cell> {
    let (mut cells, mut newest) = (BTreeSet::from([maze.start()]), vec![maze.start()]);
    for _ in 0..moves.min(maze.floor_count()) {
        let onward = newest.iter().flat_map(|&cell| maze.neighbours(cell));
        newest = onward.filter(|&cell| cells.insert(cell)).collect();
    }
    cells
}

/// Checks all that is claimed, and gives the kind of the explanation.
fn check(case: &Case, why: &Explanation, walks: &[Vec<Cell>]) -> (&'static str, bool) {
    let (Case { maze, steps }, sentence) = (case, why.to_string());
    let lengths = walks.iter().map(|cells| cells.len() as u64 - 1);
    let nearest = lengths.clone().min_by_key(|&length| (length.abs_diff(*steps), length));
    assert_eq!(why.nearest, nearest, "{case}");

    let numbers = sentence.split(' ').filter_map(|word| word.parse::<u64>().ok()).collect_vec();
    let shaded = BTreeSet::from_iter(why.shaded.iter().copied());
    let is_reached = sentence.ends_with("can be reached");
    let counted = || match is_reached {
        true => within(maze, u64::MAX),
        false => walks.iter().flatten().copied().collect(),
    };
    let coloured = |cells: BTreeSet<Cell>, after: u64| -> BTreeSet<Cell> {
        cells.into_iter().filter(|cell| cell.manhattan(maze.start()) % 2 == after % 2).collect()
    };
    let expected = match why.legend {
        "the cells that S can reach" => within(maze, u64::MAX),
        "the cells within T moves of S" => within(maze, *steps),
        "the colour that T moves end on" => coloured(within(maze, u64::MAX), *steps),
        "the cells that were counted" => {
            assert_eq!(numbers, [*steps, steps + 1, shaded.len() as u64], "{case}");
            assert!(numbers[1] > numbers[2]);
            counted()
        }
        "the dark cells that were counted" => {
            let first = u64::from(sentence.contains("S light"));
            let needed = (0..=*steps).filter(|moves| moves % 2 == first).count() as u64;
            assert_eq!(numbers, [*steps, needed, shaded.len() as u64], "{case}");
            assert!(numbers[1] > numbers[2]);
            coloured(counted(), first)
        }
        "" => {
            assert!(!sentence.starts_with("too few") || walks.is_empty(), "no numbers for {case}");
            BTreeSet::new()
        }
        _ => {
            assert_eq!(numbers[0], shaded.len() as u64 + 1, "{case}");
            assert!(lengths.max().unwrap() <= numbers[1] && numbers[1] < *steps, "{case}");
            let is_always_passed = |cell: &&Cell| walks.iter().all(|walk| walk.contains(cell));
            shaded.iter().filter(is_always_passed).copied().collect()
        }
    };
    assert_eq!(shaded, expected, "{case}{sentence}");
    (why.legend, is_reached)
}

#[test]
fn every_claim_agrees_with_brute_force() {
    let (limits, mut kinds) = (Limits::default(), HashSet::new());
    // Only in a maze past one word does `dfs` count block by block.
    let rooms = oracle::maze(&format!("...XX... S......D ...XX... {}", "XXXXXXXX ".repeat(5)));
    let small = oracle::random_mazes(13, 4, 5, 5..=35).take(150);
    let mazes = [rooms].into_iter().chain(small).chain(oracle::varied_mazes(13).take(12));
    for (maze, spec) in mazes.zip(["dfs", "auto", "auto", "dfs", "classic"].iter().cycle()) {
        let solver: Solver = spec.parse().unwrap();
        let walks = cells_of_walks(&maze);
        for steps in 0..=maze.floor_count() + 1 {
            let case = Case { maze: maze.clone(), steps };
            if let Verdict::No(reason) = solver.solve(&case, &limits).unwrap().verdict {
                let why = Explanation::new(&case, reason, &limits).unwrap();
                kinds.insert(check(&case, &why, &walks));
            }
        }
    }
    assert_eq!(kinds.len(), 9, "{kinds:?}");
}

#[test]
fn the_count_by_blocks_excludes_no_walk() {
    let budget = &Budget::default();
    for maze in oracle::varied_mazes(14).take(120) {
        let whole = Parts::deciding(&maze.clone().into(), None).joined(budget).unwrap();
        let Some(region) = tempter_engine::oracle::region(&whole.graph) else { continue };
        let case = Case { maze, steps: u64::MAX };
        let shortage = Shortage::by_blocks(&case, &region, budget).unwrap().unwrap();
        for cells in cells_of_walks(&case.maze) {
            assert!(cells.len() as u64 - 1 <= shortage.most, "{case}");
            assert!(shortage.shaded.iter().all(|cell| cells.contains(cell)), "{case}");
        }
    }
}

#[test]
fn a_place_is_blamed_only_where_brute_force_finds_no_walk() {
    let mut unseen = vec![
        "reached from",
        "T is only",
        "reached in time",
        "wrong colour",
        "no way on",
        "visited in time",
        "dead end",
    ];
    for graph in oracle::ruled_graphs(15, 8).take(1500) {
        let lengths = oracle::lengths(&graph);
        for steps in (0..=graph.vertex_count()).chain([u64::MAX]) {
            let case = GraphCase { graph: graph.clone(), steps };
            let Some((place, sentence)) = places::missed(&case, &Budget::default()) else {
                continue;
            };
            assert!(!lengths.contains(&steps), "{sentence}: {case:?}");
            assert!(graph.visits().places().contains(&place), "{sentence}: {case:?}");
            unseen.retain(|fault| !sentence.contains(fault));
        }
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn the_largest_t_is_explained() {
    let case: Case = format!("2 2 {} SD ..", u64::MAX).parse().unwrap();
    let why = Explanation::new(&case, Reason::TooFewCells, &Limits::default()).unwrap();
    assert!(why.to_string().contains("needs 18446744073709551616 cells, and only 4"), "{why}");
    assert_eq!(why.nearest, Some(3));
}

#[test]
fn a_costly_nearest_t_is_left_open() {
    let maze = Maze::new(600, 600, Cell::new(0, 0), Cell::new(0, 1), |_| true).unwrap();
    let case = Case { maze, steps: 100_000 };
    assert_eq!(Explanation::new(&case, Reason::Parity, &Limits::default()).unwrap().nearest, None);
}

#[test]
fn at_a_limit_it_says_less() {
    let maze = Maze::new(300, 300, Cell::new(0, 0), Cell::new(299, 299), |_| true).unwrap();
    let case = Case { maze, steps: 100_001 };
    let late = Limits { timeout: Some(std::time::Duration::ZERO), ..Limits::default() };
    for limits in [late, Limits { memory: 1 << 16, ..Limits::default() }] {
        for reason in [Reason::Parity, Reason::TooFewCells] {
            let why = Explanation::new(&case, reason, &limits).unwrap();
            assert_eq!((why.to_string(), why.shaded.len()), (wording::of_maze(reason), 0));
        }
    }
}
