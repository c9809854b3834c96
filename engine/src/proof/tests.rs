//! The model against brute force, and each strategy alone against VeriPB.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::process::Command;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use varisat::{ExtendFormula, Lit, Solver};

use super::cuts::Cuts;
use super::presolve::Presolve;
use super::*;
use crate::branch_and_cut::{Cut, Origin};
use crate::graph::{Edge, Graph};
use crate::{Halt, Params, Stop, oracle};

const LONGEST: Goal = Goal::Longest { least: 1, shift: 0 };
const FROM_THREE: Goal = Goal::Longest { least: 3, shift: 2 };

impl Output for Vec<u8> {
    fn append(&mut self, bytes: &[u8]) -> std::result::Result<(), Stop> {
        self.extend(bytes);
        Ok(())
    }

    fn truncate(&mut self, length: u64) -> std::result::Result<(), Stop> {
        Vec::truncate(self, length as usize);
        Ok(())
    }
}

fn model_of(graph: Graph, goal: Goal) -> Model {
    Model::new(graph, goal, &Budget::default()).unwrap()
}

fn text_of(model: &Model) -> String {
    let mut text = Vec::new();
    model.write(&mut text, |_| Ok(())).unwrap();
    String::from_utf8(text).unwrap()
}

fn proof_of(
    model: &Model,
    longest: Option<&[Vertex]>,
    strategies: &[Strategy],
    budget: &Budget,
) -> Result<String> {
    let (mut proof, finding) = (Vec::new(), Finding { longest, method: Method::Bounds, seed: 0 });
    prove_by(strategies, model, finding, &mut proof, budget)?;
    Ok(String::from_utf8(proof).unwrap())
}

/// Without VeriPB a test says that it is skipped or, with `TEMPTER_REQUIRE_TOOLS` set, fails.
fn has_veripb() -> bool {
    let is_found = Command::new("veripb").arg("--version").output().is_ok();
    if !is_found {
        assert!(std::env::var_os("TEMPTER_REQUIRE_TOOLS").is_none(), "`veripb` is not installed");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // The test harness would swallow `eprintln!`.
        writeln!(std::io::stderr(), "skipped: {test} needs `veripb`").unwrap();
    }
    is_found
}

/// What VeriPB has verified, or its complaint.
fn veripb(model: &Model, proof: &str) -> std::result::Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let files = ["model.opb", "proof.pbp"].map(|name| folder.path().join(name));
    std::fs::write(&files[0], text_of(model)).unwrap();
    std::fs::write(&files[1], proof).unwrap();
    let output = Command::new("veripb").args(files).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let verified = text.lines().find_map(|line| line.strip_prefix("s VERIFIED "));
    verified.map(String::from).ok_or_else(|| String::from_utf8_lossy(&output.stderr).into())
}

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

/// The edges that are used in each solution of the model's text.
fn solutions(model: &Model) -> BTreeSet<Vec<Edge>> {
    let mut solver = Solver::new();
    let variables = (0..=model.variables()).map(|_| solver.new_lit()).collect_vec();
    for row in text_of(model).lines().filter(|row| row.starts_with(['+', '-'])) {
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
        let edges = &values[1..=model.graph.edge_count()];
        found.insert(edges.iter().positions(|edge| edge.is_positive()).map(Edge::new).collect());
        solver.add_clause(&edges.iter().map(|&edge| !edge).collect_vec());
    }
    found
}

#[test]
fn the_solutions_of_the_model_are_the_walks_that_brute_force_finds() {
    let stray_cycles =
        ["SD.. XX..", "S.. D..", "S.. ... ..D", "SDX.. XXX..", "SXD"].map(oracle::maze);
    let others = oracle::other_graphs(1).filter(|graph| graph.edge_count() < 10).take(12);
    let mazes =
        oracle::every_maze(2, 3).step_by(11).chain(oracle::random_mazes(1, 3, 4, 15..=35).take(8));
    let ruled = oracle::ruled_graphs(1).filter(|graph| graph.edge_count() < 14).take(40);
    let goals =
        [(LONGEST, 1..99), (Goal::Length(4), 4..5), (Goal::Length(5), 5..6), (FROM_THREE, 3..99)];
    let graphs = mazes.chain(stray_cycles).chain(others).chain(ruled);
    for (graph, (goal, lengths)) in graphs.cartesian_product(goals) {
        let mut walks = BTreeSet::new();
        oracle::for_each_walk(&graph, |_, edges| {
            if lengths.contains(&edges.len()) {
                walks.insert(edges.iter().copied().sorted().collect());
            }
        });
        assert_eq!(solutions(&model_of(graph.clone(), goal)), walks, "{graph:?}");
    }
}

#[test]
fn the_header_fits_the_rows() {
    let graphs = oracle::varied_graphs(2).interleave(oracle::weighted_graphs(2)).take(60);
    for (graph, goal) in graphs.cartesian_product([LONGEST, Goal::Length(9), FROM_THREE]) {
        let text = text_of(&model_of(graph, goal));
        let (header, body) = text.split_once('\n').unwrap();
        let numbers =
            |row: &str| row.split(' ').filter_map(|word| word.parse::<i64>().ok()).collect_vec();
        let heaviest =
            body.lines().map(|row| numbers(row).into_iter().map(i64::abs).sum::<i64>()).max();
        let rows = body.lines().filter(|row| !row.starts_with("min:")).count();
        let wanted = [rows, body.matches(" = ").count(), heaviest.unwrap().ilog2() as usize + 1];
        assert_eq!(numbers(header)[1..], wanted.map(|number| number as i64), "{text}");
    }
}

/// Checks every length and the longest walk. Returns the number of proofs that VeriPB was given.
fn check_all_claims(graph: &Graph, strategies: &[Strategy], budget: &Budget) -> usize {
    let (lengths, mut walks) = (oracle::lengths(graph), BTreeMap::new());
    oracle::for_each_walk(graph, |path, _| _ = walks.entry(path.len()).or_insert(path.to_vec()));
    let (shortest, longest) = (walks.values().next().cloned(), walks.into_values().next_back());
    let most = u64::from(*lengths.last().unwrap_or(&0));
    let exact = (0..most + 3).map(|length| {
        let verdict = (!lengths.contains(&(length as u32))).then(|| "UNSATISFIABLE".into());
        (Goal::Length(length), None, verdict)
    });
    let infinite = Some(String::from("BOUNDS INF <= obj <= INF"));
    let bounds =
        longest.as_ref().map(|_| format!("BOUNDS -{most} <= obj <= -{most}")).or(infinite.clone());
    let optimal = [
        (LONGEST, longest.as_deref(), bounds),
        (Goal::Longest { least: most + 1, shift: 1 }, None, infinite),
    ];
    let too_short = (lengths.len() > 1).then_some((LONGEST, shortest.as_deref(), None));
    // Without a new variable a proof ended in the steps that all strategies share.
    let is_shared =
        |proof: &str| !strategies.contains(&Strategy::Cuts) && !proof.contains("\nred ");
    let claims = exact.chain(optimal).chain(too_short).filter(|(goal, walk, wanted)| {
        let (model, case) =
            (model_of(graph.clone(), *goal), format!("{strategies:?} {goal:?} {graph:?}"));
        match (proof_of(&model, *walk, strategies, budget), wanted) {
            (Ok(proof), Some(_)) if is_shared(&proof) => false,
            (Ok(proof), Some(wanted)) => {
                assert_eq!(veripb(&model, &proof).as_ref(), Ok(wanted), "{case}");
                true
            }
            (Err(Halt::Internal(fault)), None) if fault.contains("found a") => false,
            (outcome, _) => panic!("{case}: {outcome:?}"),
        }
    });
    claims.count()
}

fn check_alone(strategy: Strategy, grids: usize, others: usize) {
    if has_veripb() {
        let graphs =
            oracle::varied_grids(31).take(grids).chain(oracle::other_graphs(31).take(others));
        let checked: usize =
            graphs.map(|graph| check_all_claims(&graph, &[strategy], &Budget::default())).sum();
        assert!(checked > 40, "{checked}");
    }
}

#[test]
fn branch_and_cut_alone_proves_what_is_true_and_nothing_else() {
    check_alone(Strategy::Cuts, 6, 30);
}

#[test]
fn the_sweep_alone_proves_what_is_true_and_nothing_else() {
    check_alone(Strategy::Sweep, 48, 120);
}

#[test]
fn sat_alone_proves_what_is_true_and_nothing_else() {
    check_alone(Strategy::Cdcl, 48, 120);
}

#[test]
fn rules_are_proved_and_turns_that_are_cut_short_leave_nothing_behind() {
    let graphs = oracle::varied_graphs(32).take(9).chain(oracle::ruled_graphs(32).take(150));
    for (seed, graph) in (0..).zip(graphs.filter(|_| has_veripb())) {
        let params =
            &Params { proof_glance: 100 * seed, proof_turn: 1 + 50 * seed, ..Params::random(seed) };
        let method = [Method::Dp, Method::Sat, Method::Dfs][seed as usize / 3 % 3];
        let strategies = Strategy::for_method(method, &model_of(graph.clone(), LONGEST));
        check_all_claims(&graph, strategies, &Budget { params, ..Budget::default() });
    }
}

#[test]
fn veripb_accepts_the_heaviest_walk_and_no_other_total() {
    for graph in oracle::weighted_graphs(33).take(if has_veripb() { 250 } else { 0 }) {
        let (model, best) = (model_of(graph.clone(), LONGEST), oracle::heaviest(&graph));
        let path = best.as_ref().map(|(_, path)| &path[..]);
        let proof = proof_of(&model, path, &[Strategy::Cuts], &Budget::default());
        let proof = proof.unwrap_or_else(|halt| panic!("{halt} {graph:?}"));
        let bound = best.as_ref().map_or("INF".into(), |(weight, _)| (-weight).to_string());
        let verdict = format!("BOUNDS {bound} <= obj <= {bound}");
        assert_eq!(veripb(&model, &proof), Ok(verdict), "{graph:?}");
        if let Some((weight, _)) = best {
            let (steps, conclusion) = proof.split_once("BOUNDS").unwrap();
            let better = conclusion.replace(&format!(" {bound} :"), &format!(" {} :", -weight - 1));
            assert!(veripb(&model, &format!("{steps}BOUNDS{better}")).is_err(), "{graph:?}");
        }
    }
}

#[test]
fn veripb_rejects_a_corrupted_step_of_each_kind() {
    type Corruption = (&'static str, fn(&str) -> bool, fn(&str) -> String);
    let flip = |line: &str| line.replace(" 0 ;", " 1 ;");
    let raise = |line: &str| line.replace(">= -", ">= ");
    let without_last_hint = |line: &str| format!("{} ;", line.rsplitn(3, ' ').nth(2).unwrap());
    let without_first_addend =
        |line: &str| format!("pol 1 {}", line.splitn(3, ' ').nth(2).unwrap());
    let is_threshold =
        |line: &str| line.starts_with("red") && line.contains(" ~x") && line.ends_with(" 0 ;");
    let is_short_sum = |line: &str| line.starts_with("pol") && line.split(' ').count() == 7;
    let is_bit =
        |line: &str| line.starts_with("red") && line.contains(" -2 x") && line.contains(">= 0 :");
    let common: [Corruption; 3] = [
        ("a threshold", is_threshold, flip),
        ("a clause by its hints", |line| line.contains(": ~"), without_last_hint),
        ("a sum of definitions", is_short_sum, without_first_addend),
    ];
    let of_sweep: [Corruption; 2] = [
        ("a bit", is_bit, flip),
        ("a bound on the bits", |line| line.starts_with("ia -") && line.contains(">= -"), raise),
    ];
    // No walk among these pillars has 17 moves, though some have fewer and some more.
    let graph = oracle::maze("SD..... .X.X.X. ....... .X.X.X. .......");
    let model = model_of(graph, Goal::Length(17));
    let strategies = [(Strategy::Sweep, &of_sweep[..]), (Strategy::Cdcl, &[])];
    for (strategy, own) in strategies.into_iter().filter(|_| has_veripb()) {
        let proof = proof_of(&model, None, &[strategy], &Budget::default()).unwrap();
        assert!(veripb(&model, &proof).is_ok());
        for (kind, is_of_kind, corrupt) in common.iter().chain(own) {
            // Nothing rests on some steps, and others still hold when they are changed.
            let lines = proof.lines().collect_vec();
            let places = lines.iter().positions(|line| is_of_kind(line)).collect_vec();
            let is_rejected = places.iter().step_by(places.len() / 5 + 1).any(|&place| {
                let changed = [&lines[..place], &[&corrupt(lines[place])], &lines[place + 1..]];
                let verdict = veripb(&model, &(changed.concat().join("\n") + "\n"));
                verdict.is_err_and(|complaint| complaint.contains("Verification error"))
            });
            assert!(is_rejected, "{strategy:?}: {kind}");
        }
    }
}

#[test]
fn a_cut_that_does_not_follow_is_an_internal_error() {
    let model = model_of(oracle::maze("S... .... ...D"), LONGEST);
    // A walk has one of the edges at the start, and may have any one of them.
    for (edges, least, step, follows) in [(2, 1, 2, true), (2, 3, 2, false), (1, 1, 2, false)] {
        let mut proof = Vec::new();
        let (mut out, unused) =
            (Writer::new(&mut proof, &model).unwrap(), vec![None; model.graph.edge_count()]);
        let presolve =
            Presolve::derive(&model, unused, &mut out, &Budget::default()).unwrap().unwrap();
        let rows = &presolve.blocks[0];
        let at_start = &rows.block.graph.incident(rows.block.graph.start)[..edges];
        let terms = at_start.iter().map(|edge| (edge.index() as u32, 1)).collect();
        let mut cuts = Cuts::new(rows);
        cuts.push(Cut { terms, least, step, origin: Origin::Parity });
        assert_eq!(cuts.id(0, &mut out).is_ok(), follows);
    }
}
