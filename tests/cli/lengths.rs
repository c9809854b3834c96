//! `tempter lengths`.

use crate::support::{SAMPLE, open_maze, printed, run};

#[test]
fn each_maze_gets_one_line_in_each_form() {
    let input = format!("1 3 2\nSXD\n{SAMPLE}");
    assert_eq!(printed("lengths", &input), "none\n7 9\n5 7\n");
    assert_eq!(printed("lengths --longest", &input), "none\n9\n7\n");
    assert_eq!(printed("lengths --count", &input), "none\n7:4 9:4\n5:3 7:1\n");
    assert_eq!(printed("lengths --count --longest", &input), "none\n9:4\n7:1\n");
}

/// The On-Line Encyclopedia of Integer Sequences, A333520.
#[test]
fn the_four_by_four_grid_has_its_published_counts() {
    assert_eq!(printed("lengths --count", &open_maze(4, 0)), "6:20 8:36 10:48 12:48 14:32\n");
}

#[test]
fn a_maze_too_wide_for_a_table_still_gets_all_its_lengths() {
    let expected: Vec<_> = (78..1600).step_by(2).map(|length| length.to_string()).collect();
    assert_eq!(run(&["lengths"], open_maze(40, 0)).stdout, expected.join(" ") + "\n");
}

#[test]
fn a_limit_gives_unknown_for_its_maze_alone() {
    let run = run(&["lengths", "--count", "--memory", "4MiB"], open_maze(16, 0) + SAMPLE);
    run.exits(3).prints("UNKNOWN\n7:4 9:4\n5:3 7:1\n").says("case 1: the memory limit was reached");
}
