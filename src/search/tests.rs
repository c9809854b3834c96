//! What is done on the bare grid, against brute force. The engine has its own tests.

use itertools::Itertools;
use tempter_engine::dfs::{Rule, Rules};

use super::bulge::bulge;
use super::dfs::parse_rules;
use super::{auto, shortest_walk, within_reach, word};
use crate::budget::Budget;
use crate::{Case, Cell, Limits, Maze, Reason, Solver, Stop, Verdict, Walk, oracle};

fn on_one_word(case: &Case, rules: Rules) -> crate::Answer {
    word::search(case, rules, u64::MAX, &Budget::default()).unwrap().unwrap()
}

#[test]
fn the_word_search_is_right_with_each_rule_alone_or_left_out() {
    let alone_or_not = word::RULES.iter().flat_map(|rule| [rule.into(), word::RULES - rule]);
    let rule_sets = alone_or_not.chain([Rules::empty(), word::RULES]).collect_vec();
    let larger = [(5, 5, 15..=30), (4, 8, 22..=35), (7, 7, 34..=42)].into_iter();
    let larger = larger
        .flat_map(|(rows, columns, walls)| oracle::random_mazes(1, rows, columns, walls).take(25));
    for maze in oracle::every_maze(3, 4).step_by(7).chain(larger) {
        let lengths = oracle::lengths(&maze);
        for (steps, &rules) in (0..=maze.floor_count()).cartesian_product(&rule_sets) {
            let case = Case { maze: maze.clone(), steps };
            let verdict = on_one_word(&case, rules).verdict;
            assert!(oracle::is_true(&verdict, steps, &lengths), "{rules:?}\n{case}");
        }
    }
}

#[test]
fn each_rule_of_the_word_search_saves_nodes() {
    let mazes = oracle::random_mazes(5, 5, 5, 5..=25).take(20).cartesian_product(1..25);
    let cases = mazes.map(|(maze, steps)| Case { maze, steps }).collect_vec();
    let nodes =
        |rules| cases.iter().map(|case| on_one_word(case, rules).counters.nodes).sum::<u64>();
    assert!(word::RULES.iter().all(|rule| nodes(rule.into()) < nodes(Rules::empty())));
}

#[test]
fn the_word_search_gives_the_reason_that_a_student_would() {
    for (text, reason) in [
        ("1 3 2 SXD", Reason::Unreachable),
        ("2 3 2 SXD ...", Reason::TooFar(4)),
        ("2 3 7 S.. ..D", Reason::TooFewCells),
        ("3 3 8 .S. ... .D.", Reason::TooFewOfOneColour),
        ("3 3 4 S.D .X. ...", Reason::Exhausted),
    ] {
        let verdict = on_one_word(&text.parse().unwrap(), word::RULES).verdict;
        assert_eq!(verdict, Verdict::No(reason), "{text}");
    }
}

#[test]
fn the_word_search_declines_a_wide_or_tall_maze_and_a_long_search() {
    let case = "3 3 8 S.. ... ..D".parse().unwrap();
    assert!(word::search(&case, word::RULES, 3, &Budget::default()).is_none());
    for rows in [format!("S{}D", ".".repeat(62)), format!("S. {} .D", ".X ".repeat(20))] {
        assert!(!word::fits(&oracle::maze(&rows)));
    }
}

#[test]
fn what_the_bare_grid_shows_holds_for_brute_force() {
    let (budget, mut cut_down) = (&Budget::default(), 0);
    for (maze, goal) in oracle::varied_mazes(19).take(900).zip((0..40).cycle()) {
        let (counts, lengths) = (oracle::walk_counts(&maze), oracle::lengths(&maze));
        let shortest = shortest_walk(&maze, budget).unwrap();
        assert_eq!(shortest.as_ref().map(|it| it.len() as u64), lengths.first().copied(), "{maze}");
        let Some(shortest) = shortest else { continue };
        assert!(lengths.iter().all(|&it| it <= maze.colour_bound().into()), "{maze}");
        for moves in [bulge(&maze, &shortest, goal, budget).unwrap(), shortest] {
            let steps = moves.len() as u64;
            assert!(steps <= goal.max(lengths[0]), "{maze}");
            Walk::verify(&Case { maze: maze.clone(), steps }, moves).unwrap();
        }
        for steps in lengths.into_iter().take(4).map(|it| it as usize) {
            let Some(near) = within_reach(&maze, steps as u32, budget).unwrap() else { continue };
            assert_eq!(oracle::walk_counts(&near)[..=steps], counts[..=steps], "{steps}\n{maze}");
            cut_down += usize::from(near.floor_count() < maze.floor_count());
        }
    }
    assert!(cut_down > 300, "{cut_down}");
}

#[test]
fn bulges_fill_most_of_a_hall() {
    let maze = Maze::new(60, 60, Cell::new(20, 9), Cell::new(31, 40), |_| true).unwrap();
    let shortest = shortest_walk(&maze, &Budget::default()).unwrap().unwrap();
    assert_eq!(bulge(&maze, &shortest, 3000, &Budget::default()).unwrap().len(), 3000);
}

/// The memory would hold no graph of the whole hall.
#[test]
fn a_short_walk_in_a_huge_maze_needs_no_graph_of_it() {
    let is_floor = |cell: Cell| cell.row & cell.column & 1 == 0 || cell == Cell::new(899, 1);
    let pillars = Maze::new(901, 901, Cell::new(0, 0), Cell::new(0, 40), is_floor).unwrap();
    let hall = Maze::new(900, 900, Cell::new(0, 0), Cell::new(800, 800), |_| true).unwrap();
    let limits = Limits { memory: 20 << 20, ..Limits::default() };
    let verdict = |maze: &Maze, steps| {
        Solver::default().solve(&Case { maze: maze.clone(), steps }, &limits).unwrap().verdict
    };
    assert_eq!(verdict(&pillars, 82), Verdict::No(Reason::PeriodInReach(4)));
    assert_eq!([verdict(&pillars, 84).word(), verdict(&hall, 1602).word()], ["YES"; 2]);
}

#[test]
fn too_little_memory_for_a_graph_still_brackets_the_longest_walk() {
    let maze = oracle::random_mazes(18, 40, 40, 20..=20).next().unwrap();
    let truth = Solver::default().longest(&maze, &Limits::default()).unwrap().upper_bound;
    let limits = Limits { memory: 30_000, ..Limits::default() };
    let known = Solver::default().longest(&maze, &limits).unwrap().undecided().unwrap();
    assert!(known.stop == Stop::Memory && known.longest_found.is_some());
    assert!((known.longest_found..=known.upper_bound).contains(&truth), "{known}");
}

#[test]
fn lists_of_rules_add_and_take_away() {
    let parse = |text| parse_rules(text).unwrap();
    assert_eq!(parse("none"), Rules::empty());
    assert_eq!(parse("no-memory"), !Rule::Memory);
    assert_eq!(parse("all+no-blocks+no-matching+no-memory"), word::RULES);
    assert_eq!(parse("parity+distance+reach+dead-ends+colour+order"), word::RULES);
    assert_eq!(parse("order+order+no-parity"), Rules::only(Rule::Order));
}

#[test]
fn a_bad_option_is_named() {
    let error = |spec: &str| spec.parse::<Solver>().unwrap_err().to_string();
    assert!(error("dfs:prune=parity+color").contains("`color`; valid: parity, distance"));
    assert!(error("auto:methods=bounds+cuts").contains("valid: bounds, reroute"));
    assert!(error("auto:methods=dp+no-dp").contains("leaves no method"));
    assert!(error("auto:seed=-1").contains("whole number"));
    let methods = enumset::EnumSet::<tempter_engine::Method>::all();
    assert!(methods.iter().all(|method| auto::KIND.summary.contains(method.name())));
}
