use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::graph::Vertex;
use crate::oracle::{self, BUDGET, in_turns};
use crate::params::Params;
use crate::sat::{Plan, Search};

/// Endless seeded graphs of which many have a spanning walk: a path with chords, less a few edges.
fn graphs(seed: u64) -> impl Iterator<Item = Graph> {
    let mut random = Rng::with_seed(seed);
    let chorded = std::iter::repeat_with(move || {
        let count = random.usize(2..=16);
        let (reach, mut pairs) =
            (random.usize(2..=count), (1..count).map(|at| [at - 1, at]).collect_vec());
        pairs.retain(|_| random.u8(..6) > 0);
        for _ in 0..random.usize(count..=2 * count) {
            let from = random.usize(..count - 1);
            pairs.push([from, random.usize(from + 1..count.min(from + 1 + reach))]);
        }
        let edges = pairs.into_iter().unique().map(|pair| pair.map(Vertex::new)).collect();
        Graph::between(count, edges, Vertex::new(0), Vertex::new(random.usize(1..count)))
    });
    chorded
        .interleave(oracle::varied_graphs(seed))
        .filter_map(|it| Some(oracle::region(&it)?.graph))
}

fn spanning_walks(graph: &Graph) -> Vec<Vec<bool>> {
    let mut walks = Vec::new();
    oracle::for_each_walk(graph, |vertices, edges| {
        walks.extend((vertices.len() == graph.vertex_count()).then(|| graph.mark(edges)));
    });
    walks
}

#[test]
fn what_is_forced_holds_for_every_spanning_walk() {
    let mut settled = [0, 0];
    for graph in graphs(1).take(1500) {
        let forced = Forced::of(&graph, &mut Pace::new(BUDGET)).unwrap();
        for walk in spanning_walks(&graph).iter().take(100) {
            for (known, &is_taken) in forced.as_ref().unwrap().values.iter().zip(walk) {
                assert_ne!(*known, Some(!is_taken), "{graph:?}");
                settled[usize::from(is_taken)] += usize::from(known.is_some());
            }
        }
    }
    assert!(settled.iter().all(|&count| count > 1000), "{settled:?}");
}

#[test]
fn the_pieces_and_the_core_have_a_walk_just_if_the_graph_has_one() {
    let mut seen = [0; 5];
    for (graph, seed) in graphs(2).take(3000).zip(0..) {
        let params = &Params { widest_piece: 2 + seed as usize % 4, ..Params::random(seed) };
        let budget = &Budget { params, ..*BUDGET };
        let mut spanning = Spanning::new(&graph);
        let (kind, walk) = match in_turns(budget, |budget| spanning.reduce(budget)) {
            Outcome::NoWalk => (0, None),
            Outcome::Walk(walk) => (1, Some(walk)),
            Outcome::Open(core) => {
                let moves = core.graph.most_moves();
                let plan = Plan::new(vec![&core.graph], moves, true);
                let mut search = Search::new(plan, &core.choices, None, 0, budget).unwrap();
                let walk = search.find(moves, budget).unwrap().map(|walk| core.lift(&walk[0]));
                seen[4] += usize::from(!core.choices.is_empty());
                (2 + usize::from(walk.is_some()), walk)
            }
        };
        seen[kind] += 1;
        let moves = walk.map(|walk| graph.check_walk(&walk).unwrap().len());
        let expected = spanning_walks(&graph).first().map(|_| graph.vertex_count() - 1);
        assert_eq!(moves, expected, "{graph:?} {params:?}");
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

/// GP(n, 2) has a tour unless n is 5 modulo 6 (Robertson, 1968; Bondy, 1972).
#[test]
fn generalised_petersen_graphs_have_the_tours_that_they_are_known_to_have() {
    for n in (5..30).chain([599, 601]) {
        let pairs =
            (0..n).flat_map(|at| [[at, (at + 1) % n], [at, n + at], [n + at, n + (at + 2) % n]]);
        let to_door = [1, n - 1, n].map(|at| [at, 2 * n]);
        let edges = pairs.chain(to_door).map(|pair| pair.map(Vertex::new)).collect();
        let graph = Graph::between(2 * n + 1, edges, Vertex::new(0), Vertex::new(2 * n));
        match Spanning::new(&graph).reduce(BUDGET).unwrap() {
            Outcome::Walk(walk) => {
                assert!(n % 6 != 5 && graph.check_walk(&walk).unwrap().len() == 2 * n)
            }
            Outcome::NoWalk => assert_eq!(n % 6, 5),
            Outcome::Open(_) => panic!("GP({n}, 2) is narrow"),
        }
    }
}
