//! How a command ends: its exit code, and the message for an error.

use std::io;
use std::process::ExitCode;

use super::faults::BadInput;
use super::output::{eprint_line, with_help};
use crate::{SolveError, Stop};

/// The outcome of a command that ran to its end. The greater of two is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done,
    /// Some case is UNKNOWN.
    Unknown,
    /// A disagreement, a wrong answer or an invalid model was found.
    Wrong,
}

/// Reports an error, if there is one, and picks the exit code.
pub(super) fn exit_code(outcome: anyhow::Result<Status>) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(Status::Done) => 0,
        Ok(Status::Wrong) => 1,
        Ok(Status::Unknown) => 3,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            eprint_line(render(&error));
            match error.downcast_ref().is_some_and(SolveError::is_wrong_answer) {
                true => 1,
                false if error.is::<Stop>() => 3,
                false => 2,
            }
        }
    })
}

fn render(error: &anyhow::Error) -> String {
    let style = anstyle::AnsiColor::BrightRed.on_default().bold();
    if let Some(bad_input) = error.downcast_ref::<BadInput>() {
        return bad_input.render();
    }
    let message = format!("{style}error{style:#}: {error:#}");
    let help = "--max-clauses sets the limit, and `--backend auto` needs no formula";
    match error.downcast_ref() {
        Some(SolveError::Refused(_)) => with_help(message, help).to_string(),
        _ => message,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
