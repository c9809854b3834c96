//! Graphs, free ends and tours, in each command.

use crate::support::{Desk, assert_refused, feed, open_maze, printed};

/// A square with one diagonal, and a tail.
const KITE: &str = "p edge 5 6\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 1 3\ne 4 5\n";

#[test]
fn a_walk_is_printed_as_its_start_and_moves_or_as_its_vertices() {
    assert_eq!(printed("--start any --steps 2 --path", "..D\n"), "YES 0,0 RR\n");
    assert_eq!(printed("--door any --steps 2 --path", "S..\n"), "YES RR\n");
    assert_eq!(printed("--tour --start 3 --steps 4 --path", KITE), "YES 3 2 1 4 3\n");
    assert_eq!(printed("lengths --longest --path --start 3 --door 5", KITE), "4 3 2 1 4 5\n");
}

#[test]
fn names_stay_text() {
    let (arguments, input) = ("--from edges --start any --door <c> --steps 1", "\"a b\",<c>\n");
    assert_eq!(printed(&format!("{arguments} --path"), input), "YES \"a b\" <c>\n");
    let record = printed(&format!("{arguments} --json"), input);
    let record: serde_json::Value = serde_json::from_str(&record).unwrap();
    assert_eq!(record["vertices"], serde_json::json!(["a b", "<c>"]));
    assert!(record.get("rows").is_none() && record.get("path").is_none());
}

#[test]
fn names_that_differ_only_in_case_are_two_vertices_and_get_a_note() {
    for other in ["ayr", "AYR"] {
        let run =
            feed("lengths --from edges --start any --door any", format!("b Ayr\n{other} c\n"));
        run.prints("1\n").says(&format!("`Ayr` and `{other}` were read as two vertices"));
    }
}

#[test]
fn a_no_is_explained_in_the_words_of_a_graph() {
    let too_short = "a tour has at least 3 moves\nthe nearest T that works is 3";
    for (arguments, why) in [
        ("--tour --steps all-vertices", "vertex \"5\" has fewer than two neighbours"),
        ("--tour --start 1 --steps 2", too_short),
        ("--start 2 --door any --steps 5", "T = 5 needs 6, and there are only 5"),
    ] {
        let shown = printed(&format!("--show {arguments}"), KITE);
        assert!(shown.starts_with("NO\n") && shown.contains(why), "{shown}");
    }
    let shown = printed("lengths --longest --show --tour --start 5", KITE);
    assert!(shown.starts_with("none\n") && shown.contains("no tour passes through the start"));
}

#[test]
fn every_backend_gives_the_longest_walk_and_the_lengths() {
    for backend in ["auto", "dfs", "dp", "sat", "sat:encoding=lazy"] {
        assert_eq!(printed(&format!("lengths -b {backend} --tour --start any"), KITE), "3 4\n");
        assert_eq!(printed(&format!("lengths --longest -b {backend}"), &open_maze(4, 0)), "14\n");
    }
    assert_eq!(printed("lengths --longest -b classic", &open_maze(4, 0)), "14\n");
}

#[test]
fn walks_take_a_range_of_lengths() {
    assert_eq!(printed("walks --count --start 2 --door 5 --steps ..3", KITE), "2\n");
    assert_eq!(printed("walks --count --steps 8..10", &open_maze(4, 0)), "84\n");
    assert_eq!(printed("walks --count", &format!("{KITE}t 2 5\nl 4\n")), "4\n");
    assert_eq!(printed("walks --steps any", "SD\n..\n"), "R\nDRU\n\n");
    assert_eq!(printed("walks --steps any --sample 2", "S.D\n"), "RR\nRR\n\n");
}

#[test]
fn up_to_reversal_a_walk_and_its_reverse_are_one() {
    let free = "--from edges --start any --door any --up-to-reversal";
    let ask = |command| printed(&format!("{command} {free}"), "a b\nb c\n");
    assert_eq!(ask("lengths --count"), "1:2 2:1\n");
    assert_eq!(ask("walks --steps 2"), "a b c\n\n");
    assert_eq!(ask("walks --steps 2 --sample 4"), "a b c\na b c\na b c\na b c\n\n");
    assert_eq!(printed("walks --count", &format!("{KITE}l 1\n")), "6\n");
    assert_eq!(printed("walks --count --start any --door any", &format!("{KITE}l 1\n")), "12\n");
}

#[test]
fn a_walk_ends_at_the_first_of_several_doors() {
    assert_eq!(printed("lengths --count --door 0,2 --door E", "S..\nE#.\n"), "1:1 2:1\n");
    assert_eq!(printed("lengths --count --start 2 --door 4 --door 5", KITE), "2:2 3:2\n");
}

#[test]
fn check_replays_the_walks_that_solve_prints() {
    for (question, input, right, wrong) in [
        ("--tour --start 1 --steps 3", KITE, "YES 1 3 2 1\n", "YES 1 2 4 1\n"),
        ("--start any --steps 2", "..D\n", "YES 0,0 RR\n", "YES 0,1 LR\n"),
    ] {
        for (answers, code) in [(right, 0), ("YES\n", 0), (wrong, 1), ("NO\n", 1)] {
            let desk = Desk::with(&[("answers", answers)]);
            desk.feed(&format!("check --answers answers {question}"), input).exits(code);
        }
    }
}

#[test]
fn what_takes_only_mazes_says_so() {
    assert_refused("--backend classic --tour --steps all-vertices", KITE, "only a plain maze");
    assert_refused("--svg . --tour --steps all-vertices", KITE, "draws only mazes");
}
