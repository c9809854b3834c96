//! What needs no checker. `tests/cli/proofs.rs` gives the proofs to VeriPB.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use varisat::{ExtendFormula, Lit, Solver};

use super::cuts::Cuts;
use super::reduction::Reduction;
use super::*;
use crate::oracle;
use crate::sat::Comments;
use crate::sat::opb::Opb;
use tempter_engine::branch_and_cut::{Cut, Origin};

/// A literal that implies that `terms`, whose factors are positive, add up to `least` or more.
fn at_least(
    terms: &[(i64, Lit)],
    least: i64,
    solver: &mut Solver,
    known: &mut FxHashMap<(usize, i64), Lit>,
) -> Lit {
    if let Some(&holds) = known.get(&(terms.len(), least.max(0))) {
        return holds;
    }
    let holds = solver.new_lit();
    if least > terms.iter().map(|&(factor, _)| factor).sum() {
        solver.add_clause(&[!holds]);
    } else if least > 0 {
        let (factor, literal) = terms[0];
        let [with, without] =
            [least - factor, least].map(|rest| at_least(&terms[1..], rest, solver, known));
        solver.add_clause(&[!holds, with]);
        solver.add_clause(&[!holds, literal, without]);
    }
    known.insert((terms.len(), least.max(0)), holds);
    holds
}

/// The edge variables that are true in each solution of the model's text.
fn solutions(model: &Opb) -> BTreeSet<Vec<u64>> {
    let (mut text, mut solver) = (Vec::new(), Solver::new());
    model.write(&mut text, Comments::None).unwrap();
    let variables = (0..=model.variables()).map(|_| solver.new_lit()).collect_vec();
    for row in str::from_utf8(&text).unwrap().lines().filter(|row| row.starts_with(['+', '-'])) {
        let words = row.split_whitespace().collect_vec();
        let [terms @ .., relation, bound, ";"] = &words[..] else { panic!("{row}") };
        for sign in [1, -1].into_iter().take(if *relation == "=" { 2 } else { 1 }) {
            let mut least = sign * bound.parse::<i64>().unwrap();
            let normalise = |term: &[&str]| {
                let factor = sign * term[0].parse::<i64>().unwrap();
                let literal = variables[term[1][1..].parse::<usize>().unwrap()];
                least -= factor.min(0);
                (factor.abs(), if factor < 0 { !literal } else { literal })
            };
            let terms = terms.chunks(2).map(normalise).sorted().rev().collect_vec();
            let holds = at_least(&terms, least, &mut solver, &mut FxHashMap::default());
            solver.add_clause(&[holds]);
        }
    }
    let mut found = BTreeSet::new();
    while solver.solve().unwrap() {
        let values = solver.model().unwrap();
        let edges = &values[1..=model.edges().count()];
        found.insert(
            edges.iter().positions(|edge| edge.is_positive()).map(|at| at as u64 + 1).collect(),
        );
        solver.add_clause(&edges.iter().map(|&edge| !edge).collect_vec());
    }
    found
}

#[test]
fn the_solutions_of_the_model_are_the_walks_that_brute_force_finds() {
    let stray_cycles =
        ["SD.. XX..", "S.. D..", "S.. ... ..D", "SDX.. XXX..", "SXD"].map(oracle::maze);
    let mazes =
        oracle::every_maze(2, 3).step_by(7).chain(oracle::random_mazes(1, 3, 4, 15..=35).take(12));
    for maze in mazes.chain(stray_cycles) {
        for goal in [Goal::Longest, Goal::Steps(4), Goal::Steps(5)] {
            let (model, mut walks) = (Opb::new(&maze, goal), BTreeSet::new());
            oracle::for_each_walk(&maze, |cells| {
                let edges = cells.windows(2).map(|pair| model.edge(pair[0], pair[1]).0);
                if [Goal::Longest, Goal::Steps(edges.len() as u64)].contains(&goal) {
                    walks.insert(edges.sorted().collect_vec());
                }
            });
            assert_eq!(solutions(&model), walks, "{maze}");
        }
    }
}

#[test]
fn a_length_is_refuted_only_if_brute_force_finds_no_walk() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    let stem = folder.path().join("case");
    for maze in oracle::varied_mazes(31).take(60) {
        let lengths = oracle::lengths(&maze);
        for steps in 0..lengths.last().unwrap_or(&0) + 3 {
            let outcome = prove_no(&Case { maze: maze.clone(), steps }, &stem, 0, &budget);
            if lengths.contains(&steps) {
                assert!(matches!(outcome, Err(SolveError::Internal { .. })), "{steps}\n{maze}");
            } else {
                outcome.unwrap();
                for extension in ["opb", "pbp"] {
                    std::fs::remove_file(stem.with_extension(extension)).unwrap();
                }
            }
            assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
        }
    }
}

#[test]
fn a_walk_that_is_not_a_longest_one_is_an_internal_error() {
    let folder = tempfile::tempdir().unwrap();
    let case: Case = "3 3 2 S.D .X. ...".parse().unwrap();
    let walk = Walk::verify(&case, vec![crate::Move::Right; 2]).unwrap();
    let outcome =
        prove_longest(&case.maze, Some(&walk), &folder.path().join("case"), 0, &Budget::default());
    assert!(matches!(outcome, Err(SolveError::Internal { .. })));
}

#[test]
fn a_cut_that_does_not_follow_is_an_internal_error() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    let maze = oracle::maze("S... .... ...D");
    // A walk has one of the edges at the start, and may have any one of them.
    for (edges, least, step, follows) in [(2, 1, 2, true), (2, 3, 2, false), (1, 1, 2, false)] {
        let outcome = write(
            &maze,
            Goal::Longest,
            &folder.path().join("case"),
            &budget,
            |floor, out, budget| {
                let reduction =
                    Reduction::derive(floor, floor.none_unused(), out, budget)?.unwrap();
                let stage = &reduction.stages[0];
                let at_start = &stage.block.graph.incident(stage.block.graph.start)[..edges];
                let terms = at_start.iter().map(|edge| (edge.index() as u32, 1)).collect();
                let mut cuts = Cuts::new(floor, stage);
                cuts.push(Cut { terms, least, step, origin: Origin::Parity });
                cuts.id(0, out).map(|_| Conclusion::Unsatisfiable)
            },
        );
        assert_eq!(!matches!(outcome, Err(SolveError::Internal { .. })), follows, "{outcome:?}");
    }
}
