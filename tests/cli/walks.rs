//! `tempter walks`.

use std::collections::BTreeSet;

use crate::support::{Desk, feed, open_maze, run};

/// Three walks, none, and one.
const CASES: &str = "2 3 3 S.. ..D\n2 3 4 S.. ..D\n2 3 5 S.. ..D\n";

#[test]
fn each_case_lists_its_walks_and_then_a_blank_line() {
    let run = run(&["walks"], CASES);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!(BTreeSet::from_iter(lines[..3].to_vec()), BTreeSet::from(["DRR", "RDR", "RRD"]));
    assert_eq!((run.code, &lines[3..], &*run.stderr), (0, &["", "", "DRURD", ""][..], ""));
}

#[test]
fn a_limit_and_a_sample_are_for_each_case() {
    let lengths = |line| Vec::from_iter(feed(line, CASES).stdout.lines().map(str::len));
    assert_eq!(lengths("walks --limit 2"), [3, 3, 0, 0, 5, 0]);
    assert_eq!(lengths("walks --limit 0"), [0, 0, 0]);
    assert_eq!(lengths("walks --sample 2 --seed 5"), [3, 3, 0, 0, 5, 5, 0]);
}

#[test]
fn each_walk_can_be_drawn_or_be_an_object() {
    let desk = Desk::with(&[]);
    let json = desk.feed("walks --json --svg out --backend dfs", CASES).stdout;
    assert_eq!(json.lines().filter(|line| line.contains(r#""method":"dfs""#)).count(), 4);
    assert!(json.ends_with("\"path\":\"DRURD\"}\n"), "{json}");
    assert_eq!(desk.files("out").len(), 4);
    assert_eq!(run(&["walks", "--show"], CASES).stdout.matches("case 1, T = 3, by").count(), 3);
}

#[test]
fn a_count_is_one_line_per_case() {
    assert_eq!(run(&["walks", "--count"], CASES).stdout, "3\n0\n1\n");
    assert_eq!(run(&["walks", "--count", "--steps", "all-cells"], "S..\n...\n..D\n").stdout, "2\n");
}

#[test]
fn at_a_limit_the_walks_so_far_stay_and_the_next_case_is_answered() {
    let run = run(&["walks", "--timeout", "1s"], open_maze(20, 200) + "1 2 1 SD\n");
    let (walks, rest) = run.stdout.split_once("UNKNOWN\n").unwrap();
    assert!(!walks.is_empty() && walks.lines().all(|walk| walk.len() == 200));
    assert_eq!((run.code, rest), (3, "\nR\n\n"));
    assert!(run.stderr.contains("case 1: the time limit was reached"), "{}", run.stderr);
}

#[test]
fn a_maze_too_wide_to_count_is_unknown() {
    feed("walks --count", open_maze(50, 600)).exits(3).prints("UNKNOWN\n");
    feed("walks --sample 1", open_maze(50, 600)).exits(3).prints("UNKNOWN\n\n");
}

#[test]
fn flags_that_ask_for_different_things_are_refused() {
    for line in ["walks --count --limit 1", "walks --sample 1 --count", "walks --seed 1"] {
        feed(line, CASES).exits(2);
    }
}
