//! The backend against known answers, and its limits. The encodings have their own shared suite.

use std::time::Duration;

use itertools::{Itertools, iproduct};

use super::{Formula, Legend, engine};
use crate::answer::{Answer, DecidedBy, Verdict};
use crate::budget::{Limits, Stop};
use crate::error::SolveError;
use crate::maze::{Case, Cell, Maze};
use crate::oracle;
use crate::solver::Solver;

/// Each encoding on each engine of this build, with pruning and without, and certified.
pub(super) fn specs() -> Vec<String> {
    let engines = engine::EMBEDDED.iter().filter(|(_, embedded)| embedded.is_some());
    let names = tempter_encodings::Encoding::ALL.iter().map(|encoding| encoding.name());
    iproduct!(names.chain(["time,implied=degree"]), engines, ["", ",prune=off,certify=on"])
        .map(|(encoding, (engine, _), rest)| {
            format!("sat:encoding={encoding},engine={engine}{rest}")
        })
        .collect()
}

fn solve(spec: &str, case: &Case, limits: &Limits) -> Result<Answer, SolveError> {
    spec.parse::<Solver>().unwrap().solve(case, limits)
}

fn empty_room(side: u32, steps: u64) -> Case {
    let door = Cell::new(side - 1, side - 1);
    Case { maze: Maze::new(side, side, Cell::new(0, 0), door, |_| true).unwrap(), steps }
}

#[test]
fn an_exported_model_decodes_to_a_walk_exactly_when_there_is_one() {
    let encodings =
        ["time", "time:prune=off", "time:implied=count", "edge", "edge:prune=off", "position"];
    for (maze, spec) in oracle::random_mazes(7, 3, 5, 0..=30).zip(encodings.iter().cycle()).take(90)
    {
        for (steps, count) in (0..).zip(oracle::walk_counts(&maze)) {
            let case = Case { maze: maze.clone(), steps };
            let formula = Formula::new(&case, spec.parse().unwrap(), &Limits::default()).unwrap();
            let mut cnf = Vec::new();
            formula.write(&mut cnf).unwrap();
            // Its parser checks the header's counts.
            let mut solver = varisat::Solver::new();
            solver.add_dimacs_cnf(&cnf[..]).unwrap();
            assert_eq!(solver.solve().unwrap(), count > 0, "{spec}\n{case}");
            let Some(model) = solver.model() else { continue };
            let model = model.iter().map(|lit| lit.to_dimacs() as i32);
            let output = format!("SAT\n{} 0", model.clone().join(" "));
            let decoded = Legend::read(&cnf[..]).unwrap().decode(output.as_bytes()).unwrap();
            assert_eq!(
                decoded.verdict,
                Verdict::Yes(formula.decode(model).unwrap()),
                "{spec}\n{case}"
            );
        }
    }
}

#[test]
fn the_encoder_gets_the_credit_for_exactly_the_formulas_with_opposite_units() {
    let (limits, mut counts) = (Limits::default(), [0; 2]);
    let encodings = ["time", "time,implied=count", "edge", "edge,prune=off", "position"];
    // Here the empty clause turns up only among the degrees.
    let walled_in = oracle::maze("X.X ... ..X DXS X.X X.X");
    let random = oracle::random_mazes(8, 5, 5, 10..=35).zip(encodings.into_iter().cycle());
    for (maze, spec) in random.take(100).chain([(walled_in, "edge,prune=off")]) {
        for case in (0..26).map(|steps| Case { maze: maze.clone(), steps }) {
            let answer = solve(&format!("sat:encoding={spec}"), &case, &limits).unwrap();
            let encoding = spec.replacen(',', ":", 1).parse().unwrap();
            let clauses = Formula::new(&case, encoding, &limits).unwrap().clauses();
            // The encodings write an empty clause as a new variable and its negation.
            let is_fresh =
                |literal: i32| clauses.iter().flatten().filter(|l| l.abs() == literal).count() == 2;
            let is_trivial = clauses
                .windows(2)
                .any(|c| c[0].len() == 1 && c[1] == [-c[0][0]] && is_fresh(c[0][0]));
            assert_eq!(answer.decided_by == Some(DecidedBy::Encoder), is_trivial, "{spec}\n{case}");
            counts[usize::from(is_trivial)] +=
                u32::from(answer.verdict.is_yes() == Some(false) && clauses.len() > 2);
        }
    }
    assert!(counts[0] > 0 && counts[1] > 0, "{counts:?}");
}

/// The small maze is solved on the caller's thread, and the large one in the background.
#[test]
fn a_search_that_cannot_finish_is_stopped() {
    let limits = Limits { timeout: Some(Duration::from_millis(200)), ..Limits::default() };
    let engines = engine::EMBEDDED.iter().filter(|(_, embedded)| embedded.is_some());
    for (side, (engine, _)) in iproduct!([8, 12], engines) {
        // One cell of S's colour is missing, which makes this a pigeonhole problem.
        let (start, door) = (Cell::new(3, 3), Cell::new(5, 5));
        let maze = Maze::new(side, side, start, door, |cell| cell != Cell::new(0, 0)).unwrap();
        let case = Case { maze, steps: u64::from(side * side - 2) };
        let answer = solve(&format!("sat:prune=off,engine={engine}"), &case, &limits).unwrap();
        assert_eq!(answer.verdict, Stop::Time.into(), "{engine} {side}");
    }
}

#[test]
fn a_formula_past_a_limit_is_not_built() {
    let case = empty_room(12, 100);
    let few_clauses = Limits { max_clauses: 100, ..Limits::default() };
    let little_memory = Limits { memory: 30_000, ..Limits::default() };
    for spec in specs() {
        let refusal = solve(&spec, &case, &few_clauses).unwrap_err().to_string();
        assert!(refusal.contains("over the limit of 100"), "{refusal}");
        let answer = solve(&spec, &case, &little_memory).unwrap();
        assert_eq!((answer.verdict, answer.counters.clauses), (Stop::Memory.into(), 0), "{spec}");
    }
}

const RING: &str = "3 3 4 S.D .X. ...";

#[test]
fn a_dot_in_the_name_of_a_proof_is_part_of_it() {
    let folder = tempfile::tempdir().unwrap();
    for (spec, stem) in iproduct!(["auto", "sat"], ["walls-0.1", "walls-0.2"]) {
        let (solver, stem) = (spec.parse::<Solver>().unwrap(), folder.path().join(stem));
        solver.prove(&RING.parse().unwrap(), &Limits::default(), &stem).unwrap();
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 8);
    assert!(folder.path().join("walls-0.1.opb").exists());
}

#[test]
fn a_proof_is_kept_only_if_both_files_fit_the_limit() {
    for spec in ["auto", "sat:prune=off,certify=on", "sat:encoding=lazy,prune=off"] {
        let prove = |proof_limit| {
            let (folder, solver) = (tempfile::tempdir().unwrap(), spec.parse::<Solver>().unwrap());
            let limits = Limits { proof_limit, ..Limits::default() };
            let answer = solver.prove(&RING.parse().unwrap(), &limits, &folder.path().join("ring"));
            let files = std::fs::read_dir(&folder).unwrap();
            let sizes = files.map(|file| file.unwrap().metadata().unwrap().len());
            (answer.unwrap(), sizes.collect_vec())
        };
        let (answer, sizes) = prove(u64::MAX);
        assert!(spec == "auto" || sizes.contains(&answer.counters.proof_bytes), "{spec}");
        assert_eq!(!answer.counters.checking_time.is_zero(), spec.contains("certify"));
        let total = sizes.iter().sum();
        assert_eq!(prove(total).0.verdict, answer.verdict, "{spec}");
        for (answer, sizes) in [1, total - 1].map(prove) {
            assert!(answer.verdict.is_yes().is_none() && sizes.is_empty(), "{spec}: {answer:?}");
        }
    }
}

#[test]
fn a_short_walk_in_a_huge_maze_needs_only_the_cells_near_it() {
    let maze = Maze::new(1200, 1200, Cell::new(600, 600), Cell::new(601, 601), |_| true).unwrap();
    let answer = solve("sat", &Case { maze: maze.clone(), steps: 10 }, &Limits::default()).unwrap();
    assert!(answer.verdict.is_yes() == Some(true) && answer.counters.variables < 1000);
    let refusal = solve("sat", &Case { maze, steps: 100_000 }, &Limits::default()).unwrap_err();
    assert!(refusal.to_string().contains("`edge` encoding is far smaller"), "{refusal}");
}

#[test]
fn a_spec_that_cannot_work_says_what_would() {
    for (spec, advice) in [
        ("sat:encoding=egde", "valid: time, edge, lazy"),
        ("sat:counter=crt", "an option of the `position` encoding, not of `time`"),
        ("sat:encoding=edge,implied=count", "an option of the `time` encoding"),
        ("sat:encoder=./mine,prune=off", "`prune` does not apply"),
        ("sat:amo=lader", "valid: pairwise, ladder"),
        ("sat:engine=kissat", "valid: varisat, cadical"),
        ("sat:engine=varisat,exec=minisat", "give only one"),
        ("sat:certify=on,exec=cadical", "{proof}"),
        #[cfg(not(feature = "cadical"))]
        ("sat:engine=cadical", "--features cadical"),
    ] {
        let error = spec.parse::<Solver>().unwrap_err().to_string();
        assert!(error.contains(advice), "{spec}: {error}");
    }
}
