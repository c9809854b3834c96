use itertools::Itertools;

use super::focus::Focus;
use super::relaxation::{Cut, Relaxation};
use super::tree::{Fixing, NodeState, Tree};
use super::*;
use crate::budget::Pace;
use crate::oracle::{self, blocks, heaviest_by_dp};

fn budget() -> Budget<'static> {
    Budget::default()
}

fn every_walk(graph: &Graph) -> Vec<Vec<Edge>> {
    let mut walks = Vec::new();
    oracle::for_each_walk(graph, |_, edges| walks.push(edges.to_vec()));
    walks
}

/// A search without heuristics, from the direct walk.
fn from_direct_walk(graph: &Graph) -> BranchAndBound<'_> {
    BranchAndBound::new(graph, graph.direct_walk(&budget()).unwrap(), 5, 0, &budget()).unwrap()
}

#[test]
fn every_cut_of_every_kind_holds_for_every_walk() {
    let (budget, mut random) = (budget(), fastrand::Rng::with_seed(1));
    let mut counts = [0; 4];
    for graph in &blocks(oracle::varied_graphs(11).take(500)).collect_vec() {
        let mut relaxation = Relaxation::new(graph, 0, &budget).unwrap();
        let mut points =
            every_walk(graph).iter().map(|walk| relaxation.point_of(walk)).collect_vec();
        let pace = &mut Pace::new(&budget);
        // Random costs take the solution to corners that the true ones never would.
        relaxation.lp.set_costs(points[0].iter().map(|_| random.f64() - 0.2).collect());
        for _ in 0..6 {
            relaxation.lp.solve(f64::MIN, u64::MAX, &budget).unwrap();
            let mut near = graph.edges().map(|_| random.bool()).collect_vec();
            let share = random.f64() - 0.5;
            let ties = graph.edges().map(|_| random.f64() < share).collect_vec();
            let is_tied = |edge: Edge| ties[edge];
            let kinds = [
                subtour::separate(&relaxation, is_tied, pace).unwrap(),
                parity::separate(&relaxation, is_tied, pace).unwrap(),
                rounding::round(&relaxation, &mut near, 0.5, &[], pace).unwrap(),
                gomory::separate(&mut relaxation, &Focus::default(), pace).unwrap(),
            ];
            counts.iter_mut().zip(&kinds).for_each(|(count, cuts)| *count += cuts.len());
            for (cut, point) in kinds.iter().flatten().cartesian_product(&points) {
                let slack = cut.sum(point) as i32 - cut.least;
                assert!(slack >= 0 && slack % cut.step == 0, "{cut:?}\n{graph:?}");
            }
            relaxation.add(kinds.concat());
            // Gomory cuts go on to rely on this.
            let column = random.usize(..points[0].len());
            let value = points[random.usize(..points.len())][column];
            relaxation.lp.set_bounds(column, [value as i32; 2]);
            relaxation.is_fixed_at_root[column] = true;
            points.retain(|point| point[column] == value);
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn every_cut_of_any_set_and_choice_that_parity_lets_pass_holds_for_every_walk() {
    let mut random = fastrand::Rng::with_seed(2);
    for graph in &blocks(oracle::random_mazes(17, 4, 4, 0..=20).take(60)).collect_vec() {
        let is_inside = graph.vertices().map(|_| random.bool()).collect_vec();
        let is_chosen = graph.edges().map(|_| random.bool()).collect_vec();
        let members = graph.vertices().filter(|&at| is_inside[at]);
        let cut = parity::cut_around(graph, members, |at| is_inside[at], |edge| is_chosen[edge]);
        let relaxation = Relaxation::new(graph, 0, &budget()).unwrap();
        for (cut, walk) in cut.iter().cartesian_product(&every_walk(graph)) {
            let slack = cut.sum(&relaxation.point_of(walk)) as i32 - cut.least;
            assert!(slack >= 0 && slack % cut.step == 0, "{cut:?}\n{graph:?}");
        }
    }
}

/// With no walk ever offered, a tree can end only by losing the walks that reach its cutoff.
#[test]
fn a_tree_keeps_a_walk_that_reaches_its_cutoff_and_ends_if_there_is_none() {
    let budget = budget();
    let mut nodes = 0;
    for graph in &blocks(oracle::varied_graphs(12).take(400)).collect_vec() {
        let walks = every_walk(graph);
        let longest = walks.iter().map(|walk| graph.total_length(walk)).max().unwrap();
        for cutoff in [longest.saturating_sub(3), longest, longest + 1] {
            let mut tree = Tree::new(Relaxation::new(graph, 0, &budget).unwrap(), 0);
            tree.relaxation.perturb_towards(&walks[0]);
            tree.raise_cutoff(cutoff.into());
            let mut is_found = false;
            while !is_found && !tree.is_exhausted() {
                assert!(tree.upper() >= longest.into(), "{graph:?}");
                let is_at_leaf = match tree.bound(&budget).unwrap() {
                    NodeState::Open(certificate) => {
                        !tree.refine(&certificate, Advice::default(), &budget).unwrap()
                    }
                    NodeState::Pending => false,
                    NodeState::Leaf => true,
                };
                if is_at_leaf {
                    let is_fixed = |edge: &Edge| tree.relaxation.lp.bounds(edge.index())[0] == 1;
                    is_found = walks.iter().any(|walk| {
                        graph.total_length(walk) >= cutoff && walk.iter().all(is_fixed)
                    });
                    tree.backtrack();
                }
            }
            assert_eq!(is_found, cutoff <= longest, "cutoff {cutoff}\n{graph:?}");
            nodes += tree.nodes - 1;
        }
    }
    assert!(nodes > 100, "{nodes}");
}

/// Fails if a cut or a fixing has lost the `optimal` walk while it was still wanted.
fn assert_keeps(tree: &Tree, optimal: &[Edge]) {
    let (relaxation, graph) = (&tree.relaxation, tree.relaxation.graph);
    let (point, lp) = (relaxation.point_of(optimal), &relaxation.lp);
    let length = i64::from(graph.total_length(optimal));
    assert!(tree.upper() >= length, "{graph:?}");
    let agrees = |at| relaxation.root_value(at).unwrap().is_none_or(|x| f64::from(x) == point[at]);
    let agrees_at_root = (0..lp.column_count()).all(agrees);
    if length >= tree.cutoff {
        let differs = |fixing: &&Fixing| f64::from(fixing.value) != point[fixing.column];
        let is_ahead = tree.trail.iter().find(differs).is_none_or(|fixing| fixing.is_decision);
        assert!(agrees_at_root && is_ahead, "a fixing lost the walk\n{graph:?}");
    }
    for (row, terms) in lp.rows().iter().enumerate().filter(|_| agrees_at_root) {
        let [least, most] = lp.bounds(lp.column_count() + row);
        let (sum, step) = (crate::lp::sum(terms, &point) as i32, relaxation.rows[row].step);
        let is_on_step = sum.abs_diff(least).is_multiple_of(step as u32);
        assert!((least..=most).contains(&sum) && is_on_step, "{terms:?}\n{graph:?}");
    }
}

/// Runs a search from `first` to its end, which must keep the `optimal` walk in every round.
fn checked_run<'a>(graph: &'a Graph, first: Vec<Edge>, optimal: &[Edge]) -> BranchAndCut<'a> {
    let mut full = BranchAndCut::new(graph, first, 0, &budget()).unwrap();
    while !full.is_done() {
        full.advance(0, &budget()).unwrap();
        assert_keeps(&full.search.tree, optimal);
    }
    assert_eq!([full.weight(), full.upper()], [graph.total_weight(optimal); 2], "{graph:?}");
    full
}

/// With the heuristics the incumbent is soon optimal, so each block is also solved without.
#[test]
fn no_cut_and_no_fixing_of_a_run_loses_the_longest_walk_that_dp_finds() {
    let budget = budget();
    let mazes = oracle::random_mazes(13, 12, 12, 5..=25).take(20);
    let mazes = mazes.chain(oracle::random_mazes(14, 30, 30, 28..=36).take(60));
    let (mut cuts, mut fixings) = (0, 0);
    for graph in &blocks(mazes).collect_vec() {
        let optimal = heaviest_by_dp(graph);
        let direct = graph.direct_walk(&budget).unwrap();
        let full = checked_run(graph, direct.clone(), &optimal);

        let mut bare = BranchAndBound::new(graph, direct, 1, 1, &budget).unwrap();
        bare.tree.raise_cutoff(full.upper());
        while bare.weight < full.upper() {
            if let Some(certificate) = bare.bound(&budget).unwrap() {
                bare.refine(&certificate, Advice::default(), &budget).unwrap();
            }
            assert_keeps(&bare.tree, &optimal);
            assert_keeps(&bare.tree, full.best());
            cuts += bare.tree.relaxation.cuts().count();
            fixings += bare.tree.trail.len();
        }
    }
    assert!(cuts > 1000 && fixings > 100, "{cuts} {fixings}");
}

/// The walk can pass only one of the two rooms between its own.
#[test]
fn a_room_that_the_walk_must_miss_is_given_up_in_a_few_rounds() {
    let is_floor = |row: u32, column: u32| match (row, column) {
        (9, _) => [2, 15].contains(&column),
        (_, 9) => [3, 17].contains(&row),
        _ => true,
    };
    let maze = oracle::grid(19, 19, [(4, 14), (12, 5)], is_floor);
    for graph in &blocks([maze]).collect_vec() {
        let optimal = heaviest_by_dp(graph);
        let rounds = checked_run(graph, optimal.clone(), &optimal).rounds;
        assert!(rounds < 30, "{rounds}");
    }
}

/// Nine rooms of 8x8, with a doorway at random in each wall.
fn plan_of_rooms(seed: u64) -> Graph {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut inside = |room: u32| 9 * room + random.u32(..8);
    let walls = [8, 17].into_iter().cartesian_product(0..3);
    let doorways =
        walls.flat_map(|(wall, room)| [(wall, inside(room)), (inside(room), wall)]).collect_vec();
    let (start, door) = ((9, inside(1)), (16, inside(seed as u32 % 3)));
    let is_floor = |row, column| row % 9 < 8 && column % 9 < 8 || doorways.contains(&(row, column));
    oracle::grid(26, 26, [start, door], is_floor)
}

#[test]
fn plans_of_rooms_take_few_rounds_and_keep_the_longest_walk_that_dp_finds() {
    let (budget, mut rounds) = (budget(), 0);
    for graph in &blocks((0..9).map(plan_of_rooms)).collect_vec() {
        rounds +=
            checked_run(graph, graph.direct_walk(&budget).unwrap(), &heaviest_by_dp(graph)).rounds;
    }
    assert!(rounds < 100, "{rounds}");
}

/// With these costs the simplex method calls every node hopeless, and its duals prove nothing.
#[test]
fn a_simplex_method_that_is_wrong_costs_only_time() {
    let budget = budget();
    for graph in &blocks(oracle::random_mazes(16, 3, 3, 0..=20).take(30)).collect_vec() {
        let mut search = from_direct_walk(graph);
        while !search.is_done() {
            let lp = &mut search.tree.relaxation.lp;
            lp.set_costs(vec![0.0; lp.column_count()]);
            assert!(search.bound(&budget).unwrap().is_none());
        }
        let longest = every_walk(graph).iter().map(|walk| graph.total_weight(walk)).max();
        assert_eq!((Some(search.weight), Some(search.upper())), (longest, longest), "{graph:?}");
    }
}

/// Calls `check` with a search of a small hall from its direct walk, and with its longest walk.
fn in_a_hall(check: impl Fn(BranchAndBound, Vec<Edge>)) {
    for graph in &blocks([oracle::maze("S... .... ...D")]).collect_vec() {
        let longest = every_walk(graph).into_iter().max_by_key(|walk| graph.total_length(walk));
        check(from_direct_walk(graph), longest.unwrap());
    }
}

fn assert_internal<T>(outcome: Result<T>, words: &str) {
    let error = outcome.err().expect("the guard let it pass");
    assert!(matches!(error, Halt::Internal(_)), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn an_incumbent_must_be_a_walk_within_the_bound_and_on_the_period() {
    in_a_hall(|mut search, longest| {
        let graph = search.tree.relaxation.graph;
        assert_internal(search.offer(longest[1..].to_vec()), "walk");
        assert_internal(search.offer(graph.edges().collect()), "walk");

        assert!(search.offer(longest).unwrap());
    });
    in_a_hall(|mut search, longest| {
        search.tree.backtrack();
        assert_internal(search.offer(longest), "passes the bound");
    });
    in_a_hall(|mut search, longest| {
        search.weight += 1;
        assert_internal(search.offer(longest), "break the period");
    });
}

#[test]
fn nan_and_infinity_are_internal_errors() {
    for poison in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        in_a_hall(|mut search, _| {
            let lp = &mut search.tree.relaxation.lp;
            lp.set_costs(vec![poison; lp.column_count()]);
            assert_internal(search.bound(&budget()), "NaN or infinity");
        });
    }
}

#[test]
fn a_root_value_is_read_from_the_bounds_which_must_meet() {
    in_a_hall(|mut search, _| {
        let relaxation = &mut search.tree.relaxation;
        relaxation.is_fixed_at_root[0] = true;
        let mut cut =
            Cut { terms: vec![(0, 3), (1, 1)], least: 4, step: 1, origin: Origin::Parity };
        assert_internal(relaxation.substitute_root_values(&mut cut), "counts as fixed");
        relaxation.lp.set_bounds(0, [1, 1]);
        assert_eq!(relaxation.lp.values()[0], 0.0, "the point has not followed");
        relaxation.substitute_root_values(&mut cut).unwrap();
        assert_eq!((cut.terms, cut.least), (vec![(1, 1)], 1));
    });
}

#[test]
fn rins_lengthens_a_walk_and_keeps_it_whole() {
    let budget = budget();
    let mut gained = 0;
    for graph in &blocks(oracle::random_mazes(15, 24, 24, 15..=20).take(4)).collect_vec() {
        let mut search = from_direct_walk(graph);
        search.tree.bound(&budget).unwrap();
        let (mut rins, before) = (Rins::default(), search.weight);
        while let Some(walk) = rins.improve(&search, &budget).unwrap() {
            graph.check_walk(&walk).unwrap();
            assert!(graph.total_weight(&walk) >= search.weight);
            search.offer(walk).unwrap();
        }
        gained += search.weight - before;
    }
    assert!(gained > 0);
}
