use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use enumset::EnumSet;
use itertools::Itertools;

use super::task::Finding;
use super::*;
use crate::control::{Cancel, Effort, Observer};
use crate::halt::Stop;
use crate::method::Method::*;
use crate::oracle::{self, BUDGET};
use crate::params::Params;

fn only(methods: &[Method]) -> Settings {
    Settings { left_out: !EnumSet::from_iter(methods.iter().copied()), seed: 0 }
}

fn without(method: Method) -> Settings {
    Settings { left_out: method.into(), seed: 0 }
}

fn solve(settings: Settings, graph: &Graph, steps: u32, budget: &Budget) -> Answer {
    decide(graph.clone(), steps.into(), Known::default(), settings, budget)
        .unwrap_or_else(|halt| panic!("{halt}: {steps} {graph:?}"))
}

fn longest_of(settings: Settings, graph: &Graph, budget: &Budget) -> Heaviest {
    heaviest(graph.clone(), NO_WALK..=Weight::MAX, Known::default(), settings, budget)
        .unwrap_or_else(|halt| panic!("{halt}: {graph:?}"))
}

fn lengths_of(settings: Settings, graph: &Graph, budget: &Budget) -> Vec<u32> {
    lengths(graph.clone(), Known::default(), settings, budget)
        .unwrap_or_else(|halt| panic!("{halt}: {graph:?}"))
}

fn task_of(region: &Region, question: Question, settings: Settings) -> Task<'_> {
    Task::new(region, question, &Known::default(), settings, BUDGET).unwrap()
}

/// All the news of what `run` does with an observer.
fn news_of(run: impl FnOnce(Budget)) -> Vec<Progress> {
    let news = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&news);
    let observer = Observer::new(move |progress| log.lock().unwrap().push(progress));
    run(Budget { observer: Some(&observer), ..*BUDGET });
    news.lock().unwrap().clone()
}

/// The turns of each method and part in all that `run` does.
fn turns_of(run: impl FnOnce(Budget)) -> BTreeMap<&'static str, u64> {
    let mut turns = BTreeMap::new();
    for progress in news_of(run) {
        if let Progress::Spent(Effort { method, turns: more, .. }) = progress {
            *turns.entry(method).or_default() += more;
        }
    }
    turns
}

/// Asks all three questions, T near both ends of the `expected` lengths.
fn assert_right(settings: Settings, graph: &Graph, expected: &[u32], budget: &Budget) {
    let about = format!("{settings:?} {:?}\n{graph:?}", budget.params);
    assert_eq!(lengths_of(settings, graph, budget), expected, "{about}");
    let Heaviest { path, weight, upper_bound, stop, .. } = longest_of(settings, graph, budget);
    let longest = expected.last().map_or(NO_WALK, |&moves| moves.into());
    assert_eq!((weight, upper_bound, stop), (longest, longest, None), "{about}");
    assert!(path.is_none_or(|path| oracle::is_walk(graph, &path, weight as u32)), "{about}");
    let ends = expected.first().into_iter().chain(expected.last());
    for steps in ends.flat_map(|&end| end.saturating_sub(4)..=end + 4) {
        let decision = solve(settings, graph, steps, budget).decision;
        let is_true = oracle::is_true(&decision, graph, steps, expected);
        assert!(is_true, "{decision:?} for {steps}: {about}");
    }
}

#[test]
fn no_method_alone_is_ever_wrong_and_each_decides_what_it_is_for() {
    for method in EnumSet::<Method>::all() {
        let settings = if method == Flips { only(&[Flips, Kernel]) } else { only(&[method]) };
        let mut has_found = false;
        for graph in oracle::varied_graphs(7).take(120) {
            let lengths = oracle::lengths(&graph);
            for steps in 0..=graph.vertex_count() as u32 {
                let answer = solve(settings, &graph, steps, BUDGET);
                let is_certain = [Dfs, Dp, Sat].contains(&method)
                    || method == BranchAndCut && lengths.last() <= Some(&steps);
                if is_certain || !matches!(answer.decision, Decision::Unknown { .. }) {
                    let is_true = oracle::is_true(&answer.decision, &graph, steps, &lengths);
                    assert!(is_true, "{answer:?} {steps} {graph:?}");
                    assert!(answer.method == method || method == Flips, "{answer:?}");
                    has_found |= lengths.first() < Some(&steps) && lengths.contains(&steps);
                }
            }
        }
        assert!(has_found || [Bounds, Kernel].contains(&method), "{method:?}");
    }
}

#[test]
fn every_choice_of_methods_and_of_tuning_agrees_with_brute_force() {
    let choices = [
        Settings::default(),
        without(Dp),
        without(Kernel),
        without(Exchange),
        only(&[Dp]),
        only(&[Dfs]),
        only(&[Sat]),
        only(&[BranchAndCut, Dfs]),
    ];
    let graphs = oracle::varied_graphs(6).take(420).chain(oracle::ruled_graphs(6).take(1200));
    for (graph, seed) in graphs.zip(0..) {
        let settings = choices[seed as usize % choices.len()];
        let expected = oracle::lengths(&graph);
        let is_able = settings != only(&[Dp]) || crate::dp::suits(&graph);
        for params in [&Params::DEFAULT, &Params::random(seed)].into_iter().filter(|_| is_able) {
            assert_right(settings, &graph, &expected, &Budget { params, ..*BUDGET });
        }
    }
}

#[test]
fn the_heaviest_walk_is_that_of_brute_force() {
    let choices = [Settings::default(), without(Dp), only(&[BranchAndCut]), only(&[Dp])];
    for (graph, seed) in oracle::weighted_graphs(5).take(3000).zip(0..) {
        let settings = choices[seed as usize / 2 % if crate::dp::suits(&graph) { 4 } else { 3 }];
        let budget = &Budget { params: &Params::random(seed), ..*BUDGET };
        let Heaviest { path, weight, upper_bound, stop, .. } = longest_of(settings, &graph, budget);
        let expected = oracle::heaviest(&graph).map_or(NO_WALK, |(weight, _)| weight);
        assert_eq!((weight, upper_bound, stop), (expected, expected, None), "{seed} {graph:?}");
        let total = |path: Vec<_>| graph.total_weight(&graph.edges_along(&path));
        assert_eq!(path.map_or(NO_WALK, total), expected, "{seed} {graph:?}");
    }
}

#[test]
fn random_tuning_takes_small_mazes_through_the_code_for_large_ones() {
    let turns = turns_of(|budget| {
        for (graph, seed) in oracle::random_mazes(8, 9, 9, 5..=25).take(150).zip(0..) {
            let expected = lengths_of(only(&[Dp]), &graph, BUDGET);
            let budget =
                Budget { params: &Params::random(seed), threads: 1 + seed as usize % 3, ..budget };
            assert_right(Settings::default(), &graph, &expected, &budget);
        }
    });
    for part in [
        "dp: sweep",
        "branch-and-cut: rival trees",
        "branch-and-cut: rins",
        "exchange: beside patching",
        "flips",
        "sat",
        "descent",
    ] {
        assert!(turns.get(part) >= Some(&5), "{part}: {turns:?}");
    }
}

#[test]
fn mazes_past_brute_force_get_the_answers_of_dp() {
    let mazes = oracle::random_mazes(9, 18, 18, 22..=36).take(40);
    for (graph, threads) in mazes.zip([1, 2].into_iter().cycle()) {
        let budget = &Budget { threads, ..*BUDGET };
        assert_right(without(Dp), &graph, &lengths_of(only(&[Dp]), &graph, budget), budget);
    }
}

#[test]
fn a_method_that_is_left_out_does_no_work_for_another() {
    let room = format!("{}........... .XXXXXXXXX. S.........D", "X.........X ".repeat(2));
    let kernel_edges = |settings| {
        let region = oracle::region(&oracle::maze(&room)).unwrap();
        let task = task_of(&region, Question::Heaviest([1, Weight::MAX]), settings);
        blocks::subproblems(&task, BUDGET).unwrap()[0].kernel.graph.edge_count()
    };
    assert!(kernel_edges(Settings::default()) == 1 && kernel_edges(without(Dp)) > 1);

    // Only exchanges read this value, so without them it cannot change the walk.
    let graph = oracle::random_mazes(10, 16, 16, 10..=10).next().unwrap();
    let walks = |methods: &[Method]| {
        [2, 200].map(|least_trail_effort| {
            let params = &Params { least_trail_effort, ..Params::DEFAULT };
            news_of(|budget| drop(longest_of(only(methods), &graph, &Budget { params, ..budget })))
        })
    };
    let [one, other] = walks(&[BranchAndCut]);
    assert!(one == other && !walks(&[BranchAndCut, Exchange]).iter().all_equal());
}

#[test]
fn kernels_and_flips_change_no_longest_walk_of_a_narrow_maze() {
    let mut solved = 0;
    for graph in oracle::random_mazes(19, 90, 90, 35..=38).take(12) {
        let [with, without] =
            [Settings::default(), without(Kernel)].map(|it| longest_of(it, &graph, BUDGET));
        assert_eq!((with.upper_bound, with.stop), (without.upper_bound, None), "{graph:?}");
        solved += usize::from(with.upper_bound > 1000);
    }
    assert!(solved >= 3, "{solved}");
}

#[test]
fn a_seed_fixes_the_walk_on_one_thread_and_no_seed_or_thread_changes_its_length() {
    for graph in oracle::random_mazes(17, 44, 44, 10..=25).take(4) {
        let [first, again, other, rivals] =
            [(1, 1), (1, 1), (2, 1), (1, 3)].map(|(seed, threads)| {
                let settings = Settings { seed, ..Settings::default() };
                longest_of(settings, &graph, &Budget { threads, ..*BUDGET })
            });
        assert!(first == again && (first.path != other.path || first.path.is_none()), "{graph:?}");
        assert!([first, other, rivals].iter().map(|longest| longest.upper_bound).all_equal());
    }
}

#[test]
fn a_stop_for_memory_brackets_the_longest_walk() {
    let graph = oracle::random_mazes(18, 40, 40, 20..=20).next().unwrap();
    let truth = longest_of(Settings::default(), &graph, BUDGET).upper_bound;
    let known = longest_of(Settings::default(), &graph, &Budget { memory: 600_000, ..*BUDGET });
    assert_eq!(known.stop, Some(Stop::Memory));
    assert!((known.path.unwrap().len() as Weight - 1..=known.upper_bound).contains(&truth));
}

/// The stop comes as the first anchor is done, so only the work beside it can have lowered the bound.
#[test]
fn a_stop_keeps_what_is_known_of_the_cycles_that_miss_the_anchor() {
    let mut lowered = 0;
    for graph in oracle::random_mazes(25, 24, 24, 20..=25).take(8) {
        let (cancel, first_bound) = (Cancel::new(), Arc::new(OnceLock::new()));
        let (stop, noted) = (cancel.clone(), Arc::clone(&first_bound));
        let observer = Observer::new(move |news| match news {
            Progress::Bound { moves, .. } => _ = noted.set(moves as Weight),
            Progress::Spent(_) => stop.cancel(),
            _ => {}
        });
        let (observer, cancelled) = (Some(&observer), Some(cancel.flag()));
        let [whole, cut_short] = [*BUDGET, Budget { observer, cancelled, ..*BUDGET }].map(|it| {
            heaviest_cycle(&graph, NO_WALK..=Weight::MAX, Settings::default(), &it).unwrap()
        });
        assert!(cut_short.upper_bound >= whole.weight, "{graph:?}");
        let is_lower = Some(&cut_short.upper_bound) < first_bound.get();
        lowered += usize::from(cut_short.stop.is_some() && is_lower);
    }
    assert!(lowered > 0);
}

#[test]
fn an_unknown_speaks_of_the_longest_walk_only_if_that_bears_on_t() {
    let hall = oracle::grid(9, 9, [(3, 3), (3, 6)], |_, _| true);
    let known = |method, steps| match solve(only(&[method]), &hall, steps, BUDGET).decision {
        Decision::Unknown { longest_found, upper_bound, .. } => (longest_found, upper_bound),
        decided => panic!("{decided:?}"),
    };
    assert_eq!(known(Bounds, 79), (Some(3), Some(79)));
    assert_eq!(known(Patching, 41), (None, None));
}

/// All walks but the one of a single move have 3 moves modulo 4.
#[test]
fn one_odd_way_to_the_door_does_not_spoil_the_period() {
    let pillars = oracle::grid(41, 41, [(20, 20), (20, 21)], |row, column| row & column & 1 == 0);
    let answer = solve(only(&[Bounds]), &pillars, 401, BUDGET);
    assert_eq!(answer.decision, Decision::No(Reason::Residue(4)));
}

#[test]
fn cases_by_the_edges_at_the_ends_agree_with_dp() {
    let turns = turns_of(|budget| {
        for ends in [(0, 1), (2, 0), (3, 2), (4, 5), (9, 13)].into_iter().array_combinations() {
            let shelves = oracle::grid(13, 16, ends, |row, column| row % 3 == 0 || column % 3 == 0);
            let expected = lengths_of(only(&[Dp]), &shelves, BUDGET);
            assert_right(only(&[Bounds, BranchAndCut, Dfs]), &shelves, &expected, &budget);
        }
    });
    assert!(turns.get("bounds: cases") >= Some(&5), "{turns:?}");
}

#[test]
fn progress_closes_in_on_the_longest_walk_and_ends_with_each_method_s_gains() {
    let graph = oracle::random_mazes(24, 40, 40, 20..=20).next().unwrap();
    let (mut found, mut walks, mut bounds, mut gains) = (None, Vec::new(), Vec::new(), [0, 0]);
    for progress in news_of(|it| found = Some(longest_of(Settings::default(), &graph, &it))) {
        match progress {
            Progress::Walk { moves, .. } => walks.push(moves as Weight),
            Progress::Bound { moves, method } => bounds.push((moves as Weight, method)),
            Progress::Spent(it) if !it.method.contains(':') => {
                gains = [gains[0] + it.walks, gains[1] + it.bounds]
            }
            _ => {}
        }
    }
    assert!(walks.len() > 2 && walks.is_sorted_by(|a, b| a < b), "{walks:?}");
    assert!(bounds.len() > 2 && bounds.is_sorted_by(|a, b| a.0 > b.0), "{bounds:?}");
    assert_eq!(gains, [walks.len() as u64, bounds.len() as u64]);
    let Heaviest { upper_bound, bounder, .. } = found.unwrap();
    assert_eq!(walks.pop().zip(bounds.pop()), Some((upper_bound, (upper_bound, bounder.name()))));
}

#[test]
fn claims_that_contradict_each_other_are_internal_errors() {
    let region = oracle::region(&oracle::maze("S.D .X. ...")).unwrap();
    let direct = region.graph.direct_walk(BUDGET).unwrap();
    let around = region.graph.edges().filter(|edge| !direct.contains(edge)).collect_vec();
    let check = |fault: &str, act: &dyn Fn(&Task) -> Result<()>| {
        let task = task_of(&region, Question::Exactly(6), Settings::default());
        let Err(Halt::Internal(message)) = act(&task) else { panic!("{fault}") };
        assert!(message.contains(fault), "{message}");
    };
    let (yes, no) = (Finding::Walk(around.clone()), Finding::Refuted(Reason::NotALength));
    check("none is above 0", &|it| it.tighten(Dp, 1));
    check("walk of 6, though dp", &|it| it.tighten(Dp, 4).and(it.offer(Exchange, &around)));
    check("that are none", &|it| it.offer(Exchange, &around[..4]));
    check("for another T", &|it| it.settle(Dfs, Finding::Walk(direct.clone())));
    check("dfs and dp contradict", &|it| {
        it.settle(Dfs, yes.clone()).and(it.settle(Dp, no.clone()))
    });
    check("dp and exchange contradict", &|it| {
        it.settle(Dp, no.clone()).and(it.offer(Exchange, &around)).and(it.answer(6).map(drop))
    });
    check("dfs and dp contradict", &|it| {
        it.settle(Dfs, yes.clone()).and(it.tighten(Dp, 4)).and(it.answer(6).map(drop))
    });
    check("do not fit", &|it| it.offer(Exchange, &around).and(it.check_lengths(Dp, &[2])));
}
