//! Words the faults of an input file, each with what to do about it.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::anyhow;

use super::output::with_help;
use crate::{Malformed, MapError, ReadError};

const SYMBOLS_HELP: &str = "say what each symbol is with --floor, --wall, --start or --door; \
                            for a graph's list of edges, add --from edges";

/// The fault of a file of this name, with what to do about it.
pub(super) fn describe(name: &str, error: ReadError) -> anyhow::Error {
    let help = match error {
        ReadError::BareGrid(MapError::UnknownSymbol { ref symbol, .. }) => match &**symbol {
            // To name these as walls would make a cell of each character of a drawing.
            "|" | "_" | "+" => format!(
                "thin walls are read only as `+--+` and `|`. If each character is a cell, {SYMBOLS_HELP}"
            ),
            " " => format!("if blanks are floor, add --floor ' '. Otherwise {SYMBOLS_HELP}"),
            "<" | ">" | "^" | "v" => {
                format!("if arrows are one-way, add --arrows. Otherwise {SYMBOLS_HELP}")
            }
            _ if symbol.parse::<u32>().is_ok() => {
                let puzzles = "for Zip or Numbrix, add --numbers order or --numbers moves";
                format!("{SYMBOLS_HELP}; {puzzles}")
            }
            _ => SYMBOLS_HELP.into(),
        },
        ReadError::BareGrid(MapError::NoGrid) => SYMBOLS_HELP.into(),
        ReadError::BareGrid(MapError::Unmarked { end: end @ ("start" | "door"), .. }) => {
            format!("--{end} takes ROW,COLUMN, the symbol of that cell, or any")
        }
        ReadError::Graph(MapError::Unnamed { end }) => {
            format!("--{end} takes the name of a vertex, or any; --tour asks for a cycle")
        }
        ReadError::BareGrid(_) | ReadError::Graph(_) => return anyhow!("{name}: {error}"),
        ReadError::Malformed(place) => return BadInput { file: name.into(), place }.into(),
        _ => return anyhow::Error::new(error).context(format!("cannot read {name}")),
    };
    with_help(format_args!("{name}: {error}"), help)
}

/// Malformed judge input in a named file.
#[derive(Debug, thiserror::Error)]
#[error("{file}:{}:{}: case {}: {}", place.line, place.column, place.case, place.cause())]
pub(super) struct BadInput {
    file: String,
    place: Box<Malformed>,
}

impl BadInput {
    /// The message in colour, with the line under it.
    pub fn render(&self) -> String {
        let (excerpt, span) = self.place.excerpt();
        let snippet = Snippet::source(excerpt)
            .line_start(self.place.line as usize)
            .annotation(AnnotationKind::Primary.span(span));
        let report = Level::ERROR.primary_title(self.to_string()).element(snippet);
        let message = Renderer::styled().render(&[report]);
        if self.place.may_be_another_notation() {
            with_help(message, format!("{SYMBOLS_HELP}; for one-way cells, --arrows")).to_string()
        } else {
            message
        }
    }
}
