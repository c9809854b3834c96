//! The library's errors as the exceptions of `_errors.py`.

use std::io;
use std::path::Path;

use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;
use tempter::{GenerateError, GraphError, MapError, ReadError, SolveError, SpecError, WalkError};

import_exception!(tempter._errors, FalseClaimError);
import_exception!(tempter._errors, InternalError);
import_exception!(tempter._errors, InvalidWalkError);
import_exception!(tempter._errors, LimitError);
import_exception!(tempter._errors, MazeError);
import_exception!(tempter._errors, OptionError);

/// Any error of the library. `From` cannot turn those into a `PyErr`, since both are of other crates.
#[derive(derive_more::From, derive_more::Display)]
pub enum Fault {
    Solve(SolveError),
    Generate(GenerateError),
    Spec(SpecError),
    Walk(WalkError),
    Read(ReadError),
    Graph(GraphError),
    Map(MapError),
}

pub fn raise(error: impl Into<Fault>) -> PyErr {
    use SolveError::{FalseClaim, InvalidWalk, Io, Refused, Stopped, Unsupported};
    let fault = error.into();
    let message = fault.to_string();
    match fault {
        Fault::Solve(InvalidWalk(_) | FalseClaim(_)) => FalseClaimError::new_err(message),
        Fault::Solve(Stopped(_) | Refused(_)) => LimitError::new_err(message),
        Fault::Solve(Unsupported(error)) => raise(error),
        Fault::Solve(Io { source, .. }) => os_error(&source, Some(&message), None),
        Fault::Solve(_) => InternalError::new_err(message),
        Fault::Generate(GenerateError::Unsolved(error)) => raise(error),
        Fault::Generate(_) | Fault::Spec(_) => OptionError::new_err(message),
        Fault::Walk(_) => InvalidWalkError::new_err(message),
        Fault::Read(ReadError::Io(error)) => error.into(),
        Fault::Read(ReadError::BareGrid(error) | ReadError::Graph(error)) => raise(error),
        Fault::Read(_) | Fault::Graph(_) => MazeError::new_err(message),
        Fault::Map(error) => MazeError::new_err(message + &hint(&error)),
    }
}

/// The keywords that would mend `error`.
fn hint(error: &MapError) -> String {
    match error {
        MapError::NoGrid | MapError::UnknownSymbol { .. } => {
            "; name symbols with floor= and wall=, or give arrows= or numbers=".into()
        }
        MapError::Unmarked { end, .. } => format!("; give {end}=(row, column), or {end}=symbol"),
        MapError::Unnamed { end, .. } => {
            format!("; give {end}=name or {end}=\"any\", or tour=True")
        }
        _ => String::new(),
    }
}

/// For a call that writes files named after `stem`.
pub fn raise_at(stem: &Path) -> impl Fn(SolveError) -> PyErr {
    move |error| match &error {
        SolveError::Io { action, source } if action.starts_with("cannot write") => {
            os_error(source, Some(action), Some(stem))
        }
        _ => raise(error),
    }
}

/// An `OSError` as Python's own have it: its `errno` picks the subclass, such as `FileNotFoundError`.
pub fn os_error(error: &io::Error, action: Option<&str>, file: Option<&Path>) -> PyErr {
    // An error that was wrapped to name its file has lost its number. These two are the same everywhere.
    let errno = error.raw_os_error().filter(|_| cfg!(unix)).or(match error.kind() {
        io::ErrorKind::NotFound => Some(2),
        io::ErrorKind::PermissionDenied => Some(13),
        _ => None,
    });
    let message = action.map_or(error.to_string(), |action| format!("{action}: {error}"));
    PyOSError::new_err((errno, message, file.map(|file| file.as_os_str().to_owned())))
}
