//! The table of formats. A new one is a file with a signature and a reader, and one line here.

use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;

use super::graphs::{
    contest, dimacs, edges, foreign, gml, graph6, graphml, matrix_market, metis, node_link, tsplib,
};
use super::grids::{characters, csv, drawing, list, markdown, moving_ai, spaced};
use super::pictures::{netpbm, png};
use super::{Found, Lines, Map, MapError, Notation, Symbols, invalid};

/// How a format is read.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// Judge input, a case at a time.
    Cases,
    /// All the bytes at once.
    Bytes(fn(&[u8], &mut Found) -> Result<(), MapError>),
    /// All the text of some grids at once.
    Text(fn(&str, &mut Found) -> Result<(), MapError>),
    /// Graphs, from as much of the text at once as the reader asks for.
    Lines(fn(&mut Lines, &mut Found) -> Result<(), MapError>),
    /// A graph at a time.
    Graphs(NextGraph),
}

pub(super) type NextGraph = fn(&mut Lines, &Notation) -> Result<Option<Map>, MapError>;

/// Whether a file that begins with this text is in the format.
type Signature = fn(&str, &Symbols) -> bool;

/// The first format whose signature fits is taken. Judge input has its own test, which can wait
/// for more text: see `judge::find_header`.
const FORMATS: [(&str, Signature, Reading); 20] = [
    ("judge", |_, _| false, Reading::Cases),
    ("png", png::signature, Reading::Bytes(png::read)),
    ("netpbm", netpbm::signature, Reading::Bytes(netpbm::read)),
    ("graph6", graph6::signature, Reading::Graphs(graph6::read)),
    ("mtx", matrix_market::signature, Reading::Lines(matrix_market::read)),
    ("graphml", graphml::signature, Reading::Lines(graphml::read)),
    ("node-link", node_link::signature, Reading::Lines(node_link::read)),
    ("gml", gml::signature, Reading::Lines(gml::read)),
    ("metis", |_, _| false, Reading::Lines(metis::read)),
    ("contest", |_, _| false, Reading::Lines(contest::read)),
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
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Display, derive_more::Debug)]
#[display("{}", self.name())]
#[debug("Format({:?})", self.name())]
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

    /// The format that a file's extension names, before any `.gz`. Only those with no signature
    /// need one to be known by.
    pub fn of_file(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.trim_end_matches(".gz").rsplit_once('.')?.1 {
            "edges" | "edgelist" => "edges".parse().ok(),
            "graph" | "metis" => "metis".parse().ok(),
            "g6" | "s6" | "d6" => "graph6".parse().ok(),
            _ => None,
        }
    }

    /// The format of a text that begins with `head`.
    pub(super) fn choose(head: &str, found: &Found) -> Result<Self, MapError> {
        let Found { notation, symbols, .. } = found;
        let (signed, edges) = (Self::of_text(head, symbols), "edges".parse()?);
        let is_graph = !matches!(signed.reading(), Reading::Text(_) | Reading::Bytes(_));
        let named = notation.format.or(notation.columns.as_ref().map(|_| edges));
        if named.is_none_or(|it| it == edges || it.name() == "metis") {
            foreign::refuse(head)?;
        }
        match named {
            Some(named) if named == edges && is_graph && signed != edges => Err(invalid(format!(
                "this is no table of edges: it has the signature of --from {signed}"
            ))),
            // Files of any format are called `.graph`.
            Some(named) if named.name() == "metis" && is_graph => Ok(signed),
            _ => Ok(named.unwrap_or(signed)),
        }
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
            .ok_or_else(|| invalid(format!("the formats are {}", Self::all().format(", "))))
    }
}
