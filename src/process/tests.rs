//! [`run`] on shell scripts.

use std::io::BufRead;
use std::process::Command;
use std::thread;
use std::time::Duration;

use super::pipes::ERROR_BYTES_KEPT;
use super::{Finished, first_bytes, run};
use crate::budget::{Budget, Limits, Stop};
use tempter_engine::Cancel;

fn shell(text: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", text]);
    command
}

fn script(text: &str, input: &str) -> Finished<Vec<u8>> {
    run(shell(text), input.as_bytes(), &Budget::default(), first_bytes(100)).unwrap()
}

/// Waits for the process whose id was printed to die. A zombie has no memory.
fn dies(printed: &[u8]) -> bool {
    let id = String::from_utf8_lossy(printed).trim().parse().unwrap();
    (0..1000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        let mut system = sysinfo::System::new();
        system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[id]), true);
        system.process(id).is_none_or(|process| process.memory() == 0)
    })
}

#[test]
fn input_output_status_and_usage_are_passed_on() {
    let finished = script("cat; echo oops >&2; exit 20", "hello");
    assert_eq!((&finished.output[..], finished.code()), (&b"hello"[..], Some(20)));
    let failure = finished.failure("sh").to_string();
    assert_eq!(failure, "`sh` ended with exit status: 20, saying \"oops\"");
    assert!(finished.peak_memory > 100_000 && finished.wall_time > Duration::ZERO);
}

#[test]
fn floods_on_both_pipes_are_drained_and_not_kept() {
    let flood = "yes | head -c 3000000; { echo start; yes | head -c 3000000; echo end; } >&2";
    let Finished { output, errors, .. } = script(flood, &"unread".repeat(100_000));
    assert!(errors.starts_with("start\ny\n") && errors.ends_with("y\nend\n"));
    assert_eq!((output.len(), errors.len()), (100, 2 * ERROR_BYTES_KEPT + "\n...\n".len()));
}

#[test]
fn a_stop_ends_the_grandchildren_even_outside_the_group() {
    for start in ["", "set -m;"] {
        let text = format!("bash -c '{start} trap \"\" TERM; sleep 60 & echo $!; wait'; true");
        let cancel = Cancel::new();
        let limits = Limits { cancel: Some(cancel.clone()), ..Limits::default() };
        let cancel_after_a_line = move |output: &mut dyn BufRead| {
            let line = output.lines().next().unwrap().unwrap();
            cancel.cancel();
            line
        };
        let finished =
            run(shell(&text), &[], &Budget::start(&limits), cancel_after_a_line).unwrap();
        assert_eq!(finished.exit, Err(Stop::Cancelled));
        assert!(dies(finished.output.as_bytes()), "{start}");
    }
}

#[test]
fn what_a_program_leaves_running_is_ended() {
    let finished = script("sleep 60 & echo $!", "");
    assert!(finished.succeeded() && dies(&finished.output));
}

#[test]
fn output_is_kept_when_a_daemon_holds_the_pipe_open() {
    // The daemon is an orphan in a group of its own, and lives until its write finds no reader.
    let daemon = "bash -c 'set -m; while echo; do sleep 0.2; done &'; printf NO";
    let finished = script(daemon, "");
    assert_eq!(finished.output.trim_ascii(), b"NO");
}

#[test]
fn a_slow_reader_loses_nothing() {
    let slow = |output: &mut dyn BufRead| {
        thread::sleep(Duration::from_millis(1500));
        first_bytes(100)(output)
    };
    assert_eq!(run(shell("printf NO"), &[], &Budget::default(), slow).unwrap().output, b"NO");
}

#[cfg(feature = "cli")]
#[test]
fn a_request_to_end_is_told_from_a_fault_and_from_both_s_mention() {
    use super::signals::{tells_of_fault, tells_of_termination};

    for (text, expected) in [
        ("kill -TERM $$", (true, false)),
        ("exit 143", (true, false)),
        ("ulimit -c 0; kill -SEGV $$", (false, true)),
        ("exit 139", (false, true)),
        ("kill -KILL $$", (false, false)),
        ("echo '`a` ended with signal: 15 (SIGTERM)' >&2; exit 1", (false, false)),
    ] {
        let failure = script(text, "").failure("sh").to_string();
        let told = (tells_of_termination(&failure), tells_of_fault(&failure));
        assert_eq!(told, expected, "{failure}");
    }
}
