//! Opens the files that commands read, and words their faults.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Context;

use super::output::note;
use crate::maze::{Case, Malformed, ReadError, Reader, decode_text};

/// The FILE argument of a command that reads judge input.
#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Judge input; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    pub file: PathBuf,

    /// Refuse all input that the judge's statement does not allow
    #[arg(long)]
    pub strict: bool,
}

impl InputArgs {
    pub fn open(&self) -> anyhow::Result<Input> {
        Input::open_with(&self.file, if self.strict { Reader::strict } else { Reader::new })
    }
}

type Source = Box<dyn Read + Send>;

/// The cases of one file. It prints the reader's notes, and its errors name the file.
pub(super) struct Input {
    name: String,
    is_typed: bool,
    reader: Reader<Source>,
}

impl Input {
    /// Opens judge input; `-` is standard input.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        Self::open_with(path, Reader::new)
    }

    fn open_with(path: &Path, reader: fn(Source) -> Reader<Source>) -> anyhow::Result<Self> {
        let is_typed = is_stdin(path) && io::stdin().is_terminal();
        if is_typed {
            note("type a case as `N M T` and then N rows; `0 0 0` ends, and --help tells more");
        }
        Ok(Self { name: name_of(path), is_typed, reader: reader(open_bytes(path)?) })
    }

    /// Whether someone is typing it, so that a progress bar would be in their way.
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// Waits for one case, and adds it to `cases` with all that have arrived behind it.
    pub fn read_batch(&mut self, cases: &mut Vec<Case>) -> anyhow::Result<()> {
        let mut next = self.reader.next();
        let outcome = loop {
            match next {
                Some(Ok(case)) => cases.push(case),
                Some(Err(error)) => break Err(self.describe(error)),
                None => break Ok(()),
            }
            next = self.reader.next_at_hand();
        };
        self.print_notes();
        outcome
    }

    fn print_notes(&mut self) {
        for text in self.reader.take_notes() {
            note(format_args!("{}: {text}", self.name));
        }
    }

    fn describe(&self, error: ReadError) -> anyhow::Error {
        match error {
            ReadError::Malformed(place) => BadInput { file: self.name.clone(), place }.into(),
            other => anyhow::Error::new(other).context(format!("cannot read {}", self.name)),
        }
    }
}

impl Iterator for Input {
    type Item = anyhow::Result<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.reader.next();
        self.print_notes();
        item.map(|outcome| outcome.map_err(|error| self.describe(error)))
    }
}

/// Opens any other text file as valid UTF-8, whatever its byte-order mark; `-` is standard input.
pub(super) fn open_text(path: &Path) -> anyhow::Result<impl BufRead + Send + use<>> {
    Ok(BufReader::new(decode_text(open_bytes(path)?)))
}

/// A file as messages name it.
pub(super) fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn open_bytes(path: &Path) -> anyhow::Result<Source> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// Malformed judge input in a named file.
#[derive(Debug, thiserror::Error)]
pub(super) struct BadInput {
    file: String,
    place: Box<Malformed>,
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Malformed { line, column, case, cause, .. } = &*self.place;
        write!(f, "{}:{line}:{column}: case {case}: {cause}", self.file)
    }
}

impl BadInput {
    /// The message in colour, with the line under it.
    pub fn render(&self) -> String {
        let snippet = Snippet::source(&self.place.excerpt)
            .line_start(self.place.line as usize)
            .annotation(AnnotationKind::Primary.span(self.place.span.clone()));
        Renderer::styled().render(&[Level::ERROR.primary_title(self.to_string()).element(snippet)])
    }
}
