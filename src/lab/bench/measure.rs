//! What the child process of a benchmark does: time one backend on one case.

use std::thread;
use std::time::{Duration, Instant};

use crate::lab::cross_check::Claim;
use crate::lab::results::{Ending, Measured, Run};
use crate::process::{usage, watched};
use crate::{Answer, Cancel, Graph, GraphCase, Limits, SolveError, Solver, Stop, Verdict};

/// A run that is over sooner than this is repeated until the repeats take this long.
const LONG_ENOUGH: Duration = Duration::from_millis(1);
/// Ends the repeats of a program that mostly waits.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// Linux counts the time of a running program in steps of 10 ms.
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);

/// Fails only if the backend cannot be run at all, which is no result worth keeping.
pub(crate) fn measure(run: &Run, graph: Graph) -> Result<Measured, SolveError> {
    usage::adopt_orphans();
    let (solver, case) = (run.backend.parse::<Solver>()?, GraphCase { graph, steps: run.steps });
    let cancel = Cancel::new();
    let limits = Limits {
        timeout: Some(Duration::from_millis(run.timeout_ms)),
        memory: run.memory_limit_bytes,
        max_clauses: run.max_clauses,
        proof_limit: run.proof_limit_bytes.unwrap_or(Limits::default().proof_limit),
        cancel: Some(cancel.clone()),
        ..Limits::default()
    };
    let work = || repeat(|| solver.solve_graph(&case, &limits));
    let Some(cpu_limit) = run.cpu_limit_ms.map(Duration::from_millis) else { return work() };

    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
    // Even on all cores, the rest cannot be used up sooner than this.
    let pause = |left: Duration| (left / cores).max(SHORTEST_PAUSE);
    let before = usage::cpu_time();
    let look = || {
        // In this order, a program that ends in between is missed once, and never counted twice.
        let used = usage::cpu_time().saturating_sub(before) + usage::running_cpu_time();
        if used >= cpu_limit {
            cancel.cancel();
        }
        cpu_limit.checked_sub(used).map(pause)
    };
    let mut measured = watched(pause(cpu_limit), look, work)??;
    if cancel.is_cancelled() && measured.verdict == Claim::Unknown {
        measured.ending = Ending::Timeout;
        let cancelled = Stop::Cancelled.to_string();
        measured.detail = measured.detail.replace(&cancelled, "the CPU time limit was reached");
        measured.cpu_seconds = measured.cpu_seconds.max(seconds(cpu_limit));
    }
    Ok(measured)
}

fn repeat(solve: impl Fn() -> Result<Answer, SolveError>) -> Result<Measured, SolveError> {
    let mut repeats = 1;
    loop {
        let (cpu_before, started) = (usage::cpu_time(), Instant::now());
        for _ in 1..repeats {
            std::hint::black_box(solve()).ok();
        }
        let (outcome, wall) = (solve(), started.elapsed());
        usage::reap_orphans();
        let cpu = usage::cpu_time().saturating_sub(cpu_before);
        let measured = describe(outcome)?;
        if is_long_enough(wall, cpu) || measured.ending != Ending::Answered {
            return Ok(Measured {
                wall_seconds: seconds(wall / repeats),
                cpu_seconds: seconds(cpu / repeats),
                peak_memory_bytes: usage::peak_memory(),
                repeats,
                ..measured
            });
        }
        repeats *= 2;
    }
}

/// Goes by CPU time where there is a clock for it. By wall time, a busy machine that put the first
/// run aside would make that one cold run the result, which can be a thousand times too slow.
fn is_long_enough(wall: Duration, cpu: Duration) -> bool {
    let worked = if cfg!(unix) { cpu } else { wall };
    worked >= LONG_ENOUGH || wall >= LONGEST_WAIT
}

/// One division, so that the number prints with at most nine decimals.
pub(super) fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

pub(super) fn ending_of(stop: &Stop) -> Ending {
    match stop {
        Stop::Time => Ending::Timeout,
        Stop::Memory => Ending::Memory,
        _ => Ending::GaveUp,
    }
}

fn describe(outcome: Result<Answer, SolveError>) -> Result<Measured, SolveError> {
    let verdict = Claim::of(&outcome);
    let Answer { verdict: said, method, counters, decided_by, .. } = match outcome {
        Ok(answer) => answer,
        Err(error @ SolveError::Io { .. }) => return Err(error),
        Err(error) => {
            let ending = if verdict == Claim::Invalid { Ending::Answered } else { Ending::Refused };
            let detail = error.to_string();
            return Ok(Measured { verdict, ending, detail, ..Measured::default() });
        }
    };
    let (ending, detail) = match said {
        Verdict::Yes(_) => (Ending::Answered, String::new()),
        Verdict::ClaimedYes => (Ending::Answered, "no walk was given".into()),
        Verdict::No(reason) => (Ending::Answered, reason.to_string()),
        Verdict::Unknown(why) => (ending_of(&why.stop), why.to_string()),
    };
    Ok(Measured {
        verdict,
        ending,
        detail,
        method: method.into(),
        nodes: counters.nodes,
        variables: counters.variables,
        clauses: counters.clauses,
        rounds: counters.rounds,
        encoding_seconds: seconds(counters.encoding_time),
        solving_seconds: seconds(counters.solving_time),
        conflicts: Some(counters.conflicts).filter(|&count| count > 0),
        proof_bytes: Some(counters.proof_bytes).filter(|&bytes| bytes > 0),
        checking_seconds: Some(seconds(counters.checking_time)).filter(|&time| time > 0.0),
        decided_by,
        ..Measured::default()
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_pause_does_not_end_the_repeats_but_a_long_wait_does() {
        let ends =
            |wall, cpu| is_long_enough(Duration::from_micros(wall), Duration::from_micros(cpu));
        assert!(!ends(8_000, 105));
        assert!(ends(1_100, 1_050) && ends(200_000, 105));
    }
}
