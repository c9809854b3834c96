use itertools::Itertools;

use super::*;
use crate::maze::Visits;
use crate::oracle;

fn verify(case: &str, letters: &str) -> Result<String, WalkError> {
    let step = |letter| Move::from_letter(letter).unwrap();
    let walk = Walk::verify(&case.parse().unwrap(), letters.chars().map(step).collect())?;
    Ok(walk.to_string())
}

#[test]
fn each_broken_rule_is_named() {
    let maze = "2 3 3 S.X ..D";
    assert_eq!(verify(maze, "RDR").unwrap(), "RDR");
    assert_eq!(verify(maze, "RD"), Err(WalkError::Length { found: 2, wanted: 3 }));
    assert_eq!(verify(maze, "RRD"), Err(WalkError::Blocked(Cell::new(0, 1))));
    assert_eq!(verify(maze, "URR"), Err(WalkError::Blocked(Cell::new(0, 0))));
    assert_eq!(verify(maze, "RLD"), Err(WalkError::Revisits(Cell::new(0, 0))));
    assert_eq!(verify(maze, "RDL"), Err(WalkError::EndsAt(Cell::new(1, 0))));
}

#[test]
fn of_all_lists_of_moves_exactly_the_walks_pass() {
    // Its cells lie on both sides of the 64th bit.
    let across_words = oracle::maze(&format!("{} .S .. D. ..", "XX ".repeat(20)));
    for maze in oracle::random_mazes(1, 3, 3, 0..=20).take(12).chain([across_words]) {
        for (steps, &count) in (1..=6).zip(&oracle::walk_counts(&maze)[1..]) {
            let case = Case { maze: maze.clone(), steps: steps as u64 };
            let lists = std::iter::repeat_n(Move::ALL, steps).multi_cartesian_product();
            let passed = lists.filter_map(|moves| Walk::verify(&case, moves).ok());
            assert_eq!(passed.count() as u64, count, "{case}");
        }
    }
}

#[test]
fn of_all_lists_of_vertices_exactly_the_walks_pass() {
    for graph in oracle::random_graphs(3, 4).take(150) {
        let mut wanted = oracle::walks(&graph);
        if graph.ends().is_tour() {
            // The verifier takes a tour in both directions, and from each start that is allowed.
            let turns = |tour: &Vec<Vertex>| {
                let ring = tour[1..].iter().chain(&tour[1..]).copied().collect_vec();
                ring.windows(tour.len()).map(<[_]>::to_vec).collect_vec()
            };
            wanted = wanted.iter().flat_map(turns).collect();
            wanted.retain(|tour| graph.ends().fixed_start().is_none_or(|it| it == tour[0]));
            wanted.extend(wanted.clone().into_iter().update(|tour| tour.reverse()));
        }
        let lists = (0..=5).flat_map(|count| {
            std::iter::repeat_n((0..5).map(Vertex), count).multi_cartesian_product()
        });
        let passed = lists.filter_map(|list| {
            let walk = Walk::along(&graph, list.len().saturating_sub(1) as u64, list).ok()?;
            Some(walk.vertices(&graph).collect_vec())
        });
        wanted.sort();
        assert_eq!(passed.sorted().collect_vec(), wanted, "{graph:?}");
    }
}

/// The walks of a graph that lacks one rule are what a backend would find if it dropped that rule.
#[test]
fn a_walk_that_ignores_any_one_rule_is_caught() {
    let mut caught = [0; 5];
    for graph in oracle::ruled_graphs(5, 6).filter(|it| !it.ends().is_tour()).take(1000) {
        let (visits, kept) = (graph.visits(), oracle::walks(&graph));
        let two_way = Graph::new(graph.vertex_bound() as u32, graph.edges()).unwrap();
        let faulty = [
            two_way.with_ends(graph.ends().clone()).unwrap().with_visits(visits.clone()),
            graph.clone().with_visits(Visits { via: Vec::new(), ..visits.clone() }),
            graph.clone().with_visits(Visits { in_order: false, ..visits.clone() }),
            graph.clone().with_visits(Visits { at: Vec::new(), ..visits.clone() }),
            graph.clone().with_visits(Visits { edges: Vec::new(), ..visits.clone() }),
        ];
        for (faulty, caught) in faulty.into_iter().zip(&mut caught) {
            for walk in oracle::walks(&faulty.unwrap()) {
                let passes = Walk::along(&graph, walk.len() as u64 - 1, walk.clone()).is_ok();
                assert_eq!(passes, kept.contains(&walk), "{walk:?} in {graph:?}");
                *caught += usize::from(!passes);
            }
        }
    }
    assert!(caught.iter().all(|&count| count > 20), "{caught:?}");
}

#[test]
fn a_short_walk_in_a_large_graph_is_held_to_the_same_rules() {
    let hall = Graph::grid(99, 99, |_| true).unwrap();
    assert_eq!(Walk::read(&hall, None, "5,5 RDL").unwrap().steps(), 3);
    assert_eq!(Walk::read(&hall, None, "5,5 RDLU"), Err(WalkError::Revisits(Cell::new(5, 5))));
    assert_eq!(Walk::along(&hall, 1, [98, 99].map(Vertex)), Err(WalkError::Jumps(Cell::new(1, 0))));
}

#[test]
fn cells_must_begin_at_the_start_and_lie_side_by_side() {
    let along = |path: [u32; 3]| Walk::along(&oracle::maze("S. .D").into(), 2, path.map(Vertex));
    assert_eq!(along([0, 2, 3]).unwrap().moves(), [Move::Down, Move::Right]);
    assert_eq!(along([1, 0, 2]), Err(WalkError::Jumps(Cell::new(0, 1))));
    assert_eq!(along([0, 3, 2]), Err(WalkError::Jumps(Cell::new(1, 1))));
}

#[test]
fn a_walk_is_read_as_it_is_displayed() {
    let names = ["a", "b c", "", "\"", "x\ny", "1,2"];
    for graph in oracle::random_graphs(4, 6).take(100) {
        let graph = graph.clone().named(&names[..graph.vertex_count() as usize]).unwrap_or(graph);
        for vertices in oracle::walks(&graph).into_iter().take(20) {
            let walk = Walk::along(&graph, vertices.len() as u64 - 1, vertices).unwrap();
            assert!(!walk.to_string().contains('\n'));
            assert_eq!(Walk::read(&graph, None, &walk.to_string()), Ok(walk));
        }
    }
}
