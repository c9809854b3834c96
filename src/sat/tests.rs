//! The backend against known answers, and its limits. The encodings have their own shared suite.

use std::path::Path;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use varisat::ExtendFormula;

use super::{Formula, Legend, Question, engine};
use crate::answer::{Answer, DecidedBy, Verdict};
use crate::budget::{Limits, Stop};
use crate::error::SolveError;
use crate::maze::{Case, Cell, Graph, GraphCase, Link, Maze, Objective, Vertex, Walk};
use crate::oracle;
use crate::solver::Solver;

/// The engines of this build.
fn engines() -> Vec<&'static str> {
    engine::EMBEDDED.iter().filter_map(|&(name, embedded)| embedded.and(Some(name))).collect()
}

/// Each encoding on each engine, with pruning and without, and certified.
pub(super) fn specs() -> Vec<String> {
    let names = tempter_encodings::Encoding::ALL.iter().map(|encoding| encoding.name());
    iproduct!(names.chain(["time,implied=degree"]), engines(), ["", ",prune=off,certify=on"])
        .map(|(encoding, engine, rest)| format!("sat:encoding={encoding},engine={engine}{rest}"))
        .collect()
}

fn solve(spec: &str, case: &Case, limits: &Limits) -> Result<Answer, SolveError> {
    spec.parse::<Solver>().unwrap().solve(case, limits)
}

fn file_of(formula: &Formula) -> Vec<u8> {
    let mut file = Vec::new();
    formula.write(&mut file).unwrap();
    file
}

/// The model that the solver finds, and what it would print.
fn run(solver: &mut varisat::Solver) -> (Vec<i32>, String) {
    let verdict = if solver.solve().unwrap() { "SAT" } else { "UNSAT" };
    let model =
        solver.model().into_iter().flatten().map(|lit| lit.to_dimacs() as i32).collect_vec();
    let output = format!("{verdict}\n{} 0", model.iter().format(" "));
    (model, output)
}

#[test]
fn every_encoding_and_its_export_agree_with_brute_force_on_mazes_and_on_graphs() {
    let (specs, limits, mut counts) = (specs(), Limits::default(), [0; 2]);
    let exported = [
        "time",
        "time:prune=off",
        "time:implied=count",
        "time:implied=degree",
        "edge",
        "edge:prune=off",
        "position",
        "position:prune=off",
    ];
    let graphs =
        oracle::random_graphs(20, 7).take(160).chain(oracle::ruled_graphs(20, 7).take(900));
    let mazes = oracle::random_mazes(7, 3, 5, 0..=30).take(90).map(Graph::from);
    for (round, graph) in graphs.chain(mazes).enumerate() {
        let lengths = oracle::lengths(&graph);
        let (spec, encoding) = (&specs[round % specs.len()], exported[round % exported.len()]);
        for steps in 0..=graph.vertex_count() + 1 {
            let (case, wanted) =
                (GraphCase { graph: graph.clone(), steps }, lengths.contains(&steps));
            let answer = spec.parse::<Solver>().unwrap().solve_graph(&case, &limits).unwrap();
            assert_eq!(answer.verdict.is_yes(), Some(wanted), "{spec} {case:?}");
            let formula = Formula::for_graph(&case, encoding.parse().unwrap(), &limits).unwrap();
            let (file, mut solver) = (file_of(&formula), varisat::Solver::new());
            // Its parser checks the header's counts.
            solver.add_dimacs_cnf(&file[..]).unwrap();
            let (legend, (model, output)) = (Legend::read(&file[..]).unwrap(), run(&mut solver));
            assert_eq!(legend.graph(), &graph);
            let verdict = legend.decode(output.as_bytes()).unwrap().verdict;
            assert_eq!(verdict.is_yes(), Some(wanted), "{encoding} {case:?}");
            assert!(!wanted || verdict == Verdict::Yes(formula.decode(model).unwrap()));
            counts[usize::from(wanted)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn the_models_of_a_wcnf_are_walks_and_cost_what_they_fall_short() {
    let (edge, limits) = ("edge".parse().unwrap(), &Limits::default());
    for (objective, _) in oracle::objectives(21, 5).take(1000) {
        for graph in [objective.graph(), objective.graph] {
            let formula = Formula::longest_in(&graph, edge, limits).unwrap();
            let (legend, soft) =
                (Legend::read(&file_of(&formula)[..]).unwrap(), formula.soft_clauses());
            let (mut solver, mut lengths, mut totals) = (varisat::Solver::new(), vec![], vec![]);
            let lit = |literal: i32| varisat::Lit::from_dimacs(literal as isize);
            for clause in formula.clauses() {
                solver.add_clause(&clause.into_iter().map(lit).collect_vec());
            }
            loop {
                let (model, output) = run(&mut solver);
                let Verdict::Yes(walk) = legend.decode(output.as_bytes()).unwrap().verdict else {
                    break;
                };
                let unmet = soft.iter().filter(|(_, lit)| !model.contains(lit));
                let cost: i64 = unmet.map(|&(weight, _)| weight as i64).sum();
                lengths.push(graph.gain_of(&walk));
                totals.push(graph.gain_of(&walk) + cost);
                let other =
                    soft.iter().map(|&(_, it)| lit(if model.contains(&it) { -it } else { it }));
                solver.add_clause(&other.collect_vec());
            }
            let walks = oracle::walks(&graph)
                .into_iter()
                .map(|it| Walk::along(&graph, it.len() as u64 - 1, it));
            let wanted =
                walks.filter_map(Result::ok).map(|walk| graph.gain_of(&walk)).sorted().dedup();
            assert!(lengths.into_iter().sorted().dedup().eq(wanted), "{graph:?}");
            assert!(totals.iter().all_equal(), "{graph:?}");
        }
    }
}

#[test]
fn the_formulas_of_an_objective_have_its_weights() {
    let ([a, b, c], limits) = ([0, 1, 2].map(Vertex), &Limits::default());
    let weights = [(Link::edge(a, b), 2.into()), (Link::edge(b, c), 7.into())];
    let objective =
        &Objective::lightest(&Graph::new(3, [[a, b], [b, c]]).unwrap(), &weights).unwrap();
    let wcnf = Formula::best_wcnf(objective, "edge".parse().unwrap(), limits);
    for formula in [wcnf, Formula::best_opb(objective, limits)] {
        let legend = Legend::read(&file_of(&formula.unwrap())[..]).unwrap();
        assert_eq!(legend.question, Question::new(&objective.graph, None));
    }
}

#[test]
fn a_name_stays_text_in_the_comments() {
    let long = "\u{1}ß".repeat(300);
    let names = ["a b\np cnf 1 1\r\n1 0", "", "\"\\", &long];
    let graph = Graph::new(4, (0..3).map(|at| [Vertex(at), Vertex(at + 1)])).unwrap().named(names);
    let case = GraphCase { graph: graph.unwrap(), steps: 3 };
    let formula = Formula::for_graph(&case, "edge".parse().unwrap(), &Limits::default()).unwrap();
    let file = file_of(&formula);
    assert!(file.split(|&byte| byte == b'\n').all(|line| line.len() < 200));
    varisat::Solver::new().add_dimacs_cnf(&file[..]).unwrap();
    assert_eq!(Legend::read(&file[..]).unwrap().graph(), &case.graph);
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
    for (side, engine) in iproduct!([8, 12], engines()) {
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
    let maze = Maze::new(12, 12, Cell::new(0, 0), Cell::new(11, 11), |_| true).unwrap();
    let case = Case { maze, steps: 100 };
    let few_clauses = Limits { max_clauses: 100, ..Limits::default() };
    let little_memory = Limits { memory: 30_000, ..Limits::default() };
    for spec in specs() {
        let refusal = solve(&spec, &case, &few_clauses).unwrap_err().to_string();
        assert!(refusal.contains("over the limit of 100"), "{refusal}");
        let answer = solve(&spec, &case, &little_memory).unwrap();
        assert_eq!((answer.verdict, answer.counters.clauses), (Stop::Memory.into(), 0), "{spec}");
    }
}

/// Asks for a proof about a ring, whose walks have 2 and 6 moves.
fn prove_ring(spec: &str, steps: u64, limits: &Limits, stem: &Path) -> Answer {
    let case = Case { maze: oracle::maze("S.D .X. ..."), steps };
    spec.parse::<Solver>().unwrap().prove(&case, limits, stem).unwrap()
}

#[test]
fn a_dot_in_the_name_of_a_proof_is_part_of_it() {
    let folder = tempfile::tempdir().unwrap();
    for (spec, stem) in iproduct!(["auto", "sat"], ["walls-0.1", "walls-0.2"]) {
        prove_ring(spec, 4, &Limits::default(), &folder.path().join(stem));
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 8);
    assert!(folder.path().join("walls-0.1.opb").exists());
}

#[test]
fn an_earlier_proof_stays_only_if_it_is_of_the_same_question() {
    let folder = tempfile::tempdir().unwrap();
    for (spec, steps, files) in
        [("auto", 4, 2), ("sat", 4, 4), ("auto", 3, 2), ("sat", 5, 2), ("auto", 2, 0)]
    {
        prove_ring(spec, steps, &Limits::default(), &folder.path().join("ring"));
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), files, "{spec} {steps}");
    }
}

#[test]
fn a_proof_is_kept_only_if_both_files_fit_the_limit() {
    for spec in ["auto", "sat:prune=off,certify=on", "sat:encoding=lazy,prune=off"] {
        let prove = |proof_limit| {
            let folder = tempfile::tempdir().unwrap();
            let limits = Limits { proof_limit, ..Limits::default() };
            let answer = prove_ring(spec, 4, &limits, &folder.path().join("ring"));
            let files = std::fs::read_dir(&folder).unwrap();
            let sizes = files.map(|file| file.unwrap().metadata().unwrap().len());
            (answer, sizes.collect_vec())
        };
        let (answer, sizes) = prove(u64::MAX);
        assert!(sizes.contains(&answer.counters.proof_bytes), "{spec}");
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
