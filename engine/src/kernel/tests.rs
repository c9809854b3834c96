use itertools::Itertools;

use super::shrinking::Pocket;
use super::*;
use crate::dp::Sweep;
use crate::halt::Halt;
use crate::oracle::{self, BUDGET, heaviest_by_dp};
use crate::params::Params;

/// The maze's region, and each of its blocks with its kernel.
fn shrunk(maze: &Graph) -> Option<(Region, Vec<(Block, Kernel)>)> {
    let region = oracle::region(maze)?;
    let with_kernel = |block| {
        let kernel = Kernel::of(&region, &block, true, BUDGET).unwrap();
        (block, kernel)
    };
    let pairs = region.blocks(BUDGET).unwrap().into_iter().map(with_kernel).collect();
    Some((region, pairs))
}

#[test]
fn the_longest_walk_of_the_kernels_is_that_of_brute_force() {
    let mazes = oracle::varied_grids(33).take(400).chain(oracle::every_maze(3, 3));
    for maze in mazes.chain(oracle::random_mazes(33, 5, 8, 12..=25).take(100)) {
        let Some((region, pairs)) = shrunk(&maze) else { continue };
        let lift = |(block, kernel): &(Block, Kernel)| {
            kernel.lift(block, &heaviest_by_dp(&kernel.graph)).unwrap()
        };
        let edges = pairs.iter().flat_map(lift).collect_vec();
        let steps = *oracle::lengths(&maze).last().unwrap();
        assert!(oracle::is_walk(&maze, &region.path(&edges).unwrap(), steps), "{maze:?}");
    }
}

/// These are past brute force, and have nested pockets and some that need `dp`.
#[test]
fn many_walls_leave_a_small_plane_graph_with_as_long_a_walk() {
    let (mut before, mut after) = (0, 0);
    for maze in oracle::random_mazes(34, 30, 30, 30..=40).take(120) {
        for (block, kernel) in shrunk(&maze).into_iter().flat_map(|(_, pairs)| pairs) {
            let graphs = [&block.graph, &kernel.graph];
            let [whole, small] = graphs.map(|graph| graph.total_length(&heaviest_by_dp(graph)));
            assert_eq!(whole, small, "{maze:?}");
            for (least, longest) in [(0, Some(whole)), (whole, Some(whole)), (whole + 1, None)] {
                let mut sweep = Sweep::for_longest(&kernel.graph, least, BUDGET).unwrap();
                assert_eq!(sweep.longest(BUDGET), Ok(longest), "{maze:?}");
            }
            let faces = kernel.faces.iter().flatten().unique().count();
            assert_eq!(kernel.graph.vertex_count() + faces, kernel.graph.edge_count() + 2);
            before += block.graph.edge_count();
            after += kernel.graph.edge_count();
        }
    }
    assert!(before > 5000 && 3 * after < 2 * before, "{after} of {before}");
}

#[test]
fn every_walk_stands_for_a_walk_of_the_kernels_that_is_no_shorter() {
    for maze in oracle::varied_grids(35).take(120) {
        let Some((region, pairs)) = shrunk(&maze) else { continue };
        oracle::for_each_walk(&region.graph, |_, edges| {
            let used = region.graph.mark(edges);
            for (block, kernel) in &pairs {
                let walk = kernel.project(block, &used);
                kernel.graph.check_walk(&walk).unwrap();
                let length = block.graph.total_length(&block.project(&used));
                assert!(kernel.graph.total_length(&walk) >= length, "{maze:?}");
            }
        });
    }
}

#[test]
fn a_room_with_two_doors_beside_a_corridor_becomes_one_edge_unless_it_is_too_wide_for_dp() {
    let edges_left = |rows: usize| {
        let room = "X.........X ".repeat(rows - 1);
        let maze = oracle::maze(&format!("{room}........... .XXXXXXXXX. S.........D"));
        let (_, pairs) = shrunk(&maze).unwrap();
        let [(block, kernel)] = &pairs[..] else { panic!("{} blocks", pairs.len()) };
        assert!(block.graph.vertex_count() > Params::DEFAULT.searched_pocket + 2);
        kernel.graph.edge_count()
    };
    assert_eq!(edges_left(3), 1);
    assert!(edges_left(9) > 100);
}

/// Both of the ring's faces touch every room, and each other between any two rooms.
#[test]
fn a_ring_of_rooms_has_few_cuts_for_each_room() {
    let rooms = 200;
    let is_floor = |row: u32, column: u32| match (row, column % 8) {
        _ if column == 0 || column == 8 * rooms || row == 3 => true,
        (0, place) => place != 4,
        (1, place) => (1..=7).contains(&place),
        _ => false,
    };
    let maze = oracle::grid(4, 8 * rooms + 1, [(3, 1), (3, 3)], is_floor);
    let region = oracle::region(&maze).unwrap();
    let (block, pace) = (&region.blocks(BUDGET).unwrap()[0], &mut Pace::new(BUDGET));
    let shrinking = Shrinking::new(&block.graph, faces_beside(&region, block, pace).unwrap());
    let count = pockets::candidates(&shrinking, pace).unwrap().len();
    assert!((rooms as usize..20 * rooms as usize).contains(&count), "{count}");
}

#[test]
fn lengths_that_do_not_add_up_are_internal_errors() {
    let is_internal = |error| matches!(error, Halt::Internal(_));
    let (_, pairs) = shrunk(&oracle::maze("S... .... .... ...D")).unwrap();
    let [(block, kernel)] = &pairs[..] else { panic!("{} blocks", pairs.len()) };
    let twice = [Edge::new(0); 2];
    assert!(is_internal(kernel.lift(block, &twice).unwrap_err()));

    let graph = &block.graph;
    let fork = graph.vertices().find(|&at| graph.incident(at).len() == 3).unwrap();
    let exits = graph.incident(fork).iter().map(|&edge| (edge, fork)).collect();
    let pocket = Pocket { members: vec![fork], exits };
    let mut shrinking = Shrinking::new(graph, vec![Default::default(); graph.edge_count()]);
    let ways = vec![vec![], vec![], twice.to_vec()];
    assert!(is_internal(shrinking.contract(&pocket, ways).unwrap_err()));
}
