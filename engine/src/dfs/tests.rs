//! The search against brute force, with each rule alone and all together.

use itertools::Itertools;

use super::blocks::Blocks;
use super::matching::Matching;
use super::memory::{Memory, State};
use super::unvisited::Unvisited;
use super::*;
use crate::answer::Decision;
use crate::budget::Pace;
use crate::graph::{Colouring, Vertex};
use crate::oracle::{self, BUDGET};
use crate::params::Params;
use crate::reason::Reason;

fn each_rule_alone() -> impl Iterator<Item = Rules> {
    Rules::all().iter().map(Rules::only).chain([Rules::empty(), Rules::all()])
}

/// Checks the verdict for every T, and that the reason for a NO is true.
fn assert_all_right(graph: Graph, rule_sets: &[Rules], budget: &Budget) {
    let lengths = oracle::lengths(&graph);
    for (steps, &rules) in (0..=graph.vertex_count() as u32).cartesian_product(rule_sets) {
        let decision = decide(&graph, steps.into(), rules, budget).unwrap().decision;
        let is_true = oracle::is_true(&decision, &graph, steps, &lengths);
        assert!(is_true, "{decision:?} {rules:?} {steps} {graph:?}");
    }
}

#[test]
fn every_3x3_maze_with_every_t_and_each_rule_alone() {
    let rule_sets = each_rule_alone().collect_vec();
    oracle::every_maze(3, 3).for_each(|graph| assert_all_right(graph, &rule_sets, BUDGET));
}

#[test]
fn larger_graphs_with_each_rule_alone_or_left_out() {
    let left_out = Rules::all().iter().map(|rule| !rule);
    let rule_sets = each_rule_alone().chain(left_out).collect_vec();
    let sizes = [(5, 5, 15..=30), (4, 8, 22..=35), (7, 7, 34..=42)].into_iter();
    let mazes = sizes
        .flat_map(|(rows, columns, walls)| oracle::random_mazes(1, rows, columns, walls).take(25));
    mazes
        .chain(oracle::other_graphs(1).take(150))
        .chain(oracle::ruled_graphs(1).take(400))
        .for_each(|graph| assert_all_right(graph, &rule_sets, BUDGET));
}

/// What is remembered of one state is used in another, so memory needs deep searches to be tested.
#[test]
fn memory_is_right_with_weak_bounds_with_holes_in_the_lengths_and_when_it_is_full() {
    use Rule::{Blocks, Colour, Distance, Memory};
    let rule_sets =
        [Memory | Blocks, Memory | Distance, Memory | Distance | Blocks | Colour, Rules::all()];
    let rings = oracle::maze("S..X.....X... .X...X.X...X. ...X.....X..D");
    let pillars = oracle::maze("S...... .X.X.X. ....... .X.X.X. ....... .X.X.X. ....D..");
    let graphs =
        [rings, pillars].into_iter().chain(oracle::random_mazes(2, 6, 7, 22..=30).take(40));
    for (graph, remembered_states) in graphs.zip([800_000, 800_000, 3, 0].into_iter().cycle()) {
        let params = &Params { remembered_states, ..Params::DEFAULT };
        assert_all_right(graph, &rule_sets, &Budget { params, ..*BUDGET });
    }
}

#[test]
fn a_search_in_short_turns_is_as_right() {
    let budget = &Budget { params: &Params { poll_interval: 1, ..Params::DEFAULT }, ..*BUDGET };
    let mut random = fastrand::Rng::with_seed(3);
    for graph in oracle::varied_graphs(3).take(200) {
        let lengths = oracle::lengths(&graph);
        for steps in 0..graph.vertex_count() as u32 {
            let mut search = Search::new(&graph, steps, Rules::all(), budget).unwrap();
            let turn = || budget.in_turn_of(random.u64(..2000), |budget| search.run(budget));
            let decision = std::iter::repeat_with(turn).find(|it| *it != Err(Halt::EndOfTurn));
            let decision = decision.unwrap().unwrap();
            assert!(oracle::is_true(&decision, &graph, steps, &lengths), "{steps} {graph:?}");
        }
    }
}

#[test]
fn no_walk_uses_more_vertices_than_the_matching_allows() {
    let mut positive_bounds = 0;
    let mut pace = Pace::new(BUDGET);
    for graph in oracle::random_mazes(4, 6, 6, 18..=30).take(800) {
        let colours =
            Colouring::of(&graph, BUDGET).unwrap().unwrap().0.into_iter().flatten().collect_vec();
        let colour = |&vertex: &Vertex| usize::from(colours[vertex]);
        let mut free = Unvisited::new(&graph);
        let (mut chain, mut matching) =
            (Blocks::new(graph.vertex_count()), Matching::new(&graph, colours.iter().copied()));
        chain.find(&mut free, graph.start, &mut pace).unwrap();
        let mut allowed = [0; 2];
        allowed[colour(&graph.start)] = 1;
        for block in chain.blocks() {
            let unused = matching.unused(block, &mut pace).unwrap();
            positive_bounds += unused.iter().filter(|&&count| count > 0).count();
            let entered =
                block.vertices.iter().filter(|&&vertex| vertex != block.entry).counts_by(colour);
            for colour in 0..2 {
                allowed[colour] += entered.get(&colour).unwrap_or(&0) - unused[colour] as usize;
            }
        }
        oracle::for_each_walk(&graph, |path, _| {
            let dark: usize = path.iter().map(colour).sum();
            assert!(path.len() - dark <= allowed[0] && dark <= allowed[1], "{graph:?}");
        });
    }
    assert!(positive_bounds > 300, "{positive_bounds}");
}

fn nodes(graphs: impl Iterator<Item = Graph>, rules: Rules) -> u64 {
    let of_graph = |graph: Graph| {
        let all = 1..graph.vertex_count() as u64;
        all.map(|steps| decide(&graph, steps, rules, BUDGET).unwrap().nodes).sum::<u64>()
    };
    graphs.map(of_graph).sum()
}

#[test]
fn every_rule_saves_nodes() {
    let with = |rules| nodes(oracle::random_mazes(5, 5, 5, 5..=25).take(20), rules);
    let unpruned = with(Rules::empty());
    for rule in Rules::all() {
        assert!(with(Rules::only(rule)) < unpruned, "{rule:?}");
    }
}

/// A rule that prunes less than it could gives the same verdicts, so only its work shows it.
#[test]
fn the_rules_together_keep_the_search_small() {
    let nodes = nodes(oracle::random_mazes(6, 10, 10, 5..=25).take(12), Rules::all());
    assert!(nodes <= 24_000, "{nodes}");
}

#[test]
fn it_gives_the_reason_that_a_student_would() {
    for (rows, steps, reason) in [
        ("SXD", 2, Reason::Unreachable),
        ("SXD ...", 2, Reason::TooFar(4)),
        ("S.. ..D", 4, Reason::Parity),
        ("S.. ..D", 7, Reason::TooFewCells),
        (".S. ... .D.", 8, Reason::TooFewOfOneColour),
        ("S.D .X. ...", 4, Reason::Exhausted),
    ] {
        let answer = decide(&oracle::maze(rows), steps, Rules::all(), BUDGET).unwrap();
        assert_eq!(answer.decision, Decision::No(reason), "{rows}");
    }
}

#[test]
fn memory_tells_apart_states_whose_hashes_clash() {
    let mut memory = Memory::new(8, BUDGET);
    let [a, b, c, d] = [1, 2, 3, 4].map(Vertex::new);
    let longest =
        |memory: &Memory, vertices: &[Vertex]| memory.longest(State { head: a, vertices, hash: 7 });
    memory.learn(State { head: a, vertices: &[a, b, c], hash: 7 }, 5, 2);
    let found = [&[c, a, b][..], &[a, b, d], &[a, b]].map(|it| longest(&memory, it));
    assert_eq!(found, [Some(2), None, None]);
}
