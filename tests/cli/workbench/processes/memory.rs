//! `--memory` on outside programs.

use super::Desk;
use crate::support::{Run, open_maze, printed};

const TOO_MUCH: &str = "the memory limit was reached";

/// `solve` with a script as its backend.
fn solve(script: &str, memory: &str) -> Run {
    let desk = Desk::with(&[("a.in", "2 2 2 SD .."), ("solver", script)]);
    desk.run(&format!("a.in -b 'program:exec=sh solver' --memory {memory}"))
}

#[test]
fn a_peak_that_is_over_at_once_counts() {
    let burst = "dd if=/dev/zero of=/dev/null bs=36M count=1; echo NO";
    // On a busy machine a sample may catch it, but hardly every time.
    (0..5).for_each(|_| _ = solve(burst, "32MiB").exits(3).says(TOO_MUCH));
    solve(burst, "48MiB").exits(0);

    let desk = Desk::with(&[("a.in", "2 2 2 SD .."), ("solver", burst)]);
    desk.expect(0, "bench a.in -b 'program:exec=sh solver' --memory 32MiB --timeout 100s");
    assert_eq!(desk.rows("results.jsonl")[0]["ending"], "memory");
}

#[test]
fn tempter_s_own_memory_is_not_the_program_s() {
    solve("echo NO", "3MiB").exits(0);
}

#[test]
fn pages_that_forked_children_share_count_once() {
    let forks = "text=$(head -c 8000000 /dev/zero | tr '\\0' x)
        for _ in $(seq 20); do (sleep 1; :) & done; wait; echo NO";
    assert_eq!(solve(forks, "100MiB").exits(0).stderr, "");
}

#[test]
fn the_grandchildren_s_own_pages_add_up() {
    let holders = "for _ in 1 2 3; do dd if=/dev/zero bs=30M count=1 | sleep 60 & done; wait";
    solve(holders, "64MiB").exits(3).says(TOO_MUCH);
}

#[test]
fn no_more_is_planned_with_than_the_machine_has() {
    let desk = Desk::with(&[("a.in", "2 2 1 SD ..")]);
    let run = desk.expect(0, "bench a.in -b dfs --memory 1000TiB --jobs 2");
    run.says("there is memory for 1 at a time");
    let meminfo = std::fs::read_to_string("/proc/meminfo").unwrap();
    let kibibytes: u64 = meminfo.split_whitespace().nth(1).unwrap().parse().unwrap();
    let limit = desk.rows("results.jsonl")[0]["memory_limit_bytes"].as_u64().unwrap();
    assert!(limit <= kibibytes * 768, "{limit}");
}

#[test]
fn a_cap_on_data_gives_unknown_and_no_abort() {
    let script = "ulimit -d 30000; exec tempter lengths --count";
    Desk::with(&[]).shell(script, open_maze(14, 0)).exits(3).prints("UNKNOWN\n");
}

#[test]
fn a_graph_that_does_not_fit_while_it_is_read_is_a_limit_and_no_crash() {
    let script = "ulimit -d 60000; exec tempter lengths --start 1 --door 2";
    Desk::with(&[]).shell(script, "p edge 33554432 1\ne 1 2\n").exits(3).says("no more memory");
}

#[test]
fn a_cap_that_leaves_no_room_for_a_thread_is_a_limit() {
    // Each thread then asks for a stack of 1 GiB, and the cap has room for fewer and fewer.
    for kibibytes in [900_000, 1_900_000, 2_900_000] {
        let script =
            format!("ulimit -v {kibibytes}; RUST_MIN_STACK=1073741824 exec tempter -b sat");
        Desk::with(&[]).shell(&script, open_maze(9, 16)).exits(3).says(TOO_MUCH);
    }
}

#[test]
fn what_a_hard_case_has_freed_does_not_add_to_the_next_one_s_memory() {
    let case = printed("gen lattice --size 24 --seed 2", "").replace("0 0 0", "");
    // Its input stays open, so it is still there to be asked for its peak after each answer.
    let script = "mkfifo in out
        tempter -b sat:encoding=edge --threads 1 --memory 4MiB < in > out & exec 3> in 4< out
        for _ in $(seq 8); do cat a.in >&3; read _ <&4; awk '/VmHWM/ { print $2 }' /proc/$!/status; done
        exec 3>&-; wait";
    let run = Desk::with(&[("a.in", &case)]).shell(script, "");
    assert_eq!(run.stderr.matches(TOO_MUCH).count(), 8, "{run:?}");
    let kibibytes = Vec::from_iter(run.stdout.lines().map(|it| it.parse::<u64>().unwrap()));
    assert!(kibibytes[7] < kibibytes[0] + 7 * 1024, "{kibibytes:?}");
}
