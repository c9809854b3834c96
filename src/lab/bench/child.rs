//! Starts the child process of one run, and makes a result of whatever becomes of it.

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::measure::{ending_of, seconds};
use crate::budget::Budget;
use crate::lab::results::{Ending, Measured, Run};
use crate::maze::Statement;
use crate::process::{self, Scratch, first_bytes};
use crate::{Graph, Limits, SolveError, Stop};

/// The hidden command that reads a run and its graph, and prints what
/// [`measure`](super::measure()) makes of them. Both are JSON.
pub(crate) const CHILD_COMMAND: &str = "bench-child";

/// A backend stops itself at its limits and reports its counters. The child is killed only if it
/// overruns them by this much, which leaves room to start. A large case gets more, to be read.
const SPARE_TIME: Duration = Duration::from_secs(1);
const SPARE_MEMORY: u64 = 32 << 20;
const BYTES_READ_A_SECOND: u64 = 10_000_000;

pub(super) fn launch(tempter: &Path, run: &Run, graph: &Graph) -> Result<Measured, SolveError> {
    // A child that is killed cannot remove its own temporary files.
    let scratch = Scratch::new()?;
    let mut command = Command::new(tempter);
    command.arg(CHILD_COMMAND).env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, scratch.path());
    let input = serde_json::to_string(&(run, Statement::unnamed(graph)))
        .expect("it has no map, whose keys could fail");
    let reading_time = Duration::from_secs(input.len() as u64 / BYTES_READ_A_SECOND);
    let limits = Limits {
        timeout: Duration::from_millis(run.timeout_ms).checked_add(SPARE_TIME + reading_time),
        memory: run.memory_limit_bytes.saturating_add(SPARE_MEMORY + 2 * input.len() as u64),
        ..Limits::default()
    };
    let budget = Budget::start(&limits);
    let finished = process::run(command, input.as_bytes(), &budget, first_bytes(1 << 20))?;

    // An answer that took too much memory is none, whether or not a sample caught it in time.
    let took_too_much =
        |measured: &Measured| finished.exit == Err(Stop::Memory) && measured.verdict.is_answer();
    let mut measured = match serde_json::from_slice(&finished.output) {
        Ok(measured) if !took_too_much(&measured) => measured,
        _ => Measured {
            ending: match &finished.exit {
                Err(stop) => ending_of(stop),
                Ok(status) if status.code() == Some(2) => {
                    let cause = finished.errors.trim().trim_start_matches("error: ");
                    let action = format!("backend `{}`", run.backend);
                    return Err(SolveError::Io { action, source: io::Error::other(cause) });
                }
                Ok(_) => Ending::Crash,
            },
            detail: finished.failure("tempter").to_string(),
            wall_seconds: seconds(finished.wall_time),
            repeats: 1,
            ..Measured::default()
        },
    };
    if measured.cpu_seconds == 0.0 && measured.repeats == 1 {
        measured.cpu_seconds = seconds(finished.cpu_time);
    }
    if measured.peak_memory_bytes == 0 {
        measured.peak_memory_bytes = finished.peak_memory;
    }
    Ok(measured)
}
