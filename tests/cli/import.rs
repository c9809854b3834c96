//! `tempter import`.

use crate::support::{assert_refused, feed, printed, run};

#[test]
fn a_map_becomes_judge_input_unless_its_start_is_bad() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n.S@\nG..\n";
    let import = |start| format!("import - --start {start} --door 1,2 --steps 3");
    assert_eq!(printed(&import("0,0"), map), "2 3 3\nS.X\n..D\n0 0 0\n");
    assert_refused(&import("0,2"), map, "is blocked; the nearest floor is at 0,1");
    assert_refused(&import("5,0"), map, "outside the maze");
    assert_refused(&import("1,2"), map, "both at 1,2");
    assert_refused(&import("0"), map, "--start takes ROW,COLUMN");
}

#[test]
fn t_is_the_files_or_the_users_and_is_never_invented() {
    feed("import --wall *", "2 3 7\nS*D\n...").prints("2 3 7\nSXD\n...\n0 0 0\n");
    feed("import", "One\nS#D\n..D\nTwo\nSD").prints("SXD\n..D\n\nSD\n");
    feed("import --steps shortest", "SXD\n...").prints("2 3 4\nSXD\n...\n0 0 0\n");
    feed("import --steps shortest", "SXD").prints("1 3 0\nSXD\n0 0 0\n");
}

#[test]
fn what_judge_input_cannot_hold_is_named() {
    assert_refused("import --steps 1", "+-+-+\n|S|D|\n+-+-+", "cannot hold thin walls");
    assert_refused("import --steps 1", "SDD", "cannot hold several doors");
    assert_refused("import --steps 1", "p edge 2 1\ne 1 2\nt 1 2", "cannot hold a graph");
}

#[test]
fn a_scenario_loses_only_the_lines_that_cannot_be_a_case() {
    let map = crate::support::project_file("tests/fixtures/grids/yard.map");
    let lines = "version 1\n0 yard 4 3 1 0 1 0 0\n0 yard 4 3 0 0 1 0 1\n0 yard 4 3 2 0 1 0 1\n";
    let run = run(&["import", map.to_str().unwrap(), "--scen", "-"], lines);
    assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
    run.exits(0).prints("3 4 1\nSDX.\n....\n.X..\n0 0 0\n").says("skipped 2 of 3 lines");
}
