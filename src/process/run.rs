//! Runs one outside command under a budget.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::cleanup::Running;
use super::memory::{Gauge, check_peak};
use super::pipes::{Drain, both_ends, input_file};
use super::tree::ProcessTree;
#[cfg(unix)]
use super::unix::await_end;
use super::watched;
use crate::budget::{Budget, Stop};
use crate::error::SolveError;

/// How often the clock is read.
const TICK: Duration = Duration::from_millis(5);
/// How often memory is measured, which takes a look at every process of the machine.
const MEMORY_TICK: Duration = Duration::from_millis(100);

/// A run whose processes have all ended.
#[derive(Debug)]
pub(crate) struct Finished<T> {
    /// After a signal, the status has no code. The error is the limit that it passed.
    pub exit: Result<ExitStatus, Stop>,
    /// What the caller's reader made of standard output.
    pub output: T,
    /// The start and the end of standard error.
    pub errors: String,
    pub wall_time: Duration,
    /// User and system time, with that of the children that the program waited for.
    pub cpu_time: Duration,
    /// The most bytes resident in any one process. Linux counts from before the `exec`, so it may
    /// be what this process held.
    pub peak_memory: u64,
}

impl<T> Finished<T> {
    /// Why a run that did not end well has no answer: the limit, or its status and last words.
    pub fn failure(&self, program: &str) -> Stop {
        let last_words = self.errors.lines().map(str::trim).rfind(|line| !line.is_empty());
        let saying = last_words.map(|line| format!(", saying {line:?}")).unwrap_or_default();
        match &self.exit {
            Err(stop) => stop.clone(),
            Ok(status) => Stop::GaveUp(format!("`{program}` ended with {status}{saying}")),
        }
    }

    /// The exit code, unless a signal or a limit ended the run.
    pub fn code(&self) -> Option<i32> {
        self.exit.as_ref().ok()?.code()
    }

    pub fn succeeded(&self) -> bool {
        self.code() == Some(0)
    }
}

/// Runs `command` on `input` until it ends or the budget does. `read_output` reads standard output
/// as it comes, and what it leaves is thrown away.
pub(crate) fn run<T: Default + Send + 'static>(
    mut command: Command,
    input: &[u8],
    budget: &Budget,
    read_output: impl FnOnce(&mut dyn BufRead) -> T + Send + 'static,
) -> Result<Finished<T>, SolveError> {
    let program = PathBuf::from(command.get_program());
    let failed = |source| cannot_run(&program, source);
    let input = input_file(input).map_err(SolveError::cannot("write a temporary file"))?;
    let (output, stdout) = Drain::start(read_output).map_err(failed)?;
    let (errors, stderr) = Drain::start(both_ends).map_err(failed)?;
    command.stdin(input).stdout(stdout).stderr(stderr);

    let started = Instant::now();
    let (running, mut child) = Running::start(command).map_err(failed)?;
    let supervised = supervise(&mut child, &running.tree, budget);
    drop(running);
    let ResUse { status, rusage } = child.wait4().map_err(failed)?;
    let (stop, ended) = supervised.map_err(failed)?;

    Ok(Finished {
        exit: stop.map_or_else(|| check_peak(rusage.maxrss, budget).map(|()| status), Err),
        output: output.finish(),
        errors: errors.finish(),
        wall_time: ended - started,
        cpu_time: rusage.utime + rusage.stime,
        peak_memory: rusage.maxrss,
    })
}

/// The system's word for a source file is "Permission denied", so this adds what to do.
fn cannot_run(program: &Path, source: io::Error) -> SolveError {
    let name = program.display();
    let advice = match program.extension().and_then(|it| it.to_str()).unwrap_or_default() {
        _ if !program.is_file() => String::new(),
        "c" | "cc" | "cpp" | "cxx" | "c++" | "cs" | "go" | "hs" | "kt" | "pas" | "rs" => {
            " (it is source code: compile it, and name the program, such as `./a.out`)".into()
        }
        "py" => format!(" (name its interpreter too: `python3 {name}`)"),
        "java" => format!(" (name its interpreter too: `java {name}`)"),
        _ if source.kind() == io::ErrorKind::PermissionDenied => {
            " (make it executable with `chmod +x`, or name its interpreter first)".into()
        }
        _ if program.parent() == Some(Path::new("")) => {
            format!(" (for the one in this directory, write `./{name}`)")
        }
        _ => String::new(),
    };
    SolveError::cannot(format!("run `{name}`{advice}"))(source)
}

/// Waits for `child` to end, and brings that about if the budget runs out first. Gives the limit
/// that was passed, if any, and the moment of the end.
fn supervise(
    child: &mut Child,
    tree: &ProcessTree,
    budget: &Budget,
) -> io::Result<(Option<Stop>, Instant)> {
    let (mut gauge, mut measured, mut stop) = (Gauge::default(), Instant::now(), None);
    let look = || {
        stop = budget.check().err();
        if stop.is_none() && measured.elapsed() >= MEMORY_TICK {
            stop = gauge.check(&tree.members(), budget).err();
            measured = Instant::now();
        }
        if stop.is_some() {
            tree.kill();
        }
        stop.is_none().then_some(TICK)
    };
    let ended = watched(TICK, look, || await_end(child).map(|()| Instant::now()));
    Ok((stop, ended.inspect_err(|_| tree.kill()).map_err(io::Error::other)??))
}

/// The id stays the child's for as long as its handle is open.
#[cfg(not(unix))]
fn await_end(child: &mut Child) -> io::Result<()> {
    child.wait().map(drop)
}
