//! `tempter bench`.

use itertools::Itertools;
use serde_json::Value;

use super::{Desk, RESULTS, RESULTS_V1, expect};
use crate::support::SAMPLE;

const BENCH: &str = "bench a.in -b dfs -b classic";

fn desk_with_cases(count: u32) -> Desk {
    let cases = expect(0, &format!("gen judge --size 4x4 --seed 1 --count {count}"));
    Desk::with(&[("a.in", &cases.stdout)])
}

/// The rows without what differs from one timing to the next, sorted.
fn facts(rows: &[Value]) -> Vec<String> {
    let is_timing =
        |key: &str| key.ends_with("_seconds") || ["peak_memory_bytes", "repeats"].contains(&key);
    let fields = rows.iter().map(|row| row.as_object().unwrap().iter());
    let facts = fields.map(|row| row.filter(|(key, _)| !is_timing(key)).format(" "));
    facts.map(|row| format!("{row:?}")).sorted().collect()
}

#[test]
fn a_row_holds_the_verdict_the_costs_and_the_backend_s_counters() {
    let desk = Desk::with(&[("a.in", SAMPLE)]);
    let table = desk.expect(0, "bench a.in -b dfs -b sat").shows("median  nodes\n").stdout;
    assert!(table.starts_with("a.in: 2 cases, time limit 10"), "{table}");
    let rows = desk.rows(RESULTS);
    assert!(rows.iter().map(|row| &row["verdict"]).eq(["NO", "NO", "YES", "YES"]));
    let searched = ["wall_seconds", "peak_memory_bytes", "nodes"].map(|key| &rows[2][key]);
    let encoded = ["variables", "clauses", "encoding_seconds", "solving_seconds"];
    for figure in searched.into_iter().chain(encoded.map(|key| &rows[3][key])) {
        assert!(figure.as_f64().unwrap() > 0.0, "{rows:?}");
    }
    assert!(rows[2]["repeats"].as_u64().unwrap() > 1);
    assert_eq!(rows[2]["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn killed_half_way_and_started_again_it_has_one_row_per_run() {
    let desk = desk_with_cases(40);
    let mut bench = std::process::Command::new(crate::support::BINARY);
    let bench = bench.args(BENCH.split(' ')).current_dir(&desk.0).env("TMPDIR", desk.path(""));
    desk.write(RESULTS, "");
    let mut running = bench.spawn().unwrap();
    while desk.read(RESULTS).lines().count() < 20 && running.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    running.kill().unwrap();
    assert!(!running.wait().unwrap().success());
    let before = desk.read(RESULTS);

    desk.expect(0, &format!("{BENCH} --jobs 2"));
    assert!(desk.read(RESULTS).starts_with(&before));
    let rows = facts(&desk.rows(RESULTS));
    assert!(rows.len() == 80 && rows.iter().all_unique());
}

#[test]
fn a_torn_last_row_is_run_again() {
    let desk = desk_with_cases(3);
    desk.expect(0, BENCH);
    let (whole, rows) = (desk.read(RESULTS), facts(&desk.rows(RESULTS)));
    for cut in [0, 1, 2, 300] {
        desk.write(RESULTS, &whole[..whole.len() - cut]);
        let run = desk.expect(0, BENCH);
        assert_eq!(run.stderr.contains("cut off"), cut > 1);
        assert_eq!(facts(&desk.rows(RESULTS)), rows);
    }
}

#[test]
fn a_changed_case_or_limit_is_run_again_and_changed_line_ends_are_not() {
    let desk = Desk::with(&[]);
    let edited = SAMPLE.replace("...D", "..XD");
    for (input, options, rows) in [
        (SAMPLE, "", 4),
        (&*SAMPLE.replace('\n', "\r\n"), "", 4),
        (&edited, "", 6),
        (&edited, "--timeout 20s", 10),
    ] {
        desk.write("a.in", input);
        desk.expect(0, &format!("{BENCH} {options}"));
        assert_eq!(desk.rows(RESULTS).len(), rows);
    }
}

#[test]
fn two_shards_together_give_the_rows_of_one_run() {
    let desk = desk_with_cases(7);
    desk.expect(0, BENCH);
    let shards = [1, 2].map(|shard| {
        desk.expect(0, &format!("{BENCH} --shard {shard}/2 --out {shard}.jsonl"));
        desk.rows(&format!("{shard}.jsonl"))
    });
    assert_eq!(shards.each_ref().map(Vec::len), [8, 6]);
    assert_eq!(facts(&shards.concat()), facts(&desk.rows(RESULTS)));
}

/// Stands in for `ssh`: each machine is a home directory beside this script. Like `sshd` it sets
/// `SHELL`, without which GNU parallel runs nothing there.
#[cfg(unix)]
const SSH: &str = r#"#!/bin/sh
HOME=$(dirname "$0")/$1; shift; [ "$1" != -- ] || shift
mkdir -p "$HOME" && cd "$HOME" && SHELL=/bin/sh exec sh -c "$*"
"#;

#[cfg(unix)]
#[test]
fn the_documented_gnu_parallel_commands_run_every_case_here_and_on_other_machines() {
    use std::os::unix::fs::PermissionsExt;

    if !["parallel", "rsync"].into_iter().all(crate::support::has_tool) {
        return;
    }
    let manual = include_str!("../../../docs/workbench.md").replace("\\\n", "");
    let commands = manual.lines().filter(|line| line.starts_with("parallel ")).collect_vec();
    assert!(commands.iter().any(|command| command.contains("--sshloginfile machines")));
    for command in commands {
        let desk = desk_with_cases(7);
        desk.write("machines", "2/one.invalid\n2/two.invalid\n");
        desk.write("ssh", SSH);
        std::fs::set_permissions(desk.path("ssh"), PermissionsExt::from_mode(0o755)).unwrap();
        let binaries = std::path::Path::new(crate::support::BINARY).parent().unwrap();
        let folders = [desk.0.path(), binaries].map(std::path::Path::display);
        let path = format!("{}:{}", folders.iter().format(":"), std::env::var("PATH").unwrap());
        assert_cmd::Command::new("sh")
            .args(["-c", command])
            .current_dir(&desk.0)
            .env_clear()
            .env("HOME", desk.path(""))
            .env("PARALLEL_SSH", desk.path("ssh"))
            .env("PATH", path)
            .assert()
            .success();
        assert_eq!(desk.path("two.invalid").exists(), command.contains("machines"));
        let rows =
            (1..=4).flat_map(|shard| desk.rows(&format!("shard-{shard}.jsonl"))).collect_vec();
        desk.expect(0, "bench a.in");
        assert_eq!(facts(&rows), facts(&desk.rows(RESULTS)));
    }
}

#[test]
fn a_later_format_or_another_kind_of_file_is_refused_and_left_alone() {
    let later = format!("{RESULTS_V1}{{\"format\":3,\"new\":[]}}\n");
    let desk = Desk::with(&[("a.in", SAMPLE), (RESULTS, &later)]);
    for command in [BENCH, "report"] {
        desk.refuses(command, "has format version 3, and this release reads up to 2");
    }
    desk.refuses(&format!("{BENCH} --out a.in"), "line 1 is not a row");
    assert_eq!([desk.read(RESULTS), desk.read("a.in")], [&*later, SAMPLE]);
}

#[test]
fn bad_input_is_refused_before_any_run() {
    let desk = Desk::with(&[("a.in", SAMPLE), ("b.in", "2 2 1\nSD\n.\n")]);
    desk.refuses("bench a.in b.in", "b.in:3:");
    desk.refuses("bench a.in --shard 0/2", "K from 1 to N");
    assert!(!desk.path(RESULTS).exists());
}

#[cfg(unix)]
#[test]
fn a_crash_or_a_time_out_is_one_row_and_no_error() {
    let desk = Desk::with(&[("a.in", "2 2 1 SD ..")]);
    // The parent of an outside program is the child process of its run.
    let crash = r#"-b "program:exec=sh -c 'kill -KILL $PPID'""#;
    desk.expect(0, &format!("bench a.in {crash} -b dfs"));
    desk.expect(0, "bench a.in -b 'program:exec=sleep 60' --timeout 50ms");
    desk.expect(0, "bench a.in -b sat:prune=off --max-clauses 1");
    let rows = desk.rows(RESULTS);
    let endings = rows.iter().map(|row| &row["ending"]).collect_vec();
    assert_eq!(endings, ["crash", "answered", "timeout", "refused"]);
}

#[cfg(unix)]
#[test]
fn a_disagreement_with_an_earlier_row_prints_the_maze_and_exits_1_even_when_resumed() {
    let desk = Desk::with(&[("a.in", SAMPLE)]);
    desk.expect(0, "bench a.in -b dfs");
    for _ in 0..2 {
        let run = desk.expect(1, "bench a.in -b 'program:exec=echo NO'");
        run.shows("3 4 5\nS.X.\n..X.\n...D\n  dfs says YES\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_missing_program_is_an_error() {
    let desk = Desk::with(&[("a.in", SAMPLE)]);
    desk.refuses(&format!("{BENCH} --out /dev/full"), "cannot add to /dev/full: No space");
    desk.refuses("bench a.in -b program:exec=./missing", "cannot run `./missing`");
    assert_eq!(desk.read(RESULTS), "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_cpu_limit_counts_the_work_of_all_children_and_not_the_waiting() {
    let desk = Desk::with(&[("a.in", &crate::support::open_maze(30, 896))]);
    desk.write("waits", "sleep 1; echo YES");
    desk.write("spins", "sh -c 'while :; do :; done' & wait");
    desk.write("repeats", "while :; do sh -c :; done");
    let scripts = ["waits", "spins", "repeats"].map(|name| format!("-b 'program:exec=sh {name}'"));
    let line =
        format!("bench a.in {} -b classic --cpu-limit 300ms --timeout 100s", scripts.join(" "));
    let table = desk.expect(0, &line).stdout;
    assert!(table.starts_with("a.in: 1 case, CPU time limit 300 ms\n"), "{table}");
    let best = table.lines().nth(2).unwrap();
    assert_eq!(best.split_whitespace().take(4).join(" "), "program:exec=sh waits 1 1");
    for row in &desk.rows(RESULTS)[1..] {
        assert_eq!([&row["ending"], &row["detail"]], ["timeout", "the CPU time limit was reached"]);
        assert!((0.3..0.6).contains(&row["cpu_seconds"].as_f64().unwrap()), "{row}");
    }
}

/// The worker spins until the system says that it has used 0.3 s, and then lets the wrapper answer.
#[cfg(target_os = "linux")]
#[test]
fn the_cpu_time_of_a_child_that_nobody_waits_for_counts() {
    let worker =
        "until read -r s < /proc/$$/stat; set -- $s; [ $((${14} + ${15})) -ge 30 ]; do :; done";
    for (start, end) in
        [("sh worker &", "sleep 60"), ("(setsid sh worker &);", "sleep 60"), ("(sh worker &);", "")]
    {
        let wrapper = format!("mkfifo done; {start} cat done");
        let worker = format!("{worker}; echo YES > done; {end}");
        let desk = Desk::with(&[("a.in", "1 2 1 SD"), ("wrapper", &wrapper), ("worker", &worker)]);
        desk.expect(0, "bench a.in -b 'program:exec=sh wrapper' --timeout 100s");
        let row = &desk.rows(RESULTS)[0];
        assert!(row["verdict"] == "YES" && row["cpu_seconds"].as_f64() >= Some(0.3), "{row}");
    }
}

#[test]
fn a_row_holds_the_solver_s_conflicts_and_the_cost_of_its_proof() {
    if !crate::support::has_tool("cadical") {
        return;
    }
    let desk = Desk::with(&[("a.in", "4 4 12 S.D. .X.. ..X. ....")]);
    let line = "bench a.in -b 'sat:prune=off,certify=on,exec=cadical {cnf} {proof}' --timeout 100s";
    assert!(desk.expect(0, line).stdout.contains("median  conflicts\n"));
    desk.expect(0, "report --csv r.csv");
    let row = &desk.rows(RESULTS)[0];
    for field in ["conflicts", "proof_bytes", "checking_seconds"] {
        assert!(row[field].as_f64() > Some(0.0) && desk.read("r.csv").contains(field), "{row}");
    }
    for (backend, effort) in [
        ("sat:prune=off,exec=cadical", " conflicts, by sat\n"),
        ("classic", " nodes, by classic\n"),
    ] {
        assert!(desk.expect(0, &format!("a.in --verbose -b {backend}")).stderr.ends_with(effort));
    }
    desk.expect(0, &format!("{line} --proof-limit 10"));
    assert_eq!(desk.rows(RESULTS)[1]["verdict"], "UNKNOWN");
}
