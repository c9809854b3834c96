//! The table of formats. A new one is a file with a signature and a reader, and one line here.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;

use super::MapError;
use super::found::Found;
use super::graphs::{LineStream, dimacs, edges, tsplib};
use super::grids::{characters, csv, drawing, list, markdown, moving_ai, spaced};
use super::pictures::{netpbm, png};
use super::symbols::Symbols;

/// How a format is read.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// Judge input, a case at a time.
    Cases,
    /// All the bytes at once.
    Bytes(fn(&[u8], &mut Found) -> Result<(), MapError>),
    /// All the text at once.
    Text(fn(&str, &mut Found) -> Result<(), MapError>),
    /// A line at a time, so that the file may be larger than what is kept of it.
    Lines(fn(LineStream, &mut Found) -> Result<(), MapError>),
}

/// Whether a file that begins with this text is in the format.
type Signature = fn(&str, &Symbols) -> bool;

/// The first format whose signature fits is taken. Judge input has its own test, which can wait
/// for more text: see `judge::find_header`.
const FORMATS: [(&str, Signature, Reading); 13] = [
    ("judge", |_, _| false, Reading::Cases),
    ("png", png::signature, Reading::Bytes(png::read)),
    ("netpbm", netpbm::signature, Reading::Bytes(netpbm::read)),
    ("dimacs", dimacs::signature, Reading::Lines(dimacs::read)),
    ("tsplib", tsplib::signature, Reading::Lines(tsplib::read)),
    ("edges", edges::signature, Reading::Lines(edges::read)),
    ("movingai", moving_ai::signature, Reading::Text(moving_ai::read)),
    ("list", list::signature, Reading::Text(list::read)),
    ("markdown", markdown::signature, Reading::Text(markdown::read)),
    ("drawing", drawing::signature, Reading::Text(drawing::read)),
    ("csv", csv::signature, Reading::Text(csv::read)),
    ("spaced", spaced::signature, Reading::Text(spaced::read)),
    ("characters", |_, _| true, Reading::Text(characters::read)),
];

/// A format of input, parsed from its name.
///
/// ```
/// use tempter::Format;
///
/// assert_eq!(Format::of_file("roads.edges".as_ref()), "edges".parse().ok());
/// assert!(Format::all().any(|format| format.name() == "dimacs"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Format(usize);

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FORMATS.len()).map(Self)
    }

    /// The name that `--from` takes.
    pub fn name(self) -> &'static str {
        FORMATS[self.0].0
    }

    /// The other names that it is parsed from.
    pub fn aliases(self) -> &'static [&'static str] {
        match self.name() {
            "list" => &["json"],
            "netpbm" => &["pbm", "pgm"],
            "csv" => &["tsv"],
            _ => &[],
        }
    }

    /// The format that a file's extension names. Only a list of edges needs one to be known by.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        matches!(&*extension, "edges" | "edgelist").then(|| "edges".parse().ok())?
    }

    pub(super) fn of_text(head: &str, symbols: &Symbols) -> Self {
        let fits = |format: &Self| FORMATS[format.0].1(head, symbols);
        Self::all().find(fits).expect("the last signature fits any text")
    }

    /// Whether no signature fits `text` but that of plain rows, which any title has too.
    pub(super) fn may_be_a_title(text: &str, symbols: &Symbols) -> bool {
        Self::of_text(text, symbols).0 == FORMATS.len() - 1
    }

    pub(super) fn reading(self) -> Reading {
        FORMATS[self.0].2
    }
}

impl FromStr for Format {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let name = text.to_ascii_lowercase();
        Self::all()
            .find(|format| format.name() == name || format.aliases().contains(&&*name))
            .ok_or_else(|| {
                MapError::Invalid(format!("the formats are {}", Self::all().format(", ")))
            })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Format").field(&self.name()).finish()
    }
}
