//! `tempter import`.

use crate::support::{Run, run};

fn import(start: &str) -> Run {
    let map = "type octile\nheight 2\nwidth 3\nmap\n.S@\nG..\n";
    run(&["import", "-", "--start", start, "--door", "1,2", "--steps", "3"], map)
}

#[test]
fn a_map_becomes_judge_input() {
    let imported = import("0,0");
    assert_eq!((imported.code, &*imported.stdout), (0, "2 3 3\nS.X\n..D\n0 0 0\n"));
}

#[test]
fn a_bad_start_exits_2_and_prints_no_maze() {
    for (start, cause) in [
        ("0,2", "is blocked; the nearest floor is at 0,1"),
        ("5,0", "outside the maze"),
        ("1,2", "both at 1,2"),
        ("0", "--start takes ROW,COLUMN"),
    ] {
        let run = import(start);
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn t_is_the_files_or_the_users_and_is_never_invented() {
    for (arguments, input, expected) in [
        (&["import", "--wall", "*"][..], "2 3 7\nS*D\n...", "2 3 7\nSXD\n...\n0 0 0\n"),
        (&["import"], "One\nS#D\n..D\nTwo\nSD", "SXD\n..D\n\nSD\n"),
        (&["import", "--steps", "shortest"], "SXD\n...", "2 3 4\nSXD\n...\n0 0 0\n"),
        (&["import", "--steps", "shortest"], "SXD", "1 3 0\nSXD\n0 0 0\n"),
    ] {
        assert_eq!(run(arguments, input).stdout, expected);
    }
}

#[test]
fn what_judge_input_cannot_hold_is_named() {
    for (input, what) in [
        ("+-+-+\n|S|D|\n+-+-+", "thin walls"),
        ("SDD", "several doors"),
        ("p edge 2 1\ne 1 2\nt 1 2", "a graph"),
    ] {
        let run = run(&["import", "--steps", "1"], input);
        assert!(run.code == 2 && run.stderr.contains(&format!("cannot hold {what}")), "{run:?}");
    }
}

#[test]
fn a_scenario_loses_only_the_lines_that_cannot_be_a_case() {
    let map = crate::support::project_file("tests/fixtures/grids/yard.map");
    let lines = "version 1\n0 yard 4 3 1 0 1 0 0\n0 yard 4 3 0 0 1 0 1\n0 yard 4 3 2 0 1 0 1\n";
    let run = run(&["import", map.to_str().unwrap(), "--scen", "-"], lines);
    assert_eq!((run.code, &*run.stdout), (0, "3 4 1\nSDX.\n....\n.X..\n0 0 0\n"));
    assert!(
        run.stderr.lines().count() == 1 && run.stderr.contains("skipped 2 of 3 lines"),
        "{run:?}"
    );
}
