//! What `bench` does when a program has changed since its rows were stored.

use super::Desk;
use crate::support::SAMPLE;

const BENCH: &str = "bench a.in -b dfs -b 'program:exec=sh solver' --timeout 60s";

fn desk_after_one_run(solver: &str) -> Desk {
    let desk = Desk::with(&[("a.in", "2 2 1 SD .."), ("solver", solver)]);
    desk.run(BENCH);
    desk
}

#[test]
fn a_changed_script_is_run_again_and_so_is_one_that_is_changed_back() {
    let desk = desk_after_one_run("echo YES");
    for (solver, ending, rows) in [("exit 1", "gave-up", 3), ("echo YES", "answered", 4)] {
        desk.write("solver", solver);
        desk.expect(0, BENCH).says("sh solver: solver changed; runs to do again: 1");
        assert_eq!(desk.rows("results.jsonl")[rows - 1]["ending"], ending);

        desk.write("solver", solver);
        assert!(!desk.expect(0, BENCH).stderr.contains("changed"));
        assert_eq!(desk.rows("results.jsonl").len(), rows);
    }
}

#[test]
fn what_a_program_said_before_it_was_mended_is_noted_but_is_no_disagreement() {
    let desk = desk_after_one_run("echo NO");
    desk.expect(1, "report");
    desk.write("solver", "echo YES");
    let other = desk.expect(0, "bench a.in -b classic");
    assert!(other.stderr.contains("left out of the table: 1") && !other.stdout.contains("solver"));
    desk.expect(0, BENCH);
    assert!(desk.expect(0, "report").stderr.contains("disagreements that went away"));
}

#[test]
fn another_build_of_tempter_runs_everything_again() {
    let desk = Desk::with(&[("a.in", SAMPLE)]);
    desk.expect(0, "bench a.in -b dfs");
    // Written by another process: a file that a thread of this one has open cannot be run.
    let script = r#"cp "$(command -v tempter)" rebuilt && echo >> rebuilt && exec ./rebuilt bench a.in -b dfs"#;
    desk.shell(script, "").says("dfs: tempter's build changed; runs to do again: 2");
    assert_eq!(desk.rows("results.jsonl").len(), 4);
}

#[test]
fn a_change_to_a_source_beside_a_script_counts_and_one_to_another_file_does_not() {
    let desk = desk_after_one_run("echo YES");
    std::fs::create_dir(desk.path("package")).unwrap();
    for (file, text, is_source) in [
        ("helper.py", "1", true),
        ("helper.py", "2", true),
        ("package/a.sh", "", true),
        ("notes.txt", "", false),
    ] {
        desk.write(file, text);
        let notes = desk.expect(0, BENCH).stderr;
        assert_eq!(notes.contains("sources beside solver changed; runs to do again: 1"), is_source);
    }
}
