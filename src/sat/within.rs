//! Input and output that end when the budget does.

use std::io::{self, Write};
use std::path::Path;

use crate::budget::{Budget, Stop};
use crate::error::SolveError;

/// A writer that fails once the budget has run out. [`failed`] reads the error.
pub(crate) struct Within<'a, W>(pub &'a Budget<'a>, pub W);

impl<W: Write> Write for Within<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map_err(io::Error::other)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

/// Reads the error of a writer or a clause sink, which carries a [`Stop`] if the budget ran out.
pub(super) fn failed(action: impl Into<String>, error: io::Error) -> SolveError {
    match error.downcast::<Stop>() {
        Ok(stop) => stop.into(),
        Err(source) => SolveError::Io { action: action.into(), source },
    }
}

/// Words the failure to write `path`.
pub(crate) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> SolveError {
    move |error| failed(format!("cannot write {}", path.display()), error)
}
